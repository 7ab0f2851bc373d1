package render

import (
	"fmt"
	"strings"

	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/swap2"
)

// formatChoice returns sentences that judge the swap2 choice after move, or "" if there was none.
func (o Options) formatChoice(move analysis.ReviewedMove) string {
	choice := move.Choice
	if choice == nil {
		return ""
	}
	chooser, action := "first", "took "+o.Marks.Of(choice.Choice.Side())
	if choice.PlayerNumber == 2 {
		chooser = "second"
	}
	if choice.Choice == swap2.PlaceTwo {
		action = "chose to place two more marks"
	}
	verdict := "a sound choice"
	if choice.IsBad() {
		verdict = fmt.Sprintf("a %s: taking %s was better", choice.Judgement, o.Marks.Of(choice.BetterSide))
	}
	return fmt.Sprintf("The %s player %s, which was %s.", chooser, action, verdict)
}

// formatChoices returns a line for each swap2 choice of review, with the evaluation that it was judged by.
func (o Options) formatChoices(review analysis.Review) string {
	var lines strings.Builder
	for i, move := range review {
		if move.Choice != nil {
			fmt.Fprintf(&lines, "Swap2, after %d marks: %s\n", i+1, o.FormatEvalAfter(move))
		}
	}
	return lines.String()
}
