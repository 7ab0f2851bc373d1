// Package clock holds the rules of a game clock. It reads no time source: the caller measures how long a turn took.
package clock

import (
	"time"

	"example.com/tictactoe/game"
)

// A Clock is the remaining time of both sides. It is an immutable value, and the zero value never expires.
type Clock struct {
	Control                Control
	RemainingX, RemainingO time.Duration
}

// New returns the clock at the start of a game.
func New(control Control) Clock {
	return Clock{control, control.Initial, control.Initial}
}

// Remaining returns the time that side has left.
func (c Clock) Remaining(side game.Mark) time.Duration {
	if side == game.X {
		return c.RemainingX
	}
	return c.RemainingO
}

// RemainingSeconds returns the time that side has left, rounded up, so that a display shows 0 only once it has expired.
func (c Clock) RemainingSeconds(side game.Mark) int {
	return int((c.Remaining(side) + time.Second - 1) / time.Second)
}

// HasExpired reports whether side is out of time.
func (c Clock) HasExpired(side game.Mark) bool {
	return c.Control.IsEnabled() && c.Remaining(side) == 0
}

// Charge subtracts elapsed from the time of side, down to zero.
func (c Clock) Charge(side game.Mark, elapsed time.Duration) Clock {
	return c.withRemaining(side, max(0, c.Remaining(side)-elapsed))
}

// AddIncrement adds the increment to the time of side. Call it when the turn passes from side to the other player.
func (c Clock) AddIncrement(side game.Mark) Clock {
	return c.withRemaining(side, c.Remaining(side)+c.Control.Increment)
}

// SwapSides exchanges the two times, so that each player keeps their own when they exchange sides.
func (c Clock) SwapSides() Clock {
	return Clock{c.Control, c.RemainingO, c.RemainingX}
}

func (c Clock) withRemaining(side game.Mark, remaining time.Duration) Clock {
	if side == game.X {
		c.RemainingX = remaining
	} else {
		c.RemainingO = remaining
	}
	return c
}

// TimeoutResult returns the result of a game in which expiredSide ran out of time: a loss, unless the other side can no
// longer complete a line.
func TimeoutResult(board game.Board, expiredSide game.Mark) game.Result {
	if !board.HasOpenLine(expiredSide.Other()) {
		return game.Draw
	}
	return game.WinFor(expiredSide.Other())
}
