package engine

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
)

func TestLazySMPCountsNodesOfAllThreads(t *testing.T) {
	e, p := Engine{Cores: 3}, gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 33, 49, 79)
	info := e.Search(t.Context(), p, limits.Limits{Cost: new(limits.Cost(20_000 * NodeCost))})
	// A helper thread that starts after the cost budget is exhausted searches no nodes, so only the sum of the node
	// counts is predictable.
	expected := e.nodeCount + e.helperThreads[0].nodeCount + e.helperThreads[1].nodeCount
	if info.Nodes != expected || expected == 0 {
		t.Errorf("got %d nodes, expected the positive sum %d", info.Nodes, expected)
	}
}
