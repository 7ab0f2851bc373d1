package game_test

import (
	"slices"
	"testing"

	"example.com/tictactoe/game"
)

func parseBoard(t *testing.T, text string) (board game.Board) {
	t.Helper()
	if err := board.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return board
}

func TestCheckOverline(t *testing.T) {
	for text, expected := range map[string][]game.Cell{
		"XX.X../....../...... =3": {1, 2, 3, 4},
		"XX.XX./....../...... =3": {1, 2, 3, 4, 5},
		"XX.O../....../...... =3": nil,
		"XX.X../....../...... 3":  nil,
	} {
		line, isOverline := parseBoard(t, text).CheckOverline(3, game.X)
		if !slices.Equal(line.Cells(), expected) || isOverline != (expected != nil) {
			t.Errorf("%s: got %v and %v, expected %v", text, line.Cells(), isOverline, expected)
		}
	}
}

func TestSpoilsDetectsAdjacentOwnMark(t *testing.T) {
	line := game.Line{First: 2, Step: 1, Len: 3}
	for text, expected := range map[string]bool{
		"X...../....../...... =3": true,
		"....X./....../...... =3": true,
		"O..X.X/....../...... =3": false,
		"X...../....../...... 3":  false,
	} {
		if got := parseBoard(t, text).Spoils(line, game.X); got != expected {
			t.Errorf("%s: got %v, expected %v", text, got, expected)
		}
	}
}
