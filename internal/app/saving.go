package app

import (
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

// Save writes the current game to a file in the background. [SaveFinished] follows.
type Save struct {
	Path      string // An empty Path selects the game's own file, or else a new one.
	Overwrite bool   // Overwrite allows replacing another saved game.
}

func (command Save) execute(c *Controller, sender *Client) error {
	s := c.session
	c.diskWriter.enqueueTask(func(store *storage.Store) {
		path, err := store.Save(s, command.Path, command.Overwrite)
		c.update(func() { sender.queueEvent(SaveFinished{path, err}) })
	})
	return nil
}

func (c *Controller) scheduleAutosave() {
	// The clock counts as changed once a second, since otherwise the report of each autosave would cause another.
	s := c.session.WithoutClock()
	if c.config.Autosave && (s != c.lastAutosavedSession || c.readClockDisplay() != c.clockState.publishedDisplay) {
		c.lastAutosavedSession = s
		c.diskWriter.enqueueAutosave(c.session.MainLine())
	}
}

// reportAutosave is called by the disk writer after each autosave. It notifies hosts of the first of consecutive
// failures.
func (c *Controller) reportAutosave(err error) {
	c.update(func() {
		if err != nil && c.autosaveErr == nil {
			c.notifyHosts(AutosaveFailed{err})
		}
		c.autosaveErr = err
	})
}

// An ExitSummary holds what a host needs to resume the game after exiting.
type ExitSummary struct {
	SavedPath string                 // SavedPath is the path of the file that [Save] wrote, if it is up to date.
	Resumable *storage.ResumableGame // Resumable is the game that --resume would open, or nil.
}

// Flush waits until every pending file is written. A host calls it before leaving; for a guest it does nothing.
// It autosaves once more, so that of two sessions, --resume continues the one that ended last.
func (client *Client) Flush() (summary ExitSummary) {
	c := client.controller
	var s session.Session
	forceAutosave := func() {
		s, c.lastAutosavedSession = c.session, session.Session{}
		c.scheduleAutosave()
	}
	if client.role != Host || !c.runSynchronously(forceAutosave) {
		return summary
	}
	done := make(chan struct{})
	c.diskWriter.enqueueTask(func(store *storage.Store) {
		defer close(done)
		if path, isCurrent := store.SavedPath(s); isCurrent {
			summary.SavedPath = path
		}
		if c.config.Autosave {
			summary.Resumable = store.FindResumable(s)
		}
	})
	<-done
	return summary
}
