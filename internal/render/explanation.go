package render

import (
	"fmt"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/text"
)

// Glossary defines the terms that explanations use.
const Glossary = `A fork is two threats to win at once, of which only one can be blocked.
In five in a row, a four needs one more mark to win, and an open three becomes
an open four, with a win at each end. A four-three or a double three is two of
these by one move. A side has the initiative while the other can only block.`

// FormatExplanation is [Options.FormatReason] for a sentence that needs a verb phrase: if the move has no reason, the
// phrase says that it makes no threat.
func (o Options) FormatExplanation(e analysis.Explanation) string {
	switch reason := o.FormatReason(e); {
	case reason != "":
		return reason
	case o.usesGomokuTerms():
		return "makes no four or open three"
	}
	return "makes no threat"
}

// FormatReason returns a verb phrase whose subject is the move, as in "wins now, completing the top row". On a large
// board it returns "" for an unproven move that neither makes nor stops a threat: only its line explains such a move.
func (o Options) FormatReason(e analysis.Explanation) string {
	mover, opponent, keyCell := o.Marks.Of(e.Mover), o.Marks.Of(e.Mover.Other()), o.FormatCell(e.KeyCell)
	threatClause := "threatening both " + o.FormatCells(e.ThreatCells, "and")
	if len(e.ThreatCells) > 2 {
		threatClause = "threatening " + o.FormatCells(e.ThreatCells, "and")
	}
	var goodMovePrefix, badMovePrefix string
	if e.BlockedLine.Len > 0 {
		goodMovePrefix, badMovePrefix = o.formatBlock(e)+" and ", o.formatBlock(e)+", but "
	}

	switch e.Kind {
	case analysis.KindImmediateWin:
		return "wins now, completing the " + o.FormatLine(e.WinningLine)
	case analysis.KindAllowsWin:
		if o.usesGomokuTerms() && e.BlockedLine.Len == 0 {
			return fmt.Sprintf("ignores %s's four, so %s wins at %s", opponent, opponent, keyCell)
		}
		return fmt.Sprintf("%slets %s win at %s, completing the %s",
			badMovePrefix, opponent, keyCell, o.FormatLine(e.WinningLine))
	case analysis.KindFork:
		return fmt.Sprintf("%smakes %s, %s, and %s can block only one",
			goodMovePrefix, o.formatForkName(e.MakesOpenFour), threatClause, opponent)
	case analysis.KindForcesOpponentFork:
		return fmt.Sprintf("%sbackfires: %s must block at %s, and that wins for %s by %s",
			badMovePrefix, opponent, keyCell, opponent, threatClause)
	case analysis.KindAllowsFork:
		return badMovePrefix + o.formatAllowedFork(e) + ", " + threatClause
	case analysis.KindAllowsThreatThenFork:
		return badMovePrefix + o.formatThreatThenFork(e)
	case analysis.KindDeepLoss:
		if o.usesGomokuTerms() && e.LeadsToVCF {
			return fmt.Sprintf("%sgives %s a win by continuous fours%s", badMovePrefix, opponent, formatWinDistance(e))
		}
		return fmt.Sprintf("%slets %s force a win%s", badMovePrefix, opponent, formatWinDistance(e))
	case analysis.KindForcingWin:
		return goodMovePrefix + o.formatForcingWin(e)
	case analysis.KindQuietWin:
		if effectsPhrase := o.formatEffects(e); effectsPhrase != "" {
			return fmt.Sprintf("%s, and from there %s can force a win%s", effectsPhrase, mover, formatWinDistance(e))
		}
		return "forces a win" + formatWinDistance(e)
	case analysis.KindMissesWin:
		return badMovePrefix + o.formatMissedWin(e)
	case analysis.KindPreventsFork:
		switch {
		case o.usesGomokuTerms() && e.OpponentOpenThree != nil:
			return o.formatGoodMoveEffects(e)
		case e.KeyCell == e.Cell:
			return fmt.Sprintf("takes the cell where %s could fork, %s", opponent, threatClause)
		}
		return fmt.Sprintf("stops %s's fork at %s", opponent, keyCell)
	case analysis.KindDelaysFork:
		blockClause := fmt.Sprintf("forces %s to block at %s", opponent, o.FormatCells(e.ThreatCells, "or"))
		if e.ReplyCell != game.NoCell {
			return fmt.Sprintf("%s; that threatens %s, so %s must block there next",
				blockClause, o.FormatCell(e.ReplyCell), mover)
		}
		return fmt.Sprintf("%s, which leaves %s no time to fork at %s", blockClause, opponent, keyCell)
	case analysis.KindHoldsDraw:
		return formatIfPresent("%s, and ", o.formatEffects(e)) + "holds the draw"
	default:
		return o.formatGoodMoveEffects(e)
	}
}

