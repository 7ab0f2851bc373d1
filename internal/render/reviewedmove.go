package render

import (
	"fmt"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
)

// FormatEvalAfter returns the evaluation after move, or a sentence that says that move ends the game. The oversight of
// move comes first, and the swap2 choice after it last, if it has them.
func (o Options) FormatEvalAfter(move analysis.ReviewedMove) string {
	oversight := formatIfPresent("%s ", o.FormatOversight(move))
	if move.PositionAfter.Over() {
		return oversight + "That ends the game."
	}
	return oversight + o.FormatEvaluation(move.EvalAfter) + formatIfPresent(" %s", o.formatChoice(move))
}

// formatEvalLoss returns a past-tense verb phrase for how badMove changed the evaluation, as in "gave away the win".
func (o Options) formatEvalLoss(badMove analysis.ReviewedMove) string {
	mover, evalBefore, evalAfter := badMove.Mover(), badMove.EvalBefore, badMove.EvalAfter
	scoreBefore, scoreAfter := evalBefore.ExpectedScoreFor(mover), evalAfter.ExpectedScoreFor(mover)
	switch wasWon, isLost := evalBefore.Result.Winner() == mover, evalAfter.Result.Winner() == mover.Other(); {
	case wasWon && evalAfter.IsLostFor(mover.Other()):
		return "overlooked a win"
	case wasWon && isLost:
		return "turned a win into a loss"
	case wasWon && evalAfter.IsProven():
		return "gave away the win"
	case wasWon:
		return "let the win slip, leaving " + formatEstimate(scoreAfter)
	case isLost && evalBefore.IsProven():
		return "turned a draw into a loss"
	case isLost:
		return "turned " + formatEstimate(scoreBefore) + " into a forced loss"
	}
	return fmt.Sprintf("took %s's estimated share of the points from %s to %s",
		o.Marks.Of(mover), formatPercent(scoreBefore), formatPercent(scoreAfter))
}

// FormatMistake returns sentences that say how badMove changed the evaluation, and why.
func (o Options) FormatMistake(badMove analysis.ReviewedMove) string {
	explanation := badMove.Explanation
	sentences := fmt.Sprintf("%s's %s %s.",
		o.Marks.Of(badMove.Mover()), o.FormatCell(badMove.Cell), o.formatEvalLoss(badMove))
	switch {
	case isTacticalKind(explanation.Kind) || explanation.LeadsToVCF && o.usesGomokuTerms():
		return sentences + " It " + o.FormatExplanation(explanation) + "."
	case explanation.MakesThreat() || explanation.PreventsAllForks || explanation.BlockedLine.Len > 0:
		sentences += " It " + o.formatEffects(explanation) + "."
	}
	if len(badMove.Refutation.Moves) == 0 {
		return sentences
	}
	opponentReply := badMove.Refutation.Explanations[0] // The opponent's reply shows the flaw in the move.
	return fmt.Sprintf("%s %s answers at %s%s.", sentences, o.Marks.Of(opponentReply.Mover),
		o.FormatCell(opponentReply.Cell),
		formatIfPresent(", which %s", o.formatGoodMoveEffects(opponentReply)))
}

// isTacticalKind reports whether an explanation of this kind names a concrete win that the move makes, allows or
// misses. The other kinds give only the result or the benefits of a move, so they cannot say why it is bad.
func isTacticalKind(kind analysis.ExplanationKind) bool {
	switch kind {
	case analysis.KindImmediateWin, analysis.KindAllowsWin, analysis.KindFork, analysis.KindForcesOpponentFork,
		analysis.KindAllowsFork, analysis.KindAllowsThreatThenFork, analysis.KindForcingWin, analysis.KindMissesWin:
		return true
	default:
		return false
	}
}

