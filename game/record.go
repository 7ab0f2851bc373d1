package game

import (
	"cmp"
	"fmt"
)

// A Record is a game from the empty board: the shape, the side that moved first, and the moves in order.
type Record struct {
	Shape  Shape
	Opener Mark // Opener is the side that moved first; Empty means X.
	Moves  []Cell
}

// Positions replays the game. It returns the position before each move, followed by the final position.
func (r Record) Positions() ([]Position, error) {
	startPosition := Start(r.Shape, cmp.Or(r.Opener, X))
	if err := cmp.Or(r.Shape.Check(), startPosition.Check()); err != nil {
		return nil, err
	}
	return replayMoves(startPosition, r.Moves)
}

// replayMoves returns startPosition, followed by the position after each of moves.
func replayMoves(startPosition Position, moves []Cell) ([]Position, error) {
	positions := []Position{startPosition}
	for i, c := range moves {
		nextPosition, err := positions[i].MakeMove(c)
		if err != nil {
			return nil, MoveError(i, c, err)
		}
		positions = append(positions, nextPosition)
	}
	return positions, nil
}

// MoveError wraps err with the number and the cell of the illegal move. index is 0-based.
func MoveError(index int, c Cell, err error) error {
	return fmt.Errorf("move %d, on cell %d: %w", index+1, c, err)
}

// End returns the position after the last move.
func (r Record) End() (Position, error) {
	positions, err := r.Positions()
	if err != nil {
		return Position{}, err
	}
	return positions[len(r.Moves)], nil
}
