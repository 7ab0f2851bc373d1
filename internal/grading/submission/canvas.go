package submission

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/runner"
)

var (
	// Canvas names a file NAME_[LATE_]USERID_FILEID_FILENAME, where NAME is in lower case. With anonymous grading,
	// there is no NAME, and USERID is "anon_" and a code. A text or URL entry has "text.html" or "link.html" in place
	// of the last two parts.
	canvasEntryPattern = format.LazyRegexp(
		`^(?:([^\p{Lu}]+?)_(?i:late_)?([1-9]\d*)|(?:LATE_)?anon_([[:alnum:]]+))` +
			`_(?:([1-9]\d*)_(.+)|(?:text|link)\.html)$`)
	// When a student uploads a file name again, Canvas inserts "-1", "-2" and eventually a UUID before the extension.
	canvasSuffixPattern = format.LazyRegexp(`^(.+?)((?:-\d{1,2}|-[[:xdigit:]]{8}-[-[:xdigit:]]{27})+)((?:\.\w+)+)$`)
)

// parseCanvasExport returns nil unless at least half of paths are named as in a Canvas export. That pattern also fits
// some ordinary names, so it requires as well that no file ID occurs twice.
func parseCanvasExport(paths []string) *lmsExport {
	var parsedExport lmsExport
	seenFileIDs := map[string]bool{}
	for _, path := range paths {
		match := canvasEntryPattern().FindStringSubmatch(filepath.Base(path))
		if match == nil || isDirectory(path) {
			parsedExport.otherPaths = append(parsedExport.otherPaths, path)
			continue
		}
		submitter, fileID, fileName := parsedExport.findOrAddStudent(match[1], match[2]+match[3]), match[4], match[5]
		if seenFileIDs[fileID] {
			return nil
		}
		if fileID != "" {
			seenFileIDs[fileID] = true
			submitter.files = append(submitter.files, submittedFile{fileName, path})
		}
	}
	if 2*len(parsedExport.otherPaths) > len(paths) {
		return nil
	}
	for _, submitter := range parsedExport.students {
		restoreFileNames(submitter.files)
	}
	return &parsedExport
}

// restoreFileNames removes the suffixes that Canvas added, so that imports and includes resolve. A suffix is the
// student's own, and stays, if another file has the same name apart from it, or if the files refer to that name.
func restoreFileNames(files []submittedFile) {
	restoredNames := make([]string, len(files))
	for i, file := range files {
		restoredNames[i] = canvasSuffixPattern().ReplaceAllString(file.name, "$1$3")
	}
	nameCounts := countStrings(restoredNames)
	for i, file := range files {
		if restoredNames[i] == file.name || nameCounts[restoredNames[i]] > 1 {
			continue
		}
		stem := strings.TrimSuffix(file.name, filepath.Ext(file.name))
		refersToStem := func(other submittedFile) bool { return other != file && fileContains(other.path, stem) }
		if !slices.ContainsFunc(files, refersToStem) {
			files[i].name = restoredNames[i]
		}
	}
}

// fileContains reports whether the first megabyte of a source file contains text.
func fileContains(path, text string) bool {
	if !isRegularFile(path) || !runner.HasSourceCode(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	contents, _ := io.ReadAll(io.LimitReader(file, 1<<20))
	return bytes.Contains(contents, []byte(text))
}
