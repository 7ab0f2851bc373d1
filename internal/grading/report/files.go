package report

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// uniqueFileStems returns a distinct, portable file name stem for each of names, without their common directory prefix.
func uniqueFileStems(names []string) []string {
	const maxStemRunes = 50
	const maxStemBytes = 110 // A game record's file name has two stems, and file systems allow 255 bytes.
	if len(names) == 0 {
		return nil
	}
	commonPrefix := filepath.Dir(names[0]) + string(filepath.Separator)
	for slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, commonPrefix) }) {
		// The common prefix is shortened by hand, because filepath.Split would never remove a Windows volume name.
		commonPrefix = commonPrefix[:1+strings.LastIndexByte(commonPrefix[:len(commonPrefix)-1], filepath.Separator)]
	}
	stems, isUsed := make([]string, len(names)), map[string]bool{}
	for i, name := range names {
		baseStem := truncateUTF8(fmt.Sprintf("%.*s", maxStemRunes, strings.Map(func(r rune) rune {
			if strings.ContainsRune(`/\:*?"<>|`, r) || !unicode.IsGraphic(r) {
				return '_'
			}
			return r
		}, strings.TrimPrefix(name, commonPrefix))), maxStemBytes)
		stems[i] = baseStem
		for suffix := 2; isUsed[strings.ToLower(stems[i])]; suffix++ {
			stems[i] = fmt.Sprint(baseStem, "-", suffix)
		}
		isUsed[strings.ToLower(stems[i])] = true
	}
	return stems
}

func truncateUTF8(text string, maxBytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), maxBytes)], "")
}

// writeThroughTempFile writes contents to a temporary file beside path, and calls publish to give it that path.
// A failed write therefore leaves no empty or truncated file.
func writeThroughTempFile(path string, contents []byte, moveToPath func(tempPath, path string) error) error {
	tempPath := filepath.Join(filepath.Dir(path), ".tictactoe-"+rand.Text())
	defer func() { _ = os.Remove(tempPath) }()
	if err := os.WriteFile(tempPath, contents, 0o666); err != nil {
		// The error names path, because the temporary file's name would only confuse.
		return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	return moveToPath(tempPath, path)
}

// replaceFile writes path atomically, whether or not it exists.
func replaceFile(path string, contents []byte) error {
	return writeThroughTempFile(path, contents, os.Rename)
}

// createFile writes path atomically. It fails with fs.ErrExist if path exists, even if another process has just
// created it.
func createFile(path string, contents []byte) error {
	return writeThroughTempFile(path, contents, func(tempPath, path string) error {
		if err := os.Link(tempPath, path); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		// The file system has no hard links, so an empty file reserves the name until the rename.
		placeholder, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		if err = errors.Join(placeholder.Close(), os.Rename(tempPath, path)); err != nil {
			_ = os.Remove(path)
		}
		return err
	})
}
