package runner

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"example.com/tictactoe/internal/runner/sandbox"
)

// startProcessTree starts command in a job object, which its descendants inherit. They are all killed when the
// job's handle is closed, which Windows also does when this process exits.
func startProcessTree(command *exec.Cmd, _ string, _ *sandbox.Policy) (processTree, error) {
	job, err := createJob()
	kill := func() { _ = windows.CloseHandle(job) }

	// The program starts suspended, so that it cannot create a child outside the job. A new process group blocks
	// Ctrl-C.
	command.SysProcAttr = &syscall.SysProcAttr{
		CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP,
	}
	if err == nil {
		err = command.Start()
	}
	if err == nil {
		_ = command.Process.WithHandle(func(process uintptr) { err = resumeInJob(job, windows.Handle(process)) })
		if err != nil {
			_ = command.Process.Kill()
		}
	}
	if err != nil {
		kill()
	}
	return processTree{kill: kill, readViolation: func() string { return "" }}, err
}

// createJob returns a job object that kills its processes when it is closed. The caller closes it, also on error.
func createJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return job, err
}

// resumeInJob assigns a suspended process to job, and resumes it.
func resumeInJob(job, process windows.Handle) error {
	err := windows.AssignProcessToJobObject(job, process)
	if err == nil {
		_, _, _ = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(uintptr(process))
	}
	return err
}

func formatExitStatus(state *os.ProcessState) string {
	return state.String()
}
