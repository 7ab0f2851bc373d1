// Package bots_test runs the example bots whose toolchains are installed.
package bots_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/runner"
)

func TestExamplesAnswerUnderBothRules(t *testing.T) {
	sandbox := runner.NewSandbox()
	for _, path := range []string{"cpp/bot.cpp", "go", "java/Bot.java", "javascript/bot.js", "python/bot.py"} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			bot := &runner.Bot{
				PlayerSpec: runner.NewProgramSpec(path, []string{path}), Sandbox: sandbox,
				ResponseTimeout: time.Minute, Stderr: t.Output(), TempDirectory: t.TempDir(),
			}
			defer bot.Close()
			for _, position := range []string{"XO./.../... X 3", "XO..../....../....../....../....../...... X =5"} {
				cell, err := bot.NextMove(t.Context(), gametest.ParsePosition(t, position))
				if environmentErr, ok := errors.AsType[*runner.EnvironmentError](err); ok &&
					strings.Contains(environmentErr.Cause, "not installed") {
					t.Skip(environmentErr)
				}
				if cell != 3 {
					t.Errorf("%s: got %v and %v, expected cell 3", position, cell, err)
				}
			}
		})
	}
}
