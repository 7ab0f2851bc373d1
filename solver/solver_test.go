package solver_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/solver"
)

// checkAgainstMinimax compares the results of Solve, Best and Analyze for p with the reference minimax.
func checkAgainstMinimax(t *testing.T, s *solver.Solver, minimax gametest.Minimax, p game.Position) {
	t.Helper()
	bestScore := minimax.BestScore(p.Board(), p.Turn())
	var allValues, bestValues []solver.Value
	for _, c := range p.Board().EmptyCells() {
		score := minimax.MoveScore(p.Board(), p.Turn(), c)
		allValues = append(allValues, solver.Value{Cell: c, Result: score.Result(p.Turn()), Plies: score.Plies()})
		if score == bestScore {
			bestValues = append(bestValues, allValues[len(allValues)-1])
		}
	}

	expected := bestScore.Result(p.Turn())
	got := s.Solve(t.Context(), p)
	if got.Result != expected || minimax.MoveScore(p.Board(), p.Turn(), got.Move).Result(p.Turn()) != expected {
		t.Errorf("Solve(%v) = %+v, expected %v among %v", p, got, expected, allValues)
	}
	if got := s.Best(t.Context(), p); !slices.Equal(got, bestValues) {
		t.Errorf("Best(%v) = %v, expected %v", p, got, bestValues)
	}
	if got := s.Analyze(t.Context(), p); got.Result != expected || !slices.Equal(got.Moves, allValues) {
		t.Errorf("Analyze(%v) = %v, expected %v %v", p, got, expected, allValues)
	}
}

func TestAllClassicPositionsMatchMinimax(t *testing.T) {
	s, minimax := new(solver.Solver), gametest.Minimax{}
	for _, p := range gametest.AllClassicPositions() {
		if !p.Over() {
			checkAgainstMinimax(t, s, minimax, p)
		} else if got := s.Solve(t.Context(), p); got != (solver.Solution{Result: p.Result()}) {
			t.Errorf("Solve(%v) = %+v, expected only the result %v", p, got, p.Result())
		}
	}
}

func TestRandomPositionsMatchMinimax(t *testing.T) {
	for emptyCount, positionCount := range map[int]int{6: 500, 9: 200, 10: 60, 12: 6} {
		t.Run(fmt.Sprint(emptyCount, " empty"), func(t *testing.T) {
			t.Parallel()
			var s solver.Solver
			for _, p := range gametest.RandomPositions(uint64(emptyCount), positionCount, emptyCount) {
				checkAgainstMinimax(t, &s, gametest.Minimax{}, p)
			}
		})
	}
}

func TestEveryBitboardWidthMatchesMinimax(t *testing.T) {
	rng, s := gametest.NewRand(1), new(solver.Solver)
	for _, size := range [][2]int{{8, 8}, {11, 10}, {16, 16}, {19, 18}} {
		for i := range 30 {
			shape := game.Shape{Cols: size[0], Rows: size[1], Connect: 3 + i%2}
			checkAgainstMinimax(t, s, gametest.Minimax{}, gametest.NearlyFullPosition(rng, shape, 8))
		}
	}
}

// mnkShape returns the shape of the m,n,k-game with those parameters.
func mnkShape(cols, rows, connect int) game.Shape {
	return game.Shape{Cols: cols, Rows: rows, Connect: connect}
}

// publishedResults are the known values of these m,n,k-games, from the empty board.
var publishedResults = map[game.Shape]game.Result{
	mnkShape(3, 3, 3): game.Draw, mnkShape(4, 4, 4): game.Draw, mnkShape(5, 4, 4): game.Draw,
	mnkShape(6, 4, 4): game.Draw, mnkShape(7, 4, 4): game.Draw, mnkShape(8, 4, 4): game.Draw,
	mnkShape(5, 5, 4): game.Draw, mnkShape(5, 5, 5): game.Draw, mnkShape(6, 6, 5): game.Draw,
	mnkShape(7, 7, 5): game.Draw, mnkShape(4, 3, 3): game.XWins, mnkShape(4, 4, 3): game.XWins,
	mnkShape(6, 5, 4): game.XWins, mnkShape(6, 6, 4): game.XWins,
}

