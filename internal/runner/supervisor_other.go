//go:build unix && !linux

package runner

import (
	"os"
	"syscall"
)

// Only Linux has subreapers. Elsewhere, a descendant that leaves the program's process group survives it.

func currentExecutablePath() string {
	path, _ := os.Executable() // If the path is unknown, starting the supervisor reports the error.
	return path
}

func becomeSubreaper() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}

func killOrphans() {}
