package player_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/player"
)

var shape15x15 = game.Sized(15, 15)

// playGame plays from p to the end, with x as X and o as O, and returns the moves and the result.
func playGame(t *testing.T, p game.Position, x, o player.Player) (moves []game.Cell, _ game.Result) {
	for !p.Over() {
		mover := map[game.Mark]player.Player{game.X: x, game.O: o}[p.Turn()]
		moves = append(moves, sampleMoves(t, mover, p, 1)[0])
		p = gametest.PlayMoves(p, moves[len(moves)-1])
	}
	return moves, p.Result()
}

func newSeededPlayer(level player.Level, seed uint64) player.Player {
	return player.New(level, time.Hour, gametest.NewRand(seed))
}

func TestParseLevel(t *testing.T) {
	for text, expected := range map[string]player.Level{"1": "random", "EASY": "easy", "7": "7", "10": "perfect"} {
		if got, err := player.ParseLevel(text); got != expected || err != nil {
			t.Errorf("%q: got %q and error %v, expected %q", text, got, err, expected)
		}
	}
	for _, text := range []string{"0", "11", "-1", "", "auto", "7.5"} {
		if _, err := player.ParseLevel(text); err == nil || !strings.Contains(err.Error(), "1 to 10") {
			t.Errorf("%q: got %v, expected an error that lists the levels", text, err)
		}
	}
}

func TestLossCountDecreasesWithLevelOn3x3(t *testing.T) {
	t.Parallel()
	const gameCount = 1500
	perfectPlayer, previousLossCount := newSeededPlayer(player.Perfect, 1), gameCount
	for _, level := range player.Levels() {
		computer, lossCount := newSeededPlayer(level, 2), 0
		for range gameCount {
			_, result := playGame(t, game.Start(game.Classic(), game.X), perfectPlayer, computer)
			if result == game.XWins {
				lossCount++
			}
		}
		if lossCount >= previousLossCount || (lossCount == 0) != (level == player.Perfect) {
			t.Errorf("level %s: got %d losses, expected under %d, and 0 only for perfect",
				level, lossCount, previousLossCount)
		}
		previousLossCount = lossCount
	}
}

// This is a sequential test: a match stops as soon as the stronger level leads by requiredWinMargin wins.
func TestEachLevelBeatsPreviousOn15x15(t *testing.T) {
	t.Parallel()
	const maxGames, requiredWinMargin = 24, 6
	balancedOpenings := []string{"n7m7i9o12o10", "n3h5j4k4h1j1", "i6h11g10"}
	for i, level := range player.Levels()[1:9] {
		strongerPlayer, weakerPlayer, winMargin := newSeededPlayer(level, 1), newSeededPlayer(player.Levels()[i], 2), 0
		for n := 0; n < maxGames && winMargin < requiredWinMargin; n++ {
			opening, _ := shape15x15.ParseMoves(balancedOpenings[n%len(balancedOpenings)])
			start := game.Start(shape15x15, []game.Mark{game.X, game.O}[n%2])
			_, result := playGame(t, gametest.PlayMoves(start, opening.Moves...), strongerPlayer, weakerPlayer)
			winMargin += map[game.Result]int{game.XWins: 1, game.OWins: -1}[result]
		}
		if winMargin < requiredWinMargin {
			t.Errorf("level %s: got a lead of %d after %d games, expected %d",
				level, winMargin, maxGames, requiredWinMargin)
		}
	}
}

func TestSeedDeterminesGame(t *testing.T) {
	t.Parallel()
	for _, level := range player.Levels()[4:9] {
		randomSource := rand.NewPCG(0, 0)
		x, o := player.New(level, time.Hour, rand.New(randomSource)), player.New("5", time.Hour, rand.New(randomSource))
		playGameWithSeed := func(seed uint64) []game.Cell {
			randomSource.Seed(seed, 0)
			moves, _ := playGame(t, game.Start(shape15x15, game.X), x, o)
			return moves
		}
		firstGame, otherSeedGame, repeatedGame := playGameWithSeed(1), playGameWithSeed(2), playGameWithSeed(1)
		if !slices.Equal(firstGame, repeatedGame) || slices.Equal(firstGame, otherSeedGame) {
			t.Errorf("level %s: seeds 1, 2 and 1 gave %v, %v and %v, expected only the second to differ",
				level, firstGame, otherSeedGame, repeatedGame)
		}
	}
}

