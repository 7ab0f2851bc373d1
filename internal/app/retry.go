package app

import (
	"context"
	"errors"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
)

// ErrNoMoreMistakes is returned by [NextMistake] when the retry is at the last mistake.
var ErrNoMoreMistakes = errors.New("that side made no other mistakes")

var errNoRetry = errors.New("no move is being retried")

// RetryState is a client's search for a better move in a reviewed game. The zero value is no retry.
type RetryState struct {
	IsOpen      bool
	Exercise    *analysis.Retry // Exercise holds the retry and its last attempt. It is nil until the review is done.
	PendingMove game.Cell       // PendingMove is the attempt that is being judged, or NoCell.
	AnswerShown bool

	moveNumber int // moveNumber is the move that StartRetry requested.
}

// IsPending reports whether the retry is waiting for its review.
func (r RetryState) IsPending() bool {
	return r.IsOpen && r.Exercise == nil
}

func newRetryState(exercise analysis.Retry) RetryState {
	return RetryState{IsOpen: true, Exercise: &exercise}
}

// StartRetry opens a retry of a move of the sender's review. If no review is open, it opens one of the real game.
// [RetryFailed] follows if the review has no such move.
type StartRetry struct {
	MoveNumber int // MoveNumber is counted from 1; 0 selects the move that decided the game.
}

func (command StartRetry) execute(c *Controller, sender *Client) error {
	if !sender.coaching.Review.IsOpen {
		sender.coaching.Review = newReviewState(c.session.MainLine().Tree())
	}
	sender.coaching.Retry = RetryState{IsOpen: true, moveNumber: command.MoveNumber}
	return nil
}

func (client *Client) beginRetry() {
	coaching := &client.coaching
	exercise, err := analysis.NewRetry(coaching.Review.Moves, coaching.Retry.moveNumber)
	if err != nil {
		coaching.Retry = RetryState{}
		client.queueEvent(RetryFailed{err})
		return
	}
	coaching.Retry = newRetryState(exercise)
}

// CloseRetry closes the sender's retry, and leaves the review open.
type CloseRetry struct{}

func (CloseRetry) execute(_ *Controller, sender *Client) error {
	sender.coaching.Retry = RetryState{}
	return nil
}

// ClearAttempt removes the last attempt of the retry.
type ClearAttempt struct{ ShowAnswer bool }

func (command ClearAttempt) execute(_ *Controller, sender *Client) error {
	retry := &sender.coaching.Retry
	if retry.Exercise == nil {
		return errNoRetry
	}
	*retry = newRetryState(retry.Exercise.WithoutAttempt())
	retry.AnswerShown = command.ShowAnswer
	return nil
}

// TryMove starts to judge a cell as the replacement for the move that is being retried.
type TryMove struct{ Cell game.Cell }

func (command TryMove) execute(_ *Controller, sender *Client) error {
	retry := &sender.coaching.Retry
	if retry.Exercise == nil {
		return errNoRetry
	}
	if _, err := retry.Exercise.OriginalMove().PositionBefore.MakeMove(command.Cell); err != nil {
		return err
	}
	*retry = newRetryState(retry.Exercise.WithoutAttempt())
	retry.PendingMove = command.Cell
	return nil
}

type retryAttemptJobKey struct {
	exercise *analysis.Retry
	cell     game.Cell
}

func (c *Controller) startAttemptJob(client *Client) {
	retry := &client.coaching.Retry
	key := retryAttemptJobKey{retry.Exercise, retry.PendingMove}
	c.ensureJob(&client.coachingJob, key, func(ctx context.Context) func() {
		// The move is legal, so Try fails only if it is cancelled.
		retryWithAttempt, _ := key.exercise.Try(ctx, key.cell)
		return func() { retry.Exercise, retry.PendingMove = &retryWithAttempt, game.NoCell }
	})
}

// NextMistake moves the retry on to the same side's next mistake.
type NextMistake struct{}

func (NextMistake) execute(_ *Controller, sender *Client) error {
	retry := &sender.coaching.Retry
	if retry.Exercise == nil {
		return errNoRetry
	}
	nextRetry, hasNext := retry.Exercise.Next()
	if !hasNext {
		return ErrNoMoreMistakes
	}
	*retry = newRetryState(nextRetry)
	return nil
}

// PlayVariation closes the retry, and plays on from its last attempt against the opponent, as a variation.
type PlayVariation struct{}

func (PlayVariation) execute(c *Controller, sender *Client) error {
	exercise := sender.coaching.Retry.Exercise
	if exercise == nil {
		return errNoRetry
	}
	if err := c.session.StartVariation(exercise.Moves(), exercise.OriginalMove().Mover()); err != nil {
		return err
	}
	sender.coaching.closeGameAnalysis()
	return nil
}
