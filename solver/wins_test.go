package solver_test

import (
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/solver"
)

// A winChecker verifies a win by enumerating every defence on a game.Position. It uses the solver only to choose the
// attacker's moves.
type winChecker struct {
	*testing.T
	solver           solver.Solver
	checkedPositions map[game.Position]bool
}

func (c *winChecker) checkAttackerNode(p game.Position) {
	if p.Board().Threats(p.Turn()) != nil || c.checkedPositions[p] {
		return
	}
	c.checkedPositions[p] = true
	child, err := p.MakeMove(c.solver.Solve(gametest.WithPollLimit(c.Context(), 5000), p).Move)
	if err != nil {
		c.Fatalf("%v: got no move, expected a winning move", p)
	}
	c.checkDefenderNode(child)
}

// checkDefenderNode tries every empty cell. If the attacker has a four it tries only the blocks, since any other move
// loses immediately.
func (c *winChecker) checkDefenderNode(p game.Position) {
	if p.Over() || p.Board().Threats(p.Turn()) != nil {
		c.Fatalf("%v: the game is over or the defender can win, expected a forced win for the attacker", p)
	}
	defences := p.Board().Threats(p.Turn().Other())
	if defences == nil {
		defences = p.Board().EmptyCells()
	}
	for _, cell := range defences {
		c.checkAttackerNode(gametest.PlayMoves(p, cell))
	}
}

func parseGomokuPosition(t testing.TB, moves string) game.Position {
	t.Helper()
	record, err := game.Sized(15, 15).ParseMoves(moves)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := record.End()
	return p
}

// forcedWinMoveLists are move lists after which the side to move has a forced win.
var forcedWinMoveLists = map[string]string{
	"a double three":                "h8a1i8o1j9a15j10o15",
	"a sequence of threes":          "h8a1i8o1h9a15",
	"a defender with fours to play": "h8b1i8c1j9d1j10o15a1e15",
	"a block that makes a three":    "h8g7i8g6j9o1j10o15",
}

func TestWinRefutesEveryDefence(t *testing.T) {
	for name, moves := range forcedWinMoveLists {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, p := winChecker{T: t, checkedPositions: map[game.Position]bool{}}, parseGomokuPosition(t, moves)
			c.checkAttackerNode(p)
		})
	}
}

func TestLineEndsInWinAndBlocksThreats(t *testing.T) {
	positions := append(gametest.RandomPositions(2, 100, 9), game.Start(game.Sized(6, 5), game.X),
		parseGomokuPosition(t, "h8a1i9"), parseGomokuPosition(t, "h8a1i9o15"))
	for _, start := range positions {
		var s solver.Solver
		p, result := start, s.Solve(t.Context(), start).Result
		line := s.Line(t.Context(), p)
		for _, c := range line {
			threats := p.Board().Threats(result.Winner())
			if threats != nil && !slices.Contains(threats, c) && p.Turn() != result.Winner() {
				t.Errorf("%v: the line %v has the defence %v, expected a block", start, line, c)
			}
			p = gametest.PlayMoves(p, c)
		}
		if p.Result().Winner() != result.Winner() || result == game.Draw && line != nil {
			t.Errorf("%v has the result %v, but the line %v ends in %v", start, result, line, p)
		}
	}
}

func TestConnectNineOrMoreIsDraw(t *testing.T) {
	for _, shape := range []game.Shape{mnkShape(17, 17, 9), mnkShape(20, 20, 9), mnkShape(20, 13, 12)} {
		got := new(solver.Solver).Solve(gametest.WithPollLimit(t.Context(), 100), game.Start(shape, game.X))
		if got.Result != game.Draw {
			t.Errorf("%v: got %+v, expected a draw", shape, got)
		}
	}
}

func TestParallelSearchMatchesSerial(t *testing.T) {
	for p, expected := range map[game.Position]game.Result{
		game.Start(mnkShape(7, 4, 4), game.X): publishedResults[mnkShape(7, 4, 4)],
		game.Start(mnkShape(7, 7, 5), game.X): publishedResults[mnkShape(7, 7, 5)],
		parseGomokuPosition(t, "h8a1"):        game.XWins, // The df-pn search proves this win.
	} {
		if got := (&solver.Solver{Cores: 3}).Solve(t.Context(), p).Result; got != expected {
			t.Errorf("%v: got %v, expected %v", p, got, expected)
		}
	}
	p := gametest.ParsePosition(t, "....../..X.../..O.../....../...... X 4")
	got, expected := (&solver.Solver{Cores: 3}).Analyze(t.Context(), p), new(solver.Solver).Analyze(t.Context(), p)
	if !slices.Equal(got.Moves, expected.Moves) {
		t.Errorf("got %v, expected %v", got, expected)
	}
}
