package hybrid

import (
	"context"
	"reflect"
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/solver"
)

// In these positions the solver proves a non-losing move before it proves the result, and an engine with zero weights
// chooses a losing move.
func TestProvenSafeMoveOverridesEngine(t *testing.T) {
	zeroWeightModel := engine.NewModel(new(engine.Weights))
	for _, positionText := range []string{
		".....X/...O../O...../....../.X..../......",
		"....../.....X/....../....../.XOO../......",
		".....X/..O.../...X../O...../..X...",
	} {
		p := gametest.ParsePosition(t, positionText)
		choosesLosingMove := func(s *Searcher) bool {
			s.Engine.Model = zeroWeightModel
			expiredCtx := gametest.WithPollLimit(t.Context(), 0)
			chosenMove := s.BestMoves(expiredCtx, p, limits.Limits{}, PlaySolverFraction)[0]
			if chosenMove.Result != game.Unknown {
				t.Fatalf("%v: got %+v, expected a move with an unknown result", p, chosenMove)
			}
			solution := new(solver.Solver).Solve(t.Context(), gametest.PlayMoves(p, chosenMove.Cell))
			return solution.Result == game.WinFor(p.Turn().Other())
		}
		// searcherWithCachedProof's tables will hold the proof of a non-losing move, but not the position's result.
		searcherWithCachedProof := new(Searcher)
		pollLimit := 1
		for searcherWithCachedProof.Solver.Solve(
			gametest.WithPollLimit(t.Context(), pollLimit), p).Move == game.NoCell {
			pollLimit++
		}
		if !choosesLosingMove(new(Searcher)) {
			t.Errorf("%v: got a safe move from the engine alone, expected a losing one", p)
		}
		if choosesLosingMove(searcherWithCachedProof) {
			t.Errorf("%v: got a losing move, expected the proven safe one", p)
		}
	}
}

func TestSafeMoveReplacesPrincipalVariation(t *testing.T) {
	const safeMove = 1 // safeMove is a corner cell, which the engine does not choose.
	p := gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 33, 49, 79)
	got := new(Searcher).estimateWithSafeMove(limits.WithCost(t.Context(), limits.CostPerMillisecond), p, safeMove)
	if got.BestMove != safeMove || !slices.Equal(got.PrincipalVariation, []game.Cell{safeMove}) {
		t.Errorf("got %+v, expected move %d as the best move and the whole variation", got, safeMove)
	}
}

func TestMergeAnalysesKeepsResultsOfBothPasses(t *testing.T) {
	winningMove := solver.Value{Cell: 1, Result: game.XWins, Plies: 5}
	drawingMove := solver.Value{Cell: 2, Result: game.Draw}
	got := mergeAnalyses(solver.Analysis{Result: game.XWins, Moves: []solver.Value{winningMove, {Cell: 2}}},
		solver.Analysis{Moves: []solver.Value{{Cell: 1}, drawingMove}})
	expected := solver.Analysis{Result: game.XWins, Moves: []solver.Value{winningMove, drawingMove}}
	if !reflect.DeepEqual(got, expected) {
		t.Errorf("got %+v, expected %+v", got, expected)
	}
}

func TestCostLimitIsDeterministic(t *testing.T) {
	p := gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 113, 98, 114, 112)
	search := func(maxCost limits.Cost) (result SearchResult, solverNodes int64) {
		var s Searcher
		result = s.SolveOrEstimate(t.Context(), p, limits.Limits{Cost: &maxCost}, AnalysisSolverFraction)
		return result, s.Solver.Searched()
	}
	result, solverNodes := search(20 * limits.CostPerMillisecond)
	secondRunResult, secondRunNodes := search(20 * limits.CostPerMillisecond)
	if result.Estimate.BestMove == game.NoCell {
		t.Errorf("got %+v, expected an estimate", result)
	}
	if !reflect.DeepEqual(result, secondRunResult) || solverNodes != secondRunNodes {
		t.Errorf("got %+v after %d nodes, expected %+v after %d", secondRunResult, secondRunNodes, result, solverNodes)
	}
	if _, nodesAtDoubleCost := search(40 * limits.CostPerMillisecond); nodesAtDoubleCost < solverNodes*3/2 {
		t.Errorf("got %d solver nodes at twice the cost, expected at least 1.5 times %d",
			nodesAtDoubleCost, solverNodes)
	}
}

func TestSolverAndEngineShareCostLimit(t *testing.T) {
	const maxCost = 10 * limits.CostPerMillisecond
	p := gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 113, 98, 114, 112)
	searchLimits := limits.Limits{Cost: new(maxCost)}
	for name, search := range map[string]func(context.Context, *Searcher){
		"SolveOrEstimate": func(ctx context.Context, s *Searcher) {
			s.SolveOrEstimate(ctx, p, searchLimits, AnalysisSolverFraction)
		},
		"BestMoves": func(ctx context.Context, s *Searcher) {
			s.BestMoves(ctx, p, searchLimits, PlaySolverFraction)
		},
		"AnalyzeMoves": func(ctx context.Context, s *Searcher) { s.AnalyzeMoves(ctx, p, searchLimits) },
	} {
		ctx := limits.WithCost(t.Context(), 3*maxCost) // An enclosing cost budget measures the search's total cost.
		search(ctx, new(Searcher))
		if got := 3*maxCost - limits.RemainingCost(ctx); got < maxCost || got > maxCost*11/10 {
			t.Errorf("%s: got cost %d, expected %d to 10%% more", name, got, maxCost)
		}
	}
}
