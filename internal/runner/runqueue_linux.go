package runner

import (
	"fmt"
	"time"

	"example.com/tictactoe/internal/runner/sandbox"
)

// readRunQueueWaits returns how long each thread of the process tree at rootPID has waited for a core in total.
// The key identifies the thread.
func readRunQueueWaits(rootPID int) map[string]time.Duration {
	waits := map[string]time.Duration{}
	for process := range sandbox.WalkProcessTrees(rootPID) {
		for _, directory := range process.ThreadDirectories {
			var runTime, waitTime time.Duration
			if _, err := fmt.Sscan(sandbox.ReadProcFile(directory+"schedstat"), &runTime, &waitTime); err == nil {
				waits[directory] = waitTime
			}
		}
	}
	return waits
}
