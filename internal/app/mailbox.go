package app

import "sync"

// maxPendingEvents limits the memory for a client that doesn't poll. Older events are dropped, which loses only
// messages: the snapshot always has the whole state.
const maxPendingEvents = 256

// A mailbox passes updates from the controller to one client, and never blocks the controller.
type mailbox struct {
	changeSignal chan struct{} // changeSignal has capacity 1, and is full while there is an update to receive.

	mu            sync.Mutex
	pendingUpdate Update
}

// putUpdate replaces the pending snapshot, and appends events.
func (m *mailbox) putUpdate(snapshot Snapshot, events []Event) {
	m.mu.Lock()
	defer m.mu.Unlock()
	events = append(m.pendingUpdate.Events, events...)
	m.pendingUpdate = Update{snapshot, events[max(0, len(events)-maxPendingEvents):]}
	select {
	case m.changeSignal <- struct{}{}:
	default:
	}
}

// takeUpdate returns the latest snapshot, and removes and returns the pending events.
func (m *mailbox) takeUpdate() Update {
	m.mu.Lock()
	defer m.mu.Unlock()
	update := m.pendingUpdate
	m.pendingUpdate.Events = nil
	select {
	case <-m.changeSignal:
	default:
	}
	return update
}
