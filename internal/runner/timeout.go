package runner

import (
	"context"
	"sync"
	"time"
)

// SlowResponseThreshold is the response time after which a warning says that the program is slow.
const SlowResponseThreshold = 5 * time.Second

// tickInterval is the granularity with which a program's elapsed time is counted.
const tickInterval = 50 * time.Millisecond

// A diagnoseFunc examines a program that has not answered yet. It returns a fault if no answer will come, or else nil.
type diagnoseFunc func(context.Context) *Fault

// RunWithTimeout calls exchange, which blocks on the program's I/O. If timeout expires first, or if diagnose (which may
// be nil) finds that no answer will come, it kills the program and returns that fault.
func (r *Runner) RunWithTimeout(
	ctx context.Context, timeout time.Duration, diagnose diagnoseFunc, exchange func() error,
) error {
	exchangeCtx, cancel := context.WithCancelCause(ctx)
	stopKillCallback := context.AfterFunc(exchangeCtx, r.process.kill)

	// The watchdog starts after a delay, so that an immediate answer, the common case, costs no goroutine.
	var watchdogs sync.WaitGroup
	watchdogDelay := min(tickInterval, timeout/2)
	watchdogs.Add(1)
	watchdogTimer := time.AfterFunc(watchdogDelay, func() {
		defer watchdogs.Done()
		if diagnose != nil {
			watchdogs.Go(func() {
				if fault := diagnose(exchangeCtx); fault != nil {
					cancel(fault)
				}
			})
		}
		if r.waitForTimeout(exchangeCtx, timeout-watchdogDelay) {
			cancel(Faultf(FaultTimeout, "gave no answer in %v", timeout).
				withAdvice("Look for an infinite loop or a missing flush, or give it a longer --bot-time"))
		}
	})

	err := exchange()
	if !stopKillCallback() {
		err = context.Cause(exchangeCtx)
	}
	cancel(nil)
	if !watchdogTimer.Stop() {
		watchdogs.Wait()
	}
	return err
}

// waitForTimeout reports whether timeout expired before ctx ended. It warns at SlowResponseThreshold.
func (r *Runner) waitForTimeout(ctx context.Context, timeout time.Duration) bool {
	wait := func(duration time.Duration) bool {
		if duration > SlowResponseThreshold && r.process.waitActiveTime(ctx, SlowResponseThreshold, nil) {
			r.warnOnce("is slow to answer. The timeout is --bot-time")
			duration -= SlowResponseThreshold
		}
		return r.process.waitActiveTime(ctx, duration, nil)
	}
	pid := r.process.command.Process.Pid
	return waitExcludingRunQueue(timeout, wait, func() map[string]time.Duration { return readRunQueueWaits(pid) })
}

// maxTimeoutFactor limits how far waiting for a core extends a timeout, since a program's own threads can cause that.
const maxTimeoutFactor = 10

// waitExcludingRunQueue calls wait until timeout has passed, not counting the longest time that any one thread of the
// program has waited for a core meanwhile. So a busy machine doesn't turn a slow program into a faulty one.
// It returns false as soon as wait does.
func waitExcludingRunQueue(timeout time.Duration, wait func(time.Duration) bool,
	readWaits func() map[string]time.Duration,
) bool {
	initialWaits := readWaits()
	for elapsed, remaining := time.Duration(0), timeout; ; {
		if !wait(remaining) {
			return false
		}
		elapsed += remaining
		var longestWait time.Duration
		for thread, totalWait := range readWaits() {
			longestWait = max(longestWait, totalWait-initialWaits[thread])
		}
		if remaining = min(timeout+longestWait, maxTimeoutFactor*timeout) - elapsed; remaining < tickInterval {
			return true
		}
	}
}

// waitActiveTime waits until the process has had duration in which to run, and returns true. It returns false as soon
// as ctx ends or done is closed.
//
// Time in which we block the process is not charged to it. Time is counted in ticks, and a tick is skipped if it takes
// far too long (we were suspended by Ctrl-Z), or if one stderr write is blocked throughout it (a pager reads stderr).
func (p *process) waitActiveTime(ctx context.Context, duration time.Duration, done <-chan struct{}) bool {
	for duration > 0 {
		tickStart, wasStderrBlocked := time.Now(), p.stderr.watchForBlockedWrite()
		select {
		case <-ctx.Done():
			return false
		case <-done:
			return false
		case <-time.After(min(duration, tickInterval)):
		}
		if elapsed := time.Since(tickStart); elapsed < 5*tickInterval && !wasStderrBlocked() {
			duration -= elapsed
		}
	}
	return true
}
