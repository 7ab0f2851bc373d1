package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/tictactoe/internal/grading"
	"example.com/tictactoe/internal/grading/gamecheck"
	"example.com/tictactoe/internal/text"
)

// formatGameResult returns the feedback on an interactive game: the failed criteria first, then the undetermined ones,
// then the others.
func formatGameResult(result *gamecheck.Result) string {
	var feedback strings.Builder
	if result.IOFormatDescription != "" {
		feedback.WriteString(result.IOFormatDescription + "\n")
	}
	var passedIDs, missingAddOnIDs []string
	for _, status := range []gamecheck.Status{
		gamecheck.StatusFail, gamecheck.StatusUndetermined, gamecheck.StatusNotApplicable, gamecheck.StatusPass,
	} {
		for _, c := range result.Criteria {
			switch {
			case c.Status != status:
			case status == gamecheck.StatusPass:
				passedIDs = append(passedIDs, string(c.ID))
			case c.IsExtraCredit && c.Transcript == "":
				missingAddOnIDs = append(missingAddOnIDs, string(c.ID))
			case status != gamecheck.StatusNotApplicable:
				feedback.WriteString(formatCriterion(c, result.HasComputer))
			}
		}
	}
	if passedIDs != nil {
		feedback.WriteString(text.Wrap("PASS "+strings.Join(passedIDs, ", ")+".") + "\n")
	}
	if missingAddOnIDs != nil {
		feedback.WriteString(text.Wrap("Add-ons not found: "+strings.Join(missingAddOnIDs, ", ")+".") + "\n")
	}
	if result.Err != nil {
		feedback.WriteString("Ungraded: " + result.Err.Error() + ".\n" + formatEvidence(result.Evidence) +
			"There is no mark.")
		if len(result.Inputs) > 0 {
			feedback.WriteString(
				" If the program is a working game, give hints for it as docs/assignments.md describes.")
		}
		return text.Sanitize(feedback.String() + "\n")
	}
	fmt.Fprintf(
		&feedback,
		"Mark: %s of 100, by the rubric %s.",
		formatDecimal(*result.GradePercent()),
		result.Rubric.Name,
	)
	if slices.ContainsFunc(result.Criteria, func(c gamecheck.CriterionResult) bool { return c.IsExtraCredit }) {
		feedback.WriteString(" Extra credit: " + formatPoints(*result.ExtraCredit()) + ".")
	}
	if len(result.ListCriteria(gamecheck.StatusUndetermined)) > 0 {
		feedback.WriteString(" Undetermined criteria are not counted.")
	}
	feedback.WriteString("\n")
	if checks := result.Rubric.ManualChecks; len(checks) > 0 {
		feedback.WriteString("Not tested, and for the teacher to read:\n  - " + strings.Join(checks, "\n  - ") + "\n")
	}
	return text.Sanitize(feedback.String())
}

func formatPoints(points float64) string {
	return strconv.FormatFloat(points, 'g', 6, 64)
}

func formatCriterion(c gamecheck.CriterionResult, hasComputer bool) string {
	heading := strings.ToUpper(strings.ReplaceAll(string(c.Status), "-", " ")) + " " + string(c.ID)
	if c.IsExtraCredit {
		heading += " (add-on)"
	}
	if c.Summary == "" {
		return heading + "\n"
	}
	description := heading + ": " + c.Summary + ".\n" + formatEvidence(c.Evidence)
	if hasComputer && c.Status == gamecheck.StatusFail && len(c.Inputs) > 1 {
		description += "  If the computer's moves vary, it may take a few tries to see that.\n"
	}
	return description
}

// formatEvidence returns the input to type, and the last lines of the transcript.
func formatEvidence(evidence gamecheck.Evidence) (description string) {
	const maxLineCount, maxLineLength = 16, 120
	if len(evidence.Inputs) > 0 {
		description = "  Type: " + formatInputs(evidence.Inputs) + "\n"
	}
	lines := slices.DeleteFunc(strings.Split(evidence.Transcript, "\n"), func(line string) bool {
		return strings.TrimSpace(line) == ""
	})
	for _, line := range lines[max(0, len(lines)-maxLineCount):] {
		description += strings.TrimRight(fmt.Sprintf("  > %.*s", maxLineLength, line), " ") + "\n"
	}
	return description
}

