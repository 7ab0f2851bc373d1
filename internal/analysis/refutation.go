package analysis

import (
	"context"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/solver"
)

// explainBadMove sets the explanation, the alternatives and both variations of a bad move.
// resultAfter is the search result for move.PositionAfter.
//
// A forced win has to be proven again to extract its variation, so that search gets twice the cost limit of the
// original proof in addition to costLimit.
func (a *Analyzer) explainBadMove(ctx context.Context, move *ReviewedMove, resultAfter searchResult,
	costLimit limits.Cost,
) {
	mover, distanceCtx := move.Mover(), limits.WithCost(ctx, costLimit/4)
	alternatives := a.findAlternatives(distanceCtx, move)
	playedValue := solver.Value{Cell: move.Cell, Result: move.EvalAfter.Result}
	if playedValue.Result.Winner() != game.Empty {
		if replies := a.Solver.Best(distanceCtx, move.PositionAfter); len(replies) > 0 && replies[0].Plies > 0 {
			playedValue.Plies = 1 + replies[0].Plies
		}
	}
	values := slices.Concat(alternatives, []solver.Value{playedValue})
	explanations := a.explainer.Explain(move.PositionBefore, move.EvalBefore.Result, values...)
	move.Alternatives, move.Explanation = explanations[:len(alternatives)], explanations[len(alternatives)]

	if playedValue.Result.Winner() == mover.Other() {
		prefix := move.Explanation.ForcedContinuation()
		if prefix == nil && playedValue.Plies == 0 {
			prefix = resultAfter.variationPrefix()
		}
		proofCtx := limits.WithCost(ctx, costLimit+2*resultAfter.costLimit)
		move.Refutation = a.findWinningVariation(proofCtx, move.PositionAfter, playedValue.Plies > 0, prefix...)
	}
	if move.Refutation.Moves == nil {
		move.Refutation = a.estimateVariation(move.PositionAfter, resultAfter.variationPrefix()...)
	}

	bestAlternative := move.Alternatives[0]
	if bestAlternative.Result.Winner() == mover {
		proofCtx := limits.WithCost(ctx, costLimit+2*move.baselineResult.costLimit)
		move.AlternativeVariation = a.findWinStartingWith(proofCtx, move.PositionBefore, bestAlternative)
	}
	if move.AlternativeVariation.Moves == nil {
		move.AlternativeVariation = a.estimateVariation(move.PositionBefore, bestAlternative.Cell)
	}
}

// findAlternatives returns the moves to recommend instead of a bad move: all the best moves if the solver proves them
// within the budget of ctx, and otherwise the one alternative that the review verified.
func (a *Analyzer) findAlternatives(ctx context.Context, move *ReviewedMove) []solver.Value {
	if move.EvalBefore.IsProven() {
		isPlayedMove := func(v solver.Value) bool { return v.Cell == move.Cell }
		bestMoves := slices.DeleteFunc(a.solveBestMoves(ctx, move.PositionBefore, 0.6), isPlayedMove)
		if len(bestMoves) > 0 {
			return bestMoves
		}
	}
	return []solver.Value{{Cell: move.baselineResult.bestMove, Result: move.baselineResult.evalAfterBestMove.Result}}
}
