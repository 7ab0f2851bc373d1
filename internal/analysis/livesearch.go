package analysis

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/solver"
)

// initialSolverTime is the duration of the solver's first time slice, which precedes the first report.
const initialSolverTime = 10 * time.Millisecond

// A liveSearch is the continuous analysis of one position. It alternates between the solver and the engine, which get
// about equal time. The engine estimates only moves that the solver has not proven.
type liveSearch struct {
	*Analyzer
	position           game.Position
	onReport           func(LiveReport)
	initialSolverNodes int64

	result        game.Result                  // result is the result of position, or Unknown until it is proven.
	optimalMove   game.Cell                    // optimalMove is a proven fastest win or slowest loss, or NoCell.
	provenMoves   map[game.Cell]solver.Value   // provenMoves holds the moves whose own result has been proven.
	continuations map[solver.Value][]game.Cell // continuations has the moves that follow each proven move.
	engineResult  engine.MultiPV
}

func newLiveSearch(analyzer *Analyzer, p game.Position, onReport func(LiveReport)) *liveSearch {
	return &liveSearch{
		Analyzer: analyzer, position: p, onReport: onReport, initialSolverNodes: analyzer.Solver.Searched(),
		provenMoves: map[game.Cell]solver.Value{}, continuations: map[solver.Value][]game.Cell{},
	}
}

// run searches until ctx is done, or neither the solver nor the engine has anything left to search.
func (s *liveSearch) run(ctx context.Context) {
	for solverTime := initialSolverTime; ctx.Err() == nil; {
		searchedMoves := s.rankMoves()
		solverCtx, cancel := context.WithTimeout(ctx, solverTime)
		isSolverDone := s.runSolver(ctx, solverCtx)
		cancel()
		s.publishReport(ctx)
		if isSolverDone && s.isSmallBoard() && len(s.provenMoves) == s.position.Board().Count(game.Empty) {
			return
		}

		startTime := time.Now()
		isEngineDone := s.runEngine(ctx, solverTime)
		isSameMove := func(a, b solver.Value) bool { return a.Cell == b.Cell }
		if isSolverDone && isEngineDone && slices.EqualFunc(searchedMoves, s.rankMoves(), isSameMove) {
			return
		}
		solverTime = max(time.Since(startTime), min(solverTime+solverTime/2, time.Hour))
	}
}

func (s *liveSearch) isSmallBoard() bool {
	return s.position.Board().Count(game.Empty) <= solver.SmallBoard
}

// isLost reports whether the side to move is proven to lose, whichever move it makes.
func (s *liveSearch) isLost() bool {
	return s.result == game.WinFor(s.position.Turn().Other())
}

// runEngine runs at least one iteration, and starts no more after minTime. It reports whether further iterations are
// useless.
func (s *liveSearch) runEngine(ctx context.Context, minTime time.Duration) (isDone bool) {
	lineCount, excludedMoves := liveLineCount, []game.Cell(nil)
	for cell, move := range s.provenMoves {
		if !s.isLost() { // In a lost position the engine ranks the losing moves.
			excludedMoves = append(excludedMoves, cell)
		}
		if move.Result.Winner() == s.position.Turn() {
			lineCount--
		}
	}
	isUnproven := func(move solver.Value) bool { return move.Result == game.Unknown }
	isEstimateNeeded := func(line engine.SearchInfo) bool { return !slices.Contains(excludedMoves, line.BestMove) }
	if s.result == game.Unknown && !slices.ContainsFunc(s.engineResult.Lines, isEstimateNeeded) {
		s.engineResult.Depth = 0 // The solver refuted all engine lines, so restart at depth 0 to replace them.
	}
	for startTime := time.Now(); lineCount > 0; {
		s.engineResult = s.Engine.DeepenMultiPV(ctx, s.position, s.engineResult, lineCount, excludedMoves...)
		s.publishReport(ctx)
		if s.engineResult.IsAtMaxDepth() || len(s.engineResult.Lines) == 0 {
			break
		}
		if limits.Expired(ctx) || time.Since(startTime) >= minTime {
			return s.result != game.Unknown && !slices.ContainsFunc(s.rankMoves(), isUnproven)
		}
	}
	return true
}

