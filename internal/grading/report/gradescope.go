package report

import (
	"encoding/json"
	"os"

	"example.com/tictactoe/internal/grading"
)

// gradescopeResults is the results.json of a Gradescope autograder.
type gradescopeResults struct {
	Score        *float64         `json:"score,omitzero"`
	Output       string           `json:"output,omitempty"`
	OutputFormat string           `json:"output_format"`
	Tests        []gradescopeTest `json:"tests,omitempty"`
	ExtraData    GradeJSON        `json:"extra_data"`
}

// A gradescopeTest is one test case. Gradescope shows its output in a fixed-width font, which the boards need.
type gradescopeTest struct {
	Name     string   `json:"name"`
	Status   string   `json:"status,omitempty"`
	Score    *float64 `json:"score,omitzero"`
	MaxScore float64  `json:"max_score,omitzero"`
	Output   string   `json:"output"`
}

// WriteGradescopeResults writes grade to path as Gradescope's results.json. An ungraded submission gets no score:
// the format has no null grade, and 0 would be read as the student's grade.
func WriteGradescopeResults(path string, grade grading.Grade) error {
	results := gradescopeResults{
		Score:        grade.GradePercent(),
		OutputFormat: "text", // Gradescope's default format would render a bot's error message as HTML.
		ExtraData:    NewGradeJSON(grade),
	}
	if feedback := FormatFeedback(grade, false); results.Score == nil {
		results.Output = feedback
	} else if grade.Game != nil {
		results.Output, results.Tests = feedback, listGradescopeTests(grade.Game)
	} else {
		name := "Every 3x3 opponent: " + string(grade.Verdict())
		results.Tests = []gradescopeTest{{Name: name, Score: results.Score, MaxScore: 100, Output: feedback}}
	}
	contents, err := json.MarshalIndent(results, "", "  ")
	if err != nil {
		return err
	}
	contents = append(contents, '\n')
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		// A path that is a symlink, device or FIFO is written directly, because a rename would replace it.
		return os.WriteFile(path, contents, 0o666)
	}
	return replaceFile(path, contents)
}
