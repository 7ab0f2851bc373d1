package analysis

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

// If the estimate counted O as lost from the start, no move of O could be judged a mistake.
func TestPositionAfterFirstMoveIsNotLost(t *testing.T) {
	t.Parallel()
	for _, boardSize := range []int{15, 20} {
		shape := game.Sized(boardSize, boardSize)
		p := gametest.PlayMoves(game.Start(shape, game.X), shape.Centre())
		eval := new(Analyzer).evaluate(t.Context(), p, DefaultReviewCost/50).evalAfterBestMove
		if got := eval.ExpectedScoreFor(game.O); got < 0.13 {
			t.Errorf("%v: got the expected score %v for O, expected at least 0.13", shape, got)
		}
	}
}
