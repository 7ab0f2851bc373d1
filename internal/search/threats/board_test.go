package threats_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/threats"
)

func TestPatternClassification(t *testing.T) {
	for row, expected := range map[string]threats.Pattern{
		"O.*..O": threats.Dead, "O*....": threats.One, "..*...": threats.OpenOne, "OX*...": threats.Two,
		".X..*.":  threats.OpenTwo,
		"..X.*..": threats.WideTwo, "...X*...": threats.WidestTwo, "OXX*..": threats.Three,
		"X..X*..X": threats.WideThree,
		".XX.*.":   threats.OpenThree, "O.XX*.O": threats.Three, "..XX*..": threats.WideOpenThree,
		"OXXX*.":  threats.Four,
		"X.X*X..": threats.FourWithFollowUp,
		".XXX*.":  threats.OpenFour, "X.X*X.X": threats.OpenFour, "XX*XX": threats.Five, "XXX*XX": threats.Five,
	} {
		board := game.NewBoard(game.Shape{Cols: len(row), Rows: 3, Connect: 5})
		for i, mark := range strings.Replace(row, "*", ".", 1) {
			board = board.Place(game.Cell(i+1), game.Mark(mark))
		}
		var b threats.Board
		b.Load(game.Setup(board, game.X))
		if got := b.CodesAt(game.Cell(strings.Index(row, "*") + 1)).ForSide(0).PatternAlong(0); got != expected {
			t.Errorf("%s: got %v, expected %v", row, got, expected)
		}
	}
}

// visitRandomGames plays random moves near existing marks, and calls visit on each position with a board that reached
// it through MakeMove and UnmakeMove.
func visitRandomGames(gameCount int, visit func(game.Position, *threats.Board)) {
	rng := gametest.NewRand(1)
	var b threats.Board
	for i := range gameCount {
		shape := game.Shape{
			Cols: 5 + rng.IntN(16), Rows: 3 + rng.IntN(18), Connect: []int{5, 5, 5, 3, 4, 6, 7, 12}[i%8],
			Exact: i%3 == 1,
		}
		if shape.Check() != nil {
			continue
		}
		p := game.Start(shape, []game.Mark{game.X, game.O}[rng.IntN(2)])
		b.Load(p)
		for range 40 {
			cells := slices.Collect(b.NearbyCells().All)
			if cells == nil {
				cells = p.Board().EmptyCells()
			}
			b.MakeMove(cells[0])
			b.MakeMove(game.NoCell)
			b.UnmakeMove()
			b.UnmakeMove()
			c := cells[rng.IntN(len(cells))]
			if p = gametest.PlayMoves(p, c); p.Over() {
				break
			}
			b.MakeMove(c)
			visit(p, &b)
		}
	}
}

func TestIncrementalUpdateMatchesLoad(t *testing.T) {
	var loadedBoard threats.Board
	visitRandomGames(80, func(p game.Position, b *threats.Board) {
		if loadedBoard.Load(p); loadedBoard.Key() != b.Key() || loadedBoard.NearbyCells() != b.NearbyCells() {
			t.Fatalf("%v: Key or NearbyCells differs from that of a loaded board", p)
		}
		for _, mark := range []game.Mark{game.X, game.O} {
			side, winningCells := threats.SideOf(mark), p.Board().Threats(mark)
			got := slices.Collect(b.ThreatCells(side, threats.MakesFive).All)
			if !slices.Equal(got, winningCells) || b.ThreatCount(side, threats.MakesFive) != len(winningCells) {
				t.Fatalf("%v: got winning cells %v for %v, expected %v", p, got, mark, winningCells)
			}
			for _, c := range p.Board().EmptyCells() {
				threat := b.CodesAt(c).ForSide(side).Threat()
				isMissingFromSet := threat > threats.NoThreat && !b.ThreatCells(side, threat).Has(c)
				if b.CodesAt(c) != loadedBoard.CodesAt(c) || isMissingFromSet {
					t.Fatalf("%v: CodesAt or ThreatCells is wrong for cell %v", p, c)
				}
				if winningCells != nil || b.CodesAt(c).ForSide(side).StrongestPattern() < threats.Three {
					continue
				}
				winningCellCount := len(p.Board().Place(c, mark).Threats(mark))
				if (winningCellCount > 1) != (threat == threats.MakesFork) ||
					(winningCellCount > 0) != b.FourCells(side).Has(c) {
					t.Fatalf("%v: %v at %v has %d winning cells, got threat %v", p, mark, c, winningCellCount, threat)
				}
			}
		}
	})
}

// isVCFWin reports whether firstMove starts a VCF of at most plies plies, by exhaustive search on game.Board.
func isVCFWin(board game.Board, mover game.Mark, firstMove game.Cell, plies int) bool {
	if _, isWin := board.CheckWin(firstMove, mover); isWin {
		return true
	}
	board = board.Place(firstMove, mover)
	blockingMoves := board.Threats(mover)
	if plies < 3 || blockingMoves == nil || board.Threats(mover.Other()) != nil {
		return false
	}
	board = board.Place(blockingMoves[0], mover.Other())
	return slices.ContainsFunc(board.EmptyCells(), func(c game.Cell) bool {
		return isVCFWin(board, mover, c, plies-2)
	})
}

func TestFindVCFReturnsRealWins(t *testing.T) {
	longWinCount := 0
	visitRandomGames(160, func(p game.Position, b *threats.Board) {
		if b.ThreatCount(0, threats.MakesFive)+b.ThreatCount(1, threats.MakesFive) > 0 || p.Shape().Cells() > 130 {
			return
		}
		moveBudget, key := 200, b.Key()
		c, plies := b.FindVCF(&moveBudget)
		if b.Key() != key || c != game.NoCell && !isVCFWin(p.Board(), p.Turn(), c, plies) {
			t.Fatalf("%v: got %v, which is not a VCF in %d plies, or the board was not restored", p, c, plies)
		} else if plies > 5 {
			longWinCount++
		}
	})
	if longWinCount < 10 {
		t.Errorf("got %d wins longer than 5 plies, expected at least 10", longWinCount)
	}
}

func TestMovesOutsideDefensiveMovesLose(t *testing.T) {
	threatCount := 0
	visitRandomGames(160, func(p game.Position, b *threats.Board) {
		if b.ForcedMoves() != nil || b.ForkCells(b.Turn().Other()) == nil {
			return
		}
		threatCount++
		for c := range b.NearbyCells().AndNot(b.DefensiveMoves()).All {
			b.MakeMove(c)
			if b.SafeFork() == game.NoCell {
				t.Fatalf("%v: %v is not in DefensiveMoves, but leaves the opponent no safe fork", p, c)
			}
			b.UnmakeMove()
		}
	})
	if threatCount < 100 {
		t.Errorf("got %d positions with a fork threat, expected at least 100", threatCount)
	}
}

func BenchmarkMakeAndUnmake(b *testing.B) {
	var board threats.Board
	board.Load(gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 113, 98, 114, 112, 128, 99, 100, 84))
	cells := slices.Collect(board.NearbyCells().All)
	for i := 0; b.Loop(); i++ {
		board.MakeMove(cells[i%len(cells)])
		board.UnmakeMove()
	}
}
