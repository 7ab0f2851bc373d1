package cli

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/solver"
)

// solutionJSON is one line of the output of solve --json.
type solutionJSON struct {
	Position         game.Position `json:"position"`
	Result           game.Result   `json:"result"`
	Move             game.Cell     `json:"move,omitzero"`
	CannotWin        game.Mark     `json:"cannotWin,omitzero"`
	WinningVariation []game.Cell   `json:"line,omitempty"`
}

func newSolutionJSON(p game.Position, solution solver.Solution, winningVariation []game.Cell) solutionJSON {
	// With an unknown result, solution.Move is proven only not to lose, so it is omitted.
	if solution.Result == game.Unknown {
		return solutionJSON{Position: p, CannotWin: solution.CannotWin}
	}
	return solutionJSON{Position: p, Result: solution.Result, Move: solution.Move, WinningVariation: winningVariation}
}

func newSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [POSITION]",
		Short: "Prove the result with best play, and give a move that keeps it",
		Long:  "Prove the result with best play, and give a move that keeps it.\n\n" + positionSyntaxHelp,
		Example: `  tictactoe solve XO./.../...
  tictactoe solve --size 7 --connect 5
  tictactoe solve --json - < positions.txt`,
	}
	flags := addSearchFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		search := func(ctx context.Context, a *analysis.Analyzer, p game.Position) string {
			solution := a.Solver.Solve(ctx, p)
			if !*flags.asJSON {
				return render.FormatSolution(p, solution) + "\n"
			}
			var winningVariation []game.Cell
			if solution.Result.Winner() != game.Empty {
				winningVariation = a.Solver.Line(ctx, p)
			}
			return formatJSONLine(newSolutionJSON(p, solution, winningVariation))
		}
		return flags.searchPositions(cmd, args, search)
	}
	return cmd
}
