package storage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/text"
)

// maxFileBytes limits the files that are read or written. The longest game without variations takes 4 kB.
const maxFileBytes = 1 << 20

var (
	errTooLarge         = errors.New("it exceeds the limit of 1 MB")
	errReadOnly         = errors.New("it is read-only")
	errConcurrentUpdate = errors.New("another program has just changed that file")
)

// A trackedFile is a path, and its contents when this process last read or wrote it: nil if it didn't exist.
type trackedFile struct {
	path     string
	contents []byte
}

// compareAndSwap atomically replaces the file with data, unless its contents are no longer f.contents.
// If two processes try at once, only one succeeds.
func (f trackedFile) compareAndSwap(data []byte) error {
	if len(data) > maxFileBytes {
		return errTooLarge // A file this large could not be loaded again.
	}
	path := f.path
	if symlinkTarget, err := filepath.EvalSymlinks(path); err == nil {
		path = symlinkTarget // Replace the symlink's target, so that the symlink itself remains.
	}
	return withDirectoryLock(filepath.Dir(path), func(lock lockDirectory) error {
		switch info, err := os.Lstat(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return unwrapPathError(err)
		case f.contents == nil || !info.Mode().IsRegular() || !hasContents(path, f.contents):
			return errConcurrentUpdate
		case isReadOnly(info):
			return errReadOnly
		}
		return unwrapPathError(lock.writeFile(path, data))
	})
}

// createNumberedFile writes data to the first of PREFIX-1.json, PREFIX-2.json and so on that doesn't exist.
func createNumberedFile(prefix string, data []byte) (trackedFile, error) {
	for n := 1; ; n++ {
		newFile := trackedFile{path: fmt.Sprintf("%s-%d.json", prefix, n)}
		if _, err := os.Lstat(newFile.path); err == nil {
			continue
		}
		if err := newFile.compareAndSwap(data); !errors.Is(err, errConcurrentUpdate) {
			return trackedFile{newFile.path, data}, err
		}
	}
}

func hasContents(path string, contents []byte) bool {
	data, err := readFile(path)
	return err == nil && bytes.Equal(data, contents)
}

func isSameFile(path, otherPath string) bool {
	info, err := os.Stat(path)
	otherInfo, otherErr := os.Stat(otherPath)
	return err == nil && otherErr == nil && os.SameFile(info, otherInfo)
}

func isReadOnly(info fs.FileInfo) bool {
	return info.Mode().Perm()&0o200 == 0
}

// ReadText returns the text of a file of up to 1 MB, whichever encoding an editor gave it.
func ReadText(path string) (string, error) {
	data, err := readFile(path)
	return decodeText(data), err
}

func decodeText(data []byte) string {
	// A decoding error is ignored, because the parser rejects the truncated text.
	decodedBytes, _ := io.ReadAll(text.NewUTF8Reader(bytes.NewReader(data)))
	return string(decodedBytes)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unwrapPathError(err)
	}
	defer file.Close()
	return readLimited(file)
}

func readLimited(reader io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(reader, maxFileBytes+1))
	if len(data) > maxFileBytes {
		// Most renju databases exceed the size limit, so name that format if it is the cause.
		return nil, cmp.Or(format.CheckSupported(string(data)), errTooLarge)
	}
	return data, unwrapPathError(err)
}

// unwrapPathError reduces a system error to its cause, such as "permission denied", for a message that has the path.
func unwrapPathError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
