package submission

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/tictactoe/internal/runner"
)

// ExpandGlobs expands the patterns in args, which Windows shells pass on unexpanded, and drops the files that systems
// and tools generate.
func ExpandGlobs(args []string) (names []string) {
	for _, arg := range args {
		matches, _ := filepath.Glob(arg)
		if pathExists(arg) || matches == nil {
			matches = []string{arg}
		}
		names = append(names, matches...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return pathExists(name) && runner.IsIgnoredPath(name) })
}

// ExcludeOutputDirectory drops directory from names, because a glob matches it from the second run on.
// It keeps a directory that holds source code, which is somebody's submission.
func ExcludeOutputDirectory(names []string, directory string) []string {
	directoryInfo, _ := os.Stat(directory)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		info, _ := os.Stat(name)
		return os.SameFile(info, directoryInfo) && !runner.HasSourceCode(name)
	})
}

// ShortenNames turns the directory "submissions/ana" into "ana", unless another of names has the same base name.
func ShortenNames(names []string) []string {
	baseNames := make([]string, len(names))
	for i, name := range names {
		baseNames[i] = filepath.Base(name)
	}
	shortNames, baseNameCounts := slices.Clone(names), countStrings(baseNames)
	for i, name := range names {
		info, err := os.Stat(name)
		if err == nil && (info.IsDir() && baseNameCounts[baseNames[i]] == 1 || name == "./"+baseNames[i]) {
			shortNames[i] = baseNames[i]
		}
	}
	return shortNames
}

func countStrings(values []string) map[string]int {
	counts := map[string]int{}
	for _, value := range values {
		counts[value]++
	}
	return counts
}

func pathExists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// isDirectory reports whether path is a directory. It is false for a symlink to one.
func isDirectory(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

// isRegularFile reports whether path is a regular file. It is false for a symlink to one.
func isRegularFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}

func isZipFile(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".zip") && isRegularFile(path)
}

// listDirectory returns the paths of the entries that are not ignored. It returns nil unless directory can be read.
func listDirectory(directory string) (paths []string) {
	// Check for a directory first, because opening a FIFO would block.
	if info, err := os.Stat(directory); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := os.ReadDir(directory)
	for _, entry := range entries {
		if path := filepath.Join(directory, entry.Name()); !runner.IsIgnoredPath(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// findZipFiles returns the zip files under directory, outside the ignored directories.
func findZipFiles(directory string) (zipPaths []string) {
	for _, path := range listDirectory(directory) {
		if isZipFile(path) {
			zipPaths = append(zipPaths, path)
		} else if isDirectory(path) {
			zipPaths = append(zipPaths, findZipFiles(path)...)
		}
	}
	return zipPaths
}
