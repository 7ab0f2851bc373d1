package session

import (
	"slices"

	"example.com/tictactoe/game"
)

// A practiceHistory lists the cells that were marked on the practice board. Only X moves there, and nothing ends
// the game, so its moves don't fit a game tree. The zero value is an empty board.
type practiceHistory struct {
	cells *[]game.Cell // cells is immutable, and is a pointer so that Session stays comparable.
	ply   int          // The cells from index ply on have been undone.
}

func (h practiceHistory) mainLine() []game.Cell {
	if h.cells == nil {
		return []game.Cell{}
	}
	return slices.Clone(*h.cells)
}

func (h practiceHistory) moves() []game.Cell {
	return h.mainLine()[:h.ply]
}

// markCell returns the history with cell appended, in place of any undone cells. Marking a cell twice is allowed, and
// changes nothing.
func (h practiceHistory) markCell(shape game.Shape, cell game.Cell) (practiceHistory, error) {
	if err := shape.CheckCell(cell); err != nil || slices.Contains(h.moves(), cell) {
		return h, err
	}
	return practiceHistory{new(append(h.moves(), cell)), h.ply + 1}, nil
}
