package main

import (
	"context"
	"flag"
	"os"
	"os/signal"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/tictactoe/internal/gomocup"
)

// waitTimeout bounds every wait of an end-to-end test. Only a failing test waits this long.
const waitTimeout = time.Minute

var updateScripts = flag.Bool("update", false, "rewrite the expected output in the scripts")

// TestMain installs the test binary in PATH under the names of both programs.
func TestMain(m *testing.M) {
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // By default, a binary built with -race sleeps for 1 s at exit.
	testscript.Main(testSuite{m}, map[string]func(){
		"tictactoe":        main,
		"pbrain-tictactoe": func() { _ = gomocup.Serve(context.Background(), os.Stdin, os.Stdout) },
	})
}

// testSuite adds set-up that applies to the test process, but not to the programs that share its binary.
type testSuite struct{ *testing.M }

// Run runs the tests so that their child processes start with default signal dispositions. A child inherits an ignored
// signal (SIGHUP under nohup, SIGINT in a background job), whereas exec resets a handled signal to its default.
func (s testSuite) Run() int {
	for _, sig := range []os.Signal{syscall.SIGHUP, os.Interrupt} {
		if signal.Ignored(sig) {
			signal.Notify(make(chan os.Signal, 1), sig)
		}
	}
	return s.M.Run()
}
