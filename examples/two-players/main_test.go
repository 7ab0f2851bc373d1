package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"two-players": main})
}

func TestDialog(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata"})
}

func TestCheckWinMatchesPackageGame(t *testing.T) {
	symbols := map[game.Mark]rune{game.X: 'X', game.O: 'O', game.Empty: ' '}
	for _, p := range gametest.AllClassicPositions() {
		var board Board
		for index := range 9 {
			board[index/3][index%3] = symbols[p.Board().At(game.Cell(index+1))]
		}
		for _, mark := range []game.Mark{game.X, game.O} {
			if got, expected := checkWin(board, symbols[mark]), p.Result().Winner() == mark; got != expected {
				t.Errorf("%v: got %t from checkWin for %v, expected %t", p, got, mark, expected)
			}
		}
	}
}
