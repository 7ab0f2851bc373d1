package analysis

import (
	"context"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/hybrid"
	"example.com/tictactoe/internal/search/limits"
)

// A searchResult is the best move and the evaluation that a review has found for one position.
type searchResult struct {
	result            game.Result // result is Unknown unless it is proven.
	bestMove          game.Cell   // bestMove is NoCell if no move is known.
	evalAfterBestMove Evaluation
	costLimit         limits.Cost // costLimit is the limit of the search that produced this result.

	// isVerifiedAlternative is set by findBestAlternative: bestMove is not the played move, and the search has tried
	// to refute it.
	isVerifiedAlternative bool
}

func provenSearchResult(result game.Result, bestMove game.Cell, costLimit limits.Cost) searchResult {
	return searchResult{
		result: result, bestMove: bestMove, evalAfterBestMove: provenEvaluation(result), costLimit: costLimit,
	}
}

// variationPrefix returns a slice that holds r.bestMove, or nil if no move is known.
func (r searchResult) variationPrefix() []game.Cell {
	if r.bestMove == game.NoCell {
		return nil
	}
	return []game.Cell{r.bestMove}
}

// evaluate proves or estimates p within costLimit.
func (a *Analyzer) evaluate(ctx context.Context, p game.Position, costLimit limits.Cost) searchResult {
	hybridResult := a.SolveOrEstimate(ctx, p, limits.Limits{Cost: &costLimit}, hybrid.AnalysisSolverFraction)
	if hybridResult.Result != game.Unknown {
		return provenSearchResult(hybridResult.Result, hybridResult.Move, costLimit)
	}
	return searchResult{
		bestMove:          hybridResult.Estimate.BestMove,
		evalAfterBestMove: estimatedEvaluation(p.Turn(), hybrid.ToExpectedScore(hybridResult.Estimate.Score)),
		costLimit:         costLimit,
	}
}

// These factors give the extra cost of trying to refute a move, as a multiple of the cost limit of the evaluation
// before it. A move whose expected score is at most riskyMoveScore is far more likely to lose by force, so it gets
// more.
const (
	refutationCostFactor      = 3
	riskyRefutationCostFactor = 9
	riskyMoveScore            = 0.18
)

// evaluateAndVerify evaluates p, the position after a move that the review may recommend. If the estimate leaves the
// game undecided, the solver gets up to maxExtraCost to refute the move, because the engine misses many long wins.
func (a *Analyzer) evaluateAndVerify(ctx context.Context, p game.Position,
	costLimit, maxExtraCost limits.Cost,
) searchResult {
	initialResult := a.evaluate(ctx, p, costLimit)
	eval := initialResult.evalAfterBestMove
	if initialResult.result != game.Unknown || eval.IsLostFor(game.X) || eval.IsLostFor(game.O) || maxExtraCost == 0 {
		return initialResult
	}
	costFactor := limits.Cost(refutationCostFactor)
	if eval.ExpectedScoreFor(p.Turn().Other()) <= riskyMoveScore {
		costFactor = riskyRefutationCostFactor
	}
	a.Solver.Forget() // A proof search seldom leaves an unproductive subtree, so restart it with an empty table.
	proofCtx := limits.WithCost(ctx, min(costFactor*costLimit, maxExtraCost))
	if solution := a.Solver.Solve(proofCtx, p); solution.Result != game.Unknown {
		return provenSearchResult(solution.Result, solution.Move, costLimit)
	}
	return initialResult
}

// findBestAlternative returns the best move in playedMove.PositionBefore other than playedMove.Cell. priorResult is the
// earlier search result for that position. It tries to refute the engine's candidates in order, until one keeps
// approximately its estimated score.
func (a *Analyzer) findBestAlternative(ctx context.Context, playedMove ReviewedMove, priorResult searchResult,
	costLimit, maxExtraCost limits.Cost,
) searchResult {
	const maxCandidates, scoreTolerance = 4, 0.1
	p, mover := playedMove.PositionBefore, playedMove.Mover()
	if priorResult.result != game.Unknown && priorResult.bestMove == game.NoCell {
		priorResult.bestMove = a.Solver.Solve(limits.WithCost(ctx, costLimit), p).Move
	}
	if priorResult.result != game.Unknown && priorResult.bestMove != game.NoCell &&
		priorResult.bestMove != playedMove.Cell {
		priorResult.isVerifiedAlternative = true
		return priorResult
	}

	alternative := searchResult{
		result: priorResult.result, evalAfterBestMove: provenEvaluation(game.WinFor(mover.Other())),
		costLimit: costLimit, isVerifiedAlternative: true,
	}
	isImprovement := func(eval Evaluation) bool {
		return alternative.bestMove == game.NoCell ||
			eval.ExpectedScoreFor(mover) > alternative.evalAfterBestMove.ExpectedScoreFor(mover)
	}
	excludedMoves := []game.Cell{playedMove.Cell}
	for range maxCandidates {
		candidate := a.Engine.Search(ctx, p, limits.Limits{Cost: new(costLimit / 2)}, excludedMoves...)
		engineEval := estimatedEvaluation(mover, hybrid.ToExpectedScore(candidate.Score))
		if candidate.BestMove == game.NoCell || !isImprovement(engineEval) {
			break
		}
		verifiedEval := engineEval
		if !engineEval.IsLostFor(mover) { // A losing move is never recommended, so it needs no verification.
			nextPosition, _ := p.MakeMove(candidate.BestMove)
			verifiedEval = a.evaluateAndVerify(ctx, nextPosition, costLimit, maxExtraCost).evalAfterBestMove
		}
		if isImprovement(verifiedEval) {
			alternative.bestMove, alternative.evalAfterBestMove = candidate.BestMove, verifiedEval
		}
		isWithinTolerance := verifiedEval.ExpectedScoreFor(mover) >= engineEval.ExpectedScoreFor(mover)-scoreTolerance
		if engineEval.IsLostFor(mover) || isWithinTolerance && !verifiedEval.IsLostFor(mover) {
			break
		}
		excludedMoves = append(excludedMoves, candidate.BestMove)
	}
	if result := alternative.evalAfterBestMove.Result; result.Winner() == mover {
		alternative.result = result
	}
	return alternative
}
