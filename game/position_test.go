package game_test

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

func TestClassicGameTreeCounts(t *testing.T) {
	gameCounts := map[game.Result]int{}
	positions := map[game.Position]bool{}
	var visit func(game.Position)
	visit = func(p game.Position) {
		if positions[p] = true; p.Over() {
			gameCounts[p.Result()]++
			return
		}
		for _, c := range p.Board().EmptyCells() {
			visit(gametest.PlayMoves(p, c))
		}
	}
	visit(game.Start(game.Classic(), game.X))

	got := [...]int{gameCounts[game.XWins], gameCounts[game.OWins], gameCounts[game.Draw], len(positions)}
	if expected := [...]int{131_184, 77_904, 46_080, 5_478}; got != expected {
		t.Errorf("X wins, O wins, ties and positions: got %v, expected %v", got, expected)
	}
}

func TestResultAndWinningLine(t *testing.T) {
	for name, test := range map[string]struct {
		shape    game.Shape
		moves    []game.Cell
		expected game.Result
		line     []game.Cell
	}{
		"the ninth move wins": {game.Classic(), []game.Cell{1, 2, 4, 3, 6, 5, 8, 9, 7}, game.XWins,
			[]game.Cell{1, 4, 7}},
		"a tie":             {game.Classic(), []game.Cell{1, 2, 3, 5, 4, 6, 8, 7, 9}, game.Draw, nil},
		"the anti-diagonal": {game.Classic(), []game.Cell{3, 1, 5, 2, 7}, game.XWins, []game.Cell{3, 5, 7}},
		"no wrap at an edge": {game.Shape{Cols: 4, Rows: 3, Connect: 3}, []game.Cell{3, 9, 4, 10, 5},
			game.Unknown, nil},
		"six in a row": {
			game.Sized(15, 15), []game.Cell{1, 31, 2, 33, 3, 35, 5, 37, 6, 39, 4}, game.XWins,
			[]game.Cell{1, 2, 3, 4, 5, 6},
		},
	} {
		p := gametest.PlayMoves(game.Start(test.shape, game.X), test.moves...)
		if line, _ := p.WinningLine(); p.Result() != test.expected || !slices.Equal(line.Cells(), test.line) {
			t.Errorf("%s: got %v along %v, expected %v along %v",
				name, p.Result(), line.Cells(), test.expected, test.line)
		}
	}
}

func TestFullLargeBoardWithoutLineIsDraw(t *testing.T) {
	shape := game.Sized(19, 18)
	var cells [2][]game.Cell
	for c := game.Cell(1); int(c) <= shape.Cells(); c++ {
		row, col := shape.Locate(c)
		cells[(col/2+row)%2] = append(cells[(col/2+row)%2], c)
	}
	p := game.Start(shape, game.X)
	for i := range cells[0] {
		p = gametest.PlayMoves(p, cells[0][i], cells[1][i])
	}
	if p.Result() != game.Draw {
		t.Errorf("got %v, expected a draw", p.Result())
	}
}

func TestIllegalMoveLeavesPositionUnchanged(t *testing.T) {
	for _, test := range []struct {
		position string
		cell     game.Cell
		expected error
	}{
		{".../.X./...", 5, game.ErrTaken},
		{".../.X./...", 0, game.ErrOffBoard},
		{".../.X./...", -1, game.ErrOffBoard},
		{".../.X./...", 10, game.ErrOffBoard},
		{"XXX/OO./...", 6, game.ErrOver},
	} {
		p := gametest.ParsePosition(t, test.position)
		if nextPosition, err := p.MakeMove(test.cell); !errors.Is(err, test.expected) || nextPosition != p {
			t.Errorf("%v on %v: got %v and %v, expected %v", test.cell, p, nextPosition, err, test.expected)
		}
	}
}

func TestInvariantsInRandomGames(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		sideLength := rapid.IntRange(game.MinSide, game.MaxSide)
		shape := game.Shape{Cols: sideLength.Draw(t, "cols"), Rows: sideLength.Draw(t, "rows")}
		shape.Connect = rapid.IntRange(game.MinConnect, max(shape.Cols, shape.Rows)).Draw(t, "connect")
		p := game.Start(shape, rapid.SampledFrom([]game.Mark{game.X, game.O}).Draw(t, "opener"))
		for markCount := 1; !p.Over(); markCount++ {
			mover, cell := p.Turn(), rapid.SampledFrom(p.Board().EmptyCells()).Draw(t, "cell")
			p = gametest.PlayMoves(p, cell)
			if p.Board().At(cell) != mover || p.Turn() == mover ||
				p.Board().Count(game.Empty) != shape.Cells()-markCount {
				t.Fatalf("got %v after %v played %v, expected one more mark and the other side to move",
					p, mover, cell)
			}
			if hasWon := hasLine(p.Board(), mover); hasWon != (p.Result() == game.WinFor(mover)) {
				t.Fatalf("%v: got result %v, but hasLine is %v for %v", p, p.Result(), hasWon, mover)
			}
			if reparsed, err := game.ParsePosition(p.String()); reparsed != p {
				t.Fatalf("got %v and error %v after a round trip, expected %v", reparsed, err, p)
			}
		}
	})
}

