package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
)

// FormatReview returns the full report of review: the key moves with their boards, the move list, the evaluation graph
// and the summary.
func (o Options) FormatReview(review analysis.Review) string {
	if len(review) == 0 {
		return FormatReviewSummary(review) + "\n"
	}
	var report strings.Builder
	report.WriteString(formatIfPresent("%s\n", text.Wrap(o.formatChoices(review))))
	keyIndexes := review.KeyMoveIndexes()
	for _, moveIndex := range keyIndexes {
		report.WriteString(o.formatKeyMove(review, moveIndex))
	}

	// For a game of more than maxFullListLength moves, the list has only the notable moves.
	const graphWidth, maxFullListLength = 72, 16
	for i, move := range review {
		verb := "plays"
		if move.IsOpeningMark {
			verb = "is placed on"
		}
		moveListEntry := fmt.Sprintf("%3d. %s %s %s", i+1, o.Marks.Of(move.Mover()), verb, o.FormatCell(move.Cell))
		moveNote := o.formatOversightPhrase(move)
		// The list gives a key move's loss of evaluation, because the move's own section already names any missed win
		// or block.
		if move.IsBad() && (moveNote == "" || slices.Contains(keyIndexes, i)) {
			moveNote = o.formatEvalLoss(move)
		}
		if moveNote != "" {
			report.WriteString(formatListEntry(moveListEntry, moveNote))
		} else if len(review) <= maxFullListLength {
			fmt.Fprintln(&report, moveListEntry)
		}
	}
	decisiveIndex := review.DecisiveMoveIndex()
	if o.Style == session.Words {
		fmt.Fprintf(&report, "\n%s\n", text.Wrap(o.FormatLeadChanges(review)))
	} else {
		fmt.Fprintf(&report, "\nWho was ahead, from move 1 to %d:\n%s\n",
			len(review), strings.Join(o.FormatEvalGraph(review, graphWidth, decisiveIndex), "\n"))
	}
	// The decisive move is repeated at the end, because its board may have scrolled off the screen.
	if decisiveIndex >= 0 {
		move := review[decisiveIndex]
		fmt.Fprintf(&report, "\nThe move to learn from is %d: %s played %s, and %s was better.",
			decisiveIndex+1, o.Marks.Of(move.Mover()), o.FormatCell(move.Cell), o.FormatCell(move.Alternatives[0].Cell))
	}
	summary := FormatReviewSummary(review)
	if strings.Contains(report.String(), " of the points") {
		summary += " " + expectedScoreLegend
	}
	return strings.TrimLeft(report.String(), "\n") + "\n" + text.Wrap(summary) + "\n"
}

// formatListEntry returns an entry of the move list with its note, which gets a line of its own if both don't fit.
func formatListEntry(moveListEntry, moveNote string) string {
	const maxWidth = 80
	if line := moveListEntry + "  <- " + moveNote; ansi.StringWidth(line) <= maxWidth {
		return line + "\n"
	}
	return moveListEntry + "\n     <- " + moveNote + "\n"
}

// formatKeyMove returns the section of a report for the bad move at moveIndex, followed by a blank line.
func (o Options) formatKeyMove(review analysis.Review, moveIndex int) string {
	move, headingFormat := review[moveIndex], "Move %d was a %s."
	switch isDecisive := moveIndex == review.DecisiveMoveIndex(); {
	case isDecisive && review[len(review)-1].EvalAfter.IsProven():
		headingFormat = "Move %d decided the game: it was a %s."
	case isDecisive:
		headingFormat = "Move %d has done the most to decide the game so far: it was a %s."
	}
	variation, view := SelectMainVariation(move)
	view.Annotations = o.AnnotateVariation(variation)
	paragraphs := []string{o.FormatMistake(move)}
	if len(variation.Moves) > 0 {
		paragraphs = append(paragraphs, o.formatCaptionedVariation(move, variation)+o.FormatVariationLegend())
	}
	paragraphs = append(paragraphs, o.FormatAlternative(move))
	return fmt.Sprintf("%s\n\n%s\n%s\n\n", text.Wrap(fmt.Sprintf(headingFormat, moveIndex+1, move.Judgement)),
		o.FormatBoard(view), text.Wrap(strings.Join(paragraphs, "\n")))
}

// FormatReviewSummary counts the blunders and mistakes of review, and the moves that were judged by proof. The
// opening marks of swap2 are not moves.
func FormatReviewSummary(review analysis.Review) string {
	for len(review) > 0 && review[0].IsOpeningMark {
		review = review[1:]
	}
	countByJudgement, provenCount := map[analysis.Judgement]int{}, 0
	for _, move := range review {
		countByJudgement[move.Judgement]++
		if move.IsProven() {
			provenCount++
		}
	}
	errorCountsText := text.FormatCount(countByJudgement[analysis.JudgementBlunder], "blunder") + " and " +
		text.FormatCount(countByJudgement[analysis.JudgementMistake], "mistake") + "."
	switch {
	case len(review) == 0:
		return "There are no moves to review yet."
	case provenCount == len(review) && countByJudgement[analysis.JudgementNone] == len(review):
		return "No move gave away a win or a draw."
	case provenCount == len(review):
		return errorCountsText + " Every move was judged by proof."
	case provenCount == 0:
		return errorCountsText + " Every move was judged by estimate."
	}
	pluralizedVerb := "were"
	if provenCount == 1 {
		pluralizedVerb = "was"
	}
	return fmt.Sprintf("%s Of the %d moves, %d %s judged by proof and the rest by estimate.",
		errorCountsText, len(review), provenCount, pluralizedVerb)
}
