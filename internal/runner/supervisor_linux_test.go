package runner

import (
	"io"
	"os"
	"strings"
	"sync"
	"testing"

	"example.com/tictactoe/game"
)

func newShellBot(t *testing.T, script string) *Bot {
	bot := newFakeBot(t, "sh", io.Discard)
	bot.Command = []string{"sh", "-c", script}
	return bot
}

// The child starts a new session, and holds a FIFO open until it exits.
func TestBotExitKillsChildInAnotherSession(t *testing.T) {
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		t.Skip("this kernel has no /proc/PID/task/TID/children")
	}
	fifoPath := createFIFO(t)
	bot := newShellBot(t, `setsid sh -c 'exec 3>"$PIPE"; echo 1; sleep 3600' & read line; read line`)
	var query sync.WaitGroup
	query.Go(func() {
		_, _ = bot.NextMove(t.Context(), game.Start(game.Classic(), game.X))
		bot.Send("\n")
	})
	t.Cleanup(query.Wait)
	waitForFIFOWriterExit(t, fifoPath, func() {})
}

func TestKillFromOutsideIsRetryable(t *testing.T) {
	_, err := newShellBot(t, "kill -KILL $$").NextMove(t.Context(), game.Start(game.Classic(), game.X))
	expectEnvironmentError(t, err, "killed from outside", true)
}

func TestFaultNamesFatalSignal(t *testing.T) {
	_, err := newShellBot(t, "kill -SEGV $$").NextMove(t.Context(), game.Start(game.Classic(), game.X))
	if err == nil || !strings.Contains(err.Error(), "crashed (signal: segmentation fault)") {
		t.Errorf("got %v, expected the name of SIGSEGV", err)
	}
}
