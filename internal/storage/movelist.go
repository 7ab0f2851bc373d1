package storage

import (
	"errors"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
)

// FormatMoveList returns the main line of tree as coordinates, such as "h8i9h9".
func FormatMoveList(tree gametree.Tree) (string, error) {
	switch {
	case tree.HasSetup():
		return "", errors.New("a list of moves can't hold a position that was set up")
	case tree.Start().Turn() == game.O:
		return "", errors.New("a list of moves can't hold a game in which O moved first")
	case len(tree.MainLine()) == 0:
		return "", errors.New("the game has no moves")
	}
	var moveList strings.Builder
	for _, cell := range tree.MainLine() {
		moveList.WriteString(tree.Start().Shape().Coordinates(cell))
	}
	return moveList.String(), nil
}
