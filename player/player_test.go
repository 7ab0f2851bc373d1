package player_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/player"
)

// newTestPlayer returns a seeded player whose move time is too long to interrupt a small search.
func newTestPlayer(level player.Level) player.Player {
	return player.New(level, time.Hour, gametest.NewRand(1))
}

// sampleMoves calls NextMove sampleCount times, and returns the distinct moves in ascending order.
func sampleMoves(t *testing.T, computer player.Player, p game.Position, sampleCount int) []game.Cell {
	t.Helper()
	var cells []game.Cell
	for range sampleCount {
		c, err := computer.NextMove(t.Context(), p)
		if _, moveErr := p.MakeMove(c); err != nil || moveErr != nil {
			t.Fatalf("%v: got %v: %v", p, c, errors.Join(err, moveErr))
		}
		cells = append(cells, c)
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}

func TestRandomIsUniform(t *testing.T) {
	const samplesPerCell = 5000
	p, computer := gametest.ParsePosition(t, "XO./.X./..O"), newTestPlayer(player.Random)
	countByCell := map[game.Cell]int{}
	emptyCells := p.Board().EmptyCells()
	for range samplesPerCell * len(emptyCells) {
		countByCell[sampleMoves(t, computer, p, 1)[0]]++
	}
	for _, c := range emptyCells {
		if n := countByCell[c]; n < samplesPerCell*95/100 || n > samplesPerCell*105/100 {
			t.Errorf("got cell %v %d times, expected about %d", c, n, samplesPerCell)
		}
	}
}

func TestLevelsPlayForcedMoves(t *testing.T) {
	positions := slices.Concat(gametest.AllClassicPositions(), gametest.RandomPositions(1, 300, 12))
	// Add positions on a large board, which cannot be solved in the move time.
	for rng, i := gametest.NewRand(1), 0; i < 20; i++ {
		p := game.Start(game.Sized(15, 19), game.X)
		for len(p.Board().Threats(p.Turn().Other())) == 0 {
			cells := p.Board().EmptyCells()
			p = gametest.PlayMoves(p, cells[rng.IntN(len(cells))])
		}
		positions = append(positions, p)
	}
	for _, level := range player.Levels()[2:] {
		computer := player.New(level, time.Microsecond, gametest.NewRand(1))
		for _, p := range positions {
			forcedMoves := p.Board().Threats(p.Turn())
			if len(forcedMoves) == 0 {
				forcedMoves = p.Board().Threats(p.Turn().Other())
			}
			if p.Over() || len(forcedMoves) == 0 {
				continue
			}
			if got := sampleMoves(t, computer, p, 1)[0]; !slices.Contains(forcedMoves, got) {
				t.Errorf("%s on %v: got %v, expected one of %v", level, p, got, forcedMoves)
			}
		}
	}
}

func TestHardCreatesAndDefendsForks(t *testing.T) {
	for text, expected := range map[string][]game.Cell{
		"XO./.X./..O X": {7},          // X creates a fork, on the cell with the higher line score.
		"X../.O./..X O": {2, 4, 6, 8}, // O must make a counter-threat, since no move blocks both forks.
	} {
		got := sampleMoves(t, newTestPlayer(player.Hard), gametest.ParsePosition(t, text), 100)
		if !slices.Equal(got, expected) {
			t.Errorf("%s: got %v, expected %v", text, got, expected)
		}
	}
}

// winStats describe a player's results against a uniformly random opponent, over all moves that the player can choose.
type winStats struct {
	minWinProbability, maxWinProbability *big.Rat
	canLose                              bool
}

// computeWinStats returns the winStats of computer, playing side, from p.
func computeWinStats(t *testing.T, computer player.Player, side game.Mark, p game.Position,
	cache map[game.Position]winStats) winStats {
	if p.Over() {
		probability := new(big.Rat)
		if p.Result().Winner() == side {
			probability.SetInt64(1)
		}
		return winStats{probability, probability, p.Result().Winner() == side.Other()}
	}
	if stats, ok := cache[p]; ok {
		return stats
	}
	moves := p.Board().EmptyCells()
	if p.Turn() == side {
		moves = sampleMoves(t, computer, p, 40)
	}
	var stats winStats
	var minProbabilities, maxProbabilities []*big.Rat
	for _, c := range moves {
		childStats := computeWinStats(t, computer, side, gametest.PlayMoves(p, c), cache)
		minProbabilities = append(minProbabilities, childStats.minWinProbability)
		maxProbabilities = append(maxProbabilities, childStats.maxWinProbability)
		stats.canLose = stats.canLose || childStats.canLose
	}
	stats.minWinProbability, stats.maxWinProbability = computeMean(minProbabilities), computeMean(maxProbabilities)
	if p.Turn() == side {
		stats.minWinProbability = slices.MinFunc(minProbabilities, (*big.Rat).Cmp)
		stats.maxWinProbability = slices.MaxFunc(maxProbabilities, (*big.Rat).Cmp)
	}
	cache[p] = stats
	return stats
}

func computeMean(probabilities []*big.Rat) *big.Rat {
	sum := new(big.Rat)
	for _, probability := range probabilities {
		sum.Add(sum, probability)
	}
	return sum.Quo(sum, big.NewRat(int64(len(probabilities)), 1))
}

func TestPerfectNeverLosesAndMaximizesWinProbability(t *testing.T) {
	computer := newTestPlayer(player.Perfect)
	for _, firstSide := range []game.Mark{game.X, game.O} {
		for side, expected := range map[game.Mark]*big.Rat{firstSide: big.NewRat(191, 192),
			firstSide.Other(): big.NewRat(866, 945)} {
			start := game.Start(game.Classic(), firstSide)
			stats := computeWinStats(t, computer, side, start, map[game.Position]winStats{})
			if stats.canLose || stats.minWinProbability.Cmp(expected) != 0 ||
				stats.maxWinProbability.Cmp(expected) != 0 {
				t.Errorf("as %v, with %v opening: got %+v, expected %v and no loss", side, firstSide, stats, expected)
			}
		}
	}
}

func TestHardCanBeBeaten(t *testing.T) {
	start := game.Start(game.Classic(), game.X)
	if !computeWinStats(t, newTestPlayer(player.Hard), game.O, start, map[game.Position]winStats{}).canLose {
		t.Error("got no game that Hard loses, expected at least one")
	}
}

func TestPerfectMatchesMinimax(t *testing.T) {
	computer := newTestPlayer(player.Perfect)
	for _, p := range slices.Concat(gametest.RandomPositions(3, 150, 8), gametest.RandomPositions(4, 20, 10)) {
		minimax := gametest.Minimax{}
		for _, c := range sampleMoves(t, computer, p, 3) {
			got, expected := minimax.MoveScore(p.Board(), p.Turn(), c), minimax.BestScore(p.Board(), p.Turn())
			if got != expected {
				t.Errorf("%v: move %v has score %v, expected %v", p, c, got, expected)
			}
		}
	}
}

func TestPerfectVariesAmongEqualMoves(t *testing.T) {
	got := sampleMoves(t, newTestPlayer(player.Perfect), game.Start(game.Classic(), game.X), 100)
	if expected := []game.Cell{1, 3, 7, 9}; !slices.Equal(got, expected) {
		t.Errorf("got opening moves %v, expected %v", got, expected)
	}
}

func TestChooseReportsUnknownWithoutProof(t *testing.T) {
	p := gametest.PlayMoves(game.Start(game.Sized(19, 19), game.X), 181, 161)
	choice, err := player.NewMaster(5*time.Millisecond, gametest.NewRand(1)).Choose(t.Context(), p)
	if _, moveErr := p.MakeMove(choice.Cell); err != nil || moveErr != nil || choice.Result != game.Unknown {
		t.Errorf("got %+v and %v, expected a legal move with an unknown result", choice, err)
	}
}

func TestNextMoveFailsOnFinishedGameOrCancellation(t *testing.T) {
	cancelledCtx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, level := range player.Levels() {
		_, err := newTestPlayer(level).NextMove(t.Context(), gametest.ParsePosition(t, "XOX/XOO/OXX"))
		if !errors.Is(err, game.ErrOver) {
			t.Errorf("%s on a full board: got %v, expected ErrOver", level, err)
		}
		_, err = newTestPlayer(level).NextMove(cancelledCtx, game.Start(game.Sized(19, 19), game.X))
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: got %v, expected context.Canceled", level, err)
		}
	}
}

