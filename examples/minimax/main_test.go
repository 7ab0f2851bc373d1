package main

import (
	"os"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

func Example_counts() {
	printCounts(os.Stdout, game.Start(game.Classic(), game.X))
	// Output:
	// minimax       549946 positions  draw
	// alpha-beta     16811 positions  draw
	// with a table    5478 positions  draw
}

func Example_tree() {
	p, _ := game.ParsePosition("XOX/OOX/.X.")
	printTree(os.Stdout, p, 0)
	// Output:
	// XOX/OOX/.X.  draw
	// |  XOX/OOX/OX.  X wins
	// |  |  XOX/OOX/OXX  X wins
	// |  XOX/OOX/.XO  draw
	// |  |  XOX/OOX/XXO  draw
}

func TestSearchesMatchMinimax(t *testing.T) {
	s := searchState{transpositionTable: map[game.Position]gameValue{}}
	for _, p := range gametest.AllClassicPositions()[100:] {
		expected := s.minimax(p)
		got := [...]gameValue{s.alphaBeta(p, loss, win), s.minimaxWithTable(p)}
		if got != [...]gameValue{expected, expected} {
			t.Errorf("%v: got %v from alphaBeta and minimaxWithTable, expected %v", p, got, expected)
		}
	}
}
