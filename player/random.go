package player

import (
	"context"
	"math/rand/v2"

	"example.com/tictactoe/game"
)

// randomPlayer plays a uniformly random empty cell.
type randomPlayer struct {
	rng *rand.Rand
}

// NextMove uses rejection sampling: it draws cells until one is empty.
func (r randomPlayer) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	if err := checkCanMove(ctx, p); err != nil {
		return game.NoCell, err
	}
	board := p.Board()
	for {
		cell := game.Cell(1 + r.rng.IntN(board.Shape().Cells()))
		if board.At(cell) == game.Empty {
			return cell, nil
		}
	}
}
