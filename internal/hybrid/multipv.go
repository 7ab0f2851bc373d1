package hybrid

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/solver"
)

const (
	maxEstimatedMoves = 5           // maxEstimatedMoves is the number of moves per position that the engine estimates.
	maxEstimateTime   = time.Second // maxEstimateTime limits the total time for estimating the moves of one position.
)

// AnalyzeMoves solves as many moves of p as searchLimits allow, and estimates the best few of the unproven ones.
func (s *Searcher) AnalyzeMoves(ctx context.Context, p game.Position,
	searchLimits limits.Limits) (solver.Analysis, []engine.SearchInfo) {
	ctx, cancel := searchLimits.Apply(ctx)
	defer cancel()

	// A short first pass produces the estimates, so that they exist even if the second pass is interrupted.
	// On most small boards the solver proves every move in its half of the first pass, and the engine never runs.
	firstPassCtx, cancel := context.WithTimeout(ctx, 2*maxEstimateTime)
	defer cancel()
	firstPassCtx, cancel = limits.WithFraction(firstPassCtx, 0.8)
	defer cancel()
	solverCtx, cancel := limits.WithFraction(firstPassCtx, 0.5)
	defer cancel()

	analysis := s.Solver.Analyze(solverCtx, p)
	estimates := s.estimateBestMoves(firstPassCtx, p, analysis.Moves)
	lacksResultOrDistance := func(v solver.Value) bool { return v.Result != game.Draw && v.Plies == 0 }
	if slices.ContainsFunc(analysis.Moves, lacksResultOrDistance) {
		analysis = mergeAnalyses(analysis, s.Solver.Analyze(ctx, p))
	}
	return analysis, estimates
}

// estimateBestMoves is a multi-PV search over the unproven moves: each search excludes the best moves found before it.
func (s *Searcher) estimateBestMoves(ctx context.Context, p game.Position, moves []solver.Value) []engine.SearchInfo {
	var excludedMoves []game.Cell
	for _, v := range moves {
		if v.Result != game.Unknown {
			excludedMoves = append(excludedMoves, v.Cell)
		}
	}
	var estimates []engine.SearchInfo
	for len(estimates) < maxEstimatedMoves && len(excludedMoves) < len(moves) {
		moveLimits := limits.Remaining(ctx).Scale(1 / float64(maxEstimatedMoves-len(estimates)))
		estimate := s.Engine.Search(ctx, p, moveLimits, excludedMoves...)
		if estimate.BestMove == game.NoCell {
			break
		}
		estimates, excludedMoves = append(estimates, estimate), append(excludedMoves, estimate.BestMove)
	}
	return estimates
}

// mergeAnalyses returns secondPass, completed with the results and distances that only firstPass proved.
func mergeAnalyses(firstPass, secondPass solver.Analysis) solver.Analysis {
	for i, v := range firstPass.Moves {
		if secondPass.Moves[i].Result == game.Unknown || v.Plies > 0 {
			secondPass.Moves[i] = v
		}
	}
	secondPass.Result = cmp.Or(secondPass.Result, firstPass.Result)
	return secondPass
}
