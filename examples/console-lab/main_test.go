package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"console-lab": main})
}

func TestDialog(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata"})
}

func TestDescribeResultAndNextMoveMatchPackageGame(t *testing.T) {
	symbolByMark := map[game.Mark]string{game.X: "é", game.O: "#"}
	messageByWinner := map[game.Mark]string{
		game.X: "Player one wins!", game.O: "Player two wins!", game.Empty: "The game is a tie.",
	}
	for _, p := range gametest.AllClassicPositions() {
		var board Board
		for index := range board {
			board[index] = symbolByMark[p.Board().At(game.Cell(index+1))]
		}
		expected := ""
		if p.Over() {
			expected = messageByWinner[p.Result().Winner()]
		} else if _, err := p.MakeMove(game.Cell(nextMove(board) + 1)); err != nil {
			t.Errorf("%v: nextMove returned an illegal move: %v", p, err)
		}
		if got := describeResult(board, symbolByMark[game.X], symbolByMark[game.O]); got != expected {
			t.Errorf("%v: got result %q, expected %q", p, got, expected)
		}
	}
}
