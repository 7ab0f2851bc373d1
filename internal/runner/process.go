package runner

import (
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"example.com/tictactoe/internal/text"
)

// A launchCommand describes how to start a program in a workspace.
type launchCommand struct {
	argv        []string
	directory   string   // directory is the working directory, relative to the submission's root, with slashes.
	environment []string // environment holds additional NAME=VALUE entries.
	readPaths   []string // readPaths are paths outside the workspace that the sandbox must let the program read.
	// writePaths are directories outside the workspace that the sandbox must let the program write.
	writePaths []string
}

// A processTree controls a program together with its descendants.
type processTree struct {
	kill func()
	// readViolation returns the sandbox limit that was exceeded, or "". Call it once, after the exit.
	readViolation func() string
}

// A process is one execution of a program, with its descendants.
type process struct {
	stdin  io.WriteCloser
	stdout *outputPipe
	lines  <-chan Line
	stderr *stderrRecorder

	workspace *workspace
	command   *exec.Cmd
	killTree  func()
	// violation is the sandbox limit that was exceeded, or "". It is valid once exited is closed.
	violation string
	exited    chan struct{} // exited is closed when the program and its children have exited.
	stopped   chan struct{} // stopped is closed when the program's stdout will no longer be read.
}

// buildCommand returns the unstarted command for launch, without its standard streams.
func (w *workspace) buildCommand(launch launchCommand) *exec.Cmd {
	directory := filepath.Join(w.root, filepath.FromSlash(launch.directory))
	executable := launch.argv[0]
	if strings.HasPrefix(executable, currentDirectoryPrefix) {
		executable = filepath.Join(directory, executable)
	}
	command := exec.Command(executable, launch.argv[1:]...)
	command.Dir = directory
	command.Env = append(w.sandbox.adaptEnvironment(command.Environ(), w), launch.environment...)
	return command
}

// startProcess starts launch with pipes as its standard streams. It fails with an [*EnvironmentError].
func (w *workspace) startProcess(launch launchCommand, stderr io.Writer) (*process, error) {
	// Cmd.StdoutPipe would be closed when the program exits, possibly before its last answer is read.
	stdout, stdoutWriter, err := newOutputPipe()
	if err != nil {
		return nil, w.describeStartError(launch, err)
	}
	defer stdoutWriter.Close()

	p := &process{
		stdout: stdout, stderr: &stderrRecorder{destination: stderr}, workspace: w, command: w.buildCommand(launch),
		exited: make(chan struct{}), stopped: make(chan struct{}),
	}
	sanitizedStderr := text.NewSanitizingWriter(p.stderr)
	p.command.Stdout, p.command.Stderr = stdoutWriter, sanitizedStderr
	p.command.WaitDelay = 100 * time.Millisecond // WaitDelay bounds the wait for children that keep stderr open.
	var tree processTree
	if p.stdin, err = p.command.StdinPipe(); err == nil {
		tree, err = startProcessTree(p.command, w.tempDirectory, w.sandbox.buildPolicy(w, launch))
	}
	if err != nil {
		stdout.Close()
		return nil, w.describeStartError(launch, err)
	}
	p.killTree, p.lines = sync.OnceFunc(tree.kill), readLines(stdout, p.stopped)
	go func() {
		_ = p.command.Wait() // The error is ignored, because process.wait reads the result from ProcessState.
		p.killTree()
		p.violation = tree.readViolation()
		sanitizedStderr.Close()
		close(p.exited)
	}()
	return p, nil
}

func (w *workspace) describeStartError(launch launchCommand, err error) error {
	summary := fmt.Sprintf("%s: %s", filepath.Base(launch.argv[0]), w.trimPaths(err.Error()))
	if cause := w.findEnvironmentCause(summary, summary); cause != nil {
		return cause
	}
	return environmentErrorf("the program could not be started: %s", summary)
}

// wait blocks until the program exits. If it failed, wait returns a [*Fault] or an [*EnvironmentError].
func (p *process) wait() error {
	<-p.exited
	state := p.command.ProcessState
	switch {
	case p.violation != "":
		return Faultf(FaultExited, "exceeded the sandbox's limit of %s", p.violation).
			withAdvice("Look for a loop or a recursion that never ends")
	case state == nil || state.Success():
		return nil
	case formatExitStatus(state) == "signal: killed":
		return retryableErrorf("the program was killed from outside, as happens when the system runs out of memory")
	}
	summary := p.workspace.trimPaths(p.stderr.summarizeCrash())
	if cause := p.workspace.findEnvironmentCause(string(p.stderr.tail), summary); cause != nil {
		return cause
	}
	fault := Faultf(FaultExited, "crashed (%s)", formatExitStatus(state))
	if fault.stderrSummary = summary; summary != "" {
		fault.Problem += fmt.Sprintf(", saying %.120q", summary)
	}
	return fault
}

// kill kills the process tree, and unblocks any pending read or write on its pipes.
func (p *process) kill() {
	p.killTree()
	p.stdin.Close()
	p.stdout.Close()
}

// stop closes the program's stdin, and kills it if it has not exited after gracePeriod.
func (p *process) stop(gracePeriod time.Duration) {
	p.stdin.Close()
	select {
	case <-p.exited:
	case <-time.After(gracePeriod):
	}
	p.kill()
	close(p.stopped)
	<-p.exited
}
