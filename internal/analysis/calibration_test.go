package analysis

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/player"
	"example.com/tictactoe/solver"
)

var gameCount = flag.Int("games", 0, "the number of games for the calibration tests, which are skipped if it is 0")

// playGame returns a 15x15 game between two levels.
func playGame(t *testing.T, rng *rand.Rand, playerLevels [2]player.Level) game.Record {
	t.Helper()
	record := game.Record{Shape: game.Sized(15, 15), Opener: game.X}
	for p := game.Start(record.Shape, game.X); !p.Over(); {
		cell, err := player.New(playerLevels[len(record.Moves)%2], time.Hour, rng).NextMove(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		record.Moves, p = append(record.Moves, cell), gametest.PlayMoves(p, cell)
	}
	return record
}

func TestEstimatesAreCalibrated(t *testing.T) {
	if *gameCount == 0 {
		t.Skip("takes minutes; run with -games 300")
	}
	// scoreBuckets divide the estimated scores into five ranges of equal width.
	var scoreBuckets [5]struct{ positionCount, estimateSum, outcomeSum float64 }
	var analyzer Analyzer
	level7 := player.Levels()[6]
	for seed := range *gameCount {
		positions, _ := playGame(t, gametest.NewRand(uint64(seed)), [2]player.Level{level7, level7}).Positions()
		finalEval := provenEvaluation(positions[len(positions)-1].Result())
		for _, p := range positions[:len(positions)-1] {
			eval := analyzer.evaluate(t.Context(), p, 10*limits.CostPerMillisecond).evalAfterBestMove
			if !eval.IsProven() {
				estimate := eval.ExpectedScoreFor(p.Turn())
				bucket := &scoreBuckets[int(5*estimate)]
				bucket.positionCount++
				bucket.estimateSum += estimate
				bucket.outcomeSum += finalEval.ExpectedScoreFor(p.Turn())
			}
		}
	}
	for _, bucket := range scoreBuckets {
		meanEstimate, meanOutcome := bucket.estimateSum/bucket.positionCount, bucket.outcomeSum/bucket.positionCount
		t.Logf("%5.0f positions: mean estimate %.2f, mean outcome %.2f",
			bucket.positionCount, meanEstimate, meanOutcome)
		if math.Abs(meanEstimate-meanOutcome) > 0.1 {
			t.Errorf("got the mean outcome %.2f, expected it within 0.1 of %.2f", meanOutcome, meanEstimate)
		}
	}
}

func TestAlternativesWithstandTenfoldCostLimit(t *testing.T) {
	if *gameCount == 0 {
		t.Skip("takes minutes; run with -games 100")
	}
	alternativeCount, refutedCount, maxDuration := 0, 0, time.Duration(0)
	for seed := range *gameCount {
		rng := gametest.NewRand(uint64(1000 + seed))
		levels3To9, levelPermutation := player.Levels()[2:9], rng.Perm(7)
		record := playGame(t, rng, [2]player.Level{levels3To9[levelPermutation[0]], levels3To9[levelPermutation[1]]})
		startTime := time.Now()
		review := reviewRecord(t, record, DefaultReviewCost)
		maxDuration = max(maxDuration, time.Since(startTime))
		checkReviewConsistency(t, review)
		for _, i := range review.badMoveIndexes() {
			move := review[i]
			p := gametest.PlayMoves(move.PositionBefore, move.Alternatives[0].Cell)
			result := new(solver.Solver).Solve(limits.WithCost(t.Context(), 10*move.baselineResult.costLimit), p).Result
			if alternativeCount++; result.Winner() == move.Mover().Other() {
				refutedCount++
				t.Logf("game %d, move %d: %v is refuted; baseline %+v",
					seed, i+1, move.Alternatives[0].Cell, move.baselineResult)
			}
		}
	}
	t.Logf("%d of %d alternatives were refuted; the slowest review took %v",
		refutedCount, alternativeCount, maxDuration)
	if 50*refutedCount >= alternativeCount {
		t.Errorf("got %d refuted alternatives of %d, expected fewer than 2%%", refutedCount, alternativeCount)
	}
}