func TestPublishedResults(t *testing.T) {
	for shape, expected := range publishedResults {
		if got := new(solver.Solver).Solve(t.Context(), game.Start(shape, game.X)); got.Result != expected {
			t.Errorf("%v: got %v, expected %v", shape, got.Result, expected)
		}
	}
}

func TestInterruptedSolveIsUnknownAndKeepsTableValid(t *testing.T) {
	for _, shape := range []game.Shape{mnkShape(6, 5, 4), mnkShape(5, 5, 4)} {
		s, p, interruptedCount := new(solver.Solver), game.Start(shape, game.X), 0
		for maxPolls := 0; ; maxPolls++ {
			got := s.Solve(gametest.WithPollLimit(t.Context(), maxPolls), p).Result
			if got != game.Unknown {
				if got != publishedResults[shape] || interruptedCount < 3 {
					t.Errorf("%v: got %v after %d interrupted searches, expected %v",
						shape, got, interruptedCount, publishedResults[shape])
				}
				break
			}
			interruptedCount++
		}
	}
}

func TestInterruptedAnalysisReturnsOnlyProvenValues(t *testing.T) {
	p := gametest.ParsePosition(t, "....../..X.../..O.../....../...... X 4")
	fullAnalysis, unknownCount := new(solver.Solver).Analyze(t.Context(), p), 0
	for maxPolls := 1; maxPolls < 300; maxPolls *= 3 {
		for i, v := range new(solver.Solver).Analyze(gametest.WithPollLimit(t.Context(), maxPolls), p).Moves {
			switch expected := fullAnalysis.Moves[i]; {
			case v.Result == game.Unknown:
				unknownCount++
			case v.Result != expected.Result || v.Plies != 0 && v.Plies != expected.Plies:
				t.Errorf("after %d polls: got %v, expected %v", maxPolls, v, expected)
			}
		}
	}
	if unknownCount == 0 {
		t.Error("got no unknown result, expected some searches to be interrupted")
	}
}

func TestPartialProofReturnsNonLosingMove(t *testing.T) {
	p, s := gametest.ParsePosition(t, "....../....../X...../.O..../...... X 4"), new(solver.Solver)
	var partialSolution solver.Solution
	for maxPolls := 1; partialSolution == (solver.Solution{}); maxPolls++ {
		partialSolution = s.Solve(gametest.WithPollLimit(t.Context(), maxPolls), p)
	}
	if partialSolution.CannotWin != game.O ||
		s.Solve(t.Context(), gametest.PlayMoves(p, partialSolution.Move)).Result == game.OWins {
		t.Errorf("got %+v, expected a move after which O can't win", partialSolution)
	}
}

