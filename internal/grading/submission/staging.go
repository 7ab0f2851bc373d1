package submission

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/tictactoe/internal/runner"
)

// maxZipNesting is how many levels of zip files within a submission are extracted.
const maxZipNesting = 3

// stageFiles returns a directory that holds files under their submitted names. If they include no source code, the
// zip files among them are extracted; beside source code, a zip file is a backup or data.
func (l *Loader) stageFiles(ctx context.Context, files []submittedFile) (directory string, err error) {
	if len(files) == 0 {
		return "", errors.New("the export has no uploaded file for this student")
	}
	if path := files[0].path; len(files) == 1 && isDirectory(path) &&
		(runner.HasSourceCode(path) || findZipFiles(path) == nil) {
		return path, nil
	}
	if directory, err = os.MkdirTemp(l.TempDirectory, "submission"); err != nil {
		return "", err
	}
	quota := newSubmissionQuota()
	for i := 0; i < len(files) && err == nil; i++ {
		err = copySubmittedFile(ctx, files[i], directory, quota)
	}
	if err == nil {
		err = l.extractNestedZipFiles(ctx, directory, quota)
	}
	if err != nil {
		// After a failure, remove the directory now. After a success, it is removed with TempDirectory.
		_ = os.RemoveAll(directory)
		return "", err
	}
	return directory, nil
}

// copySubmittedFile copies a file or a directory tree into directory. It omits symlinks, which could lead to
// another student's files.
func copySubmittedFile(ctx context.Context, file submittedFile, directory string, quota *extractionQuota) error {
	if !isDirectory(file.path) && !isSafeFileName(file.name) {
		return fmt.Errorf("%q is not a valid file name", file.name)
	}
	return filepath.WalkDir(file.path, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if err := quota.reserve(uint64(info.Size())); err != nil {
			return fmt.Errorf("the submission is too large: %w", err)
		}
		source, err := os.Open(path)
		if err != nil {
			return err
		}
		defer source.Close()
		relativePath, _ := filepath.Rel(file.path, path)
		return writeFile(ctx, filepath.Join(directory, file.name, relativePath), source, info.Mode())
	})
}

// extractNestedZipFiles replaces each zip file under directory with a directory of the same stem, until there is
// source code.
func (l *Loader) extractNestedZipFiles(ctx context.Context, directory string, quota *extractionQuota) error {
	for depth := 1; !runner.HasSourceCode(directory); depth++ {
		zipPaths := findZipFiles(directory)
		if zipPaths == nil {
			break
		}
		if depth > maxZipNesting {
			return fmt.Errorf("zip files are nested more than %d deep", maxZipNesting)
		}
		for _, zipPath := range zipPaths {
			destination := strings.TrimSuffix(zipPath, filepath.Ext(zipPath))
			if err := l.extractZipFile(ctx, zipPath, destination, quota); err != nil {
				return err
			}
			if err := os.Remove(zipPath); err != nil {
				return err
			}
		}
	}
	return nil
}
