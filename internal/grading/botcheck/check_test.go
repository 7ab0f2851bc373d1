package botcheck

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/gametest/fakebot"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/player"
)

func TestMain(m *testing.M) { fakebot.Main(m) }

func newChecker(tries int) *Checker {
	return NewChecker(tries, game.X, game.O)
}

func newLevel(level player.Level) player.Player {
	return player.New(level, time.Hour, gametest.NewRand(1))
}

// A playerFunc adapts a function to player.Player.
type playerFunc func(game.Position) (game.Cell, error)

func (f playerFunc) NextMove(_ context.Context, position game.Position) (game.Cell, error) {
	return f(position)
}

func playFirstEmptyCell(position game.Position) (game.Cell, error) {
	return position.Board().EmptyCells()[0], nil
}

// newOptimalBot returns a bot that plays the first move with the best minimax score.
func newOptimalBot() playerFunc {
	minimax, bestMoves := gametest.Minimax{}, map[game.Position]game.Cell{}
	return func(position game.Position) (game.Cell, error) {
		if _, ok := bestMoves[position]; !ok {
			board, side := position.Board(), position.Turn()
			cells := board.EmptyCells()
			bestMoves[position] = cells[slices.IndexFunc(cells, func(cell game.Cell) bool {
				return minimax.MoveScore(board, side, cell) == minimax.BestScore(board, side)
			})]
		}
		return bestMoves[position], nil
	}
}

// injectMove returns a bot that plays like bot, but plays move on every period-th query of target.
func injectMove(bot playerFunc, target game.Position, move game.Cell, period int) playerFunc {
	queryCount := 0
	return func(position game.Position) (game.Cell, error) {
		if position == target {
			if queryCount++; queryCount%period == 0 {
				return move, nil
			}
		}
		return bot(position)
	}
}

// countGames counts the bot's games from position against every opponent, by playing each one.
func countGames(bot playerFunc, side game.Mark, position game.Position) (gameCount int) {
	if position.Over() {
		return 1
	}
	moves := position.Board().EmptyCells()
	if position.Turn() == side {
		move, _ := bot(position)
		moves = []game.Cell{move}
	}
	for _, move := range moves {
		gameCount += countGames(bot, side, gametest.PlayMoves(position, move))
	}
	return gameCount
}

func TestCheckFindsOneLosingMoveInAnyPosition(t *testing.T) {
	t.Parallel()
	optimalBot, start := newOptimalBot(), game.Start(game.Classic(), game.X)
	var reachablePositions []game.Position
	result := newChecker(1).CheckPlayer(t.Context(), playerFunc(func(position game.Position) (game.Cell, error) {
		reachablePositions = append(reachablePositions, position)
		return optimalBot(position)
	}))
	expectedGameCount := countGames(optimalBot, game.X, start) + countGames(optimalBot, game.O, start)
	if result.Verdict() != VerdictUnbeaten || result.IsNondeterministic || len(result.MissedWins) > 0 ||
		result.PositionCount != len(reachablePositions) || result.GameCount != expectedGameCount {
		t.Fatalf("got %+v, expected unbeaten in %d positions and %d games",
			result, len(reachablePositions), expectedGameCount)
	}

	checker, minimax, rng := newChecker(3), gametest.Minimax{}, gametest.NewRand(1)
	for caseCount := 0; caseCount < 200; {
		position := reachablePositions[rng.IntN(len(reachablePositions))]
		cells := position.Board().EmptyCells()
		move := cells[rng.IntN(len(cells))]
		score := minimax.MoveScore(position.Board(), position.Turn(), move)
		if score >= 0 {
			continue
		}
		caseCount++
		result := checker.CheckPlayer(t.Context(), injectMove(optimalBot, position, move, 1+rng.IntN(3)))
		if result.Verdict() != VerdictBeatable {
			t.Fatalf("%v in %v: got %s (%v), expected beatable", move, position, result.Verdict(), result.Err)
		}
		steps := result.Loss.Review
		blunder, finalPosition := steps[result.Loss.BlunderIndex], steps[len(steps)-1].PositionAfter
		if blunder.PositionBefore != position || blunder.Cell != move ||
			finalPosition.Result() != game.WinFor(position.Turn().Other()) {
			t.Errorf("got %v in %v, ending in %v, expected %v in %v",
				blunder.Cell, blunder.PositionBefore, finalPosition, move, position)
		}
		if expectedLength := result.Loss.BlunderIndex + score.Plies(); len(steps) != expectedLength {
			t.Errorf("%v in %v: got a loss in %d moves, expected %d", move, position, len(steps), expectedLength)
		}
	}
}

