package report

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"example.com/tictactoe/internal/tournament"
)

func TestFailedWriteLeavesNoBrokenFile(t *testing.T) {
	directory := t.TempDir()
	_, err := WriteFeedback(directory, newGrades("v1", "ana"))
	mustSucceed(t, err)
	expectedFiles := readFiles(t, directory)
	recordWriter, err := NewRecordWriter(directory, []string{"ana", "ben"})
	mustSucceed(t, err)

	// A file size limit stands in for a full disk. It applies to the whole process, so this test is not parallel.
	var originalLimit syscall.Rlimit
	mustSucceed(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &originalLimit))
	mustSucceed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4, Max: originalLimit.Max}))
	_, feedbackErr := WriteFeedback(directory, newGrades("v2", "ana", "ben"))
	recordErr := recordWriter.WriteGame(tournament.Game{Number: 1}, []byte("a whole game"))
	gradescopeErr := WriteGradescopeResults(filepath.Join(directory, "results.json"), newEstimatedGrade())
	mustSucceed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &originalLimit))

	for _, err := range []error{feedbackErr, recordErr, gradescopeErr} {
		if !errors.Is(err, syscall.EFBIG) {
			t.Errorf("got %v, expected %v", err, syscall.EFBIG)
		}
	}
	if files := readFiles(t, directory); !maps.Equal(files, expectedFiles) {
		t.Errorf("got %q, expected %q", files, expectedFiles)
	}
}

func TestGradescopeResultsAreWrittenThroughSymlink(t *testing.T) {
	directory := t.TempDir()
	linkPath := filepath.Join(directory, "link.json")
	mustSucceed(t, os.Symlink("target.json", linkPath))
	mustSucceed(t, WriteGradescopeResults(linkPath, newEstimatedGrade()))
	_, err := os.Readlink(linkPath)
	mustSucceed(t, err)
	assertContains(t, readFiles(t, directory)["target.json"], `"score": 99.5`)
}
