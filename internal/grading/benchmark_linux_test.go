package grading

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/grading/submission"
	"example.com/tictactoe/internal/runner"
)

// writePythonClass writes botCount copies of the unbeatable example, each of which breaks ties in another order.
func writePythonClass(b *testing.B, botCount int) (submissions []submission.Submission) {
	source, err := os.ReadFile("../../examples/bots/python/unbeatable.py")
	if err != nil {
		b.Fatal(err)
	}
	const emptyCells = `[i for i, mark in enumerate(cells) if mark == "."]`
	rng := gametest.NewRand(1)
	for i := range botCount {
		cellOrder := strings.ReplaceAll(fmt.Sprint(rng.Perm(9)), " ", ", ")
		variant := strings.Replace(string(source), emptyCells, `[i for i in `+cellOrder+` if cells[i] == "."]`, 1)
		if variant == string(source) {
			b.Fatalf("the example bot no longer contains %s", emptyCells)
		}
		directory := b.TempDir()
		if err := os.WriteFile(filepath.Join(directory, "bot.py"), []byte(variant), 0o600); err != nil {
			b.Fatal(err)
		}
		submissions = append(submissions, submission.Submission{Name: fmt.Sprint("student", i), Path: directory})
	}
	return submissions
}

// readUsage returns the CPU time and the peak resident memory of this process, or of its finished descendants.
func readUsage(b *testing.B, rusageTarget int) (cpuSeconds, peakMegabytes float64) {
	var usage syscall.Rusage
	if err := syscall.Getrusage(rusageTarget, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds(), float64(usage.Maxrss) / 1024
}

// BenchmarkGradeClass grades different unbeaten Python bots with the defaults of the grade command.
func BenchmarkGradeClass(b *testing.B) {
	for _, botCount := range []int{30, 300} {
		b.Run(fmt.Sprint(botCount, "_bots"), func(b *testing.B) {
			submissions := writePythonClass(b, botCount)
			graderStart, _ := readUsage(b, syscall.RUSAGE_SELF)
			botsStart, _ := readUsage(b, syscall.RUSAGE_CHILDREN)
			for b.Loop() {
				grader := Grader{Checker: botcheck.NewChecker(0, game.X, game.O), Config: runner.Config{
					ResponseTimeout: time.Minute, Stderr: io.Discard, TempDirectory: b.TempDir(),
					Sandbox: runner.NewSandbox(),
				}}
				for _, grade := range grader.GradeClass(b.Context(), submissions) {
					if grade.Verdict() != botcheck.VerdictUnbeaten || grade.MinTries != 200 {
						b.Fatalf("%s: got %s after %d tries (%v), expected unbeaten after 200",
							grade.Name, grade.Verdict(), grade.MinTries, grade.Err)
					}
				}
			}
			graderEnd, peakMegabytes := readUsage(b, syscall.RUSAGE_SELF)
			botsEnd, _ := readUsage(b, syscall.RUSAGE_CHILDREN)
			b.ReportMetric((graderEnd-graderStart)/float64(b.N), "grader-cpu-s/op")
			b.ReportMetric((botsEnd-botsStart)/float64(b.N), "bots-cpu-s/op")
			b.ReportMetric(peakMegabytes, "peak-MB")
		})
	}
}
