package engine

import (
	"context"
	"reflect"
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
)

func newOpeningPosition() game.Position {
	return gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 113, 129, 127)
}

func TestDeepenMultiPVReturnsDistinctMovesBestFirst(t *testing.T) {
	var e Engine
	p, result, excludedMove := newOpeningPosition(), MultiPV{}, game.NoCell
	for depth := 1; depth <= 5; depth++ {
		previousNodes := result.Nodes
		result = e.DeepenMultiPV(t.Context(), p, result, 3, excludedMove)
		if result.Depth != depth || len(result.Lines) != 3 || result.Nodes <= previousNodes {
			t.Fatalf("got %+v, expected 3 lines at depth %d", result, depth)
		}
		seenMoves := []game.Cell{excludedMove}
		for i, line := range result.Lines {
			if slices.Contains(seenMoves, line.BestMove) || line.Score > result.Lines[max(0, i-1)].Score {
				t.Errorf("got %+v, expected distinct moves by descending score, without %v", result, excludedMove)
			}
			seenMoves = append(seenMoves, line.BestMove)
		}
		excludedMove = result.Lines[0].BestMove
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := new(Engine).DeepenMultiPV(ctx, p, result, 3); !reflect.DeepEqual(got, result) {
		t.Errorf("got %+v from a cancelled iteration, expected the previous result", got)
	}
}

func TestOnProgressDoesNotChangeSearch(t *testing.T) {
	searchLimits := limits.Limits{Cost: new(limits.Cost(5000 * NodeCost))}
	var progressReports []SearchInfo
	engineWithCallback := Engine{OnProgress: func(info SearchInfo) { progressReports = append(progressReports, info) }}
	got := engineWithCallback.Search(t.Context(), newOpeningPosition(), searchLimits)
	expected := new(Engine).Search(t.Context(), newOpeningPosition(), searchLimits)
	if !reflect.DeepEqual(got, expected) {
		t.Errorf("got %+v, expected %+v", got, expected)
	}
	if len(progressReports) != got.Depth+1 || !reflect.DeepEqual(progressReports[got.Depth], got) {
		t.Errorf("got the reports %+v, expected one per iteration and then %+v", progressReports, got)
	}
}
