package engine

import (
	"context"
	"slices"
	"sync"

	"example.com/tictactoe/game"
)

// Lazy SMP: every thread searches the whole position, and all share one transposition table. The threads soon diverge,
// and each benefits from the entries that the others store.

// maxThreads is the thread count above which Lazy SMP gains nothing.
const maxThreads = 16

// searchLazySMP runs [Engine.iterativeDeepening] on e.Cores threads. It returns the deepest thread's result, with the
// node count of all threads.
func (e *Engine) searchLazySMP(ctx context.Context, p game.Position, moves []game.Cell,
	iterations iterationRange) SearchInfo {
	ctx, stopHelpers := context.WithCancel(ctx)
	results := make([]SearchInfo, min(e.Cores, maxThreads))
	var helperWaitGroup sync.WaitGroup
	for i := 1; i < len(results); i++ {
		if len(e.helperThreads) < i {
			e.helperThreads = append(e.helperThreads, new(Engine))
		}
		helperThread, helperMoves := e.helperThreads[i-1], slices.Clone(moves)
		helperThread.Model, helperThread.Noise, helperThread.transTable = e.Model, e.Noise, e.transTable
		// Every second helper thread starts one ply deeper. All run until the main thread has finished.
		helperIterations := iterationRange{iterations.firstDepth + i%2, maxDepth, iterations.previousScore}
		helperWaitGroup.Go(func() {
			helperThread.prepareThread(ctx, p)
			results[i] = helperThread.iterativeDeepening(ctx, helperMoves, helperIterations)
		})
	}
	results[0] = e.iterativeDeepening(ctx, moves, iterations)
	stopHelpers()
	helperWaitGroup.Wait()
	bestResult := results[0]
	if !bestResult.Score.IsMate() { // With a mate score, the main thread finished before any limit, so keep its result.
		bestResult = slices.MaxFunc(results, func(a, b SearchInfo) int { return a.Depth - b.Depth })
	}
	bestResult.Nodes = 0
	for _, result := range results {
		bestResult.Nodes += result.Nodes
	}
	return bestResult
}
