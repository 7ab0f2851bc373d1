package app

import (
	"context"
	"fmt"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametree"
)

// ReviewState is a client's review of a game. The zero value is no review.
type ReviewState struct {
	IsOpen   bool
	Game     gametree.Tree // The moves before the cursor of Game are the ones being reviewed.
	IsDone   bool
	Progress analysis.Progress // Progress is updated until the review is done.
	Moves    analysis.Review   // Moves is nil until the review is done.

	key reviewKey
}

// IsPending reports whether the review is open and still being computed.
func (r ReviewState) IsPending() bool {
	return r.IsOpen && !r.IsDone
}

// A reviewKey identifies the moves and the swap2 choices of a review, within one game.
type reviewKey string

func newReviewState(tree gametree.Tree) ReviewState {
	return ReviewState{IsOpen: true, Game: tree, key: reviewKey(fmt.Sprint(tree.Moves(), tree.Header().Swap2))}
}

// StartReview opens a review of the moves that led to the current position. Each list of moves is computed only once.
type StartReview struct{}

func (StartReview) execute(c *Controller, sender *Client) error {
	sender.coaching.Review, sender.coaching.Retry = newReviewState(c.session.Tree()), RetryState{}
	return nil
}

// CloseReview closes the sender's review and retry. A review that is not done yet continues in the background.
type CloseReview struct{}

func (CloseReview) execute(_ *Controller, sender *Client) error {
	sender.coaching.Review, sender.coaching.Retry = ReviewState{}, RetryState{}
	return nil
}

// closeGameAnalysis closes the review, the retry and the analysis board.
func (coaching *Coaching) closeGameAnalysis() {
	coaching.Review, coaching.Retry, coaching.Analysis = ReviewState{}, RetryState{}, AnalysisBoard{}
}

// discardStaleAnalysis closes every review and analysis board when another game becomes the current one, or when an
// undo continues a game against a guest, in which neither side may have help.
func (c *Controller) discardStaleAnalysis() {
	gameID := c.session.MainLine().GameID()
	if gameID != c.reviewedGameID || c.session.IsRemoteGame() && !c.session.IsOver() {
		c.reviewedGameID, c.reviewCache = gameID, map[reviewKey]analysis.Review{}
		c.reviewJob.cancelJob()
		for _, client := range c.clients {
			client.coaching.closeGameAnalysis()
		}
	}
}

// scheduleReview starts a review that a client is waiting for, unless a client is waiting for the running one.
func (c *Controller) scheduleReview() {
	var nextReview ReviewState
	for _, client := range c.clients {
		review := client.coaching.Review
		if _, isCached := c.reviewCache[review.key]; isCached || !review.IsPending() {
			continue
		}
		if c.reviewJob.key == review.key {
			return
		}
		nextReview = review
	}
	if !nextReview.IsOpen {
		return
	}
	c.reviewProgress = analysis.Progress{}
	c.ensureJob(&c.reviewJob, nextReview.key, func(ctx context.Context) func() {
		reportProgress := func(progress analysis.Progress) {
			c.updateUnlessCancelled(ctx, func() { c.reviewProgress = progress })
		}
		// The moves are legal, so the review fails only if it is cancelled.
		reviewedMoves, _ := analysis.ReviewMoves(ctx, nextReview.Game.Start(), nextReview.Game.Moves(),
			nextReview.Game.Header().Swap2, analysis.DefaultReviewCost, reportProgress)
		return func() {
			c.reviewCache[nextReview.key] = reviewedMoves
			c.session.RecordReview(nextReview.Game.Moves(), countMistakes(reviewedMoves))
		}
	})
}

func countMistakes(review analysis.Review) gametree.MistakeCounts {
	counts := gametree.MistakeCounts{IsReviewed: true}
	for _, move := range review {
		if move.IsBad() && move.Mover() == game.X {
			counts.X++
		} else if move.IsBad() {
			counts.O++
		}
	}
	return counts
}

// updateClientReview updates client's review from the cache or the running job, and starts a retry that was waiting for
// it.
func (c *Controller) updateClientReview(client *Client) {
	if review := &client.coaching.Review; review.IsPending() {
		review.Moves, review.IsDone = c.reviewCache[review.key]
		if c.reviewJob.key == review.key {
			review.Progress = c.reviewProgress
		}
	}
	if client.coaching.Review.IsDone && client.coaching.Retry.IsPending() {
		client.beginRetry()
	}
}
