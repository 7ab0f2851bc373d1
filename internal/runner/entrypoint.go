package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/text"
)

// The entry point is chosen in three steps. findCandidates lists the files in which the program might start. Each
// candidate has one or more launches, which differ in their working directory, import path or main class. If there is
// more than one launch in all, a trial runs them, and selectByTrialResults decides by the results.

// maxTrialCount bounds the candidates that are built and run.
const maxTrialCount = 20

// A trialResult is the best launch of a candidate.
type trialResult struct {
	entryPointSelection
	file     *sourceFile
	trialErr error // trialErr is nil if the launch passed its trial run.
}

// selectEntryPoint chooses and builds the command that runs the program.
func (p *launchResolver) selectEntryPoint(ctx context.Context) entryPointSelection {
	if p.command != nil {
		launch, err := p.resolveCommand(ctx)
		return entryPointSelection{launch: launch, err: err}
	}
	entryCandidates, err := p.listCandidates(p.files)
	if err != nil {
		return entryPointSelection{err: err}
	}
	if len(entryCandidates.candidates) > maxTrialCount || len(entryCandidates.candidates) > 1 && p.trial == nil {
		return entryPointSelection{err: newAmbiguityError(entryCandidates.candidates)}
	}

	compileJavaOnce := sync.OnceValue(func() javaBuild { return p.compileJava(ctx, entryCandidates.sources) })
	var results []trialResult
	for _, file := range entryCandidates.candidates {
		launches, err := p.listLaunches(ctx, file, entryCandidates.sources, compileJavaOnce)
		result := trialResult{entry: file.path, err: err, file: file, trialErr: err}
		switch {
		case err != nil:
		case len(entryCandidates.candidates) == 1 && (len(launches) == 1 || p.trial == nil):
			result.launch = launches[0]
		default:
			result.launch, result.trialErr = p.tryLaunches(ctx, launches)
		}
		if isRetryable(result.trialErr) || ctx.Err() != nil {
			return entryPointSelection{err: result.trialErr}
		}
		results = append(results, result)
	}
	return selectByTrialResults(results)
}

// listLaunches builds a candidate if necessary, and returns at least one way to run it, the most likely first.
func (p *launchResolver) listLaunches(
	ctx context.Context, file *sourceFile, sources []*sourceFile, compileJavaOnce func() javaBuild,
) (launches []launchCommand, err error) {
	directories := p.listWorkingDirectories(file)
	switch file.language {
	case python, javaScript:
		launches, err = p.listScriptLaunches(ctx, file, directories)
	case java:
		launches, err = compileJavaOnce().listLaunches(file, directories)
	case golang, cFamily:
		launches, err = p.listNativeLaunches(ctx, file, sources, directories)
	case noLanguage:
		argv := []string{toExplicitPath(path.Base(file.path))}
		launches = []launchCommand{{argv: argv, directory: path.Dir(file.path)}}
	}
	for i := range launches {
		launches[i] = p.appendUserArgs(launches[i], p.args)
	}
	return launches, err
}

// importErrorPattern matches the errors of a program that was started from the wrong directory or in the wrong way.
var importErrorPattern = format.LazyRegexp(`ImportError|No module named|module specification|Cannot find module`)

var missingModulePattern = format.LazyRegexp(`No module named '([^'.]+)`)

