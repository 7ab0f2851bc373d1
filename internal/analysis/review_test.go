package analysis

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
)

func TestReviewOf3x3MatchesMinimax(t *testing.T) {
	t.Parallel()
	minimax, rng := gametest.Minimax{}, gametest.NewRand(1)
	for range 200 {
		record := game.Record{Shape: game.Classic(), Opener: []game.Mark{game.X, game.O}[rng.IntN(2)]}
		for cellPermutation, p := rng.Perm(9),
			game.Start(record.Shape, record.Opener); !p.Over(); cellPermutation = cellPermutation[1:] {
			record.Moves = append(record.Moves, game.Cell(cellPermutation[0]+1))
			p = gametest.PlayMoves(p, game.Cell(cellPermutation[0]+1))
		}
		review := reviewRecord(t, record, DefaultReviewCost)
		if len(review) != len(record.Moves) {
			t.Fatalf("%v: got %d reviewed moves, expected %d", record, len(review), len(record.Moves))
		}
		for _, move := range review {
			board, mover := move.PositionBefore.Board(), move.Mover()
			bestResult := minimax.BestScore(board, mover).Result(mover)
			changesResult := minimax.MoveScore(board, mover, move.Cell).Result(mover) != bestResult
			missesWin := board.Threats(mover) != nil && !slices.Contains(board.Threats(mover), move.Cell)
			if move.ChangedResult() != changesResult || (move.Judgement == JudgementBlunder) != changesResult ||
				move.IsBad() != (changesResult || missesWin) {
				t.Errorf("%v, cell %v: got the judgement %q, where changesResult is %v and missesWin is %v",
					move.PositionBefore, move.Cell, move.Judgement, changesResult, missesWin)
			}
			if move.IsBad() && (!isExplanationCorrect(minimax, move.PositionBefore, move.Explanation) ||
				move.Alternatives[0].Result != bestResult || move.Alternatives[0].Cell == move.Cell) {
				t.Errorf("%v: incorrect explanation or alternative in %+v", move.PositionBefore, move)
			}
		}
	}
}

func TestReviewOf15x15IsConsistent(t *testing.T) {
	t.Parallel()
	for _, moves := range []string{ // These games were played between the levels from 3 to 9.
		"h8h10g8g7f8e8i8j8i9i10g10f11g12g9j7h9i6f9h5g4i7i5l7k7k8l9j6k6j3j4g6k2h6f6h7h4f5j9e4",
		"h8i9j8i7i8g8k8l8j9j10h7k10i10h11l7m6f5g6h6h5h9h10g10j7e12f11i11f12e13e11d11f13f14d10g13c9b8e9f9e8f7f8" +
			"c11d12e7g7g5f10c13d8c8c7b6g11",
		"h8g8g7f6i7h7j6k5i6f10i5i4h6f8k6l6g6",
		"h8f8i9g7h10h9j8k7i8k8g11f12i7i10j6k5k9h6l10m11i5i6j9j7l9m9l11e9d10h5g4k6k4l8k10h7m12",
		"h8f10g7f6h7f7g8f8f9e10i6j5g10g9h5h6j7g4k8l9i8j8h9f11k6",
		"h8f8i10g9i11i9h10h9f9j9k9j10e10g10j12g8g11g6g7f11i8e12d13k13d6j8j7k7f7m5l6h7j5k6j6k5k8k3k4j3h5i6i12i13" +
			"e5f6f5g5l4i3e7l3m3h3",
		"h8g8g7i9h6g9f8e9i5j4h9h7i6g6h5f5i8d3e4j7j5k5i4i7i3i2h3k7l7k6h4h2g4f4f3e2g3e3j3",
		"h8i7g8h9i6g6j7h5j8i8j5j6h7k4f9",
	} {
		checkReviewConsistency(t, reviewMoves(t, 15, moves, DefaultReviewCost/100))
	}
}

func TestReviewIsIndependentOfCoreCount(t *testing.T) {
	record, _ := gametest.ParseGame(t, 15, "h8i9j8i7i8g8k8l8j9j10h7k10i10h11l7m6f5g6h6h5h9h10")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	sequentialReview := reviewRecord(t, record, DefaultReviewCost/50)
	runtime.GOMAXPROCS(3)
	parallelReview := reviewRecord(t, record, DefaultReviewCost/50)
	if !reflect.DeepEqual(sequentialReview, parallelReview) || sequentialReview.badMoveIndexes() == nil {
		t.Errorf("got bad moves at %v on one core and at %v on three, expected identical reviews with a bad move",
			sequentialReview.badMoveIndexes(), parallelReview.badMoveIndexes())
	}
}

