package render_test

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/solver"
)

func TestFormatPositionAnalysisGroupsEqualMoves(t *testing.T) {
	for position, expected := range map[string]string{
		"XX./.O./...":             "Playing 4, 6, 7, 8 or 9 lets X win at 3",
		"XXX./..../OO../.... O 4": "Each of 10 moves lets X win at d1",
	} {
		p := gametest.ParsePosition(t, position)
		positionAnalysis := new(analysis.Analyzer).Analyze(t.Context(), p)
		checkContains(t, render.FormatPositionAnalysis(p, positionAnalysis, false), expected)
	}
}

func TestFormatSolution(t *testing.T) {
	for solution, expected := range map[solver.Solution]string{
		{Result: game.XWins, Move: 113}: "a win for X with best play. X can play 113 (h8).",
		{Result: game.Draw}:             "a draw with best play.",
		{CannotWin: game.O}: "unknown. The search was cut short, " +
			"having proven only that O can't force a win.",
		{}: "unknown. The search was cut short.",
	} {
		got := render.FormatSolution(game.Start(game.Sized(15, 15), game.X), solution)
		if expected = "15x15, X to move: " + expected; got != expected {
			t.Errorf("got %q, expected %q", got, expected)
		}
	}
}
