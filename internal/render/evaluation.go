package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/solver"
)

// FormatEvaluation returns a sentence that says which side is ahead, and whether that is proven or estimated.
func (o Options) FormatEvaluation(e analysis.Evaluation) string {
	switch leadingSide := e.Leader(); {
	case e.Result == game.Draw:
		return "With best play it is a draw."
	case e.IsProven():
		return o.Marks.Of(leadingSide) + " can force a win."
	case leadingSide == game.Empty:
		return fmt.Sprintf("About level: %s for %s.", formatEstimate(e.ExpectedScore), o.Marks.Of(game.X))
	default:
		return fmt.Sprintf("%s is ahead, with %s.", o.Marks.Of(leadingSide),
			formatEstimate(e.ExpectedScoreFor(leadingSide)))
	}
}

// expectedScoreLegend is the user-facing explanation of an expected-score percentage.
const expectedScoreLegend = "A win is one point, and a draw is half a point."

// formatEstimate returns a noun phrase for expectedScore, as in "an estimated 62% of the points".
func formatEstimate(expectedScore float64) string {
	return "an estimated " + formatPercent(expectedScore) + " of the points"
}

func formatPercent(fraction float64) string {
	return fmt.Sprintf("%.0f%%", 100*fraction)
}

// FormatEstimates returns a sentence that lists the estimated moves of a, the best first, or "" if there are none.
func (o Options) FormatEstimates(a analysis.PositionAnalysis) string {
	var estimates []string
	for _, move := range a.RankedMoves() {
		if move.EstimatedScore != nil {
			estimates = append(estimates, o.FormatCell(move.Cell)+text.NBSP+formatPercent(*move.EstimatedScore))
		}
	}
	if estimates == nil {
		return ""
	}
	return "Estimated share of the points: " + strings.Join(estimates, ", ") + "."
}

// AnnotateMoveValues labels each of moves that has a proof or an estimate with its value. On a large board it omits
// the losing moves that are far from every mark, because no player would consider them.
func AnnotateMoveValues(moves []analysis.Explanation) map[game.Cell]Annotation {
	annotations, isLargeBoard := make(map[game.Cell]Annotation, len(moves)), len(moves) > solver.SmallBoard
	for _, move := range moves {
		annotation := annotateMoveValue(move)
		isDistantLosingMove := isLargeBoard && annotation.Kind == AnnotationLoss && move.IsFarFromMarks
		if annotation.Text != "" && !isDistantLosingMove {
			annotations[move.Cell] = annotation
		}
	}
	return annotations
}

// AnnotateAlternatives labels the proven alternatives to badMove with their values. Where cells are numbered it omits
// the distance, because a player would read W2 as cell 2.
func (o Options) AnnotateAlternatives(badMove analysis.ReviewedMove) map[game.Cell]Annotation {
	annotations := AnnotateMoveValues(badMove.Alternatives)
	for cell, annotation := range annotations {
		if !o.HasAxisLabels() {
			annotation.Text = annotation.Symbol
			annotations[cell] = annotation
		}
	}
	return annotations
}

// annotateMoveValue returns the value of move for the mover: W2 wins in 2 moves, L3 loses in 3, D draws, and 62% is an
// estimate. It returns the zero Annotation if move has neither a proof nor an estimate.
func annotateMoveValue(move analysis.Explanation) Annotation {
	distance := ""
	if move.Plies > 0 {
		distance = strconv.Itoa(move.MovesToWin())
	}
	if move.EstimatedScore != nil {
		return Annotation{Text: formatPercent(*move.EstimatedScore), Symbol: "%", Kind: AnnotationEstimate}
	}
	return annotateResult(move.Result, move.Mover, distance)
}

// annotateResult returns W or L followed by distance, or D, for mover. It returns the zero Annotation for no result.
func annotateResult(result game.Result, mover game.Mark, distance string) Annotation {
	switch result {
	case game.Unknown:
		return Annotation{}
	case game.Draw:
		return Annotation{Text: "D", Symbol: "D", Kind: AnnotationDraw}
	case game.WinFor(mover):
		return Annotation{Text: "W" + distance, Symbol: "W", Kind: AnnotationWin}
	default:
		return Annotation{Text: "L" + distance, Symbol: "L", Kind: AnnotationLoss}
	}
}

// FormatValueLegend explains the annotations that [AnnotateMoveValues] returns for the moves of a.
func FormatValueLegend(a analysis.PositionAnalysis) string {
	if slices.ContainsFunc(a.Moves, func(move analysis.Explanation) bool { return move.Result == game.Unknown }) {
		return "W wins and L loses, by proof. A number is an estimated % of the points."
	}
	return "W2 wins in 2 moves, L3 loses in 3, D draws."
}
