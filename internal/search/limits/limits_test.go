package limits_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/internal/search/limits"
)

// exhaustBudget charges a meter until ctx expires, and returns the total cost.
func exhaustBudget(ctx context.Context) (totalCost limits.Cost) {
	for meter := limits.NewMeter(ctx); meter.Charge(0); {
		totalCost++
	}
	return totalCost + 1
}

func TestNestedCostIsChargedToParent(t *testing.T) {
	parentCtx := limits.WithCost(t.Context(), 10_000)
	childCtx, cancel := limits.WithFraction(parentCtx, 0.25)
	defer cancel()
	if got := exhaustBudget(childCtx); got != 2500 || !limits.Expired(childCtx) || limits.Expired(parentCtx) {
		t.Errorf("got cost %d in the child, expected 2500 with only the child expired", got)
	}
	if got := exhaustBudget(limits.WithCost(parentCtx, 50_000)); got != 7500 || !limits.Expired(parentCtx) {
		t.Errorf("got cost %d, expected the remaining 7500 with the parent expired", got)
	}
}

func TestWithFractionScalesDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		parentCtx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		childCtx, cancel := limits.WithFraction(parentCtx, 0.25)
		defer cancel()
		time.Sleep(249 * time.Millisecond)
		expiredEarly := limits.Expired(childCtx)
		time.Sleep(time.Millisecond)
		if expiredEarly || !limits.Expired(childCtx) || limits.Expired(parentCtx) {
			t.Error("expected only the child to expire, at exactly 250 ms")
		}
	})
}

func TestApplyDistinguishesZeroFromNoLimit(t *testing.T) {
	for name, testCase := range map[string]struct {
		limits    limits.Limits
		isExpired bool
	}{
		"no limit":       {limits.Limits{}, false},
		"zero cost":      {limits.Limits{Cost: new(limits.Cost(0))}, true},
		"zero move time": {limits.Limits{MoveTime: new(time.Duration(0))}, true},
		"positive":       {limits.Limits{MoveTime: new(time.Hour), Cost: new(limits.Cost(1))}, false},
	} {
		ctx, cancel := testCase.limits.Scale(1).Apply(t.Context())
		if got := limits.Expired(ctx); got != testCase.isExpired {
			t.Errorf("%s: got Expired %v, expected %v", name, got, testCase.isExpired)
		}
		cancel()
	}
}

func TestRemainingReturnsUnusedLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if got := limits.Remaining(t.Context()); got != (limits.Limits{}) {
			t.Errorf("got %+v without limits, expected nil fields", got)
		}
		ctx, cancel := limits.Limits{MoveTime: new(time.Second), Cost: new(limits.Cost(1000))}.Apply(t.Context())
		defer cancel()
		time.Sleep(300 * time.Millisecond)
		exhaustBudget(limits.WithCost(ctx, 400))
		if got := limits.Remaining(ctx); *got.MoveTime != 700*time.Millisecond || *got.Cost != 600 {
			t.Errorf("got %v and cost %d, expected 700ms and 600", *got.MoveTime, *got.Cost)
		}
	})
}
