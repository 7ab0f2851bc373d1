package submission

import (
	"path/filepath"
	"slices"
)

// An lmsExport is the download of an assignment from a learning management system.
type lmsExport struct {
	students []*student
	// otherPaths are the entries of the export that belong to no student.
	otherPaths []string
}

// A student is one submitter in an export.
type student struct {
	name, id string
	files    []submittedFile
}

// A submittedFile is a file under the name that the student gave it. The name "." stands for a directory whose
// contents are the submission.
type submittedFile struct {
	name, path string
}

func newSubmittedFile(name, path string) submittedFile {
	if isDirectory(path) {
		name = "."
	}
	return submittedFile{name, path}
}

// parseExport groups the entries of one directory by student. It returns nil if they are not part of an export.
func parseExport(paths []string) (*lmsExport, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	if parsedExport, err := parseGradescopeExport(paths); parsedExport != nil || err != nil {
		return parsedExport, err
	}
	if parsedExport := parseMoodleExport(paths); parsedExport != nil {
		return parsedExport, nil
	}
	return parseCanvasExport(paths), nil
}

// findOrAddStudent returns the student with name and id.
func (e *lmsExport) findOrAddStudent(name, id string) *student {
	i := slices.IndexFunc(e.students, func(s *student) bool { return s.name == name && s.id == id })
	if i < 0 {
		i, e.students = len(e.students), append(e.students, &student{name: name, id: id})
	}
	return e.students[i]
}

// isSafeFileName reports whether name, which was parsed from an export's file name, is a single path component.
func isSafeFileName(name string) bool {
	return filepath.IsLocal(name) && name != "."
}
