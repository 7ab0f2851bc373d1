package clock

import (
	"fmt"
	"strings"
	"time"
)

// The limits on a [Control].
const (
	MinInitial  = 100 * time.Millisecond
	MaxDuration = 24 * time.Hour
)

// A Control is a Fischer time control: each side starts with Initial, and gains Increment after each of its turns.
// The zero value means no clock.
type Control struct {
	Initial, Increment time.Duration
}

// ParseControl parses "5m+3s", or "5m" for no increment, or "none" for no clock. It ignores case and spaces.
// A number without a unit is rejected unless it is 0, since "5+3" means minutes to players and seconds to engines.
func ParseControl(text string) (Control, error) {
	normalizedText := strings.ToLower(strings.Join(strings.Fields(text), ""))
	if normalizedText == "none" {
		return Control{}, nil
	}
	initialText, incrementText, hasIncrement := strings.Cut(normalizedText, "+")
	if !hasIncrement {
		incrementText = "0"
	}
	initial, initialErr := time.ParseDuration(initialText)
	increment, incrementErr := time.ParseDuration(incrementText)
	switch {
	case initialErr != nil || incrementErr != nil || strings.Contains(incrementText, "+"):
		return Control{}, fmt.Errorf(
			"%.40q is not a clock: give each side's time and the increment with their units, as in 5m+3s", text)
	case initial < MinInitial || initial > MaxDuration:
		return Control{}, fmt.Errorf("%.40q is not a clock: each side's time must be from %s to %s",
			text, formatDuration(MinInitial), formatDuration(MaxDuration))
	case increment < 0 || increment > MaxDuration:
		return Control{}, fmt.Errorf("%.40q is not a clock: the increment must be from 0s to %s",
			text, formatDuration(MaxDuration))
	}
	return Control{initial, increment}, nil
}

// IsEnabled reports whether there is a clock.
func (c Control) IsEnabled() bool {
	return c != Control{}
}

// String returns the text that [ParseControl] parses.
func (c Control) String() string {
	switch {
	case !c.IsEnabled():
		return "none"
	case c.Increment == 0:
		return formatDuration(c.Initial)
	}
	return formatDuration(c.Initial) + "+" + formatDuration(c.Increment)
}

// formatDuration omits the trailing zero units of Duration.String: "5m0s" becomes "5m".
func formatDuration(duration time.Duration) string {
	text := duration.String()
	if duration > 0 && duration%time.Minute == 0 {
		text = strings.TrimSuffix(text, "0s")
	}
	if duration > 0 && duration%time.Hour == 0 {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}
