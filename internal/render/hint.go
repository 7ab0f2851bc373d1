package render

import (
	"fmt"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/text"
)

// FormatHint recommends the move of hint and explains it. [Options.FormatHintVariation] formats the variation.
func (o Options) FormatHint(hint analysis.Hint) string {
	cell, opponent := o.FormatCell(hint.Cell), o.Marks.Of(hint.Mover.Other())
	explanation := o.FormatReason(hint.Explanation)
	effects := formatIfPresent(" It %s.", o.formatEffects(hint.Explanation))
	switch isLost := hint.Result.Winner() == hint.Mover.Other(); {
	case explanation == "":
		return fmt.Sprintf("Try %s. That is my best guess, not a proof. What may follow: %s",
			cell, o.FormatVariation(hint.EstimatedVariation))
	case hint.Result == game.Unknown:
		return fmt.Sprintf("Try %s: it %s. That is my best guess, not a proof.", cell, explanation)
	case isLost && hint.Plies == 0:
		return fmt.Sprintf("Every move loses to best play. Try %s: it looks the hardest to beat.%s", cell, effects)
	case isLost:
		return fmt.Sprintf("Every move loses to best play. Try %s: it holds out longest: %s needs %s.%s",
			cell, opponent, text.FormatCount(hint.MovesToWin(), "move"), effects)
	case hint.Kind == analysis.KindHoldsDraw && hint.IsOnlyDrawingMove:
		return fmt.Sprintf("Play %s: it is the only move that doesn't lose.%s", cell, effects)
	case hint.Kind == analysis.KindHoldsDraw && hint.LosingReplyCount > 0:
		return fmt.Sprintf("Play %s: it holds the draw, and sets a trap: %s loses after %d of the %d replies.",
			cell, opponent, hint.LosingReplyCount, hint.ReplyCount)
	case hint.Kind == analysis.KindFork:
		return fmt.Sprintf("Play %s: it %s. That wins in 2 moves.", cell, explanation)
	case hint.Plies == 0 && len(hint.WinningVariation.Moves) > 0:
		return fmt.Sprintf("Play %s: it %s. Against a stubborn defence that takes %s.",
			cell, explanation, text.FormatCount((len(hint.WinningVariation.Moves)+1)/2, "move"))
	}
	return fmt.Sprintf("Play %s: it %s.", cell, explanation)
}

// ShouldShowHintVariation reports whether the winning variation of hint is longer than a fork, so that it adds
// information to [Options.FormatHint].
func ShouldShowHintVariation(hint analysis.Hint) bool {
	const forkPlies = 3
	return len(hint.WinningVariation.Moves) > forkPlies
}

// FormatHintVariation lists the first moves of the winning variation of hint.
func (o Options) FormatHintVariation(hint analysis.Hint) string {
	return "For example" + o.formatVCFSuffix(hint.WinningVariation) + ": " + o.FormatVariation(hint.WinningVariation)
}
