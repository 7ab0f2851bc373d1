package botcheck

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/tournament"
)

// A randomized bot may make a losing move only rarely, and one that is seeded from the clock or once per process
// repeats its moves for a while. A check therefore samples in two ways:
//
//   - Runs. Each run is a new process, started in a later second of the clock, which answers every position a few
//     times. A bot gets two runs, or maxRunCount if its moves vary.
//   - Repeated queries. On a side with no loss yet, the critical positions are queried again in proportion to their
//     probability of occurring in a game, until each has had targetQueryCount queries or the time budget is spent.

const (
	maxRunCount   = 5
	queriesPerRun = 3
	// A position whose response takes longer than fastResponseThreshold gets one query in each run.
	fastResponseThreshold = 2 * time.Millisecond
	// requeryBudget limits the time for querying the known positions of one side again.
	requeryBudget = 1500 * time.Millisecond

	// With targetQueryCount queries per position, a mistake that the bot makes with probability 1/20 goes undetected in
	// only one check of 28,000.
	targetQueryCount = 200
	// minReliableQueryCount is the query count below which over 1% of checks miss a mistake of probability 1/5.
	minReliableQueryCount = 20

	// The time budget for repeated queries is minSamplingBudget plus the duration of all earlier queries, up to
	// maxSamplingBudget.
	minSamplingBudget, maxSamplingBudget = 4 * time.Second, 15 * time.Second
)

// sampleBot makes all queries of a check. Errors are recorded in the sides.
func (b *botCheck) sampleBot(ctx context.Context) {
	for _, mark := range b.sides {
		side := &sideCheck{mark: mark}
		b.sideChecks = append(b.sideChecks, side)
		b.traverseSide(ctx, side)
		if fault := asFault(side.err); side.err != nil && (fault == nil || fault.IsTimeout()) {
			break // The next side would time out too.
		}
	}
	if b.queriesPerPosition > 0 {
		b.sampleWithFixedQueryCount(ctx)
	} else {
		b.sampleAdaptively(ctx)
	}
}

// sampleWithFixedQueryCount queries each position b.queriesPerPosition times, over at least two runs if that
// count exceeds 1.
func (b *botCheck) sampleWithFixedQueryCount(ctx context.Context) {
	for b.hasActiveSide() && b.runIndex+1 < min(b.queriesPerPosition, maxRunCount) &&
		(b.runIndex == 0 || b.hasNondeterministicMoves()) {
		b.startRun(ctx)
	}
	b.minQueriesPerSample = b.queriesPerPosition
	b.traverseActiveSides(ctx)
}

// sampleAdaptively makes as many runs and repeated queries as the bot's variation requires and its speed allows.
func (b *botCheck) sampleAdaptively(ctx context.Context) {
	completeRuns := func() {
		for b.hasNondeterministicMoves() && b.runIndex+1 < maxRunCount {
			b.startRun(ctx)
		}
	}
	// A restart makes a memoizing bot repeat its whole search. An unbeaten bot therefore gets two cheaper tests for
	// nondeterminism: all positions after the clock's second changes, and the endgame positions in a new process.
	if b.hasActiveSide() && b.sideWithShortestLoss() != nil {
		b.startRun(ctx)
	} else if b.hasActiveSide() && !b.hasNondeterministicMoves() {
		b.waitForNextSecond(ctx)
		b.requerySides(ctx, cellCount)
	}
	completeRuns()
	b.repeatCriticalQueries(ctx)
	if b.hasActiveSide() && !b.hasNondeterministicMoves() && b.runIndex == 0 {
		const maxEndgameEmptyCells = 4
		b.stopBot()
		b.runIndex++
		b.requerySides(ctx, maxEndgameEmptyCells)
	}
	completeRuns()
}

func (b *botCheck) hasActiveSide() bool {
	return slices.Collect(b.activeSides) != nil
}

// hasNondeterministicMoves reports whether the bot's moves have varied on an active side.
func (b *botCheck) hasNondeterministicMoves() bool {
	sides := slices.Collect(b.activeSides)
	return slices.ContainsFunc(sides, func(s *sideCheck) bool { return hasMultipleMovesInAnyPosition(s.samples) })
}

func (b *botCheck) traverseActiveSides(ctx context.Context) {
	for side := range b.activeSides {
		b.traverseSide(ctx, side)
	}
}

// traverseSide recomputes the side's traversal. It queries the bot once in each new position, and then sends the
// remaining queries in batches. Those may yield new moves, so it repeats until no position is new.
func (b *botCheck) traverseSide(ctx context.Context, side *sideCheck) {
	for hasNewQueries := true; hasNewQueries && side.err == nil; {
		var newSamples []*positionSample
		side.gameTreeTraversal, side.err = b.graph.traverseGames(side.mark, func(
			node *positionNode,
		) (*positionSample, error) {
			sample := b.samplesByNode[node]
			if sample == nil {
				sample = &positionSample{position: node.position, positionAnalysis: b.graph.analyzeNode(ctx, node)}
				if _, err := b.queryOnce(ctx, []*positionSample{sample}); err != nil {
					return nil, err
				}
				b.samplesByNode[node], newSamples = sample, append(newSamples, sample)
				b.positionCount.Add(1)
			}
			return sample, nil
		})
		queue := queryQueue{check: b, side: side}
		for _, sample := range newSamples {
			queue.add(ctx, sample, b.computeQueriesPerRun(sample)-1)
		}
		queue.flush(ctx)
		for _, sample := range side.samples {
			queue.add(ctx, sample, b.minQueriesPerSample-sample.queryCount)
		}
		queue.flush(ctx)
		hasNewQueries = queue.queryCount > 0
	}
}

