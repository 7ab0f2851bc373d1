package engine

import (
	"cmp"
	"context"
	"slices"

	"example.com/tictactoe/game"
)

// A MultiPV is the result of one iteration of a multi-PV search. The zero value precedes the first iteration.
type MultiPV struct {
	Depth int
	Nodes int64        // Nodes counts the nodes of this iteration and all earlier ones.
	Lines []SearchInfo // Lines has one principal variation per root move, best first.
}

// IsAtMaxDepth reports whether the engine can search no deeper iteration than m.
func (m MultiPV) IsAtMaxDepth() bool {
	return m.Depth >= maxDepth
}

// DeepenMultiPV searches the best lineCount moves of the unfinished position p one ply deeper than previous, without
// excludedMoves. The caller can run other searches between two iterations. If ctx expires, it returns previous.
func (e *Engine) DeepenMultiPV(ctx context.Context, p game.Position, previousResult MultiPV, lineCount int,
	excludedMoves ...game.Cell) MultiPV {
	e.prepareSearch(ctx, p)
	nextResult := MultiPV{Depth: min(previousResult.Depth+1, maxDepth), Nodes: previousResult.Nodes}
	moves := e.generateRootMovesExcept(excludedMoves)
	for len(nextResult.Lines) < lineCount && len(moves) > 0 {
		iteration := iterationRange{firstDepth: nextResult.Depth, lastDepth: nextResult.Depth}
		// Search the previous iteration's best moves first, in their order.
		for _, pvLine := range slices.Backward(previousResult.Lines) {
			if i := slices.Index(moves, pvLine.BestMove); i >= 0 {
				moves = slices.Insert(slices.Delete(moves, i, i+1), 0, pvLine.BestMove)
				iteration.previousScore = &pvLine.Score
			}
		}
		e.nodeCount = 0
		pvLine := e.searchRootMoves(ctx, p, moves, iteration)
		if e.costMeter.Exhausted() {
			return previousResult
		}
		// Report the iteration's depth, although a Lazy SMP helper may have searched deeper.
		pvLine.Depth = nextResult.Depth
		nextResult.Lines, nextResult.Nodes = append(nextResult.Lines, pvLine), nextResult.Nodes+pvLine.Nodes
		moves = slices.DeleteFunc(moves, func(c game.Cell) bool { return c == pvLine.BestMove })
	}
	// The search is selective, so a later line can score higher than an earlier one.
	slices.SortStableFunc(nextResult.Lines, func(a, b SearchInfo) int { return cmp.Compare(b.Score, a.Score) })
	return nextResult
}
