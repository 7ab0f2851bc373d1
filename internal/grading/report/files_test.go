package report

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/tictactoe/internal/grading"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/tournament"
)

func mustSucceed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// readFiles returns the contents of the files in directory by name, without the feedback manifest.
func readFiles(t *testing.T, directory string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(directory)
	mustSucceed(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		if entry.Name() != feedbackManifestName && !entry.IsDir() {
			contents, err := os.ReadFile(filepath.Join(directory, entry.Name()))
			mustSucceed(t, err)
			files[entry.Name()] = string(contents)
		}
	}
	return files
}

// newGrades returns a grade for each of names whose feedback contains "NAME version".
func newGrades(version string, names ...string) (grades []grading.Grade) {
	for _, name := range names {
		grades = append(grades, grading.Grade{Name: name,
			Result: botcheck.Result{Err: errors.New(name + " " + version)}})
	}
	return grades
}

func TestFeedbackReplacesOnlyItsOwnUneditedFiles(t *testing.T) {
	directory, names := t.TempDir(), []string{"ana", "ana.2", "ben", "cleo", "dev"}
	mustSucceed(t, os.WriteFile(filepath.Join(directory, "ana.txt"), []byte("teacher's notes"), 0o600))
	mustSucceed(t, os.Mkdir(filepath.Join(directory, "dev.txt"), 0o700))
	_, err := WriteFeedback(directory, newGrades("v1", names...))
	mustSucceed(t, err)
	editedFeedback := readFiles(t, directory)["ben.txt"] + "See me."
	mustSucceed(t, os.WriteFile(filepath.Join(directory, "ben.txt"), []byte(editedFeedback), 0o600))
	warnings, err := WriteFeedback(directory, newGrades("v2", names...))
	mustSucceed(t, err)

	files, expectedFiles := readFiles(t, directory), map[string]string{
		"ana.txt": "teacher's notes", "ana.3.txt": "ana v2", "ana.2.txt": "ana.2 v2",
		"ben.txt": editedFeedback, "ben.2.txt": "ben v2", "cleo.txt": "cleo v2", "dev.2.txt": "dev v2",
	}
	if !maps.EqualFunc(files, expectedFiles, strings.Contains) || len(warnings) != 3 {
		t.Errorf("got %q and the warnings %q, expected %q and 3 warnings", files, warnings, expectedFiles)
	}
}

func TestConcurrentMatchesKeepAllRecords(t *testing.T) {
	directory := t.TempDir()
	var writers []*RecordWriter
	for range 3 {
		writer, err := NewRecordWriter(directory, []string{"ana", "ben"})
		mustSucceed(t, err)
		writers = append(writers, writer)
	}
	for i, writer := range writers {
		mustSucceed(t, writer.WriteGame(tournament.Game{Number: 1, PlayerIndexes: [2]int{0, 1}}, fmt.Append(nil, i)))
	}
	expected := map[string]string{"0001-ana-vs-ben.json": "0", "0001-ana-vs-ben.2.json": "1",
		"0001-ana-vs-ben.3.json": "2"}
	if files := readFiles(t, directory); !maps.Equal(files, expected) {
		t.Errorf("got %q, expected %q", files, expected)
	}
}

func TestFileStemsAreDistinctAndPortable(t *testing.T) {
	stems := uniqueFileStems([]string{"a:b", "A?b", strings.Repeat("界", 60)})
	if expected := []string{"a_b", "A_b-2", strings.Repeat("界", 36)}; !slices.Equal(stems, expected) {
		t.Errorf("got %q, expected %q", stems, expected)
	}
}

func TestFileStemsOmitTheCommonDirectory(t *testing.T) {
	stems := uniqueFileStems([]string{filepath.Join("class", "ana", "bot.py"), filepath.Join("class", "ben.py")})
	if expected := []string{"ana_bot.py", "ben.py"}; !slices.Equal(stems, expected) {
		t.Errorf("got %q, expected %q", stems, expected)
	}
}
