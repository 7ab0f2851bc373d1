package runner

import (
	"testing"
	"time"
)

func TestQuietPeriodIsLongestBeforeAnyResponse(t *testing.T) {
	const quietPeriod = 100 * time.Millisecond
	terminal := Terminal{hasInput: true, hasOutput: true}
	for output, expected := range map[string]time.Duration{
		"":                  2500 * time.Millisecond,
		"5\r\n\x1b[?25h":    2500 * time.Millisecond,
		"5\r\nThinking\r\n": 3 * quietPeriod,
		"5\r\nYour move:":   quietPeriod,
	} {
		period := terminal.chooseQuietPeriod(inputWaitUnknown, []byte(output), ReadLimits{QuietPeriod: quietPeriod})
		if period != expected {
			t.Errorf("after %q: got %v, expected %v", output, period, expected)
		}
	}
}
