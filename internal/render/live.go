package render

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
)

// FormatLiveSummary returns the heading of the engine's lines: the proven result, or else what their numbers mean.
func (o Options) FormatLiveSummary(report analysis.LiveReport) string {
	switch winner := report.Evaluation.Result.Winner(); {
	case winner != game.Empty:
		return "Proven: " + o.Marks.Of(winner) + " wins."
	case report.Evaluation.IsProven():
		return "Proven: it is a draw."
	}
	return fmt.Sprintf("Depth %d. Estimated share of the points for %s:",
		report.Depth, o.Marks.Of(report.Position.Turn()))
}

// FormatEngineLineRow returns the value of line for the side to move, and then its moves, as in "62% h8 i9 h9".
func (o Options) FormatEngineLineRow(report analysis.LiveReport, line analysis.EngineLine) string {
	rowFields := []string{fmt.Sprintf("%-4s", FormatLineValue(report.Position.Turn(), line))}
	for _, cell := range line.Moves {
		rowFields = append(rowFields, o.FormatCell(cell))
	}
	return strings.Join(rowFields, " ")
}

// FormatLineValue returns the value of line for mover: "win", "draw", "loss", or an estimate such as "62%".
func FormatLineValue(mover game.Mark, line analysis.EngineLine) string {
	switch line.Evaluation.Result {
	case game.Unknown:
		return formatPercent(line.Evaluation.ExpectedScoreFor(mover))
	case game.Draw:
		return "draw"
	case game.WinFor(mover):
		return "win"
	default:
		return "loss"
	}
}

// FormatBestMoveReason says why the first move of line is good, or returns "" if only the line explains it.
func (o Options) FormatBestMoveReason(line analysis.EngineLine) string {
	return formatIfPresent("Playing "+o.FormatCell(line.Moves[0])+" %s.", o.FormatReason(line.Explanation))
}

// AnnotateEngineLines labels the first move of each line with its value: W, D or L if that is proven, and otherwise
// the estimate, or the line's rank where a cell has room for one character.
func AnnotateEngineLines(report analysis.LiveReport) map[game.Cell]Annotation {
	annotations := map[game.Cell]Annotation{}
	for i, line := range report.Lines {
		value := FormatLineValue(report.Position.Turn(), line)
		annotation := Annotation{Text: value, Symbol: strconv.Itoa(i + 1), Kind: AnnotationEstimate}
		if line.Evaluation.IsProven() {
			annotation = annotateResult(line.Evaluation.Result, report.Position.Turn(), "")
		}
		annotations[line.Moves[0]] = annotation
	}
	return annotations
}
