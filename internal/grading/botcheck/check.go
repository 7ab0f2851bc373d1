// Package botcheck plays every possible 3x3 opponent against a bot, and returns its verdict, grade and shortest loss.
package botcheck

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/tournament"
	"example.com/tictactoe/player"
)

// A Checker checks bots. Any number of checks may be in progress, but at most one for each core runs its bot.
type Checker struct {
	sides              []game.Mark
	queriesPerPosition int

	graph         *positionGraph
	coreSemaphore *semaphore.Weighted
	// newCheckMu lets only one new check wait for a core, so that checks in progress resume first. An idle bot's
	// process still uses memory, and CPU time for its supervisor.
	newCheckMu    sync.Mutex
	positionCount atomic.Int64
}

// NewChecker returns a Checker that checks bots on each of sides. A bot may choose at random, so each position is
// queried tries times. If tries is 0, the count depends on the cost of a mistake and on the bot's speed.
func NewChecker(tries int, sides ...game.Mark) *Checker {
	return &Checker{
		sides: sides, queriesPerPosition: tries, graph: newPositionGraph(),
		coreSemaphore: semaphore.NewWeighted(int64(tournament.MaxConcurrency())),
	}
}

// PositionCount returns how many positions all bots have answered so far. It is safe to call during a check.
func (c *Checker) PositionCount() int {
	return int(c.positionCount.Load())
}

// acquireCore blocks until a core is free. It ignores cancellation, after which every holder soon releases its core.
func (c *Checker) acquireCore() {
	_ = c.coreSemaphore.Acquire(context.Background(), 1)
}

func (c *Checker) releaseCore() {
	c.coreSemaphore.Release(1)
}

// CheckSpec starts the player that spec describes, checks it and stops it.
func (c *Checker) CheckSpec(ctx context.Context, spec runner.PlayerSpec, config runner.Config) Result {
	bot := tournament.NewPlayer(spec, config, rand.New(rand.NewPCG(1, 1)))
	if spec.Command == nil {
		// A built-in level needs no restart between runs, so the wrapper struct hides its Close method.
		return c.CheckPlayer(ctx, struct{ player.Player }{bot})
	}
	defer bot.Close()
	return c.CheckPlayer(ctx, bot)
}

// CheckPlayer checks bot on each side. If bot is a [tournament.Player], it is closed, and so restarted, between runs.
func (c *Checker) CheckPlayer(ctx context.Context, bot player.Player) Result {
	c.newCheckMu.Lock()
	c.acquireCore()
	c.newCheckMu.Unlock()
	defer c.releaseCore()
	if err := ctx.Err(); err != nil { // After an interrupt, no further program is started.
		return Result{Err: err}
	}
	check := botCheck{Checker: c, bot: bot, samplesByNode: map[*positionNode]*positionSample{}}
	check.sampleBot(ctx)
	result := check.summarize()
	if fault := result.Fault(); fault != nil {
		result.IsStateful = !fault.IsTimeout() && check.dependsOnHistory(ctx, response{fault.Position, game.NoCell})
	} else if side := check.sideWithShortestLoss(); side != nil && result.Err == nil {
		if result.Loss, result.Err = analyzeLoss(ctx, side.mark, side.shortestLoss); result.Err == nil {
			step := result.Loss.Review[result.Loss.PrimaryMistakeIndex()]
			result.IsStateful = check.dependsOnHistory(ctx, response{step.PositionBefore, step.Cell})
		}
	}
	result.Err = cmp.Or(ctx.Err(), result.Err)
	result.GradeRange = check.estimateGradeRange(result)
	return result
}

// A botCheck is the state of the check of one bot.
type botCheck struct {
	*Checker
	bot player.Player
	// sideChecks has an entry for each side whose check has started.
	sideChecks    []*sideCheck
	samplesByNode map[*positionNode]*positionSample
	// minQueriesPerSample is the number of queries that a traversal of the game tree ensures for every position.
	minQueriesPerSample int

	// runIndex counts the restarts of the bot.
	runIndex int
	// histories holds the bot's responses in each run, in order.
	histories [maxRunCount][]response
}

// A sideCheck is the state of a check on one side. The sides share no position, so each has its own verdict.
type sideCheck struct {
	mark game.Mark
	gameTreeTraversal
	// After err is set, the side is not queried again.
	err error
}

// activeSides iterates over the sides that can be queried. An error that is not the bot's fault ends the check on all.
func (b *botCheck) activeSides(yield func(*sideCheck) bool) {
	hasFatalError := func(side *sideCheck) bool { return side.err != nil && asFault(side.err) == nil }
	for _, side := range b.sideChecks {
		if slices.ContainsFunc(b.sideChecks, hasFatalError) || side.err == nil && !yield(side) {
			return
		}
	}
}

// sideWithShortestLoss returns nil if the bot has lost on neither side.
func (b *botCheck) sideWithShortestLoss() (losingSide *sideCheck) {
	for _, side := range b.sideChecks {
		if side.hasLoss() && (losingSide == nil || len(side.shortestLoss) < len(losingSide.shortestLoss)) {
			losingSide = side
		}
	}
	return losingSide
}
