package main

import (
	"os"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/runner"
)

func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] == "run-as-bot" {
		main()
		return
	}
	m.Run()
}

func TestExampleBotFollowsProtocolAndLoses(t *testing.T) {
	bot := runner.PlayerSpec{Command: []string{os.Args[0], "run-as-bot"}}
	checker := botcheck.NewChecker(1, game.O)
	result := checker.CheckSpec(t.Context(), bot, runner.Config{ResponseTimeout: time.Minute, Stderr: t.Output()})
	if result.Loss == nil || len(result.Loss.Review) != 5 {
		t.Errorf("got %+v, expected a loss in five moves", result)
	}
}
