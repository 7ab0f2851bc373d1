package webserver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/listen"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/ui/web"
)

// Limits on the browsers that have a seat's token. docs/guest.md states them.
const (
	maxSeatConns         = 64
	maxRequestsPerSecond = 200
)

// seatLimits are the limits that differ between the host and the guest.
type seatLimits struct {
	maxBrowsers     int
	maxCommandBytes int64
	// detachDelay is how long the client stays attached after its last stream has ended, so that a reload keeps the
	// open review or analysis, and is not reported to the host.
	detachDelay time.Duration
}

func getSeatLimits(role app.Role) seatLimits {
	if role == app.Guest {
		return seatLimits{maxBrowsers: 1, maxCommandBytes: 4 << 10, detachDelay: 3 * time.Second}
	}
	// The host's command may hold a file of 1 MB, which grows when it is encoded for JSON.
	return seatLimits{maxBrowsers: 8, maxCommandBytes: 2 << 20, detachDelay: 10 * time.Minute}
}

// A seat connects the browsers of one role to the controller. They share one client and one view, so every tab shows
// the same, and the tabs of a guest cannot replace each other.
type seat struct {
	seatLimits
	ctx            context.Context // ctx ends when the host exits, or ends the guest's session.
	controller     *app.Controller
	role           app.Role
	token          string
	viewOptions    web.Options
	conns          listen.ConnSet
	requestLimiter *rate.Limiter
	commandMutex   sync.Mutex // commandMutex serializes the calls of View.Handle.

	mu          sync.Mutex
	client      *app.Client // client and view are nil while the seat is not attached to the controller.
	view        *web.View
	latestState stateEvent
	streams     []*stream   // streams has one stream for each browser, the oldest first.
	detachTimer *time.Timer // detachTimer is nil unless the seat is waiting for detachDelay to pass.
}

func newSeat(ctx context.Context, controller *app.Controller, role app.Role, token string, options web.Options) *seat {
	return &seat{
		seatLimits: getSeatLimits(role), ctx: ctx, controller: controller, role: role, token: token,
		viewOptions: options, conns: listen.ConnSet{Capacity: maxSeatConns},
		requestLimiter: rate.NewLimiter(maxRequestsPerSecond, maxRequestsPerSecond),
	}
}

// serveCommand passes the request's body to the view. The body of an error response is a sentence for the user.
func (s *seat) serveCommand(w http.ResponseWriter, r *http.Request) {
	command, err := io.ReadAll(http.MaxBytesReader(w, r.Body, s.maxCommandBytes))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		err = fmt.Errorf("the request is larger than %d kB", s.maxCommandBytes>>10)
		http.Error(w, render.FormatError(err), http.StatusRequestEntityTooLarge)
		return
	}
	var response []byte
	if err == nil {
		response, err = s.executeCommand(command)
	}
	if err != nil {
		http.Error(w, render.FormatError(err), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(response)
}

func (s *seat) executeCommand(command []byte) (response []byte, err error) {
	s.mu.Lock()
	view := s.view
	s.mu.Unlock()
	if view == nil {
		return nil, app.ErrDetached
	}
	s.commandMutex.Lock()
	defer s.commandMutex.Unlock()
	return view.Handle(command)
}

// addStream subscribes newStream to the states, and ends any stream that it displaces. isReconnection means that the
// browser reconnects by itself, as a phone does when it wakes. It then displaces no other browser or SSH session.
func (s *seat) addStream(newStream *stream, isReconnection bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch index := s.findStream(newStream.browserID); {
	case s.ctx.Err() != nil:
		newStream.end(eventEnded)
		return
	case index >= 0:
		s.endStream(index, eventSuperseded)
	case isReconnection && (len(s.streams) == s.maxBrowsers || s.isHeldOverSSH()):
		newStream.end(eventReplaced)
		return
	case len(s.streams) == s.maxBrowsers:
		s.endStream(0, eventReplaced)
	}
	s.streams, s.detachTimer = append(s.streams, newStream), nil
	if s.client == nil {
		s.attachClient()
		return
	}
	s.client.SetHidden(false)
	if s.latestState.data != nil {
		newStream.putState(s.latestState)
	}
}

// isHeldOverSSH reports whether the guest is connected, but not through this seat. The caller holds s.mu.
func (s *seat) isHeldOverSSH() bool {
	return s.role == app.Guest && s.client == nil && s.controller.IsGuestConnected()
}

// findStream returns the index of the browser's stream, or -1. The caller holds s.mu.
func (s *seat) findStream(browserID string) int {
	return slices.IndexFunc(s.streams, func(other *stream) bool { return other.browserID == browserID })
}

// endStream removes the stream at index, and makes it send finalEvent. The caller holds s.mu.
func (s *seat) endStream(index int, finalEvent eventName) {
	s.streams[index].end(finalEvent)
	s.streams = slices.Delete(s.streams, index, index+1)
}

// removeStream unsubscribes closedStream. After the last stream, the client detaches unless another arrives in time.
func (s *seat) removeStream(closedStream *stream) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.streams = slices.DeleteFunc(s.streams, func(other *stream) bool { return other == closedStream })
	if len(s.streams) > 0 || s.client == nil || s.detachTimer != nil {
		return
	}
	s.client.SetHidden(true)
	var timer *time.Timer
	timer = time.AfterFunc(s.detachDelay, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.detachTimer == timer {
			s.client.Detach(app.Disconnected)
			s.forgetClient()
		}
	})
	s.detachTimer = timer
}

// attachHiddenClient attaches the client before any browser has connected. The view's options then take effect at once,
// so that the computer doesn't move in a game that is opened for analysis.
func (s *seat) attachHiddenClient() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.attachClient()
	s.client.SetHidden(true)
}

// attachClient attaches a client to the controller, and runs its view until it is detached. The caller holds s.mu.
func (s *seat) attachClient() {
	client, initialSnapshot := s.controller.Attach(s.role)
	view := web.NewView(client, initialSnapshot, s.viewOptions)
	s.client, s.view = client, view
	s.viewOptions = web.Options{} // The options say how the page opens, which happens once.
	ctx, cancel := context.WithCancel(s.ctx)
	context.AfterFunc(client.Context(), func() {
		cancel()
		s.handleDetached(client)
	})
	go func() { _ = view.Run(ctx, func(state []byte) error { s.publishState(client, state); return nil }) }()
}

// handleDetached ends the streams of a client that the controller has replaced with a guest over SSH.
func (s *seat) handleDetached(client *app.Client) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.client != client || s.ctx.Err() != nil {
		return
	}
	for len(s.streams) > 0 {
		s.endStream(0, eventReplaced)
	}
	s.forgetClient()
}

// forgetClient resets the seat after its client has been detached. The caller holds s.mu.
func (s *seat) forgetClient() {
	s.client, s.view, s.latestState.data, s.detachTimer = nil, nil, nil, nil
}

// publishState passes a state of client's view to every stream. It never waits for a browser.
// It drops a repeated state, such as the one after each autosave, which would cost the page a second rendering.
func (s *seat) publishState(client *app.Client, state []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.client != client || bytes.Equal(state, s.latestState.data) {
		return
	}
	s.latestState = stateEvent{id: s.latestState.id + 1, data: slices.Clone(state)}
	for _, stream := range s.streams {
		stream.putState(s.latestState)
	}
}
