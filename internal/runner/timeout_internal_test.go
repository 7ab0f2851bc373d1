package runner

import (
	"os"
	"runtime"
	"testing"
	"time"
)

func TestTimeoutIsExtendedByRunQueueWait(t *testing.T) {
	const timeout = time.Minute
	for name, test := range map[string]struct {
		waitShare              float64
		minElapsed, maxElapsed time.Duration
	}{
		"an idle machine": {0, timeout, timeout},
		"half of a core":  {0.5, 2*timeout - time.Second, 2 * timeout},
		"no core at all":  {1, maxTimeoutFactor * timeout, maxTimeoutFactor * timeout},
	} {
		var elapsed time.Duration
		readWaits := func() map[string]time.Duration {
			wait := time.Duration(test.waitShare * float64(elapsed))
			return map[string]time.Duration{"main": time.Hour + wait, "second": wait / 2}
		}
		wait := func(duration time.Duration) bool { elapsed += duration; return true }
		if !waitExcludingRunQueue(timeout, wait, readWaits) || elapsed < test.minElapsed || elapsed > test.maxElapsed {
			t.Errorf("with %s, the timeout expired after %v", name, elapsed)
		}
	}
}

func TestReadRunQueueWaitsFindsOwnThreads(t *testing.T) {
	if _, err := os.Stat("/proc/self/schedstat"); err != nil || runtime.GOOS != "linux" {
		t.Skip(runtime.GOOS, "has no scheduler statistics here")
	}
	if waits := readRunQueueWaits(os.Getpid()); len(waits) < 2 {
		t.Errorf("got %v, expected an entry for each thread", waits)
	}
}
