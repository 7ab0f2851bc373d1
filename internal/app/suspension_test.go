package app

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/session"
)

func TestSuspensionIsChargedOnlyToHostOfGuest(t *testing.T) {
	for _, test := range []struct {
		opponent       session.Opponent
		moves          []game.Cell
		expectedCharge time.Duration
	}{
		{"random", nil, maxClockCharge},
		{session.Guest, []game.Cell{5}, maxClockCharge},
		{session.Guest, nil, time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, _ := session.New(session.Settings{
				Shape: game.Classic(), Opponent: test.opponent, First: session.You, Marks: session.Grid.DefaultMarks(),
				Clock: clock.Control{Initial: time.Hour},
			})
			for _, cell := range test.moves {
				_ = s.MakeMove(cell)
			}
			c := New(t.Context(), s, Config{})
			defer c.Close()
			c.Attach(Host)
			if s.IsRemoteGame() {
				c.Attach(Guest)
			}
			// Blocking the controller's goroutine has the same effect on it as suspending the process.
			c.runSynchronously(func() { time.Sleep(time.Minute) })
			c.runSynchronously(func() { s = c.session })
			if charge := time.Hour - s.Clock().Remaining(s.Turn()); charge != test.expectedCharge {
				t.Errorf("%+v: got a charge of %s", test, charge)
			}
		})
	}
}
