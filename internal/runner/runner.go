// Package runner finds, builds, sandboxes and supervises external programs. It also implements the client side of the
// bot protocol, and diagnoses why a bot fails.
package runner

import (
	"cmp"
	"context"
	"io"
	"time"
)

// Config holds the limits and the output streams of a player.
type Config struct {
	MoveTime    time.Duration // MoveTime is the search time per move, for a built-in level or a Gomocup engine.
	MemoryBytes int           // MemoryBytes is the size of a built-in level's hash tables, or 0 for the default.

	ResponseTimeout time.Duration // ResponseTimeout limits each answer of a program, including its start-up.
	// TempDirectory is the parent of workspaces and build directories. The caller removes it.
	TempDirectory string
	Stderr        io.Writer    // Stderr receives the program's stderr, with control characters replaced.
	LabelStderr   bool         // LabelStderr prefixes each line of the program's stderr with the player's name.
	Sandbox       *Sandbox     // A nil Sandbox runs programs with all of the user's access.
	Warn          func(string) // Warn, if not nil, receives warnings about a slow program.
}

// A Runner starts, times and stops the program of a [PlayerSpec]. It is independent of the program's protocol.
type Runner struct {
	PlayerSpec
	Config

	process   *process
	workspace *workspace // workspace is nil until the first start.
	files     manifest
	launch    launchCommand
	// isTrial means that files and launch are fixed, instead of being prepared at each start.
	isTrial        bool
	stderrLabeler  *lineLabeler // stderrLabeler is nil unless Config.LabelStderr is set.
	issuedWarnings map[string]bool
}

// Start starts the program, which must not be running. If it has no workspace, Start first chooses the entry point,
// builds it and creates one. trial decides between several candidates; if it is nil, they are ambiguous.
//
// Start fails with a [*Fault], an [*EnvironmentError] or the context's error.
func (r *Runner) Start(ctx context.Context, trial TrialFunc) (err error) {
	if r.program == nil {
		r.program = &program{command: r.Command, root: toCanonicalPath(".")}
	}
	if r.workspace == nil && !r.isTrial {
		r.files, r.launch, err = r.program.prepare(ctx, r.Config, trial)
	}
	if r.workspace == nil && err == nil {
		r.workspace, err = newWorkspace(r.program.submission, r.files, r.Config)
	}
	if err != nil {
		return err
	}
	stderr := r.Stderr
	if r.LabelStderr {
		r.stderrLabeler = newLineLabeler(r.Stderr, r.Name)
		stderr = r.stderrLabeler
	}
	r.process, err = r.workspace.startProcess(r.launch, stderr)
	return err
}

// StopAndRemoveWorkspace calls [Runner.Stop] and removes the workspace, so the next start copies the files again.
func (r *Runner) StopAndRemoveWorkspace(gracePeriod time.Duration) {
	if r.Stop(gracePeriod); r.workspace != nil {
		r.workspace.remove()
		r.workspace = nil
	}
}

// IsRunning reports whether the program has been started, and not yet stopped by [Runner.Stop].
func (r *Runner) IsRunning() bool {
	return r.process != nil
}

// Stop closes the program's stdin, waits up to gracePeriod for it to exit, and then kills its process tree.
func (r *Runner) Stop(gracePeriod time.Duration) {
	if r.IsRunning() {
		r.process.stop(gracePeriod)
		r.process = nil
	}
	if r.stderrLabeler != nil {
		r.stderrLabeler.flush()
	}
}

// Send writes to the program's stdin. A write error means that the program has exited, which [Runner.Lines] reports.
func (r *Runner) Send(text string) {
	_, _ = io.WriteString(r.process.stdin, text)
}

// Lines returns the lines of the program's stdout. The channel is closed at EOF.
func (r *Runner) Lines() <-chan Line {
	return r.process.lines
}

// WaitForExitFault waits for a program that closed its stdout without answering, and returns why it exited.
func (r *Runner) WaitForExitFault() error {
	return cmp.Or(r.process.wait(), error(Faultf(FaultExited, "ended without an answer")))
}

// warnOnce passes a warning about the program to Config.Warn, unless it has been passed before.
func (r *Runner) warnOnce(warning string) {
	if r.Warn != nil && !r.issuedWarnings[warning] {
		if r.issuedWarnings == nil {
			r.issuedWarnings = map[string]bool{}
		}
		r.issuedWarnings[warning] = true
		r.Warn(r.Name + " " + warning)
	}
}
