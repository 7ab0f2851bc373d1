package render

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/text"
)

// FormatCell returns the name that the printed board gives to cell: "5", or "h8" if the board has axis labels.
func (o Options) FormatCell(cell game.Cell) string {
	if o.HasAxisLabels() || o.UseCoordinates {
		return o.Shape.Coordinates(cell)
	}
	return strconv.Itoa(int(cell))
}

// FormatCells joins the names of cells with conjunction, as in "2, 4 or 6".
func (o Options) FormatCells(cells []game.Cell, conjunction string) string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = o.FormatCell(cell)
	}
	return text.JoinList(names, conjunction)
}

// FormatLine names a row or a column of the 3x3 board as in "top row", and any other line by its end cells, as in
// "diagonal from 1 to 9".
func (o Options) FormatLine(line game.Line) string {
	lastCell := line.Cell(line.Len - 1)
	firstRow, firstCol := o.Shape.Locate(line.First)
	lastRow, lastCol := o.Shape.Locate(lastCell)
	orientation := "diagonal"
	switch {
	case firstRow == lastRow && o.Shape.IsClassic():
		return [...]string{"top", "middle", "bottom"}[firstRow] + " row"
	case firstCol == lastCol && o.Shape.IsClassic():
		return [...]string{"left", "middle", "right"}[firstCol] + " column"
	case firstRow == lastRow:
		orientation = "row"
	case firstCol == lastCol:
		orientation = "column"
	}
	return fmt.Sprintf("%s from %s to %s", orientation, o.FormatCell(line.First), o.FormatCell(lastCell))
}

// formatCellGroupName returns a capitalized name for cells if the board is 3x3 and cells are the center alone, or are
// all of two or more empty corners or empty edges. Otherwise it returns "".
func formatCellGroupName(board game.Board, cells []game.Cell) string {
	equalsEmptyCellsOf := func(group ...game.Cell) bool {
		isOccupied := func(cell game.Cell) bool { return board.At(cell) != game.Empty }
		return len(cells) > 1 && slices.Equal(cells, slices.DeleteFunc(group, isOccupied))
	}
	switch {
	case !board.Shape().IsClassic():
		return ""
	case slices.Equal(cells, []game.Cell{5}):
		return "The centre"
	case equalsEmptyCellsOf(1, 3, 7, 9):
		return "A corner"
	case equalsEmptyCellsOf(2, 4, 6, 8):
		return "An edge"
	}
	return ""
}
