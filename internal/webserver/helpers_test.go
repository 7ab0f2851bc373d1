package webserver

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/ui/web"
)

// waitTimeout bounds every request in these tests.
const waitTimeout = time.Minute

const (
	freeLoopbackAddress = "127.0.0.1:0"
	testJoinCode        = "k7m2-q9xd-4tfw"
)

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newSettings returns the settings of a 15x15 game in which the host moves first.
func newSettings(opponent session.Opponent) session.Settings {
	return session.Settings{
		Shape: game.Sized(15, 15), Opponent: opponent, First: session.You, Style: session.Grid,
		Marks: session.Grid.DefaultMarks(),
	}
}

func newController(t testing.TB, settings session.Settings) *app.Controller {
	s, err := session.New(settings)
	requireNoError(t, err)
	controller := app.New(t.Context(), s, app.Config{MoveTime: time.Second})
	t.Cleanup(controller.Close)
	return controller
}

// A testGame is a server on loopback, with the pages of both players.
type testGame struct {
	server             *Server
	host, guest        testPage
	closeGuestListener func()
}

func startGame(t testing.TB) testGame {
	g := testGame{server: New(newController(t, newSettings(session.Guest)))}
	t.Cleanup(g.server.Close)
	hostURL, err := g.server.ListenForHost(freeLoopbackAddress, web.Options{})
	requireNoError(t, err)
	guestURL, closeListener, err := g.server.ListenForGuest(freeLoopbackAddress, testJoinCode)
	requireNoError(t, err)
	g.host, g.guest, g.closeGuestListener = newTestPage(t, hostURL), newTestPage(t, guestURL), closeListener
	return g
}

// A testPage sends the requests that connection.js sends.
type testPage struct {
	t              testing.TB
	client         *http.Client
	address, token string
}

func newTestPage(t testing.TB, pageURL string) testPage {
	parsedURL, err := url.Parse(pageURL)
	requireNoError(t, err)
	client := &http.Client{Transport: new(http.Transport)}
	t.Cleanup(client.CloseIdleConnections)
	return testPage{t, client, parsedURL.Host, parsedURL.Fragment}
}

func (p testPage) newRequest(method, path, body string) *http.Request {
	ctx, cancel := context.WithTimeout(p.t.Context(), waitTimeout)
	p.t.Cleanup(cancel)
	request, err := http.NewRequestWithContext(ctx, method, "http://"+p.address+path, strings.NewReader(body))
	requireNoError(p.t, err)
	request.Header.Set("Authorization", "Bearer "+p.token)
	return request
}

// fetch sends request, fails unless the response has expectedStatus, and returns its header and body.
func (p testPage) fetch(request *http.Request, expectedStatus int) (http.Header, string) {
	p.t.Helper()
	response, err := p.client.Do(request)
	requireNoError(p.t, err)
	defer response.Body.Close()
	if response.StatusCode != expectedStatus {
		p.t.Fatalf("%s with Host %s and %v: got status %d, expected %d",
			request.URL, request.Host, request.Header, response.StatusCode, expectedStatus)
	}
	body, err := io.ReadAll(response.Body)
	requireNoError(p.t, err)
	return response.Header, string(body)
}

func (p testPage) newMoveRequest(cell game.Cell) *http.Request {
	return p.newRequest(http.MethodPost, "/command", fmt.Sprintf(`{"type":"chooseCell","cell":%d}`, cell))
}

func (p testPage) playMove(cell game.Cell) {
	p.t.Helper()
	p.fetch(p.newMoveRequest(cell), http.StatusOK)
}

func (p testPage) acknowledgeHeartbeat(browserID string) {
	p.t.Helper()
	p.fetch(p.newRequest(http.MethodPost, "/heartbeat?browser="+browserID, ""), http.StatusNoContent)
}

// A testStream reads server-sent events.
type testStream struct {
	t      testing.TB
	body   io.Closer
	reader *bufio.Reader
}

// openStream opens an event stream. query is "browser=ID", with "&reconnect" for a reconnection.
func (p testPage) openStream(query string) testStream {
	p.t.Helper()
	response, err := p.client.Do(p.newRequest(http.MethodPost, "/events?"+query, ""))
	requireNoError(p.t, err)
	p.t.Cleanup(func() { response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		p.t.Fatalf("got status %d for the event stream, expected 200", response.StatusCode)
	}
	return testStream{p.t, response.Body, bufio.NewReader(response.Body)}
}

// readEvent returns the next event that is not a heartbeat. Its name is "" at the end of the stream.
func (s testStream) readEvent() (name eventName, data string) {
	for {
		line, err := s.reader.ReadString('\n')
		if err != nil {
			return "", ""
		}
		switch field, value, _ := strings.Cut(strings.TrimSpace(line), ":"); {
		case field == "event":
			name = eventName(strings.TrimSpace(value))
		case field == "data" && name != eventHeartbeat:
			return name, value
		}
	}
}

// waitForMoves reads states until one has expectedMoves.
func (s testStream) waitForMoves(expectedMoves ...game.Cell) {
	s.t.Helper()
	for {
		name, data := s.readEvent()
		if name != eventState {
			s.t.Fatalf("got the event %q, expected a state with the moves %v", name, expectedMoves)
		}
		var state struct{ Board struct{ Moves []game.Cell } }
		requireNoError(s.t, json.Unmarshal([]byte(data), &state))
		if slices.Equal(state.Board.Moves, expectedMoves) {
			return
		}
	}
}

// assertFinalEvent skips any states, and checks the event that ends the stream. expectedName is "" for none.
func (s testStream) assertFinalEvent(expectedName eventName) {
	s.t.Helper()
	name := eventState
	for name == eventState {
		name, _ = s.readEvent()
	}
	if name != expectedName {
		s.t.Fatalf("got the final event %q, expected %q", name, expectedName)
	}
}
