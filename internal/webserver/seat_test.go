package webserver

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/ui/web"
)

// A seatFixture is a guest's seat on an in-memory network, for use in a synctest bubble.
type seatFixture struct {
	t          *testing.T
	controller *app.Controller
	handler    http.Handler
	host       *app.Client
	guest      testPage
}

func runSeatTest(t *testing.T, test func(f seatFixture)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f := seatFixture{t: t, controller: newController(t, newSettings(session.Guest))}
		f.host, _ = f.controller.Attach(app.Host)
		guestSeat := newSeat(t.Context(), f.controller, app.Guest, testJoinCode, web.Options{})
		f.handler = (&endpoint{seats: []*seat{guestSeat}}).newHandler()
		f.guest = testPage{t, httptest.NewTestServer(t, f.handler).Client(), "192.0.2.1", testJoinCode}
		test(f)
	})
}

// assertGuestState checks the guest's connection state as the host sees it, once delay has passed.
func (f seatFixture) assertGuestState(delay time.Duration, expected app.ConnectionState) {
	f.t.Helper()
	time.Sleep(delay)
	synctest.Wait()
	if got := f.host.Poll().Snapshot.GuestConnectionState; got != expected {
		f.t.Fatalf("got the connection state %d, expected %d", got, expected)
	}
}

func (f seatFixture) playHostMove(cell game.Cell) {
	f.t.Helper()
	_, err := f.host.Send(app.MakeMove{Cell: cell})
	requireNoError(f.t, err)
}

func TestSecondTabAndReloadKeepGuestConnected(t *testing.T) {
	runSeatTest(t, func(f seatFixture) {
		firstTab := f.guest.openStream("browser=a")
		f.assertGuestState(0, app.Connected)
		secondTab := f.guest.openStream("browser=a")
		firstTab.assertFinalEvent(eventSuperseded)
		secondTab.waitForMoves()
		secondTab.body.Close()
		time.Sleep(time.Second)
		reloadedTab := f.guest.openStream("browser=a")
		time.Sleep(5 * time.Second)
		if events := f.host.Poll().Events; len(events) > 0 {
			f.t.Errorf("got the events %#v for the host, expected none", events)
		}
		reloadedTab.body.Close()
		f.assertGuestState(5*time.Second, app.Disconnected)
	})
}

func TestGuestWithoutHeartbeatsIsDisconnectedAndCanReconnect(t *testing.T) {
	runSeatTest(t, func(f seatFixture) {
		stream := f.guest.openStream("browser=a")
		for range 2 {
			f.assertGuestState(heartbeatTimeout-time.Second, app.Connected)
			f.guest.acknowledgeHeartbeat("a")
		}
		f.assertGuestState(heartbeatTimeout+4*time.Second, app.Disconnected)
		stream.assertFinalEvent("")
		f.playHostMove(1)
		f.guest.openStream("browser=a&reconnect").waitForMoves(1)
		f.guest.playMove(2)
	})
}

func TestNewestDeviceTakesSeatUnlessItIsReconnecting(t *testing.T) {
	runSeatTest(t, func(f seatFixture) {
		phone := f.guest.openStream("browser=phone")
		laptop := f.guest.openStream("browser=laptop")
		phone.assertFinalEvent(eventReplaced)
		f.guest.openStream("browser=phone&reconnect").assertFinalEvent(eventReplaced)
		f.playHostMove(1)
		laptop.waitForMoves(1)

		sshGuest, _ := f.controller.Attach(app.Guest)
		laptop.assertFinalEvent(eventReplaced)
		f.guest.openStream("browser=laptop&reconnect").assertFinalEvent(eventReplaced)
		f.guest.fetch(f.guest.newMoveRequest(2), http.StatusUnprocessableEntity)
		f.assertGuestState(time.Minute, app.Connected)

		f.guest.openStream("browser=laptop").waitForMoves(1)
		if sshGuest.Context().Err() == nil {
			f.t.Error("got two guests, expected the browser to replace the SSH session")
		}
	})
}

// A blockedWriter is the response to a client that has stopped reading. Write blocks until unblock is closed.
type blockedWriter struct {
	*httptest.ResponseRecorder
	unblock chan struct{}
}

func (w blockedWriter) Write([]byte) (int, error) {
	<-w.unblock
	return 0, http.ErrHandlerTimeout
}

func TestClientThatStopsReadingBlocksNobody(t *testing.T) {
	runSeatTest(t, func(f seatFixture) {
		writer := blockedWriter{httptest.NewRecorder(), make(chan struct{})}
		defer close(writer.unblock)
		go f.handler.ServeHTTP(writer, f.guest.newRequest(http.MethodPost, "/events?browser=a", ""))
		synctest.Wait()
		for _, cell := range []game.Cell{1, 3} {
			f.playHostMove(cell)
			synctest.Wait()
			f.guest.playMove(cell + 1)
		}
		f.guest.openStream("browser=a&reconnect").waitForMoves(1, 2, 3, 4)
	})
}

func TestRequestsAboveRateLimitAreDelayed(t *testing.T) {
	runSeatTest(t, func(f seatFixture) {
		startTime := time.Now()
		for range 2 * maxRequestsPerSecond { // The first half is the burst that is allowed.
			f.guest.acknowledgeHeartbeat("a")
		}
		if elapsed := time.Since(startTime).Round(10 * time.Millisecond); elapsed != time.Second {
			f.t.Errorf("got %v on the fake clock, expected 1s", elapsed)
		}
	})
}

func TestClockRunsOnlyWhileHostPageIsOpen(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		settings := newSettings(session.Human)
		settings.Clock = clock.Control{Initial: 100 * time.Second}
		controller := newController(t, settings)
		observer, _ := controller.Attach(app.Host)
		observer.SetHidden(true)
		hostSeat := newSeat(t.Context(), controller, app.Host, "token", web.Options{})
		hostSeat.attachHiddenClient()
		server := httptest.NewTestServer(t, http.HandlerFunc(hostSeat.serveEvents))
		host := testPage{t, server.Client(), "127.0.0.1", "token"}
		for _, expectedSeconds := range []int{95, 90} {
			time.Sleep(time.Minute)
			stream := host.openStream("browser=a")
			time.Sleep(5 * time.Second)
			stream.body.Close()
			time.Sleep(time.Minute)
			if got := observer.Poll().Snapshot.Clock().RemainingSeconds(game.X); got != expectedSeconds {
				t.Fatalf("got %d s on the clock, expected %d s", got, expectedSeconds)
			}
		}
	})
}

func TestUnchangedStateIsNotSentAgain(t *testing.T) {
	runSeatTest(t, func(f seatFixture) {
		stream := f.guest.openStream("browser=a")
		stream.waitForMoves()
		f.host.SetHidden(false) // The controller publishes a snapshot, although nothing has changed.
		if name, data := stream.readEvent(); name != "" {
			f.t.Errorf("got the event %s with %s, expected none until heartbeatTimeout ends the stream", name, data)
		}
	})
}
