package analysis

import (
	"context"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/threats"
	"example.com/tictactoe/solver"
)

// A Variation is a sequence of moves from a position.
type Variation struct {
	Start        game.Position
	Moves        []game.Cell
	Explanations []Explanation // Explanations has one entry per move.
	// IsForcedWin means that the side to move at Start is proven to win, and Moves reaches the end of the game.
	IsForcedWin bool
}

// PositionAfter returns the position after the first moveCount moves.
func (v Variation) PositionAfter(moveCount int) game.Position {
	p := v.Start
	for _, cell := range v.Moves[:moveCount] {
		p, _ = p.MakeMove(cell)
	}
	return p
}

// appendMoves adds moves and their explanations to v, and returns the position at the end of v.
func (v *Variation) appendMoves(explainer *Explainer, moves ...game.Cell) game.Position {
	p := v.PositionAfter(len(v.Moves))
	for _, cell := range moves {
		v.Moves = append(v.Moves, cell)
		v.Explanations = append(v.Explanations, explainer.Explain(p, game.Unknown, solver.Value{Cell: cell})...)
		p, _ = p.MakeMove(cell)
	}
	return p
}

// findWinStartingWith is findWinningVariation for a prefix of winningMove and its forced continuation.
func (a *Analyzer) findWinStartingWith(ctx context.Context, startPosition game.Position,
	winningMove Explanation) Variation {
	prefix := slices.Insert(winningMove.ForcedContinuation(), 0, winningMove.Cell)
	return a.findWinningVariation(ctx, startPosition, winningMove.Plies > 0, prefix...)
}

// findWinningVariation returns a forced win from start that begins with prefix, or an empty Variation if the budget of
// ctx runs out. It uses optimal moves where the solver finds them quickly. If needsExactLength is set, because the
// player is shown the distance to the win, it searches longer for them, so that the variation has that length.
func (a *Analyzer) findWinningVariation(ctx context.Context, startPosition game.Position, needsExactLength bool,
	prefix ...game.Cell,
) Variation {
	variation := Variation{Start: startPosition, IsForcedWin: true}
	p := variation.appendMoves(&a.explainer, prefix...)
	for !p.Over() {
		var bestMoves []solver.Value
		if needsExactLength {
			bestMoves = a.solveBestMoves(ctx, p, 0.5)
		} else {
			bestMoves = a.Solver.Best(limits.WithCost(ctx, 2*limits.CostPerMillisecond), p)
		}
		if len(bestMoves) == 0 || bestMoves[0].Plies == 0 {
			break
		}
		p = variation.appendMoves(&a.explainer, a.explainer.chooseStrongestBlock(p, bestMoves))
	}
	if !variation.appendMoves(&a.explainer, a.Solver.Line(ctx, p)...).Over() {
		return Variation{}
	}
	return variation
}

// solveBestMoves calls [solver.Solver.Best] with budgetFraction of the remaining time and cost of ctx.
func (a *Analyzer) solveBestMoves(ctx context.Context, p game.Position, budgetFraction float64) []solver.Value {
	ctx, cancel := limits.WithFraction(ctx, budgetFraction)
	defer cancel()
	return a.Solver.Best(ctx, p)
}

// chooseStrongestBlock breaks a tie among moves of equal value: it returns the cell on which the opponent would have
// made the strongest threat.
func (x *Explainer) chooseStrongestBlock(p game.Position, tiedMoves []solver.Value) game.Cell {
	x.threatBoard.Load(p)
	threatRank := func(move solver.Value) int {
		patterns := x.threatBoard.CodesAt(move.Cell).ForSide(x.threatBoard.Turn().Other())
		return int(patterns.Threat())*threats.PatternCount + int(patterns.StrongestPattern())
	}
	return slices.MaxFunc(tiedMoves, func(a, b solver.Value) int { return threatRank(a) - threatRank(b) }).Cell
}

// estimateVariation extends prefix with the engine's best moves, to five moves in total. It ignores the caller's
// budget, because it takes only a few milliseconds.
func (a *Analyzer) estimateVariation(startPosition game.Position, prefix ...game.Cell) Variation {
	const maxMoveCount, nodesPerMove = 5, 2000
	moveLimits := limits.Limits{Cost: new(limits.Cost(nodesPerMove * engine.NodeCost))}
	variation := Variation{Start: startPosition}
	for p := variation.appendMoves(&a.explainer, prefix...); len(variation.Moves) < maxMoveCount && !p.Over(); {
		p = variation.appendMoves(&a.explainer, a.Engine.Search(context.Background(), p, moveLimits).BestMove)
	}
	return variation
}
