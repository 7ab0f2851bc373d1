package threats

import (
	"slices"

	"example.com/tictactoe/game"
)

// This file has the tactical queries for code outside the search. Each returned slice is sorted, and nil if empty.

// WinningCells returns the cells on which side s would win immediately.
func (b *Board) WinningCells(s Side) []game.Cell {
	return slices.Collect(b.ThreatCells(s, MakesFive).All)
}

// ForkCells returns the cells on which side s would create two winning cells at once.
func (b *Board) ForkCells(s Side) []game.Cell {
	return slices.Collect(b.ThreatCells(s, MakesFork).All)
}

// ForcedMoves returns the immediate wins of the side to move or, if it has none, the blocks of the opponent's.
func (b *Board) ForcedMoves() []game.Cell {
	if winningCells := b.WinningCells(b.turn); winningCells != nil {
		return winningCells
	}
	return b.WinningCells(b.turn.Other())
}

// WinningCellsAfter returns the winning cells that side s would have after a non-winning mark on c.
func (b *Board) WinningCellsAfter(c game.Cell, s Side) []game.Cell {
	if s != b.turn {
		b.MakeMove(game.NoCell)
		defer b.UnmakeMove()
	}
	b.MakeMove(c)
	defer b.UnmakeMove()
	return b.WinningCells(s)
}

// SafeFork returns a move that creates two winning cells and leaves the opponent with none, or NoCell.
// Such a move wins on the next turn.
func (b *Board) SafeFork() game.Cell {
	blockingMoves := b.WinningCells(b.turn.Other())
	for c := range b.ThreatCells(b.turn, MakesFork).All {
		if blockingMoves == nil || len(blockingMoves) == 1 && blockingMoves[0] == c {
			return c
		}
	}
	return game.NoCell
}

// ForkDefences returns the defences against the opponent's fork threats: blocks remove every fork, and counterThreats
// leave a fork but force the opponent to reply first. Both are nil if there is no fork threat.
// Neither side may have a winning cell.
func (b *Board) ForkDefences() (blockingMoves, counterThreats []game.Cell) {
	opponent := b.turn.Other()
	if b.ThreatCount(opponent, MakesFork) == 0 {
		return nil, nil
	}
	for c := range b.DefensiveMoves().All {
		b.MakeMove(c)
		if b.ThreatCount(opponent, MakesFork) == 0 {
			blockingMoves = append(blockingMoves, c)
		} else if b.SafeFork() == game.NoCell {
			counterThreats = append(counterThreats, c)
		}
		b.UnmakeMove()
	}
	return blockingMoves, counterThreats
}
