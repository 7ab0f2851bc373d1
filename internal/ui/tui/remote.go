package tui

import (
	"context"
	"io"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"example.com/tictactoe/internal/app"
)

// A RemoteTerminal is a terminal at the other end of a connection.
type RemoteTerminal struct {
	In          io.Reader
	Out         io.Writer
	Environment []string                 // Environment holds TERM and similar variables, as NAME=VALUE.
	WindowSizes <-chan tea.WindowSizeMsg // WindowSizes receives the initial size, and then each change.
}

// RunRemote is [Run] for a guest's terminal.
func RunRemote(ctx context.Context, client *app.Client, initialSnapshot app.Snapshot, terminal RemoteTerminal) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	windowSize := <-terminal.WindowSizes
	return newModel(client, initialSnapshot).runProgram(ctx, terminal.WindowSizes,
		tea.WithInput(cancellingReader{terminal.In, cancel}), tea.WithOutput(terminal.Out),
		tea.WithEnvironment(append([]string{"TERM=xterm"}, terminal.Environment...)),
		tea.WithColorProfile(max(colorprofile.ASCII, colorprofile.Env(terminal.Environment))),
		tea.WithWindowSize(windowSize.Width, windowSize.Height))
}

// A cancellingReader calls cancel on a read error, because Bubble Tea keeps running after its input ends.
type cancellingReader struct {
	io.Reader
	cancel context.CancelFunc
}

func (r cancellingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil {
		r.cancel()
	}
	return n, err
}