func TestReviewFlagsEarliestLosingMove(t *testing.T) {
	t.Parallel()
	review := reviewMoves(t, 15, "h8j6i9j10j8h10i8g8", DefaultReviewCost/10)
	if checkReviewConsistency(t, review); !review[1].IsBad() || review[3].IsBad() {
		t.Errorf("got bad moves at %v, expected index 1 and not index 3", review.badMoveIndexes())
	}
}

func TestReviewReportsProgressAndStaysNearBudget(t *testing.T) {
	t.Parallel()
	const budget = DefaultReviewCost / 20
	record := game.Record{Shape: game.Shape{Cols: 20, Rows: 20, Connect: 7}, Opener: game.X}
	for _, i := range gametest.NewRand(2).Perm(400)[:200] {
		record.Moves = append(record.Moves, game.Cell(i+1))
	}
	var latestProgress Progress
	_, err := ReviewGame(t.Context(), record, budget, func(progress Progress) {
		if progress.SpentCost < latestProgress.SpentCost || progress.Budget != budget {
			t.Errorf("got %+v after %+v, expected a non-decreasing cost and the budget %d",
				progress, latestProgress, budget)
		}
		latestProgress = progress
	})
	if cost := latestProgress.SpentCost; err != nil || cost < budget/10 || cost > 2*budget {
		t.Errorf("got the cost %d and the error %v, expected a cost near %d", cost, err, budget)
	}
}

func TestReviewWithZeroBudgetStillEvaluatesEveryMove(t *testing.T) {
	if move := reviewMoves(t, 3, "1,2", 0)[1]; !move.ChangedResult() {
		t.Errorf("got %+v, expected a proven blunder", move)
	}
}

func TestReviewFailsOnCancellationButNotOnDeadline(t *testing.T) {
	record, _ := gametest.ParseGame(t, 3, "1,2")
	cancelledCtx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ReviewGame(cancelledCtx, record, DefaultReviewCost, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled context: got the error %v, expected context.Canceled", err)
	}
	expiredCtx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if review, err := ReviewGame(expiredCtx, record, DefaultReviewCost, nil); err != nil || len(review) != 2 {
		t.Errorf("expired context: got %d moves and the error %v, expected 2 moves", len(review), err)
	}
}

func TestPropagateProofsIgnoresUnprovenBestMove(t *testing.T) {
	record, _ := gametest.ParseGame(t, 6, "1,2")
	positions, _ := record.Positions()
	r := reviewer{positions: positions, moves: record.Moves, results: []searchResult{{}, {bestMove: 2}, {}}}
	if r.propagateProofs(); r.results[2].result != game.Unknown {
		t.Errorf("got %+v, expected no proof", r.results)
	}
	r.results[0].result = game.OWins
	if r.propagateProofs(); r.results[1].result != game.OWins || r.results[2].result != game.Unknown {
		t.Errorf("got %+v, expected the proof to reach index 1 and not index 2", r.results)
	}
}

func BenchmarkReview(b *testing.B) {
	record, _ := gametest.ParseGame(b, 3, "1,5,9,3,7,4,8")
	for b.Loop() {
		reviewRecord(b, record, DefaultReviewCost)
	}
}

func TestPropagateProofsExtendsWinToEarlierPosition(t *testing.T) {
	record, _ := gametest.ParseGame(t, 6, "1,2,3")
	positions, _ := record.Positions()
	r := reviewer{positions: positions, moves: record.Moves, results: []searchResult{3: {result: game.XWins}}}
	r.propagateProofs()
	if got := r.results[2]; got.result != game.XWins || got.bestMove != 3 || r.results[1].result != game.Unknown {
		t.Errorf("got %+v, expected a win by cell 3 at index 2, and no proof at index 1", r.results)
	}
}

func TestReviewCostWithinScalesWithTimeAndCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	if got, expected := ReviewCostWithin(10*time.Second), 12_000*limits.CostPerMillisecond; got != expected {
		t.Errorf("got %d, expected %d", got, expected)
	}
	if got, expected := ReviewCostWithin(math.MaxInt64), ReviewCostWithin(24*time.Hour); got != expected {
		t.Errorf("got %d for the longest duration, expected the cap %d", got, expected)
	}
}