// runSolver searches for the result of the position and for the values of its best moves until solverCtx expires. It
// reports whether every search ended before its limit. A proof of the position is published at once, under ctx.
func (s *liveSearch) runSolver(ctx, solverCtx context.Context) (isDone bool) {
	isDone = true
	runStep := func(fraction float64, search func(stepCtx context.Context)) {
		stepCtx, cancel := limits.WithFraction(solverCtx, fraction)
		defer cancel()
		search(stepCtx)
		isDone = isDone && !limits.Expired(stepCtx)
	}
	if s.result == game.Unknown {
		runStep(0.6, s.proveResult)
	}
	if s.result.Winner() != game.Empty && s.optimalMove == game.NoCell {
		runStep(0.5, s.proveOptimalMoves)
		s.publishReport(ctx)
	}
	if s.isSmallBoard() {
		runStep(0.7, s.proveAllMoves)
	} else {
		for _, move := range s.rankMoves() {
			if move.Result != game.Draw && move.Plies == 0 {
				runStep(0.3, func(stepCtx context.Context) { s.proveMove(stepCtx, move.Cell) })
			}
		}
	}
	for _, move := range s.rankMoves() {
		if move.Result != game.Unknown {
			runStep(0.5, func(stepCtx context.Context) { s.extendContinuation(stepCtx, move) })
		}
	}
	return isDone
}

func (s *liveSearch) proveResult(ctx context.Context) {
	solution := s.Solver.Solve(ctx, s.position)
	s.result = solution.Result
	s.recordProof(solver.Value{Cell: solution.Move, Result: solution.Result})
}

func (s *liveSearch) proveOptimalMoves(ctx context.Context) {
	moves := s.Solver.Best(ctx, s.position)
	if len(moves) == 0 || moves[0].Plies == 0 {
		return
	}
	s.optimalMove = s.explainer.chooseStrongestBlock(s.position, moves)
	for _, move := range moves {
		s.recordProof(move)
	}
}

func (s *liveSearch) proveAllMoves(ctx context.Context) {
	proofs := s.Solver.Analyze(ctx, s.position)
	s.result = cmp.Or(s.result, proofs.Result)
	for _, move := range proofs.Moves {
		s.recordProof(move)
	}
}

// proveMove searches for the result and the distance of the move on cell.
func (s *liveSearch) proveMove(ctx context.Context, cell game.Cell) {
	nextPosition, _ := s.position.MakeMove(cell)
	move := solver.Value{Cell: cell, Result: s.Solver.Solve(ctx, nextPosition).Result}
	if move.Result.Winner() != game.Empty {
		if nextPosition.Over() {
			move.Plies = 1
		} else if replies := s.Solver.Best(ctx, nextPosition); len(replies) > 0 && replies[0].Plies > 0 {
			move.Plies = 1 + replies[0].Plies
		}
	}
	s.recordProof(move)
}

// recordProof stores move if its result is proven, unless the distance of that move is already known.
func (s *liveSearch) recordProof(move solver.Value) {
	if move.Result == game.Unknown || s.provenMoves[move.Cell].Plies > 0 {
		return
	}
	s.provenMoves[move.Cell] = move
	if move.Result.Winner() == s.position.Turn() {
		s.result = move.Result
	}
}

// extendContinuation extends the line of the proven move with moves that preserve its result, until the game ends or
// ctx expires. If the distance of move is known, it uses only optimal moves, so that the line has that length.
func (s *liveSearch) extendContinuation(ctx context.Context, move solver.Value) {
	line := s.provenLine(move)
	for p := (Variation{Start: s.position, Moves: line}).PositionAfter(len(line)); !p.Over(); {
		nextMove := game.NoCell
		if move.Plies == 0 {
			if solution := s.Solver.Solve(ctx, p); solution.Result != game.Unknown {
				nextMove = solution.Move
			}
		} else if replies := s.Solver.Best(ctx, p); len(replies) > 0 && replies[0].Plies > 0 {
			nextMove = s.explainer.chooseStrongestBlock(p, replies)
		}
		if nextMove == game.NoCell {
			return
		}
		s.continuations[move] = append(s.continuations[move], nextMove)
		if p, _ = p.MakeMove(nextMove); limits.Expired(ctx) {
			return
		}
	}
}
