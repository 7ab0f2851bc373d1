package runner

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const currentDirectoryPrefix = "." + string(filepath.Separator)

// toExplicitPath prefixes a relative path with ./, so that it is neither looked up in PATH nor parsed as a flag.
func toExplicitPath(path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) || strings.HasPrefix(path, currentDirectoryPrefix) {
		return path
	}
	return currentDirectoryPrefix + path
}

// toRelativePath returns the explicit path from directory to target. Both are relative to the same root.
func toRelativePath(directory, target string) string {
	relativePath, _ := filepath.Rel(filepath.FromSlash(directory), filepath.FromSlash(target))
	return toExplicitPath(relativePath)
}

// toCanonicalPath returns the absolute form of path, with symlinks resolved if it exists.
func toCanonicalPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolvedPath, err := filepath.EvalSymlinks(path); err == nil {
		return resolvedPath
	}
	return path
}

// canonicalizeParentDirectory is like toCanonicalPath, but does not follow a symlink in the last component.
func canonicalizeParentDirectory(path string) string {
	path, _ = filepath.Abs(path)
	return filepath.Join(toCanonicalPath(filepath.Dir(path)), filepath.Base(path))
}

// isWithin reports whether path is directory or lies under it.
func isWithin(path, directory string) bool {
	relativePath, err := filepath.Rel(directory, path)
	return err == nil && relativePath != ".." && !strings.HasPrefix(relativePath, ".."+string(filepath.Separator))
}

func pathExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// isExecutable reports whether program is the path of an executable file, or the name of one in PATH.
func isExecutable(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
