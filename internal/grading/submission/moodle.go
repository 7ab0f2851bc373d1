package submission

import (
	"path/filepath"

	"example.com/tictactoe/internal/format"
)

// Moodle names an entry NAME_ID_assignsubmission_PLUGIN. That is a directory, with a trailing underscore in older
// versions, or the prefix of a file's name. ID is the participant number of the grading worksheet; in a group
// assignment, NAME and ID are the group's, and the default group has no ID.
var moodleEntryPattern = format.LazyRegexp(`^(.+?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_(.*))?$`)

// parseMoodleExport returns nil if no path is named as in a Moodle export.
func parseMoodleExport(paths []string) *lmsExport {
	var parsedExport lmsExport
	for _, path := range paths {
		match := moodleEntryPattern().FindStringSubmatch(filepath.Base(path))
		if match == nil {
			parsedExport.otherPaths = append(parsedExport.otherPaths, path)
			continue
		}
		submitter, plugin, fileName := parsedExport.findOrAddStudent(match[1], match[2]), match[3], match[4]
		if plugin == "file" { // The other plugins hold online text and comments.
			submitter.files = append(submitter.files, newSubmittedFile(fileName, path))
		}
	}
	if parsedExport.students == nil {
		return nil
	}
	return &parsedExport
}
