package opponent_test

import (
	"cmp"
	"flag"
	"os"
	"sync"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/hybrid"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/search/limits"
)

// These flags configure TestBudgetedTimeBeatsEvenTime.
var (
	openingsPath = flag.String("openings", "", "a file of level 15x15 openings")
	controlText  = flag.String("clock", "100ms+2ms", "the clock of the budgeting player")
	evenMoveTime = flag.Duration("even", 4500*time.Microsecond, "the baseline's time limit for every move")
)

// The indexes of the two players in TestBudgetedTimeBeatsEvenTime.
const budgetingIndex, baselineIndex = 0, 1

// searchInSimulatedTime searches as the level perfect does, but counts search cost as time, so that the result does not
// depend on the machine or its load.
func searchInSimulatedTime(t *testing.T, searcher *hybrid.Searcher, p game.Position, timeLimit time.Duration,
) (move game.Cell, elapsed time.Duration) {
	const timePerCost = time.Millisecond / time.Duration(limits.CostPerMillisecond)
	maxCost := limits.Cost(timeLimit / timePerCost)
	ctx := limits.WithCost(t.Context(), maxCost)
	move = searcher.BestMoves(ctx, p, limits.Limits{}, hybrid.PlaySolverFraction)[0].Cell
	return move, time.Duration(maxCost-limits.RemainingCost(ctx)) * timePerCost
}

// playBudgetedGame plays from p with the budgeting player on budgetingSide. It returns each player's points and time.
func playBudgetedGame(t *testing.T, p game.Position, budgetingSide game.Mark, control clock.Control,
) (points [2]float64, usedTimes [2]time.Duration) {
	var searchers [2]hybrid.Searcher
	searchers[budgetingIndex].Engine.UseSoftTimeLimit = true
	playerClock := opponent.Clock{Control: control, Remaining: control.Initial, OverridesMoveTime: true}
	indexBySide := map[game.Mark]int{budgetingSide: budgetingIndex, budgetingSide.Other(): baselineIndex}
	for !p.Over() && (p.Board().HasOpenLine(game.X) || p.Board().HasOpenLine(game.O)) {
		index, timeLimit := indexBySide[p.Turn()], *evenMoveTime
		if index == budgetingIndex {
			timeLimit = opponent.Request{Position: p, Clock: playerClock}.TimeLimit(0)
		}
		move, elapsed := searchInSimulatedTime(t, &searchers[index], p, timeLimit)
		if index == budgetingIndex {
			playerClock.Remaining += control.Increment - elapsed
		}
		usedTimes[index] += elapsed
		p = gametest.PlayMoves(p, move)
	}
	if winner := p.Result().Winner(); winner != game.Empty {
		points[indexBySide[winner]] = 1
		return points, usedTimes
	}
	return [2]float64{0.5, 0.5}, usedTimes
}

// TestBudgetedTimeBeatsEvenTime measures the time manager against the same search with one time limit for every move.
// It plays each opening from both sides. Choose -even so that the baseline uses at least as much time in all.
func TestBudgetedTimeBeatsEvenTime(t *testing.T) {
	if *openingsPath == "" {
		t.Skip("this measurement needs -openings")
	}
	contents, readErr := os.ReadFile(*openingsPath)
	openings, parseErr := game.Sized(15, 15).ParseOpenings(string(contents))
	control, controlErr := clock.ParseControl(*controlText)
	if err := cmp.Or(readErr, parseErr, controlErr); err != nil {
		t.Fatal(err)
	}
	var mu sync.Mutex
	var totalPoints [2]float64
	var totalTimes [2]time.Duration
	t.Run("openings", func(t *testing.T) {
		for _, opening := range openings {
			p, _ := opening.End() // ParseOpenings has checked the moves.
			for _, side := range []game.Mark{game.X, game.O} {
				t.Run(side.String(), func(t *testing.T) {
					t.Parallel()
					points, usedTimes := playBudgetedGame(t, p, side, control)
					mu.Lock()
					defer mu.Unlock()
					for i := range totalPoints {
						totalPoints[i] += points[i]
						totalTimes[i] += usedTimes[i]
					}
				})
			}
		}
	})
	t.Logf("budgeted and even: points %v, time %v", totalPoints, totalTimes)
	score := totalPoints[budgetingIndex] / float64(2*len(openings))
	if score < 0.55 || totalTimes[budgetingIndex] > totalTimes[baselineIndex] {
		t.Errorf("got a score of %.1f%%, expected at least 55%% with no more time than the baseline", 100*score)
	}
}