// formatInputs joins lines of input with commas, or with semicolons if a line has a comma.
func formatInputs(inputs []string) string {
	separator, words := ", ", make([]string, len(inputs))
	for i, input := range inputs {
		if words[i] = cmp.Or(input, "(Enter)"); strings.Contains(input, ",") {
			separator = "; "
		}
	}
	return strings.Join(words, separator)
}

// formatGameDetail returns the required criteria that did not pass, on one line.
func formatGameDetail(result *gamecheck.Result) string {
	var parts []string
	for _, c := range result.ListCriteria(gamecheck.StatusFail) {
		if len(c.Inputs) == 0 {
			parts = append(parts, string(c.ID))
		} else {
			parts = append(parts, fmt.Sprintf("%s (%s)", c.ID, formatInputs(c.Inputs)))
		}
	}
	for _, c := range result.ListCriteria(gamecheck.StatusUndetermined) {
		parts = append(parts, string(c.ID)+" is undetermined")
	}
	return strings.Join(parts, ". ")
}

func formatExtraCredit(g grading.Grade) string {
	if g.Game == nil || g.Err != nil {
		return ""
	}
	return formatPoints(*g.Game.ExtraCredit())
}

// listCriterionColumns returns a CSV column with the status of each criterion that any of grades has.
func listCriterionColumns(grades []grading.Grade) (columns []column) {
	index := slices.IndexFunc(grades, func(g grading.Grade) bool { return g.Game != nil })
	if index < 0 {
		return nil
	}
	columns = []column{{header: "extraCredit", formatCell: formatExtraCredit}}
	for i, criterion := range grades[index].Game.Rubric.Criteria { // One rubric applies to a whole class.
		columns = append(columns, column{header: string(criterion.ID), formatCell: func(g grading.Grade) string {
			if g.Game == nil || g.Game.Criteria == nil {
				return ""
			}
			return string(g.Game.Criteria[i].Status)
		}})
	}
	return columns
}

// gameJSON holds the fields of a game in the outputs of check and grade.
type gameJSON struct {
	RubricName   string          `json:"assignment"`
	ExtraCredit  *float64        `json:"extraCredit"`
	Dialect      string          `json:"dialect,omitempty"`
	Criteria     []criterionJSON `json:"criteria"`
	ManualChecks []string        `json:"manual,omitempty"`
	evidenceJSON
}

type evidenceJSON struct {
	Inputs     []string `json:"inputs,omitzero"`
	Transcript string   `json:"transcript,omitempty"`
}

type criterionJSON struct {
	ID            gamecheck.CriterionID `json:"id"`
	Status        gamecheck.Status      `json:"status"`
	Points        *float64              `json:"points"`
	MaxPoints     float64               `json:"maxPoints"`
	IsExtraCredit bool                  `json:"addOn,omitzero"`
	Summary       string                `json:"reason,omitempty"`
	evidenceJSON
}

func newGameJSON(result *gamecheck.Result) *gameJSON {
	if result == nil {
		return nil
	}
	output := &gameJSON{
		RubricName:   result.Rubric.Name,
		ExtraCredit:  result.ExtraCredit(),
		Dialect:      result.IOFormatDescription,
		Criteria:     []criterionJSON{},
		ManualChecks: result.Rubric.ManualChecks,
		evidenceJSON: evidenceJSON(result.Evidence),
	}
	for _, c := range result.Criteria {
		if c.Status == gamecheck.StatusFail && c.Inputs == nil {
			c.Inputs = []string{}
		}
		output.Criteria = append(output.Criteria, criterionJSON{
			c.ID, c.Status, c.EarnedPoints(), c.Points, c.IsExtraCredit, c.Summary, evidenceJSON(c.Evidence),
		})
	}
	return output
}

// listGradescopeTests returns a test for each criterion. The tests have no scores, because the grade is a percentage of
// only the criteria that were determined.
func listGradescopeTests(result *gamecheck.Result) (tests []gradescopeTest) {
	for _, c := range result.Criteria {
		if c.Status == gamecheck.StatusPass || c.Status == gamecheck.StatusFail {
			tests = append(tests, gradescopeTest{
				Name:   string(c.ID),
				Status: string(c.Status) + "ed",
				Output: text.Sanitize(formatCriterion(c, result.HasComputer)),
			})
		}
	}
	return tests
}