func TestNextMoveFailsOnInvalidLevel(t *testing.T) {
	if _, err := newTestPlayer("Perfect").NextMove(t.Context(), game.Start(game.Classic(), game.X)); err == nil {
		t.Error("got a move, expected an error")
	}
}

// BenchmarkFirstMove measures a new player's reply to a mark in the centre, with a move time of 100 ms.
func BenchmarkFirstMove(b *testing.B) {
	for _, level := range player.Levels() {
		for _, sideLength := range []int{3, 6, 20} {
			shape := game.Sized(sideLength, sideLength)
			p := gametest.PlayMoves(game.Start(shape, game.X), shape.Cell(sideLength/2, sideLength/2))
			b.Run(fmt.Sprint(level, "/", shape.Size()), func(b *testing.B) {
				for b.Loop() {
					_, err := player.New(level, 100*time.Millisecond, gametest.NewRand(1)).NextMove(b.Context(), p)
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestNewAcceptsNilRNG(t *testing.T) {
	for _, level := range player.Levels() {
		got := sampleMoves(t, player.New(level, time.Second, nil), gametest.ParsePosition(t, "XOX/XOO/OX."), 1)
		if got[0] != 9 {
			t.Errorf("%s: got %v, expected the only empty cell, 9", level, got)
		}
	}
}

func TestMediumPlaysLocallyOnlyFrom7x7(t *testing.T) {
	for side, expectedLocal := range map[int]bool{6: false, 7: true} {
		shape := game.Sized(side, side)
		p, _ := game.Start(shape, game.X).MakeMove(1)
		isDistant := func(c game.Cell) bool {
			row, col := shape.Locate(c)
			return max(row, col) > 2
		}
		replies := sampleMoves(t, newTestPlayer(player.Medium), p, 50)
		if isLocal := !slices.ContainsFunc(replies, isDistant); isLocal != expectedLocal {
			t.Errorf("%s: got replies %v to a1, expected all within two steps to be %v",
				shape.Size(), replies, expectedLocal)
		}
	}
}

func TestHeuristicLevelsPlayLocallyOnLargeBoard(t *testing.T) {
	shape := game.Sized(15, 15)
	positionAfter := func(moves string) game.Position {
		record, _ := shape.ParseMoves(moves)
		p, _ := record.End()
		return p
	}
	for _, level := range []player.Level{player.Medium, player.Hard} {
		for _, c := range sampleMoves(t, newTestPlayer(level), positionAfter("h8"), 50) {
			if row, col := shape.Locate(c); min(row, col) < 5 || max(row, col) > 9 {
				t.Errorf("%s after h8: got %s, expected a cell within two steps", level, shape.Coordinates(c))
			}
		}
		for _, c := range sampleMoves(t, newTestPlayer(level), positionAfter("h8a1i8a3j8"), 50) {
			if cellName := shape.Coordinates(c); cellName != "g8" && cellName != "k8" {
				t.Errorf("%s against an open three: got %s, expected g8 or k8", level, cellName)
			}
		}
	}
}

func TestPerfectBlocksOpenThreeWithoutProof(t *testing.T) {
	record, _ := game.Sized(15, 15).ParseMoves("h8h9i8g10j8")
	p, _ := record.End()
	if c := sampleMoves(t, player.New(player.Perfect, 20*time.Millisecond, nil), p, 1)[0]; c < 111 || c > 117 {
		t.Errorf("got %s, expected a block on row 8", p.Shape().Coordinates(c))
	}
}

func TestHardPlaysEveryAvailableFork(t *testing.T) {
	computer, forkCount := newTestPlayer(player.Hard), 0
	for _, p := range gametest.RandomPositions(8, 300, 10) {
		isFork := func(c game.Cell) bool { return len(p.Board().Place(c, p.Turn()).Threats(p.Turn())) > 1 }
		if p.Board().Threats(game.X) != nil || p.Board().Threats(game.O) != nil ||
			!slices.ContainsFunc(p.Board().EmptyCells(), isFork) {
			continue
		}
		forkCount++
		if c := sampleMoves(t, computer, p, 1)[0]; !isFork(c) {
			t.Errorf("%v: got %v, expected a fork", p, c)
		}
	}
	if forkCount < 50 {
		t.Errorf("got %d positions with a fork, expected at least 50", forkCount)
	}
}

func TestSetTimeReplacesMoveTime(t *testing.T) {
	perfectPlayer := player.NewMaster(time.Hour, nil)
	perfectPlayer.SetTime(time.Millisecond)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	p := gametest.PlayMoves(game.Start(game.Sized(19, 19), game.X), 181, 161)
	c, err := perfectPlayer.NextMove(ctx, p)
	if _, moveErr := p.MakeMove(c); errors.Join(err, moveErr, ctx.Err()) != nil {
		t.Errorf("got %v, expected a legal move before the timeout: %v", c, errors.Join(err, moveErr, ctx.Err()))
	}
}

func TestZeroMasterPlaysAndZeroPositionFails(t *testing.T) {
	for _, text := range []string{".../.../...", "...../...../..X../...../....."} {
		sampleMoves(t, new(player.Master), gametest.ParsePosition(t, text), 1)
	}
	for _, level := range player.Levels() {
		if _, err := newTestPlayer(level).NextMove(t.Context(), game.Position{}); !errors.Is(err, game.ErrNoPosition) {
			t.Errorf("%s: got %v, expected ErrNoPosition", level, err)
		}
	}
}
