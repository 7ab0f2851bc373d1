package player

import (
	"bytes"
	"context"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/solver"
)

const (
	maxExpectimaxEmptyCells = 9       // With at most maxExpectimaxEmptyCells empty cells, every reply can be evaluated.
	maxCacheEntries         = 1 << 15 // The whole 3x3 game needs only a few hundred cache entries.
)

// expectimax breaks ties between drawing moves by the probability of winning against a uniformly random opponent.
// It considers only those moves of its own side that the solver has proven optimal.
type expectimax struct {
	solver     *solver.Solver
	shape      game.Shape
	symmetries []game.Mirror
	cache      map[string]float64
}

// filterByWinProbability returns the drawing moves with the highest win probability, or all of them if ctx expires.
func (e *expectimax) filterByWinProbability(ctx context.Context, s *solver.Solver, p game.Position,
	drawingMoves []game.Cell) []game.Cell {
	e.solver = s
	if p.Shape() != e.shape || len(e.cache) > maxCacheEntries {
		e.shape, e.symmetries, e.cache = p.Shape(), p.Shape().Mirrors(), map[string]float64{}
	}
	probabilities := make([]float64, len(drawingMoves))
	for i, c := range drawingMoves {
		probabilities[i] = e.computeWinProbability(ctx, applyLegalMove(p, c), p.Turn())
	}
	if limits.Expired(ctx) {
		clear(e.cache) // The interrupted search may have cached incomplete probabilities.
		return drawingMoves
	}

	const epsilon = 1e-9
	var bestMoves []game.Cell
	maxProbability := slices.Max(probabilities)
	for i, c := range drawingMoves {
		if probabilities[i] >= maxProbability-epsilon {
			bestMoves = append(bestMoves, c)
		}
	}
	return bestMoves
}

// computeWinProbability returns the probability that side wins from p, a position that it cannot lose.
func (e *expectimax) computeWinProbability(ctx context.Context, p game.Position, side game.Mark) float64 {
	if p.Over() || limits.Expired(ctx) {
		return 0 // A finished game is a draw here, because a proven win returns 1 earlier.
	}
	key := e.canonicalKey(p, side)
	winProbability, ok := e.cache[key]
	if ok {
		return winProbability
	}
	if p.Turn() == side {
		for _, v := range e.solver.Best(ctx, p) {
			if v.Result != game.Draw {
				winProbability = 1
				break
			}
			winProbability = max(winProbability, e.computeWinProbability(ctx, applyLegalMove(p, v.Cell), side))
		}
	} else {
		replies := p.Board().EmptyCells()
		for _, c := range replies {
			winProbability += e.computeWinProbability(ctx, applyLegalMove(p, c), side) / float64(len(replies))
		}
	}
	e.cache[key] = winProbability
	return winProbability
}

// canonicalKey returns a cache key that is equal for p and all its reflections and rotations.
func (e *expectimax) canonicalKey(p game.Position, side game.Mark) string {
	board := p.Board()
	keyLength := 1 + e.shape.Cells() // Byte 0 of a key holds side, and byte c holds the mark on cell c.
	buffer := make([]byte, 3*keyLength)
	originalKey, reflectedKey, minKey := buffer[:keyLength], buffer[keyLength:2*keyLength], buffer[2*keyLength:]
	for c := 1; c < keyLength; c++ {
		originalKey[c] = byte(board.At(game.Cell(c)))
	}
	copy(minKey, originalKey)
	for _, mirror := range e.symmetries {
		for c := range reflectedKey {
			reflectedKey[c] = originalKey[mirror[c]]
		}
		if bytes.Compare(reflectedKey, minKey) < 0 {
			copy(minKey, reflectedKey)
		}
	}
	minKey[0] = byte(side)
	return string(minKey) + p.Turn().String()
}

// applyLegalMove returns the position after c, which must be legal.
func applyLegalMove(p game.Position, c game.Cell) game.Position {
	child, _ := p.MakeMove(c)
	return child
}
