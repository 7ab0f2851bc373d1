//go:build unix

package gradescope

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/internal/cli"
)

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "tictactoe" {
		os.Exit(cli.Main())
	}
	m.Run()
}

// firstEmptyCellBot needs only a POSIX shell.
const firstEmptyCellBot = `#!/bin/sh
while IFS='/ ' read -r top middle bottom _; do
	cells=$top$middle$bottom
	prefix=${cells%%.*}
	echo $((${#prefix} + 1))
done
`

func TestAutograderWritesMarkAndFeedback(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	executable, executableErr := os.Executable()
	script, scriptErr := filepath.Abs("run_autograder")
	if err := errors.Join(executableErr, scriptErr,
		os.Mkdir(directory+"/source", 0o700), os.Mkdir(directory+"/results", 0o700),
		os.Mkdir(directory+"/submission", 0o700),
		os.Symlink(executable, directory+"/source/tictactoe"),
		os.WriteFile(directory+"/submission/bot.sh", []byte(firstEmptyCellBot), 0o700)); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, script)
	command.Dir, command.Stderr = directory, t.Output()
	runErr := command.Run()
	contents, readErr := os.ReadFile(directory + "/results/results.json")
	var results struct {
		Score float64
		Tests []struct{ Output string }
	}
	if err := errors.Join(runErr, readErr, json.Unmarshal(contents, &results)); err != nil {
		t.Fatal(err)
	}
	if results.Score != 34.8 || len(results.Tests) != 1 ||
		!strings.Contains(results.Tests[0].Output, "missed a block") {
		t.Errorf("got %s, expected a score of 34.8 and the lost game", contents)
	}
}
