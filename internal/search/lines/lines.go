// Package lines represents a position as the winning lines that each side can still complete.
// The solver proves draws and distances on it, and the heuristic levels score moves with it.
//
// The marks are not stored. For example:
//
//	X . .      for X: {2 3} {4 7} {7 8 9} {3 6 9}
//	. O .      for O: {4 6} {2 8} {3 7} {7 8 9} {3 6 9}
//	. . .
//
// The open lines determine the rest of the game, so boards that differ only in dead cells are the same position.
package lines

import "example.com/tictactoe/game"

// A Line is a winning line that the opponent has not blocked.
type Line[W Words] struct {
	Cells      Bitboard[W] // Cells are the empty cells of the line.
	EmptyCount int         // EmptyCount equals Cells.Len(), the number of marks that complete the line.
}

// Lines are the open lines of one side, in the order of [game.Shape.Lines].
//
// A line whose empty cells include all those of an adjacent entry is dominated and omitted: the other line completes
// no later, and any move that blocks the other line blocks it too. So no two lines have the same pair of empty cells.
type Lines[W Words] []Line[W]

// appendUndominated appends line unless the last entry dominates it, and removes the trailing entries that line
// dominates. A line dominates another if its empty cells are a subset of the other's.
func (ls Lines[W]) appendUndominated(line Line[W]) Lines[W] {
	if n := len(ls); n > 0 && ls[n-1].Cells.AndNot(line.Cells).IsEmpty() {
		return ls
	}
	for len(ls) > 0 && line.Cells.AndNot(ls[len(ls)-1].Cells).IsEmpty() {
		ls = ls[:len(ls)-1]
	}
	return append(ls, line)
}

// Cells returns the union of the empty cells of all lines.
func (ls Lines[W]) Cells() (cells Bitboard[W]) {
	for i := range ls {
		cells = cells.Or(ls[i].Cells)
	}
	return cells
}

// CellsNeedingAtMost returns the empty cells of the lines that have at most maxEmptyCount of them.
func (ls Lines[W]) CellsNeedingAtMost(maxEmptyCount int) (cells Bitboard[W]) {
	for i := range ls {
		if ls[i].EmptyCount <= maxEmptyCount {
			cells = cells.Or(ls[i].Cells)
		}
	}
	return cells
}

// Threats returns the cells that complete a line.
func (ls Lines[W]) Threats() Bitboard[W] {
	return ls.CellsNeedingAtMost(1)
}

// Forks returns the cells that create two threats at once.
func (ls Lines[W]) Forks() (forks Bitboard[W]) {
	var twoEmptyLineCells Bitboard[W]
	for i := range ls {
		if ls[i].EmptyCount == 2 {
			forks = forks.Or(twoEmptyLineCells.And(ls[i].Cells))
			twoEmptyLineCells = twoEmptyLineCells.Or(ls[i].Cells)
		}
	}
	return forks
}

// CellsThrough returns the other empty cells of the lines that contain c and have exactly emptyCount empty cells.
// With emptyCount 2, those are the threats that a mark on c creates.
func (ls Lines[W]) CellsThrough(c game.Cell, emptyCount int) (cells Bitboard[W]) {
	for i := range ls {
		if ls[i].EmptyCount == emptyCount && ls[i].Cells.Has(c) {
			cells = cells.Or(ls[i].Cells)
		}
	}
	return cells.Without(c)
}

// IntersectLinesThrough returns the subset of cells that lies on every line through c.
func (ls Lines[W]) IntersectLinesThrough(c game.Cell, cells Bitboard[W]) Bitboard[W] {
	for i := 0; i < len(ls) && !cells.IsEmpty(); i++ {
		if ls[i].Cells.Has(c) {
			cells = cells.And(ls[i].Cells)
		}
	}
	return cells
}

// Hash returns a seeded hash that does not depend on the order of the lines.
func (ls Lines[W]) Hash(seed uint64) (sum uint64) {
	for i := range ls {
		sum += ls[i].Cells.hash(seed)
	}
	return sum
}

// applySymmetry returns the lines transformed by a board symmetry. Only the field Cells of each line is set.
func (ls Lines[W]) applySymmetry(mirror game.Mirror) Lines[W] {
	reflected := make(Lines[W], len(ls))
	for i, line := range ls {
		for c := range line.Cells.All {
			reflected[i].Cells = reflected[i].Cells.With(mirror[c])
		}
	}
	return reflected
}
