package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/tictactoe/internal/analysis"
)

// ErrDetached is returned for a command from a client that is no longer attached.
var ErrDetached = errors.New("the session has ended, or you have joined from somewhere else")

// A Role decides which side a client plays, and which commands it may send.
type Role int

// The roles. A session without a guest has only hosts.
const (
	Host Role = iota
	Guest
)

func (r Role) other() Role {
	return 1 - r
}

// A Client is one front end's connection to a controller. Its methods are safe for concurrent use.
type Client struct {
	controller *Controller
	role       Role
	mailbox    mailbox
	ctx        context.Context // ctx ends when the controller removes the client.
	cancel     context.CancelFunc

	// Only the controller's goroutine uses the remaining fields of Client.
	queuedEvents []Event // queuedEvents are published together with the snapshot that results from them.
	isHidden     bool    // isHidden is set while the front end shows the game to nobody.
	coaching     Coaching
	coachingJob  singleJobRunner
	liveAnalyzer *analysis.LiveAnalyzer // liveAnalyzer is created on first use, and retains its transposition tables.
	coach        *analysis.Coach        // coach is created on first use.
}

// An Update is the latest snapshot, and the events since the previous Update.
type Update struct {
	Snapshot Snapshot
	Events   []Event
}

// Attach adds a client, and returns it with its first snapshot. A new guest replaces the previous one. A client that
// arrives after the session has ended, or a guest after the guest's session, is returned detached.
func (c *Controller) Attach(role Role) (*Client, Snapshot) {
	client := &Client{controller: c, role: role, mailbox: mailbox{changeSignal: make(chan struct{}, 1)}}
	client.ctx, client.cancel = context.WithCancel(context.Background())
	var initialSnapshot Snapshot
	refuseClient := func() {
		client.cancel()
		client.publish()
		initialSnapshot = client.mailbox.takeUpdate().Snapshot
	}
	isRunning := c.runSynchronously(func() {
		if role == Guest && !c.session.IsRemoteGame() {
			refuseClient()
			return
		}
		if role == Guest {
			c.connectGuest(client)
		}
		c.clients = append(c.clients, client)
		c.propagateChanges()
		initialSnapshot = client.mailbox.takeUpdate().Snapshot
	})
	if !isRunning { // The state no longer changes, so any goroutine may read it.
		refuseClient()
	}
	return client, initialSnapshot
}

// Detach removes the client. For a guest, connectionState is the reason: [Disconnected] or [Left].
func (client *Client) Detach(connectionState ConnectionState) {
	c := client.controller
	c.update(func() {
		if c.removeClient(client) && client.role == Guest {
			c.disconnectGuest(connectionState)
		}
	})
}

// SetHidden says whether the front end shows the game to nobody, as when every tab is closed. The live analysis of a
// hidden client is paused, and so is the clock of a local game whose clients are all hidden.
func (client *Client) SetHidden(isHidden bool) {
	client.controller.update(func() { client.isHidden = isHidden })
}

// Context returns a context that ends when the client is detached, or is replaced by another guest.
func (client *Client) Context() context.Context {
	return client.ctx
}

// removeClient reports whether client was attached.
func (c *Controller) removeClient(client *Client) bool {
	index := slices.Index(c.clients, client)
	if index < 0 {
		return false
	}
	client.coachingJob.cancelJob()
	client.cancel()
	c.clients = slices.Delete(c.clients, index, index+1)
	return true
}

// Send executes command, or returns why it is refused. It doesn't wait for a job that the command starts:
// the Update has the state directly after the command, and the job's result arrives in a later one.
func (client *Client) Send(command Command) (update Update, err error) {
	c := client.controller
	isRunning := c.runSynchronously(func() {
		gameID, hadUserInput := c.session.GameID(), c.session.HasUserInput()
		if err = c.authorize(client, command); err == nil {
			err = command.execute(c, client)
		}
		if !hadUserInput && c.session.HasUserInput() && c.session.GameID() == gameID {
			c.session.SetDate(time.Now())
		}
		c.propagateChanges()
		update = client.mailbox.takeUpdate()
	})
	if !isRunning {
		return client.mailbox.takeUpdate(), ErrDetached
	}
	return update, err
}

// Changed returns a channel that is ready when [Client.Poll] may have something new.
func (client *Client) Changed() <-chan struct{} {
	return client.mailbox.changeSignal
}

// maxAutosaveWait is how long a write may delay a host's Poll, counted from when the disk became busy.
const maxAutosaveWait = 500 * time.Millisecond

// Poll returns the latest Update. A host first waits up to maxAutosaveWait for pending writes, so that unless the disk
// is slow, every displayed move is saved even if the process is killed.
func (client *Client) Poll() Update {
	update := client.mailbox.takeUpdate()
	for client.role == Host && client.controller.diskWriter.waitWhileBusy(maxAutosaveWait) {
		nextUpdate := client.mailbox.takeUpdate()
		update = Update{nextUpdate.Snapshot, append(update.Events, nextUpdate.Events...)}
	}
	return update
}

func (client *Client) queueEvent(event Event) {
	client.queuedEvents = append(client.queuedEvents, event)
}

func (client *Client) publish() {
	client.mailbox.putUpdate(client.controller.snapshot(client), client.queuedEvents)
	client.queuedEvents = nil
}
