package render_test

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/solver"
)

func TestFormatReasonNamesGomokuEffects(t *testing.T) {
	const fourThreeGame = "h8g8i8a3j8a5k9a13k10"
	for _, test := range []struct{ moves, cell, expected string }{
		{fourThreeGame + "o1", "k8", "makes a four-three with h8, i8, j8, k9 and k10"},
		{fourThreeGame + "o1", "l8", "makes a four with h8, i8 and j8, so X has the initiative"},
		{fourThreeGame + "o1", "k11", "makes an open three with k9 and k10, so X has the initiative"},
		{fourThreeGame, "k8", "takes the cell where X would make a four-three"},
		{"h8a1i8o1j9a15j10o15", "j8", "makes a double three with h8, i8, j9 and j10"},
		{"h8a1i8o1j9a15j10", "j8", "takes the cell where X would make a double three"},
		{"h8a1i8o1j8", "k8", "stops X's open three (h8, i8 and j8)"},
		{"h8g8i8a1j8o1k8", "l8", "blocks X's four"},
		// X.X.X.X threatens two fours along one line, which are not an open four.
		{"d8a1f8o1h8a15", "j8", ""},
		{"d8a1f8o1h8a15j8o15", "g8", "makes a double four, threatening both e8 and i8, and O can block only one"},
		{"h8i9", "i8", ""},
	} {
		_, p := gametest.ParseGame(t, 15, test.moves)
		cell, err := p.Shape().ParseCell(test.cell)
		if err != nil {
			t.Fatal(err)
		}
		options := render.DefaultOptions(p.Shape())
		options.UseCoordinates = true
		explanation := new(analysis.Explainer).Explain(p, game.Unknown, solver.Value{Cell: cell})[0]
		if got := options.FormatReason(explanation); got != test.expected {
			t.Errorf("%s after %s: got %q, expected %q", test.cell, test.moves, got, test.expected)
		}
	}
}
