package render

import (
	"fmt"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/app"
)

// AnnotateCoaching returns the labels for the current board of s: the hint's winning line, or the values of the moves.
func (o Options) AnnotateCoaching(s app.Snapshot) map[game.Cell]Annotation {
	switch {
	case s.Hint != nil && ShouldShowHintVariation(*s.Hint) && o.HasAxisLabels():
		return o.AnnotateVariation(s.Hint.WinningVariation)
	case s.MoveValuesShown && s.Values != nil:
		annotations, _ := annotateValues(*s.Values)
		return annotations
	}
	return nil
}

// FormatCoaching returns the paragraphs about the hint of s, or about a search that its client is waiting for.
// They refer to the labels of [Options.AnnotateCoaching]. The result is nil if there is neither.
func (o Options) FormatCoaching(s app.Snapshot) []string {
	switch {
	case s.ComputerErr != nil:
		return []string{FormatComputerError(s)}
	case s.Hint != nil && !ShouldShowHintVariation(*s.Hint):
		return []string{o.FormatHint(*s.Hint)}
	case s.Hint != nil && o.HasAxisLabels():
		return []string{
			o.FormatHint(*s.Hint), "The numbers show one way that it can go.",
			o.FormatVariationEnding(s.Hint.WinningVariation),
		}
	case s.Hint != nil:
		return []string{o.FormatHint(*s.Hint), o.FormatHintVariation(*s.Hint)}
	case s.HintRequested:
		return []string{"Looking for a hint…"}
	case s.AreValuesPending():
		return []string{"Working out the values…"}
	}
	return nil
}

// FormatValues returns the paragraphs about the values that [Options.AnnotateCoaching] labels, with an explanation of
// selectedCell if that is a legal move. The result is nil if s shows a hint or no values.
func (o Options) FormatValues(s app.Snapshot, selectedCell game.Cell) []string {
	if !s.MoveValuesShown || s.Values == nil || s.Hint != nil {
		return nil
	}
	values := *s.Values
	paragraphs := []string{o.FormatEvaluation(values.Evaluation), o.FormatEstimates(values)}
	isSelected := func(move analysis.Explanation) bool { return move.Cell == selectedCell }
	if i := slices.IndexFunc(values.Moves, isSelected); i >= 0 {
		paragraphs = append(paragraphs, o.FormatMoveExplanation(values.Moves[i]))
	}
	if _, hiddenLossCount := annotateValues(values); hiddenLossCount > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("The %d moves that lose are not marked.", hiddenLossCount))
	}
	return append(paragraphs, FormatValueLegend(values))
}

// FormatMoveExplanation returns a sentence on what playing move would do.
func (o Options) FormatMoveExplanation(move analysis.Explanation) string {
	return "Playing " + o.FormatCell(move.Cell) + " " + o.FormatExplanation(move) + "."
}

// annotateValues labels the moves of values. It omits the losses if there are so many that they would hide the board.
func annotateValues(values analysis.PositionAnalysis) (_ map[game.Cell]Annotation, hiddenLossCount int) {
	const maxLossLabels = 16
	isLoss := func(move analysis.Explanation) bool { return move.Result == game.WinFor(move.Mover.Other()) }
	otherMoves := slices.DeleteFunc(slices.Clone(values.Moves), isLoss)
	if lossCount := len(values.Moves) - len(otherMoves); lossCount > maxLossLabels {
		return AnnotateMoveValues(otherMoves), lossCount
	}
	return AnnotateMoveValues(values.Moves), 0
}
