package webserver

import (
	"net"
	"net/http"
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/ui/web"
)

func assertPortIsClosed(t *testing.T, address string) {
	t.Helper()
	if conn, err := net.DialTimeout("tcp", address, waitTimeout); err == nil {
		conn.Close()
		t.Errorf("got a connection to %s, expected the port to be closed", address)
	}
}

// The tests that check for a closed port are not parallel, because another test could be given that port.

func TestHostAndGuestPlayUntilServerCloses(t *testing.T) {
	g := startGame(t)
	hostStream, guestStream := g.host.openStream("browser=a"), g.guest.openStream("browser=b")
	g.host.playMove(1)
	guestStream.waitForMoves(1)
	_, message := g.host.fetch(g.host.newMoveRequest(2), http.StatusUnprocessableEntity)
	if !strings.Contains(message, "turn") {
		t.Errorf("got %q for a move out of turn, expected the controller's refusal", message)
	}
	g.guest.playMove(2)
	hostStream.waitForMoves(1, 2)

	g.server.Close()
	hostStream.assertFinalEvent(eventEnded)
	guestStream.assertFinalEvent(eventEnded)
	assertPortIsClosed(t, g.host.address)
	assertPortIsClosed(t, g.guest.address)
}

func TestClosingGuestListenerKeepsHostConnected(t *testing.T) {
	g := startGame(t)
	hostStream, guestStream := g.host.openStream("browser=a"), g.guest.openStream("browser=b")
	g.closeGuestListener()
	assertPortIsClosed(t, g.guest.address)
	guestStream.assertFinalEvent(eventEnded)
	g.host.playMove(1)
	hostStream.waitForMoves(1)
}

func TestGuestSharesHostPortUntilListenerCloses(t *testing.T) {
	server := New(newController(t, newSettings(session.Guest)))
	t.Cleanup(server.Close)
	hostURL, err := server.ListenForHost(freeLoopbackAddress, web.Options{})
	requireNoError(t, err)
	host := newTestPage(t, hostURL)
	guestURL, closeListener, err := server.ListenForGuest(host.address, testJoinCode)
	requireNoError(t, err)
	host.openStream("browser=a").waitForMoves()
	host.playMove(1)
	newTestPage(t, guestURL).openStream("browser=a").waitForMoves(1)

	closeListener()
	newTestPage(t, hostURL).openStream("browser=a").waitForMoves(1)
	guest := newTestPage(t, guestURL)
	guest.fetch(guest.newMoveRequest(2), http.StatusUnauthorized)
}

func TestListenOnPortInUseSuggestsFlag(t *testing.T) {
	t.Parallel()
	g := startGame(t)
	_, _, err := g.server.ListenForGuest(g.guest.address, testJoinCode)
	if err == nil || !strings.Contains(err.Error(), "--listen-web another port") {
		t.Errorf("got %v, expected an error that suggests --listen-web", err)
	}
}

func TestWrongCodesAndIdleConnectionsDoNotStopGame(t *testing.T) {
	t.Parallel()
	g := startGame(t)
	intruder := newTestPage(t, "http://"+g.guest.address+"/#wrong")
	for range 1000 {
		intruder.fetch(intruder.newMoveRequest(1), http.StatusUnauthorized)
	}
	hostStream, guestStream := g.host.openStream("browser=a"), g.guest.openStream("browser=b")
	// Each client keeps a connection that has sent data and is newer than the guest's, so that only the guest's token
	// protects its connections from eviction.
	for range maxPendingConns + 20 {
		idleClient := newTestPage(t, "http://"+g.guest.address)
		idleClient.fetch(idleClient.newRequest(http.MethodGet, "/missing", ""), http.StatusNotFound)
		g.host.acknowledgeHeartbeat("a")
		g.guest.acknowledgeHeartbeat("b")
	}
	g.host.playMove(1)
	guestStream.waitForMoves(1)
	g.guest.playMove(2)
	hostStream.waitForMoves(1, 2)
	g.guest.client.CloseIdleConnections()
	g.guest.openStream("browser=b&reconnect").waitForMoves(1, 2)
}

// BenchmarkMoveToOpponent measures the time from one player's request to the state on the other player's stream.
func BenchmarkMoveToOpponent(b *testing.B) {
	var pages [2]testPage
	var streams [2]testStream
	var moves []game.Cell
	for b.Loop() {
		if len(moves)%50 == 0 { // The moves fill the rows in order, which makes no line before the fifth row.
			b.StopTimer()
			g := startGame(b)
			pages, moves = [2]testPage{g.host, g.guest}, nil
			streams = [2]testStream{g.host.openStream("browser=a"), g.guest.openStream("browser=b")}
			b.StartTimer()
		}
		moverIndex := len(moves) % 2
		moves = append(moves, game.Cell(len(moves)+1))
		pages[moverIndex].playMove(moves[len(moves)-1])
		streams[1-moverIndex].waitForMoves(moves...)
	}
}
