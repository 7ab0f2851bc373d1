package game

import (
	"fmt"
	"iter"
)

// The limits on the size of a board and on Connect.
const (
	MinSide    = 3
	MaxSide    = 20
	MaxCells   = MaxSide * MaxSide
	MinConnect = 3
)

// A Cell identifies a square of the board. Cells are numbered from 1 in row-major order:
//
//	1 2 3
//	4 5 6
//	7 8 9
type Cell int

// NoCell is the zero Cell and means no cell, as in the last move of a new game.
const NoCell Cell = 0

// A Shape is the size of a board, and its winning rule: Connect marks in a row win.
type Shape struct {
	Cols, Rows, Connect int
	Exact               bool // Exact means that a win needs exactly Connect marks, so that a longer row does not win.
}

// Classic returns the shape of standard tic-tac-toe: 3x3, with three in a row.
func Classic() Shape {
	return Sized(3, 3)
}

// IsClassic reports whether s is 3x3 with three in a row. Use it instead of comparing s with [Classic]: it ignores
// Exact, which has no effect on that board.
func (s Shape) IsClassic() bool {
	s.Exact = false
	return s == Classic()
}

// FitsOverline reports whether the board has room for an overline, a row of more than Connect marks.
// If it does not, Exact has no effect on the game.
func (s Shape) FitsOverline() bool {
	return s.Connect < max(s.Cols, s.Rows)
}

// Sized returns a shape with the default Connect for its size.
func Sized(cols, rows int) Shape {
	shape := Shape{Cols: cols, Rows: rows, Connect: 5}
	if shorterSide := min(cols, rows); shorterSide <= 3 {
		shape.Connect = 3
	} else if shorterSide <= 6 {
		shape.Connect = 4
	}
	return shape
}

// Check returns an error if the size or Connect is out of range.
func (s Shape) Check() error {
	longerSide := max(s.Cols, s.Rows)
	switch {
	case min(s.Cols, s.Rows) < MinSide || longerSide > MaxSide:
		return fmt.Errorf("a board can't be %s: its sides go from %d to %d", s.Size(), MinSide, MaxSide)
	case s.Connect < MinConnect || s.Connect > longerSide:
		return fmt.Errorf("can't connect %d on a %s board: choose from %d to %d",
			s.Connect, s.Size(), MinConnect, longerSide)
	}
	return nil
}

// Size returns the columns and rows, as in "6x5".
func (s Shape) Size() string {
	return fmt.Sprintf("%dx%d", s.Cols, s.Rows)
}

// Goal describes the winning rule, as in "5 in a row" or "exactly 5 in a row".
func (s Shape) Goal() string {
	if s.Exact {
		return fmt.Sprintf("exactly %d in a row", s.Connect)
	}
	return fmt.Sprintf("%d in a row", s.Connect)
}

// Cells returns the number of cells, which is also the highest cell number.
func (s Shape) Cells() int {
	return s.Cols * s.Rows
}

// Cell returns the cell at the 0-based row and col, or NoCell if that is off the board.
func (s Shape) Cell(row, col int) Cell {
	if row < 0 || row >= s.Rows || col < 0 || col >= s.Cols {
		return NoCell
	}
	return Cell(row*s.Cols + col + 1)
}

// Centre returns the central cell. On an even side it takes the higher of the two central indices.
func (s Shape) Centre() Cell {
	return s.Cell(s.Rows/2, s.Cols/2)
}

// Locate returns the 0-based row and column of c.
func (s Shape) Locate(c Cell) (row, col int) {
	return int(c-1) / s.Cols, int(c-1) % s.Cols
}

// CheckCell returns an error that wraps [ErrOffBoard] if c is not on the board.
func (s Shape) CheckCell(c Cell) error {
	if c < 1 || int(c) > s.Cells() {
		return fmt.Errorf("%w: the cells go from 1 to %d", ErrOffBoard, s.Cells())
	}
	return nil
}

// A Line is a straight run of Len cells that starts at First. Consecutive cell numbers differ by Step.
type Line struct {
	First     Cell
	Step, Len int
}

// Cell returns the cell at the 0-based index i in the line.
func (l Line) Cell(i int) Cell {
	return l.First + Cell(i*l.Step)
}

// Cells returns the cells of the line in order.
func (l Line) Cells() []Cell {
	cells := make([]Cell, l.Len)
	for i := range cells {
		cells[i] = l.Cell(i)
	}
	return cells
}

// A direction is one step along a line, in rows and columns.
type direction struct{ rowStep, colStep int }

// directions are horizontal, vertical, diagonal and anti-diagonal.
var directions = [...]direction{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// lineFrom returns the line of length cells that starts at row and col and runs in direction d.
func (s Shape) lineFrom(row, col int, d direction, length int) Line {
	return Line{First: s.Cell(row, col), Step: d.rowStep*s.Cols + d.colStep, Len: length}
}

// Lines yields every line of Connect cells, that is, every possible winning line.
// Lines on the same row, column or diagonal are yielded consecutively and in order.
func (s Shape) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for _, d := range directions {
			// rowSpan and colSpan are the offset from the first cell of a line to its last.
			rowSpan, colSpan := d.rowStep*(s.Connect-1), d.colStep*(s.Connect-1)
			for startRow := range s.Rows - rowSpan {
				for startCol := range s.Cols {
					if s.Cell(startRow-d.rowStep, startCol-d.colStep) != NoCell {
						continue // This cell is not at the board's edge, so an earlier iteration covered it.
					}
					for row, col := startRow, startCol; s.Cell(row+rowSpan, col+colSpan) != NoCell; {
						if !yield(s.lineFrom(row, col, d, s.Connect)) {
							return
						}
						row, col = row+d.rowStep, col+d.colStep
					}
				}
			}
		}
	}
}
