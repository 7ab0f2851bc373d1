package render_test

import (
	"strings"
	"testing"

	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
)

// reviewMoves returns the review of moves on a square board.
func reviewMoves(t *testing.T, boardSize int, moves string, budget limits.Cost) analysis.Review {
	t.Helper()
	record, _ := gametest.ParseGame(t, boardSize, moves)
	review, err := analysis.ReviewGame(t.Context(), record, budget, nil)
	if err != nil {
		t.Fatal(err)
	}
	return review
}

func checkContains(t *testing.T, got string, expectedSubstrings ...string) {
	t.Helper()
	for _, expected := range expectedSubstrings {
		if !strings.Contains(got, expected) {
			t.Errorf("expected %q in:\n%s", expected, got)
		}
	}
}
