package hybrid

import (
	"testing"

	"example.com/tictactoe/internal/search/engine"
)

func TestEstimatedScoreIsNeverZeroOrOne(t *testing.T) {
	for score, expected := range map[engine.Score]float64{-30_000: 0.01, 0: 0.5, 30_000: 0.99} {
		if got := ToExpectedScore(score); got != expected {
			t.Errorf("score %d: got %v, expected %v", score, got, expected)
		}
	}
}
