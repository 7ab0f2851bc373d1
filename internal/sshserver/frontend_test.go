package sshserver

import (
	"io"
	"sync"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/ui/console"
)

// setUpGame creates a 3x3 game in which the host moves first, and invites a guest on loopback. runConsole runs the
// host's console until its input ends.
func setUpGame(t *testing.T) (runConsole func(io.Reader, io.Writer), shutdown func()) {
	t.Helper()
	s, err := session.New(session.Settings{
		Shape: game.Classic(), Opponent: session.Guest, First: session.Alternate, Style: session.Grid,
		Marks: session.Grid.DefaultMarks(),
	})
	requireNoError(t, err)
	var goroutines sync.WaitGroup
	listenForGuest := func(controller *app.Controller, joinCode string) (app.Invitation, func(), error) {
		return Listen(controller, "127.0.0.1:0", t.TempDir(), joinCode, &goroutines)
	}
	controller := app.New(t.Context(), s, app.Config{MoveTime: time.Second, ListenForGuest: listenForGuest})
	requireNoError(t, controller.InviteGuest())
	shutdown = func() {
		controller.Close()
		goroutines.Wait()
	}
	return func(input io.Reader, output io.Writer) {
		client, initialSnapshot := controller.Attach(app.Host)
		_ = console.Run(t.Context(), client, initialSnapshot, console.Terminal{In: input, Out: output})
	}, shutdown
}
