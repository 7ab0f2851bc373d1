package runner

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"example.com/tictactoe/internal/runner/sandbox"
)

// currentExecutablePath returns a path to the running binary that stays valid if its file is replaced.
func currentExecutablePath() string {
	return "/proc/self/exe"
}

// becomeSubreaper makes the kernel reparent orphaned descendants to the supervisor, so that none escapes by leaving its
// process group. It returns the child's attributes: a new session, which has no access to the user's terminal, and
// SIGKILL when the supervisor exits.
func becomeSubreaper() *syscall.SysProcAttr {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // If prctl fails, killOrphans finds no children.
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

// killOrphans kills every process that has been reparented to the supervisor.
func killOrphans() {
	for killedAny := true; killedAny; { // Repeat until none is left, because killing an orphan reparents its children.
		killedAny = false
		for _, pid := range sandbox.ReadProcess(os.Getpid()).ChildPIDs {
			if unix.Kill(pid, unix.SIGKILL) == nil {
				_, _ = unix.Wait4(pid, nil, 0, nil)
				killedAny = true
			}
		}
	}
}
