package engine

import (
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/threats"
)

// SearchInfo is the outcome of a search. It is an estimate, never a proven result.
type SearchInfo struct {
	BestMove game.Cell
	// Score is for the side to move, from the last completed iteration. At depth 0 it is the static evaluation.
	Score Score
	// Depth is the depth of the last completed iteration, in plies, or 0 if the limits allowed none.
	Depth int
	// Nodes is the number of nodes visited on all cores, excluding those of the VCF search at the leaves.
	Nodes int64
	// PrincipalVariation is the expected sequence of legal moves, starting with BestMove.
	// It can be shorter or longer than Depth, and is empty if BestMove is NoCell.
	PrincipalVariation []game.Cell
}

// reportIteration completes info, the result of an iteration, and passes it to e.OnProgress.
func (e *Engine) reportIteration(info SearchInfo) {
	e.publishedNodeCount.Store(e.nodeCount)
	if e.OnProgress == nil {
		return
	}
	info.Nodes, info.PrincipalVariation = e.nodeCount, e.extractPrincipalVariation(info.BestMove)
	for _, helperThread := range e.helperThreads {
		info.Nodes += helperThread.publishedNodeCount.Load()
	}
	e.OnProgress(info)
}

// extractPrincipalVariation returns bestMove followed by the expected replies. It reads them from the transposition
// table after the search, which costs the search nothing. The board must be at the root, and is restored.
func (e *Engine) extractPrincipalVariation(bestMove game.Cell) []game.Cell {
	b := &e.board
	var variation []game.Cell
	for move := bestMove; move != game.NoCell; move = e.predictMove() {
		variation = append(variation, move)
		if b.ThreatAt(move, b.Turn()) == threats.MakesFive {
			break
		}
		b.MakeMove(move)
	}
	for b.Ply() > 0 {
		b.UnmakeMove()
	}
	return slices.Clip(variation)
}

// predictMove returns the move that the search expects in the current position, or NoCell if it has none.
// The transposition table has no entry for a position with an immediate win, a forced block or a fork, so those moves
// come from the board.
func (e *Engine) predictMove() game.Cell {
	b := &e.board
	if moves := b.ForcedMoves(); moves != nil {
		return moves[0]
	}
	if forkMove := b.SafeFork(); forkMove != game.NoCell {
		return forkMove
	}
	// A hash collision can yield the move of another position, so check that it is legal here.
	storedEntry, ok := e.transTable.probe(b.Key())
	if move := game.Cell(storedEntry.move); ok && move != game.NoCell && b.EmptyCells().Has(move) {
		return move
	}
	return game.NoCell
}
