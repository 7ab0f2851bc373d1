package runner

import (
	"fmt"

	"example.com/tictactoe/internal/format"
)

// An EnvironmentError is a failure to run a program that is no evidence about the program's author: a missing toolchain
// or module, a full disk, an ambiguous entry point, an operation that the sandbox denied, or an internal error.
type EnvironmentError struct {
	Cause       string
	IsRetryable bool // IsRetryable is set if the cause may be temporary.
}

func (e *EnvironmentError) Error() string {
	return e.Cause
}

// environmentErrorf returns an error that a retry will not fix.
func environmentErrorf(format string, args ...any) *EnvironmentError {
	return &EnvironmentError{Cause: fmt.Sprintf(format, args...)}
}

// retryableErrorf returns an error whose cause may be temporary.
func retryableErrorf(format string, args ...any) *EnvironmentError {
	return &EnvironmentError{Cause: fmt.Sprintf(format, args...), IsRetryable: true}
}

// Patterns for the error messages of runtimes, compilers and shells.
var (
	exhaustedResourcePattern = format.LazyRegexp(`(?i)no space left on device|ENOSPC|disk quota exceeded|` +
		`not enough space on the disk|cannot allocate memory|resource temporarily unavailable|` +
		`too many open files in system|text file busy`)
	missingDependencyPattern = format.LazyRegexp(`(?m)No module named|Cannot find (module|package)|` +
		`NoClassDefFoundError: [\w/$]+$|UnsupportedClassVersionError|cannot open shared object|command not found|` +
		`: \d+: \S+: not found|env: .*No such file|` + // The remaining alternatives match compiler errors.
		`fatal error: .*(No such file|file not found)|error: package \S+ does not exist|preview feature|` +
		`no required module provides|is not in std|module lookup disabled|missing go\.sum entry|requires go >=`)
	missingFilePattern = format.LazyRegexp(
		`(?i)no such file|ENOENT|FileNotFound|NoSuchFile|cannot find the (file|path)`)
	deniedAccessPattern = format.LazyRegexp(`(?i)permission denied|operation not permitted|EACCES|AccessDenied|` +
		`failure in name resolution|EAI_AGAIN|UnknownHostException`)
)

const adviceNoSandbox = "If you trust the program, run it with --no-sandbox"

// findEnvironmentCause returns an error if the output of a failed process points to its environment, and otherwise nil.
// summary is the line of output to quote.
func (w *workspace) findEnvironmentCause(output, summary string) *EnvironmentError {
	switch isDependencyMissing := missingDependencyPattern().MatchString(output); {
	case exhaustedResourcePattern().MatchString(output):
		return retryableErrorf("the system ran out of a resource: %.160q", summary)
	case w.omittedFilesMessage != "" && (isDependencyMissing || missingFilePattern().MatchString(output)):
		return environmentErrorf("a module or file is missing: %.160q. %s", summary, w.omittedFilesMessage)
	case isDependencyMissing:
		return environmentErrorf("a module or tool is missing: %.160q. Install it, or add it to the submission",
			summary)
	case w.sandbox.isEnforcing() && deniedAccessPattern().MatchString(output):
		return environmentErrorf("the sandbox denied an operation: %.160q. %s", summary, adviceNoSandbox)
	}
	return nil
}
