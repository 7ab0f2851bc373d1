//go:build unix

package tui

import (
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
)

// suspendProcess restores the terminal and stops the process, as Ctrl-Z does. The kernel ignores SIGTSTP in an orphaned
// process group, which has no shell to resume it, and there tea.Suspend would wait for SIGCONT forever.
func suspendProcess() tea.Cmd {
	return tea.Exec(suspendCommand{}, nil)
}

// suspendCommand implements tea.ExecCommand.
type suspendCommand struct{}

func (suspendCommand) Run() error {
	// If the process is still running after stopTimeout, SIGTSTP was ignored.
	const stopTimeout = 200 * time.Millisecond
	continueSignal := make(chan os.Signal, 1)
	signal.Notify(continueSignal, syscall.SIGCONT)
	defer signal.Stop(continueSignal)
	err := syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-continueSignal:
	case <-time.After(stopTimeout):
	}
	return err
}

func (suspendCommand) SetStdin(io.Reader)  {}
func (suspendCommand) SetStdout(io.Writer) {}
func (suspendCommand) SetStderr(io.Writer) {}
