package botcheck

import (
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/player"
)

// A restartableBot counts its restarts, as a stand-in for a program.
type restartableBot struct {
	playerFunc
	restartCount *uint64
}

func (b restartableBot) Close() {
	*b.restartCount++
}

// newSeededBot returns a bot that takes a win, or else blocks, or else moves by a generator that is reset to
// getSeed() for each move.
func newSeededBot(getSeed func() uint64) playerFunc {
	return func(position game.Position) (game.Cell, error) {
		cells := position.Board().EmptyCells()
		for _, side := range []game.Mark{position.Turn(), position.Turn().Other()} {
			for _, cell := range cells {
				if _, isWin := position.Board().CheckWin(cell, side); isWin {
					return cell, nil
				}
			}
		}
		return cells[rand.New(rand.NewPCG(getSeed(), 1)).IntN(len(cells))], nil
	}
}

func TestGradeRangeCoversMeanGrade(t *testing.T) {
	t.Parallel()
	var restartCount uint64
	checker := NewChecker(0, game.O)
	for name, getSeed := range map[string]func() uint64{
		"seeded from the clock":   func() uint64 { return uint64(time.Now().Unix()) },
		"seeded once per process": func() uint64 { return restartCount },
		"seeded for each move":    gametest.NewRand(1).Uint64,
	} {
		synctest.Test(t, func(t *testing.T) {
			const checkCount = 12
			var ranges []*GradeRange
			meanPercent := 0.0
			for range checkCount {
				result := checker.CheckPlayer(t.Context(), restartableBot{newSeededBot(getSeed), &restartCount})
				if !result.IsNondeterministic || result.GradeRange == nil {
					t.Fatalf("%s: got %+v, expected a sample", name, result.Statistics)
				}
				ranges, meanPercent = append(ranges, result.GradeRange), meanPercent+*result.GradePercent()/checkCount
			}
			missCount, meanWidth := 0, 0.0
			for _, r := range ranges {
				meanWidth += (r.High - r.Low) / checkCount
				if meanPercent < r.Low || meanPercent > r.High+0.1 {
					missCount++
				}
			}
			if missCount > 2 || meanWidth > 12 {
				t.Errorf("%s: %d of %d ranges, of mean width %.1f, miss the mean mark %.1f, expected at most 2 and 12",
					name, missCount, checkCount, meanWidth, meanPercent)
			}
		})
	}
}

func TestVariationOfUnbeatenBotIsDetected(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var restartCount uint64
		optimalBot, minimax, target := newOptimalBot(), gametest.Minimax{}, gametest.ParsePosition(t, "X../.../...")
		startTime := time.Now()
		for name, bot := range map[string]playerFunc{
			"its first reply depends on the clock": func(position game.Position) (game.Cell, error) {
				if position == target && time.Now().Unix() != startTime.Unix() {
					return 9, nil
				}
				return optimalBot(position)
			},
			"its tie-break depends on the process": func(position game.Position) (game.Cell, error) {
				board, side := position.Board(), position.Turn()
				bestMoves := slices.DeleteFunc(board.EmptyCells(), func(cell game.Cell) bool {
					return minimax.MoveScore(board, side, cell) != minimax.BestScore(board, side)
				})
				return bestMoves[restartCount%uint64(len(bestMoves))], nil
			},
		} {
			startTime = time.Now()
			if result := NewChecker(0, game.O).CheckPlayer(t.Context(),
				restartableBot{bot, &restartCount}); !result.IsNondeterministic {
				t.Errorf("%s: got no variation", name)
			}
		}
	})
}

func TestGradeRangeOfUnbeatenBot(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		bot      player.Player
		tries    int
		expected *GradeRange
	}{
		"deterministic":            {newOptimalBot(), 0, nil},
		"deterministic, 20 tries":  {newOptimalBot(), 20, nil},
		"deterministic, few tries": {newOptimalBot(), 19, &GradeRange{84.9, 100}},
		"randomized, 20 tries":     {randomizeOpening(), 20, &GradeRange{84.9, 100}},
		"randomized":               {randomizeOpening(), 0, &GradeRange{100, 100}},
	} {
		gradeRange := NewChecker(test.tries, game.X).CheckPlayer(t.Context(), test.bot).GradeRange
		if (gradeRange == nil) != (test.expected == nil) || gradeRange != nil && *gradeRange != *test.expected {
			t.Errorf("%s: got %v, expected %v", name, gradeRange, test.expected)
		}
	}
}

// randomizeOpening returns an optimal bot that alternates between two first moves.
func randomizeOpening() playerFunc {
	return injectMove(newOptimalBot(), game.Start(game.Classic(), game.X), 5, 2)
}
