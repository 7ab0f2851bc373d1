// Package web is the browser front end. A [View] turns the page's requests into commands for the controller, and
// snapshots into the state that the page in [Assets] draws. Package webserver carries both over HTTP.
package web

import (
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"strings"
	"sync"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
)

// Options configure a [View].
type Options struct {
	StartupWarning error // StartupWarning is shown beside the board, unless it is nil.
	OpensAnalysis  bool  // OpensAnalysis starts on the analysis board.
}

// A View serves all the browser tabs of one role, so a reload or a second tab shows the same screen.
// Its exported methods are safe for concurrent use.
type View struct {
	client         *app.Client
	startupWarning string
	changeSignal   chan struct{} // changeSignal is full while the result of a request has not been sent.

	mu       sync.Mutex // mu guards the remaining fields, and keeps the client's updates in order.
	snapshot app.Snapshot
	message  message
	// overlay is a screen that the controller has no state for. If it is nil, the snapshot selects the screen.
	overlay screen
	// reviewIndex is the index of the move that the review shows, or noReviewIndex.
	reviewIndex int
	// variationOriginIndex is the reviewIndex at which the current variation left the real game.
	// It is noReviewIndex for a variation that was started on the analysis board.
	variationOriginIndex int
}

// NewView returns a view for client. initialSnapshot comes from Attach.
func NewView(client *app.Client, initialSnapshot app.Snapshot, options Options) *View {
	v := &View{
		client: client, snapshot: initialSnapshot, changeSignal: make(chan struct{}, 1),
		startupWarning: render.FormatError(options.StartupWarning),
	}
	if options.OpensAnalysis {
		v.message.Text = render.FormatError(v.openAnalysis(initialSnapshot.Moves()))
	}
	return v
}

// Handle executes one JSON request, or returns why it is refused. responseJSON is nil unless the request is a query.
func (v *View) Handle(requestJSON []byte) (responseJSON []byte, err error) {
	var r request
	if err := json.Unmarshal(requestJSON, &r, json.RejectUnknownMembers(true)); err != nil {
		return nil, fmt.Errorf("the request is malformed: %w", err)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if query, isQuery := v.queries()[r.Type]; isQuery {
		return json.Marshal(query(r), jsontext.AllowInvalidUTF8(true))
	}
	v.message.Text = ""
	err = v.runAction(r)
	select {
	case v.changeSignal <- struct{}{}:
	default:
	}
	return nil, err
}

// Run calls send with the whole state, at once and after each change, until ctx ends or send fails.
func (v *View) Run(ctx context.Context, send func(stateJSON []byte) error) error {
	for {
		stateJSON, err := v.pollState()
		if err != nil {
			return err
		}
		if err := send(stateJSON); err != nil {
			return err
		}
		select {
		case <-v.client.Changed():
		case <-v.changeSignal:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (v *View) pollState() (stateJSON []byte, err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.applyUpdate(v.client.Poll())
	return json.Marshal(v.newState(), json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

// send sends commands to the controller in order, and applies their updates. It stops at the first refusal.
func (v *View) send(commands ...app.Command) error {
	for _, command := range commands {
		update, err := v.client.Send(command)
		if v.applyUpdate(update); err != nil {
			return err
		}
	}
	return nil
}

func (v *View) applyUpdate(update app.Update) {
	if update.Snapshot.GameID() != v.snapshot.GameID() {
		v.overlay = nil
	}
	v.snapshot = update.Snapshot
	v.syncReviewIndex()
	var sentences []string
	for _, event := range update.Events {
		switch event := event.(type) {
		case app.AutosaveFailed:
			continue // The state has the snapshot's autosave error for as long as it lasts.
		case app.GamesListed:
			if screen, isOpen := v.overlay.(*gamesScreen); isOpen {
				screen.gameList = &event
			}
		case app.MovePlayed:
			if event.ByComputer && sentences == nil && v.message.Text != "" {
				// Keep the message about the user's move, because the computer replied before it could be read.
				sentences = []string{v.message.Text}
			}
		case app.GameOpened:
			// showOpenedGame sends a command, so it must run after all pending events are handled.
			defer v.showOpenedGame(event)
		}
		sentences = append(sentences, v.renderOptions().FormatEvent(v.displaySnapshot(), event)...)
	}
	if len(sentences) > 0 {
		v.message = message{ID: v.message.ID + 1, Text: strings.Join(sentences, " ")}
	}
}
