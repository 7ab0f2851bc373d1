package analysis

import (
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
)

func TestHintVariationWinsAtReportedDistance(t *testing.T) {
	for _, test := range []struct {
		boardSize int
		moves     string
	}{{5, "13,14,7,19"}, {15, "h8g8i8a3j8a5k9a13k10o1"}, {15, "h8a1i8o1h9a15"}} {
		_, p := gametest.ParseGame(t, test.boardSize, test.moves)
		hint, err := NewCoach(5*time.Second).Hint(t.Context(), p)
		if err != nil || hint.Result != game.XWins {
			t.Fatalf("%s: got the result %v and the error %v, expected a win for X", test.moves, hint.Result, err)
		}
		variation := hint.WinningVariation.Moves
		if hint.Plies > 0 && len(variation) != hint.Plies {
			t.Errorf("%s: got the variation %v, expected %d plies", test.moves, variation, hint.Plies)
		}
		if result := gametest.PlayMoves(p, variation...).Result(); result != game.XWins {
			t.Errorf("%s: the variation %v ends with %v, expected a win for X", test.moves, variation, result)
		}
	}
}

func TestHintKeepsProvenDrawOnLargeBoard(t *testing.T) {
	p := gametest.PlayMoves(game.Start(game.Shape{Cols: 20, Rows: 20, Connect: 9}, game.X), 190, 191)
	hint, err := NewCoach(time.Hour).Hint(limits.WithCost(t.Context(), 10*limits.CostPerMillisecond), p)
	if err != nil || hint.Result != game.Draw {
		t.Errorf("got the result %v and the error %v, expected a draw", hint.Result, err)
	}
}

func TestAnalyzeEstimatesOnlyFiveBestMoves(t *testing.T) {
	_, p := gametest.ParseGame(t, 15, "h8i9")
	analysis := NewCoach(time.Hour).Analyze(limits.WithCost(t.Context(), 20*limits.CostPerMillisecond), p)
	estimatedCount := 0
	for _, move := range analysis.Moves {
		if move.EstimatedScore != nil || move.Result != game.Unknown {
			estimatedCount++
		}
	}
	if estimatedCount != 5 {
		t.Errorf("got %d moves with a value, expected 5", estimatedCount)
	}
	bestMove := analysis.RankedMoves()[0]
	if analysis.IsProven() || bestMove.EstimatedScore == nil || *bestMove.EstimatedScore != analysis.ExpectedScore {
		t.Errorf("got %+v, expected the estimate of the best move, %+v", analysis.Evaluation, bestMove)
	}
}

func TestCoachLimitsAnalyzerMemory(t *testing.T) {
	coach := NewCoach(time.Second)
	if bytes := coach.analyzer.Solver.MaxBytes + coach.analyzer.Engine.MaxBytes; bytes == 0 || bytes > 64<<20 {
		t.Errorf("got a limit of %d bytes, expected at most 64 MiB, which is half of the coach's memory", bytes)
	}
}

func BenchmarkHint(b *testing.B) {
	for b.Loop() {
		if _, err := NewCoach(time.Second).Hint(b.Context(), game.Start(game.Classic(), game.X)); err != nil {
			b.Fatal(err)
		}
	}
}
