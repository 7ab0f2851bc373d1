package render

import (
	"fmt"
	"strings"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
)

// FormatTime returns the time that side has left, as in "4:07" or "1:30:00". It returns "" in a game without a clock.
func FormatTime(s app.Snapshot, side game.Mark) string {
	seconds := s.Clock().RemainingSeconds(side)
	switch {
	case !s.Clock().Control.IsEnabled():
		return ""
	case seconds >= 3600:
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// FormatClock returns both times as a sentence, spelled out for the style Words. It returns "" without a clock.
func FormatClock(s app.Snapshot) string {
	if !s.Clock().Control.IsEnabled() {
		return ""
	}
	var entries []string
	for _, side := range []game.Mark{game.X, game.O} {
		timeText := FormatTime(s, side)
		if s.Settings().Style == session.Words {
			timeText = spellSeconds(s.Clock().RemainingSeconds(side))
		}
		entries = append(entries, FormatPlayerName(s, side)+" "+timeText)
	}
	return "Time left: " + strings.Join(entries, ", ") + "."
}

// spellSeconds returns text for a screen reader, as in "4 minutes 7 seconds".
func spellSeconds(seconds int) string {
	switch minutes := text.FormatCount(seconds/60, "minute"); {
	case seconds < 60:
		return text.FormatCount(seconds, "second")
	case seconds%60 == 0:
		return minutes
	default:
		return minutes + " " + text.FormatCount(seconds%60, "second")
	}
}

// FormatClockPause says that the clock is waiting for a guest who is not connected. Otherwise it returns "".
func FormatClockPause(s app.Snapshot) string {
	if !s.GuestConnectionState.IsOffline() || !s.Clock().Control.IsEnabled() || s.IsOver() ||
		s.RunningClockSide != game.Empty {
		return ""
	}
	return "The clock waits for them, up to " + spellSeconds(int(app.MaxDisconnectionPause/time.Second)) + " in a game."
}