// tryLaunches returns the first launch that passes the trial. If none does, it returns the first whose error is the
// program's own rather than a missing file or module, or else the first of all.
func (p *launchResolver) tryLaunches(
	ctx context.Context, launches []launchCommand,
) (bestLaunch launchCommand, bestErr error) {
	configWithoutOutput := p.config
	configWithoutOutput.Stderr, configWithoutOutput.Warn = io.Discard, nil
	hasProgramError := false
	for i, launch := range launches {
		runner := &Runner{
			program: p.program, Config: configWithoutOutput, files: p.files, launch: launch, isTrial: true,
		}
		err := p.trial(ctx, runner)
		runner.StopAndRemoveWorkspace(0)
		if err == nil || isRetryable(err) || ctx.Err() != nil {
			return launch, err
		}
		fault, isFault := errors.AsType[*Fault](err)
		isProgramError := isFault && !importErrorPattern().MatchString(fault.stderrSummary) &&
			!missingFilePattern().MatchString(fault.stderrSummary)
		if i == 0 || !hasProgramError && (isProgramError || p.isExternalModuleMissing(err)) {
			bestLaunch, bestErr, hasProgramError = launch, err, isProgramError
		}
		// After a timeout or a missing external module, no other launch would do better.
		if isFault && fault.IsTimeout() || p.isExternalModuleMissing(err) {
			break
		}
	}
	return bestLaunch, bestErr
}

// isExternalModuleMissing reports whether err is a Python import error for a module outside the submission.
func (p *launchResolver) isExternalModuleMissing(err error) bool {
	match := missingModulePattern().FindStringSubmatch(err.Error())
	isModule := func(entry manifestEntry) bool { return strings.TrimSuffix(path.Base(entry.path), ".py") == match[1] }
	return match != nil && match[1] != p.rootName() && !slices.ContainsFunc(p.files.entries, isModule)
}

// selectByTrialResults returns the candidate that passed its trial run, or an error if the choice is ambiguous.
func selectByTrialResults(results []trialResult) entryPointSelection {
	var ambiguousFiles []*sourceFile
	for _, result := range results {
		if result.trialErr != nil {
			continue
		}
		conflictingResults := slices.DeleteFunc(slices.Clone(results), func(other trialResult) bool {
			return !other.isAmbiguousWith(result)
		})
		if len(conflictingResults) == 0 {
			return result.entryPointSelection
		}
		for _, ambiguousResult := range append([]trialResult{result}, conflictingResults...) {
			if !slices.Contains(ambiguousFiles, ambiguousResult.file) {
				ambiguousFiles = append(ambiguousFiles, ambiguousResult.file)
			}
		}
	}
	if ambiguousFiles != nil {
		return entryPointSelection{err: newAmbiguityError(ambiguousFiles)}
	}
	// Every candidate entry point failed its trial run. That is the bot's fault only if the environment could run each
	// of the most likely candidates.
	for _, result := range results {
		if _, ok := errors.AsType[*EnvironmentError](result.trialErr); ok &&
			(result.file.isLikelyBot() || !results[0].file.isLikelyBot()) {
			return entryPointSelection{entry: result.entry, err: result.trialErr}
		}
	}
	return results[0].entryPointSelection
}

// isAmbiguousWith reports whether the candidate r could be the entry point instead of passedResult, which passed its
// trial run. That includes a failing file that is probably a bot: otherwise the starter code in the same directory
// would be graded in its place.
func (r trialResult) isAmbiguousWith(passedResult trialResult) bool {
	if r.file == passedResult.file || passedResult.file.takesPrecedenceOver(r.file) {
		return false
	}
	fault, isFault := errors.AsType[*Fault](r.trialErr)
	isInteractive := isFault && fault.Kind == FaultMalformedOutput && !r.file.isNamedBot()
	return r.trialErr == nil ||
		r.file.isLikelyBot() && !isInteractive && !passedResult.file.isNamedBot() && !passedResult.file.imports(r.file)
}

func newAmbiguityError(files []*sourceFile) error {
	const maxListedNames = 4
	var names []string
	for _, file := range files {
		names = append(names, file.path)
	}
	if len(names) > maxListedNames {
		names = append(names[:maxListedNames-1], fmt.Sprint(len(names)-maxListedNames+1, " more"))
	}
	return environmentErrorf("there is more than one program in its directory: %s. "+
		"Name the file to run, or for a whole class write DIRECTORY/*", text.JoinList(names, "and"))
}
