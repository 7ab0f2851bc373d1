package render

import (
	"fmt"

	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/player"
)

// The explanations of three settings.
const (
	ClockSummary        = "Each side's time, plus what it gains with every move."
	Swap2Summary        = "One player places three marks, and the other picks a side."
	ChampionshipSummary = "The world championship's: 15x15, exactly five, swap2."
)

// FormatOpponentHelp returns a sentence about opponent, or "" unless it is a level, Auto or a guest.
func FormatOpponentHelp(opponent session.Opponent) string {
	if opponent == session.Auto {
		return "One level up after you win, and one down after you lose."
	}
	if opponent == session.Guest {
		return "A friend joins with a browser or ssh."
	}
	if level := player.Level(opponent).Number(); level > 0 {
		return fmt.Sprintf("Level %d of %d.", level, len(player.Levels()))
	}
	return ""
}

// FormatSettingsEffect warns of what a change of settings resets. It returns "" if that is nothing.
func FormatSettingsEffect(effect session.SettingsChangeEffect) string {
	switch {
	case effect.DisconnectsGuest:
		return "This disconnects your friend, and clears the board and the score."
	case effect.NewGame && effect.NewScore:
		return "This clears the board and the score."
	case effect.NewScore:
		return "This starts a new score."
	case effect.NewGame:
		return "This starts a new game."
	}
	return ""
}
