package render_test

import (
	"maps"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/text"
)

func TestAnnotateMoveValuesOmitsUnknownMoves(t *testing.T) {
	annotations := render.AnnotateMoveValues([]analysis.Explanation{
		{Mover: game.O, Cell: 1, Result: game.OWins, Plies: 3},
		{Mover: game.O, Cell: 2, Result: game.XWins},
		{Mover: game.O, Cell: 3, Result: game.Draw},
		{Mover: game.O, Cell: 4, EstimatedScore: new(0.62)},
		{Mover: game.O, Cell: 5},
	})
	expected := map[game.Cell]render.Annotation{
		1: {Text: "W2", Symbol: "W", Kind: render.AnnotationWin},
		2: {Text: "L", Symbol: "L", Kind: render.AnnotationLoss},
		3: {Text: "D", Symbol: "D", Kind: render.AnnotationDraw},
		4: {Text: "62%", Symbol: "%", Kind: render.AnnotationEstimate},
	}
	if !maps.Equal(annotations, expected) {
		t.Errorf("got %v, expected %v", annotations, expected)
	}
}

func TestFormatEvaluation(t *testing.T) {
	for eval, expected := range map[analysis.Evaluation]string{
		{Result: game.Draw, ExpectedScore: 0.5}: "With best play it is a draw.",
		{Result: game.OWins}:                    "O can force a win.",
		{ExpectedScore: 0.4}:                    "About level: an estimated 40% of the points for X.",
		{ExpectedScore: 0.61}:                   "X is ahead, with an estimated 61% of the points.",
		{ExpectedScore: 0.3}:                    "O is ahead, with an estimated 70% of the points.",
	} {
		if got := render.DefaultOptions(game.Classic()).FormatEvaluation(eval); got != expected {
			t.Errorf("%+v: got %q, expected %q", eval, got, expected)
		}
	}
}

func TestFormatEstimatesListsBestMoveFirst(t *testing.T) {
	got := text.Wrap(render.DefaultOptions(game.Classic()).FormatEstimates(analysis.PositionAnalysis{
		Moves: []analysis.Explanation{
			{Cell: 1, EstimatedScore: new(0.4)}, {Cell: 2}, {Cell: 3, EstimatedScore: new(0.6)},
		},
	}))
	if expected := "Estimated share of the points: 3 60%, 1 40%."; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}
