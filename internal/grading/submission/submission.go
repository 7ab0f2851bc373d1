// Package submission turns the arguments of check and grade into one submission for each student. It reads the
// exports of Canvas, Moodle and Gradescope, zipped or unpacked, and zip files from individual students.
package submission

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// A Submission is the work of one student.
type Submission struct {
	// Name labels the submission's row in a report.
	Name string
	// Student and StudentID are "" unless the submission comes from an export.
	Student, StudentID string
	// Path is a file or a directory. For an argument that names neither, it is that argument: a level or a command.
	Path string
	// Err is why the submission's files could not be unpacked, or nil.
	Err error
}

// A Loader loads the submissions of one class.
type Loader struct {
	// TempDirectory receives the unpacked files. The caller removes it.
	TempDirectory string
	// OutputDirectory is the directory that the command writes to, or "".
	OutputDirectory string

	// extractedBytes is the total size of the files extracted from all archives.
	extractedBytes uint64
}

// Load returns the submissions that args name. An argument may be an export, some of the entries of an unpacked
// export, one student's file, directory or zip file, a level or a command. A path that is repeated counts once.
// No original file is modified.
func (l *Loader) Load(ctx context.Context, args []string) []Submission {
	args = ExcludeOutputDirectory(removeDuplicatePaths(args), l.OutputDirectory)
	// A shell glob over an unpacked export yields its entries, which must be grouped by student again.
	pathsByDirectory := map[string][]string{}
	for _, arg := range args {
		if pathExists(arg) {
			pathsByDirectory[filepath.Dir(arg)] = append(pathsByDirectory[filepath.Dir(arg)], arg)
		}
	}
	var submissions []Submission
	for _, arg := range args {
		siblings := pathsByDirectory[filepath.Dir(arg)]
		if !pathExists(arg) {
			submissions = append(submissions, Submission{Name: arg, Path: arg})
		} else if arg == siblings[0] {
			submissions = append(submissions, l.loadSiblings(ctx, siblings)...)
		}
	}
	shortenNames(submissions)
	return submissions
}

// loadSiblings loads arguments that are entries of one directory.
func (l *Loader) loadSiblings(ctx context.Context, paths []string) (submissions []Submission) {
	parsedExport, err := parseExport(paths)
	if err != nil {
		return []Submission{{Name: filepath.Dir(paths[0]), Err: err}}
	}
	if parsedExport != nil {
		return l.loadExport(ctx, parsedExport)
	}
	for _, path := range paths {
		submissions = append(submissions, l.loadArgument(ctx, path)...)
	}
	return submissions
}

// loadArgument loads a whole export, or one submission.
func (l *Loader) loadArgument(ctx context.Context, arg string) []Submission {
	path, err := arg, error(nil)
	if isZipFile(arg) {
		path, err = l.extractArgument(ctx, arg)
	}
	var parsedExport *lmsExport
	if err == nil {
		parsedExport, err = l.findExport(path)
	}
	if parsedExport != nil {
		return l.loadExport(ctx, parsedExport)
	}
	if err == nil && isDirectory(path) {
		path, err = l.stageFiles(ctx, []submittedFile{{name: ".", path: path}})
	}
	return []Submission{{Name: arg, Path: path, Err: err}}
}

// findExport returns the export in directory, or nil. It descends through directories that have only one entry, as
// archives and extraction tools add those.
func (l *Loader) findExport(directory string) (*lmsExport, error) {
	paths := ExcludeOutputDirectory(listDirectory(directory), l.OutputDirectory)
	parsedExport, err := parseExport(paths)
	if parsedExport == nil && err == nil && len(paths) == 1 && isDirectory(paths[0]) {
		return l.findExport(paths[0])
	}
	return parsedExport, err
}

func (l *Loader) loadExport(ctx context.Context, parsedExport *lmsExport) (submissions []Submission) {
	for _, student := range parsedExport.students {
		path, err := l.stageFiles(ctx, student.files)
		submissions = append(submissions, Submission{
			Name: cmp.Or(student.name, student.id), Student: student.name, StudentID: student.id, Path: path, Err: err,
		})
	}
	// The teacher may have added a submission that arrived another way, so no entry is dropped.
	for _, path := range parsedExport.otherPaths {
		name := filepath.Base(path)
		stagedPath, err := l.stageFiles(ctx, []submittedFile{newSubmittedFile(name, path)})
		submissions = append(submissions, Submission{Name: name, Path: stagedPath, Err: err})
	}
	return submissions
}

// shortenNames applies [ShortenNames] to the names that are paths, and appends the ID to duplicate student names from
// an export.
func shortenNames(submissions []Submission) {
	names := make([]string, len(submissions))
	for i, s := range submissions {
		names[i] = s.Name
	}
	names = ShortenNames(names)
	nameCounts := countStrings(names)
	for i, s := range submissions {
		if submissions[i].Name = names[i]; nameCounts[names[i]] > 1 && s.StudentID != "" {
			submissions[i].Name = fmt.Sprintf("%s (%s)", s.Name, s.StudentID)
		}
	}
}

// removeDuplicatePaths keeps the first of the arguments that name one file. A symlink is distinct from its target.
func removeDuplicatePaths(args []string) []string {
	var seenFiles []os.FileInfo
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
		info, err := os.Lstat(arg)
		if err != nil {
			return false
		}
		// Comparing names as well keeps hard links, which deduplicating tools create for identical submissions.
		isDuplicate := slices.ContainsFunc(seenFiles, func(seen os.FileInfo) bool {
			return os.SameFile(seen, info) && (info.IsDir() || seen.Name() == info.Name())
		})
		seenFiles = append(seenFiles, info)
		return isDuplicate
	})
}
