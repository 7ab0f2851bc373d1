// Package hybrid runs the solver on a position first, and the engine if the solver proves no result.
//
// Each method takes explicit [limits.Limits] and divides them between the two. The engine receives its part as a
// parameter. The methods of the public solver take only a context, so its part is applied to a derived context, as
// package limits describes. A deadline or an enclosing cost budget in the caller's context applies as well.
package hybrid

import (
	"context"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/solver"
)

// A Searcher combines a solver and an engine. It is not safe for concurrent use. The zero value is ready to use.
type Searcher struct {
	Solver solver.Solver
	Engine engine.Engine
}

// SetMemoryLimit limits the total size of the transposition tables to maxBytes.
// It does not shrink solver tables that are already larger.
func (s *Searcher) SetMemoryLimit(maxBytes int) {
	s.Solver.MaxBytes, s.Engine.MaxBytes = maxBytes-maxBytes/4, maxBytes/4
}

// SetCores sets the number of cores that each search uses.
func (s *Searcher) SetCores(coreCount int) {
	s.Solver.Cores, s.Engine.Cores = coreCount, coreCount
}

// Reset clears the transposition tables, so that the next result does not depend on earlier searches.
func (s *Searcher) Reset() {
	s.Solver.Forget()
	s.Engine.Reset()
}

// A SolverFraction is the fraction of the limits that the solver gets on a large board.
type SolverFraction float64

const (
	// PlaySolverFraction is the solver's fraction when choosing a move: the engine finds most wins without a proof.
	PlaySolverFraction SolverFraction = 1.0 / 16
	// AnalysisSolverFraction is the solver's fraction for hints and reviews, which report only proven wins.
	AnalysisSolverFraction SolverFraction = 0.6

	// smallBoardSolverFraction replaces PlaySolverFraction and AnalysisSolverFraction on a small board, where a proof
	// is likely.
	smallBoardSolverFraction SolverFraction = 0.8
	// maxMateDistanceFraction caps the fraction of the limits for computing the number of plies to the end of
	// the game once the result is proven.
	maxMateDistanceFraction SolverFraction = 0.1
)

// maxMateDistanceCost keeps a move in a proven position to about two seconds, however long the limits are.
const maxMateDistanceCost = 2000 * limits.CostPerMillisecond

// withSolverLimits returns a context with the solver's fraction of the remaining limits of ctx.
func withSolverLimits(ctx context.Context, p game.Position,
	fraction SolverFraction) (context.Context, context.CancelFunc) {
	if p.Board().Count(game.Empty) <= solver.SmallBoard {
		fraction = smallBoardSolverFraction
	}
	return limits.WithFraction(ctx, float64(fraction))
}

// A SearchResult holds the solver's solution and, if that has no result, the engine's estimate.
type SearchResult struct {
	solver.Solution
	Estimate engine.SearchInfo
}

// SolveOrEstimate runs the solver on p. If that proves no result, it runs the engine with the remaining limits.
func (s *Searcher) SolveOrEstimate(ctx context.Context, p game.Position, searchLimits limits.Limits,
	fraction SolverFraction) SearchResult {
	ctx, cancel := searchLimits.Apply(ctx)
	defer cancel()
	solverCtx, cancelSolver := withSolverLimits(ctx, p, fraction)
	defer cancelSolver()
	result := SearchResult{Solution: s.Solver.Solve(solverCtx, p)}
	switch {
	case result.Result != game.Unknown:
	case result.Move != game.NoCell:
		result.Estimate = s.estimateWithSafeMove(ctx, p, result.Move)
	default:
		result.Estimate = s.Engine.Search(ctx, p, limits.Remaining(ctx))
	}
	return result
}

// estimateWithSafeMove runs the engine on a position in which safeMove is proven not to lose.
// It replaces the engine's best move with safeMove unless the solver proves that the former does not lose either.
// The score remains that of the engine's move.
func (s *Searcher) estimateWithSafeMove(ctx context.Context, p game.Position, safeMove game.Cell) engine.SearchInfo {
	estimate, opponent := s.Engine.Search(ctx, p, limits.Remaining(ctx).Scale(0.5)), p.Turn().Other()
	childPosition, _ := p.MakeMove(estimate.BestMove)
	childSolution := s.Solver.Solve(ctx, childPosition)
	mayLose := childSolution.Result == game.Unknown && childSolution.CannotWin != opponent
	if estimate.BestMove != safeMove && (mayLose || childSolution.Result == game.WinFor(opponent)) {
		estimate.BestMove, estimate.PrincipalVariation = safeMove, []game.Cell{safeMove}
	}
	return estimate
}

// BestMoves returns the fastest wins, the draws or the slowest losses of an unfinished position, as far as they can be
// proven within searchLimits. Without a proof it returns the engine's best move alone, with the result [game.Unknown].
func (s *Searcher) BestMoves(ctx context.Context, p game.Position, searchLimits limits.Limits,
	fraction SolverFraction) []solver.Value {
	ctx, cancel := searchLimits.Apply(ctx)
	defer cancel()
	result := s.SolveOrEstimate(ctx, p, limits.Remaining(ctx), fraction)
	if result.Result == game.Unknown {
		return []solver.Value{{Cell: result.Estimate.BestMove}}
	}
	mateDistanceCtx, cancelMateDistance := withSolverLimits(ctx, p, min(fraction, maxMateDistanceFraction))
	defer cancelMateDistance()
	if limits.RemainingCost(mateDistanceCtx) > maxMateDistanceCost {
		mateDistanceCtx = limits.WithCost(mateDistanceCtx, maxMateDistanceCost)
	}
	bestMoves := s.Solver.Best(mateDistanceCtx, p)
	if isLoss := result.Result == game.WinFor(p.Turn().Other()); isLoss && bestMoves[0].Plies == 0 {
		// The solver reached its limit before it found the slowest loss, so let the engine choose the move.
		return []solver.Value{{Cell: s.Engine.Search(ctx, p, limits.Remaining(ctx)).BestMove, Result: result.Result}}
	}
	return bestMoves
}
