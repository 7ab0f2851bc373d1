package storage

import (
	"errors"
	"fmt"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
)

// This file has the JSON forms of a game's clock, swap2 opening and termination.

// savedTimes has the remaining time of each side in milliseconds. Its fields are pointers, to distinguish a missing
// time from 0.
type savedTimes struct {
	X *int64 `json:"X"`
	O *int64 `json:"O"`
}

// newSavedTimes returns nil unless the game is played with the clock of the settings.
func newSavedTimes(data session.SaveData) *savedTimes {
	gameClock := data.Header.Clock
	if !gameClock.Control.IsEnabled() || gameClock.Control != data.Settings.Clock {
		return nil
	}
	roundUp := func(remaining time.Duration) *int64 { return new((remaining + time.Millisecond - 1).Milliseconds()) }
	return &savedTimes{roundUp(gameClock.RemainingX), roundUp(gameClock.RemainingO)}
}

// validate returns the game's clock. A nil receiver is a game without one.
func (s *savedTimes) validate(control clock.Control) (clock.Clock, error) {
	if s == nil {
		return clock.Clock{}, nil
	}
	if !control.IsEnabled() {
		return clock.Clock{}, errors.New(`there is a time, but no "clock"`)
	}
	const maxMilliseconds = 1_000_000_000_000
	for _, milliseconds := range []*int64{s.X, s.O} {
		if milliseconds == nil || *milliseconds < 0 || *milliseconds > maxMilliseconds {
			return clock.Clock{}, fmt.Errorf(`there must be times from 0 to %d for "X" and "O"`, int64(maxMilliseconds))
		}
	}
	return clock.Clock{
		Control:    control,
		RemainingX: time.Duration(*s.X) * time.Millisecond, RemainingO: time.Duration(*s.O) * time.Millisecond,
	}, nil
}

// validateTermination returns the termination for a header. It returns "" for one that the board shows.
func validateTermination(name string, declaredResult game.Result) (gametree.Termination, error) {
	if name == "" {
		return "", nil
	}
	termination, err := text.ParseChoice(name, "a termination", []gametree.Termination{
		gametree.WinningLine, gametree.FullBoard, gametree.Resignation, gametree.Timeout, gametree.Agreement,
	})
	switch {
	case err != nil || termination == gametree.WinningLine || termination == gametree.FullBoard:
		return "", err
	case declaredResult == game.Unknown:
		return "", fmt.Errorf(`%s needs a "result"`, termination)
	case termination != gametree.Timeout && (termination == gametree.Agreement) != (declaredResult == game.Draw):
		return "", fmt.Errorf(`%s can't have the "result" %s`, termination, declaredResult)
	}
	return termination, nil
}

// validateSwap2 returns the opening with choices, which are nil in a game without swap2.
func validateSwap2(choices []swap2.Choice, shape game.Shape, opener game.Mark, ply int) (swap2.Opening, error) {
	if choices == nil {
		return swap2.Opening{}, nil
	}
	if err := swap2.CheckShape(shape); err != nil {
		return swap2.Opening{}, err
	}
	return swap2.FromChoices(opener, choices, ply)
}
