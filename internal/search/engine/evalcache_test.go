package engine

import (
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/threats"
)

// Each game is played twice, so that the second probe of a position is a hit. The games have enough positions to
// collide in the cache, and the second model must not get the entries of the first.
func TestEvalCacheMatchesUncachedResults(t *testing.T) {
	var cache evalCache
	var b threats.Board
	var evaluator Evaluator
	shape, winCount := game.Sized(15, 15), 0
	for _, model := range []*Model{DefaultModel(), NewModel(new(Weights))} {
		for gameIndex := range uint64(100) {
			rng := gametest.NewRand(gameIndex % 50)
			b.Load(gametest.PlayMoves(game.Start(shape, game.X), shape.Centre()))
			evaluator.Reset(model, &b)
			for cache.prepare(model, shape); b.ForcedMoves() == nil && b.Ply() < 100; {
				entry, remainingMoves := cache.probe(&b, &evaluator), vcfMoveBudget
				plies, moveCount := entry.findVCF(&b)
				_, expectedPlies := b.FindVCF(&remainingMoves)
				got := [...]any{Score(entry.evaluation), entry.uncertainty, plies, moveCount}
				expected := [...]any{
					evaluator.Evaluate(&b), evaluator.Uncertainty(&b), expectedPlies, vcfMoveBudget - remainingMoves,
				}
				if got != expected {
					t.Fatalf("game %d, ply %d: got %v, expected %v", gameIndex, b.Ply(), got, expected)
				}
				winCount += min(plies, 1)
				moves := slices.Collect(b.NearbyCells().All)
				b.MakeMove(moves[rng.IntN(len(moves))])
			}
		}
	}
	if winCount == 0 {
		t.Error("got no position with a VCF, expected some")
	}
}
