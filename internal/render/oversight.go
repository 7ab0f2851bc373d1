package render

import (
	"fmt"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
)

// FormatOversight returns a sentence on the win in one or the block that move missed, or "" if it missed neither.
func (o Options) FormatOversight(move analysis.ReviewedMove) string {
	phrase := o.formatOversightPhrase(move)
	if phrase == "" {
		return ""
	}
	return fmt.Sprintf("%s's %s %s.", o.Marks.Of(move.Mover()), o.FormatCell(move.Cell), phrase)
}

// formatOversightPhrase returns a past-tense verb phrase for the oversight of move, or "" if it has none.
func (o Options) formatOversightPhrase(move analysis.ReviewedMove) string {
	oversight, ok := move.FindOversight()
	if !ok {
		return ""
	}
	threat := o.Marks.Of(move.Mover().Other()) + "'s threat"
	if o.usesGomokuTerms() {
		threat = o.Marks.Of(move.Mover().Other()) + "'s four"
	}
	switch missedBlockCells := oversight.MissedBlocks; {
	case oversight.MissedWin != game.NoCell && len(missedBlockCells) > 0:
		return fmt.Sprintf("overlooked a win in one at %s, and ignored %s", o.FormatCell(oversight.MissedWin), threat)
	case oversight.MissedWin != game.NoCell:
		return "overlooked a win in one at " + o.FormatCell(oversight.MissedWin)
	case len(missedBlockCells) > 1:
		return fmt.Sprintf("ignored %s, though no block stops both %s", threat,
			o.FormatCells(missedBlockCells[:2], "and"))
	default:
		return fmt.Sprintf("ignored %s: the block was at %s", threat, o.FormatCell(missedBlockCells[0]))
	}
}
