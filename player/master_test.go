package player

import (
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
)

func TestLimitMemoryCapsTableSizes(t *testing.T) {
	for maxBytes, expected := range map[int]int{1 << 40: 144 << 20, 4 << 20: 4 << 20} {
		var m Master
		m.LimitMemory(maxBytes)
		if got := m.searcher.Solver.MaxBytes + m.searcher.Engine.MaxBytes; got != expected {
			t.Errorf("LimitMemory(%d): got %d bytes of tables, expected %d", maxBytes, got, expected)
		}
	}
}

func TestMasterStopsEarlyOnStableBestMove(t *testing.T) {
	const moveCount, costPerMove = 8, 20 * limits.CostPerMillisecond
	m, p := NewMaster(time.Hour, nil), gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 33, 49, 79)
	m.SetCores(1)
	var unusedCost limits.Cost
	for range moveCount {
		ctx := limits.WithCost(t.Context(), costPerMove)
		c, err := m.NextMove(ctx, p)
		if err != nil {
			t.Fatal(err)
		}
		p, unusedCost = gametest.PlayMoves(p, c), unusedCost+limits.RemainingCost(ctx)
	}
	unusedFraction := float64(unusedCost) / float64(moveCount*costPerMove)
	if unusedFraction < 0.15 || unusedFraction > 0.7 {
		t.Errorf("got %.2f of the cost limit unused, expected 0.15 to 0.7", unusedFraction)
	}
}
