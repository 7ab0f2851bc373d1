package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A program is a submission and the way to run it. It caches its entry point and its build until a source file changes.
// Nothing here depends on the protocol that the program implements.
type program struct {
	programSource
	// isInteractive is set if the program is run on a terminal. It is then started dozens of times for a few moves, so
	// it is built and launched for a short start-up.
	isInteractive bool

	mu          sync.Mutex
	isPrepared  bool
	fingerprint string // fingerprint identifies the source versions from which selection was made.
	selection   entryPointSelection
}

// A programSource is the part of a program that is known before anything is built or run.
type programSource struct {
	submission
	command          []string // command is the user's command line, or nil if the toolchain is chosen by language.
	placeholderValue string   // placeholderValue replaces {} in command, unless it is "".
	args             []string // args are appended to the entry point, if command is nil.
	containsEngine   bool     // containsEngine is set if the directory's only program is a Gomocup engine.
	// singleFileEntryPoint is the entry point of a directory that holds nothing else, or "".
	singleFileEntryPoint string
	validationErr        error
}

// An entryPointSelection is a program's chosen entry point with the command that runs it, or with the reason why it
// cannot be run.
type entryPointSelection struct {
	entry  string
	launch launchCommand
	err    error
}

// A TrialFunc tests whether a candidate is the program that the caller expects, by starting the Runner and querying it.
// It returns nil if so, and otherwise a [*Fault] or the error of [Runner.Start].
type TrialFunc func(context.Context, *Runner) error

// A launchResolver holds the inputs for selecting and building a program's entry point.
type launchResolver struct {
	*program
	files  manifest
	config Config
	trial  TrialFunc // trial tests a candidate entry point, and may be nil.
}

// prepare returns the program's current files and the command that runs it. It fails with a [*Fault], an
// [*EnvironmentError] or the context's error.
func (p *program) prepare(ctx context.Context, config Config, trial TrialFunc) (manifest, launchCommand, error) {
	if p.validationErr != nil {
		return manifest{}, launchCommand{}, toStartError(p.validationErr)
	}
	files, err := p.scan(toCanonicalPath(cmp.Or(config.TempDirectory, p.root)))
	if err != nil {
		return manifest{}, launchCommand{}, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if fingerprint := files.fingerprintSources(); !p.isPrepared || fingerprint != p.fingerprint {
		p.fingerprint = fingerprint
		p.selection = (&launchResolver{program: p, files: files, config: config, trial: trial}).selectEntryPoint(ctx)
		if p.isPrepared = ctx.Err() == nil && !isRetryable(p.selection.err); ctx.Err() != nil {
			return manifest{}, launchCommand{}, ctx.Err()
		}
		if fault, ok := errors.AsType[*Fault](p.selection.err); ok {
			fmt.Fprint(config.Stderr, fault.compilerOutput)
		}
	}
	return files, p.selection.launch, toStartError(p.selection.err)
}

func isRetryable(err error) bool {
	environmentErr, ok := errors.AsType[*EnvironmentError](err)
	return ok && environmentErr.IsRetryable
}

// toStartError returns err as an [*EnvironmentError] or as a new [*Fault], which the caller may modify.
func toStartError(err error) error {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return new(*fault)
	}
	if _, ok := errors.AsType[*EnvironmentError](err); ok || err == nil {
		return err
	}
	return Faultf(FaultStartup, "could not be started: %v", err)
}

func (p *program) entry() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return cmp.Or(p.namedFile, p.selection.entry, p.singleFileEntryPoint)
}

// fingerprintSources identifies the versions of all files that a compiler may read. It ignores others, such as a log
// that grows beside the program.
func (m manifest) fingerprintSources() string {
	var fingerprint strings.Builder
	for _, entry := range m.entries {
		if detectLanguage(entry.path) != noLanguage || isHeader(entry.path) ||
			slices.Contains([]string{".mod", ".jar"}, path.Ext(entry.path)) {
			fmt.Fprintln(&fingerprint, entry.path, entry.info.ModTime().UnixNano(), entry.info.Size())
		}
	}
	return fingerprint.String()
}

// resolveCommand returns the launch for the user's command line. It runs in the directory of the named file.
func (p *launchResolver) resolveCommand(ctx context.Context) (launchCommand, error) {
	directory, executable, args := path.Dir(p.namedFile), p.command[0], p.command[1:]
	if language := detectLanguage(executable); isFile(executable) && (language.isInterpreted() || language == java) {
		executable, args = language.findInterpreter(), p.command
	}
	if filepath.Base(executable) != executable {
		executable, _ = p.rewritePath(executable, directory)
	}
	tool := toolchain{argv: []string{executable}}
	if !strings.HasPrefix(executable, currentDirectoryPrefix) {
		var err error
		if tool, err = p.config.Sandbox.findToolchain(ctx, executable); err != nil {
			return launchCommand{}, err
		}
	}
	return p.appendUserArgs(tool.newLaunch(directory), args), nil
}

// appendUserArgs appends arguments that the user gave, with each path rewritten to resolve from the launch's directory.
// A path that is not in the workspace becomes readable.
func (p *launchResolver) appendUserArgs(launch launchCommand, args []string) launchCommand {
	launch.argv, launch.readPaths = slices.Clone(launch.argv), slices.Clone(launch.readPaths)
	isCurrentDirectory := p.resolvePath(launch.directory) == toCanonicalPath(".")
	for _, arg := range args {
		isBareWord := filepath.Base(arg) == arg && filepath.Ext(arg) == "" && !isDirectory(arg)
		switch rewrittenPath, isInWorkspace := p.rewritePath(arg, launch.directory); {
		case p.placeholderValue != "" && strings.Contains(arg, "{}"):
			arg = strings.ReplaceAll(arg, "{}", p.placeholderValue)
		case isBareWord || !pathExists(arg):
		case !isInWorkspace:
			arg, launch.readPaths = rewrittenPath, append(launch.readPaths, toCanonicalPath(arg))
		case !isCurrentDirectory || filepath.IsAbs(arg):
			// A relative argument from the current directory is left unchanged: it resolves as it is, and may be a
			// module's name.
			arg = rewrittenPath
		}
		launch.argv = append(launch.argv, arg)
	}
	return launch
}

// rewritePath returns the path from directory to the workspace's copy of userPath, or if there is none, the absolute
// path of the original.
func (p *launchResolver) rewritePath(userPath, directory string) (rewrittenPath string, isInWorkspace bool) {
	original := canonicalizeParentDirectory(userPath)
	relativePath, _ := filepath.Rel(p.root, original)
	if !p.files.contains(filepath.ToSlash(relativePath)) {
		return original, false
	}
	return toRelativePath(directory, relativePath), true
}
