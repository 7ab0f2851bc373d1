package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/solver"
)

// The sentinel errors of [NewRetry].
var (
	ErrNoMoves     = errors.New("there are no moves to try again yet")
	ErrNoBadMoves  = errors.New("the review found no mistake to try again")
	ErrOpeningMark = errors.New("that mark is a part of the swap2 opening, which is not judged as a move")
)

// A MoveNumberError reports a move number outside the range from 1 to MoveCount.
type MoveNumberError struct {
	MoveNumber, MoveCount int
}

func (e MoveNumberError) Error() string {
	return fmt.Sprintf("the moves of this game go from 1 to %d", e.MoveCount)
}

// A Retry is an exercise in which a player looks for a replacement for one move of a reviewed game, and then for each
// of the same side's other bad moves. It is immutable: methods that advance it return a new value.
// The zero value is not valid; use [NewRetry].
type Retry struct {
	review         Review
	moveIndex      int           // moveIndex is the index of the move being retried.
	pendingIndexes []int         // pendingIndexes are the indexes of the bad moves that Next will visit.
	attempt        *ReviewedMove // attempt is the latest replacement move that was tried, or nil.
}

// NewRetry returns a Retry that starts at moveNumber, counted from 1. If moveNumber is 0, it starts at the decisive
// move, or at the first bad move if none was decisive. The error is [ErrNoMoves], [ErrNoBadMoves],
// [ErrOpeningMark] or a [MoveNumberError].
func NewRetry(review Review, moveNumber int) (Retry, error) {
	moveIndex, badIndexes := moveNumber-1, review.badMoveIndexes()
	switch {
	case len(review) == 0:
		return Retry{}, ErrNoMoves
	case moveNumber < 0 || moveNumber > len(review):
		return Retry{}, MoveNumberError{MoveNumber: moveNumber, MoveCount: len(review)}
	case moveNumber == 0 && badIndexes == nil:
		return Retry{}, ErrNoBadMoves
	case moveNumber == 0:
		moveIndex = max(review.DecisiveMoveIndex(), badIndexes[0])
	case review[moveIndex].IsOpeningMark:
		return Retry{}, ErrOpeningMark
	}
	pendingIndexes := slices.DeleteFunc(badIndexes, func(i int) bool {
		return i == moveIndex || review[i].Mover() != review[moveIndex].Mover()
	})
	return Retry{review: review, moveIndex: moveIndex, pendingIndexes: pendingIndexes}, nil
}

// OriginalMove returns the move being retried, as it was played in the game.
func (r Retry) OriginalMove() ReviewedMove {
	return r.review[r.moveIndex]
}

// MoveNumber returns the number of the move being retried, counted from 1.
func (r Retry) MoveNumber() int {
	return r.moveIndex + 1
}

// PreviousCell returns the cell of the move before the one being retried, or NoCell for the first move.
func (r Retry) PreviousCell() game.Cell {
	if r.moveIndex == 0 {
		return game.NoCell
	}
	return r.review[r.moveIndex-1].Cell
}

// Attempt returns the latest replacement that [Retry.Try] judged, if there is one.
func (r Retry) Attempt() (attempt ReviewedMove, ok bool) {
	if r.attempt == nil {
		return ReviewedMove{}, false
	}
	return *r.attempt, true
}

// WithoutAttempt returns r with no attempt.
func (r Retry) WithoutAttempt() Retry {
	r.attempt = nil
	return r
}

// Next returns a Retry of the same side's next bad move. If there is none, it returns r and false.
func (r Retry) Next() (next Retry, ok bool) {
	if len(r.pendingIndexes) == 0 {
		return r, false
	}
	return Retry{review: r.review, moveIndex: r.pendingIndexes[0], pendingIndexes: r.pendingIndexes[1:]}, true
}

// Moves returns the moves of the game before the one being retried, followed by the attempt if there is one.
func (r Retry) Moves() (moves []game.Cell) {
	for _, move := range r.review[:r.moveIndex] {
		moves = append(moves, move.Cell)
	}
	if r.attempt != nil {
		moves = append(moves, r.attempt.Cell)
	}
	return moves
}

// Try judges a move on cell as the review would have, and returns a Retry that has it as its attempt. The attempt
// succeeds unless it is judged bad. If the move is illegal or ctx is done, Try returns r and the error.
func (r Retry) Try(ctx context.Context, cell game.Cell) (Retry, error) {
	originalMove := r.OriginalMove()
	p, baselineResult := originalMove.PositionBefore, originalMove.baselineResult
	nextPosition, err := p.MakeMove(cell)
	if err != nil {
		return r, err
	}
	if cell == originalMove.Cell && originalMove.IsBad() {
		r.attempt = &originalMove
		return r, nil
	}
	var analyzer Analyzer
	analyzer.SetMemoryLimit(workerMemoryBytes)
	costLimit, resultAfter := max(baselineResult.costLimit, DefaultReviewCost/minJobsPerReview), baselineResult
	if cell != baselineResult.bestMove {
		resultAfter = analyzer.evaluateAndVerify(ctx, nextPosition, costLimit, refutationCostFactor*costLimit)
	}
	attempt := ReviewedMove{
		Cell: cell, PositionBefore: p, PositionAfter: nextPosition, EvalAfter: resultAfter.evalAfterBestMove,
	}
	if attempt.judgeAgainst(baselineResult); attempt.IsBad() {
		analyzer.explainBadMove(ctx, &attempt, resultAfter, costLimit)
	} else {
		value := solver.Value{Cell: cell, Result: attempt.EvalAfter.Result}
		attempt.Explanation = analyzer.explainer.Explain(p, originalMove.EvalBefore.Result, value)[0]
	}
	if err := ctx.Err(); err != nil {
		return r, err
	}
	r.attempt = &attempt
	return r, nil
}
