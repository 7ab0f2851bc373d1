//go:build unix

package runner

import (
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// A terminalDevice is a pseudo-terminal with the supervised process tree that runs on it.
type terminalDevice struct {
	ptyMaster *os.File
	masterFD  int      // masterFD is the non-blocking descriptor of ptyMaster.
	ptySlave  *os.File // ptySlave stays open to query the terminal's mode and its unread input

	command     *exec.Cmd
	programPIDs []int // programPIDs caches the supervisor's child PIDs on Linux.
	killTree    func()
	violation   string // violation is the exceeded sandbox limit, and is valid after exited is closed.
	exited      chan struct{}

	runningThreadDirectory string // runningThreadDirectory is, on Linux, the thread that was last seen running.
}

func (w *workspace) startOnTerminal(launch launchCommand) (*terminalDevice, error) {
	ptyMaster, ptySlave, err := pty.Open()
	if err != nil {
		return nil, err
	}
	d := &terminalDevice{
		ptyMaster: ptyMaster, ptySlave: ptySlave, command: w.buildCommand(launch), exited: make(chan struct{}),
	}
	d.command.Stdin, d.command.Stdout, d.command.Stderr = ptySlave, ptySlave, ptySlave
	policy := w.sandbox.buildPolicy(w, launch)
	if policy != nil {
		policy.TerminalPath = ptySlave.Name()
	}
	var tree processTree
	if err = pty.Setsize(ptyMaster, &pty.Winsize{Rows: TerminalRows, Cols: TerminalColumns}); err == nil {
		d.masterFD = int(ptyMaster.Fd())
		err = unix.SetNonblock(d.masterFD, true)
	}
	if err == nil {
		tree, err = startProcessTree(d.command, w.tempDirectory, policy)
	}
	if err != nil {
		ptyMaster.Close()
		ptySlave.Close()
		return nil, err
	}
	d.killTree = sync.OnceFunc(tree.kill)
	go func() {
		_ = d.command.Wait() // describeExit reads the result from ProcessState
		d.killTree()
		d.violation = tree.readViolation()
		close(d.exited)
	}()
	return d, nil
}

func (d *terminalDevice) write(text string) {
	_, _ = unix.Write(d.masterFD, []byte(text))
}

// appendOutput appends the output that is available now. It stops once the result exceeds maxResponseBytes.
func (d *terminalDevice) appendOutput(output []byte) []byte {
	var buffer [4096]byte
	for len(output) <= maxResponseBytes {
		count, err := unix.Read(d.masterFD, buffer[:])
		if count > 0 {
			output = append(output, buffer[:count]...)
		} else if err != unix.EINTR { //nolint:errorlint // a system call returns a bare Errno
			break
		}
	}
	return output
}

func (d *terminalDevice) isRaw() bool {
	attributes, err := unix.IoctlGetTermios(int(d.ptySlave.Fd()), getTermiosRequest)
	return err == nil && attributes.Lflag&unix.ICANON == 0
}

func (d *terminalDevice) hasExited() bool {
	select {
	case <-d.exited:
		return true
	default:
		return false
	}
}

func (d *terminalDevice) describeExit() exitDescription {
	status := formatExitStatus(d.command.ProcessState)
	return exitDescription{
		status: status, isSuccess: d.command.ProcessState.Success(), isSignal: strings.HasPrefix(status, "signal: "),
		violation: d.violation,
	}
}

func (d *terminalDevice) close() {
	d.killTree()
	d.ptyMaster.Close() // on macOS, a process does not finish exiting while its terminal has unread output
	<-d.exited
	d.ptySlave.Close()
}
