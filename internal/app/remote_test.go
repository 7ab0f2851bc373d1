package app_test

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
)

func startRemoteGame(t *testing.T) (controller *app.Controller, host, guest *testClient) {
	controller = newController(t, session.Guest, app.Config{})
	return controller, attach(t, controller, app.Host), attach(t, controller, app.Guest)
}

func playAlternately(host, guest *testClient, moves ...game.Cell) {
	for i, cell := range moves {
		[]*testClient{host, guest}[i%2].playMoves(cell)
	}
}

func resizeCommand(c *testClient) app.Command {
	return app.ChangeSettings{Settings: c.snapshot.Settings().WithShape(game.Sized(4, 4))}
}

func TestRemoteGamePermissions(t *testing.T) {
	t.Parallel()
	_, host, guest := startRemoteGame(t)
	guest.assertResult(app.MakeMove{Cell: 1}, app.ErrPeerTurn)
	host.playMoves(1)
	host.assertResult(app.MakeMove{Cell: 2}, app.ErrPeerTurn)
	for _, client := range []*testClient{host, guest} {
		for _, command := range []app.Command{app.Redo{}, app.PlayVariation{}} {
			client.assertResult(command, app.ErrUndoDisabled)
		}
		for _, command := range []app.Command{
			app.RequestHint{}, app.ShowValues{Enabled: true}, app.StartReview{}, app.StartRetry{},
		} {
			client.assertResult(command, app.ErrCoachDisabled)
		}
	}
	guest.assertResult(app.Save{}, app.ErrHostOnly)
	guest.assertResult(app.ChangeSettings{Settings: guest.snapshot.Settings()}, app.ErrHostOnly)
	host.assertResult(resizeCommand(host), app.ErrPeerMustAgree)
	guest.startNewGame()
	host.send(resizeCommand(host))
	if s := guest.poll(); s.Settings().Shape.Cols != 4 || s.SelfRequestedNewGame {
		t.Errorf("the guest has %+v", s)
	}
}

func TestHostClearsGameOfAbsentGuestOnlyIfItIsOver(t *testing.T) {
	t.Parallel()
	controller, host, guest := startRemoteGame(t)
	playAlternately(host, guest, 1, 4, 2, 5)
	guest.Detach(app.Disconnected)
	host.assertResult(resizeCommand(host), app.ErrPeerMustAgree)
	guest = attach(t, controller, app.Guest)
	host.playMoves(3)
	host.assertResult(resizeCommand(host), app.ErrPeerMustAgree)
	guest.Detach(app.Left)
	host.send(resizeCommand(host))
}

func TestRemoteNewGameNeedsBothSides(t *testing.T) {
	t.Parallel()
	_, host, guest := startRemoteGame(t)
	playAlternately(host, guest, 1, 4, 2, 5)
	guest.startNewGame()
	host.playMoves(3) // The end of the game withdraws the guest's request for a new one.
	host.startNewGame()
	if s := guest.poll(); !s.IsOver() || !s.PeerRequestedNewGame || s.SelfRequestedNewGame {
		t.Fatalf("the guest has %+v", s)
	}
	guest.send(app.StartReview{})
	finishedID := guest.snapshot.GameID()
	guest.startNewGame()
	// This request refers to the finished game, so it must not count for the new one.
	host.send(app.NewGame{PreviousGameID: finishedID})
	if s := guest.poll(); len(s.Moves()) > 0 || s.PeerRequestedNewGame || s.Review.IsOpen || s.Score().X != 1 {
		t.Errorf("the guest has %+v", s)
	}
}

func TestMoveOrDisconnectionWithdrawsNewGameRequest(t *testing.T) {
	t.Parallel()
	_, host, guest := startRemoteGame(t)
	host.startNewGame()
	if host.playMoves(1); guest.poll().PeerRequestedNewGame {
		t.Error("the host's request outlasted the host's move")
	}
	guest.startNewGame()
	if guest.Detach(app.Disconnected); host.poll().PeerRequestedNewGame {
		t.Error("the guest's request outlasted the connection")
	}
}

func TestReplacedGuestCanNeitherMoveNorDisconnectNewGuest(t *testing.T) {
	t.Parallel()
	controller, host, oldGuest := startRemoteGame(t)
	newGuest := attach(t, controller, app.Guest)
	oldGuest.Detach(app.Disconnected)
	host.assertEvents(app.PeerJoined{Previous: app.NotJoined}, app.PeerJoined{Previous: app.Connected})
	host.playMoves(1)
	oldGuest.assertResult(app.MakeMove{Cell: 9}, app.ErrDetached)
	if newGuest.playMoves(5); host.poll().GuestConnectionState != app.Connected {
		t.Errorf("got presence %v", host.snapshot.GuestConnectionState)
	}
	host.events = nil
	newGuest.Detach(app.Left)
	host.assertEvents(app.PeerLeft{ConnectionState: app.Left})
}
