package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
)

// countVisibleMoves returns how many moves of v to show. A variation that is too long to follow on one board is cut
// after the winner's first double threat, which shows how the win works.
func countVisibleMoves(v analysis.Variation) int {
	const defaultMoveCount, maxMoveCount = 5, 7
	if len(v.Moves) <= maxMoveCount {
		return len(v.Moves)
	}
	for i := 2; i < maxMoveCount; i += 2 {
		move := v.Explanations[i]
		if move.Kind == analysis.KindFork || move.MakesFourThree() || move.OpenThreeCount > 1 {
			return i + 1
		}
	}
	return defaultMoveCount
}

// FormatVariation lists the first moves of v, as in "X h8, O i9.", followed by [Options.FormatVariationEnding].
func (o Options) FormatVariation(v analysis.Variation) string {
	var moveNames []string
	for _, move := range v.Explanations[:countVisibleMoves(v)] {
		moveNames = append(moveNames, o.Marks.Of(move.Mover)+text.NBSP+o.FormatCell(move.Cell))
	}
	return strings.TrimSpace(strings.Join(moveNames, ", ") + ". " + o.FormatVariationEnding(v))
}

// FormatVariationEnding summarizes the moves of a long win that are not listed or numbered. It returns "" if all the
// moves of v are.
func (o Options) FormatVariationEnding(v analysis.Variation) string {
	hiddenMoves := v.Explanations[countVisibleMoves(v):]
	if len(hiddenMoves) == 0 {
		return ""
	}
	winningMove, attackPhrase := hiddenMoves[len(hiddenMoves)-1], "keeps making threats"
	isQuietMoveOfWinner := func(move analysis.Explanation) bool {
		return move.Mover == winningMove.Mover && move.Kind != analysis.KindImmediateWin && !move.MakesThreat()
	}
	if slices.ContainsFunc(hiddenMoves, isQuietMoveOfWinner) {
		attackPhrase = "keeps up the attack"
	}
	return fmt.Sprintf("From there %s %s, and %s later completes the %s.", o.Marks.Of(winningMove.Mover), attackPhrase,
		text.FormatCount(len(hiddenMoves)/2, "move"), o.FormatLine(winningMove.WinningLine))
}

// formatVCFSuffix returns a suffix for the caption of v if v is a win by continuous fours, and otherwise "".
func (o Options) formatVCFSuffix(v analysis.Variation) string {
	if o.usesGomokuTerms() && v.IsVCF() {
		return ", by continuous fours"
	}
	return ""
}

// AnnotateVariation labels the first moves of v, for a view of v.Start. A board with axis labels gets the numbers of
// the moves. Where cells are numbered, a player would read a digit as a cell, so a label is the mover's mark and a
// letter: Xa, Ob, Xc. The Words style has no labels.
func (o Options) AnnotateVariation(v analysis.Variation) map[game.Cell]Annotation {
	if o.Style == session.Words {
		return nil
	}
	annotations := map[game.Cell]Annotation{}
	for i, move := range v.Explanations[:countVisibleMoves(v)] {
		moveNumber, letter := strconv.Itoa(i+1), string(rune('a'+i))
		annotation := Annotation{Text: moveNumber, Symbol: moveNumber, Kind: MoveAnnotationKind(move.Mover)}
		if !o.HasAxisLabels() {
			annotation.Text, annotation.Symbol = o.Marks.Of(move.Mover)+letter, letter
		}
		annotations[move.Cell] = annotation
	}
	return annotations
}

// FormatVariationLegend explains the letters of [Options.AnnotateVariation] in a sentence with a leading space. It
// returns "" if the labels have no letters.
func (o Options) FormatVariationLegend() string {
	if o.HasAxisLabels() || o.Style == session.Words {
		return ""
	}
	return " The letters on the board show the order."
}
