package report

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/grading"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/tournament"
)

func assertContains(t *testing.T, output string, expectedParts ...string) {
	t.Helper()
	for _, expected := range expectedParts {
		if !strings.Contains(output, expected) {
			t.Errorf("got:\n%s\nexpected it to contain %q", output, expected)
		}
	}
}

type firstEmptyCellBot struct{}

func (firstEmptyCellBot) NextMove(_ context.Context, position game.Position) (game.Cell, error) {
	return position.Board().EmptyCells()[0], nil
}

func newChecker() *botcheck.Checker {
	return botcheck.NewChecker(1, game.X, game.O)
}

// parseCSV returns the first data row, keyed by header.
func parseCSV(t *testing.T, output string) map[string]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(output, "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	cells := map[string]string{}
	for i, header := range rows[0] {
		cells[header] = rows[1][i]
	}
	return cells
}

func encodeJSON(t *testing.T, value any) string {
	t.Helper()
	output, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

// writeGradescope returns the results.json for grade, without white space between tokens.
func writeGradescope(t *testing.T, grade grading.Grade) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "results.json")
	if err := WriteGradescopeResults(path, grade); err != nil {
		t.Fatal(err)
	}
	return encodeJSON(t, json.RawMessage(readFiles(t, filepath.Dir(path))["results.json"]))
}

// newEstimatedGrade returns an estimated grade of 99.5 for an unbeaten bot that is written for O.
func newEstimatedGrade() grading.Grade {
	return grading.Grade{
		Name: "ana", Student: "Smith, Ana", StudentID: "00123", Kind: grading.KindBot, Entry: "src/bot.py",
		Result: botcheck.Result{
			Statistics: botcheck.Statistics{
				MinTries: 2, OptimalMoveRate: botcheck.CorrectMoveRate{CorrectFrequencySum: 95, PositionCount: 100},
			},
			GradeRange: &botcheck.GradeRange{Low: 80.7, High: 99.6},
			Sides: []botcheck.SideResult{
				{Side: game.X, Verdict: botcheck.VerdictUnbeaten, GradePercent: 98.3,
					Statistics: botcheck.Statistics{MissesImmediateWin: true}},
				{Side: game.O, Verdict: botcheck.VerdictUnbeaten, GradePercent: 100},
			},
		},
	}
}

func TestEveryOutputHasStudentSideGradesAndGradeRange(t *testing.T) {
	grade := newEstimatedGrade()
	assertContains(t, strings.Join(strings.Fields(FormatClassTable([]grading.Grade{grade})), " "),
		"ana 00123 unbeaten 99.5 80.7 to 99.6 98.3 100.0 100% 100% src/bot.py", "sample range", "few tries", "--as O")
	feedbackParts := []string{
		"Mark: 99.5 of 100. As X: 98.3. As O: 100.0.", "sample. Its range is 80.7 to 99.6", "--as O", "--tries 20",
		"Student: Smith, Ana", "ID: 00123", "Entry point: src/bot.py, checked as a bot",
	}
	assertContains(t, FormatFeedback(grade, false), feedbackParts...)
	assertContains(t, writeGradescope(t, grade), append(feedbackParts, `{"score":99.5,`, `"max_score":100`)...)
	for _, output := range []any{NewGradeJSON(grade), NewCheckJSON(grade)} {
		assertContains(t, encodeJSON(t, output), `"markAsX":98.3,"markAsO":100,"intendedSide":"O","sample":true,`+
			`"markLow":80.7,"markHigh":99.6,"kind":"bot","entry":"src/bot.py",`+
			`"student":"Smith, Ana","studentId":"00123"`)
	}
	cells := parseCSV(t, FormatClassCSV([]grading.Grade{grade}))
	for header, expected := range map[string]string{
		"mark": "99.5", "student": "Smith, Ana", "studentId": "00123", "kind": "bot", "entry": "src/bot.py",
		"markAsX": "98.3", "markAsO": "100.0", "sample": "true", "markLow": "80.7", "markHigh": "99.6",
	} {
		if cells[header] != expected {
			t.Errorf("CSV column %s: got %q, expected %q", header, cells[header], expected)
		}
	}
}

func TestUngradedSubmissionHasNoGradeInAnyOutput(t *testing.T) {
	grade := grading.Grade{Name: "ben", Result: botcheck.Result{Err: errors.New("javac is missing")}}
	_, section, _ := strings.Cut(FormatClassTable([]grading.Grade{grade, newEstimatedGrade()}), "\n\n")
	assertContains(t, section, "no mark", "ben   ungraded   javac is missing")
	assertContains(t, FormatFeedback(grade, false), "Ungraded: javac is missing.")
	assertContains(t, encodeJSON(t, NewGradeJSON(grade)), `"verdict":"ungraded","error":"javac is missing","mark":null`)
	if results := writeGradescope(t, grade); strings.Contains(results, `score"`) ||
		!strings.Contains(results, "Ungraded") {
		t.Errorf("got %s, expected the cause and no score", results)
	}
	if cells := parseCSV(t, FormatClassCSV([]grading.Grade{grade})); cells["mark"] != "" ||
		cells["verdict"] != "ungraded" {
		t.Errorf("got %q, expected ungraded with an empty mark", cells)
	}
}

func TestFeedbackExplainsTheDisplayedLoss(t *testing.T) {
	feedback := FormatFeedback(grading.Grade{Result: newChecker().CheckPlayer(t.Context(), firstEmptyCellBot{})}, false)
	assertContains(t, feedback, "\n\nMove 4 missed a block", "XO./X../... O 3")
	if _, explanation, _ := strings.Cut(feedback, "\n\nMove 4"); strings.Contains(explanation, "fork") {
		t.Errorf("got:\n%s\nexpected no mention of a fork that the game does not contain", feedback)
	}
}

