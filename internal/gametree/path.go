package gametree

import (
	"slices"

	"example.com/tictactoe/game"
)

// StepPath returns path extended along its line by up to moveCount moves, or shortened if moveCount is negative.
func (t Tree) StepPath(path []game.Cell, moveCount int) []game.Cell {
	path = slices.Clone(path[:max(0, len(path)+min(moveCount, 0))])
	for ; moveCount > 0 && len(t.NextMoves(path)) > 0; moveCount-- {
		path = append(path, t.NextMoves(path)[0])
	}
	return path
}

// FindNextVariation returns the path to the next alternative at the last branch point of path.
// ok is false if no move of path has an alternative.
func (t Tree) FindNextVariation(path []game.Cell) (_ []game.Cell, ok bool) {
	for ply := len(path) - 1; ply >= 0; ply-- {
		if moves := t.NextMoves(path[:ply]); len(moves) > 1 {
			nextMove := moves[(slices.Index(moves, path[ply])+1)%len(moves)]
			return append(slices.Clone(path[:ply]), nextMove), true
		}
	}
	return nil, false
}
