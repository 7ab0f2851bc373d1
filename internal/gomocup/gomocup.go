// Package gomocup implements both sides of Petr Laštovička's "Gomoku AI protocol". [Serve] runs the level perfect as an
// engine (a "brain" in the specification), and [Client] drives an external engine (as its "manager").
package gomocup

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/tictactoe/game"
)

// The supported values of INFO rule.
const ruleFiveOrMore, ruleExactlyFive = 0, 1

// swapAnswer is the answer to SWAP2BOARD with which an engine takes the side of the first stone.
const swapAnswer = "SWAP"

func encodeRule(shape game.Shape) int64 {
	if shape.Exact {
		return ruleExactlyFive
	}
	return ruleFiveOrMore
}

// formatCell returns a cell in the protocol's notation: "column,row", both 0-based.
func formatCell(shape game.Shape, c game.Cell) string {
	row, col := shape.Locate(c)
	return fmt.Sprintf("%d,%d", col, row)
}

// formatCells returns cells in the protocol's notation, separated by spaces.
func formatCells(shape game.Shape, cells []game.Cell) string {
	coordinates := make([]string, len(cells))
	for i, cell := range cells {
		coordinates[i] = formatCell(shape, cell)
	}
	return strings.Join(coordinates, " ")
}

// parseCell is the inverse of formatCell.
func parseCell(shape game.Shape, text string) (game.Cell, error) {
	x, y, _ := strings.Cut(text, ",")
	col, errX := strconv.Atoi(strings.TrimSpace(x))
	row, errY := strconv.Atoi(strings.TrimSpace(y))
	switch {
	case errX != nil || errY != nil:
		return game.NoCell, game.ErrNotCell
	case shape.Cell(row, col) == game.NoCell:
		return game.NoCell, game.ErrOffBoard
	}
	return shape.Cell(row, col), nil
}

// parseCells is the inverse of formatCells. It also accepts spaces around a comma.
func parseCells(shape game.Shape, text string) (cells []game.Cell, err error) {
	normalizedText := strings.NewReplacer(" , ", ",", " ,", ",", ", ", ",").Replace(text)
	for coordinates := range strings.FieldsSeq(normalizedText) {
		cell, err := parseCell(shape, coordinates)
		if err != nil {
			return nil, err
		}
		cells = append(cells, cell)
	}
	return cells, nil
}
