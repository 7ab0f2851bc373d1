package render

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/solver"
)

func TestValuesOmitLossesOnlyIfThereAreMany(t *testing.T) {
	for lossCount, expectedLabelCount := range map[int]int{16: 17, 17: 1} {
		values := analysis.PositionAnalysis{Moves: make([]analysis.Explanation, lossCount+1)}
		for i := range values.Moves {
			values.Moves[i].Mover = game.X
			values.Moves[i].Value = solver.Value{Cell: game.Cell(i + 1), Result: game.OWins}
		}
		values.Moves[0].Result = game.Draw
		if labels, _ := annotateValues(values); len(labels) != expectedLabelCount {
			t.Errorf("with %d losses, got %d labels, expected %d", lossCount, len(labels), expectedLabelCount)
		}
	}
}
