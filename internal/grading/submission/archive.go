package submission

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// These constants limit the size and depth of unpacked archives.
const (
	maxSubmissionBytes, maxSubmissionFiles = 256 << 20, 20_000
	maxExportBytes, maxExportFiles         = 2 << 30, 200_000
	// maxExtractedBytes limits the total size of all archives of a class.
	maxExtractedBytes = 4 << 30
	maxPathDepth      = 64
)

// An extractionQuota limits the files of one submission or export.
type extractionQuota struct {
	maxBytes, maxFiles   uint64
	usedBytes, usedFiles uint64
}

func newSubmissionQuota() *extractionQuota {
	return &extractionQuota{maxBytes: maxSubmissionBytes, maxFiles: maxSubmissionFiles}
}

// reserve charges one file of byteCount bytes to the quota.
func (q *extractionQuota) reserve(byteCount uint64) error {
	switch {
	case q.usedFiles >= q.maxFiles:
		return fmt.Errorf("it has more than %d files", q.maxFiles)
	case byteCount > q.maxBytes-q.usedBytes:
		return fmt.Errorf("its files exceed %d MB", q.maxBytes>>20)
	}
	q.usedBytes, q.usedFiles = q.usedBytes+byteCount, q.usedFiles+1
	return nil
}

// extractArgument extracts a zip file from the command line into a new temporary directory.
func (l *Loader) extractArgument(ctx context.Context, zipPath string) (directory string, err error) {
	if directory, err = os.MkdirTemp(l.TempDirectory, "archive"); err != nil {
		return "", err
	}
	if err = l.extractZipFile(ctx, zipPath, directory, nil); err != nil {
		// After a failure, remove the directory now. After a success, it is removed with TempDirectory.
		_ = os.RemoveAll(directory)
		return "", err
	}
	return directory, nil
}

// extractZipFile extracts the regular files of an archive into directory. It validates all entries before it writes
// any. If quota is nil, the limits are those of an export or of one submission, according to the entries' names.
func (l *Loader) extractZipFile(ctx context.Context, zipPath, directory string, quota *extractionQuota) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("can't unpack %s: %w", filepath.Base(zipPath), err)
		}
	}()
	archive, err := zip.OpenReader(zipPath)
	// ErrInsecurePath is ignored here, because validateEntries reports the offending path.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	defer func() { _ = archive.Close() }()
	if quota == nil {
		if quota = newSubmissionQuota(); slices.ContainsFunc(archive.File, isExportEntry) {
			quota.maxBytes, quota.maxFiles = maxExportBytes, maxExportFiles
		}
	}
	previousBytes := quota.usedBytes
	if err := validateEntries(archive.File, quota); err != nil {
		return err
	}
	if l.extractedBytes+quota.usedBytes-previousBytes > maxExtractedBytes {
		return fmt.Errorf("the archives of the class together exceed %d MB", maxExtractedBytes>>20)
	}
	l.extractedBytes += quota.usedBytes - previousBytes
	for _, entry := range archive.File {
		if name := decodeEntryName(entry); entry.Mode().IsRegular() && !strings.HasSuffix(name, "/") {
			if err := extractEntry(ctx, entry, filepath.Join(directory, filepath.FromSlash(name))); err != nil {
				return fmt.Errorf("entry %.80q: %w", name, err)
			}
		}
	}
	return nil
}

func isExportEntry(entry *zip.File) bool {
	return slices.ContainsFunc(strings.Split(decodeEntryName(entry), "/"), func(name string) bool {
		return name == gradescopeMetadataName || moodleEntryPattern().MatchString(name) ||
			canvasEntryPattern().MatchString(name)
	})
}

// validateEntries checks the paths and the declared sizes. archive/zip fails a read beyond the declared size.
func validateEntries(entries []*zip.File, quota *extractionQuota) error {
	const encryptedFlag = 1
	for _, entry := range entries {
		name := decodeEntryName(entry)
		switch {
		case name == "/": // Some zip tools write an entry for the root directory.
		case !filepath.IsLocal(filepath.FromSlash(name)):
			return fmt.Errorf("the path %.80q leaves the archive's directory", name)
		case strings.Count(path.Clean(name), "/") >= maxPathDepth:
			return fmt.Errorf("the path %.80q is more than %d directories deep", name, maxPathDepth)
		case entry.Flags&encryptedFlag != 0:
			return errors.New("it is encrypted")
		}
		if err := quota.reserve(entry.UncompressedSize64); err != nil {
			return err
		}
	}
	return nil
}

// decodeEntryName returns the entry's path in UTF-8 and with slashes. Windows tools write code page 437, and some
// write backslashes.
func decodeEntryName(entry *zip.File) string {
	name := entry.Name
	if !utf8.ValidString(name) {
		// Decoding cannot fail, because code page 437 maps every byte.
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func extractEntry(ctx context.Context, entry *zip.File, destination string) error {
	contents, err := entry.Open()
	if err != nil {
		return err
	}
	defer func() { _ = contents.Close() }()
	return writeFile(ctx, destination, contents, entry.Mode())
}

// writeFile creates a private file and its parent directories. It keeps only the executable bit of mode.
func writeFile(ctx context.Context, destination string, contents io.Reader, mode fs.FileMode) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(destination), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(destination, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600|mode&0o100)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, contents)
	return errors.Join(err, file.Close())
}
