package runner

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// NewSubmissionSpecs returns a spec for each member of a class, in order, such that no workspace holds the files of
// another. template is nil, or a command as for [NewTemplateSpec].
//
// A directory is a whole submission. A file is alone in its workspace, unless the class has one file for each student's
// directory, as in submissions/*/bot.py. A name that is no path may be a level or a command line.
func NewSubmissionSpecs(names, template []string) []PlayerSpec {
	specs := make([]PlayerSpec, len(names))
	var paths, absoluteNames []string
	for i, name := range names {
		_, lstatErr := os.Lstat(name)
		if lstatErr == nil {
			absoluteName, _ := filepath.Abs(name)
			paths, absoluteNames = append(paths, canonicalizeParentDirectory(name)), append(absoluteNames, absoluteName)
		}
		var parseErr error
		if template != nil {
			specs[i] = NewTemplateSpec(template, name)
		} else if lstatErr == nil { // A student's file is never a level or a command line.
			specs[i] = NewProgramSpec(name, []string{toExplicitPath(name)})
		} else if specs[i], parseErr = ParsePlayerSpec(name); parseErr != nil {
			specs[i] = NewProgramSpec(name, []string{name})
		}
	}
	IsolatePlayers(specs)
	for i, name := range names {
		p, submissionPath := specs[i].program, canonicalizeParentDirectory(name)
		if p == nil || !slices.Contains(paths, submissionPath) {
			continue
		}
		otherPaths := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == submissionPath })
		if isFile(name) {
			p.submission = newFileSubmission(submissionPath, filepath.Dir(submissionPath), scopeSingleFile)
			if root := findStudentDirectory(submissionPath, otherPaths); root != "" {
				p.submission = newFileSubmission(submissionPath, root, scopeDirectory)
			}
		}
		absoluteName, _ := filepath.Abs(name)
		otherNames := slices.DeleteFunc(slices.Clone(absoluteNames), func(other string) bool {
			return other == absoluteName
		})
		if err := checkSymlinks(absoluteName, otherNames); err != nil {
			p.validationErr = err
		}
	}
	return specs
}

// findStudentDirectory returns the directory that belongs to the submitter of file alone, or "" if otherPaths do not
// imply one. They imply one if they include a file in a sibling directory, or at the same relative path under a
// sibling directory.
func findStudentDirectory(file string, otherPaths []string) string {
	child := file
	for ; filepath.Dir(child) != child; child = filepath.Dir(child) {
		if slices.ContainsFunc(otherPaths, func(path string) bool { return isWithin(path, filepath.Dir(child)) }) {
			break
		}
	}
	classDirectory := filepath.Dir(child)
	suffix, _ := filepath.Rel(child, file)
	hasSameLayout := func(otherPath string) bool {
		relativePath, _ := filepath.Rel(classDirectory, otherPath)
		_, otherSuffix, isInSubdirectory := strings.Cut(relativePath, string(filepath.Separator))
		return isInSubdirectory && isWithin(otherPath, classDirectory) &&
			(otherSuffix == suffix || filepath.Dir(otherSuffix) == "." && filepath.Dir(suffix) == ".")
	}
	if child == file || child == classDirectory || !slices.ContainsFunc(otherPaths, hasSameLayout) {
		return ""
	}
	return child
}

// checkSymlinks returns an error if the submission at name is reached through a symlink that could lead to someone
// else's work. All names are absolute, with symlinks unresolved. A symlink is allowed if it is an ancestor of every
// submission, or if its target directory contains no other submission.
func checkSymlinks(name string, otherNames []string) error {
	for link := name; ; link = filepath.Dir(link) {
		target, parent := toCanonicalPath(link), toCanonicalPath(filepath.Dir(link))
		overlapsTarget := func(otherName string) bool {
			otherPath := canonicalizeParentDirectory(otherName)
			return isWithin(target, otherPath) || isWithin(otherPath, target)
		}
		linkText, err := os.Readlink(link)
		if err == nil && (!isDirectory(target) || isWithin(target, parent) || isWithin(parent, target) ||
			slices.ContainsFunc(otherNames, overlapsTarget)) {
			return environmentErrorf("%s is a symbolic link to %.60q, which may be someone else's work",
				filepath.Base(link), linkText)
		}
		isInParent := func(otherName string) bool { return isWithin(otherName, filepath.Dir(link)) }
		if len(otherNames) == 0 || filepath.Dir(link) == link || slices.ContainsFunc(otherNames, isInParent) {
			return nil
		}
	}
}

// IsolatePlayers keeps each player's file or directory out of the workspaces of the others, unless another was named as
// a directory that contains it. Call it before any of them is started.
func IsolatePlayers(specs []PlayerSpec) {
	var paths []string
	for _, spec := range specs {
		if p := spec.program; p != nil && (p.namedFile != "" || p.scope == scopeDirectory) {
			paths = append(paths, p.resolvePath(p.namedFile))
		}
	}
	for _, spec := range specs {
		if p := spec.program; p != nil && p.scope == scopeSiblingFiles {
			submissionPath := p.resolvePath(p.namedFile)
			p.excludedPaths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
				return !isWithin(path, p.root) || isWithin(submissionPath, path)
			})
		}
	}
}

// Digest returns a hash of the workspace's contents and the command. It is equal for identical submissions, whatever
// their names, and "" for a level.
func (s PlayerSpec) Digest() (string, error) {
	p := s.program
	if p == nil {
		return "", nil
	}
	files, err := p.scan("")
	if err = cmp.Or(p.validationErr, err); err != nil {
		return "", err
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %v\n", p.command, p.args, s.IsEngine())
	isSingleFile := p.scope == scopeSingleFile || p.singleFileEntryPoint != "" ||
		p.scope == scopeDirectory && p.namedFile != "" && len(files.entries) == 1
	if !isSingleFile {
		fmt.Fprintf(hash, "%q\n", p.namedFile)
	}
	if p.scope == scopeSiblingFiles {
		fmt.Fprintf(hash, "%q\n", p.placeholderValue)
	}
	for _, entry := range files.entries {
		name := entry.path
		if isSingleFile {
			name = path.Ext(name)
		}
		fmt.Fprintf(hash, "%q %v %q\n", name, entry.info.Mode()&(os.ModeType|0o100), entry.linkTarget)
		if entry.info.Mode().IsRegular() {
			fmt.Fprintln(hash, entry.info.Size())
			if err := copyFileTo(hash, p.resolvePath(entry.path)); err != nil {
				return "", err
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

func copyFileTo(destination io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(destination, file)
	return err
}
