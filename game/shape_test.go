package game_test

import (
	"testing"

	"example.com/tictactoe/game"
)

func TestIsClassicAndFitsOverlineIgnoreExact(t *testing.T) {
	for _, test := range []struct {
		shape                   game.Shape
		isClassic, fitsOverline bool
	}{
		{game.Classic(), true, false},
		{game.Sized(4, 3), false, true},
		{game.Sized(3, 4), false, true},
		{game.Sized(4, 4), false, false},
		{game.Sized(15, 15), false, true},
		{game.Shape{Cols: 3, Rows: 3, Connect: 4}, false, false},
	} {
		for _, test.shape.Exact = range []bool{false, true} {
			if got := test.shape.IsClassic(); got != test.isClassic {
				t.Errorf("%+v: got IsClassic %v, expected %v", test.shape, got, test.isClassic)
			}
			if got := test.shape.FitsOverline(); got != test.fitsOverline {
				t.Errorf("%+v: got FitsOverline %v, expected %v", test.shape, got, test.fitsOverline)
			}
		}
	}
}
