package render

import (
	"fmt"

	"example.com/tictactoe/internal/analysis"
)

// RetryBoardView returns the view of the position before the move being retried, or after the attempt if there is one.
func (o Options) RetryBoardView(retry analysis.Retry) BoardView {
	attempt, hasAttempt := retry.Attempt()
	if !hasAttempt {
		return NewBoardView(retry.OriginalMove().PositionBefore, retry.PreviousCell())
	}
	view := NewBoardView(attempt.PositionAfter, attempt.Cell)
	// Without axis labels, the annotations would hide the cell numbers that the player needs for the next attempt.
	if o.HasAxisLabels() && attempt.Refutation.IsForcedWin {
		view.Annotations = o.AnnotateVariation(attempt.Refutation)
	}
	return view
}

// FormatRetry returns the feedback on the attempt of retry, or the task if there is no attempt.
func (o Options) FormatRetry(retry analysis.Retry) string {
	if attempt, ok := retry.Attempt(); ok {
		return o.formatAttempt(attempt)
	}
	move := retry.OriginalMove()
	moveClause := fmt.Sprintf("At move %d, %s played %s",
		retry.MoveNumber(), o.Marks.Of(move.Mover()), o.FormatCell(move.Cell))
	if move.IsBad() {
		return fmt.Sprintf("%s, and that %s. Find a better move.", moveClause, o.formatEvalLoss(move))
	}
	if oversight := o.formatOversightPhrase(move); oversight != "" {
		return fmt.Sprintf("%s, and %s. Try another move.", moveClause, oversight)
	}
	return moveClause + ". That was no mistake, but you can try another move."
}

func (o Options) formatAttempt(attempt analysis.ReviewedMove) string {
	isLargeBoard := o.Shape.Cells() > maxCellsForPositionalReasons
	switch cell := o.FormatCell(attempt.Cell); {
	case attempt.IsBad() && len(attempt.Refutation.Moves) > 0 && (attempt.Refutation.IsForcedWin || isLargeBoard):
		return "No. " + o.FormatMistake(attempt) + " " + o.formatCaptionedVariation(attempt, attempt.Refutation)
	case attempt.IsBad():
		return "No. " + o.FormatMistake(attempt)
	case attempt.EvalAfter.IsLostFor(attempt.Mover()):
		return fmt.Sprintf("That makes little difference: %s was as good as lost already.%s",
			o.Marks.Of(attempt.Mover()), formatIfPresent(" But %s", o.FormatOversight(attempt)))
	case attempt.PositionAfter.Over():
		return fmt.Sprintf("Yes, %s holds: it %s.", cell, o.FormatExplanation(attempt.Explanation))
	default:
		return fmt.Sprintf("Yes, %s holds%s. %s", cell,
			formatIfPresent(": it %s", o.formatGoodMoveEffects(attempt.Explanation)),
			o.FormatEvaluation(attempt.EvalAfter))
	}
}

// FormatRetryAnswer returns the solution of retry: the move that the review recommends.
func (o Options) FormatRetryAnswer(retry analysis.Retry) string {
	move := retry.OriginalMove()
	if move.IsBad() {
		return o.FormatAlternative(move)
	}
	if move.IsNotable() {
		return o.FormatEvalAfter(move)
	}
	return fmt.Sprintf("The review found nothing clearly better than %s. %s",
		o.FormatCell(move.Cell), o.FormatEvalAfter(move))
}
