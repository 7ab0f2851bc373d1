package engine

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/limits"
)

// countIterations returns the iteration at which the soft limit stops a search that has used 2% of its cost more with
// each. The iterations alternate between evenInfo and oddInfo.
func countIterations(t *testing.T, evenInfo, oddInfo SearchInfo) int {
	const totalCost, costPerIteration = 1000, 20
	limit := newSoftLimit(limits.WithCost(t.Context(), totalCost), evenInfo)
	for count := 1; count*costPerIteration < totalCost; count++ {
		ctx := limits.WithCost(t.Context(), limits.Cost(totalCost-count*costPerIteration))
		if limit.isReachedAfter(ctx, []SearchInfo{evenInfo, oddInfo}[count%2]) {
			return count
		}
	}
	return totalCost / costPerIteration
}

func TestSoftLimitSpendsMoreOnUnclearPositions(t *testing.T) {
	info := func(move game.Cell, score Score) SearchInfo { return SearchInfo{BestMove: move, Score: score} }
	quietCount := countIterations(t, info(1, 0), info(1, 10))
	if count := countIterations(t, info(1, 0), info(2, 10)); count < 2*quietCount {
		t.Errorf("got %d iterations with a changing move, expected at least twice %d", count, quietCount)
	}
	if count := countIterations(t, info(1, 0), info(1, 100)); count < 2*quietCount {
		t.Errorf("got %d iterations with a swinging score, expected at least twice %d", count, quietCount)
	}
	if count := countIterations(t, info(1, 1000), info(1, 1100)); count > quietCount {
		t.Errorf("got %d iterations in a decided position, expected at most %d", count, quietCount)
	}
}
