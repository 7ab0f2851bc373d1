package runner

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/tictactoe/internal/format"
)

// A toolchain is an installed interpreter, compiler or other executable, with what it needs in a sandbox.
type toolchain struct {
	argv           []string
	environment    []string
	readPaths      []string
	cacheDirectory string // cacheDirectory is Go's build cache.
}

// newLaunch returns the command that runs the toolchain with args in directory.
func (t toolchain) newLaunch(directory string, args ...string) launchCommand {
	return launchCommand{
		argv: slices.Concat(t.argv, args), directory: directory,
		environment: slices.Clone(t.environment), readPaths: slices.Clone(t.readPaths),
	}
}

// findToolchain locates an executable by its name in PATH, or by a path that the user gave. name must never come from a
// submission, because the executable becomes readable and may be run outside the sandbox.
//
// A version manager's shim hides where the toolchain is, and pyenv's adds tens of milliseconds to each start. So a
// known toolchain is asked once for its real location.
func (s *Sandbox) findToolchain(ctx context.Context, name string) (toolchain, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return toolchain{}, newMissingToolchainError(name)
	}
	if s == nil {
		return toolchain{argv: []string{path}}, nil
	}
	s.toolchainMu.Lock()
	defer s.toolchainMu.Unlock()
	result, isCached := s.toolchainsByName[name]
	if isCached {
		return result, nil
	}
	result = toolchain{argv: []string{path}}
	switch {
	case pythonCommandPattern().MatchString(name):
		result, err = locatePython(ctx, path)
	case name == "node":
		result, err = locateNode(ctx, path)
	case name == "java" || name == "javac":
		result, err = locateJava(ctx, path, name)
	case name == "go":
		result, err = locateGo(ctx, path)
	}
	if err != nil {
		return toolchain{}, err
	}
	executable := result.argv[0]
	result.readPaths = keepExistingPaths(slices.Concat(result.readPaths, []string{executable},
		listInstallationPaths(filepath.Dir(executable)),
		listInstallationPaths(filepath.Dir(toCanonicalPath(executable)))))
	s.toolchainsByName[name] = result
	return result, nil
}

func newMissingToolchainError(name string) error {
	return environmentErrorf("%.60q is not installed, or not on the PATH", name)
}

var pythonCommandPattern = format.LazyRegexp(`^(py|python[\d.]*|pypy3?)$`)

// queryToolchain runs a toolchain outside the sandbox, and returns at least minLineCount lines of its stdout.
// It runs in an empty directory, where it can import no submission's file.
func queryToolchain(ctx context.Context, minLineCount int, path string, args ...string) ([]string, error) {
	directory, err := os.MkdirTemp("", "tictactoe-")
	if err != nil {
		return nil, retryableErrorf("a temporary directory could not be created: %v", err)
	}
	defer removeTree(directory)
	queryCtx, cancel := context.WithTimeout(ctx, minBuildTimeout)
	defer cancel()
	command := exec.CommandContext(queryCtx, path, args...)
	var stdout, stderr strings.Builder
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = directory, &stdout, &stderr, time.Second
	command.Env = append(command.Environ(), "PYTHONIOENCODING=utf-8")
	if slices.Contains(args, javaPropertiesFlag) {
		command.Stderr = &stdout
	}
	err = command.Run()
	lines := strings.FieldsFunc(stdout.String(), func(r rune) bool { return r == '\n' || r == '\r' })
	if err == nil && len(lines) >= minLineCount {
		return lines, nil
	}
	message := strings.TrimSpace(cmp.Or(stderr.String(), stdout.String()))
	if message == "" && err != nil {
		message = err.Error()
	}
	failure := environmentErrorf("%s does not work: %.160q", filepath.Base(path), message)
	failure.IsRetryable = queryCtx.Err() != nil || exhaustedResourcePattern().MatchString(message)
	return nil, cmp.Or(ctx.Err(), error(failure))
}

func locatePython(ctx context.Context, path string) (toolchain, error) {
	const script = "import sys, site; print('\\n'.join([sys.executable, site.getuserbase()] + sys.path[1:]))"
	lines, err := queryToolchain(ctx, 2, path, "-c", script)
	if err != nil {
		return toolchain{}, err
	}
	// HOME changes in the sandbox, so PYTHONUSERBASE keeps the packages of "pip install --user" importable.
	return toolchain{argv: lines[:1], environment: []string{"PYTHONUSERBASE=" + lines[1]}, readPaths: lines[2:]}, nil
}

func locateNode(ctx context.Context, path string) (toolchain, error) {
	lines, err := queryToolchain(ctx, 1, path, "-p", "process.execPath")
	if err != nil {
		return toolchain{}, err
	}
	return toolchain{argv: lines[:1]}, nil
}

// javaPropertiesFlag makes java print its system properties to stderr.
const javaPropertiesFlag = "-XshowSettings:properties"

// locateJava locates the tool with the given name, java or javac.
func locateJava(ctx context.Context, path, name string) (toolchain, error) {
	flagPrefix := map[string]string{"javac": "-J"}[name]
	// An executable that is not inside a JDK is a version manager's shim.
	if !pathExists(filepath.Join(toCanonicalPath(path), "..", "..", "lib", "modules")) {
		javaPath := filepath.Join(filepath.Dir(path), "java"+filepath.Ext(path))
		lines, err := queryToolchain(ctx, 1, javaPath, javaPropertiesFlag, "-version")
		if err != nil {
			return toolchain{}, err
		}
		for _, line := range lines {
			if javaHome, ok := strings.CutPrefix(strings.TrimSpace(line), "java.home = "); ok {
				if realPath, err := exec.LookPath(filepath.Join(javaHome, "bin", name)); err == nil {
					path = realPath
				}
			}
		}
	}
	// By default the heap may grow to a quarter of the machine's memory before garbage is collected, which would exceed
	// the sandbox's limit. The performance counters are a file in /tmp.
	return toolchain{argv: []string{path, flagPrefix + "-Xmx1g", flagPrefix + "-XX:-UsePerfData"}}, nil
}

func locateGo(ctx context.Context, path string) (toolchain, error) {
	lines, err := queryToolchain(ctx, 3, path, "env", "GOROOT", "GOMODCACHE", "GOCACHE")
	if err != nil {
		return toolchain{}, err
	}
	goRoot, moduleCache, buildCache := lines[0], lines[1], lines[2]
	result := toolchain{
		argv: []string{filepath.Join(goRoot, "bin", "go"+filepath.Ext(path))},
		// Linux distributions make src and pkg symlinks to directories outside GOROOT.
		readPaths:   []string{goRoot, filepath.Join(goRoot, "src"), filepath.Join(goRoot, "pkg"), moduleCache},
		environment: []string{"GOMODCACHE=" + moduleCache, "GOPROXY=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0"},
	}
	if filepath.IsAbs(buildCache) && os.MkdirAll(buildCache, 0o777) == nil {
		result.cacheDirectory = buildCache
	}
	return result, nil
}
