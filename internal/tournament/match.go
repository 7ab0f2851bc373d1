// Package tournament plays matches and round robins between players, and computes standings and Elo differences.
package tournament

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/runner"
)

// A Match is a round robin. In each pairing the two players take turns to place the first mark, which is X.
type Match struct {
	Players         []runner.PlayerSpec
	Config          runner.Config
	Shape           game.Shape
	GamesPerPairing int
	// Each game starts from the next of Openings, or from the empty board if there are none, followed by
	// RandomOpeningMoves random moves. Each opening is played twice with the sides swapped, which cancels its bias.
	Openings           []game.Record
	RandomOpeningMoves int
	Seed               uint64
	// Swap2 opens each game with swap2, in which the player who starts places three marks. It excludes other openings.
	Swap2 bool
	// TimeControl gives each player a clock. Unless ClockOverridesMoveTime is set, Config.MoveTime applies as well.
	TimeControl            clock.Control
	ClockOverridesMoveTime bool
	// OnGameEnd, if not nil, is called after each game, never concurrently. An error from it aborts the match.
	OnGameEnd func(Game) error

	mu            sync.Mutex
	results       Results
	faultTrackers []faultTracker // faultTrackers has one entry for each of Players.
}

// A faultTracker counts the faults that lead to a player's disqualification: timeouts, and any fault before its
// first legal move.
type faultTracker struct {
	faultCount int
	hasMoved   atomic.Bool
	// ctx governs the player's moves in all workers. cancel ends it with the cause: the last fault if the player is
	// disqualified, or a withdrawalError.
	ctx    context.Context
	cancel context.CancelCauseFunc
}

// A withdrawalError is a player's failure that is no protocol violation, such as a missing toolchain.
type withdrawalError struct{ error }

func (t *faultTracker) isWithdrawn() bool {
	return t.withdrawalCause() != nil
}

// withdrawalCause returns the error for which the player was withdrawn from the match, or nil.
func (t *faultTracker) withdrawalCause() error {
	withdrawal, _ := errors.AsType[withdrawalError](context.Cause(t.ctx))
	return withdrawal.error
}

const (
	disqualifyingFaultCount = 3
	// totalSearchMemoryBytes is shared by all built-in players that run concurrently.
	totalSearchMemoryBytes = 256 << 20
)

// MaxConcurrency returns how many players can compute at once without competing for a core.
func MaxConcurrency() int {
	return min(runtime.GOMAXPROCS(0), runtime.NumCPU())
}

// Play plays the match on all cores. If ctx is canceled, it returns the results so far with the context's error.
func (m *Match) Play(ctx context.Context) (Results, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	m.mu.Lock()
	m.results, m.faultTrackers = newResults(m.Players, m.GamesPerPairing), make([]faultTracker, len(m.Players))
	m.mu.Unlock()
	for i := range m.faultTrackers {
		m.faultTrackers[i].ctx, m.faultTrackers[i].cancel = context.WithCancelCause(ctx)
	}
	_, plannedGames := m.Progress()
	workerCount := min(MaxConcurrency(), plannedGames)
	workerGroup, groupCtx := errgroup.WithContext(ctx)
	for workerIndex := range workerCount {
		workerGroup.Go(func() error { return newWorker(m, workerCount).playGames(groupCtx, workerIndex, workerCount) })
	}
	err := workerGroup.Wait()
	m.results.forfeitDisqualified(func(playerIndex int) bool {
		return m.faultTrackers[playerIndex].faultCount >= disqualifyingFaultCount
	})
	results := m.results
	for i := range slices.Backward(m.Players) {
		if cause := m.faultTrackers[i].withdrawalCause(); cause != nil {
			results = results.withoutPlayer(i, cause)
		}
	}
	return results, err
}

// hasTournamentRules reports whether the match has a clock or swap2. Only such a match draws a game by agreement once
// neither side has a line left, and counts terminations. Any other plays to a full board, which bots are tested on.
func (m *Match) hasTournamentRules() bool {
	return m.Swap2 || m.TimeControl.IsEnabled()
}

// playerConfig returns the configuration of each player when workerCount games run concurrently.
func (m *Match) playerConfig(workerCount int) runner.Config {
	config := m.Config
	config.MemoryBytes = totalSearchMemoryBytes / (2 * workerCount)
	return config
}

// Progress is [Results.Progress] for the games so far. It is safe to call while Play runs.
func (m *Match) Progress() (playedGames, plannedGames int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.results.Progress()
}

// recordGame adds a finished game to the results and to the loser's fault count, and calls OnGameEnd.
func (m *Match) recordGame(g Game) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if g.Fault != nil {
		loser := &m.faultTrackers[g.PlayerIndexes[1-g.Winner]]
		// A fault before a bot's first legal move counts towards disqualification only if the bot played O, because
		// many bots are written for O alone.
		loserWasO := g.Winner == g.IndexOfSide(game.X)
		if g.Fault.Kind == runner.FaultStartup {
			loser.faultCount = disqualifyingFaultCount
		} else if g.Fault.IsTimeout() || !loser.hasMoved.Load() && loserWasO {
			loser.faultCount++
		}
		if g.LoserDisqualified = loser.faultCount >= disqualifyingFaultCount; g.LoserDisqualified {
			loser.cancel(g.Fault)
		}
	}
	m.results.addGame(g)
	if m.hasTournamentRules() {
		m.results.Pairings[g.pairingIndex].addTermination(g)
	}
	if m.OnGameEnd == nil {
		return nil
	}
	return m.OnGameEnd(g)
}
