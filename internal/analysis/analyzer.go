// Package analysis computes why a move is good or bad: for a hint, for every move of a position, or for a whole game.
// It uses the solver's proofs where they exist and the engine's estimates elsewhere, and every result says which.
//
// Results are data; package render formats them. This package never modifies a result after returning it, so
// several goroutines may read one concurrently.
package analysis

import (
	"cmp"
	"context"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/hybrid"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/solver"
)

// An Analyzer searches and explains one position at a time. The zero value is ready to use.
type Analyzer struct {
	hybrid.Searcher
	explainer Explainer
}

// A PositionAnalysis is the evaluation of a position and the explanation of each legal move.
type PositionAnalysis struct {
	Evaluation
	Moves []Explanation // Moves is ordered by cell.
}

// Analyze proves as many moves of p as it can before ctx expires, and estimates the best few of the others.
func (a *Analyzer) Analyze(ctx context.Context, p game.Position) PositionAnalysis {
	provenValues, estimates := a.AnalyzeMoves(ctx, p, limits.Remaining(ctx))
	return a.mergeProofsAndEstimates(p, provenValues, estimates)
}

// mergeProofsAndEstimates explains the moves in proofs, and adds their estimates to those that are unproven. If p is
// unproven, its expected score is that of its best estimated or drawing move.
func (a *Analyzer) mergeProofsAndEstimates(p game.Position, provenValues solver.Analysis,
	estimates []engine.SearchInfo,
) PositionAnalysis {
	analysis := PositionAnalysis{
		Evaluation: provenEvaluation(provenValues.Result),
		Moves:      a.explainer.Explain(p, provenValues.Result, provenValues.Moves...),
	}
	bestScore := hybrid.MinEstimatedScore
	for i := range analysis.Moves {
		move := &analysis.Moves[i]
		estimateIndex := slices.IndexFunc(estimates, func(info engine.SearchInfo) bool {
			return info.BestMove == move.Cell
		})
		if estimateIndex >= 0 && move.Result == game.Unknown {
			estimate := estimates[estimateIndex]
			move.EstimatedScore = new(hybrid.ToExpectedScore(estimate.Score))
			move.EstimatedLine, move.EstimatedDepth = estimate.PrincipalVariation, estimate.Depth
			bestScore = max(bestScore, *move.EstimatedScore)
		} else if move.Result == game.Draw {
			bestScore = max(bestScore, drawScore)
		}
	}
	if provenValues.Result == game.Unknown {
		analysis.Evaluation = estimatedEvaluation(p.Turn(), bestScore)
	}
	return analysis
}

// RankedMoves returns a copy of a.Moves, sorted from best to worst for the side to move.
func (a PositionAnalysis) RankedMoves() []Explanation {
	return slices.SortedStableFunc(slices.Values(a.Moves), compareBestFirst)
}

// compareBestFirst orders moves: fast wins, slow wins, draws and estimated moves by expected score, moves with neither
// a proof nor an estimate, slow losses, fast losses.
func compareBestFirst(a, b Explanation) int {
	sortKey := func(e Explanation) int {
		shortDistanceBonus := 1 + game.MaxCells - cmp.Or(e.Plies, game.MaxCells)
		switch e.Result {
		case game.Unknown:
			return int(100 * *cmp.Or(e.EstimatedScore, new(0.0)))
		case game.Draw:
			return 100 * drawScore
		case game.WinFor(e.Mover):
			return 100 + shortDistanceBonus
		default:
			return -shortDistanceBonus
		}
	}
	return cmp.Compare(sortKey(b), sortKey(a))
}
