package player

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/hybrid"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/threats"
	"example.com/tictactoe/solver"
)

// A Master is the player of level [Perfect]. It runs the solver first, and the engine if the solver proves no result.
// The zero value is usable, but has a move time of 0 until [Master.SetTime] is called.
type Master struct {
	moveTime   time.Duration
	maxCost    *limits.Cost // maxCost limits the search cost per move; nil means no limit.
	rng        *rand.Rand
	searcher   hybrid.Searcher
	expectimax expectimax
	board      threats.Board

	observeSearch func(SearchInfo) // observeSearch is nil unless SetSearchObserver has set it.
}

// NewMaster returns a player that searches on all cores for at most moveTime per move, and stops earlier when its best
// move and its score are stable. It breaks ties between moves with rng, which may be nil.
func NewMaster(moveTime time.Duration, rng *rand.Rand) *Master {
	m := &Master{moveTime: moveTime, rng: rng}
	m.searcher.Engine.UseSoftTimeLimit = true
	m.SetCores(runtime.GOMAXPROCS(0))
	return m
}

// SetCores sets the number of cores that the player searches on.
func (m *Master) SetCores(coreCount int) {
	m.searcher.SetCores(coreCount)
}

// SetTime sets the maximum search time per move.
func (m *Master) SetTime(moveTime time.Duration) {
	m.moveTime = moveTime
}

// LimitMemory limits the player's transposition tables to maxBytes in total.
// It does not shrink tables that are already larger.
func (m *Master) LimitMemory(maxBytes int) {
	// defaultMaxBytes is the sum of the solver's and the engine's default table sizes.
	const defaultMaxBytes = 128<<20 + 16<<20
	m.searcher.SetMemoryLimit(min(maxBytes, defaultMaxBytes))
}

// NextMove returns the move that [Master.Choose] picks.
func (m *Master) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	choice, err := m.Choose(ctx, p)
	return choice.Cell, err
}

// Choose returns a move with its proven value. If the solver proved no result, the result is [game.Unknown].
func (m *Master) Choose(ctx context.Context, p game.Position) (solver.Value, error) {
	if err := checkCanMove(ctx, p); err != nil {
		return solver.Value{}, err
	}
	// The search and the tie-break between its best moves share one move's time and cost limits.
	searchCtx, cancel := m.moveLimits(p).Apply(ctx)
	defer cancel()
	reportChoice := m.startObserving()
	bestMoves := m.searcher.BestMoves(searchCtx, p, limits.Remaining(searchCtx), hybrid.PlaySolverFraction)
	candidates := m.breakTies(searchCtx, p, bestMoves)
	if errors.Is(ctx.Err(), context.Canceled) {
		return solver.Value{}, ctx.Err()
	}
	m.rng = rngOrDefault(m.rng)
	choice := bestMoves[0] // All of bestMoves have the same value.
	choice.Cell = pickRandom(m.rng, candidates)
	reportChoice(choice)
	return choice, nil
}

// moveLimits returns the limits for choosing a move in p.
func (m *Master) moveLimits(p game.Position) limits.Limits {
	moveLimits := limits.Limits{Cost: m.maxCost}
	if !p.Shape().IsClassic() { // Solving 3x3 takes a millisecond, so it needs no time limit.
		stopLatency := min(m.moveTime/50, 2*time.Millisecond)
		moveLimits.MoveTime = new(m.moveTime - stopLatency)
	}
	return moveLimits
}

// breakTies returns the preferred moves among bestMoves, which are equivalent under optimal play.
func (m *Master) breakTies(ctx context.Context, p game.Position, bestMoves []solver.Value) []game.Cell {
	cells := make([]game.Cell, len(bestMoves))
	for i, v := range bestMoves {
		cells[i] = v.Cell
	}
	switch result := bestMoves[0].Result; {
	case len(cells) == 1 || result == game.WinFor(p.Turn()):
		return cells
	case result != game.Draw:
		return m.filterLosingMoves(p, cells)
	case p.Board().Count(game.Empty) <= maxExpectimaxEmptyCells:
		return m.expectimax.filterByWinProbability(ctx, &m.searcher.Solver, p, cells)
	}
	return filterByScore(p, cells, mediumScoreThreshold)
}

// filterLosingMoves returns the forced blocks, or else the best-scoring cells, among equally losing moves.
// Against two threats every move loses equally fast, but a human would still block one.
func (m *Master) filterLosingMoves(p game.Position, cells []game.Cell) []game.Cell {
	m.board.Load(p)
	if blockingMoves := m.board.ForcedMoves(); blockingMoves != nil {
		return blockingMoves
	}
	return filterByScore(p, cells, maxScoreThreshold)
}
