package app

import (
	"slices"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
)

// MaxDisconnectionPause is how long, in total for one game, the clock waits for a guest who is not connected.
const MaxDisconnectionPause = time.Minute

const (
	// clockTickInterval is the longest time between two readings of the time while a clock runs.
	clockTickInterval = 100 * time.Millisecond
	// maxClockCharge limits the charge for the time between two readings. A longer gap means that the process was
	// suspended, which this detects without a signal, so that SIGSTOP is covered too.
	maxClockCharge = 5 * clockTickInterval / 2
)

// clockState is what the controller needs to run the session's clock.
type clockState struct {
	// lastReadingTime has a monotonic reading, so a change of the system's time has no effect.
	lastReadingTime time.Time
	// usedPause is how much of MaxDisconnectionPause the game pausedGameID has used.
	usedPause    time.Duration
	pausedGameID session.GameID
	// publishedDisplay is the display as of the last snapshot that the clients were sent.
	publishedDisplay clockDisplay
}

// A clockDisplay is what a clock shows at a resolution of one second. Snapshots and autosaves follow its changes.
type clockDisplay struct {
	secondsX, secondsO int
	runningSide        game.Mark
}

func (c *Controller) readClockDisplay() clockDisplay {
	gameClock := c.session.Clock()
	return clockDisplay{gameClock.RemainingSeconds(game.X), gameClock.RemainingSeconds(game.O), c.runningClockSide()}
}

// hasActiveClock reports whether the game has a clock and is in progress.
func (c *Controller) hasActiveClock() bool {
	return c.session.Clock().Control.IsEnabled() && !c.session.IsOver()
}

// runningClockSide returns the side whose time is running, or game.Empty.
func (c *Controller) runningClockSide() game.Mark {
	isStopped := !c.hasActiveClock()
	switch {
	case isStopped:
	case c.session.IsRemoteGame():
		isStopped = c.remoteState.connectionState == NotJoined || c.isPausedForGuest()
	default:
		isShown := slices.ContainsFunc(c.clients, func(client *Client) bool { return !client.isHidden })
		isStopped = !isShown || c.isAnyAnalysisBoardOpen() || c.computerState.err != nil ||
			c.session.IsComputerConsideringDraw()
	}
	if isStopped {
		return game.Empty
	}
	return c.session.ActingSide()
}

// isPausedForGuest reports whether the clock is waiting for a guest to come back.
func (c *Controller) isPausedForGuest() bool {
	return c.session.IsRemoteGame() && c.remoteState.connectionState.IsOffline() && c.remainingPause() > 0
}

func (c *Controller) remainingPause() time.Duration {
	if c.clockState.pausedGameID != c.session.GameID() {
		return MaxDisconnectionPause
	}
	return max(0, MaxDisconnectionPause-c.clockState.usedPause)
}

// chargeClock charges the time since its last call. It runs before every request, so the state has not changed during
// that time, and a move that arrives after the flag has fallen finds the game over.
func (c *Controller) chargeClock() {
	now, state := time.Now(), &c.clockState
	elapsed := now.Sub(state.lastReadingTime)
	state.lastReadingTime = now
	switch side := c.runningClockSide(); {
	case side != game.Empty && c.session.IsRemoteGame() && side != c.session.OpponentSide():
		c.session.ChargeClock(elapsed) // A host can't gain time on a guest by suspending the program.
	case side != game.Empty:
		c.session.ChargeClock(min(elapsed, maxClockCharge))
	case c.hasActiveClock() && c.isPausedForGuest():
		usedPause := MaxDisconnectionPause - c.remainingPause() + min(elapsed, maxClockCharge)
		state.usedPause, state.pausedGameID = usedPause, c.session.GameID()
	}
	if c.readClockDisplay() != state.publishedDisplay {
		c.propagateChanges()
	}
}

// scheduleClockTick returns a channel that is ready when the clock should be read again, or nil if it can't be running.
func (c *Controller) scheduleClockTick() <-chan time.Time {
	if side := c.runningClockSide(); side != game.Empty {
		return time.After(min(clockTickInterval, c.session.Clock().Remaining(side)))
	}
	if c.hasActiveClock() && c.isPausedForGuest() {
		return time.After(clockTickInterval)
	}
	return nil
}
