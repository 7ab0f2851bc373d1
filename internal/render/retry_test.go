package render_test

import (
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/render"
)

func TestFormatRetrySaysYesOnlyToMovesThatKeepTheResult(t *testing.T) {
	retry, err := analysis.NewRetry(reviewMoves(t, 3, "1,2,3,4,6,7,9", analysis.DefaultReviewCost), 0)
	if err != nil {
		t.Fatal(err)
	}
	minimax, options := gametest.Minimax{}, render.DefaultOptions(game.Classic())
	for ok := true; ok; retry, ok = retry.Next() {
		board := retry.OriginalMove().PositionBefore.Board()
		bestResult := minimax.BestScore(board, game.O).Result(game.O)
		for _, cell := range board.EmptyCells() {
			expectedPrefix := "No"
			if minimax.MoveScore(board, game.O, cell).Result(game.O) == bestResult {
				expectedPrefix = "Yes"
			}
			retryWithAttempt, err := retry.Try(t.Context(), cell)
			if got := options.FormatRetry(retryWithAttempt); err != nil || !strings.HasPrefix(got, expectedPrefix) {
				t.Errorf("move %d, cell %v: got %q and the error %v, expected the prefix %q",
					retry.MoveNumber(), cell, got, err, expectedPrefix)
			}
		}
	}
}

func TestRetryBoardViewHighlightsMoveBeforeRetriedMove(t *testing.T) {
	review := reviewMoves(t, 3, "1,5,9", analysis.DefaultReviewCost)
	for moveNumber, expected := range map[int]game.Cell{1: game.NoCell, 2: 1, 3: 5} {
		retry, err := analysis.NewRetry(review, moveNumber)
		if err != nil {
			t.Fatal(err)
		}
		if got := render.DefaultOptions(game.Classic()).RetryBoardView(retry).LastMove; got != expected {
			t.Errorf("move %d: got the last move %v, expected %v", moveNumber, got, expected)
		}
	}
}
