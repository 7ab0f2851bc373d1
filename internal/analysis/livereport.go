package analysis

import (
	"context"
	"maps"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/hybrid"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/solver"
)

// publishReport publishes the current state of the search, unless ctx is done or no move has been evaluated yet.
func (s *liveSearch) publishReport(ctx context.Context) {
	moves, mover := s.rankMoves(), s.position.Turn()
	if ctx.Err() != nil || len(moves) == 0 {
		return
	}
	report := LiveReport{
		Position: s.position, Evaluation: provenEvaluation(s.result), Depth: s.engineResult.Depth,
		Nodes: s.engineResult.Nodes + s.Solver.Searched() - s.initialSolverNodes,
	}
	for _, explanation := range s.explainer.Explain(s.position, s.result, moves...) {
		line := EngineLine{Explanation: explanation}
		if estimate := s.findEstimate(explanation.Cell); explanation.Result == game.Unknown {
			line.Explanation.EstimatedScore = new(s.toBoundedScore(estimate))
			line.Evaluation = estimatedEvaluation(mover, *line.Explanation.EstimatedScore)
			line.Moves, line.Depth = estimate.PrincipalVariation, estimate.Depth
		} else {
			line.Moves, line.Evaluation = s.provenLine(explanation.Value), provenEvaluation(explanation.Result)
		}
		report.Lines = append(report.Lines, line)
	}
	if s.result == game.Unknown {
		bestScore := report.Lines[0].Evaluation.ExpectedScoreFor(mover)
		report.Evaluation = estimatedEvaluation(mover, max(bestScore, hybrid.MinEstimatedScore))
	}
	s.onReport(report)
}

// rankMoves returns the best liveLineCount of the moves that have a proof or an estimate, best first.
func (s *liveSearch) rankMoves() []solver.Value {
	var candidates []Explanation
	addCandidate := func(cell game.Cell) {
		if cell == game.NoCell || slices.ContainsFunc(candidates, func(e Explanation) bool { return e.Cell == cell }) {
			return
		}
		candidate := Explanation{Value: s.provenMoves[cell], Mover: s.position.Turn()}
		candidate.Cell = cell
		if estimate := s.findEstimate(cell); s.isLost() {
			candidate.Result = s.result
		} else if candidate.Result == game.Unknown {
			candidate.EstimatedScore = new(s.toBoundedScore(estimate))
		}
		candidates = append(candidates, candidate)
	}
	// The sort is stable, so among equal moves the order of insertion decides. In a lost position the engine's order
	// comes first, and elsewhere a proof precedes an estimate.
	addCandidate(s.optimalMove)
	for _, line := range s.engineResult.Lines {
		if s.isLost() {
			addCandidate(line.BestMove)
		}
	}
	for _, cell := range slices.Sorted(maps.Keys(s.provenMoves)) {
		addCandidate(cell)
	}
	for _, line := range s.engineResult.Lines {
		addCandidate(line.BestMove)
	}
	if s.optimalMove == game.NoCell {
		slices.SortStableFunc(candidates, compareBestFirst)
	} else { // A loss of unknown distance must not precede the loss that is proven to be the slowest.
		slices.SortStableFunc(candidates[1:], compareBestFirst)
	}
	var moves []solver.Value
	for _, candidate := range candidates[:min(len(candidates), liveLineCount)] {
		moves = append(moves, candidate.Value)
	}
	return moves
}

// findEstimate returns the line of the engine's last iteration that starts on cell, or the zero SearchInfo.
func (s *liveSearch) findEstimate(cell game.Cell) engine.SearchInfo {
	for _, line := range s.engineResult.Lines {
		if line.BestMove == cell {
			return line
		}
	}
	return engine.SearchInfo{}
}

// toBoundedScore returns the mover's expected score for estimate. If the position is a proven draw, the score is capped
// at drawScore.
func (s *liveSearch) toBoundedScore(estimate engine.SearchInfo) float64 {
	if s.result == game.Draw {
		return min(hybrid.ToExpectedScore(estimate.Score), drawScore)
	}
	return hybrid.ToExpectedScore(estimate.Score)
}

// provenLine returns move and as much of its continuation as the solver has found.
func (s *liveSearch) provenLine(move solver.Value) []game.Cell {
	return append([]game.Cell{move.Cell}, s.continuations[move]...)
}
