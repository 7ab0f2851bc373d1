package render_test

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/render"
)

func TestFormatExplanationByKind(t *testing.T) {
	for expected, explanation := range map[string]analysis.Explanation{
		"makes a fork, threatening 1, 2 and 3, and O can block only one": {
			Kind: analysis.KindFork, ThreatCells: []game.Cell{1, 2, 3},
		},
		"lets O fork at 7, threatening both 1 and 2": {
			Kind: analysis.KindAllowsFork, KeyCell: 7, ThreatCells: []game.Cell{1, 2},
		},
		"lets O set a trap: after O's 7, X must block at 8, and then O forks at 9": {
			Kind: analysis.KindAllowsThreatThenFork, KeyCell: 7, ReplyCell: 8, ForkCell: 9,
		},
		"lets O force a win in 4 moves": {Kind: analysis.KindDeepLoss, Plies: 8},
		"forces O to block at 7, which leads to a fork at 9 and a win in 3 moves": {
			Kind: analysis.KindForcingWin, KeyCell: 7, ForkCell: 9, Plies: 5,
		},
		"only draws, when playing 7 would force a win": {
			Kind: analysis.KindMissesWin, Result: game.Draw, WinningAlternative: 7,
		},
		"misses the win at 7, and only draws": {Kind: analysis.KindMissesWin, Result: game.Draw, KeyCell: 7},
		"puts off the win at 7, though it still wins in 2 moves": {
			Kind: analysis.KindMissesWin, Result: game.XWins, KeyCell: 7, Plies: 3,
		},
		"stops O's fork at 7": {Kind: analysis.KindPreventsFork, KeyCell: 7},
		"takes the cell where O could fork, threatening both 1 and 2": {
			Kind: analysis.KindPreventsFork, KeyCell: 5, ThreatCells: []game.Cell{1, 2},
		},
		"forces O to block at 1, which leaves O no time to fork at 7": {
			Kind: analysis.KindDelaysFork, KeyCell: 7, ThreatCells: []game.Cell{1},
		},
		"starts a line, and holds the draw": {Kind: analysis.KindHoldsDraw, OpenLineCount: 1},
		"neither builds nor blocks a line":  {Kind: analysis.KindUnproven},
	} {
		explanation.Mover, explanation.Cell = game.X, 5
		if got := render.DefaultOptions(game.Classic()).FormatExplanation(explanation); got != expected {
			t.Errorf("got %q, expected %q", got, expected)
		}
	}
}
