package botcheck

import (
	"context"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/runner"
)

// maxBatchDuration limits the expected duration of a batch, because deadlines are checked only between batches.
const maxBatchDuration = 100 * time.Millisecond

// A queryQueue collects the position queries of one side into batches. After an error, which it stores in side.err,
// it discards further queries.
type queryQueue struct {
	check          *botCheck
	side           *sideCheck
	pendingQueries []*positionSample
	// pendingDuration is the expected time that the bot needs for the pending queries.
	pendingDuration time.Duration
	// queryCount is the total number of queries that have been enqueued.
	queryCount int
}

// add enqueues count queries. A slow position is queried at once and without batching, so that each has its own
// timeout.
func (q *queryQueue) add(ctx context.Context, sample *positionSample, count int) {
	for range count {
		duration := sample.meanDuration()
		if duration > fastResponseThreshold {
			q.flush(ctx)
		}
		q.pendingQueries, q.pendingDuration = append(q.pendingQueries, sample), q.pendingDuration+duration
		q.queryCount++
		if duration > fastResponseThreshold || q.pendingDuration > maxBatchDuration ||
			len(q.pendingQueries) == runner.MaxBatchSize {
			q.flush(ctx)
		}
	}
}

// flush sends all pending queries to the bot.
func (q *queryQueue) flush(ctx context.Context) {
	for tries := q.pendingQueries; len(tries) > 0 && q.side.err == nil; {
		var answerCount int
		answerCount, q.side.err = q.check.queryOnce(ctx, tries)
		tries = tries[answerCount:]
	}
	q.pendingQueries, q.pendingDuration = q.pendingQueries[:0], 0
}

// queryOnce makes one exchange with the bot, for at least the first of tries, and records the answers in the samples.
func (b *botCheck) queryOnce(ctx context.Context, tries []*positionSample) (answerCount int, err error) {
	startTime := time.Now()
	moves, err := b.requestMoves(ctx, tries)
	meanDuration := time.Since(startTime) / time.Duration(max(1, len(moves)))
	for i, move := range moves {
		b.appendHistory(response{tries[i].position, move})
		tries[i].addMove(b.runIndex, move, meanDuration)
	}
	if err != nil {
		b.appendHistory(response{tries[len(moves)].position, game.NoCell})
	}
	return len(moves), err
}

// requestMoves returns legal moves for a prefix of tries: a pipelined batch if the bot supports that,
// and otherwise one.
func (b *botCheck) requestMoves(ctx context.Context, tries []*positionSample) ([]game.Cell, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if program, ok := b.bot.(*runner.Bot); ok && program.CanQueryBatch() && len(tries) > 1 {
		positions := make([]game.Position, len(tries))
		for i, sample := range tries {
			positions[i] = sample.position
		}
		if moves, err := program.QueryBatch(ctx, positions); moves != nil || err != nil {
			return moves, err
		}
	}
	move, err := b.bot.NextMove(ctx, tries[0].position)
	if err == nil {
		_, err = tries[0].position.MakeMove(move)
	}
	if err != nil {
		return nil, err
	}
	return []game.Cell{move}, nil
}
