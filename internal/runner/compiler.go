package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/tictactoe/internal/format"
)

// The compiler's timeout is at least minBuildTimeout plus timeoutPerExtraSourceFile per further file, even if
// --bot-time is shorter.
const minBuildTimeout, timeoutPerExtraSourceFile = time.Minute, 5 * time.Second

// A buildWorkspace is the workspace in which a compiler runs. Only outputDirectory outlives the compilation, and every
// process of the program may read it.
type buildWorkspace struct {
	*workspace
	outputDirectory string
	timeout         time.Duration
}

// newBuild returns a build whose timeout allows for unitCount separately compiled files.
func (p *launchResolver) newBuild(unitCount int) (*buildWorkspace, error) {
	w, err := newWorkspace(p.submission, p.files, p.config)
	if err != nil {
		return nil, err
	}
	timeout := max(p.config.ResponseTimeout, minBuildTimeout+time.Duration(unitCount-1)*timeoutPerExtraSourceFile)
	b := &buildWorkspace{w, filepath.Join(w.directory, ".output"), timeout}
	if err := os.Mkdir(b.outputDirectory, 0o700); err != nil {
		return nil, retryableErrorf("the build directory could not be created: %v", err)
	}
	return b, nil
}

func (b *buildWorkspace) removeSources() {
	removeTree(b.root)
	removeTree(b.homeDirectory)
}

// A cappedBuffer retains the start of a compiler's output.
type cappedBuffer struct {
	strings.Builder
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	const maxBytes = 256 << 10
	_, _ = b.Builder.Write(p[:min(len(p), maxBytes-b.Len())])
	return len(p), nil
}

// runCompiler returns nil if launch succeeds. output is the compiler's stderr.
func (b *buildWorkspace) runCompiler(ctx context.Context, launch launchCommand) (output string, err error) {
	var stderr cappedBuffer
	compiler, err := b.startProcess(launch, &stderr)
	if err != nil {
		return "", err
	}
	defer compiler.stop(0)
	name := filepath.Base(launch.argv[0])
	if compiler.waitActiveTime(ctx, b.timeout, compiler.exited) || ctx.Err() != nil {
		return "", retryableErrorf("%s timed out after %v", name, b.timeout)
	}
	err = compiler.wait()
	output = b.trimPaths(stderr.String())
	switch {
	case compiler.violation != "":
		return output, Faultf(FaultStartup, "does not compile: %s exceeded the sandbox's limit of %s",
			name, compiler.violation)
	case err == nil || isRetryable(err):
		return output, err
	}
	return output, b.describeCompilerError(cmp.Or(output, name+" failed"))
}

var compilerErrorPattern = format.LazyRegexp(`(?m)^.*(error|undefined reference|multiple definition|\.go:\d).*`)

// describeCompilerError returns a [*Fault] or an [*EnvironmentError] for the first error in a compiler's output.
// Later errors are often only its consequences.
func (b *buildWorkspace) describeCompilerError(output string) error {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(output), "\n")
	firstError := fmt.Sprintf("%.200s", cmp.Or(compilerErrorPattern().FindString(output), firstLine))
	if cause := b.findEnvironmentCause(firstError, firstError); cause != nil {
		return cause
	}
	fault := Faultf(FaultStartup, "does not compile: %s", firstError)
	fault.compilerOutput = output
	return fault
}

