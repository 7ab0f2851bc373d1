// Package game implements the rules of tic-tac-toe, for every board from 3x3 to 20x20.
//
// A [Board] is a grid of marks. A [Position] adds the side to move and the result. Both are immutable values: a move
// returns a new one, and they can be compared with == and used as map keys.
package game

import (
	"slices"
	"strings"
)

// A Mark is the content of a cell. X is always player one and O player two, whichever symbols are displayed for them.
type Mark byte

// The marks. Empty is the zero value, and also means no side, as in the winner of a draw.
const (
	Empty Mark = 0
	X     Mark = 'X'
	O     Mark = 'O'
)

// Other returns the opponent of X or O.
func (m Mark) Other() Mark {
	if m == X {
		return O
	}
	return X
}

// String returns "X", "O" or ".".
func (m Mark) String() string {
	if m == Empty {
		return "."
	}
	return string(rune(m))
}

// A Board is a shape and the marks on its cells. It does not include the side to move.
type Board struct {
	// cells has one Mark per cell in row-major order. It is a string, so that a Board is immutable and comparable.
	cells string

	// cols, rows, connect and exact are the fields of the Shape, in narrow types because every move copies a Board.
	cols, rows, connect uint8
	exact               bool
}

// NewBoard returns an empty board. For a shape that fails [Shape.Check] it returns the zero Board, which has no cells.
func NewBoard(shape Shape) Board {
	if shape.Check() != nil {
		return Board{}
	}
	return makeBoard(shape, strings.Repeat(string(Empty), shape.Cells()))
}

func makeBoard(shape Shape, cells string) Board {
	return Board{cells, uint8(shape.Cols), uint8(shape.Rows), uint8(shape.Connect), shape.Exact}
}

// Shape returns the size of the board and its winning rule.
func (b Board) Shape() Shape {
	return Shape{int(b.cols), int(b.rows), int(b.connect), b.exact}
}

// At returns the mark on cell c, which must be on the board.
func (b Board) At(c Cell) Mark {
	return Mark(b.cells[c-1])
}

// Place returns a copy of the board with cell c overwritten by m. Any m other than X or O clears the cell.
func (b Board) Place(c Cell, m Mark) Board {
	if m != X && m != O {
		m = Empty
	}
	b.cells = b.cells[:c-1] + string(m) + b.cells[c:]
	return b
}

// Count returns the number of cells that contain m.
func (b Board) Count(m Mark) int {
	return strings.Count(b.cells, string(m))
}

// EmptyCells returns the empty cells in ascending order.
func (b Board) EmptyCells() []Cell {
	cells := make([]Cell, 0, b.Count(Empty))
	for i := range len(b.cells) {
		if Mark(b.cells[i]) == Empty {
			cells = append(cells, Cell(i+1))
		}
	}
	return cells
}

// CheckWin reports whether mark m on cell c completes a winning line, and returns that line.
// It ignores the current content of c, so it also reports whether a move there would win.
func (b Board) CheckWin(c Cell, m Mark) (Line, bool) {
	if b.exact {
		return b.findRunThroughCell(c, m, int(b.connect), int(b.connect))
	}
	return b.findRunThroughCell(c, m, int(b.connect), MaxSide)
}

// CheckOverline is [Board.CheckWin] for an overline: a line that is too long to win when Shape.Exact is set. It returns
// false on any other shape.
func (b Board) CheckOverline(c Cell, m Mark) (Line, bool) {
	if !b.exact {
		return Line{}, false
	}
	return b.findRunThroughCell(c, m, int(b.connect)+1, MaxSide)
}

// findRunThroughCell returns a contiguous run of mark m through cell c whose length is from minLength to maxLength.
func (b Board) findRunThroughCell(c Cell, m Mark, minLength, maxLength int) (Line, bool) {
	row, col := b.Shape().Locate(c)
	for _, d := range directions {
		countBefore := b.countRun(row, col, -d.rowStep, -d.colStep, m)
		countAfter := b.countRun(row, col, d.rowStep, d.colStep, m)
		if length := countBefore + 1 + countAfter; minLength <= length && length <= maxLength {
			return b.Shape().lineFrom(row-countBefore*d.rowStep, col-countBefore*d.colStep, d, length), true
		}
	}
	return Line{}, false
}

// Spoils reports whether filling line with mark m would make an overline, a row that is too long to win. That is so if
// Shape.Exact is set and m is on a cell adjacent to either end of line.
func (b Board) Spoils(line Line, m Mark) bool {
	if !b.exact {
		return false
	}
	row, col := b.Shape().Locate(line.First)
	nextRow, nextCol := b.Shape().Locate(line.Cell(1))
	rowStep, colStep := nextRow-row, nextCol-col
	lastRow, lastCol := row+rowStep*(line.Len-1), col+colStep*(line.Len-1)
	return b.countRun(row, col, -rowStep, -colStep, m)+b.countRun(lastRow, lastCol, rowStep, colStep, m) > 0
}

// HasOpenLine reports whether any line is left that m could win with: one that has no mark of the other side, and that
// would not be an overline.
func (b Board) HasOpenLine(m Mark) bool {
	for line := range b.Shape().Lines() {
		isBlocked := slices.ContainsFunc(line.Cells(), func(c Cell) bool { return b.At(c) == m.Other() })
		if !isBlocked && !b.Spoils(line, m) {
			return true
		}
	}
	return false
}

// Threats returns, in ascending order, the empty cells where m would win immediately.
func (b Board) Threats(m Mark) (cells []Cell) {
	for _, c := range b.EmptyCells() {
		if _, isWin := b.CheckWin(c, m); isWin {
			cells = append(cells, c)
		}
	}
	return cells
}

// countRun counts the consecutive marks m that follow the cell at row and col in the direction rowStep, colStep.
func (b Board) countRun(row, col, rowStep, colStep int, m Mark) int {
	for n, rows, cols := 0, int(b.rows), int(b.cols); ; n++ {
		row, col = row+rowStep, col+colStep
		isOnBoard := 0 <= row && row < rows && 0 <= col && col < cols
		if !isOnBoard || Mark(b.cells[row*cols+col]) != m {
			return n
		}
	}
}

// findWinningLine returns a line that m has completed, if there is one.
func (b Board) findWinningLine(m Mark) (Line, bool) {
	for c := Cell(1); int(c) <= len(b.cells); c++ {
		if b.At(c) != m {
			continue
		}
		if line, hasWon := b.CheckWin(c, m); hasWon {
			return line, true
		}
	}
	return Line{}, false
}
