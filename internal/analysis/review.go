package analysis

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/swap2"
)

// DefaultReviewCost is the default search budget of a review. It takes about three seconds on two cores.
const DefaultReviewCost = 5000 * limits.CostPerMillisecond

const (
	maxReviewWorkers  = 4
	workerMemoryBytes = 32 << 20
	// The cost limit of one search job is at most 1/minJobsPerReview of the review's budget, so that no job occupies
	// one core for long while the others are idle.
	minJobsPerReview = 20
)

// ReviewCostWithin returns a search budget with which a review normally finishes well before timeLimit.
func ReviewCostWithin(timeLimit time.Duration) limits.Cost {
	const (
		maxTimeLimit = 24 * time.Hour // A time limit above maxTimeLimit would overflow the cost arithmetic.
		safetyFactor = 0.6
	)
	coreMilliseconds := safetyFactor * min(timeLimit, maxTimeLimit).Seconds() * 1000 * float64(reviewWorkerCount())
	return limits.Cost(coreMilliseconds) * limits.CostPerMillisecond
}

func reviewWorkerCount() int {
	return min(runtime.GOMAXPROCS(0), maxReviewWorkers)
}

// Progress is the search cost that a running review has spent, and its budget. SpentCost may exceed Budget.
type Progress struct {
	SpentCost, Budget limits.Cost
}

// Percent returns the completed percentage, from 0 to 99. It never reaches 100, because the review is still running.
func (p Progress) Percent() int {
	return int(min(99, 100*p.SpentCost/max(1, p.Budget)))
}

// A reviewer holds the state of a running review.
type reviewer struct {
	analyzers []Analyzer // analyzers has one entry per worker.

	moves     []game.Cell
	positions []game.Position // positions[i] is the position before moves[i], and the last entry is the final position.
	results   []searchResult  // results has one entry per position.

	openingMarkCount int // openingMarkCount is the number of moves that are marks of swap2's opening.

	// progressMu guards progress.SpentCost while workers run, and serializes the calls of onProgress.
	progressMu sync.Mutex
	progress   Progress
	onProgress func(Progress)
}

// ReviewGame judges every move of record, with a total search cost of approximately budget. It has three stages:
//
//  1. It evaluates every position with a small cost limit, and those that remain unproven with a larger one.
//  2. For each move that appears bad, it searches for a better move that it cannot refute. If there is none, the
//     position was already equally bad, so an earlier move becomes the candidate.
//  3. It computes the explanations and the variations of the bad moves.
//
// Every job has a fixed cost limit and starts with empty transposition tables, so the review is the same on any number
// of cores. A deadline of ctx only shortens the searches; if ctx is cancelled, ReviewGame returns its error.
//
// onProgress may be nil. It is called from worker goroutines, one call at a time, and never after ReviewGame returns.
// It must not block, because the workers wait for it.
func ReviewGame(ctx context.Context, record game.Record, budget limits.Cost,
	onProgress func(Progress),
) (Review, error) {
	positions, err := record.Positions()
	if err != nil {
		return nil, err
	}
	return ReviewMoves(ctx, positions[0], record.Moves, swap2.Opening{}, budget, onProgress)
}

// ReviewMoves is [ReviewGame] for a game that begins at any position, or with swap2. It judges the choices of opening
// instead of its marks.
func ReviewMoves(ctx context.Context, startPosition game.Position, moves []game.Cell, opening swap2.Opening,
	budget limits.Cost, onProgress func(Progress),
) (Review, error) {
	positions := []game.Position{startPosition}
	for i, cell := range moves {
		nextPosition, err := positions[i].MakeMove(cell)
		if err != nil {
			return nil, game.MoveError(i, cell, err)
		}
		positions = append(positions, nextPosition)
	}
	if len(moves) == 0 {
		return nil, nil
	}
	r := reviewer{
		analyzers: make([]Analyzer, reviewWorkerCount()),
		moves:     moves, positions: positions, results: make([]searchResult, len(positions)),
		openingMarkCount: opening.MarkCount(),
		progress:         Progress{Budget: budget}, onProgress: onProgress,
	}
	r.evaluateUnprovenPositions(ctx, budget/20)
	r.evaluateUnprovenPositions(ctx, budget/4)
	review := r.verifyBadMoves(ctx)
	review.judgeChoices(opening)
	r.explainBadMoves(ctx, review)
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	return review, nil
}

// runJobs calls job for each of indexes in parallel, the last index first, and returns when all have finished.
func (r *reviewer) runJobs(ctx context.Context, indexes []int, job func(ctx context.Context, a *Analyzer, index int)) {
	var startedCount atomic.Int64
	var workers sync.WaitGroup
	for workerIndex := range min(len(r.analyzers), len(indexes)) {
		workers.Go(func() {
			analyzer := &r.analyzers[workerIndex]
			analyzer.SetMemoryLimit(workerMemoryBytes)
			for n := int(startedCount.Add(1)); n <= len(indexes); n = int(startedCount.Add(1)) {
				// The budget is unlimited, and serves only to measure the job's cost.
				jobCtx := limits.WithCost(ctx, limits.UnlimitedCost)
				analyzer.Reset()
				job(jobCtx, analyzer, indexes[len(indexes)-n])
				r.addSpentCost(limits.UnlimitedCost - limits.RemainingCost(jobCtx))
			}
		})
	}
	workers.Wait()
}

