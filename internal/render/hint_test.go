package render_test

import (
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

func TestFormatHintUsesCustomMarks(t *testing.T) {
	options := render.Options{Shape: game.Classic(), Marks: session.Marks{"🐱", "🐶"}}
	for position, expected := range map[string]string{
		"XX./OO./...": "Play 3: it wins now, completing the top row.",
		"XX./.O./...": "Play 3: it blocks 🐱's top row.",
		"X.O/.O./..X X": "Play 7: it blocks 🐶's diagonal from 3 to 7 and makes a fork, " +
			"threatening both 4 and 8, and 🐶 can block only one. That wins in 2 moves.",
		"X../.../...": "Play 5: it is the only move that doesn't lose. " +
			"It gets in the way of 🐱's 1, and starts three lines.",
	} {
		hint, err := analysis.NewCoach(time.Hour).Hint(t.Context(), gametest.ParsePosition(t, position))
		if got := options.FormatHint(hint); got != expected || err != nil {
			t.Errorf("%s: got %q and the error %v, expected %q", position, got, err, expected)
		}
	}
}

func TestFormatHintOnLargerBoards(t *testing.T) {
	for _, test := range []struct {
		boardSize       int
		moves, expected string
	}{
		{5, "13,14,7", "holds out longest: X needs 3 moves"},
		{5, "13,14,7,19", "threatens a fork with 7 and 13, and from there X can force a win in 3 moves"},
		{15, "h8g8i8a3j8a5k9a13k10o1",
			"makes a four-three, so O must block at 117, which leads to a fork at 101 and a win in 3 moves"},
		{15, "h8a1i8o1h9a15", "a win in 5 moves"},
	} {
		_, p := gametest.ParseGame(t, test.boardSize, test.moves)
		hint, err := analysis.NewCoach(5*time.Second).Hint(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		checkContains(t, render.DefaultOptions(p.Shape()).FormatHint(hint), test.expected)
	}
}

func TestUnprovenHintAndEvaluationAreLabelledAsEstimates(t *testing.T) {
	_, p := gametest.ParseGame(t, 19, "181,161")
	coach, options := analysis.NewCoach(5*time.Millisecond), render.DefaultOptions(p.Shape())
	hint, err := coach.Hint(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	checkContains(t, options.FormatHint(hint), "best guess")
	checkContains(t, options.FormatEvaluation(coach.Analyze(t.Context(), p).Evaluation), "estimated")
}

func TestFormatHintCountsMovesAndReplies(t *testing.T) {
	for expected, hint := range map[string]analysis.Hint{
		"sets a trap: O loses after 4 of the 8 replies.": {
			Kind: analysis.KindHoldsDraw, Result: game.Draw, LosingReplyCount: 4, ReplyCount: 8,
		},
		"Against a stubborn defence that takes 5 moves.": {
			Kind: analysis.KindQuietWin, Result: game.XWins,
			WinningVariation: analysis.Variation{Moves: make([]game.Cell, 9)},
		},
		"Every move loses to best play. Try 5: it looks the hardest to beat.": {
			Kind: analysis.KindDeepLoss, Result: game.OWins,
		},
	} {
		hint.Mover, hint.Cell = game.X, 5
		checkContains(t, render.DefaultOptions(game.Classic()).FormatHint(hint), expected)
	}
}
