package clock

import (
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
)

func TestParseControlRoundTrips(t *testing.T) {
	for text, expected := range map[string]string{
		"5m+3s": "5m+3s", "5M + 3S": "5m+3s", "10s+100ms": "10s+100ms", "90s": "1m30s", "5m+0": "5m", "1h30m": "1h30m",
		"2h+1m": "2h+1m", "10m": "10m", "1.5s": "1.5s", "None": "none",
	} {
		control, err := ParseControl(text)
		if err != nil || control.String() != expected {
			t.Errorf("ParseControl(%q): got %s, %v, expected %s", text, control, err, expected)
		}
	}
}

func TestParseControlErrorNamesValue(t *testing.T) {
	for _, text := range []string{
		"", "5", "5+3", "5m+", "+3s", "5m+3s+1s", "5m++3s", "-5m", "5m+-3s", "0s+3s", "25h", "x",
	} {
		if _, err := ParseControl(text); err == nil || !strings.Contains(err.Error(), `"`+text+`"`) {
			t.Errorf("ParseControl(%q): got %v, expected an error with the value", text, err)
		}
	}
}

func TestClockChargesIncrementsAndSwaps(t *testing.T) {
	c := New(Control{time.Minute, time.Second}).Charge(game.X, 20*time.Second).AddIncrement(game.X).SwapSides()
	if c.Remaining(game.X) != time.Minute || c.Remaining(game.O) != 41*time.Second {
		t.Errorf("got %+v, expected 1m for X and 41s for O", c)
	}
	if c = c.Charge(game.O, time.Hour); !c.HasExpired(game.O) || c.HasExpired(game.X) {
		t.Errorf("got %+v, expected only O to have expired", c)
	}
	if (Clock{}).Charge(game.X, time.Hour).HasExpired(game.X) {
		t.Error("the zero Clock expired")
	}
}

func TestTimeoutIsDrawIfOtherSideHasNoOpenLine(t *testing.T) {
	for _, test := range []struct {
		board    string
		expected game.Result
	}{
		{"X../.O./... 3", game.OWins},
		{"XOX/OX./.XO 3", game.Draw},
		{"XO..OO/XXXXXX/XXXXXX/XXXXXX 4", game.OWins},
		{"XO..OO/XXXXXX/XXXXXX/XXXXXX =4", game.Draw}, // Each line of four that O has left would be an overline.
	} {
		var board game.Board
		if err := board.UnmarshalText([]byte(test.board)); err != nil {
			t.Fatal(err)
		}
		if result := TimeoutResult(board, game.X); result != test.expected {
			t.Errorf("%s: got %s, expected %s", test.board, result, test.expected)
		}
	}
}
