package gametest

import (
	"math/rand/v2"
	"testing"

	"example.com/tictactoe/game"
)

// NewRand returns a deterministic random number generator for seed.
func NewRand(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, 0))
}

// ParsePosition parses text as a position, and fails the test if it is invalid.
func ParsePosition(t testing.TB, text string) game.Position {
	t.Helper()
	p, err := game.ParsePosition(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

// PlayMoves returns the position after moves. It panics if a move is illegal.
func PlayMoves(p game.Position, moves ...game.Cell) game.Position {
	for _, c := range moves {
		var err error
		if p, err = p.MakeMove(c); err != nil {
			panic(err)
		}
	}
	return p
}

// AllClassicPositions returns every reachable 3x3 position in which X moved first, including terminal ones.
func AllClassicPositions() []game.Position {
	positions := []game.Position{game.Start(game.Classic(), game.X)}
	seen := map[game.Position]bool{}
	for i := 0; i < len(positions); i++ {
		for _, c := range positions[i].Board().EmptyCells() {
			if child, err := positions[i].MakeMove(c); err == nil && !seen[child] {
				positions, seen[child] = append(positions, child), true
			}
		}
	}
	return positions
}

// RandomPositions returns count unfinished positions with emptyCount empty cells, on small boards of random shapes.
// Most are quiet, since a threat makes a position easy to solve.
func RandomPositions(seed uint64, count, emptyCount int) []game.Position {
	rng := NewRand(seed)
	var positions []game.Position
	for len(positions) < count {
		shape := game.Shape{Cols: 3 + rng.IntN(4), Rows: 3 + rng.IntN(3), Connect: 3 + rng.IntN(2)}
		if shape.Check() != nil || shape.Cells() < emptyCount {
			continue
		}
		p := game.Start(shape, []game.Mark{game.X, game.O}[rng.IntN(2)])
		for !p.Over() && p.Board().Count(game.Empty) > emptyCount {
			cells := p.Board().EmptyCells()
			p = PlayMoves(p, cells[rng.IntN(len(cells))])
		}
		if !p.Over() && (isQuiet(p) || rng.IntN(20) == 0) {
			positions = append(positions, p)
		}
	}
	return positions
}

// isQuiet reports whether neither side has a threat.
func isQuiet(p game.Position) bool {
	return len(p.Board().Threats(game.X))+len(p.Board().Threats(game.O)) == 0
}

// RandomQuietPosition returns an unfinished position with markCount randomly placed marks and no threat.
func RandomQuietPosition(rng *rand.Rand, shape game.Shape, markCount int) game.Position {
	for {
		p := game.Start(shape, game.X)
		for _, i := range rng.Perm(shape.Cells())[:markCount] {
			p, _ = p.MakeMove(game.Cell(i + 1))
		}
		if isQuiet(p) && !p.Over() {
			return p
		}
	}
}

// NearlyFullPosition returns a position that is cheap to search on a board of any size. A pattern without a winning
// line fills the board, except for emptyCount cells inside a random 4x4 window.
func NearlyFullPosition(rng *rand.Rand, shape game.Shape, emptyCount int) game.Position {
	for {
		board := game.NewBoard(shape)
		for c := game.Cell(1); int(c) <= shape.Cells(); c++ {
			row, col := shape.Locate(c)
			board = board.Place(c, []game.Mark{game.X, game.O}[(col/2+row)%2])
		}
		const windowSize = 4
		topRow, leftCol := rng.IntN(shape.Rows-windowSize+1), rng.IntN(shape.Cols-windowSize+1)
		for _, i := range rng.Perm(windowSize * windowSize)[:emptyCount] {
			board = board.Place(shape.Cell(topRow+i/windowSize, leftCol+i%windowSize), game.Empty)
		}
		if p, err := game.ParsePositionConnecting(board.String(), shape.Connect); err == nil {
			return p
		}
	}
}

// ParseGame parses moves on a square board, and returns them with their final position.
func ParseGame(t testing.TB, boardSize int, moves string) (game.Record, game.Position) {
	t.Helper()
	record, err := game.Sized(boardSize, boardSize).ParseMoves(moves)
	if err != nil {
		t.Fatal(err)
	}
	finalPosition, err := record.End()
	if err != nil {
		t.Fatal(err)
	}
	return record, finalPosition
}
