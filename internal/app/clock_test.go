package app_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

// startTimedGame attaches a host to a 3x3 game with 100 s and an increment of 2 s.
func startTimedGame(t *testing.T, opponent session.Opponent, config app.Config) (*app.Controller, *testClient) {
	t.Helper()
	controller := newController(t, opponent, config)
	host := attach(t, controller, app.Host)
	settings := host.snapshot.Settings()
	settings.Clock = clock.Control{Initial: 100 * time.Second, Increment: 2 * time.Second}
	host.send(app.ChangeSettings{Settings: settings})
	return controller, host
}

// advanceTime advances the fake clock of a synctest bubble, and waits until the controller has reacted.
func advanceTime(duration time.Duration) {
	time.Sleep(duration)
	synctest.Wait()
}

func (c *testClient) assertSecondsLeft(expectedX, expectedO int) {
	c.t.Helper()
	gameClock := c.poll().Clock()
	x, o := gameClock.RemainingSeconds(game.X), gameClock.RemainingSeconds(game.O)
	if x != expectedX || o != expectedO {
		c.t.Errorf("got %d s and %d s, expected %d s and %d s", x, o, expectedX, expectedO)
	}
}

func (c *testClient) assertEnd(expectedResult game.Result, expectedTermination gametree.Termination) {
	c.t.Helper()
	if s := c.poll(); s.Result() != expectedResult || s.Tree().Termination() != expectedTermination {
		c.t.Errorf("got %s by %q, expected %s by %q",
			s.Result(), s.Tree().Termination(), expectedResult, expectedTermination)
	}
}

func TestFlagFallsWithoutCommand(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, host := startTimedGame(t, session.Human, app.Config{})
		advanceTime(10 * time.Second)
		host.playMoves(5)
		advanceTime(100*time.Second - time.Millisecond)
		host.assertSecondsLeft(92, 1)
		host.assertEnd(game.Unknown, "")
		advanceTime(time.Millisecond)
		host.assertEnd(game.XWins, gametree.Timeout)
		host.assertResult(app.MakeMove{Cell: 1}, game.ErrOver)
		if _, err := host.Send(app.Undo{}); err == nil || host.poll().Score() != (session.Score{X: 1}) {
			t.Errorf("got undo error %v and score %+v, expected the win on time to stand", err, host.snapshot.Score())
		}
		host.startNewGame()
		host.assertSecondsLeft(100, 100)
	})
}

func TestTimeoutIsDrawWithoutOpenLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, host := startTimedGame(t, session.Human, app.Config{})
		host.playMoves(1, 2, 3, 5, 4, 6, 8, 7)
		advanceTime(time.Hour)
		host.assertEnd(game.Draw, gametree.Timeout)
	})
}

// A slowCompetitor reports each request, and answers only when it is canceled.
type slowCompetitor chan opponent.Request

func (c slowCompetitor) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	return opponent.RequestMove(ctx, c, p)
}

func (c slowCompetitor) Respond(ctx context.Context, request opponent.Request) (opponent.Response, error) {
	c <- request
	<-ctx.Done()
	return opponent.Response{Cells: []game.Cell{1}}, nil
}

func TestComputerGetsItsClockAndLosesOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bot := make(slowCompetitor, 1)
		_, host := startTimedGame(t, "bot", app.Config{Bot: bot, ClockOverridesMoveTime: true})
		advanceTime(30 * time.Second)
		host.playMoves(5)
		if botClock := receive(t, bot).Clock; botClock.Remaining != 100*time.Second || !botClock.OverridesMoveTime {
			t.Errorf("got %+v, expected the bot's own 100 s", botClock)
		}
		advanceTime(100 * time.Second)
		host.assertEnd(game.XWins, gametree.Timeout)
		if host.assertMoves(5); host.snapshot.ComputerErr != nil {
			t.Errorf("got %v, expected the late move to be discarded", host.snapshot.ComputerErr)
		}
	})
}

func TestLocalClockStopsWithoutClientAndDuringAnalysis(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		controller, host := startTimedGame(t, session.Human, app.Config{})
		advanceTime(10 * time.Second)
		host.Detach(app.Left)
		advanceTime(time.Hour)
		host = attach(t, controller, app.Host)
		host.send(app.AnalyzePath{})
		advanceTime(time.Hour)
		host.send(app.CloseAnalysis{})
		advanceTime(5 * time.Second)
		host.assertSecondsLeft(85, 100)
	})
}

func TestClockWaitsLimitedTimeForGuest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		controller, host := startTimedGame(t, session.Guest, app.Config{})
		advanceTime(time.Hour)
		guest := attach(t, controller, app.Guest)
		host.playMoves(5)
		guest.Detach(app.Disconnected)
		advanceTime(app.MaxDisconnectionPause - 10*time.Second)
		host.assertSecondsLeft(102, 100)
		attach(t, controller, app.Guest).Detach(app.Disconnected)
		advanceTime(30 * time.Second)
		host.assertSecondsLeft(102, 80)
		advanceTime(80 * time.Second)
		host.assertEnd(game.XWins, gametree.Timeout)
	})
}

func TestAutosaveFollowsRunningClock(t *testing.T) {
	directory := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		_, host := startTimedGame(t, session.Human,
			app.Config{Autosave: true, Store: &storage.Store{AutosaveDirectory: directory}})
		host.playMoves(5)
		advanceTime(42 * time.Second)
		resumedSession, err := (&storage.Store{AutosaveDirectory: directory}).Resume()
		requireNoError(t, err)
		got, expected := resumedSession.Clock(), host.poll().Clock()
		if got != expected || got.RemainingO != 58*time.Second {
			t.Errorf("got %+v, expected %+v with 58 s for O", got, expected)
		}
	})
}
