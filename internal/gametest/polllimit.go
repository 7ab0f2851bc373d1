package gametest

import "context"

// WithPollLimit returns a context whose Err returns nil for the first maxPolls calls and DeadlineExceeded after that,
// so that a search is interrupted at the same node on every run.
func WithPollLimit(ctx context.Context, maxPolls int) context.Context {
	return &pollLimitContext{ctx, maxPolls}
}

type pollLimitContext struct {
	context.Context
	remainingPolls int
}

func (c *pollLimitContext) Err() error {
	c.remainingPolls--
	if c.remainingPolls < 0 {
		return context.DeadlineExceeded
	}
	return nil
}
