package session

import (
	"slices"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/player"
)

// A BoardPreset is a common board, which the settings offer by name.
type BoardPreset struct {
	Name  string
	Shape game.Shape
}

// BoardPresets lists the presets, the smallest board first.
func BoardPresets() []BoardPreset {
	return []BoardPreset{
		{"classic", game.Classic()}, {"4x4", game.Sized(4, 4)}, {"6x6", game.Sized(6, 6)},
		{"five in a row", game.Sized(15, 15)},
	}
}

// ComputerOpponents lists the computer opponents of [Settings.AvailableOpponents], and the one to preselect: the
// current opponent if that is a computer, and otherwise the strongest level.
func (s Settings) ComputerOpponents() (choices []Opponent, defaultChoice Opponent) {
	choices = slices.DeleteFunc(s.AvailableOpponents(), func(o Opponent) bool { return !o.IsComputer() })
	if s.Opponent.IsComputer() {
		return choices, s.Opponent
	}
	return choices, Opponent(player.Perfect)
}

// ClockPresets lists the time controls that the settings offer, after the first entry, which is no clock.
func ClockPresets() []clock.Control {
	return []clock.Control{
		{}, {Initial: time.Minute}, {Initial: 2 * time.Minute, Increment: time.Second},
		{Initial: 3 * time.Minute, Increment: 2 * time.Second}, {Initial: 5 * time.Minute, Increment: 3 * time.Second},
		{Initial: 10 * time.Minute, Increment: 5 * time.Second},
		{Initial: 15 * time.Minute, Increment: 10 * time.Second},
		{Initial: 30 * time.Minute, Increment: 30 * time.Second},
	}
}
