package lines_test

import (
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/lines"
)

// Incremental updates must agree with the board, including for dominated lines and for cells in every bitboard word.
func TestAfterMoveMatchesBoard(t *testing.T) {
	rng := gametest.NewRand(1)
	for range 60 {
		shape := game.Shape{Cols: 5 + rng.IntN(15), Rows: 3 + rng.IntN(17), Connect: 3 + rng.IntN(3)}
		p := game.Start(shape, game.X)
		for openLines := lines.NewPosition(p); ; {
			board, mover := p.Board(), p.Turn()
			isQuiet := openLines.Own.Threats().Or(openLines.Opponent.Threats()).IsEmpty()
			if isQuiet && openLines.Key() != lines.NewPosition(p).Key() {
				t.Fatalf("%v: the incremental key differs from the key computed from the board", p)
			}
			got, expected := slices.Collect(openLines.Own.Threats().All), board.Threats(mover)
			if !slices.Equal(got, expected) {
				t.Fatalf("%v: got threats %v, expected %v", p, got, expected)
			}
			cells := board.EmptyCells()
			c := cells[rng.IntN(len(cells))]
			if p = gametest.PlayMoves(p, c); p.Over() {
				break
			}
			isFork := len(p.Board().Threats(mover)) > 1
			if openLines.Own.Threats().IsEmpty() && isFork != openLines.Own.Forks().Has(c) {
				t.Fatalf("%v: Forks().Has(%v): expected %v", p, c, isFork)
			}
			openLines = openLines.AfterMove(c)
		}
	}
}

func TestFindVCFWinAndRelevanceZone(t *testing.T) {
	winCount := 0
	for _, p := range gametest.RandomPositions(2, 400, 9) {
		minimax, costMeter, board, mover := gametest.Minimax{}, limits.NewMeter(t.Context()), p.Board(), p.Turn()
		firstMove, relevanceZone := lines.NewPosition(p).FindVCF(game.MaxCells, &costMeter)
		if firstMove == game.NoCell {
			continue
		}
		if winCount++; minimax.MoveScore(board, mover, firstMove) <= 0 {
			t.Errorf("%v: got %v, expected a winning move", p, firstMove)
		}
		for _, c := range board.EmptyCells() {
			if !relevanceZone.Has(c) && minimax.MoveScore(board, mover.Other(), c) >= 0 {
				t.Errorf("%v: a mark on %v refutes the win, but is outside the relevance zone", p, c)
			}
		}
	}
	if winCount < 50 {
		t.Errorf("got %d VCF wins, expected at least 50", winCount)
	}
}

func TestFindVCFRespectsMaxMarks(t *testing.T) {
	for text, maxMarks := range map[string]int{"XX./OO./...": 1, "XO./.X./..O": 2, "XO./.../...": 3} {
		costMeter, openLines := limits.NewMeter(t.Context()), lines.NewPosition(gametest.ParsePosition(t, text))
		moveAtLimit, _ := openLines.FindVCF(maxMarks, &costMeter)
		moveBelowLimit, _ := openLines.FindVCF(maxMarks-1, &costMeter)
		if moveAtLimit == game.NoCell || maxMarks > 1 && moveBelowLimit != game.NoCell {
			t.Errorf("%s: got %v with maxMarks %d and %v with one fewer, expected a move and NoCell",
				text, moveAtLimit, maxMarks, moveBelowLimit)
		}
	}
}

func TestHeapPositionsAreImmutable(t *testing.T) {
	startPosition := lines.NewPosition(game.Start(game.Classic(), game.X))
	cornerPosition := startPosition.AfterMove(1)
	key, centrePosition := cornerPosition.Key(), startPosition.AfterMove(5)
	if cornerPosition.Key() != key || centrePosition.Key() == key {
		t.Error("the second AfterMove overwrote the result of the first")
	}
}
