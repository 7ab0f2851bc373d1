package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
)

// openReview sends command, which opens a review, and waits for that review while it shows the progress.
// It returns only the errors that end the dialog.
func (d *dialog) openReview(ctx context.Context, command app.Command) (isDone bool, err error) {
	if err := d.send(command); err != nil {
		d.addError(err)
		return false, nil
	}
	showProgress, stopProgress := d.terminal.Progress.StartReview()
	defer stopProgress()
	err = d.waitWhile(ctx, func(s app.Snapshot) bool {
		showProgress(s.Review.Progress)
		return s.Review.IsPending()
	})
	// The review is closed unfinished if the peer has started a new game.
	return err == nil && d.snapshot.Review.IsDone, err
}

func (d *dialog) showReview(ctx context.Context, _ string) error {
	if isDone, err := d.openReview(ctx, app.StartReview{}); !isDone {
		return err
	}
	reviewedMoves := d.snapshot.Review.Moves
	fmt.Fprint(&d.out, "\n", d.options().FormatReview(reviewedMoves))
	if _, err := analysis.NewRetry(reviewedMoves, 0); err == nil && !d.snapshot.IsInVariation() {
		fmt.Fprintln(&d.out, "Type retry to go back and look for a better move yourself.")
	}
	d.printedAfterPrompt = true
	return d.send(app.CloseReview{})
}

func (d *dialog) runRetry(ctx context.Context, argument string) error {
	moveNumber, _ := strconv.Atoi(argument)
	if argument != "" && moveNumber < 1 {
		d.addMessage("Please type retry by itself, or with the number of a move, as in retry 4.")
		return nil
	}
	if isDone, err := d.openReview(ctx, app.StartRetry{MoveNumber: moveNumber}); !isDone {
		return err
	}
	d.addRetryStatus()
	for d.snapshot.Retry.IsOpen {
		if err := d.promptForAttempt(ctx); err != nil && !errors.Is(err, errStateChanged) {
			return err
		}
	}
	if d.snapshot.Review.IsOpen {
		return d.send(app.CloseReview{})
	}
	return nil
}

// promptForAttempt prompts once for a move or a command of the retry.
func (d *dialog) promptForAttempt(ctx context.Context) error {
	exercise := *d.snapshot.Retry.Exercise
	d.printBoardView(d.options().RetryBoardView(exercise))
	d.addMessage(render.FormatNewGameRequest(d.snapshot))
	answer, err := d.promptUntilChange(ctx, "Try a move instead, or type answer, next, play (on from here) or back: ")
	if err != nil {
		return err
	}
	switch strings.ToLower(answer) {
	case "answer", "hint":
		if d.send(app.ClearAttempt{ShowAnswer: true}) == nil {
			d.addParagraph(d.options().FormatRetryAnswer(exercise))
		}
	case "next":
		if err := d.send(app.NextMistake{}); err != nil {
			d.addError(err)
			return d.leaveRetry()
		}
		d.addRetryStatus()
	case "play":
		err := d.send(app.PlayVariation{})
		d.addParagraph(cmp.Or(render.FormatError(err),
			render.InVariationMessage+" Type back to return to the game that was reviewed."))
		if err != nil {
			return d.send(app.CloseReview{})
		}
	case "back":
		return d.leaveRetry()
	default:
		return d.tryMove(ctx, answer)
	}
	return nil
}

func (d *dialog) tryMove(ctx context.Context, answer string) error {
	if d.send(app.ClearAttempt{}) != nil {
		return errStateChanged // The retry is closed because the peer has started a new game.
	}
	cell, err := d.shape().ParseCell(answer)
	if err == nil {
		err = d.send(app.TryMove{Cell: cell})
	}
	switch {
	case errors.Is(err, game.ErrNotCell):
		d.addParagraph("Please type a cell. Or type answer for the coach's move, next for another mistake, " +
			"play to go on from here against the opponent, or back for the game as it was played.")
	case err != nil:
		d.addParagraph(render.FormatError(err))
	default:
		defer d.addRetryStatus()
		return d.waitWhile(ctx, func(s app.Snapshot) bool { return s.Retry.PendingMove != game.NoCell })
	}
	return nil
}

func (d *dialog) addRetryStatus() {
	if exercise := d.snapshot.Retry.Exercise; exercise != nil {
		d.addParagraph(d.options().FormatRetry(*exercise))
	}
}

// leaveRetry returns to the real game, even if the retry was started from a variation.
func (d *dialog) leaveRetry() error {
	err := d.send(app.CloseReview{})
	if err == nil && d.snapshot.IsInVariation() {
		err = d.send(app.LeaveVariation{})
	}
	d.addMessage(render.LeftVariationMessage)
	d.needsRedraw = true
	return err
}

func (d *dialog) leaveVariation(context.Context, string) error {
	d.addMessage(cmp.Or(render.FormatError(d.send(app.LeaveVariation{})), render.LeftVariationMessage))
	return nil
}
