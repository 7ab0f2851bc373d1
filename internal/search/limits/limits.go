// Package limits bounds a search by wall-clock time, by deterministic cost, or by both.
//
// The engine and package hybrid take a [Limits] parameter. [Limits.Apply] turns it into a derived context: the move
// time becomes the deadline, and the cost limit becomes a budget that a [Meter] charges. The context is the carrier
// for two reasons. The methods of the public solver take nothing but a context. And budgets must nest as deadlines do:
// a search also stops when an enclosing budget is exhausted, and its cost is charged to every enclosing budget, so that
// consecutive searches can share one limit.
//
// A single-threaded search that is limited only by cost returns the same result on every run.
package limits

import (
	"context"
	"math"
	"sync/atomic"
	"time"
)

// Cost measures search effort in lines examined. Unlike time, it is the same on every run and every machine.
type Cost int64

const (
	// CostPerMillisecond is the approximate cost that one core incurs in a millisecond.
	CostPerMillisecond Cost = 40_000
	// UnlimitedCost exceeds the cost of any search.
	UnlimitedCost Cost = math.MaxInt64 / 4
)

// Limits bound one search, which stops at the first limit that it reaches.
//
// A nil field sets no limit. The fields are pointers because limits are often computed, and one that rounds down to
// zero must stop the search at once instead of removing the limit.
type Limits struct {
	MoveTime *time.Duration
	Cost     *Cost // Cost limits the sum of the costs of all cores.
}

// Remaining returns the time and the cost that ctx still allows.
func Remaining(ctx context.Context) Limits {
	var remaining Limits
	if deadline, ok := ctx.Deadline(); ok {
		remaining.MoveTime = new(time.Until(deadline))
	}
	if b := budgetFromContext(ctx); b != nil {
		remaining.Cost = new(b.remainingCost())
	}
	return remaining
}

// Scale returns the limits multiplied by fraction.
func (l Limits) Scale(fraction float64) Limits {
	if l.MoveTime != nil {
		l.MoveTime = new(time.Duration(fraction * float64(*l.MoveTime)))
	}
	if l.Cost != nil {
		l.Cost = new(Cost(fraction * float64(*l.Cost)))
	}
	return l
}

// Apply returns a context that expires at these limits or at those of ctx, whichever come first.
// The move time starts now.
func (l Limits) Apply(ctx context.Context) (context.Context, context.CancelFunc) {
	if l.Cost != nil {
		ctx = WithCost(ctx, *l.Cost)
	}
	if l.MoveTime != nil {
		return context.WithTimeout(ctx, *l.MoveTime)
	}
	return ctx, func() {}
}

// WithCost returns a context in which the total cost of all searches is limited to approximately maxCost.
func WithCost(ctx context.Context, maxCost Cost) context.Context {
	b := &costBudget{parent: budgetFromContext(ctx)}
	b.remainingBalance.Store(int64(maxCost))
	return context.WithValue(ctx, budgetContextKey{}, b)
}

// WithFraction returns a context that is limited to a fraction of the remaining time and cost of ctx.
func WithFraction(ctx context.Context, fraction float64) (context.Context, context.CancelFunc) {
	return Remaining(ctx).Scale(fraction).Apply(ctx)
}

// RemainingCost returns the cost that ctx still allows. If ctx has only a deadline, it estimates the cost from that.
func RemainingCost(ctx context.Context) Cost {
	b := budgetFromContext(ctx)
	if deadline, ok := ctx.Deadline(); ok && b == nil {
		return Cost(time.Until(deadline).Milliseconds()+1) * CostPerMillisecond
	}
	return b.remainingCost()
}

// Expired reports whether ctx is cancelled, is past its deadline, or has exhausted its cost budget.
func Expired(ctx context.Context) bool {
	// On a single busy core the context's timer fires 10 ms late or more, so compare the deadline with the clock too.
	deadline, hasDeadline := ctx.Deadline()
	isPastDeadline := hasDeadline && time.Until(deadline) <= 0
	return ctx.Err() != nil || isPastDeadline || budgetFromContext(ctx).remainingCost() <= 0
}

// A costBudget is the cost that may still be spent. A charge also applies to every ancestor. A nil budget is unlimited.
type costBudget struct {
	remainingBalance atomic.Int64
	parent           *costBudget
}

type budgetContextKey struct{}

// budgetFromContext returns the innermost budget of ctx, or nil if ctx has no cost limit.
func budgetFromContext(ctx context.Context) *costBudget {
	b, _ := ctx.Value(budgetContextKey{}).(*costBudget)
	return b
}

func (b *costBudget) remainingCost() Cost {
	if b == nil {
		return UnlimitedCost
	}
	return min(Cost(b.remainingBalance.Load()), b.parent.remainingCost())
}

func (b *costBudget) charge(cost Cost) {
	for ; b != nil; b = b.parent {
		b.remainingBalance.Add(-int64(cost))
	}
}
