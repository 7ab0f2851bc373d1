package app

import "context"

// A job runs outside the controller's goroutine, and must not touch the controller's state. It returns a function
// that applies its result in the controller's goroutine. That function is not called if the job was cancelled.
type job func(ctx context.Context) (applyResult func())

// A singleJobRunner runs at most one job at a time. The zero value is idle.
type singleJobRunner struct {
	key    any // key is a comparable value that identifies the running job, or nil if there is none.
	cancel context.CancelFunc
	done   chan struct{} // done is closed when the last job has returned.
}

// ensureJob starts run in runner, unless the job with that key is running already. It cancels any other job.
func (c *Controller) ensureJob(runner *singleJobRunner, key any, run job) {
	if runner.key == key {
		return
	}
	runner.cancelJob()
	ctx, cancel := context.WithCancel(c.jobContext)
	previousJobDone, done := runner.done, make(chan struct{})
	*runner = singleJobRunner{key, cancel, done}
	c.jobGroup.Go(func() {
		if previousJobDone != nil {
			// A cancelled search takes a moment to return, and this job may use the same player or coach.
			<-previousJobDone
		}
		applyResult := run(ctx)
		close(done)
		c.updateUnlessCancelled(ctx, func() {
			runner.cancelJob()
			applyResult()
		})
	})
}

// cancelJob cancels the running job, if there is one, so that its result is discarded.
func (runner *singleJobRunner) cancelJob() {
	if runner.key != nil {
		runner.cancel()
		runner.key = nil
	}
}