func TestEvalNoiseVariesLevel9Moves(t *testing.T) {
	p, countByCell := gametest.PlayMoves(game.Start(shape15x15, game.X), 113, 97, 85, 129), map[game.Cell]int{}
	computer := newSeededPlayer("9", 1)
	for sampleCount := 1; sampleCount <= 40; sampleCount++ {
		countByCell[sampleMoves(t, computer, p, 1)[0]]++
		if maxMoveCount := slices.Max(slices.Collect(maps.Values(countByCell))); sampleCount-maxMoveCount >= 6 {
			return
		}
	}
	t.Errorf("got move counts %v, expected at least 6 of 40 moves to differ from the most frequent one", countByCell)
}

// If some move stops all of the opponent's forks, a move that leaves a fork must itself threaten to win.
// The forks are computed on game.Board, independently of package threats.
func TestSkillLevelsDefendOpenThreesAndPlayLocally(t *testing.T) {
	t.Parallel()
	openThreeCount := 0
	for seed, level := range player.Levels()[4:9] {
		p := game.Start(shape15x15, game.X)
		moves, _ := playGame(t, p, newSeededPlayer(level, uint64(seed)), newSeededPlayer(level, 99))
		for i, c := range moves[:len(moves)-1] {
			mover, child := p.Turn(), gametest.PlayMoves(p, c)
			isQuiet := p.Board().Threats(game.X) == nil && p.Board().Threats(game.O) == nil
			if forks := findForks(p.Board(), mover.Other()); isQuiet && forks != nil {
				openThreeCount++
				stopsAllForks := func(c game.Cell) bool {
					return findForks(p.Board().Place(c, mover), mover.Other()) == nil
				}
				createsThreat := child.Board().Threats(mover) != nil
				if !stopsAllForks(c) && !createsThreat && slices.ContainsFunc(forks, stopsAllForks) {
					t.Errorf("level %s: got %v in %v, expected a defence or a four", level, c, p)
				}
			}
			isNearby := func(other game.Cell) bool { return chebyshevDistance(c, other) <= 4 }
			if i > 0 && !slices.ContainsFunc(moves[:i], isNearby) {
				t.Errorf("level %s: got %v in %v, expected a move within 4 steps of a mark", level, c, p)
			}
			p = child
		}
	}
	if openThreeCount < 20 {
		t.Errorf("got %d open threes, expected at least 20", openThreeCount)
	}
}

func findForks(board game.Board, m game.Mark) (forks []game.Cell) {
	for _, c := range board.EmptyCells() {
		if len(board.Place(c, m).Threats(m)) > 1 {
			forks = append(forks, c)
		}
	}
	return forks
}

func chebyshevDistance(a, b game.Cell) int {
	rowA, colA := shape15x15.Locate(a)
	rowB, colB := shape15x15.Locate(b)
	return max(rowA-rowB, rowB-rowA, colA-colB, colB-colA)
}

func TestEasyTakesEveryWinAndMissesSomeBlocks(t *testing.T) {
	easyPlayer := newSeededPlayer(player.Easy, 1)
	movesWithWinAvailable := sampleMoves(t, easyPlayer, gametest.ParsePosition(t, "XX./OO./..."), 100)
	movesWithBlockAvailable := sampleMoves(t, easyPlayer, gametest.ParsePosition(t, "XX./O../..."), 100)
	if len(movesWithWinAvailable) != 1 || len(movesWithBlockAvailable) == 1 {
		t.Errorf("got %v with a win and %v with a block available, expected one move and several",
			movesWithWinAvailable, movesWithBlockAvailable)
	}
}
