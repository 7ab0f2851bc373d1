package storage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// A lockDirectory is the path of a hidden directory beside the files that are being written. It contains a lock file,
// and the temporary files of atomic writes. It is removed after each write, so if a killed process leaves one behind,
// the next write removes it.
type lockDirectory string

const lockFileName = "lock"

// withDirectoryLock calls write while no other tictactoe process of this user writes in directory.
func withDirectoryLock(directory string, write func(lockDirectory) error) error {
	d := lockDirectory(filepath.Join(directory, fmt.Sprint(".tictactoe-", os.Getuid())))
	lockFile, err := d.acquire()
	if err != nil {
		return unwrapPathError(err)
	}
	defer d.release(lockFile)
	return write(d)
}

// acquire waits for the lock. It retries if the previous holder has removed the directory meanwhile.
func (d lockDirectory) acquire() (lockFile *lockedfile.File, err error) {
	const maxAttempts = 1000
	for range maxAttempts {
		if err := os.Mkdir(string(d), 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		if info, err := os.Lstat(string(d)); err == nil && !info.IsDir() {
			return nil, fmt.Errorf("%s exists and is not a directory", d)
		}
		if lockFile, err = lockedfile.Edit(d.joinPath(lockFileName)); err != nil {
			continue
		}
		lockedInfo, _ := lockFile.Stat()
		if currentInfo, _ := os.Stat(d.joinPath(lockFileName)); os.SameFile(lockedInfo, currentInfo) {
			return lockFile, nil
		}
		_ = lockFile.Close()
	}
	return nil, cmp.Or(err, fmt.Errorf("other processes took the lock %s %d times", d, maxAttempts))
}

// release unlocks and removes the directory. If the next holder is already using it, that one removes it instead.
func (d lockDirectory) release(lockFile *lockedfile.File) {
	entries, _ := os.ReadDir(string(d))
	for _, entry := range entries {
		if entry.Name() != lockFileName {
			_ = os.Remove(d.joinPath(entry.Name()))
		}
	}
	// Unix must remove the lock file while it is locked, or it might remove the next holder's.
	// Windows can remove it only after it is closed.
	removeErr := os.Remove(d.joinPath(lockFileName))
	_ = lockFile.Close()
	if removeErr != nil {
		_ = os.Remove(d.joinPath(lockFileName))
	}
	_ = os.Remove(string(d))
}

func (d lockDirectory) joinPath(name string) string {
	return filepath.Join(string(d), name)
}

// writeAtomic replaces the file at path with data, or leaves it unchanged on failure.
func writeAtomic(path string, data []byte) error {
	return withDirectoryLock(filepath.Dir(path), func(lock lockDirectory) error { return lock.writeFile(path, data) })
}
