package gomocup

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/player"
)

const (
	defaultTurnTimeout = time.Second // defaultTurnTimeout applies if the client sends no timeout_turn.
	baseMemoryBytes    = 16 << 20    // baseMemoryBytes is the process's memory use without the hash tables.
)

// searchLimits holds the values of the client's INFO commands.
type searchLimits struct {
	turnTimeout, matchTimeout time.Duration
	increment                 time.Duration
	timeLeft                  time.Duration // timeLeft is the remaining match time, if hasMatchClock is set.
	hasMatchClock             bool
	isTimeLeftCurrent         bool  // isTimeLeftCurrent is set if the client has sent time_left since the last move.
	maxMemoryBytes            int64 // A maxMemoryBytes of 0 means no limit.
	rule                      int64
	threadCount               int64 // A threadCount of 0 means one thread.
}

// applyInfo parses "KEY VALUE". The protocol requires unknown keys to be ignored.
func (l *searchLimits) applyInfo(info string) {
	key, value, _ := strings.Cut(info, " ")
	n, err := strconv.ParseInt(value, 10, 64)
	if err != nil {
		return
	}
	duration := time.Duration(max(0, min(n, 1<<31))) * time.Millisecond
	switch key {
	case "TIMEOUT_TURN":
		l.turnTimeout = duration
	case "TIMEOUT_MATCH":
		l.matchTimeout = duration
		l.resetMatchClock()
	case "TIME_LEFT":
		l.timeLeft, l.hasMatchClock, l.isTimeLeftCurrent = duration, true, true
	case "TIME_INCREMENT": // TIME_INCREMENT is not in the protocol, but Yixin-Board sends it.
		l.increment = duration
	case "MAX_MEMORY":
		l.maxMemoryBytes = n
	case "THREAD_NUM": // THREAD_NUM is not in the protocol, but Yixin-Board and c-gomoku-cli send it.
		l.threadCount = n
	case "RULE":
		l.rule = n
	}
}

// resetMatchClock restores the full match time, unless the client has just sent time_left.
func (l *searchLimits) resetMatchClock() {
	if !l.isTimeLeftCurrent {
		l.timeLeft, l.hasMatchClock = l.matchTimeout, l.matchTimeout > 0
	}
}

// computeMoveTime returns timeout_turn less a safety margin, since the client's clock includes pipe and scheduling
// latency.
func (l *searchLimits) computeMoveTime() time.Duration {
	return max(0, l.turnTimeout-min(l.turnTimeout/10+10*time.Millisecond, 200*time.Millisecond))
}

// matchClock returns the remaining match time, or the zero Clock if there is no limit.
func (l *searchLimits) matchClock() opponent.Clock {
	if !l.hasMatchClock {
		return opponent.Clock{}
	}
	// A client may send time_left without timeout_match.
	initialTime := max(l.matchTimeout, l.timeLeft, clock.MinInitial)
	return opponent.Clock{Control: clock.Control{Initial: initialTime, Increment: l.increment}, Remaining: l.timeLeft}
}

// apply gives searchPlayer the memory and the cores for one turn, or returns an error for an unsupported limit.
// Call stopClock after the turn.
func (l *searchLimits) apply(searchPlayer *player.Master) (stopClock func(), err error) {
	switch {
	case l.rule != ruleFiveOrMore && l.rule != ruleExactlyFive:
		return nil, errors.New("renju, caro and the continuous game are not supported: " +
			"INFO rule must be 0 (five or more) or 1 (exactly five)")
	case l.maxMemoryBytes > 0 && l.maxMemoryBytes < baseMemoryBytes:
		return nil, fmt.Errorf("max_memory is %d bytes, but this engine needs %d MB",
			l.maxMemoryBytes, baseMemoryBytes>>20)
	case l.maxMemoryBytes > 0:
		debug.SetMemoryLimit(l.maxMemoryBytes - baseMemoryBytes/2)
		// The hash tables get half of the available memory, because a table exists twice while it is resized.
		searchPlayer.LimitMemory(int(l.maxMemoryBytes-baseMemoryBytes)/2 + 1)
	}
	searchPlayer.SetCores(int(min(l.threadCount, int64(runtime.GOMAXPROCS(0)))))
	startTime := time.Now()
	l.isTimeLeftCurrent = false
	return func() { l.timeLeft += l.increment - time.Since(startTime) }, nil
}
