package cli

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/render"
)

// analysisJSON is one line of the output of analyze --json.
type analysisJSON struct {
	Position game.Position      `json:"position"`
	Result   game.Result        `json:"result"`
	Moves    []analyzedMoveJSON `json:"moves,omitempty"`
}

type analyzedMoveJSON struct {
	Cell           game.Cell   `json:"cell"`
	Result         game.Result `json:"result"`
	Plies          int         `json:"plies,omitzero"`
	EstimatedScore *float64    `json:"chance,omitzero"`
	Line           []game.Cell `json:"line,omitempty"`
	Depth          *int        `json:"depth,omitzero"`
	Reason         string      `json:"reason"`
}

func newAnalysisJSON(p game.Position, positionAnalysis analysis.PositionAnalysis) analysisJSON {
	output, options := analysisJSON{Position: p, Result: positionAnalysis.Result}, render.DefaultOptions(p.Shape())
	for _, move := range positionAnalysis.Moves {
		moveJSON := analyzedMoveJSON{
			Cell: move.Cell, Result: move.Result, Plies: move.Plies,
			EstimatedScore: move.EstimatedScore, Line: move.EstimatedLine, Reason: options.FormatReason(move),
		}
		if move.EstimatedScore != nil {
			moveJSON.Depth = &move.EstimatedDepth
		}
		output.Moves = append(output.Moves, moveJSON)
	}
	return output
}

func newAnalyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze [POSITION]",
		Aliases: []string{"analyse"},
		Short:   "Give the result of every move, how soon, and why",
		Long:    "Give the result of every move, how soon, and why.\n\n" + positionSyntaxHelp,
		Example: `  tictactoe analyze X../.O./..X
  tictactoe analyze --size 4x3
  tictactoe analyze --json - < positions.txt`,
	}
	flags := addSearchFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		useColor := stdoutSupportsColor()
		search := func(ctx context.Context, a *analysis.Analyzer, p game.Position) string {
			positionAnalysis := a.Analyze(ctx, p)
			if *flags.asJSON {
				return formatJSONLine(newAnalysisJSON(p, positionAnalysis))
			}
			return render.FormatPositionAnalysis(p, positionAnalysis, useColor)
		}
		return flags.searchPositions(cmd, args, search)
	}
	return cmd
}