// formatForkName returns the term for a move that makes two threats to win.
func (o Options) formatForkName(isOpenFour bool) string {
	switch {
	case !o.usesGomokuTerms():
		return "a fork"
	case isOpenFour:
		return "an open four"
	}
	return "a double four"
}

func (o Options) formatAllowedFork(e analysis.Explanation) string {
	opponent, forkCell := o.Marks.Of(e.Mover.Other()), o.FormatCell(e.KeyCell)
	switch {
	case !o.usesGomokuTerms():
		return fmt.Sprintf("lets %s fork at %s", opponent, forkCell)
	case e.OpponentOpenThree != nil:
		return fmt.Sprintf("leaves %s, so %s makes an open four at %s",
			o.formatOpponentOpenThree(e), opponent, forkCell)
	}
	return fmt.Sprintf("lets %s make a double four at %s", opponent, forkCell)
}

func (o Options) formatThreatThenFork(e analysis.Explanation) string {
	opponent, attackPhrase := o.Marks.Of(e.Mover.Other()), "set a trap"
	switch {
	case o.usesGomokuTerms() && e.AllowsFourThree:
		attackPhrase = "make a four-three"
	case o.usesGomokuTerms():
		attackPhrase = "win by continuous fours"
	}
	return fmt.Sprintf("lets %s %s: after %s's %s, %s must block at %s, and then %s forks at %s", opponent,
		attackPhrase,
		opponent, o.FormatCell(e.KeyCell), o.Marks.Of(e.Mover), o.FormatCell(e.ReplyCell), opponent,
		o.FormatCell(e.ForkCell))
}

func (o Options) formatForcingWin(e analysis.Explanation) string {
	opponent, blockCell := o.Marks.Of(e.Mover.Other()), o.FormatCell(e.KeyCell)
	outcomePhrase := "a win" + formatWinDistance(e)
	switch {
	case e.ForkCell != game.NoCell:
		outcomePhrase = "a fork at " + o.FormatCell(e.ForkCell) + " and " + outcomePhrase
	case o.usesGomokuTerms() && e.LeadsToVCF:
		outcomePhrase = "a win by continuous fours" + formatWinDistance(e)
	}
	if !o.usesGomokuTerms() {
		return fmt.Sprintf("forces %s to block at %s, which leads to %s", opponent, blockCell, outcomePhrase)
	}
	threat := "a four"
	if e.MakesFourThree() {
		threat = "a four-three"
	}
	return fmt.Sprintf("makes %s, so %s must block at %s, which leads to %s", threat, opponent, blockCell,
		outcomePhrase)
}

func (o Options) formatMissedWin(e analysis.Explanation) string {
	winningCell := o.FormatCell(e.KeyCell)
	switch {
	case e.KeyCell == game.NoCell && e.WinningAlternative == game.NoCell:
		return "only draws, when another move would force a win"
	case e.KeyCell == game.NoCell:
		return "only draws, when playing " + o.FormatCell(e.WinningAlternative) + " would force a win"
	case e.Result == game.Draw:
		return "misses the win at " + winningCell + ", and only draws"
	case e.Result == game.Unknown:
		return "misses the win at " + winningCell
	}
	return "puts off the win at " + winningCell + ", though it still wins" + formatWinDistance(e)
}

// formatWinDistance returns a suffix such as " in 3 moves", or "" if the distance to the win is unknown.
func formatWinDistance(e analysis.Explanation) string {
	if e.Plies == 0 {
		return ""
	}
	return " in " + text.FormatCount(e.MovesToWin(), "move")
}
