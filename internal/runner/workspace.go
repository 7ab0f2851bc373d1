package runner

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/runner/sandbox"
)

// A workspace is a private copy of a submission, in which its program or compiler runs. It has no link to an original,
// so no write within it can change one, with or without a sandbox.
type workspace struct {
	directory           string // directory is the parent of root and homeDirectory.
	root                string // root is the copy of the submission's root.
	homeDirectory       string // homeDirectory is HOME and TMPDIR in a sandbox.
	initialBytes        int64
	omittedFilesMessage string // omittedFilesMessage names the files that were not copied, or is "".

	submission    submission
	sandbox       *Sandbox
	tempDirectory string
}

var identifierPattern = format.LazyRegexp(`^[\pL_][\pL\d_]*$`)

// rootName returns the name of the root's copy. A root that is a Python package is imported by that name.
func (s submission) rootName() string {
	if name := filepath.Base(s.root); s.scope != scopeSingleFile && identifierPattern().MatchString(name) {
		return name
	}
	return "submission"
}

// newWorkspace copies the files of a manifest into a new directory. It fails with a retryable [*EnvironmentError].
func newWorkspace(source submission, files manifest, config Config) (*workspace, error) {
	directory, err := os.MkdirTemp(config.TempDirectory, "workspace")
	if err != nil {
		return nil, retryableErrorf("the workspace could not be created: %v", err)
	}
	directory = toCanonicalPath(directory)
	w := &workspace{
		directory: directory, root: filepath.Join(directory, source.rootName()),
		homeDirectory: filepath.Join(directory, ".home"), omittedFilesMessage: files.omittedFilesMessage,
		submission: source, sandbox: config.Sandbox, tempDirectory: config.TempDirectory,
	}
	err = errors.Join(os.Mkdir(w.root, 0o700), os.Mkdir(w.homeDirectory, 0o700))
	for i := 0; i < len(files.entries) && err == nil; i++ {
		w.initialBytes += sandbox.DiskUsage(files.entries[i].info.Size())
		err = w.copyEntry(files.entries[i])
	}
	if err != nil {
		w.remove()
		return nil, retryableErrorf("the submission could not be copied: %s", w.trimPaths(err.Error()))
	}
	return w, nil
}

func (w *workspace) copyEntry(entry manifestEntry) error {
	target := filepath.Join(w.root, filepath.FromSlash(entry.path))
	switch {
	case entry.info.IsDir():
		return os.Mkdir(target, 0o700)
	case entry.linkTarget != "":
		if os.Symlink(entry.linkTarget, target) != nil { // On Windows, creating a symlink needs a privilege.
			w.omittedFilesMessage = "The symbolic link " + entry.path + " could not be copied"
		}
		return nil
	}
	original, err := os.Open(w.submission.resolvePath(entry.path))
	if err != nil {
		w.omittedFilesMessage = entry.path + " can't be read, and was not copied"
		return nil //nolint:nilerr // An unreadable source file is skipped, since the program may not need it.
	}
	defer original.Close()
	if entry.info.Mode()&0o100 != 0 {
		// A concurrent fork would inherit the open descriptor, and executing the file would fail with ETXTBSY.
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
	}
	targetFile, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, entry.info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(targetFile, original)
	return errors.Join(err, targetFile.Close())
}

// trimPaths makes the workspace's paths in a message relative, so that the message is the same in every run.
func (w *workspace) trimPaths(message string) string {
	separator := string(filepath.Separator)
	return strings.NewReplacer(w.root+separator, "", w.directory+separator, "").Replace(message)
}

func (w *workspace) remove() {
	removeTree(w.directory)
}

// removeTree removes directory, even if a program has made subdirectories of it unreadable or read-only.
func removeTree(directory string) {
	if os.RemoveAll(directory) == nil {
		return
	}
	_ = filepath.WalkDir(directory, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(directory) // Whatever cannot be removed now is removed with the temporary directory.
}
