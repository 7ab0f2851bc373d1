// Package app is the controller behind every front end.
//
// A [Controller] owns the session in one goroutine. A front end attaches as a [Client], sends typed commands, and
// receives immutable snapshots and typed events. Only the controller checks permissions, starts and cancels background
// jobs, and orders autosaves. It never waits for a client, a search or the disk.
package app

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/player"
)

// Config is what a controller needs besides the session.
type Config struct {
	// Store belongs to the controller once it has started. If it is nil, saving has no history of earlier files.
	Store    *storage.Store
	Autosave bool
	Bot      player.Player // Bot is the program that the session's BotName refers to, or nil.
	MoveTime time.Duration // MoveTime is the time limit for a computer's move, a hint, or the values of moves.
	// ClockOverridesMoveTime makes the clock, if there is one, the only limit on the computer's move.
	ClockOverridesMoveTime bool
	Seed                   uint64
	// ListenForGuest opens the ports for a guest. If it is nil, no guest can be invited.
	ListenForGuest GuestListenFunc
}

// A Controller runs one session. Its exported methods are safe for concurrent use.
type Controller struct {
	config     Config
	requests   chan func()
	stopped    chan struct{} // stopped is closed when the controller's goroutine accepts no more requests.
	closeOnce  sync.Once
	diskWriter *diskWriter

	jobContext context.Context
	cancelJobs context.CancelFunc
	jobGroup   sync.WaitGroup

	// Only the controller's goroutine uses the remaining fields of Controller.
	session        session.Session
	clients        []*Client
	computerState  computerState
	remoteState    remoteState
	clockState     clockState
	reviewJob      singleJobRunner
	reviewProgress analysis.Progress // reviewProgress belongs to the review that reviewJob is running.
	// reviewCache holds the reviews of the current game and its variations.
	reviewCache map[reviewKey]analysis.Review
	// reviewedGameID is the game that reviewCache and the clients' reviews belong to.
	reviewedGameID       session.GameID
	lastAutosavedSession session.Session // lastAutosavedSession is the last state that was queued for autosave.
	autosaveErr          error
}

// New starts a controller. No job runs until a client attaches, and none after ctx ends. Call [Controller.Close].
func New(ctx context.Context, s session.Session, config Config) *Controller {
	if config.Store == nil {
		config.Store = new(storage.Store)
	}
	c := &Controller{config: config, session: s, requests: make(chan func()), stopped: make(chan struct{})}
	if config.Autosave {
		config.Store.BeginAutosave(s)
	}
	c.jobContext, c.cancelJobs = context.WithCancel(ctx)
	c.computerState.rng = rand.New(rand.NewPCG(config.Seed, 0))
	c.diskWriter = &diskWriter{store: config.Store, onAutosave: c.reportAutosave}
	c.clockState.publishedDisplay = c.readClockDisplay()
	go c.serveRequests()
	return c
}

// Close stops the controller, and waits until no job is running and every pending file is written.
func (c *Controller) Close() {
	c.closeOnce.Do(func() {
		c.cancelJobs()
		c.runSynchronously(func() {
			c.endGuestSession()
			close(c.stopped)
		})
		c.jobGroup.Wait()
		c.diskWriter.waitUntilIdle()
	})
}

func (c *Controller) serveRequests() {
	for {
		select {
		case request := <-c.requests:
			c.chargeClock()
			request()
		case <-c.scheduleClockTick():
			c.chargeClock()
		}
		select {
		case <-c.stopped:
			return
		default:
		}
	}
}

// runSynchronously runs action in the controller's goroutine and waits for it. It returns false if the controller has
// stopped.
func (c *Controller) runSynchronously(action func()) bool {
	done := make(chan struct{})
	select {
	case c.requests <- func() { action(); close(done) }:
		<-done
		return true
	case <-c.stopped:
		return false
	}
}

// update is [Controller.runSynchronously] for an action that changes the controller's state.
func (c *Controller) update(action func()) {
	c.runSynchronously(func() {
		action()
		c.propagateChanges()
	})
}

// updateUnlessCancelled is update for a job whose context is ctx. Only the controller's goroutine cancels a single job,
// so action never runs for a job that has been replaced.
func (c *Controller) updateUnlessCancelled(ctx context.Context, action func()) {
	c.update(func() {
		if ctx.Err() == nil {
			action()
		}
	})
}

// propagateChanges runs after every state change. Commands never start or cancel background jobs: this method derives
// the jobs from the state, so an undo, a new game or a change of opponent cannot leave a stale job running.
func (c *Controller) propagateChanges() {
	c.updateGuestSession()
	c.withdrawNewGameRequestsAtGameEnd()
	c.discardStaleAnalysis()
	c.scheduleComputer()
	c.scheduleReview()
	c.scheduleAutosave()
	c.clockState.publishedDisplay = c.readClockDisplay()
	for _, client := range c.clients {
		c.scheduleCoaching(client)
		client.publish()
	}
}

// broadcast queues event for every client.
func (c *Controller) broadcast(event Event) {
	for _, client := range c.clients {
		client.queueEvent(event)
	}
}

// notifyHosts queues event for every client that has the role Host.
func (c *Controller) notifyHosts(event Event) {
	for _, client := range c.clients {
		if client.role == Host {
			client.queueEvent(event)
		}
	}
}
