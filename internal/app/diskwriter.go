package app

import (
	"slices"
	"sync"
	"time"

	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

// A diskWriter does all of a controller's file I/O, in a goroutine that runs only while there is work.
type diskWriter struct {
	store      *storage.Store
	onAutosave func(error)

	mu sync.Mutex
	// pendingAutosaves has at most one state per game, the most recently played last.
	pendingAutosaves []session.Session
	pendingTasks     []func(*storage.Store)
	// idleSignal is closed when the writer's goroutine ends, and is nil while none is running.
	idleSignal chan struct{}
	busySince  time.Time

	// failedAutosaves are retried before the next autosave. Only the writer's goroutine uses them.
	failedAutosaves []session.Session
}

// enqueueAutosave queues s, in place of any earlier state of the same game.
func (w *diskWriter) enqueueAutosave(s session.Session) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pendingAutosaves = replaceQueuedSession(w.pendingAutosaves, s)
	w.startLocked()
}

func replaceQueuedSession(queue []session.Session, s session.Session) []session.Session {
	return append(slices.DeleteFunc(queue, func(other session.Session) bool { return other.GameID() == s.GameID() }), s)
}

// enqueueTask queues task, which runs after the autosaves that are pending.
func (w *diskWriter) enqueueTask(task func(*storage.Store)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pendingTasks = append(w.pendingTasks, task)
	w.startLocked()
}

func (w *diskWriter) startLocked() {
	if w.idleSignal == nil {
		w.idleSignal, w.busySince = make(chan struct{}), time.Now()
		go w.drainQueues()
	}
}

func (w *diskWriter) drainQueues() {
	for {
		w.mu.Lock()
		autosaves, tasks := w.pendingAutosaves, w.pendingTasks
		w.pendingAutosaves, w.pendingTasks = nil, nil
		if autosaves == nil && tasks == nil {
			close(w.idleSignal)
			w.idleSignal = nil
			w.mu.Unlock()
			return
		}
		w.mu.Unlock()
		if autosaves != nil {
			w.onAutosave(w.writeAutosaves(autosaves))
		}
		for _, task := range tasks {
			task(w.store)
		}
	}
}

// writeAutosaves writes the games that failed earlier and then games, and returns the last error.
func (w *diskWriter) writeAutosaves(games []session.Session) (lastErr error) {
	queue := w.failedAutosaves
	for _, s := range games {
		queue = replaceQueuedSession(queue, s)
	}
	w.failedAutosaves = nil
	for _, s := range queue {
		if err := w.store.Autosave(s); err != nil {
			w.failedAutosaves, lastErr = append(w.failedAutosaves, s), err
		}
	}
	return lastErr
}

// waitUntilIdle waits until the queues are empty.
func (w *diskWriter) waitUntilIdle() {
	w.mu.Lock()
	idle := w.idleSignal
	w.mu.Unlock()
	if idle != nil {
		<-idle
	}
}

// waitWhileBusy waits until the queues are empty or the writer has been busy for timeout.
// It returns true only if the writer was busy and has finished.
func (w *diskWriter) waitWhileBusy(timeout time.Duration) bool {
	w.mu.Lock()
	idle, deadline := w.idleSignal, w.busySince.Add(timeout)
	w.mu.Unlock()
	if idle == nil {
		return false
	}
	select {
	case <-idle:
		return true
	case <-time.After(time.Until(deadline)):
		return false
	}
}