func TestMissedWinIsListedButIsNoLoss(t *testing.T) {
	for _, expected := range []MissedWin{
		{gametest.ParsePosition(t, "XO./.../..."), 3, 4, false},
		{gametest.ParsePosition(t, "XOO/X../..."), 5, 7, true},
	} {
		bot := injectMove(newOptimalBot(), expected.Position, expected.PlayedMove, 1)
		result := newChecker(2).CheckPlayer(t.Context(), bot)
		if result.Verdict() != VerdictUnbeaten || !slices.Equal(result.MissedWins, []MissedWin{expected}) {
			t.Errorf("got %+v, expected unbeaten with %+v", result, expected)
		}
	}
}

func TestScoreIsExpectedPointsAgainstRandomMoves(t *testing.T) {
	t.Parallel()
	// Against random moves, perfect wins 191/192 of its games as X and 866/945 as O, and draws the others.
	expectedScore := 50 + 25*(191.0/192+866.0/945)
	result := newChecker(2).CheckPlayer(t.Context(), newLevel(player.Perfect))
	if result.Err != nil || math.Abs(result.Score-expectedScore) > 1e-9 ||
		result.WinRate.Percent() != 100 || result.BlockRate.Percent() != 100 {
		t.Errorf("perfect: got %+v, expected a score of %v and rates of 100%%", result, expectedScore)
	}
	result = newChecker(20).CheckPlayer(t.Context(), newLevel(player.Random))
	if result.Err != nil || math.Abs(result.Score-50) > 2 ||
		result.WinRate.Percent() > 60 || result.BlockRate.Percent() > 60 {
		t.Errorf("random: got score %v, rates %v and %v, and error %v, expected about 50 and rates up to 60%%",
			result.Score, result.WinRate, result.BlockRate, result.Err)
	}
}

func TestSamplingFindsRareMistake(t *testing.T) {
	optimalBot, rng := newOptimalBot(), gametest.NewRand(1)
	for _, board := range []string{"X../.../...", "X.X/.O./..."} {
		target := gametest.ParsePosition(t, board)
		result := newChecker(0).CheckPlayer(t.Context(), playerFunc(func(position game.Position) (game.Cell, error) {
			if position == target && rng.IntN(40) == 0 {
				return 9, nil
			}
			return optimalBot(position)
		}))
		if result.Verdict() != VerdictBeatable {
			t.Errorf("%s: got %s after %d tries, expected beatable", board, result.Verdict(), result.MinTries)
		}
	}
}

func TestSlowBotIsSampledInLikelyCriticalPositions(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		optimalBot, queryCounts := newOptimalBot(), map[game.Position]int{}
		result := newChecker(0).CheckPlayer(t.Context(), playerFunc(func(position game.Position) (game.Cell, error) {
			time.Sleep(10 * time.Millisecond)
			queryCounts[position]++
			return optimalBot(position)
		}))
		emptyBoardQueryCount := queryCounts[gametest.ParsePosition(t, ".../.../...")]
		cornerQueryCount := queryCounts[gametest.ParsePosition(t, "X../.../...")]
		if result.Err != nil || emptyBoardQueryCount > 2 || cornerQueryCount < 10 ||
			result.MinTries > 2 || result.MinTries < 1 {
			t.Errorf("got %d tries on the empty board, %d after a corner, a minimum of %d and error %v, "+
				"expected at most 2, at least 10, and 1 or 2", emptyBoardQueryCount, cornerQueryCount, result.MinTries,
				result.Err)
		}
	})
}

