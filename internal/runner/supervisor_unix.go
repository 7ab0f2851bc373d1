//go:build unix

package runner

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/charmbracelet/x/term"

	"example.com/tictactoe/internal/runner/sandbox"
)

// A process that receives SIGKILL cannot kill its children. So each program is started by a supervisor, which is a
// re-execution of this binary:
//
//	parent --- control pipe ---> supervisor ---> program ---> the program's descendants
//
// The kernel closes the control pipe however the parent exits. When the pipe is closed or written to, or the program
// exits or exceeds a limit, the supervisor kills the whole process tree. It then exits with the program's status.
//
// The supervisor must stay outside the sandbox. So it starts a sandboxed program through a second re-execution, the
// launcher, which confines itself and then calls execve.

// The values of argv[0] that select a role for this binary.
const (
	supervisorName = "tictactoe-supervisor"
	launcherName   = "tictactoe-sandbox"
)

// The supervisor's file descriptors after stdin, stdout and stderr. The launcher has only the first.
const (
	// startErrorFD carries the error if the program cannot be started, and is closed once it has started.
	startErrorFD = 3 + iota
	controlFD
	violationFD // violationFD carries the sandbox limit that the program exceeded.
)

// signalExitBase is added to the number of the signal that killed the program, as shells do.
const signalExitBase = 128

// monitorInterval is the minimum time between two measurements of a sandboxed program's resources.
const monitorInterval = 50 * time.Millisecond

// init lets every binary that imports this package act in either role, including test binaries.
func init() {
	switch {
	case len(os.Args) > 3 && os.Args[0] == supervisorName:
		os.Exit(runSupervisor(os.Args[1], os.Args[2], os.Args[3:]))
	case len(os.Args) > 2 && os.Args[0] == launcherName:
		syscall.CloseOnExec(startErrorFD)
		var policy sandbox.Policy
		err := json.Unmarshal([]byte(os.Args[1]), &policy)
		if err == nil {
			err = policy.Exec(os.Args[2:])
		}
		fmt.Fprint(os.NewFile(startErrorFD, "start error"), err)
		os.Exit(1)
	}
}

// startProcessTree starts command under a supervisor, and in a sandbox unless policy is nil.
// If this process is killed, the supervisor also removes tempDirectory.
func startProcessTree(command *exec.Cmd, tempDirectory string, policy *sandbox.Policy) (processTree, error) {
	errorReader, errorWriter, errorPipeErr := os.Pipe()
	controlReader, controlWriter, controlPipeErr := os.Pipe()
	violationReader, violationWriter, violationPipeErr := os.Pipe()
	// The pipe errors can be checked later, because the methods of a nil file only return an error.
	err := cmp.Or(errorPipeErr, controlPipeErr, violationPipeErr)
	defer errorReader.Close()
	defer controlReader.Close()
	defer violationWriter.Close()
	tree := processTree{
		kill: func() {
			// A write error means that the supervisor and its process tree have already exited.
			_, _ = controlWriter.Write([]byte{0})
			controlWriter.Close()
		},
		readViolation: func() string {
			defer violationReader.Close()
			violation, _ := io.ReadAll(violationReader)
			return string(violation)
		},
	}

	var policyJSON []byte
	if policy != nil {
		// Marshal cannot fail, because a policy has only strings, numbers and booleans.
		policyJSON, _ = json.Marshal(policy)
	}
	command.Args = append([]string{supervisorName, tempDirectory, string(policyJSON), command.Path},
		command.Args[1:]...)
	command.Path, command.ExtraFiles = currentExecutablePath(), []*os.File{errorWriter, controlReader, violationWriter}
	// The supervisor gets its own process group, so that signals to ours do not reach it.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err == nil {
		err = command.Start()
	}
	errorWriter.Close()
	if message, _ := io.ReadAll(errorReader); len(message) > 0 {
		_ = command.Wait()
		err = errors.New(string(message))
	}
	if err != nil {
		tree.kill()
		violationReader.Close()
	}
	return tree, err
}

