//go:build unix && !linux

package runner

import (
	"time"

	"golang.org/x/sys/unix"
)

const getTermiosRequest = unix.TIOCGETA

// Only Linux reports the system call in which a process is blocked. Other systems use ReadLimits.QuietPeriod.

func (d *terminalDevice) detectInputWait() inputWaitEvidence {
	return inputWaitUnknown
}

func (d *terminalDevice) measureCPUTime() time.Duration {
	return 0
}
