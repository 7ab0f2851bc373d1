package web

import (
	"context"
	"encoding/json/v2"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

const waitTimeout = time.Minute

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newController starts a session on shape that autosaves in a new directory.
func newController(t *testing.T, shape game.Shape, opponent session.Opponent) *app.Controller {
	t.Helper()
	s, err := session.New(session.Settings{
		Shape: shape, Opponent: opponent, First: session.You, Style: session.Grid, Marks: session.Grid.DefaultMarks(),
	})
	requireNoError(t, err)
	store := &storage.Store{AutosaveDirectory: t.TempDir()}
	controller := app.New(t.Context(), s, app.Config{Store: store, Autosave: true, MoveTime: time.Second})
	t.Cleanup(controller.Close)
	return controller
}

// A testPage uses a view as the page does, through JSON.
type testPage struct {
	t    *testing.T
	view *View
}

func openPage(t *testing.T, controller *app.Controller, role app.Role) testPage {
	client, initialSnapshot := controller.Attach(role)
	return testPage{t, NewView(client, initialSnapshot, Options{})}
}

// openTwoPlayerPage returns the host's page of a 3x3 game between two people, after moves.
func openTwoPlayerPage(t *testing.T, moves ...game.Cell) testPage {
	page := openPage(t, newController(t, game.Classic(), session.Human), app.Host)
	page.chooseCells(moves...)
	return page
}

func (p testPage) trySend(r request) (responseJSON []byte, err error) {
	requestJSON, err := json.Marshal(r)
	requireNoError(p.t, err)
	return p.view.Handle(requestJSON)
}

func (p testPage) send(r request) (responseJSON []byte) {
	p.t.Helper()
	responseJSON, err := p.trySend(r)
	requireNoError(p.t, err)
	return responseJSON
}

func (p testPage) runActions(names ...string) {
	p.t.Helper()
	for _, name := range names {
		p.send(request{Type: name})
	}
}

func (p testPage) chooseCells(cells ...game.Cell) {
	p.t.Helper()
	for _, cell := range cells {
		p.send(request{Type: "chooseCell", Cell: cell})
	}
}

// waitForStatus returns the first state that is not busy and whose status contains expectedText.
func (p testPage) waitForStatus(expectedText string) (s state) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), waitTimeout)
	defer cancel()
	isReached := false
	err := p.view.Run(ctx, func(stateJSON []byte) error {
		if isReached {
			return nil
		}
		s = state{}
		requireNoError(p.t, json.Unmarshal(stateJSON, &s))
		if isReached = !s.IsBusy && strings.Contains(s.Status, expectedText); isReached {
			cancel()
		}
		return nil
	})
	if !isReached {
		p.t.Fatalf("got the status %q and %v, expected %q", s.Status, err, expectedText)
	}
	return s
}
