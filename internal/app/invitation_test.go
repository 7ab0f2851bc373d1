package app_test

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
)

// fakeListeners counts the open listeners. The URL of its invitations is the join code.
type fakeListeners struct{ openCount atomic.Int32 }

func (l *fakeListeners) listen(_ *app.Controller, joinCode string) (app.Invitation, func(), error) {
	l.openCount.Add(1)
	return app.Invitation{URL: joinCode}, func() { l.openCount.Add(-1) }, nil
}

func (l *fakeListeners) assertOpenCount(t *testing.T, expected int32) {
	t.Helper()
	if got := l.openCount.Load(); got != expected {
		t.Fatalf("got %d open listeners, expected %d", got, expected)
	}
}

func newOpponentCommand(c *testClient, opponent session.Opponent) app.Command {
	return app.ChangeSettings{Settings: c.snapshot.Settings().WithOpponent(opponent)}
}

func TestListenersAreOpenOnlyWhileOpponentIsGuest(t *testing.T) {
	t.Parallel()
	var listeners fakeListeners
	controller := newController(t, session.Human, app.Config{ListenForGuest: listeners.listen})
	host := attach(t, controller, app.Host)
	listeners.assertOpenCount(t, 0)
	host.send(newOpponentCommand(host, session.Guest))
	host.send(resizeCommand(host))
	listeners.assertOpenCount(t, 1)
	firstJoinCode := host.snapshot.Invitation.URL

	guest := attach(t, controller, app.Guest)
	playAlternately(host, guest, 1, 2)
	host.send(newOpponentCommand(host, session.Human))
	listeners.assertOpenCount(t, 0)
	receive(t, guest.Context().Done())
	attach(t, controller, app.Guest).assertResult(app.MakeMove{Cell: 3}, app.ErrDetached)
	if host.snapshot.CanUndoReset() {
		t.Error("got a game against a guest that undo can restore, expected none without listeners")
	}

	host.send(newOpponentCommand(host, session.Guest))
	if s := host.snapshot; s.Invitation.URL == firstJoinCode || !s.IsWaitingForGuest() {
		t.Errorf("got join code %q and state %d, expected a new code and no guest", s.Invitation.URL,
			s.GuestConnectionState)
	}
	controller.Close()
	listeners.assertOpenCount(t, 0)
	receive(t, attach(t, controller, app.Guest).Context().Done())
}

func TestInvitationStartsNewGameWithoutScoreOrCoaching(t *testing.T) {
	t.Parallel()
	controller := newController(t, session.Human, app.Config{ListenForGuest: new(fakeListeners).listen})
	host := attach(t, controller, app.Host)
	host.playMoves(1, 4, 2, 5, 3)
	host.startNewGame()
	host.playMoves(5)
	host.send(app.ShowValues{Enabled: true}, app.AnalyzePath{}, newOpponentCommand(host, session.Guest))
	s := host.snapshot
	if len(s.Moves()) > 0 || s.Score() != (session.Score{}) || s.MoveValuesShown || s.Analysis.IsOpen {
		t.Errorf("got moves %v, score %v and %+v, expected none", s.Moves(), s.Score(), s.Coaching)
	}
}

func TestFailedInvitationKeepsGame(t *testing.T) {
	t.Parallel()
	errPortInUse := errors.New("port in use")
	failToListen := func(*app.Controller, string) (app.Invitation, func(), error) {
		return app.Invitation{}, nil, errPortInUse
	}
	host := attach(t, newController(t, session.Human, app.Config{ListenForGuest: failToListen}), app.Host)
	host.playMoves(5)
	host.assertResult(newOpponentCommand(host, session.Guest), errPortInUse)
	host.assertMoves(5)
}

func TestGuestNameIsSanitizedAndRecordedInEachGame(t *testing.T) {
	t.Parallel()
	_, host, guest := startRemoteGame(t)
	guest.send(app.SetGuestName{Name: " Ana\n\tMaría\x1b[2J "})
	for client, name := range map[*testClient]string{host: "Ana", guest: strings.Repeat("é", 21)} {
		if _, err := client.Send(app.SetGuestName{Name: name}); err == nil {
			t.Errorf("role %d, name %q: got success, expected an error", client.snapshot.Role, name)
		}
	}
	for range 2 {
		const expectedName = "Ana María\uFFFD[2J"
		s := host.poll()
		names := s.Tree().Header().PlayerNames
		if s.GuestName != expectedName || names != [2]string{"Host", expectedName} {
			t.Errorf("got %q and the names %q, expected %q as O", s.GuestName, names, expectedName)
		}
		host.startNewGame()
		guest.startNewGame()
	}
}
