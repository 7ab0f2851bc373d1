package render

import (
	"fmt"
	"slices"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/solver"
)

// FormatSolution returns the line that the solve command prints for p, without a line feed.
func FormatSolution(p game.Position, solution solver.Solution) string {
	outcome := "a draw"
	if winner := solution.Result.Winner(); winner != game.Empty {
		outcome = "a win for " + winner.String()
	}
	positionName := p.String()
	if p.Shape().Cells() > solver.SmallBoard { // On a large board, the position string would be too long to read.
		positionName = fmt.Sprintf("%s, %v to move", p.Shape().Size(), p.Turn())
	}
	switch {
	case p.Over():
		return fmt.Sprintf("%s: the game is over, and is %s.", positionName, outcome)
	case solution.CannotWin != game.Empty:
		return fmt.Sprintf("%s: unknown. The search was cut short, having proven only that %v can't force a win.",
			positionName, solution.CannotWin)
	case solution.Result == game.Unknown:
		return fmt.Sprintf("%s: unknown. The search was cut short.", positionName)
	case solution.Move == game.NoCell:
		return fmt.Sprintf("%s: %s with best play.", positionName, outcome)
	}
	return fmt.Sprintf("%s: %s with best play. %v can play %d (%s).",
		positionName, outcome, p.Turn(), solution.Move, p.Shape().Coordinates(solution.Move))
}

// FormatPositionAnalysis returns the text that the analyze command prints for p: the result, the board annotated with
// the value of each move, and the explanations.
func FormatPositionAnalysis(p game.Position, a analysis.PositionAnalysis, useColor bool) string {
	options := DefaultOptions(p.Shape())
	options.Color = useColor
	if !p.Shape().IsClassic() {
		options.Style = session.Dashes // The annotations replace the cell numbers, so the board needs axis labels.
	}
	heading := FormatSolution(p, solver.Solution{Result: a.Result})
	if !a.IsProven() {
		heading += "\n" + options.FormatEvaluation(a.Evaluation)
	}
	view := NewBoardView(p, game.NoCell)
	view.Annotations = AnnotateMoveValues(a.Moves)
	output := heading + "\n\n" + options.FormatBoard(view) + "\n"
	if p.Over() {
		return output
	}
	legend := fmt.Sprintf("For %v: %s", p.Turn(), FormatValueLegend(a))
	if slices.ContainsFunc(a.Moves, func(move analysis.Explanation) bool { return move.EstimatedScore != nil }) {
		legend += "\n" + expectedScoreLegend
	}
	return fmt.Sprintf("%s%s\n%s\n", output, legend, text.Wrap(options.formatMoveList(a)))
}

// formatMoveList explains the moves of a that have a proof or an estimate, the best first. Moves with the same value
// and the same explanation share a line.
func (o Options) formatMoveList(a analysis.PositionAnalysis) string {
	const maxListedCells = 8
	type groupKey struct{ value, explanation string }
	var orderedKeys []groupKey
	cellsByKey := map[groupKey][]game.Cell{}
	for _, move := range a.RankedMoves() {
		key := groupKey{annotateMoveValue(move).Text, formatIfPresent(" %s", o.FormatReason(move)) + "." +
			o.formatEstimatedLine(move)}
		if key.value == "" {
			continue
		}
		if cellsByKey[key] == nil {
			orderedKeys = append(orderedKeys, key)
		}
		cellsByKey[key] = append(cellsByKey[key], move.Cell)
	}

	var moveListText strings.Builder
	for _, key := range orderedKeys {
		sentenceSubject := "Playing " + o.FormatCells(cellsByKey[key], "or")
		if cellCount := len(cellsByKey[key]); cellCount > maxListedCells {
			sentenceSubject = fmt.Sprintf("Each of %d moves", cellCount)
		}
		fmt.Fprintf(&moveListText, "%-3s %s%s\n", key.value, sentenceSubject, key.explanation)
	}
	return moveListText.String()
}

// formatEstimatedLine returns a line feed and an indented line with the depth and the first moves of the engine's line
// for move. It returns "" if move was not estimated.
func (o Options) formatEstimatedLine(move analysis.Explanation) string {
	const maxMoveCount = 12 // More than maxMoveCount moves would not fit 80 columns.
	if move.EstimatedLine == nil {
		return ""
	}
	line := fmt.Sprintf("\n    Depth %d:", move.EstimatedDepth)
	for _, cell := range move.EstimatedLine[:min(len(move.EstimatedLine), maxMoveCount)] {
		line += " " + o.FormatCell(cell)
	}
	return line
}
