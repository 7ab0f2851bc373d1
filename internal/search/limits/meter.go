package limits

import "context"

// pollIntervalCost is the cost between two checks of the context: about a tenth of a millisecond.
const pollIntervalCost Cost = 4096

// A Meter accumulates the cost of one search on one core. It polls the context only at intervals, so it is cheap enough
// to call at every node. A search can also set a lower limit for one of its steps, with [Meter.SetStepLimit].
type Meter struct {
	ctx       context.Context
	budget    *costBudget
	isExpired bool

	totalCost, stepEndCost     Cost
	lastPollCost, nextPollCost Cost
}

// NewMeter returns a meter that charges the cost budget of ctx and expires with ctx.
func NewMeter(ctx context.Context) Meter {
	b := budgetFromContext(ctx)
	return Meter{
		ctx: ctx, budget: b, stepEndCost: UnlimitedCost, nextPollCost: min(pollIntervalCost, b.remainingCost()),
	}
}

// SetStepLimit allows maxCost from now on. It replaces the previous step limit.
func (m *Meter) SetStepLimit(maxCost Cost) {
	m.stepEndCost = m.totalCost + maxCost
}

// Charge adds the cost of examining lineCount lines, plus 1 for the call, and reports whether the search may continue.
func (m *Meter) Charge(lineCount int) bool {
	m.totalCost += Cost(lineCount) + 1
	if m.totalCost >= m.nextPollCost {
		m.pollContext()
	}
	return !m.Exhausted()
}

func (m *Meter) pollContext() {
	m.budget.charge(m.totalCost - m.lastPollCost)
	m.lastPollCost, m.nextPollCost = m.totalCost, m.totalCost+min(pollIntervalCost, m.budget.remainingCost())
	m.isExpired = Expired(m.ctx)
}

// Exhausted reports whether the step limit is exceeded or the context has expired.
func (m *Meter) Exhausted() bool {
	return m.totalCost > m.stepEndCost || m.isExpired
}

// Expired reports whether the context has expired, in which case a new step limit has no effect.
func (m *Meter) Expired() bool {
	return m.isExpired
}
