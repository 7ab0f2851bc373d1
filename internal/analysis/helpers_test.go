package analysis

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
)

func reviewRecord(t testing.TB, record game.Record, budget limits.Cost) Review {
	t.Helper()
	review, err := ReviewGame(t.Context(), record, budget, nil)
	if err != nil {
		t.Fatal(err)
	}
	return review
}

func reviewMoves(t testing.TB, boardSize int, moves string, budget limits.Cost) Review {
	t.Helper()
	record, _ := gametest.ParseGame(t, boardSize, moves)
	return reviewRecord(t, record, budget)
}

// checkReviewConsistency fails the test if the judgements and the evaluations of review contradict each other.
func checkReviewConsistency(t *testing.T, review Review) {
	t.Helper()
	for i, move := range review {
		mover, opponent, violation := move.Mover(), move.Mover().Other(), ""
		evalBefore, evalAfter, baselineResult := move.EvalBefore, move.EvalAfter, move.baselineResult
		switch {
		case i > 0 && evalBefore != review[i-1].EvalAfter:
			violation = "EvalBefore differs from the previous EvalAfter"
		case evalBefore.IsLostFor(mover) && (move.IsBad() || !evalAfter.IsLostFor(mover)):
			violation = "a move in a lost position is judged bad, or leaves the position not lost"
		case evalBefore.Result.Winner() == opponent && evalAfter.Result != evalBefore.Result:
			violation = "a proven loss is not preserved"
		case !move.IsBad() && evalAfter.IsLostFor(mover) != evalBefore.IsLostFor(mover):
			violation = "a move that loses the game is not judged bad"
		case !move.IsBad() && evalAfter.IsLostFor(opponent) != evalBefore.IsLostFor(opponent):
			violation = "a move that gives up a won game is not judged bad"
		case move.IsBad() && (move.Alternatives[0].Cell == move.Cell || move.AlternativeEval().IsLostFor(mover) ||
			!baselineResult.isVerifiedAlternative):
			violation = "a bad move has no verified alternative"
		case move.IsBad() && baselineResult.result == game.Unknown && i+1 < len(review) &&
			review[i+1].baselineResult.result != game.Unknown && !review[i+1].baselineResult.isVerifiedAlternative &&
			baselineResult.costLimit < review[i+1].baselineResult.costLimit:
			violation = "the alternative was searched with a lower cost limit than the refutation"
		}
		if violation != "" {
			t.Errorf("move %d, cell %v in %v, from %+v to %+v: %s",
				i+1, move.Cell, move.PositionBefore, evalBefore, evalAfter, violation)
		}
		for _, variation := range []Variation{move.AlternativeVariation, move.Refutation} {
			result := variation.PositionAfter(len(variation.Moves)).Result()
			if variation.IsForcedWin && result.Winner() != variation.Start.Turn() {
				t.Errorf("move %d: the forced win %v ends with the result %v", i+1, variation.Moves, result)
			}
		}
	}
}
