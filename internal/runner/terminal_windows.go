package runner

import (
	"fmt"
	"sync"
	"syscall"
	"time"

	"github.com/charmbracelet/x/conpty"
	"golang.org/x/sys/windows"
)

// A terminalDevice is a ConPTY with the job object of the process tree that runs on it.
type terminalDevice struct {
	console      *conpty.ConPty
	job, process windows.Handle

	mu     sync.Mutex
	output []byte // output holds the console output that appendOutput has not returned yet.
}

func (w *workspace) startOnTerminal(launch launchCommand) (*terminalDevice, error) {
	command := w.buildCommand(launch)
	if command.Err != nil {
		return nil, command.Err
	}
	console, err := conpty.New(TerminalColumns, TerminalRows, 0)
	if err != nil {
		return nil, err
	}
	d := &terminalDevice{console: console}
	go d.readConsole()
	if d.job, err = createJob(); err == nil {
		var processHandle uintptr
		_, processHandle, err = console.Spawn(command.Path, command.Args, &syscall.ProcAttr{
			Dir: command.Dir,
			Env: command.Environ(),
			Sys: &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED},
		})
		d.process = windows.Handle(processHandle)
	}
	if err == nil {
		err = resumeInJob(d.job, d.process)
	}
	if err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

// readConsole reads until the console is closed, since closing it blocks while output is unread.
func (d *terminalDevice) readConsole() {
	buffer := make([]byte, 4096)
	for {
		count, err := d.console.Read(buffer)
		if err != nil {
			return
		}
		d.mu.Lock()
		if len(d.output) <= maxResponseBytes {
			d.output = append(d.output, buffer[:count]...)
		}
		d.mu.Unlock()
	}
}

func (d *terminalDevice) write(text string) {
	_, _ = d.console.Write([]byte(text))
}

func (d *terminalDevice) appendOutput(output []byte) []byte {
	d.mu.Lock()
	defer d.mu.Unlock()
	output, d.output = append(output, d.output...), nil
	return output
}

// isRaw returns false, since a console's mode is visible only to the processes that are attached to it.
func (d *terminalDevice) isRaw() bool {
	return false
}

func (d *terminalDevice) hasExited() bool {
	const renderDelay = 200 * time.Millisecond // the console renders a program's last output after it has exited
	if event, _ := windows.WaitForSingleObject(d.process, 0); event != windows.WAIT_OBJECT_0 {
		return false
	}
	time.Sleep(renderDelay)
	return true
}

func (d *terminalDevice) describeExit() exitDescription {
	const severityMask, severityError = 0xF0000000, 0xC0000000 // These are the severity bits of an NTSTATUS.
	var code uint32
	_ = windows.GetExitCodeProcess(d.process, &code) // The process handle is valid until d.close.
	return exitDescription{
		status:    fmt.Sprintf("exit status %#x", code),
		isSuccess: code == 0,
		isSignal:  code&severityMask == severityError,
	}
}

func (d *terminalDevice) detectInputWait() inputWaitEvidence {
	return inputWaitUnknown
}

func (d *terminalDevice) measureCPUTime() time.Duration {
	return 0
}

func (d *terminalDevice) close() {
	const exitTimeoutMillis = 2000
	_ = windows.CloseHandle(d.job)
	if d.process != 0 {
		_ = windows.TerminateProcess(d.process, 1) // The process may not have been assigned to the job object.
		_, _ = windows.WaitForSingleObject(d.process, exitTimeoutMillis)
		_ = windows.CloseHandle(d.process)
	}
	_ = d.console.Close()
}
