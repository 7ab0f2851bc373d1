package runner

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A submissionScope selects which files under a submission's root belong to it.
type submissionScope int

const (
	// scopeSiblingFiles applies if a file or a command was named, so the root may be any directory, of any size.
	scopeSiblingFiles submissionScope = iota
	scopeDirectory                    // scopeDirectory means that the whole root directory is the submission.
	// scopeSingleFile includes only the named file, because the others belong to classmates.
	scopeSingleFile
)

// A submission locates the files of one program.
type submission struct {
	root          string // root is the absolute path of the submission's directory.
	scope         submissionScope
	namedFile     string   // namedFile is relative to root, with slashes, or "" if no file was named.
	excludedPaths []string // excludedPaths are the absolute paths of other submissions.
}

// The limits on the files that are copied into a workspace. The smaller pair applies to the subdirectories beside a
// named file (scopeSiblingFiles), apart from node_modules, since they are often unrelated to the program.
const (
	maxEntryCount, maxTotalBytes                    = 20_000, 512 << 20
	maxSubdirectoryEntryCount, maxSubdirectoryBytes = 2000, 64 << 20
)

// A manifest lists the files to copy into a workspace, each directory before its contents.
type manifest struct {
	entries             []manifestEntry
	omittedFilesMessage string // omittedFilesMessage names the uncopied files that the program might need, or is "".
}

type manifestEntry struct {
	path       string // path is relative to the submission's root, with slashes.
	info       fs.FileInfo
	linkTarget string // linkTarget is a symlink's target, as a relative path that stays within the root.
}

// resolvePath returns the path of the original of a manifest entry.
func (s submission) resolvePath(relativePath string) string {
	return filepath.Join(s.root, filepath.FromSlash(relativePath))
}

// scan lists the submission breadth first. It skips tempDirectory, in case that lies under the root.
func (s submission) scan(tempDirectory string) (manifest, error) {
	var result manifest
	var totalBytes int64
	isListed := map[string]bool{}
	addEntry := func(entry manifestEntry) {
		if !isListed[entry.path] {
			isListed[entry.path], result.entries = true, append(result.entries, entry)
			totalBytes += entry.info.Size()
		}
	}
	// The named file is listed first so that no limit excludes it, and is followed if it is a symlink.
	if s.namedFile != "" {
		components := strings.Split(s.namedFile, "/")
		for i := range components {
			relativePath := path.Join(components[:i+1]...)
			info, err := os.Stat(s.resolvePath(relativePath))
			if err != nil {
				return manifest{}, environmentErrorf("the submission can't be read: %v", err)
			}
			addEntry(manifestEntry{path: relativePath, info: info})
		}
	}
	if s.scope == scopeSingleFile {
		result.omittedFilesMessage = "A submission that is one file runs without the files beside it"
		return result, nil
	}

	for queue := []string{"."}; len(queue) > 0; queue = queue[1:] {
		entryLimit, byteLimit := s.selectLimits(queue[0])
		children, err := os.ReadDir(s.resolvePath(queue[0]))
		if err != nil && queue[0] == "." && s.scope == scopeDirectory {
			return manifest{}, environmentErrorf("the submission can't be read: %v", err)
		}
		if isVirtualEnvironment(s.resolvePath(queue[0])) && queue[0] != "." {
			// Only the Python files at the top of a virtual environment are copied: its packages are large and may be
			// for another system, but beginners often save their code there.
			children = slices.DeleteFunc(children, func(child fs.DirEntry) bool {
				return detectLanguage(child.Name()) != python
			})
		}
		for _, child := range children {
			entry := manifestEntry{path: path.Join(queue[0], child.Name())}
			original := s.resolvePath(entry.path)
			if entry.info, err = child.Info(); err != nil || original == tempDirectory ||
				isExcludedFromWorkspace(original, entry.info) {
				continue
			}
			if child.Type() == fs.ModeSymlink {
				entry.linkTarget = s.resolveInternalLink(original)
			}
			switch {
			case isListed[entry.path] && !child.IsDir():
			case slices.Contains(s.excludedPaths, original):
				result.omittedFilesMessage = "The files of the other players are not copied"
			case child.Type() == fs.ModeSymlink && entry.linkTarget == "":
				result.omittedFilesMessage = fmt.Sprintf(
					"%s links to something outside the submission, and was not copied",
					entry.path)
			case len(result.entries) >= entryLimit || totalBytes+entry.info.Size() > byteLimit:
				result.omittedFilesMessage = fmt.Sprintf("%s was not copied: the limit is %d files and %d MB",
					entry.path, entryLimit, byteLimit>>20)
			default:
				if addEntry(entry); child.IsDir() {
					queue = append(queue, entry.path)
				}
			}
		}
	}
	return result, nil
}

// selectLimits returns the manifest's maximum entry count and size in bytes for the children of directory.
func (s submission) selectLimits(directory string) (entryCount int, byteCount int64) {
	if s.scope == scopeDirectory || directory == "." || strings.HasPrefix(directory, "node_modules") {
		return maxEntryCount, maxTotalBytes
	}
	return maxSubdirectoryEntryCount, maxSubdirectoryBytes
}

// resolveInternalLink returns a symlink's final target relative to the link, or "" if it is not within the root.
func (s submission) resolveInternalLink(link string) string {
	target, err := filepath.EvalSymlinks(link)
	if err != nil || !isWithin(target, s.root) {
		return ""
	}
	relativeTarget, _ := filepath.Rel(filepath.Dir(link), target)
	return relativeTarget
}

// isExcludedFromWorkspace reports whether a path is a special file, version control data, a cache, or a hidden entry of
// the user's home directory, where keys are kept.
func isExcludedFromWorkspace(path string, info fs.FileInfo) bool {
	homeDirectory, _ := os.UserHomeDir()
	isSpecialFile := info.Mode().Type()&^(fs.ModeDir|fs.ModeSymlink) != 0
	return isSpecialFile || info.Name() == ".git" || info.Name() == "__pycache__" ||
		strings.HasPrefix(info.Name(), ".") && filepath.Dir(path) == toCanonicalPath(homeDirectory)
}

// isVirtualEnvironment recognizes a Python environment by its contents, whatever its name.
func isVirtualEnvironment(directory string) bool {
	return isFile(filepath.Join(directory, "pyvenv.cfg")) || isDirectory(filepath.Join(directory, "conda-meta"))
}

// contains reports whether the workspace will have relativePath.
func (m manifest) contains(relativePath string) bool {
	return relativePath == "." ||
		slices.ContainsFunc(m.entries, func(entry manifestEntry) bool { return entry.path == relativePath })
}

// IsIgnoredPath reports whether path is hidden, or was generated by an operating system or a tool.
func IsIgnoredPath(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	isHidden := strings.HasPrefix(name, ".") && name != "." && name != ".."
	return isHidden || slices.Contains([]string{
		"venv", "node_modules", "site-packages", "__macosx", "__pycache__", "thumbs.db", "desktop.ini",
	}, name)
}