// The defender in this position has dozens of threats that it can play in any order. The test times out if the search
// of forced blocks does not poll the context.
func TestForcedBlockChainIsInterruptible(t *testing.T) {
	const emptyRow = ".............../"
	p := gametest.ParsePosition(t,
		emptyRow+emptyRow+"......O......../.....X........./......O......../...X..OO......./...XXXOXO.O..../"+
			"....O.XXXO...../.....OXOXXX.O../.....XOOXO...../"+strings.Repeat(emptyRow, 4)+"............... X 5")
	if got := new(solver.Solver).Solve(gametest.WithPollLimit(t.Context(), 500), p); got.Result == game.Draw {
		t.Errorf("got %v, expected another result: no short search can prove a draw here", got.Result)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, shape := range []game.Shape{
		mnkShape(3, 3, 3), mnkShape(5, 5, 4), mnkShape(6, 4, 4), mnkShape(7, 4, 4), mnkShape(8, 4, 4),
		mnkShape(7, 6, 5), mnkShape(7, 7, 5), mnkShape(6, 5, 4), mnkShape(6, 6, 4), mnkShape(20, 20, 4),
	} {
		b.Run(fmt.Sprint(shape.Size(), "x", shape.Connect), func(b *testing.B) {
			for b.Loop() {
				new(solver.Solver).Solve(b.Context(), game.Start(shape, game.X))
			}
		})
	}
}

func BenchmarkAnalyzeEveryClassicPosition(b *testing.B) {
	positions := gametest.AllClassicPositions()
	for b.Loop() {
		var s solver.Solver
		for _, p := range positions {
			s.Analyze(b.Context(), p)
		}
	}
}

func TestSearchedCountsSmallSearch(t *testing.T) {
	var s solver.Solver
	if s.Solve(t.Context(), game.Start(game.Classic(), game.X)); s.Searched() < 2 {
		t.Errorf("got %d nodes, expected at least 2", s.Searched())
	}
}

func BenchmarkAnalyzeEmptyBoard(b *testing.B) {
	for _, shape := range []game.Shape{mnkShape(5, 5, 4), mnkShape(6, 5, 4), mnkShape(6, 6, 4)} {
		b.Run(fmt.Sprint(shape.Size(), "x", shape.Connect), func(b *testing.B) {
			for b.Loop() {
				new(solver.Solver).Analyze(b.Context(), game.Start(shape, game.X))
			}
		})
	}
}

func TestBestReusesProofOfPreviousSolve(t *testing.T) {
	for _, shape := range []game.Shape{mnkShape(6, 5, 4), mnkShape(7, 4, 4)} {
		s, p := &solver.Solver{MaxBytes: 1 << 16}, game.Start(shape, game.X)
		solution := s.Solve(t.Context(), p)
		if !slices.Contains(s.Best(gametest.WithPollLimit(t.Context(), 0), p),
			solver.Value{Cell: solution.Move, Result: publishedResults[shape]}) {
			t.Errorf("%v: expected Best with an expired context to include the move of %+v", shape, solution)
		}
	}
}

func TestSmallPositionIgnoresExpiredContext(t *testing.T) {
	for _, p := range gametest.RandomPositions(6, 100, 12) {
		got, expected := new(solver.Solver).Analyze(gametest.WithPollLimit(t.Context(), 0), p),
			new(solver.Solver).Analyze(t.Context(), p)
		if !slices.Equal(got.Moves, expected.Moves) {
			t.Errorf("%v: got %v, expected %v", p, got, expected)
		}
	}
}

// These wins are too long for the reference minimax, so each distance is compared with the distance one move later.
func TestLongDistancesAreConsistent(t *testing.T) {
	var s solver.Solver
	p := game.Start(mnkShape(6, 6, 4), game.X)
	for _, v := range s.Analyze(t.Context(), p).Moves {
		if v.Cell%7 != 1 { // Test only the moves on the diagonal, which include fast wins, slow wins and losses.
			continue
		}
		reply := s.Best(t.Context(), gametest.PlayMoves(p, v.Cell))[0]
		if reply.Result != v.Result || reply.Plies != v.Plies-1 {
			t.Errorf("got the reply %+v to %+v, expected the same result with one ply less", reply, v)
		}
	}
}

// In these positions a VCF needs one more mark than the depth limit allows, so it must not restrict the defender's
// moves.
func TestDistanceSearchIgnoresVCFBeyondDepthLimit(t *testing.T) {
	for _, text := range []string{".O.X./X...O/X.X.O/....O", "..O../XX..X/...OX/OO..."} {
		checkAgainstMinimax(t, new(solver.Solver), gametest.Minimax{}, gametest.ParsePosition(t, text))
	}
}

// Node counts are deterministic. Each limit is at least 25% above the measured count.
func TestNodeCountsStayWithinLimits(t *testing.T) {
	for shape, maxNodes := range map[game.Shape]int64{
		mnkShape(7, 4, 4): 60_000, mnkShape(7, 7, 5): 8_000, mnkShape(6, 5, 4): 450, mnkShape(19, 19, 4): 85_000,
	} {
		var s solver.Solver
		if s.Solve(t.Context(), game.Start(shape, game.X)); s.Searched() > maxNodes {
			t.Errorf("%v: got %d nodes, expected at most %d", shape, s.Searched(), maxNodes)
		}
	}
}

func TestZeroPositionIsUnknown(t *testing.T) {
	var s solver.Solver
	var p game.Position
	ctx := t.Context()
	if got := s.Solve(ctx, p); got.Result != game.Unknown || got.CannotWin != got.Result.Winner() {
		t.Errorf("got %+v, expected an unknown result", got)
	}
	if s.Analyze(ctx, p).Moves != nil || s.Best(ctx, p) != nil || s.Line(ctx, p) != nil {
		t.Error("got moves from Analyze, Best or Line, expected none")
	}
}
