package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
)

// formatLoss draws a lost game, explains the bot's mistakes, and gives the input line that reproduces the first to fix.
func formatLoss(loss *botcheck.Loss, isStateful, useColor bool) string {
	const boardsPerRow = 5
	options := render.Options{
		Shape: game.Classic(), Style: session.Compact, Marks: session.Compact.DefaultMarks(), Color: useColor,
	}
	var builder strings.Builder
	fmt.Fprintf(&builder, "Beatable: as %v, the bot loses this game.\n\n", loss.Side)
	moveNumber := 1
	for steps := range slices.Chunk(loss.Review, boardsPerRow) {
		builder.WriteString(formatBoardRow(options, steps, moveNumber) + "\n")
		moveNumber += len(steps)
	}

	blunder, mistakeIndex := loss.Review[loss.BlunderIndex], loss.PrimaryMistakeIndex()
	if loss.Tactic == nil {
		fmt.Fprintf(&builder, "At move %d, %s\n%s%s\n",
			loss.BlunderIndex+1, options.FormatMistake(blunder), formatFork(loss, options),
			options.FormatAlternative(blunder))
	} else {
		fmt.Fprintln(&builder, formatMissedTactic(loss, options))
	}
	if position := loss.Review[mistakeIndex].PositionBefore; isStateful {
		fmt.Fprintf(&builder, "\nThe bot was given this line:\n%v\n%s.\n", position, text.Wrap(statefulAdvice))
	} else {
		fmt.Fprintf(&builder, "\nTo see it again, give the bot this line:\n%v\n", position)
	}
	if mistakeIndex > loss.BlunderIndex {
		fmt.Fprintf(&builder, "\nWhen that is fixed, look at move %d. %s\n%s\n",
			loss.BlunderIndex+1, options.FormatMistake(blunder), options.FormatAlternative(blunder))
	}
	return builder.String()
}

func formatMissedTactic(loss *botcheck.Loss, options render.Options) string {
	tactic := loss.Tactic
	playedMove, lineName := loss.Review[tactic.MoveIndex].Cell, options.FormatLine(tactic.Line)
	if tactic.IsWin {
		return fmt.Sprintf("Move %d missed a win. %v played %d, but %d would have completed the %s.",
			tactic.MoveIndex+1, loss.Side, playedMove, tactic.CorrectMove, lineName)
	}
	return fmt.Sprintf("Move %d missed a block. %v threatened to complete the %s at %d, and %v played %d.",
		tactic.MoveIndex+1, loss.Side.Other(), lineName, tactic.CorrectMove, loss.Side, playedMove)
}

// formatFork describes the fork that won the game. It returns "" if the blunder's reason already names that fork.
func formatFork(loss *botcheck.Loss, options render.Options) string {
	if loss.Review[loss.BlunderIndex].Explanation.Kind != analysis.KindDeepLoss {
		return ""
	}
	moveIndex, threatenedCells := loss.Fork()
	return fmt.Sprintf("Here %v forks at %d with move %d, threatening %s.\n",
		loss.Side.Other(), loss.Review[moveIndex].Cell, moveIndex+1, options.FormatCells(threatenedCells, "and"))
}

// formatBoardRow draws the board after each of steps side by side, each under a caption with its move number.
func formatBoardRow(options render.Options, steps analysis.Review, firstMoveNumber int) string {
	const columnWidth = 15
	lines := make([]string, 2*options.Shape.Rows)
	for i, step := range steps {
		caption := fmt.Sprintf("%d. %v plays %d\n", firstMoveNumber+i, step.Mover(), step.Cell)
		column := strings.Split(caption+options.FormatBoard(render.NewBoardView(step.PositionAfter, step.Cell)), "\n")
		for j := range lines {
			lines[j] += strings.Repeat(" ", i*columnWidth-ansi.StringWidth(lines[j])) + column[j]
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
