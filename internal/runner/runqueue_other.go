//go:build !linux

package runner

import "time"

// readRunQueueWaits returns no waits, because only Linux reports how long a thread has waited for a core.
func readRunQueueWaits(int) map[string]time.Duration {
	return nil
}
