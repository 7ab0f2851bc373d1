package analysis

import (
	"slices"

	"example.com/tictactoe/game"
)

// An Oversight is a win in one move that a move overlooks, or an opponent's threat to win in one that it ignores.
// It is a fact of the board, and is independent of the [Judgement]: a move in a lost position can have one too.
type Oversight struct {
	MissedWin    game.Cell   // MissedWin is a cell on which the mover would have won, or NoCell.
	MissedBlocks []game.Cell // MissedBlocks has the opponent's winning cells, if the move blocks none of them.
}

// FindOversight returns the oversight of m, if it has one.
func (m ReviewedMove) FindOversight() (oversight Oversight, ok bool) {
	board, mover := m.PositionBefore.Board(), m.Mover()
	if m.PositionAfter.Result().Winner() == mover {
		return Oversight{}, false
	}
	oversight.MissedWin = firstOrNoCell(board.Threats(mover))
	if blockingCells := board.Threats(mover.Other()); !slices.Contains(blockingCells, m.Cell) {
		oversight.MissedBlocks = blockingCells
	}
	return oversight, oversight.MissedWin != game.NoCell || len(oversight.MissedBlocks) > 0
}

// IsNotable reports whether a review comments on m, because it is bad, has an [Oversight], or precedes a bad choice.
func (m ReviewedMove) IsNotable() bool {
	_, hasOversight := m.FindOversight()
	return m.IsBad() || hasOversight || m.Choice != nil && m.Choice.IsBad()
}
