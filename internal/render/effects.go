package render

import (
	"fmt"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/search/threats"
)

// maxCellsForPositionalReasons is the size of the largest board on which the number of lines through a cell, and the
// marks on them, are given as a reason. On a larger board nearly every cell has such lines, so they explain nothing.
const maxCellsForPositionalReasons = 16

// formatEffects returns a verb phrase for the line that a move blocks, or else for its two most important effects.
// It returns "" if the board is large and the move neither makes nor stops a threat.
func (o Options) formatEffects(e analysis.Explanation) string {
	const maxPhrases = 2
	if e.BlockedLine.Len > 0 {
		if o.usesGomokuTerms() && e.MakesThreat() {
			return o.formatBlock(e) + ", and " + o.formatThreat(e)
		}
		return o.formatBlock(e)
	}
	phrases := o.listEffectPhrases(e)
	if len(phrases) == 0 && o.Shape.Cells() <= maxCellsForPositionalReasons {
		return "neither builds nor blocks a line"
	}
	// The comma separates the phrases, because each may contain an "and" of its own.
	return strings.Join(phrases[:min(len(phrases), maxPhrases)], ", and ")
}

// formatGoodMoveEffects is formatEffects for a move that is not known to be bad. It also says who has the initiative
// after a single threat.
func (o Options) formatGoodMoveEffects(e analysis.Explanation) string {
	isSingleThreat := !e.MakesFourThree() && e.OpenThreeCount < 2 && e.Kind != analysis.KindFork
	if e.HasInitiative && isSingleThreat && o.usesGomokuTerms() && e.Result.Winner() == game.Empty {
		return o.formatEffects(e) + ", so " + o.Marks.Of(e.Mover) + " has the initiative"
	}
	return o.formatEffects(e)
}

// formatBlock returns a verb phrase for e.BlockedLine.
func (o Options) formatBlock(e analysis.Explanation) string {
	if o.usesGomokuTerms() {
		return "blocks " + o.Marks.Of(e.Mover.Other()) + "'s four"
	}
	return "blocks " + o.Marks.Of(e.Mover.Other()) + "'s " + o.FormatLine(e.BlockedLine)
}

// formatIfPresent formats phrase with format, which has one %s, or returns "" if phrase is empty.
func formatIfPresent(format, phrase string) string {
	if phrase == "" {
		return ""
	}
	return fmt.Sprintf(format, phrase)
}

// listEffectPhrases returns a verb phrase for each effect of a move, in order of importance.
func (o Options) listEffectPhrases(e analysis.Explanation) (phrases []string) {
	const maxCollinearMarks = 3
	opponent := o.Marks.Of(e.Mover.Other())
	switch {
	case e.PreventsAllForks && e.OpponentOpenThree != nil && o.usesGomokuTerms():
		phrases = append(phrases, "stops "+o.formatOpponentOpenThree(e))
	case e.PreventsAllForks:
		phrases = append(phrases, "stops "+opponent+" from forking")
	}
	if e.MakesThreat() {
		phrases = append(phrases, o.formatThreat(e))
	}
	preventedThreatName := o.formatDoubleThreatName(e.PreventedDoubleThreat)
	if preventedThreatName != "" {
		phrases = append(phrases, "takes the cell where "+opponent+" would make "+preventedThreatName)
	}
	if e.MakesThreat() || o.Shape.Cells() > maxCellsForPositionalReasons {
		return phrases
	}
	if e.BlockedOpponentMarks != nil && !e.PreventsAllForks && preventedThreatName == "" {
		phrases = append(phrases, "gets in the way of "+opponent+"'s "+o.FormatCells(e.BlockedOpponentMarks, "and"))
	}
	switch {
	case e.OwnCollinearMarks != nil:
		collinearMarks := e.OwnCollinearMarks[:min(len(e.OwnCollinearMarks), maxCollinearMarks)]
		phrases = append(phrases, "lines up with "+o.FormatCells(collinearMarks, "and"))
	case e.PreventsAllForks:
	case e.OpenLineCount == 1:
		phrases = append(phrases, "starts a line")
	case e.OpenLineCount > 1:
		phrases = append(phrases, "starts "+formatLineCountAsWord(e.OpenLineCount)+" lines")
	}
	return phrases
}

// formatThreat returns a verb phrase for the four or the open threes that a move makes.
func (o Options) formatThreat(e analysis.Explanation) string {
	var phrase string
	switch {
	case !o.usesGomokuTerms() && e.MakesFour:
		phrase = "makes a threat"
	case !o.usesGomokuTerms():
		phrase = "threatens a fork"
	case e.MakesOpenFour:
		phrase = "makes an open four"
	case e.Kind == analysis.KindFork:
		phrase = "makes a double four"
	case e.MakesFourThree():
		phrase = "makes a four-three"
	case e.MakesFour:
		phrase = "makes a four"
	case e.OpenThreeCount > 1:
		phrase = "makes a double three"
	default:
		phrase = "makes an open three"
	}
	if e.ThreatMarks == nil {
		return phrase
	}
	return phrase + " with " + o.FormatCells(e.ThreatMarks, "and")
}

// formatDoubleThreatName returns the gomoku term for a four-three or a double three. It returns "" for any other
// threat, and on a board where the gomoku terms do not apply.
func (o Options) formatDoubleThreatName(threat threats.Threat) string {
	switch {
	case o.usesGomokuTerms() && threat == threats.MakesFourThree:
		return "a four-three"
	case o.usesGomokuTerms() && threat == threats.MakesDoubleThree:
		return "a double three"
	}
	return ""
}

// formatOpponentOpenThree returns a noun phrase such as "X's open three (h8, i8 and j8)".
func (o Options) formatOpponentOpenThree(e analysis.Explanation) string {
	return o.Marks.Of(e.Mover.Other()) + "'s open three (" + o.FormatCells(e.OpponentOpenThree, "and") + ")"
}

// formatLineCountAsWord returns the English word for a number of lines through one cell, which is at most four.
func formatLineCountAsWord(lineCount int) string {
	return [...]string{"no", "one", "two", "three", "four"}[lineCount]
}
