package opponent

import (
	"context"
	"time"

	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/player"
)

const (
	// limitedLevelCost limits a step of swap2 at levels 1 to 9, so that it is the same on every machine.
	limitedLevelCost limits.Cost = 128_000 * engine.NodeCost
	// limitedChoiceCost limits the search from which those levels choose a side, to that of a move at level 8.
	// A search much deeper than a proposal's would find its bias, and so favor the second player.
	limitedChoiceCost limits.Cost = 4000 * engine.NodeCost
	// perfectLevelCost and maxStepTime limit a step of swap2 at level 10. More hardly makes an opening more level.
	perfectLevelCost limits.Cost = 1_000_000 * engine.NodeCost
	maxStepTime                  = 2 * time.Second
	// maxIndifferentScore is the largest advantage for which a level prefers neither side, and places two marks.
	maxIndifferentScore engine.Score = 10
)

// choiceErrors is indexed by level. It holds the standard deviation of the random error in the score from which a level
// chooses its side. Level 1 chooses at random, and level 10 by its search alone.
var choiceErrors = [...]float64{1: 1e6, 2: 600, 3: 400, 4: 250, 5: 160, 6: 110, 7: 70, 8: 40, 9: 20, 10: 0}

// playSwap2Step returns the step of swap2 that request asks for. If ctx expires, the response is still legal.
func (l *Level) playSwap2Step(ctx context.Context, request Request, timeLimit time.Duration) Response {
	stepLimits := limits.Limits{MoveTime: &timeLimit, Cost: new(limitedLevelCost)}
	choiceLimits := limits.Limits{MoveTime: new(timeLimit / 2), Cost: new(limitedChoiceCost)}
	if l.level.Number() == player.Perfect.Number() {
		stepLimits = limits.Limits{MoveTime: new(min(timeLimit, maxStepTime)), Cost: new(perfectLevelCost)}
		choiceLimits = stepLimits.Scale(0.5) // The other half is kept for placing two marks.
	}
	ctx, cancel := stepLimits.Apply(ctx)
	defer cancel()
	scorer, p, stage := newScorer(), request.Position, request.Stage()
	switch stage {
	case swap2.PlacingThree:
		return Response{Cells: scorer.findBalancedMarks(ctx, p, swap2.FirstChoicePly-request.MarkCount(), l.rng)}
	case swap2.PlacingTwo:
		return Response{Cells: scorer.findBalancedMarks(ctx, p, swap2.SecondChoicePly-request.MarkCount(), l.rng)}
	default:
	}
	score, _ := scorer.scorePosition(ctx, p, choiceLimits)
	score += engine.Score(l.rng.NormFloat64() * choiceErrors[l.level.Number()])
	switch {
	case stage == swap2.FirstChoice && max(score, -score) <= maxIndifferentScore:
		const markCount = swap2.SecondChoicePly - swap2.FirstChoicePly
		return Response{Choice: swap2.PlaceTwo, Cells: scorer.findBalancedMarks(ctx, p, markCount, l.rng)}
	case score < 0:
		return Response{Choice: swap2.Take(p.Turn().Other())}
	}
	return Response{Choice: swap2.Take(p.Turn())}
}
