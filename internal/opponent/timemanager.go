package opponent

import (
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/swap2"
)

// A Clock is one player's time at the start of its turn. The zero value means no clock.
type Clock struct {
	Control   clock.Control
	Remaining time.Duration
	// OverridesMoveTime makes the clock the only limit. Otherwise the player's move time also limits each turn.
	// It is set unless the user gave --time.
	OverridesMoveTime bool
}

const (
	// The reserve is the part of the clock that absorbs scheduling and I/O latency on a busy machine.
	// It is reserveFraction of the initial time, up to maxReserve.
	reserveFraction = 0.3
	maxReserve      = 3 * time.Second

	// A turn may use 1/spendableDivisor of the time above the reserve, and incrementsPerTurn increments. The engine
	// uses that much only in an unclear position, and about half of it on average.
	// The budget is front-loaded, because a later move is less likely to be played.
	spendableDivisor  = 9
	incrementsPerTurn = 2
	// minTurnDivisor gives every turn 1/minTurnDivisor of the remaining time, so that it has some within the reserve.
	minTurnDivisor = 100
	// obviousMoveDivisor shortens the turn for an obvious move.
	obviousMoveDivisor = 50
)

// TimeLimit returns the longest search for r, by a player whose time per move is moveTime.
func (r Request) TimeLimit(moveTime time.Duration) time.Duration {
	c := r.Clock
	if !c.Control.IsEnabled() {
		return moveTime
	}
	reserve := min(time.Duration(reserveFraction*float64(c.Control.Initial)), maxReserve)
	spendable := max(0, c.Remaining-reserve)
	// The increment arrives after the turn, so a turn never uses more than half of the spendable time.
	limit := min(spendable/spendableDivisor+incrementsPerTurn*c.Control.Increment, spendable/2) +
		max(0, c.Remaining)/minTurnDivisor
	if r.asksForObviousMove() {
		limit /= obviousMoveDivisor
	}
	if c.OverridesMoveTime {
		return limit
	}
	return min(limit, moveTime)
}

// asksForObviousMove reports whether r asks for the first move, or for one that completes or must block a line.
func (r Request) asksForObviousMove() bool {
	board := r.Position.Board()
	return r.Stage() == swap2.Finished &&
		(r.MarkCount() == 0 || board.Threats(game.X) != nil || board.Threats(game.O) != nil)
}

// An overrunTracker measures how busy the machine is, by how far recent turns exceeded their time limits.
type overrunTracker struct {
	maxOverrun time.Duration // maxOverrun decays with each turn.
}

// recordTurn adds a turn that took elapsed and was limited to timeLimit.
func (t *overrunTracker) recordTurn(elapsed, timeLimit time.Duration) {
	const decayDivisor = 100
	t.maxOverrun = max(t.maxOverrun-t.maxOverrun/decayDivisor, elapsed-timeLimit)
}

// deductMargin returns c without the time to keep beyond the reserve. Scheduling delays have a long tail, so the margin
// is several times the longest one seen. It is bounded, because an overrun can also be a suspension of the process.
func (t *overrunTracker) deductMargin(c Clock) Clock {
	const overrunFactor, maxMargin = 8, 2 * maxReserve
	c.Remaining -= min(overrunFactor*t.maxOverrun, c.Control.Initial/2, maxMargin)
	return c
}
