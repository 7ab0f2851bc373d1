package solver_test

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/solver"
)

var exactPositionCount = flag.Int("exact", 1500,
	"the number of exact-shape positions to compare with the reference search")

// exactRuleMinimax is a minimax for exact shapes that is independent of package game. It works on the text of a board,
// in which the slash between rows stops a line from wrapping.
type exactRuleMinimax struct {
	rowStride, connect int
	board              []byte
	emptyIndices       []int // emptyIndices are the indices in board that are empty at the root.
	// scores caches bestScore plus 2, or 0 if it is unknown. It is indexed by a key with one base-3 digit for each of
	// emptyIndices: 0 for an empty cell, 1 for X and 2 for O.
	scores    []int8
	powersOf3 []int
}

func newExactRuleMinimax(p game.Position) *exactRuleMinimax {
	s := &exactRuleMinimax{rowStride: p.Shape().Cols + 1, connect: p.Shape().Connect, powersOf3: []int{1}}
	s.board = []byte(p.Board().String())
	for index, mark := range s.board {
		if mark == '.' {
			s.emptyIndices = append(s.emptyIndices, index)
			s.powersOf3 = append(s.powersOf3, 3*slices.Max(s.powersOf3))
		}
	}
	s.scores = make([]int8, slices.Max(s.powersOf3))
	return s
}

// bestScore returns 1 if mover wins, 0 for a draw, and -1 for a loss. key is 0 at the root.
func (s *exactRuleMinimax) bestScore(key int, mover game.Mark) int8 {
	if s.scores[key] != 0 {
		return s.scores[key] - 2
	}
	if !slices.Contains(s.board, '.') {
		return 0
	}
	score := int8(-1)
	for moveIndex, index := range s.emptyIndices {
		if s.board[index] == '.' && score < 1 {
			score = max(score, s.moveScore(key, moveIndex, mover))
		}
	}
	s.scores[key] = score + 2
	return score
}

// moveScore is bestScore for the move at s.emptyIndices[moveIndex].
func (s *exactRuleMinimax) moveScore(key, moveIndex int, mover game.Mark) int8 {
	index := s.emptyIndices[moveIndex]
	if s.isWinningMove(index, byte(mover)) {
		return 1
	}
	base3Digit := 1
	if mover == game.O {
		base3Digit = 2
	}
	s.board[index] = byte(mover)
	defer func() { s.board[index] = '.' }()
	return -s.bestScore(key+base3Digit*s.powersOf3[moveIndex], mover.Other())
}

// isWinningMove reports whether a mark of mover at index makes a row of exactly s.connect marks.
func (s *exactRuleMinimax) isWinningMove(index int, mover byte) bool {
	for _, step := range []int{1, s.rowStride - 1, s.rowStride, s.rowStride + 1} {
		runLength := 1
		for _, signedStep := range []int{step, -step} {
			for i := index + signedStep; 0 <= i && i < len(s.board) && s.board[i] == mover; i += signedStep {
				runLength++
			}
		}
		if runLength == s.connect {
			return true
		}
	}
	return false
}

// randomExactPosition plays random moves that do not end the game until emptyCount cells remain. It also returns the
// number of moves, by either side, that would create an overline.
func randomExactPosition(rng *rand.Rand, emptyCount int) (p game.Position, overlineCount int) {
	shape := game.Shape{Cols: 4 + rng.IntN(6), Rows: 3 + rng.IntN(5), Connect: 3 + rng.IntN(3), Exact: true}
	shape.Connect = min(shape.Connect, shape.Cols-1)
	p = game.Start(shape, game.X)
	for attemptCount := 0; p.Board().Count(game.Empty) > emptyCount; attemptCount++ {
		cells := p.Board().EmptyCells()
		c := cells[rng.IntN(len(cells))]
		if child := gametest.PlayMoves(p, c); !child.Over() {
			p = child
		} else if attemptCount > 500 {
			return randomExactPosition(rng, emptyCount)
		}
	}
	for _, c := range p.Board().EmptyCells() {
		for _, side := range []game.Mark{game.X, game.O} {
			if _, isOverline := p.Board().CheckOverline(c, side); isOverline {
				overlineCount++
			}
		}
	}
	return p, overlineCount
}

// randomExactPositions returns count positions without an immediate win, most of which have a possible overline.
// They are sorted by shape, because a solver rebuilds its board and its tables whenever the shape changes.
func randomExactPositions(count int) (positions []game.Position) {
	for rng := gametest.NewRand(1); len(positions) < count; {
		p, overlineCount := randomExactPosition(rng, 5+rng.IntN(7))
		if (overlineCount > 0 || rng.IntN(10) == 0) && p.Board().Threats(p.Turn()) == nil {
			positions = append(positions, p)
		}
	}
	slices.SortStableFunc(positions, func(p, q game.Position) int {
		a, b := p.Shape(), q.Shape()
		return cmp.Or(a.Cols-b.Cols, a.Rows-b.Rows, a.Connect-b.Connect)
	})
	return positions
}

func TestExactShapesMatchReferenceSearch(t *testing.T) {
	t.Parallel()
	s, countByScore := new(solver.Solver), map[int8]int{}
	for _, p := range randomExactPositions(*exactPositionCount) {
		referenceMinimax := newExactRuleMinimax(p)
		expected, got := referenceMinimax.bestScore(0, p.Turn()), s.Solve(t.Context(), p)
		countByScore[expected]++
		moveScore := referenceMinimax.moveScore(0, slices.Index(p.Board().EmptyCells(), got.Move), p.Turn())
		if got.Result != gametest.Score(expected).Result(p.Turn()) || moveScore != expected {
			t.Fatalf("%v: got %+v, expected %d", p, got, expected)
		}
		if p.Board().Count(game.Empty) < 8 {
			// The comparison with minimax also checks the distances to the end.
			checkAgainstMinimax(t, s, gametest.Minimax{}, p)
		}
	}
	if min(countByScore[-1], countByScore[0], countByScore[1]) < *exactPositionCount/20 {
		t.Errorf("got counts by score %v, expected at least 5%% each of losses, draws and wins", countByScore)
	}
}

func TestExactRuleChangesResult(t *testing.T) {
	for text, expected := range map[string]game.Result{
		"XX.XXO/OO.O../...... X 4":                        game.XWins,
		"XX.XXO/OO.O../...... X =4":                       game.Draw,
		strings.Repeat("/.......", 7)[1:] + " X =5":       game.Draw,  // The Maker-Breaker search proves this draw.
		strings.Repeat("/............", 12)[1:] + " X =4": game.XWins, // The df-pn search proves this win.
	} {
		ctx := limits.WithCost(t.Context(), 5000*limits.CostPerMillisecond)
		if got := new(solver.Solver).Solve(ctx, gametest.ParsePosition(t, text)); got.Result != expected {
			t.Errorf("%s: got %+v, expected %v", text, got, expected)
		}
	}
}
