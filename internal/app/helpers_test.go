package app_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
)

const waitTimeout = time.Minute

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// receive returns the next value from channel, or fails the test after waitTimeout.
func receive[T any](t *testing.T, channel <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-channel:
	case <-time.After(waitTimeout):
		t.Fatal("timed out")
	}
	return value
}

// newController starts a 3x3 session in which the host is X. The opponent "bot" is config.Bot.
func newController(t *testing.T, opponent session.Opponent, config app.Config) *app.Controller {
	t.Helper()
	s, err := session.New(session.Settings{
		Shape: game.Classic(), Opponent: opponent, First: session.You, BotName: "bot",
		Style: session.Grid, Marks: session.Grid.DefaultMarks(),
	})
	requireNoError(t, err)
	config.MoveTime = time.Second
	controller := app.New(t.Context(), s, config)
	t.Cleanup(controller.Close)
	return controller
}

// A testClient records the latest snapshot and the events of a client.
type testClient struct {
	*app.Client
	t        *testing.T
	snapshot app.Snapshot
	events   []app.Event
}

func attach(t *testing.T, controller *app.Controller, role app.Role) *testClient {
	client, initialSnapshot := controller.Attach(role)
	return &testClient{Client: client, t: t, snapshot: initialSnapshot}
}

func (c *testClient) recordUpdate(update app.Update) {
	c.snapshot, c.events = update.Snapshot, append(c.events, update.Events...)
}

func (c *testClient) poll() app.Snapshot {
	c.recordUpdate(c.Poll())
	return c.snapshot
}

func (c *testClient) send(commands ...app.Command) {
	c.t.Helper()
	for _, command := range commands {
		c.assertResult(command, nil)
	}
}

func (c *testClient) assertResult(command app.Command, expectedErr error) {
	c.t.Helper()
	update, err := c.Send(command)
	if c.recordUpdate(update); !errors.Is(err, expectedErr) {
		c.t.Fatalf("%T%+v: got %v, expected %v", command, command, err, expectedErr)
	}
}

func (c *testClient) playMoves(moves ...game.Cell) {
	c.t.Helper()
	for _, cell := range moves {
		c.send(app.MakeMove{Cell: cell})
	}
}

func (c *testClient) startNewGame() {
	c.t.Helper()
	c.send(app.NewGame{PreviousGameID: c.poll().GameID()})
}

func (c *testClient) waitUntil(condition func(app.Snapshot) bool) {
	c.t.Helper()
	for !condition(c.poll()) {
		receive(c.t, c.Changed())
	}
}

func (c *testClient) assertMoves(expected ...game.Cell) {
	c.t.Helper()
	if got := c.poll().Moves(); !slices.Equal(got, expected) {
		c.t.Errorf("got moves %v, expected %v", got, expected)
	}
}

// assertEvents checks and clears the recorded events.
func (c *testClient) assertEvents(expected ...app.Event) {
	c.t.Helper()
	if c.poll(); !reflect.DeepEqual(c.events, expected) {
		c.t.Errorf("got events %#v, expected %#v", c.events, expected)
	}
	c.events = nil
}

func countEvents[E app.Event](c *testClient) (count int) {
	for _, event := range c.events {
		if _, isExpectedType := event.(E); isExpectedType {
			count++
		}
	}
	return count
}

// A scriptedBot sends each request to the test, and waits for the test's answer even after it is cancelled.
type scriptedBot chan botRequest

type botRequest struct {
	ctx             context.Context
	responseChannel chan game.Cell // Sending NoCell on responseChannel makes the bot fail.
}

var errBotFailed = errors.New("the bot failed")

func (b scriptedBot) NextMove(ctx context.Context, _ game.Position) (game.Cell, error) {
	request := botRequest{ctx, make(chan game.Cell, 1)}
	b <- request
	select {
	case cell := <-request.responseChannel:
		if cell != game.NoCell {
			return cell, nil
		}
	case <-time.After(waitTimeout):
	}
	return game.NoCell, errBotFailed
}