func TestGradeDecreasesWithSeverityOfMistakes(t *testing.T) {
	t.Parallel()
	checker, optimalBot := newChecker(5), newOptimalBot()
	var percents []float64
	for _, bot := range []player.Player{
		newLevel(player.Random), newLevel(player.Easy), newLevel(player.Medium),
		injectMove(optimalBot, gametest.ParsePosition(t, "X../.../..."), 9, 1), // This bot loses one game
		injectMove(optimalBot, gametest.ParsePosition(t, "XO./.../..."), 3, 1), // This bot gives up one win
		injectMove(optimalBot, gametest.ParsePosition(t, "XOO/X../..."), 5, 1), // This bot delays one win
	} {
		percents = append(percents, *checker.CheckPlayer(t.Context(), bot).GradePercent())
	}
	if !slices.IsSorted(percents) || len(slices.Compact(slices.Clone(percents))) != 6 || percents[5] != 100 {
		t.Errorf("got %v, expected strictly increasing marks that end at 100", percents)
	}
}

func TestRateWeighsPositionsEqually(t *testing.T) {
	analysis := &positionAnalysis{forcedMoves: []game.Cell{3}}
	result := computeStatistics([]*positionSample{
		{positionAnalysis: analysis, moveCounts: [maxRunCount][10]int32{{3: 5}}},
		{positionAnalysis: analysis, moveCounts: [maxRunCount][10]int32{{9: 1}}},
	})
	if result.BlockRate.Percent() != 50 {
		t.Errorf("got %+v, expected 50%%", result.BlockRate)
	}
}

// combineSides returns a bot that plays like botForX with X to move, and otherwise like botForO.
func combineSides(botForX, botForO playerFunc) playerFunc {
	return func(position game.Position) (game.Cell, error) {
		if position.Turn() == game.X {
			return botForX(position)
		}
		return botForO(position)
	}
}

// newFixedSideBot returns an optimal bot that ignores the side to move, and always plays for side.
func newFixedSideBot(side game.Mark) playerFunc {
	optimalBot := newOptimalBot()
	return func(position game.Position) (game.Cell, error) {
		if assumedPosition, err := game.ParsePosition(fmt.Sprint(position.Board(), " ", side)); err == nil {
			return optimalBot(assumedPosition)
		}
		// The board is not reachable in a game with this side to move, so no position can be parsed from it.
		board := position.Board()
		for _, cell := range board.EmptyCells() {
			if _, isWin := board.CheckWin(cell, side); isWin {
				return cell, nil
			}
		}
		return playFirstEmptyCell(position)
	}
}

// newSlowestWinBot returns a bot that preserves every result, but takes the longest forced win.
func newSlowestWinBot() playerFunc {
	minimax, optimalBot := gametest.Minimax{}, newOptimalBot()
	return func(position game.Position) (game.Cell, error) {
		board, side := position.Board(), position.Turn()
		winningMoves := slices.DeleteFunc(board.EmptyCells(), func(cell game.Cell) bool {
			return minimax.MoveScore(board, side, cell) <= 0
		})
		if len(winningMoves) == 0 {
			return optimalBot(position)
		}
		return slices.MinFunc(winningMoves, func(a, b game.Cell) int {
			return cmp.Compare(minimax.MoveScore(board, side, a), minimax.MoveScore(board, side, b))
		}), nil
	}
}

func TestSideGradeEqualsSingleSideCheck(t *testing.T) {
	t.Parallel()
	crash := func(position game.Position) (game.Cell, error) {
		return 0, &runner.Fault{Position: position, Kind: runner.FaultExited}
	}
	for name, test := range map[string]struct {
		bot                                        playerFunc
		expectedUnbeatenSide, expectedIntendedSide game.Mark
	}{
		"optimal":            {newOptimalBot(), game.Empty, game.Empty},
		"weak on both sides": {playFirstEmptyCell, game.Empty, game.Empty},
		"written for X":      {newFixedSideBot(game.X), game.X, game.X},
		"written for O":      {newFixedSideBot(game.O), game.Empty, game.O},
		"written for O, and delays its wins": {
			combineSides(newFixedSideBot(game.O), newSlowestWinBot()), game.Empty, game.O,
		},
		"one losing move as O": {injectMove(newOptimalBot(), gametest.ParsePosition(t, "X../.../..."), 9, 1),
			game.X, game.Empty},
		"crashes as X":             {combineSides(crash, newOptimalBot()), game.O, game.O},
		"crashes as X, loses as O": {combineSides(crash, playFirstEmptyCell), game.Empty, game.O},
	} {
		result := newChecker(1).CheckPlayer(t.Context(), test.bot)
		for _, side := range []game.Mark{game.X, game.O} {
			expected := *NewChecker(1, side).CheckPlayer(t.Context(), test.bot).GradePercent()
			if percent := *result.SideGradePercent(side); percent != expected {
				t.Errorf("%s as %v: got %v, expected %v", name, side, percent, expected)
			}
		}
		noSide := &SideResult{Side: game.Empty}
		unbeatenSide, intendedSide := cmp.Or(result.UnbeatenSide(), noSide), cmp.Or(result.IntendedSide(), noSide)
		if unbeatenSide.Side != test.expectedUnbeatenSide || intendedSide.Side != test.expectedIntendedSide {
			t.Errorf("%s: got the unbeaten side %v and the intended side %v, expected %v and %v",
				name, unbeatenSide.Side, intendedSide.Side, test.expectedUnbeatenSide, test.expectedIntendedSide)
		}
	}
}