func (r *reviewer) addSpentCost(cost limits.Cost) {
	r.progressMu.Lock()
	defer r.progressMu.Unlock()
	r.progress.SpentCost += cost
	if r.onProgress != nil {
		r.onProgress(r.progress)
	}
}

// costPerJob divides stageBudget among jobCount jobs.
func (r *reviewer) costPerJob(stageBudget limits.Cost, jobCount int) limits.Cost {
	return min(stageBudget/limits.Cost(max(1, jobCount)), r.progress.Budget/minJobsPerReview)
}

func (r *reviewer) evaluateUnprovenPositions(ctx context.Context, stageBudget limits.Cost) {
	var unprovenIndexes []int
	for i, positionResult := range r.results {
		if positionResult.result == game.Unknown {
			unprovenIndexes = append(unprovenIndexes, i)
		}
	}
	costLimit := r.costPerJob(stageBudget, len(unprovenIndexes))
	r.runJobs(ctx, unprovenIndexes, func(ctx context.Context, a *Analyzer, i int) {
		// After the deadline, a search returns at once, and its result is worse than any earlier one.
		if hasEarlierResult := r.results[i].costLimit > 0; !hasEarlierResult || !limits.Expired(ctx) {
			r.results[i] = a.evaluate(ctx, r.positions[i], costLimit)
		}
	})
	r.propagateProofs()
}

// propagateProofs extends each proven result to the neighbouring positions whose results follow from it.
func (r *reviewer) propagateProofs() {
	setProof := func(i int, result game.Result, bestMove game.Cell) {
		if positionResult := &r.results[i]; positionResult.result == game.Unknown {
			*positionResult = provenSearchResult(result, bestMove, positionResult.costLimit)
		}
	}
	// Backward pass: a position is won if the move played in it wins.
	for i, move := range slices.Backward(r.moves) {
		if result := r.results[i+1].result; result.Winner() == r.positions[i].Turn() {
			setProof(i, result, move)
		}
	}
	// Forward pass: a lost position stays lost after any move, and the move of a proof preserves the proven result.
	for i, move := range r.moves {
		positionResult := r.results[i]
		isLost := positionResult.result.Winner() == r.positions[i].Turn().Other()
		if isLost || positionResult.result != game.Unknown && positionResult.bestMove == move {
			setProof(i+1, positionResult.result, game.NoCell)
		}
	}
}

// judgeMoves judges the moves from last to first, so that the results of later searches correct earlier evaluations.
func (r *reviewer) judgeMoves() Review {
	review, evalAfter := make(Review, len(r.moves)), r.results[len(r.moves)].evalAfterBestMove
	for i, cell := range slices.Backward(r.moves) {
		review[i] = ReviewedMove{
			Cell: cell, PositionBefore: r.positions[i], PositionAfter: r.positions[i+1], EvalAfter: evalAfter,
		}
		if review[i].IsOpeningMark = i < r.openingMarkCount; review[i].IsOpeningMark {
			review[i].EvalBefore = r.results[i].evalAfterBestMove
		} else {
			review[i].judgeAgainst(r.results[i])
		}
		evalAfter = review[i].EvalBefore
	}
	return review
}

// verifyBadMoves searches for alternatives and judges the game again, until every bad move has a verified alternative.
func (r *reviewer) verifyBadMoves(ctx context.Context) Review {
	for {
		review := r.judgeMoves()
		unverifiedIndexes := slices.DeleteFunc(review.badMoveIndexes(), func(i int) bool {
			return r.results[i].isVerifiedAlternative
		})
		if len(unverifiedIndexes) == 0 {
			return review
		}
		// Verifying an alternative move costs several times its cost limit, and may cause further verifications.
		remainingCost := r.progress.Budget*9/10 - r.progress.SpentCost
		minCostLimit := r.costPerJob(remainingCost/(3+refutationCostFactor), len(unverifiedIndexes))
		// In a game with many bad moves, the searches that try to refute their alternatives may exceed the remaining
		// cost by half of the review's budget.
		maxExtraCost := max(0, remainingCost+r.progress.Budget/2) / limits.Cost(len(unverifiedIndexes))
		priorResults := slices.Clone(r.results)
		r.runJobs(ctx, unverifiedIndexes, func(ctx context.Context, a *Analyzer, i int) {
			// An alternative move must remain unrefuted by a search with at least the cost limit with which the played
			// move was refuted.
			costLimit := max(minCostLimit, priorResults[i].costLimit, priorResults[i+1].costLimit)
			r.results[i] = a.findBestAlternative(ctx, review[i], priorResults[i], costLimit, maxExtraCost)
		})
		r.propagateProofs()
	}
}

func (r *reviewer) explainBadMoves(ctx context.Context, review Review) {
	badIndexes := review.badMoveIndexes()
	costLimit := r.costPerJob(r.progress.Budget/5, len(badIndexes))
	r.runJobs(ctx, badIndexes, func(ctx context.Context, a *Analyzer, i int) {
		a.explainBadMove(ctx, &review[i], r.results[i+1], costLimit)
	})
}
