package render_test

import (
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/render"
)

func TestFormatMistakeDescribesEvalLoss(t *testing.T) {
	win := analysis.Evaluation{Result: game.XWins, ExpectedScore: 1}
	draw := analysis.Evaluation{Result: game.Draw, ExpectedScore: 0.5}
	loss := analysis.Evaluation{Result: game.OWins}
	highEstimate, lowEstimate := analysis.Evaluation{ExpectedScore: 0.7}, analysis.Evaluation{ExpectedScore: 0.3}
	for expected, evals := range map[string][2]analysis.Evaluation{
		"X's 5 overlooked a win.":                                         {win, win},
		"X's 5 turned a win into a loss.":                                 {win, loss},
		"X's 5 gave away the win.":                                        {win, draw},
		"X's 5 let the win slip, leaving an estimated 70% of the points.": {win, highEstimate},
		"X's 5 turned a draw into a loss.":                                {draw, loss},
		"X's 5 turned an estimated 70% of the points into a forced loss.": {highEstimate, loss},
		"X's 5 took X's estimated share of the points from 70% to 30%.":   {highEstimate, lowEstimate},
	} {
		move := analysis.ReviewedMove{
			Cell: 5, PositionBefore: game.Start(game.Classic(), game.X), EvalBefore: evals[0], EvalAfter: evals[1],
			Explanation: analysis.Explanation{Kind: analysis.KindUnproven},
		}
		if got := render.DefaultOptions(game.Classic()).FormatMistake(move); got != expected {
			t.Errorf("got %q, expected %q", got, expected)
		}
	}
}

func TestFormatAlternativeNamesCellGroups(t *testing.T) {
	for _, test := range []struct {
		position       string
		cells          []game.Cell
		expectedPrefix string
	}{
		{"X../.../...", []game.Cell{5}, "The centre (5) would"},
		{".../.X./...", []game.Cell{1, 3, 7, 9}, "A corner (1, 3, 7 or 9) would"},
		{".../.X./...", []game.Cell{1, 3}, "Playing 1 or 3 would"},
		{".X./.../...", []game.Cell{4, 6, 8}, "An edge (4, 6 or 8) would"},
		{"X.O/.../X..", []game.Cell{9}, "Playing 9 would"},
		{".../.../...", []game.Cell{1, 3, 7, 9, 5}, "Playing 1, 3, 7 or 9 would"},
	} {
		move := analysis.ReviewedMove{PositionBefore: gametest.ParsePosition(t, test.position)}
		for _, cell := range test.cells {
			alternative := analysis.Explanation{Cell: cell, Result: game.Draw, Kind: analysis.KindHoldsDraw}
			move.Alternatives = append(move.Alternatives, alternative)
		}
		got := render.DefaultOptions(game.Classic()).FormatAlternative(move)
		if !strings.HasPrefix(got, test.expectedPrefix) {
			t.Errorf("%s: got %q, expected the prefix %q", test.position, got, test.expectedPrefix)
		}
	}
}
