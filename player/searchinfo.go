package player

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/hybrid"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/solver"
)

// SearchInfo is the state of a [Master]'s search for one move.
type SearchInfo struct {
	// Result is the proven result of the line's first move, or [game.Unknown].
	Result game.Result
	// EstimatedScore is the mover's expected score, from 0.01 to 0.99. It is 0 if Result is proven.
	EstimatedScore float64
	// Depth is the engine's last complete iteration in plies, or 0 if there was none.
	Depth int
	// Nodes is the number of nodes that the solver and the engine have searched for this move.
	Nodes int64
	// Line is the best move, followed by the replies that the engine expects.
	Line []game.Cell
}

// SetSearchObserver makes the player call observe after each iteration of its engine, and once more with the move that
// it has chosen. The search waits for observe, and is otherwise unchanged. A nil observe removes the observer.
func (m *Master) SetSearchObserver(observe func(SearchInfo)) {
	m.observeSearch = observe
}

// startObserving reports the iterations of the next search to m.observeSearch. Call reportChoice after that search.
func (m *Master) startObserving() (reportChoice func(solver.Value)) {
	m.searcher.Engine.OnProgress = nil
	if m.observeSearch == nil {
		return func(solver.Value) {}
	}
	initialSolverNodes := m.searcher.Solver.Searched()
	var lastEngineInfo engine.SearchInfo
	notifyObserver := func(move solver.Value) {
		info := SearchInfo{
			Result: move.Result, Depth: lastEngineInfo.Depth, Line: lastEngineInfo.PrincipalVariation,
			Nodes: lastEngineInfo.Nodes + m.searcher.Solver.Searched() - initialSolverNodes,
		}
		if move.Cell != lastEngineInfo.BestMove {
			info.Line = []game.Cell{move.Cell}
		}
		if move.Result == game.Unknown {
			info.EstimatedScore = hybrid.ToExpectedScore(lastEngineInfo.Score)
		}
		m.observeSearch(info)
	}
	m.searcher.Engine.OnProgress = func(engineInfo engine.SearchInfo) {
		lastEngineInfo = engineInfo
		notifyObserver(solver.Value{Cell: engineInfo.BestMove})
	}
	return notifyObserver
}
