package app

import (
	"context"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
)

// Coaching is the analysis that one client has requested. A result is nil until its job has finished.
type Coaching struct {
	HintRequested   bool
	Hint            *analysis.Hint
	MoveValuesShown bool
	Values          *analysis.PositionAnalysis
	Review          ReviewState
	Retry           RetryState
	Analysis        AnalysisBoard

	position game.Position // position is the position that Hint and Values belong to.
}

// RequestHint starts a search for a hint. [HintReady] follows, unless the position changes first.
type RequestHint struct{}

func (RequestHint) execute(_ *Controller, sender *Client) error {
	sender.coaching.HintRequested, sender.coaching.Hint = true, nil
	return nil
}

// ShowValues turns the values of all moves on or off. While they are on, they are computed for each position.
type ShowValues struct{ Enabled bool }

func (command ShowValues) execute(_ *Controller, sender *Client) error {
	coaching := &sender.coaching
	coaching.MoveValuesShown, coaching.HintRequested, coaching.Hint = command.Enabled, false, nil
	return nil
}

// hintJobKey and moveValuesJobKey identify the background jobs that compute a hint and the move values for a position.
type (
	hintJobKey       game.Position
	moveValuesJobKey game.Position
)

// scheduleCoaching runs the one job that client is waiting for, and cancels any other.
func (c *Controller) scheduleCoaching(client *Client) {
	coaching, position := &client.coaching, c.session.Position()
	if coaching.position != position || !isCoachable(c.session) {
		coaching.position, coaching.HintRequested, coaching.Hint, coaching.Values = position, false, nil, nil
	}
	c.updateClientReview(client)
	if coaching.Analysis.IsOpen {
		coaching.Analysis.truncatePathToTree(c.session.Tree())
	}
	switch s := c.snapshot(client); {
	case coaching.Analysis.IsOpen && !coaching.Analysis.IsFinished && !client.isHidden:
		c.startLiveAnalysisJob(client)
	case coaching.Retry.PendingMove != game.NoCell:
		c.startAttemptJob(client)
	case s.IsHintPending():
		c.startHintJob(client, position)
	case s.AreValuesPending():
		coach := client.loadCoach()
		c.ensureJob(&client.coachingJob, moveValuesJobKey(position), func(ctx context.Context) func() {
			values := coach.Analyze(ctx, position)
			return func() { coaching.Values = &values }
		})
	default:
		client.coachingJob.cancelJob()
	}
}

func (c *Controller) startHintJob(client *Client, position game.Position) {
	coach := client.loadCoach()
	c.ensureJob(&client.coachingJob, hintJobKey(position), func(ctx context.Context) func() {
		hint, _ := coach.Hint(ctx, position) // The game is not over, so Hint fails only if it is cancelled.
		return func() {
			client.coaching.Hint = &hint
			client.queueEvent(HintReady{hint.Cell})
		}
	})
}

func (client *Client) loadCoach() *analysis.Coach {
	if client.coach == nil {
		client.coach = analysis.NewCoach(client.controller.config.MoveTime)
	}
	return client.coach
}