func TestLossOnOneSideDoesNotStopSamplingOfTheOther(t *testing.T) {
	botWithRareBlunder := injectMove(newOptimalBot(), gametest.ParsePosition(t, "X../.../..."), 9, 150)
	result := newChecker(0).CheckPlayer(t.Context(), combineSides(playFirstEmptyCell, botWithRareBlunder))
	if percent := *result.SideGradePercent(game.O); percent != 84.9 {
		t.Errorf("got %v as O, expected 84.9", percent)
	}
}

func TestErrorThatIsNoFaultLeavesBotUngraded(t *testing.T) {
	crash := func(game.Position) (game.Cell, error) { return 0, &runner.Fault{Kind: runner.FaultExited} }
	failWithFullDisk := func(game.Position) (game.Cell, error) { return 0, syscall.ENOSPC }
	for _, botForX := range []playerFunc{newOptimalBot(), playFirstEmptyCell, crash, failWithFullDisk} {
		result := newChecker(0).CheckPlayer(t.Context(), combineSides(botForX, failWithFullDisk))
		if result.Verdict() != VerdictUngraded || result.GradePercent() != nil ||
			result.SideGradePercent(game.X) != nil {
			t.Errorf("got %+v, expected ungraded with no marks", result)
		}
	}
}

func TestTriesOptionIsExact(t *testing.T) {
	t.Parallel()
	checkedPlayers := map[string]player.Player{"deterministic": newOptimalBot(), "randomized": newLevel(player.Hard)}
	for name, bot := range checkedPlayers {
		for _, tries := range []int{1, 2, 4, 13} {
			queryCounts := map[game.Position]int{}
			NewChecker(tries, game.X).CheckPlayer(t.Context(), playerFunc(func(p game.Position) (game.Cell, error) {
				queryCounts[p]++
				return bot.NextMove(t.Context(), p)
			}))
			if counts := slices.Compact(slices.Sorted(maps.Values(queryCounts))); !slices.Equal(counts, []int{tries}) {
				t.Errorf("%s: got the query counts %v, expected only %d", name, counts, tries)
			}
		}
	}
}

func TestStatefulBotIsDetected(t *testing.T) {
	t.Parallel()
	for behavior, expected := range map[string]bool{
		fakebot.IllegalAfter30: true, fakebot.FirstEmptyCell: false, fakebot.CrashesInSomeGames: false,
	} {
		checker := NewChecker(1, game.X)
		result := checker.CheckSpec(t.Context(), runner.PlayerSpec{Command: fakebot.Command(behavior)},
			runner.Config{ResponseTimeout: time.Minute, Stderr: io.Discard})
		if result.IsStateful != expected {
			t.Errorf("%s: got IsStateful %t, expected %t", behavior, result.IsStateful, expected)
		}
	}
}

func TestCanceledCheckStartsNoProgram(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result := newChecker(1).CheckSpec(ctx, runner.PlayerSpec{Command: fakebot.Command(fakebot.ZeroBasedCell)},
		runner.Config{Stderr: io.Discard})
	if result.Verdict() != VerdictInterrupted || result.PositionCount != 0 {
		t.Errorf("got %+v, expected an interrupted check with no positions", result)
	}
}