func TestReportsNameTheUnbeatenSide(t *testing.T) {
	grade := grading.Grade{Result: newChecker().CheckSpec(t.Context(), runner.PlayerSpec{Level: "hard"},
		runner.Config{})}
	assertContains(t, FormatClassTable([]grading.Grade{grade}), "as O: ", "(none found as X)")
	assertContains(t, FormatFeedback(grade, false), "--as X")
}

func TestFaultAdviceComesFromTheWholeCheck(t *testing.T) {
	fault := &runner.Fault{Position: game.Start(game.Classic(), game.X), Kind: runner.FaultIllegalMove, Advice: "add 1"}
	newResultWithOVerdict := func(verdict botcheck.Verdict) botcheck.Result {
		return botcheck.Result{Sides: []botcheck.SideResult{
			{Side: game.X, Verdict: botcheck.VerdictFault}, {Side: game.O, Verdict: verdict, GradePercent: 50},
		}}
	}
	for expected, result := range map[string]botcheck.Result{
		"add 1":                        {},
		"asked before":                 {IsStateful: true},
		"As O no loss was found":       newResultWithOVerdict(botcheck.VerdictUnbeaten),
		"As O all its moves are legal": newResultWithOVerdict(botcheck.VerdictBeatable),
		"--as O":                       newResultWithOVerdict(botcheck.VerdictBeatable),
		"As X: 0.0. As O: 50.0.":       newResultWithOVerdict(botcheck.VerdictBeatable),
	} {
		result.Err = fault
		assertContains(t, FormatFeedback(grading.Grade{Result: result}, false), expected)
	}
}

func TestCSVEscapesFormulasNumbersAndDates(t *testing.T) {
	for name, expected := range map[string]string{
		"ana.py": "ana.py", "=1+1.py": "'=1+1.py", "\t@a": "'\t'@a", "-x": "'-x", "+x": "'+x", "007": "'007",
		"1e5": "'1e5", "1-2": "'1-2", "-1": "'-1", "a,\"b\"\x1b": "a,\"b\"\ufffd",
		"a;=1+1": "a;'=1+1", `a; "=1`: `a;' "=1`, "a\n=1": "a\n'=1", "a;b": "a;b", "Zoë": "Zoë",
	} {
		cells := parseCSV(t, FormatClassCSV([]grading.Grade{
			{Name: name, Student: name, Entry: name, Result: botcheck.Result{Err: errors.New(name)}},
		}))
		for _, header := range []string{"bot", "student", "entry", detailHeader} {
			if cells[header] != expected {
				t.Errorf("%q in column %s: got %q, expected %q", name, header, cells[header], expected)
			}
		}
	}
}

func TestCSVKeepsStudentIDUnlessItIsAFormula(t *testing.T) {
	for id, expected := range map[string]string{"007": "007", "12-34": "12-34", "1e5": "1e5", "=1": "'=1"} {
		if cell := parseCSV(t, FormatClassCSV([]grading.Grade{{StudentID: id}}))["studentId"]; cell != expected {
			t.Errorf("got %q, expected %q", cell, expected)
		}
	}
}

func TestWithdrawnPlayerIsListedSeparately(t *testing.T) {
	results := tournament.Results{
		Players: make([]runner.PlayerSpec, 2), Pairings: []tournament.Pairing{{PlayerIndexes: [2]int{0, 1}}},
		Withdrawals: []tournament.Withdrawal{{PlayerName: "ana", Cause: errors.New("javac is missing")}},
	}
	assertContains(t, FormatMatchNotes(results, game.Classic()), "Withdrawn", "ana      javac is missing")
	assertContains(t, encodeJSON(t, NewMatchJSON(results)), `"withdrawn":[{"player":"ana","error":"javac is missing"}]`)
}

func TestFormatElo(t *testing.T) {
	for expected, elo := range map[string]tournament.Elo{
		"+191, with a 95% range from +113 to +269": {Difference: new(191), Low: new(113), High: new(269)},
		"+300, with a 95% range from +5 upward":    {Difference: new(300), Low: new(5)},
		"-300, with a 95% range up to -5":          {Difference: new(-300), High: new(-5)},
		"+0. They are too few for a range":         {Difference: new(0)},
		"stronger by at least 566 Elo":             {Low: new(566)},
		"weaker by at least 566 Elo":               {High: new(-566)},
		"weaker by at most 113 Elo":                {Low: new(-113)},
	} {
		assertContains(t, formatElo(elo), expected)
	}
}

func TestInterruptedMatchIsLabeled(t *testing.T) {
	results := tournament.Results{Players: make([]runner.PlayerSpec, 3), GamesPerPairing: 1000}
	for _, playerIndexes := range [][2]int{{0, 1}, {0, 2}, {1, 2}} {
		results.Pairings = append(results.Pairings, tournament.Pairing{PlayerIndexes: playerIndexes})
	}
	assertContains(t, FormatMatch(results), "after 0 of the 3000 games")
	assertContains(t, FormatMatchCSV(results), ",2000,true")
}

func TestRepetitiveMatchSuggestsOpenings(t *testing.T) {
	perfectLevelSpec := runner.PlayerSpec{Level: "perfect"}
	// The opening leaves one empty cell, so every game of the match repeats the same moves.
	opening := game.Record{Shape: game.Classic(), Opener: game.X, Moves: []game.Cell{1, 2, 3, 5, 4, 6, 8, 7}}
	match := tournament.Match{
		Players: []runner.PlayerSpec{perfectLevelSpec, perfectLevelSpec}, Shape: game.Classic(), GamesPerPairing: 10,
		Openings: []game.Record{opening},
	}
	results, err := match.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	assertContains(t, FormatMatchNotes(results, match.Shape), "only 2 different games", "--opening")
}