// runSupervisor runs argv, kills its process tree when it exits, and returns its exit status.
// policyJSON is empty if there is no sandbox.
func runSupervisor(tempDirectory, policyJSON string, argv []string) int {
	for _, fd := range []int{startErrorFD, controlFD, violationFD} {
		syscall.CloseOnExec(fd)
	}
	errorPipe := os.NewFile(startErrorFD, "start error")
	child := &exec.Cmd{Path: argv[0], Args: argv}
	var policy sandbox.Policy
	if policyJSON != "" {
		// If the policy is invalid JSON, the launcher reports the error.
		_ = json.Unmarshal([]byte(policyJSON), &policy)
		child.Path, child.Args = currentExecutablePath(), append([]string{launcherName, policyJSON}, argv...)
		child.ExtraFiles = []*os.File{errorPipe}
	}
	child.Stdin, child.Stdout, child.Stderr, child.SysProcAttr = os.Stdin, os.Stdout, os.Stderr, becomeSubreaper()
	if term.IsTerminal(os.Stdin.Fd()) { // Make the pty the controlling terminal, so that /dev/tty can be opened.
		child.SysProcAttr.Setpgid, child.SysProcAttr.Setsid, child.SysProcAttr.Setctty = false, true, true
	}
	if err := child.Start(); err != nil {
		fmt.Fprint(errorPipe, errors.Unwrap(err))
		return 1
	}
	errorPipe.Close()
	os.Stdin.Close()
	os.Stdout.Close()
	killGroup := func() { _ = syscall.Kill(-child.Process.Pid, syscall.SIGKILL) }

	parentExited := make(chan struct{})
	go func() {
		if _, err := os.NewFile(controlFD, "control").Read(make([]byte, 1)); err != nil {
			close(parentExited)
		}
		_ = child.Process.Kill()
	}()
	violations := make(chan string, 1)
	if policy.Support.HasMonitor {
		go func() {
			violations <- waitForViolation(&policy)
			killGroup()
		}()
	}
	status := reapUntilExit(child.Process.Pid)
	killGroup()
	killOrphans()

	var violation string
	if len(violations) > 0 {
		violation = <-violations
	} else if policy.Support.HasMonitor && status != 0 {
		violation = policy.FindViolation() // The program may have crashed at RLIMIT_FSIZE between two measurements.
	}
	fmt.Fprint(os.NewFile(violationFD, "violation"), violation)
	select {
	case <-parentExited:
		removeTree(tempDirectory)
	default:
	}
	if status.Signaled() {
		return signalExitBase + int(status.Signal())
	}
	return status.ExitStatus()
}

// waitForViolation blocks until the program exceeds a limit. If measuring a large workspace is slow, it measures less
// often, down to once a second.
func waitForViolation(policy *sandbox.Policy) string {
	for interval := monitorInterval; ; {
		time.Sleep(interval)
		startTime := time.Now()
		if violation := policy.FindViolation(); violation != "" {
			return violation
		}
		interval = min(max(monitorInterval, 10*time.Since(startTime)), time.Second)
	}
}

// reapUntilExit waits for the child pid. It also reaps other children meanwhile, so that no zombies accumulate.
func reapUntilExit(pid int) (status syscall.WaitStatus) {
	for {
		if reapedPID, err := syscall.Wait4(-1, &status, 0, nil); reapedPID == pid || errors.Is(err, syscall.ECHILD) {
			return status
		}
	}
}

// formatExitStatus describes how a program exited, given the state of its supervisor.
func formatExitStatus(state *os.ProcessState) string {
	if code := state.ExitCode(); signalExitBase < code && code < signalExitBase+32 {
		return "signal: " + syscall.Signal(code-signalExitBase).String()
	}
	return state.String()
}
