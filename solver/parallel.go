package solver

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/lines"
	"example.com/tictactoe/internal/search/ttable"
)

// A long search runs on several cores. Each worker has its own search state, and all share the transposition tables.

// minParallelCostLimit is the cost limit of the first round that is worth parallelizing, about 10 ms into a search.
const minParallelCostLimit limits.Cost = 1 << 18

// runOnAllCores runs job concurrently on one copy of the root search per core, and waits for all of them.
func (r *rootSearch[W]) runOnAllCores(ctx context.Context, job func(*rootSearch[W])) {
	for len(r.workers) < r.solver.Cores {
		r.workers = append(r.workers, &searchState[W]{
			symmetries: r.symmetries, solver: r.solver, transpositionTables: r.transpositionTables,
		})
	}
	r.setBusyCounters(new(ttable.BusyCounters))
	defer r.setBusyCounters(nil)
	var waitGroup sync.WaitGroup
	initialBounds := r.bounds // The bounds are copied, because a job may write to r.bounds.
	for _, worker := range r.workers[:r.solver.Cores] {
		workerRoot := worker.beginRootSearch(ctx, r.position)
		workerRoot.bounds = initialBounds
		waitGroup.Go(func() {
			defer worker.publishNodeCount()
			job(&workerRoot)
		})
	}
	waitGroup.Wait()
}

// setBusyCounters switches the tables to concurrent access, or to single-threaded access if busyCounters is nil.
func (t *transpositionTables[W]) setBusyCounters(busyCounters *ttable.BusyCounters) {
	t.busyCounters, t.outcomes.Concurrent = busyCounters, busyCounters != nil
	t.dfpnTables.SetBusyCounters(busyCounters)
}

// proveInParallel continues the whole proof on every core. The first worker to finish cancels the others.
func (r *rootSearch[W]) proveInParallel(costLimit limits.Cost) {
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	var boundsMu sync.Mutex
	r.runOnAllCores(ctx, func(workerRoot *rootSearch[W]) {
		workerRoot.iterateCostLimit(costLimit, workerRoot.runRootRound)
		cancel()
		boundsMu.Lock()
		defer boundsMu.Unlock()
		hasDisprovenWin := workerRoot.bounds.moverWins == disproven ||
			workerRoot.bounds.opponentWins == disproven
		if !r.bounds.hasResult() && (workerRoot.bounds.hasResult() || hasDisprovenWin) {
			r.bounds = workerRoot.bounds
		}
	})
}

// forEachMove calls job for every move, in parallel if the round is large enough, and reports whether every call
// returned isDone.
func (r *rootSearch[W]) forEachMove(moves []rootMove, costLimit limits.Cost,
	job func(*rootSearch[W], *rootMove) (isDone bool)) bool {
	var nextIndex, unfinishedCount atomic.Int64
	processMoves := func(workerRoot *rootSearch[W]) {
		for i := nextIndex.Add(1) - 1; int(i) < len(moves); i = nextIndex.Add(1) - 1 {
			if !job(workerRoot, &moves[i]) {
				unfinishedCount.Add(1)
			}
		}
	}
	if r.solver.Cores > 1 && costLimit*limits.Cost(len(moves)) >= minParallelCostLimit {
		r.runOnAllCores(r.ctx, processMoves)
	} else {
		processMoves(r)
	}
	return unfinishedCount.Load() == 0
}

// deferBusyMoves yields each move with its child position. As in ABDADA, it defers the children that another worker is
// searching to the end, when the transposition table may already have their outcome.
func (s *searchState[W]) deferBusyMoves(moves *movePicker[W]) iter.Seq2[game.Cell, *lines.Position[W]] {
	return func(yield func(game.Cell, *lines.Position[W]) bool) {
		p := moves.position
		var deferredMoves lines.Bitboard[W]
		for c := range moves.yieldMoves {
			child := p.AfterMove(c)
			if s.busyCounters == nil || len(p.Own) < minLinesForDeferral {
				if !yield(c, child) {
					return
				}
				continue
			}
			key := child.Key()
			if s.busyCounters.IsBusy(key) {
				deferredMoves = deferredMoves.With(c)
				continue
			}
			s.busyCounters.Add(key, 1)
			shouldContinue := yield(c, child)
			s.busyCounters.Add(key, -1)
			if !shouldContinue {
				return
			}
		}
		for c := range deferredMoves.All {
			if !yield(c, p.AfterMove(c)) {
				return
			}
		}
	}
}

// minLinesForDeferral is the number of attacker lines below which a subtree is too small to be worth deferring.
const minLinesForDeferral = 16
