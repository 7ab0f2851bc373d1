package cli

import (
	"context"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/swap2"
)

// reviewedMoveJSON is one line of the output of review --json.
type reviewedMoveJSON struct {
	MoveNumber    int                 `json:"number"`
	Side          game.Mark           `json:"side"`
	Cell          game.Cell           `json:"cell"`
	ExpectedScore float64             `json:"chance"`
	IsProven      bool                `json:"proven"`
	Judgement     analysis.Judgement  `json:"judgement,omitempty"`
	BetterCell    game.Cell           `json:"better,omitzero"`
	Reason        string              `json:"reason,omitempty"`
	MissedWin     game.Cell           `json:"missedWin,omitzero"`
	MissedBlocks  []game.Cell         `json:"missedBlocks,omitempty"`
	IsOpeningMark bool                `json:"openingMark,omitzero"`
	Choice        *reviewedChoiceJSON `json:"swap2,omitempty"`
}

// reviewedChoiceJSON is an [analysis.ReviewedChoice] in the output of review --json.
type reviewedChoiceJSON struct {
	Choice       swap2.Choice       `json:"choice"`
	PlayerNumber int                `json:"player"`
	Judgement    analysis.Judgement `json:"judgement,omitempty"`
	BetterSide   game.Mark          `json:"better,omitzero"`
}

func formatReviewJSON(review analysis.Review) string {
	var lines strings.Builder
	for i, move := range review {
		moveJSON := reviewedMoveJSON{
			MoveNumber: i + 1, Side: move.Mover(), Cell: move.Cell,
			ExpectedScore: move.EvalAfter.ExpectedScore, IsProven: move.EvalAfter.IsProven(),
			IsOpeningMark: move.IsOpeningMark, Choice: (*reviewedChoiceJSON)(move.Choice),
		}
		if move.IsBad() {
			moveJSON.Judgement, moveJSON.BetterCell = move.Judgement, move.Alternatives[0].Cell
			moveJSON.Reason = render.DefaultOptions(move.PositionBefore.Shape()).FormatMistake(move)
		}
		if missedTactic, ok := move.FindOversight(); ok {
			moveJSON.MissedWin, moveJSON.MissedBlocks = missedTactic.MissedWin, missedTactic.MissedBlocks
		}
		lines.WriteString(formatJSONLine(moveJSON))
	}
	return lines.String()
}

func newReviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review [FILE | MOVES | -]",
		Short: "Go through a game, and find the move that decided it",
		Example: `  tictactoe review                          your last finished game
  tictactoe review --moves 1,5,9,3,7,4,8
  tictactoe review tictactoe-1.json
  tictactoe review final.psq`,
	}
	cmd.Flags().SortFlags = false
	source, displayFlags := addSourceFlags(cmd), addRenderFlags(cmd)
	timeout := addReviewTimeFlag(cmd)
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		tree, saved, err := source.readGameArgument(args)
		if err != nil {
			return err
		}
		options := displayFlags.options(tree.Start().Shape())
		if saved != nil {
			options.Style = displayFlags.style.valueOr(saved.Settings().Style)
			options.Marks = displayFlags.marks.valueOr(saved.Settings().Marks)
		}
		inputHasCoordinates := source.loadPath.isSet && !options.Shape.IsClassic() ||
			strings.ContainsFunc(source.moveList.value, unicode.IsLetter)
		options.Color, options.UseCoordinates = stdoutSupportsColor(), saved == nil && inputHasCoordinates

		review, err := runReview(cmd.Context(), tree, timeout)
		if err != nil {
			return err
		}
		if *asJSON {
			return printText(formatReviewJSON(review))
		}
		return printText(options.FormatReview(review) + formatTerminationLine(options, tree))
	}
	return cmd
}

// formatTerminationLine returns a line on why the game ended, or "" if the board shows that or the game goes on.
func formatTerminationLine(options render.Options, tree gametree.Tree) string {
	if sentence := options.FormatTermination(tree); sentence != "" && tree.IsDeclaredEnd(len(tree.Moves())) {
		return sentence + "\n"
	}
	return ""
}

func addReviewTimeFlag(cmd *cobra.Command) *flagValue[time.Duration] {
	return addDurationFlag(cmd, "time", "",
		"the time for the whole review (default: a fixed amount of work, so that it repeats)", time.Millisecond)
}

// runReview reviews tree with a progress line. Unless timeout is set, it uses the default, reproducible budget.
func runReview(ctx context.Context, tree gametree.Tree, timeout *flagValue[time.Duration]) (analysis.Review, error) {
	ctx, stopSignals := withSignalCancel(ctx)
	defer stopSignals()
	reviewBudget := analysis.DefaultReviewCost
	if timeout.isSet {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout.value)
		defer cancel()
		reviewBudget = analysis.ReviewCostWithin(timeout.value)
	}
	onProgress, stopProgress := newProgressLine().StartReview()
	defer stopProgress()
	return analysis.ReviewMoves(ctx, tree.Start(), tree.Moves(), tree.Header().Swap2, reviewBudget, onProgress)
}
