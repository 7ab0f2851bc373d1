package runner

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/runner/sandbox"
	"example.com/tictactoe/internal/text"
)

// A Sandbox confines programs and their compilers as far as the system allows. It is safe for concurrent use.
// A nil *Sandbox confines nothing.
type Sandbox struct {
	support          sandbox.KernelSupport
	limits           sandbox.Limits
	listSharedPaths  func() []string // listSharedPaths returns the paths that every program may read.
	toolchainsByName map[string]toolchain
	toolchainMu      sync.Mutex
}

// NewSandbox returns a sandbox with the limits of docs/bots.md. It caches toolchain locations, so create one for a
// whole command.
func NewSandbox() *Sandbox {
	return &Sandbox{
		support: sandbox.DetectSupport(),
		limits: sandbox.Limits{
			MemoryBytes: 2 << 30, DiskBytes: 128 << 20, ProcessCount: 256, ThreadCount: 1024,
		},
		listSharedPaths:  sync.OnceValue(listSharedPaths),
		toolchainsByName: map[string]toolchain{},
	}
}

// DescribeUnenforcedRestrictions returns a one-line list of the restrictions that this system lacks, or "".
func (s *Sandbox) DescribeUnenforcedRestrictions() string {
	if s == nil || s.support.ListUnenforcedRestrictions() == nil {
		return ""
	}
	return "on this system the sandbox does not restrict " + text.JoinList(s.support.ListUnenforcedRestrictions(), "or")
}

func (s *Sandbox) isEnforcing() bool {
	return s != nil && s.support != sandbox.KernelSupport{}
}

func (s *Sandbox) restrictsFiles() bool {
	return s != nil && s.support.LandlockABI > 0
}

// buildPolicy returns the policy for running launch in w, or nil if nothing is enforced.
func (s *Sandbox) buildPolicy(w *workspace, launch launchCommand) *sandbox.Policy {
	if !s.isEnforcing() {
		return nil
	}
	// Other students' submissions may be stored under a readable directory, such as /opt or /usr/src, so they are
	// excluded explicitly.
	homeDirectory, _ := os.UserHomeDir()
	otherSubmissions := []string{filepath.Dir(w.directory), w.submission.root, filepath.Dir(w.submission.root)}
	privatePaths := append([]string{toCanonicalPath(homeDirectory), toCanonicalPath(".")}, otherSubmissions...)
	return &sandbox.Policy{
		Support: s.support, Limits: s.limits, Workspace: w.directory, WorkspaceBytes: w.initialBytes,
		WritePaths: launch.writePaths,
		ReadPaths: slices.Concat(
			subtractPaths(s.listSharedPaths(), slices.DeleteFunc(privatePaths, isToolchainDirectory)),
			subtractPaths(launch.readPaths, otherSubmissions)),
	}
}

// subtractPaths returns paths that cover the same files as paths do, but for those under privatePaths. Landlock has no
// deny rules, so an ancestor of a private path is replaced by its other children. A path that is itself strictly under
// a private path is kept.
func subtractPaths(paths, privatePaths []string) (result []string) {
	for _, path := range paths {
		switch {
		case slices.Contains(privatePaths, path):
		case slices.ContainsFunc(privatePaths, func(privatePath string) bool { return isWithin(privatePath, path) }):
			children, _ := os.ReadDir(path)
			for _, child := range children {
				// A symlink is skipped: its target is readable only if it is listed itself.
				if child.Type() != os.ModeSymlink {
					result = append(result, subtractPaths([]string{filepath.Join(path, child.Name())}, privatePaths)...)
				}
			}
		default:
			result = append(result, path)
		}
	}
	return result
}

func listSystemDirectories() []string {
	return []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/proc", "/sys",
		"/nix/store", "/gnu/store", "/snap"}
}

// listInstallPrefixEntries returns the entries of an installation prefix that a toolchain or its version manager reads.
// The prefix may be the home directory or ~/.cargo, so the others stay private.
func listInstallPrefixEntries() []string {
	return []string{"bin", "sbin", "lib", "lib64", "libexec", "include", "share", "conf", "release", "pyvenv.cfg",
		"shims", "versions", "version", "plugins", "pyenv.d", "rbenv.d", "Cellar", "opt"}
}

func isToolchainDirectory(path string) bool {
	return slices.Contains(listSystemDirectories(), path) ||
		slices.Contains(listInstallPrefixEntries(), filepath.Base(path))
}

// listSharedPaths returns the system directories, the toolchains in PATH, and the libraries that the environment names.
func listSharedPaths() []string {
	paths := listSystemDirectories()
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "CLASSPATH", "NODE_PATH"} {
		for _, path := range filepath.SplitList(os.Getenv(name)) {
			if filepath.IsAbs(path) {
				paths = append(append(paths, path), listInstallationPaths(path)...)
			}
		}
	}
	return keepExistingPaths(paths)
}

// listInstallationPaths returns the paths of the installation that has its executables in binDirectory.
func listInstallationPaths(binDirectory string) (paths []string) {
	if name := filepath.Base(binDirectory); name != "bin" && name != "shims" {
		return nil
	}
	prefix := filepath.Dir(filepath.Clean(binDirectory))
	paths, _ = filepath.Glob(filepath.Join(prefix, "*-linux-gnu")) // A *-linux-gnu directory is a compiler's sysroot.
	for _, name := range listInstallPrefixEntries() {
		// The directory .local/share is excluded, because it holds the user's own data.
		if name != "share" || filepath.Base(prefix) != ".local" {
			paths = append(paths, filepath.Join(prefix, name))
		}
	}
	return paths
}

// keepExistingPaths returns the canonical forms of the paths that exist, without duplicates.
func keepExistingPaths(paths []string) (result []string) {
	for _, path := range paths {
		if pathExists(path) {
			result = append(result, toCanonicalPath(path))
		}
	}
	slices.Sort(result)
	return slices.Compact(result)
}

var credentialVariablePattern = format.LazyRegexp(
	`(?i)^([^=]*(TOKEN|SECRET|PASSW|CREDENTIAL|_KEY)[^=]*|XDG_\w+_HOME|GOCACHE)=`)

// adaptEnvironment points the home and temporary directories into w, since the real ones are inaccessible, and removes
// variables that are named like credentials.
func (s *Sandbox) adaptEnvironment(environment []string, w *workspace) []string {
	if !s.restrictsFiles() {
		return environment
	}
	environment = slices.DeleteFunc(environment, credentialVariablePattern().MatchString)
	return append(environment, "HOME="+w.homeDirectory, "TMPDIR="+w.homeDirectory)
}