// computeQueriesPerRun returns how many times the sample's position is queried in each run.
func (b *botCheck) computeQueriesPerRun(sample *positionSample) int {
	switch {
	case b.queriesPerPosition > 0:
		return max(1, b.queriesPerPosition/maxRunCount)
	case sample.meanDuration() > fastResponseThreshold:
		return 1
	}
	return queriesPerRun
}

// startRun restarts the bot in a later second, and queries every position.
func (b *botCheck) startRun(ctx context.Context) {
	b.stopBot()
	b.waitForNextSecond(ctx)
	b.runIndex++
	b.requerySides(ctx, cellCount)
}

// stopBot stops a bot that can be restarted. Its next query starts it again.
func (b *botCheck) stopBot() {
	if bot, canRestart := b.bot.(tournament.Player); canRestart {
		bot.Close()
	}
}

// waitForNextSecond lets a program that is seeded from the clock get a new seed. Another check can use the core.
func (b *botCheck) waitForNextSecond(ctx context.Context) {
	const coarseClockLag = 20 * time.Millisecond // C's time() can trail the precise clock by a timer tick.
	if _, isProgram := b.bot.(tournament.Player); !isProgram {
		return
	}
	timer := time.NewTimer(time.Until(time.Now().Truncate(time.Second).Add(time.Second + coarseClockLag)))
	b.releaseCore()
	defer b.acquireCore()
	select {
	case <-timer.C:
	case <-ctx.Done():
	}
}

// requerySides repeats one run's queries of each known position with at most maxEmptyCells empty cells, fastest first
// and within requeryBudget. It then explores any new moves.
func (b *botCheck) requerySides(ctx context.Context, maxEmptyCells int) {
	for side := range b.activeSides {
		samples := slices.DeleteFunc(slices.Clone(side.samples), func(s *positionSample) bool {
			return s.position.Board().Count(game.Empty) > maxEmptyCells
		})
		// Fast positions keep their order, so that a bot with a fixed seed gives the same moves in every check.
		if b.queriesPerPosition == 0 {
			sortKey := func(s *positionSample) time.Duration { return max(s.meanDuration(), fastResponseThreshold) }
			slices.SortStableFunc(samples, func(x, y *positionSample) int {
				return cmp.Compare(sortKey(x), sortKey(y))
			})
		}
		queue := queryQueue{check: b, side: side}
		var deadline time.Time
		for i, sample := range samples {
			if i == 0 || b.queriesPerPosition > 0 || sample.meanDuration() <= time.Until(deadline) {
				queue.add(ctx, sample, b.computeQueriesPerRun(sample))
			}
			if i == 0 { // The first query may start the program, which does not count against the budget.
				queue.flush(ctx)
				deadline = time.Now().Add(requeryBudget)
			}
		}
		queue.flush(ctx)
		b.traverseSide(ctx, side)
	}
}

// repeatCriticalQueries runs rounds of repeated queries on each side that has no loss.
func (b *botCheck) repeatCriticalQueries(ctx context.Context) {
	budget := minSamplingBudget
	for _, sample := range b.samplesByNode {
		budget = min(budget+sample.totalDuration, maxSamplingBudget)
	}
	deadline := time.Now().Add(budget)
	for simulatedGames, isComplete := 16.0, false; !isComplete; simulatedGames *= 4 {
		isComplete = true
		for side := range b.activeSides {
			if !side.hasLoss() && !b.sampleRound(ctx, side, simulatedGames, deadline) {
				isComplete = false
			}
		}
	}
	b.traverseActiveSides(ctx) // Traverse again, because the move frequencies have changed.
}

// sampleRound queries each critical position once per expected occurrence in simulatedGames games.
// It reports whether no position needs another query that would finish before deadline.
func (b *botCheck) sampleRound(
	ctx context.Context, side *sideCheck, simulatedGames float64, deadline time.Time,
) (isComplete bool) {
	const budgetDivisor = 8 // One position may use at most 1/8 of the remaining time.
	isComplete = true
	queue := queryQueue{check: b, side: side}
	previousMoveCount := countDistinctMoves(side.samples)
	for i, sample := range side.samples {
		queryCountWithinBudget := int(
			min(time.Until(deadline)/budgetDivisor/max(1, sample.meanDuration()), targetQueryCount))
		if sample.isCritical && sample.queryCount < targetQueryCount && queryCountWithinBudget > 0 {
			requiredQueryCount := int(min(math.Ceil(simulatedGames*side.reachProbabilities[i]), targetQueryCount))
			queue.add(ctx, sample, min(requiredQueryCount-sample.queryCount, queryCountWithinBudget))
			isComplete = false
		}
	}
	if queue.flush(ctx); countDistinctMoves(side.samples) > previousMoveCount {
		b.traverseSide(ctx, side)
	}
	return isComplete
}

func countDistinctMoves(samples []*positionSample) (moveCount int) {
	for _, sample := range samples {
		moveCount += sample.distinctMoveCount()
	}
	return moveCount
}
