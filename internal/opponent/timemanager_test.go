package opponent_test

import (
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/swap2"
)

func TestClockSurvivesLongestTurnsAndOneStall(t *testing.T) {
	const latency, stall = time.Millisecond, 100 * time.Millisecond
	p := parsePosition(t, 20, "a1")
	for _, control := range []clock.Control{
		{Initial: time.Second, Increment: 20 * time.Millisecond},
		{Initial: 10 * time.Second, Increment: 100 * time.Millisecond},
		{Initial: time.Second, Increment: time.Minute},
		{Initial: 5 * time.Minute},
	} {
		remaining := control.Initial
		for turn := range p.Shape().Cells() / 4 {
			playerClock := opponent.Clock{Control: control, Remaining: remaining, OverridesMoveTime: true}
			request := opponent.Request{Position: p, Clock: playerClock}
			if remaining -= request.TimeLimit(0) + latency; remaining < stall {
				t.Fatalf("%v: got %v left after turn %d, expected at least %v", control, remaining, turn, stall)
			}
			remaining += control.Increment
		}
	}
}

func TestTimeLimitOfTurn(t *testing.T) {
	const moveTime = time.Second
	control := clock.Control{Initial: 5 * time.Minute, Increment: 3 * time.Second}
	quiet, forced := parsePosition(t, 15, "h8"), parsePosition(t, 15, "a1 a3 b1 c3 c1 e3 d1")
	fullClock := opponent.Clock{Control: control, Remaining: control.Initial, OverridesMoveTime: true}
	for name, test := range map[string]struct {
		clock              opponent.Clock
		position           game.Position
		minLimit, maxLimit time.Duration
	}{
		"no clock":           {opponent.Clock{OverridesMoveTime: true}, forced, moveTime, moveTime},
		"only the clock":     {fullClock, quiet, 20 * time.Second, time.Minute},
		"empty board":        {fullClock, parsePosition(t, 15, ""), time.Millisecond, 2 * time.Second},
		"forced block":       {fullClock, forced, time.Millisecond, 2 * time.Second},
		"explicit move time": {opponent.Clock{Control: control, Remaining: time.Minute}, quiet, moveTime, moveTime},
		"nearly expired":     {opponent.Clock{Control: control, Remaining: time.Second}, quiet, 1, time.Second / 50},
		"expired":            {opponent.Clock{Control: control, Remaining: -time.Second}, quiet, 0, 0},
	} {
		request := opponent.Request{Position: test.position, Clock: test.clock}
		if limit := request.TimeLimit(moveTime); limit < test.minLimit || limit > test.maxLimit {
			t.Errorf("%s: got %v, expected %v to %v", name, limit, test.minLimit, test.maxLimit)
		}
	}
}

func TestProposalIsNotTimedAsObviousMove(t *testing.T) {
	request := opponent.Request{Position: parsePosition(t, 15, ""), Swap2: swap2.New(game.X)}
	request.Clock = opponent.Clock{Control: clock.Control{Initial: time.Minute}, Remaining: time.Minute}
	if limit := request.TimeLimit(time.Second); limit != time.Second {
		t.Errorf("got %v, expected the move time of 1s", limit)
	}
}
