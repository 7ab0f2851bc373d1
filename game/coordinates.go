package game

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// ErrNotCell is returned for text that is in no cell notation. A cell outside the board gives [ErrOffBoard] instead.
var ErrNotCell = errors.New("that is not a cell")

// ParseSize parses "4" or "6x5" (columns, then rows) as a shape with the default Connect for that size.
func ParseSize(text string) (Shape, error) {
	colsText, rowsText, hasRows := strings.Cut(strings.ToLower(text), "x")
	if !hasRows {
		rowsText = colsText
	}
	cols, isColCountValid := parseInt(colsText)
	rows, isRowCountValid := parseInt(rowsText)
	if !isColCountValid || !isRowCountValid {
		return Shape{}, fmt.Errorf("%.20q is not a size: try 4 or 6x5, with sides from %d to %d",
			text, MinSide, MaxSide)
	}
	shape := Sized(cols, rows)
	return shape, shape.Check()
}

// ParseCell parses a cell number ("5"), a column letter and a row ("b2"), or a row and a column ("2 3" or "2,3").
func (s Shape) ParseCell(text string) (Cell, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if n, ok := parseInt(text); ok {
		return Cell(n), s.CheckCell(Cell(n))
	}
	row, col, ok := parseCoordinates(text)
	if !ok {
		return NoCell, ErrNotCell
	}
	return s.cellFromCoordinates(row, col)
}

// cellFromCoordinates returns the cell at the 1-based row and col, or an error that gives the valid ranges.
func (s Shape) cellFromCoordinates(row, col int) (Cell, error) {
	if c := s.Cell(row-1, col-1); c != NoCell {
		return c, nil
	}
	return NoCell, fmt.Errorf("%w: the cells go from 1 to %d, the rows from 1 to %d, "+
		"and the columns from 1 to %d (a to %c)", ErrOffBoard, s.Cells(), s.Rows, s.Cols, 'a'+s.Cols-1)
}

// parseCoordinates parses "b2", "2 3" or "2,3" into a 1-based row and column.
func parseCoordinates(text string) (row, col int, ok bool) {
	if text != "" && 'a' <= text[0] && text[0] <= 'z' {
		row, ok = parseInt(text[1:])
		return row, int(text[0]-'a') + 1, ok
	}
	parts := strings.Split(text, ",")
	if len(parts) == 1 {
		parts = strings.Fields(text)
	}
	if len(parts) != 2 {
		return 0, 0, false
	}
	row, okRow := parseInt(parts[0])
	col, okCol := parseInt(parts[1])
	return row, col, okRow && okCol
}

// parseInt parses a decimal integer. It saturates on overflow, so that a huge number fails the caller's range check.
func parseInt(text string) (int, bool) {
	text = strings.TrimSpace(text)
	n, err := strconv.Atoi(text)
	if errors.Is(err, strconv.ErrRange) {
		// Atoi stops parsing at an overflow, so the remaining characters must be checked here.
		hasOnlyDigits := strings.Trim(text[1:], "0123456789") == ""
		return n, hasOnlyDigits
	}
	return n, err == nil
}

// Coordinates returns the column letter and the row of a cell, as in "b2".
func (s Shape) Coordinates(c Cell) string {
	row, col := s.Locate(c)
	return string(rune('a'+col)) + strconv.Itoa(row+1)
}