// hasLine scans Shape.Lines, so it is independent of CheckWin, which counts outwards from the last move.
func hasLine(board game.Board, m game.Mark) bool {
	for line := range board.Shape().Lines() {
		n := 0
		for n < line.Len && board.At(line.Cell(n)) == m {
			n++
		}
		if n == line.Len {
			return true
		}
	}
	return false
}

func TestMirrorsMapLinesToLines(t *testing.T) {
	for shape, expected := range map[game.Shape]int{game.Sized(5, 5): 7, game.Sized(6, 4): 3} {
		var lines [][]game.Cell
		for line := range shape.Lines() {
			lines = append(lines, line.Cells())
		}
		if len(shape.Mirrors()) != expected {
			t.Errorf("%v: got %d mirrors, expected %d", shape, len(shape.Mirrors()), expected)
		}
		for _, m := range shape.Mirrors() {
			for _, line := range lines {
				var mirroredLine []game.Cell
				for _, c := range line {
					mirroredLine = append(mirroredLine, m[c])
				}
				slices.Sort(mirroredLine)
				if !slices.ContainsFunc(lines, func(l []game.Cell) bool { return slices.Equal(l, mirroredLine) }) {
					t.Errorf("%v: %v maps to %v, which is not a line", shape, line, mirroredLine)
				}
			}
		}
	}
}

func BenchmarkGame(b *testing.B) {
	for _, sideLength := range []int{3, 6, 20} {
		shape := game.Sized(sideLength, sideLength)
		moveOrder := gametest.NewRand(1).Perm(shape.Cells())
		b.Run(shape.Size(), func(b *testing.B) {
			for b.Loop() {
				for i, p := 0, game.Start(shape, game.X); !p.Over(); i++ {
					p = gametest.PlayMoves(p, game.Cell(moveOrder[i]+1))
				}
			}
		})
	}
}

func TestMirrorsMapCellToAllSymmetricCells(t *testing.T) {
	for shape, expected := range map[game.Shape][]game.Cell{game.Sized(4, 4): {3, 5, 8, 9, 12, 14, 15},
		game.Sized(4, 3): {3, 10, 11}} {
		var symmetricCells []game.Cell
		for _, m := range shape.Mirrors() {
			symmetricCells = append(symmetricCells, m[2])
		}
		if slices.Sort(symmetricCells); !slices.Equal(symmetricCells, expected) {
			t.Errorf("%v: cell 2 maps to %v, expected %v", shape, symmetricCells, expected)
		}
	}
}

func TestStartRejectsInvalidShapeOrOpener(t *testing.T) {
	for _, p := range []game.Position{
		{},
		game.Start(game.Sized(259, 3), game.X),
		game.Start(game.Sized(-3, 3), game.X),
		game.Start(game.Shape{Cols: 3, Rows: 3}, game.X),
		game.Start(game.Classic(), game.Empty),
		game.Setup(game.Board{}, game.X),
	} {
		if _, err := p.MakeMove(1); !errors.Is(err, game.ErrNoPosition) {
			t.Errorf("%v: got %v, expected ErrNoPosition", p, err)
		}
	}
	if _, err := (game.Record{Shape: game.Sized(2, 2)}).End(); err == nil || !strings.Contains(err.Error(), "2x2") {
		t.Errorf("got %v, expected an error that names the size 2x2", err)
	}
}

func TestRecordOpenerDefaultsToX(t *testing.T) {
	finalPosition, err := (game.Record{Shape: game.Classic(), Moves: []game.Cell{5}}).End()
	if finalPosition.String() != ".../.X./... O 3" {
		t.Errorf("got %v and error %v, expected X on cell 5", finalPosition, err)
	}
}

func TestSetupDetectsResult(t *testing.T) {
	for rows, expected := range map[string]game.Result{
		"XOX/XOO/OXX": game.Draw, "XOX/XOO/XXO": game.XWins, "OOO/.../...": game.OWins, "XX./.../...": game.Unknown,
	} {
		var board game.Board
		for _, turn := range []game.Mark{game.X, game.O} {
			if err := board.UnmarshalText([]byte(rows)); err != nil || game.Setup(board, turn).Result() != expected {
				t.Errorf("%s, %v to move: got %v and error %v, expected %v",
					rows, turn, game.Setup(board, turn).Result(), err, expected)
			}
		}
	}
}
