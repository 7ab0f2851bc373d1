package cli

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
)

func TestReviewJSONDescribesEvaluationAfterMove(t *testing.T) {
	got := formatReviewJSON(analysis.Review{{
		Cell: 5, PositionBefore: game.Start(game.Classic(), game.X),
		EvalBefore: analysis.Evaluation{ExpectedScore: 0.9},
		EvalAfter:  analysis.Evaluation{Result: game.XWins, ExpectedScore: 1},
	}})
	if expected := `{"number":1,"side":"X","cell":5,"chance":1,"proven":true}` + "\n"; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}