// FormatAlternative returns sentences that say what to play instead of badMove, and why.
func (o Options) FormatAlternative(badMove analysis.ReviewedMove) string {
	const maxListedCells = 4
	bestMove := badMove.Alternatives[0]
	if bestMove.Kind == analysis.KindImmediateWin {
		return fmt.Sprintf("Playing %s would have won at once, completing the %s.",
			o.FormatCell(bestMove.Cell), o.FormatLine(bestMove.WinningLine))
	}

	var cells []game.Cell
	for _, alternative := range badMove.Alternatives[:min(len(badMove.Alternatives), maxListedCells)] {
		cells = append(cells, alternative.Cell)
	}
	allMovesSubject, bestMoveSubject := "Playing "+o.FormatCells(cells, "or"), "It"
	if len(cells) > 1 {
		bestMoveSubject = "Playing " + o.FormatCell(bestMove.Cell)
	}
	groupName := formatCellGroupName(badMove.PositionBefore.Board(), cells)
	if groupName != "" && len(cells) == len(badMove.Alternatives) {
		allMovesSubject = fmt.Sprintf("%s (%s)", groupName, o.FormatCells(cells, "or"))
	}

	// If the better move's explanation would only repeat its outcome, the reason gives the move's effects instead.
	var outcomePhrase, reason string
	switch {
	case bestMove.Kind == analysis.KindQuietWin:
		outcomePhrase, reason = "won"+formatWinDistance(bestMove), o.formatEffects(bestMove)
	case bestMove.Result == game.WinFor(bestMove.Mover):
		outcomePhrase, reason = "won", o.FormatExplanation(bestMove)
	case bestMove.Kind == analysis.KindHoldsDraw:
		outcomePhrase, reason = "held the draw", o.formatEffects(bestMove)
	case bestMove.Result == game.Draw:
		outcomePhrase, reason = "held the draw", o.FormatExplanation(bestMove)
	default:
		expectedScore := badMove.AlternativeEval().ExpectedScoreFor(bestMove.Mover)
		outcomePhrase, reason = "kept "+formatEstimate(expectedScore), o.formatGoodMoveEffects(bestMove)
	}
	sentence := fmt.Sprintf("%s would have %s.", allMovesSubject, outcomePhrase)
	mainVariation, _ := SelectMainVariation(badMove)
	switch line := badMove.AlternativeVariation; {
	case reason != "":
		return fmt.Sprintf("%s %s %s.", sentence, bestMoveSubject, reason)
	case len(line.Moves) > 1 && mainVariation.Start != line.Start:
		// List the better line here, unless it is the main variation, which is shown separately.
		return sentence + " " + o.formatCaptionedVariation(badMove, line)
	}
	return sentence
}

// SelectMainVariation returns the more informative of the two variations of badMove, and a view of its start position.
// That is the refutation, unless only the alternative is a forced win.
func SelectMainVariation(badMove analysis.ReviewedMove) (analysis.Variation, BoardView) {
	if badMove.AlternativeVariation.IsForcedWin && !badMove.Refutation.IsForcedWin {
		return badMove.AlternativeVariation, NewBoardView(badMove.PositionBefore, game.NoCell)
	}
	return badMove.Refutation, NewBoardView(badMove.PositionAfter, badMove.Cell)
}

// FormatVariationCaption returns the title of variation, which is badMove.Refutation or badMove.AlternativeVariation.
func (o Options) FormatVariationCaption(badMove analysis.ReviewedMove, variation analysis.Variation) string {
	switch isAlternativeVariation := variation.Start == badMove.PositionBefore; {
	case isAlternativeVariation && variation.IsForcedWin:
		return "The win that was missed" + o.formatVCFSuffix(variation)
	case isAlternativeVariation:
		return "The better line"
	case variation.IsForcedWin:
		return "How " + o.Marks.Of(badMove.Mover().Other()) + " wins" + o.formatVCFSuffix(variation)
	}
	return "What may follow"
}

func (o Options) formatCaptionedVariation(badMove analysis.ReviewedMove, variation analysis.Variation) string {
	return o.FormatVariationCaption(badMove, variation) + ": " + o.FormatVariation(variation)
}
