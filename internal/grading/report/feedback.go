package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/tictactoe/internal/grading"
	"example.com/tictactoe/internal/grading/botcheck"
)

// feedbackManifestName is a file in the feedback directory that maps each generated file to its SHA-256 digest.
// Only a file that still has that digest is replaced, so a teacher's own files and edits are safe.
const feedbackManifestName = ".tictactoe-feedback.json"

type feedbackManifest map[string]string

// WriteFeedback writes the feedback for each grade to its own file in directory. If a file of that name was not
// generated, or has been edited, it uses another name and returns a warning. A failed write does not stop the others.
func WriteFeedback(directory string, grades []grading.Grade) (warnings []error, err error) {
	// Sorting the grades by name keeps the feedback file names independent of the students' grades.
	grades = slices.SortedStableFunc(slices.Values(grades), func(a, b grading.Grade) int {
		return strings.Compare(a.Name, b.Name)
	})
	names := make([]string, len(grades))
	for i, grade := range grades {
		names[i] = grade.Name
	}
	stems, manifestPath := uniqueFileStems(names), filepath.Join(directory, feedbackManifestName)
	manifest := readFeedbackManifest(manifestPath)
	for i, grade := range grades {
		if grade.Verdict() == botcheck.VerdictInterrupted {
			continue
		}
		path, writeErr := manifest.writeFile(directory, stems[i], stems, []byte(FormatFeedback(grade, false)))
		if writeErr != nil && err == nil {
			err = writeErr
		} else if defaultPath := filepath.Join(directory, stems[i]+".txt"); writeErr == nil && path != defaultPath {
			warnings = append(warnings, fmt.Errorf("%s is not unedited feedback from an earlier run, "+
				"so it was kept. The new feedback is in %s", defaultPath, path))
		}
	}
	encodedManifest, _ := json.Marshal(manifest) // Marshal cannot fail for a map of strings.
	if manifestErr := replaceFile(manifestPath, encodedManifest); err == nil {
		err = manifestErr
	}
	return warnings, err
}

// readFeedbackManifest returns an empty manifest if path is missing or invalid. No file is then replaced.
func readFeedbackManifest(path string) feedbackManifest {
	var manifest feedbackManifest
	if contents, err := os.ReadFile(path); err != nil || json.Unmarshal(contents, &manifest) != nil || manifest == nil {
		return feedbackManifest{}
	}
	return manifest
}

// writeFile writes contents to the first of stem.txt, stem.2.txt and so on that is free or replaceable, and that is
// not the default name for another of reservedStems.
func (m feedbackManifest) writeFile(directory, stem string, reservedStems []string, contents []byte) (string, error) {
	for suffix := 1; ; suffix++ {
		name := stem + ".txt"
		if suffix > 1 {
			name = fmt.Sprintf("%s.%d.txt", stem, suffix)
			if slices.ContainsFunc(reservedStems, func(s string) bool { return strings.EqualFold(s+".txt", name) }) {
				continue
			}
		}
		path, write := filepath.Join(directory, name), createFile
		if oldContents, ok := readSmallFile(path); ok &&
			(m[name] == computeDigest(oldContents) || bytes.Equal(oldContents, contents)) {
			write = replaceFile
		}
		err := write(path, contents)
		if err == nil {
			m[name] = computeDigest(contents)
		}
		if !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}

// readSmallFile fails unless path is a regular file that is small enough to be feedback.
func readSmallFile(path string) (contents []byte, ok bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > 1<<20 {
		return nil, false
	}
	contents, err := os.ReadFile(path)
	return contents, err == nil
}

func computeDigest(contents []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(contents))
}
