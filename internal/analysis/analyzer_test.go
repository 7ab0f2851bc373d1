package analysis

import (
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/solver"
)

func TestProvenDrawIsLowerBoundOfEstimate(t *testing.T) {
	proofs := solver.Analysis{Moves: []solver.Value{{Cell: 1, Result: game.Draw}, {Cell: 2}}}
	estimates := []engine.SearchInfo{{BestMove: 2, Score: -300}}
	analysis := new(Analyzer).mergeProofsAndEstimates(game.Start(game.Sized(6, 6), game.X), proofs, estimates)
	if estimate := *analysis.Moves[1].EstimatedScore; estimate >= 0.5 || analysis.ExpectedScore != 0.5 {
		t.Errorf("got %v for the position and %v for cell 2, expected 0.5 and less", analysis.ExpectedScore, estimate)
	}
}

func TestRankedMovesOrder(t *testing.T) {
	expected := []Explanation{
		{Mover: game.O, Cell: 1, Result: game.OWins, Plies: 3},
		{Mover: game.O, Cell: 2, Result: game.OWins, Plies: 5},
		{Mover: game.O, Cell: 3, Result: game.OWins},
		{Mover: game.O, Cell: 4, EstimatedScore: new(0.99)},
		{Mover: game.O, Cell: 5, Result: game.Draw},
		{Mover: game.O, Cell: 6, EstimatedScore: new(0.4)},
		{Mover: game.O, Cell: 7},
		{Mover: game.O, Cell: 8, Result: game.XWins, Plies: 6},
		{Mover: game.O, Cell: 9, Result: game.XWins, Plies: 2},
	}
	reversedMoves := slices.Clone(expected)
	slices.Reverse(reversedMoves)
	for i, move := range (PositionAnalysis{Moves: reversedMoves}).RankedMoves() {
		if move.Cell != expected[i].Cell {
			t.Errorf("index %d: got cell %v, expected %v", i, move.Cell, expected[i].Cell)
		}
	}
}
