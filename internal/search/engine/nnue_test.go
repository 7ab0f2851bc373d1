package engine_test

import (
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/threats"
)

func TestIncrementalEvaluationMatchesReset(t *testing.T) {
	var b, referenceBoard threats.Board
	var evaluator, referenceEvaluator engine.Evaluator
	rng, path := gametest.NewRand(1), []game.Position{gametest.PlayMoves(game.Start(shape15x15, game.X), 113)}
	b.Load(path[0])
	evaluator.Reset(engine.DefaultModel(), &b)
	for range 3000 {
		moves := slices.Collect(b.NearbyCells().All)
		move := moves[rng.IntN(len(moves))]
		if child := gametest.PlayMoves(path[len(path)-1], move); !child.Over() && rng.IntN(40) >= len(path)-1 {
			b.MakeMove(move)
			path = append(path, child)
		} else {
			b.UnmakeMove()
			path = path[:len(path)-1]
		}
		if rng.IntN(3) == 0 {
			referenceBoard.Load(path[len(path)-1])
			referenceEvaluator.Reset(engine.DefaultModel(), &referenceBoard)
			if got, expected := evaluator.Evaluate(&b), referenceEvaluator.Evaluate(&referenceBoard); got != expected {
				t.Fatalf("%v: got %v, expected %v", path[len(path)-1], got, expected)
			}
		}
	}
}
