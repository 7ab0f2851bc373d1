package analysis

import (
	"context"
	"errors"
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

// newTestRetry returns the retry of a 3x3 game in which both sides blunder. O's blunders are moves 2, 4 and 6, and the
// last one is decisive.
func newTestRetry(t *testing.T) Retry {
	t.Helper()
	retry, err := NewRetry(reviewMoves(t, 3, "1,2,3,4,6,7,9", DefaultReviewCost), 0)
	if err != nil {
		t.Fatal(err)
	}
	return retry
}

func TestRetryAcceptsExactlyTheMovesThatKeepTheResult(t *testing.T) {
	var moveNumbers []int
	minimax := gametest.Minimax{}
	for retry, ok := newTestRetry(t), true; ok; retry, ok = retry.Next() {
		board := retry.OriginalMove().PositionBefore.Board()
		moveNumbers = append(moveNumbers, retry.MoveNumber())
		if _, hasAttempt := retry.Attempt(); hasAttempt {
			t.Errorf("move %d: got an attempt before the first Try", retry.MoveNumber())
		}
		for _, cell := range board.EmptyCells() {
			var err error
			if retry, err = retry.Try(t.Context(), cell); err != nil {
				t.Fatal(err)
			}
			attempt, _ := retry.Attempt()
			expectedBad := minimax.MoveScore(board, game.O, cell).Result(game.O) !=
				minimax.BestScore(board, game.O).Result(game.O)
			if attempt.Cell != cell || attempt.IsBad() != expectedBad {
				t.Errorf("move %d, cell %v: got %+v, expected IsBad %v", retry.MoveNumber(), cell, attempt, expectedBad)
			}
		}
	}
	if expected := []int{6, 2, 4}; !slices.Equal(moveNumbers, expected) {
		t.Errorf("got the move numbers %v, expected %v", moveNumbers, expected)
	}
}

func TestRetryMethodsLeaveReceiverUnchanged(t *testing.T) {
	retry := newTestRetry(t)
	firstTry, _ := retry.Try(t.Context(), 9)
	secondTry, _ := firstTry.Try(t.Context(), 5)
	nextRetry, _ := secondTry.Next()
	for name, test := range map[string]struct {
		retry         Retry
		expectedMoves []game.Cell
	}{
		"original":       {retry, []game.Cell{1, 2, 3, 4, 6}},
		"first Try":      {firstTry, []game.Cell{1, 2, 3, 4, 6, 9}},
		"second Try":     {secondTry, []game.Cell{1, 2, 3, 4, 6, 5}},
		"WithoutAttempt": {firstTry.WithoutAttempt(), []game.Cell{1, 2, 3, 4, 6}},
		"Next":           {nextRetry, []game.Cell{1}},
	} {
		if got := test.retry.Moves(); !slices.Equal(got, test.expectedMoves) {
			t.Errorf("%s: got the moves %v, expected %v", name, got, test.expectedMoves)
		}
	}
}

func TestRetryTryReturnsNoAttemptOnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for cell, expectedErr := range map[game.Cell]error{1: game.ErrTaken, 5: context.Canceled} {
		retry, err := newTestRetry(t).Try(ctx, cell)
		if _, hasAttempt := retry.Attempt(); hasAttempt || !errors.Is(err, expectedErr) {
			t.Errorf("cell %v: got hasAttempt %v and the error %v, expected false and %v",
				cell, hasAttempt, err, expectedErr)
		}
	}
}

func TestNewRetryErrors(t *testing.T) {
	flawlessReview := judgeScores(0.5, 0.5)
	for _, test := range []struct {
		review      Review
		moveNumber  int
		expectedErr error
	}{
		{nil, 0, ErrNoMoves},
		{flawlessReview, 0, ErrNoBadMoves},
		{flawlessReview, 2, nil},
		{flawlessReview, 3, MoveNumberError{MoveNumber: 3, MoveCount: 2}},
		{flawlessReview, -1, MoveNumberError{MoveNumber: -1, MoveCount: 2}},
	} {
		if _, err := NewRetry(test.review, test.moveNumber); !errors.Is(err, test.expectedErr) {
			t.Errorf("move %d of %d: got the error %v, expected %v",
				test.moveNumber, len(test.review), err, test.expectedErr)
		}
	}
}
