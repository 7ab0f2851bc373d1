package gamecheck

import (
	"slices"
)

const cellCount = 9

// A symbolID identifies one of the two player symbols that a program prints. It does not imply the turn order.
type symbolID uint8

const (
	noSymbol symbolID = iota
	symbolA
	symbolB
)

func (s symbolID) opponent() symbolID {
	return symbolA + symbolB - s
}

// A board is the 3x3 grid that a program displays, indexed from 0 at the top left. Unlike a game.Position, it may be
// illegal.
type board [cellCount]symbolID

func listWinningLines() [8][3]int {
	return [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}
}

func describeWinningLine(lineIndex int) string {
	return [...]string{"top row", "middle row", "bottom row", "left column", "middle column", "right column",
		"diagonal from the top left", "diagonal from the top right"}[lineIndex]
}

func (b board) withMark(cell int, s symbolID) board {
	b[cell] = s
	return b
}

func (b board) listCellsWith(s symbolID) (cells []int) {
	for cell := range b {
		if b[cell] == s {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (b board) countMarks() (count int) {
	for _, s := range b {
		if s != noSymbol {
			count++
		}
	}
	return count
}

// findWin returns the first complete line and its owner, or noSymbol.
func (b board) findWin() (winner symbolID, lineIndex int) {
	for i, line := range listWinningLines() {
		if s := b[line[0]]; s != noSymbol && s == b[line[1]] && s == b[line[2]] {
			return s, i
		}
	}
	return noSymbol, 0
}

func (b board) hasWin() bool {
	winner, _ := b.findWin()
	return winner != noSymbol
}

func (b board) isGameOver() bool {
	return b.hasWin() || b.countMarks() == cellCount
}

// containsMarksOf reports whether every mark of earlierBoard is also on b.
func (b board) containsMarksOf(earlierBoard board) bool {
	for cell, s := range earlierBoard {
		if s != noSymbol && b[cell] != s {
			return false
		}
	}
	return true
}

func (b board) listChangedCells(earlierBoard board) (cells []int) {
	for cell := range b {
		if b[cell] != earlierBoard[cell] {
			cells = append(cells, cell)
		}
	}
	return cells
}

// isWinReachable reports whether any sequence of alternating moves, starting with mover's, completes a line.
func (b board) isWinReachable(mover symbolID) bool {
	return b.hasWin() || slices.ContainsFunc(b.listCellsWith(noSymbol), func(cell int) bool {
		return b.withMark(cell, mover).isWinReachable(mover.opponent())
	})
}

// A cellPermutation maps the cell index of an input move to the index at which the program displays that cell.
type cellPermutation [cellCount]int

// listSymmetries returns the eight symmetries of the square, the identity first.
func listSymmetries() (symmetries []cellPermutation) {
	const flipRows, transpose, flipColumns = 1, 2, 4
	for transformMask := range 8 {
		var mapping cellPermutation
		for cell := range mapping {
			row, column := cell/3, cell%3
			if transformMask&transpose != 0 {
				row, column = column, row
			}
			if transformMask&flipRows != 0 {
				row = 2 - row
			}
			if transformMask&flipColumns != 0 {
				column = 2 - column
			}
			mapping[cell] = 3*row + column
		}
		symmetries = append(symmetries, mapping)
	}
	return symmetries
}

// normalizeToUser returns b with user's marks as symbolA, and all other marks as symbolB.
func (b board) normalizeToUser(user symbolID) board {
	for cell, s := range b {
		if s == user && s != noSymbol {
			b[cell] = symbolA
		} else if s != noSymbol {
			b[cell] = symbolB
		}
	}
	return b
}
