// Package report formats the results of checks and matches as text, CSV and JSON, and writes them to files.
package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/grading"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/text"
)

const (
	statefulAdvice = "Its answers depend on what it was asked before, so that line alone won't show it. " +
		"Positions come in any order: keep no board, turn or count from one line to the next"
	singleSideAdvice = "If that is the only side it was written for, check it with --as "
)

// FormatFeedback returns the report of a check for the bot's author.
func FormatFeedback(grade grading.Grade, useColor bool) string {
	var feedback string
	if grade.Game != nil {
		feedback = formatGameResult(grade.Game)
	} else {
		feedback = formatBotResult(grade.Result, useColor)
	}
	var footerLines []string
	if grade.Student != "" {
		footerLines = append(footerLines, "Student: "+grade.Student)
	}
	if grade.StudentID != "" {
		footerLines = append(footerLines, "ID: "+grade.StudentID)
	}
	if grade.Entry != "" {
		footerLines = append(footerLines, fmt.Sprintf("Entry point: %s, checked as a %s", grade.Entry, grade.Kind))
	}
	if footerLines != nil {
		feedback += "\n" + text.Sanitize(strings.Join(footerLines, "\n")) + "\n"
	}
	return feedback
}

func formatBotResult(result botcheck.Result, useColor bool) string {
	switch result.Verdict() {
	case botcheck.VerdictUnbeaten:
		return formatCoverage(result) + formatGradeSummary(result) + formatMissedWins(result.MissedWins)
	case botcheck.VerdictBeatable:
		feedback := formatLoss(result.Loss, result.IsStateful, useColor) + "\n"
		if result.IsNondeterministic && !result.IsStateful {
			feedback += "Its answers vary, so it may take a few tries to see that.\n"
		}
		return feedback + formatGradeSummary(result)
	case botcheck.VerdictFault:
		feedback := "Fault: " + text.Sanitize(DescribeError(result).Error()) + ".\n"
		if slices.ContainsFunc(result.Sides, func(s botcheck.SideResult) bool { return s.GradePercent > 0 }) {
			feedback += "Mark: 0.0 of 100." + formatSideGrades(result) + "\n"
		}
		return feedback
	default:
		return "Ungraded: " + text.Sanitize(result.Err.Error()) + ".\n" +
			"There is no mark, because the cause is not known to be in the submission.\n"
	}
}

func formatGradeSummary(result botcheck.Result) string {
	gradeSummary := fmt.Sprintf("Mark: %s of 100.%s\n", formatDecimal(*result.GradePercent()), formatSideGrades(result))
	if result.GradeRange != nil {
		gradeSummary += "This mark is a sample. Its range is " + formatGradeRange(*result.GradeRange) + ".\n"
	}
	if side := result.IntendedSide(); side != nil {
		gradeSummary += fmt.Sprintf("As %v it gives up wins in one move, but as %v it never does. %s%[2]v.\n",
			side.Side.Other(), side.Side, singleSideAdvice)
	} else if side := result.UnbeatenSide(); side != nil {
		gradeSummary += formatUnbeatenSideAdvice(side.Side) + ".\n"
	}
	return gradeSummary + fmt.Sprintf("Wins taken: %d%%. Blocks made: %d%%. Score: %s of 100 against random moves.\n",
		result.WinRate.Percent(), result.BlockRate.Percent(), formatDecimal(*result.RoundedScore()))
}

// formatSideGrades returns one sentence with the grade of each side, each preceded by a space.
func formatSideGrades(result botcheck.Result) string {
	var builder strings.Builder
	for _, side := range result.Sides {
		fmt.Fprintf(&builder, " As %v: %s.", side.Side, formatDecimal(side.GradePercent))
	}
	return builder.String()
}

func formatGradeRange(gradeRange botcheck.GradeRange) string {
	return formatDecimal(gradeRange.Low) + " to " + formatDecimal(gradeRange.High)
}

// DescribeError returns result.Err. In a fault, advice from the whole check replaces the advice from one response.
func DescribeError(result botcheck.Result) error {
	if result.Fault() == nil {
		return result.Err
	}
	fault := *result.Fault()
	switch side := result.IntendedSide(); {
	case result.IsStateful:
		fault.Advice = statefulAdvice
	case side != nil && side.Verdict == botcheck.VerdictUnbeaten:
		fault.Advice = formatUnbeatenSideAdvice(side.Side)
	case side != nil:
		fault.Advice = fmt.Sprintf("As %v all its moves are legal. %s%[1]v", side.Side, singleSideAdvice)
	}
	return &fault
}

func formatUnbeatenSideAdvice(side game.Mark) string {
	return fmt.Sprintf("As %v no loss was found. %s%[1]v", side, singleSideAdvice)
}

// formatCoverage states the evidence for an unbeaten verdict.
func formatCoverage(result botcheck.Result) string {
	coverage := fmt.Sprintf("Unbeaten: no loss was found in %s and %s.\n"+
		"Wherever a slip would lose, it was asked at least %s", text.FormatCount(result.PositionCount, "position"),
		text.FormatCount(result.GameCount, "game"), text.FormatCount(result.MinTries, "time"))
	if result.IsNondeterministic {
		coverage += ".\nIts answers vary, so this is a sample.\n"
	} else {
		coverage += ". No answer varied.\n"
	}
	if tries := result.RecommendedTries(); tries > 0 {
		coverage += fmt.Sprintf("So few tries can miss a slip made at random. To ask more, give --tries %d.\n", tries)
	}
	return coverage
}

func formatMissedWins(missedWins []botcheck.MissedWin) string {
	const maxListedWins = 5
	if len(missedWins) == 0 {
		return "It took every win, by the quickest way.\n"
	}
	isDelayedWin := func(m botcheck.MissedWin) bool { return m.IsStillWon }
	forfeitedWins := slices.DeleteFunc(slices.Clone(missedWins), isDelayedWin)
	var builder strings.Builder
	if i := slices.IndexFunc(missedWins, isDelayedWin); i >= 0 {
		example := missedWins[i]
		fmt.Fprintf(&builder, "It chose a slower win %s, which costs no marks. In %v, %d wins sooner than %d.\n",
			text.FormatCount(len(missedWins)-len(forfeitedWins), "time"), example.Position, example.BetterMove,
			example.PlayedMove)
	}
	if len(forfeitedWins) > 0 {
		fmt.Fprintf(&builder, "\nIt let %s go:\n", text.FormatCount(len(forfeitedWins), "win"))
	}
	for _, m := range forfeitedWins[:min(len(forfeitedWins), maxListedWins)] {
		fmt.Fprintf(&builder, "  %v   it played %d, but %d wins\n", m.Position, m.PlayedMove, m.BetterMove)
	}
	if omittedCount := len(forfeitedWins) - maxListedWins; omittedCount > 0 {
		fmt.Fprintf(&builder, "  and %d more, which --json lists\n", omittedCount)
	}
	return builder.String()
}
