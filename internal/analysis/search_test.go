package analysis

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
)

func TestFindBestAlternativeExcludesPlayedMove(t *testing.T) {
	// Cell 3 is the only move that does not lose at once, so a search that included it would choose it.
	playedMove := ReviewedMove{PositionBefore: gametest.ParsePosition(t, "XX./.O./..."), Cell: 3}
	var analyzer Analyzer
	alternative := analyzer.findBestAlternative(t.Context(), playedMove, searchResult{}, limits.CostPerMillisecond, 0)
	if alternative.bestMove == playedMove.Cell || !alternative.evalAfterBestMove.IsLostFor(game.O) {
		t.Errorf("got %+v, expected a losing move other than 3", alternative)
	}
}
