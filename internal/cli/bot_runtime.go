package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gomocup"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/player"
)

// defaultBotTimeout is long enough for plain minimax in Python on a slow laptop.
const defaultBotTimeout = time.Minute

func playerSpecHelp() string {
	return `A PLAYER is a level, a file or directory of Python, JavaScript, Java, Go, C or C++,
a program, a command line in double quotes, or a Gomocup engine (pbrain-*). The levels are
` + player.LevelChoices + `.

` + botProtocolHelp
}

func addBotTime(cmd *cobra.Command) *flagValue[time.Duration] {
	return addDurationFlag(cmd, "bot-time", defaultBotTimeout.String(),
		"timeout for each answer of a bot, including its start-up", time.Millisecond)
}

// newRunnerConfig returns a config that writes a bot's stderr, and each distinct warning about it, to stderr.
func newRunnerConfig(stderr io.Writer, moveTime, responseTimeout time.Duration) runner.Config {
	var issuedWarnings sync.Map
	warn := func(warning string) {
		if _, isDuplicate := issuedWarnings.LoadOrStore(warning, true); !isDuplicate {
			printError(stderr, errors.New(warning))
		}
	}
	return runner.Config{MoveTime: moveTime, ResponseTimeout: responseTimeout, Stderr: stderr, Warn: warn}
}

// setUpBotRuntime returns a context that signals cancel, survives SIGPIPE on stderr, and creates config.TempDirectory.
// The returned function removes that directory, so close the bots before calling it.
func setUpBotRuntime(ctx context.Context, config *runner.Config) (context.Context, context.CancelFunc) {
	sigpipeSignals := make(chan os.Signal, 1)
	signal.Notify(sigpipeSignals, syscall.SIGPIPE)
	// If the temporary directory cannot be created, starting a bot reports the cause.
	tempDirectory, _ := os.MkdirTemp("", "tictactoe-")
	removeTempDirectory := func() { _ = os.RemoveAll(tempDirectory) }
	config.TempDirectory = tempDirectory
	ctx, stop := withSignalCancel(ctx, removeTempDirectory)
	return ctx, func() {
		removeTempDirectory()
		stop()
		signal.Stop(sigpipeSignals)
	}
}

// validateEngineBoard returns a usage error if spec is a Gomocup engine that rejects shape.
func validateEngineBoard(ctx context.Context, spec runner.PlayerSpec, shape game.Shape, config runner.Config) error {
	if err := gomocup.CheckBoard(ctx, spec, shape, config); err != nil {
		return usageError{err}
	}
	return nil
}