// listNativeLaunches compiles a file of Go, C or C++ with the sources that have no main function.
func (p *launchResolver) listNativeLaunches(
	ctx context.Context, file *sourceFile, sources []*sourceFile, directories []string,
) (launches []launchCommand, err error) {
	paths := []string{file.path}
	for _, other := range sources {
		isInPackage := file.language == golang && path.Dir(other.path) == path.Dir(file.path) &&
			!strings.HasSuffix(other.path, "_test.go")
		isTranslationUnit := file.language == cFamily && !other.isImportedByAny(sources)
		if other != file && other.language == file.language && !other.hasMain && (isInPackage || isTranslationUnit) {
			paths = append(paths, other.path)
		}
	}
	b, err := p.newBuild(len(paths))
	if err != nil {
		return nil, err
	}
	defer b.removeSources()
	executable := filepath.Join(b.outputDirectory, "program.exe")
	standards := []string{"gnu++20"}
	// Students test a game with the default of GCC. C++20 reads less input into a char array, and none into a char*.
	if p.isInteractive && hasCPPFile(paths) {
		standards = []string{"gnu++17", "gnu++20"}
	}
	compile := func(paths []string) (err error) {
		for _, standard := range standards {
			var launch launchCommand
			if launch, err = p.buildCompilerLaunch(ctx, paths, executable, standard); err == nil {
				_, err = b.runCompiler(ctx, launch)
			}
			if _, isFault := errors.AsType[*Fault](err); !isFault {
				break
			}
		}
		return err
	}
	if err = compile(paths); err != nil && len(paths) > 1 && !isRetryable(err) && compile(paths[:1]) == nil {
		err = nil // The compiler error was in a file that the program does not use.
	}
	if err != nil {
		return nil, err
	}
	for _, directory := range directories {
		launches = append(launches,
			launchCommand{argv: []string{executable}, directory: directory, readPaths: []string{b.outputDirectory}})
	}
	return launches, nil
}

func hasCPPFile(paths []string) bool {
	return slices.ContainsFunc(paths, func(file string) bool {
		return detectLanguage(file) == cFamily && path.Ext(file) != ".c"
	})
}

// buildCompilerLaunch returns the command that compiles paths into executable. paths[0] has the main function.
func (p *launchResolver) buildCompilerLaunch(
	ctx context.Context, paths []string, executable, cppStandard string,
) (launchCommand, error) {
	directory := path.Dir(paths[0])
	var sourceArgs []string
	for _, sourcePath := range paths {
		sourceArgs = append(sourceArgs, toRelativePath(directory, sourcePath))
	}
	argv := []string{"gcc"}
	switch {
	case detectLanguage(paths[0]) == golang:
		argv = []string{"go", "build", "-p=4"}
	case hasCPPFile(paths):
		argv = []string{"g++", "-std=" + cppStandard}
		fallthrough
	default:
		optimizationFlag := "-O2"
		// Students test a game without optimization, where a missing return statement is usually harmless. With it,
		// the same program crashes or loops.
		if p.isInteractive {
			optimizationFlag = "-O0"
		}
		argv = slices.Concat(argv, []string{optimizationFlag, "-w"}, p.listIncludeFlags(directory))
		sourceArgs = append(sourceArgs, "-lm")
	}
	compiler, err := p.config.Sandbox.findToolchain(ctx, argv[0])
	launch := compiler.newLaunch(directory, slices.Concat(argv[1:], []string{"-o", executable}, sourceArgs)...)
	// Without the user's cache, each Go build would recompile the standard library. Sharing it is safe because the
	// compiler, with cgo disabled, runs none of the submission's code.
	if compiler.cacheDirectory != "" {
		launch.writePaths = []string{compiler.cacheDirectory}
		launch.environment = append(launch.environment, "GOCACHE="+compiler.cacheDirectory)
	}
	return launch, err
}

// listIncludeFlags makes every directory above a header searchable, after the system's, as build scripts do.
func (p *launchResolver) listIncludeFlags(workingDirectory string) (flags []string) {
	const maxDirectoryCount = 50
	directories := []string{workingDirectory}
	for _, entry := range p.files.entries {
		for directory := entry.path; isHeader(entry.path) && directory != "." && len(directories) < maxDirectoryCount; {
			if directory = path.Dir(directory); !slices.Contains(directories, directory) {
				directories = append(directories, directory)
			}
		}
	}
	for _, directory := range directories {
		relativePath := toRelativePath(workingDirectory, directory)
		flags = append(flags, "-iquote", relativePath, "-idirafter", relativePath)
	}
	return flags
}
