package session

import (
	"time"

	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametree"
)

// Clock returns the clock of the current game, which is the zero value in a game without one.
func (s gameState) Clock() clock.Clock {
	return s.tree.Header().Clock
}

// ChargeClock subtracts elapsed from the time of the acting player, and ends the game if that leaves none.
// The game must have a clock, and must not be over.
func (s *Session) ChargeClock(elapsed time.Duration) {
	side := s.ActingSide()
	if s.setClock(s.Clock().Charge(side, elapsed)); s.Clock().HasExpired(side) {
		s.terminate(clock.TimeoutResult(s.Board(), side), gametree.Timeout)
	}
}

// WithoutClock returns s with no remaining times, so that == can ignore the passing of time.
func (s Session) WithoutClock() Session {
	s.setClock(clock.Clock{})
	return s
}

func (s *gameState) setClock(gameClock clock.Clock) {
	header := s.tree.Header()
	header.Clock = gameClock
	s.tree = s.tree.WithHeader(header)
}

// applyClockSetting gives an unfinished game a full clock, or none, as the settings say.
func (s *gameState) applyClockSetting() {
	if !s.IsPractice() && !s.IsOver() {
		s.setClock(clock.New(s.settings.Clock))
	}
}
