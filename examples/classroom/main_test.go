package main

import (
	"bufio"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

var symbols = map[game.Mark]rune{game.X: 'x', game.O: 'o', game.Empty: ' '}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"classroom": main})
}

func TestDialog(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata"})
}

func toClassroomBoard(p game.Position) (board Board) {
	for y := range 3 {
		for x := range 3 {
			board[y][x] = symbols[p.Board().At(p.Shape().Cell(y, x))]
		}
	}
	return board
}

func TestCheckWinAndNextMoveMatchPackageGame(t *testing.T) {
	for _, p := range gametest.AllClassicPositions() {
		if got, expected := checkWin(toClassroomBoard(p)), symbols[p.Result().Winner()]; got != expected {
			t.Errorf("%v: got winner %q, expected %q", p, got, expected)
		}
		if p.Over() {
			continue
		}
		var x, y int
		nextMove(toClassroomBoard(p), &x, &y)
		if _, err := p.MakeMove(p.Shape().Cell(y, x)); err != nil {
			t.Errorf("%v: nextMove returned the illegal move x=%d, y=%d: %v", p, x, y, err)
		}
	}
}

func TestMakeMovePromptsUntilCellIsFree(t *testing.T) {
	stdinScanner = bufio.NewScanner(strings.NewReader("0\n10\nfive\n5\n 6\r\n7\n"))
	p := gametest.ParsePosition(t, ".../.X./...")
	board := toClassroomBoard(p)
	if makeMove(&board, 'o'); board != toClassroomBoard(gametest.PlayMoves(p, 6)) {
		t.Errorf("got %q, expected o on cell 6", board)
	}
}
