package webserver

import (
	"fmt"
	"net/http"
	"time"
)

const (
	// heartbeatInterval is the time between two heartbeat events, from which a browser knows that its stream works.
	heartbeatInterval = 2 * time.Second
	// heartbeatTimeout ends a stream whose browser has stopped acknowledging heartbeats, as a sleeping phone does.
	// TCP alone can take many minutes to detect that.
	heartbeatTimeout = 10 * time.Second
)

// An eventName is the type of a server-sent event.
type eventName string

const (
	eventState     eventName = "state"
	eventHeartbeat eventName = "heartbeat"
	// eventSuperseded ends a stream because another tab of the same browser has opened one. That tab relays the events,
	// so that any number of tabs stay within a browser's limit of six connections.
	eventSuperseded eventName = "superseded"
	// eventReplaced ends a stream because another browser or an SSH session has taken the seat.
	eventReplaced eventName = "replaced"
	// eventEnded ends a stream because the host has exited, or has ended the guest's session.
	eventEnded eventName = "ended"
)

// A stateEvent is one state of a seat's view. Its id increases with each state, so that a tab can discard an old state
// that another tab relays.
type stateEvent struct {
	id   int
	data []byte // data is one line of JSON.
}

// A stream is a browser's subscription to the states of a seat. Its methods never block.
type stream struct {
	browserID      string
	pendingState   chan stateEvent // pendingState holds only the latest state, so a slow browser skips states.
	finalEvent     chan eventName
	heartbeatTimer *time.Timer // heartbeatTimer expires heartbeatTimeout after the last acknowledgment.
}

// putState replaces the pending state. The caller holds the seat's mutex.
func (s *stream) putState(state stateEvent) {
	select {
	case <-s.pendingState:
	default:
	}
	s.pendingState <- state
}

// end makes the stream send finalEvent and close. It is called at most once.
func (s *stream) end(finalEvent eventName) {
	s.finalEvent <- finalEvent
}

// serveEvents sends the seat's states as server-sent events, until the stream ends.
func (s *seat) serveEvents(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	newStream := &stream{
		browserID: query.Get("browser"), pendingState: make(chan stateEvent, 1), finalEvent: make(chan eventName, 1),
		heartbeatTimer: time.NewTimer(heartbeatTimeout),
	}
	s.addStream(newStream, query.Has("reconnect"))
	defer s.removeStream(newStream)

	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // Without this header, nginx as a tunnel's proxy would buffer the events.
	heartbeats := time.Tick(heartbeatInterval)
	for err := error(nil); err == nil; {
		select {
		case state := <-newStream.pendingState:
			err = writeEvent(w, "event: %s\nid: %d\ndata: %s\n\n", eventState, state.id, state.data)
		case <-heartbeats:
			err = writeEmptyEvent(w, eventHeartbeat)
		case finalEvent := <-newStream.finalEvent:
			_ = writeEmptyEvent(w, finalEvent)
			return
		case <-s.ctx.Done():
			_ = writeEmptyEvent(w, eventEnded)
			return
		case <-newStream.heartbeatTimer.C:
			return
		case <-r.Context().Done():
			return
		}
	}
}

// serveHeartbeat records that a browser has received a heartbeat event.
func (s *seat) serveHeartbeat(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if index := s.findStream(r.URL.Query().Get("browser")); index >= 0 {
		s.streams[index].heartbeatTimer.Reset(heartbeatTimeout)
	}
	w.WriteHeader(http.StatusNoContent)
}

func writeEmptyEvent(w http.ResponseWriter, name eventName) error {
	return writeEvent(w, "event: %s\ndata:\n\n", name)
}

// writeEvent sends one formatted event. It fails if the browser has not read it within ioTimeout.
func writeEvent(w http.ResponseWriter, format string, args ...any) error {
	responseController := http.NewResponseController(w)
	_ = responseController.SetWriteDeadline(time.Now().Add(ioTimeout))
	if _, err := fmt.Fprintf(w, format, args...); err != nil {
		return err
	}
	return responseController.Flush()
}
