package grading

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest/fakebot"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/grading/submission"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/tournament"
)

func TestMain(m *testing.M) { fakebot.Main(m) }

// newGrader returns a grader that checks bots as O, with one try for each position and no sandbox.
func newGrader(t *testing.T) *Grader {
	return &Grader{
		Checker: botcheck.NewChecker(1, game.O),
		Config:  runner.Config{ResponseTimeout: 2 * time.Second, Stderr: io.Discard, TempDirectory: t.TempDir()},
	}
}

func newFakeBotSubmission(behavior string) submission.Submission {
	return submission.Submission{Name: behavior, Path: `"` + strings.Join(fakebot.Command(behavior), `" "`) + `"`}
}

func newLevelSubmission(level string) submission.Submission {
	return submission.Submission{Name: level, Path: level}
}

// assertRows grades submissions, and compares "name verdict" of each grade in order.
func assertRows(t *testing.T, grader *Grader, submissions []submission.Submission, expected ...string) []Grade {
	t.Helper()
	grades := grader.GradeClass(t.Context(), submissions)
	var rows []string
	for _, grade := range grades {
		rows = append(rows, grade.Name+" "+string(grade.Verdict()))
	}
	if !slices.Equal(rows, expected) || grader.GradedCount() != len(submissions) {
		t.Fatalf("got %q and a count of %d, expected %q\n%+v", rows, grader.GradedCount(), expected, grades)
	}
	return grades
}

func TestClassIsRankedByVerdictAndGrade(t *testing.T) {
	t.Parallel()
	assertRows(t, newGrader(t), []submission.Submission{
		{Name: "corrupt", Err: errors.New("not a zip file")}, newFakeBotSubmission(fakebot.Crashes),
		{Name: "no-toolchain", Path: "no-such-interpreter bot"}, newLevelSubmission("perfect"),
		newLevelSubmission("medium"), newFakeBotSubmission(fakebot.Hangs), newLevelSubmission("random"),
		newFakeBotSubmission(fakebot.FirstEmptyCell),
	}, "perfect unbeaten", "medium beatable", "random beatable", "first-empty-cell beatable", "crashes fault",
		"hangs fault", "corrupt ungraded", "no-toolchain ungraded")
}

func TestTimeoutUnderConcurrencyIsRetried(t *testing.T) {
	if tournament.MaxConcurrency() < 2 {
		t.Skip("one core runs no checks concurrently")
	}
	t.Setenv("MARKER", filepath.Join(t.TempDir(), "marker"))
	assertRows(t, newGrader(t), []submission.Submission{
		newLevelSubmission("random"), newFakeBotSubmission(fakebot.HangsOnFirstRun),
	}, "random beatable", "hangs-on-first-run beatable")
}

func TestPanicLeavesOnlyThatSubmissionUngraded(t *testing.T) {
	grader := newGrader(t)
	grader.Checker = nil
	grades := assertRows(t, grader, []submission.Submission{newLevelSubmission("easy")}, "easy ungraded")
	if !strings.Contains(grades[0].Err.Error(), "internal error") {
		t.Errorf("got %v, expected an internal error", grades[0].Err)
	}
}

// writeScripts writes a shell script with each of names, which runs prelude and then plays the first empty cell.
func writeScripts(t *testing.T, prelude string, names ...string) (submissions []submission.Submission) {
	t.Helper()
	if _, err := os.Stat("/bin/sh"); err != nil || filepath.Separator != '/' {
		t.Skip("there is no POSIX shell")
	}
	directory, script := t.TempDir(), "#!/bin/sh\n"+prelude+`
while IFS='/ ' read -r top middle bottom _; do
	cells=$top$middle$bottom
	prefix=${cells%%.*}
	echo $((${#prefix} + 1))
done
`
	for _, name := range names {
		submissions = append(submissions, submission.Submission{Name: name, Path: filepath.Join(directory, name)})
		if err := os.WriteFile(filepath.Join(directory, name), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return submissions
}

// failOnFirstRun returns a prelude that prints message and fails, only the first time that any script runs it.
func failOnFirstRun(t *testing.T, message string) string {
	return fmt.Sprintf("if mkdir '%s/marker' 2>/dev/null; then echo '%s' >&2; exit 1; fi", t.TempDir(), message)
}

func TestIdenticalSubmissionsGetOneResult(t *testing.T) {
	submissions := writeScripts(t, failOnFirstRun(t, "unlucky"), "ana.sh", "ben.sh", "cleo.sh")
	// A directory with nothing but a copy of the file is identical too.
	directory := t.TempDir()
	if err := os.Rename(submissions[2].Path, filepath.Join(directory, "cleo.sh")); err != nil {
		t.Fatal(err)
	}
	submissions[2].Path = directory
	for _, grade := range assertRows(t, newGrader(t), submissions, "ana.sh fault", "ben.sh fault", "cleo.sh fault") {
		if grade.Entry != grade.Name {
			t.Errorf("got the entry point %q, expected %q", grade.Entry, grade.Name)
		}
	}
}

func TestFaultThatNamesItsFileIsNotShared(t *testing.T) {
	submissions := writeScripts(t, `case $0 in *random.sh) echo "Error in random" >&2; exit 1;; esac`, "random.sh",
		"ben.sh")
	assertRows(t, newGrader(t), submissions, "ben.sh beatable", "random.sh fault")
}

func TestFullDiskIsRetriedAndOtherwiseUngraded(t *testing.T) {
	const message = "Error: No space left on device"
	assertRows(t, newGrader(t), slices.Concat(
		writeScripts(t, failOnFirstRun(t, message), "transient.sh"),
		writeScripts(t, "echo '"+message+"' >&2; exit 1", "persistent.sh"),
	), "transient.sh beatable", "persistent.sh ungraded")
}
