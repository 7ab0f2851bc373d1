// Package webserver serves the browser front end over HTTP, to the host and to a guest.
//
// The page's files are public. Every other request carries the token of a seat: the host's token, or the guest's join
// code. A browser sends commands as POST requests, and receives states as server-sent events. The other end of that
// protocol is connection.js in package web.
package webserver

import (
	"context"
	"crypto/rand"
	"net"
	"net/url"
	"strconv"
	"sync"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/listen"
	"example.com/tictactoe/internal/ui/web"
)

const addressFlagName = "--listen-web"

// A Server connects browsers to one controller. It listens only after [Server.ListenForHost] or
// [Server.ListenForGuest]. Its methods are safe for concurrent use.
type Server struct {
	controller *app.Controller
	ctx        context.Context // ctx ends when the server closes.
	cancel     context.CancelFunc
	goroutines sync.WaitGroup

	mu           sync.Mutex
	hostSeat     *seat
	hostEndpoint *endpoint // hostEndpoint is nil until ListenForHost.
}

// New returns a server that does not listen yet. Call [Server.Close].
func New(controller *app.Controller) *Server {
	ctx, cancel := context.WithCancel(context.Background())
	return &Server{controller: controller, ctx: ctx, cancel: cancel}
}

// Close tells every browser that the program has ended, stops listening, and waits until all connections are closed.
func (s *Server) Close() {
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.goroutines.Wait()
}

// ListenForHost serves the host's page on address, which must be a loopback address. It returns the page's URL, which
// has a new token.
func (s *Server) ListenForHost(address string, options web.Options) (pageURL string, err error) {
	hostSeat := newSeat(s.ctx, s.controller, app.Host, rand.Text(), options)
	hostSeat.attachHiddenClient()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hostSeat = hostSeat
	if s.hostEndpoint, err = s.openEndpoint(address, s.hostSeat); err != nil {
		return "", err
	}
	return formatPageURL(s.hostEndpoint.listener, s.hostSeat.token), nil
}

// ListenForGuest serves the guest's page on address, and returns its URL. closeListener tells the guest that the game
// has ended, and frees the port. Neither waits for the controller or for a connection.
//
// The guest's port refuses the host's token, so that a tunnel to it exposes nothing else. The exception is an address
// that includes the host's: one listener then serves both, until closeListener restores the host's.
func (s *Server) ListenForGuest(address, joinCode string) (pageURL string, closeListener func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, closeSeat := context.WithCancel(s.ctx)
	seats := []*seat{newSeat(ctx, s.controller, app.Guest, joinCode, web.Options{})}
	restoreHostEndpoint := func() {}
	if s.hostEndpoint != nil && includesAddress(address, listen.Address(s.hostEndpoint.listener)) {
		seats = append(seats, s.hostSeat)
		s.hostEndpoint.close()
		hostAddress := s.hostEndpoint.listener.Addr().String()
		restoreHostEndpoint = func() {
			// This fails only if another process has just taken the port. The page then reports that it is unreachable.
			s.hostEndpoint, _ = s.openEndpoint(hostAddress, s.hostSeat)
		}
	}
	guestEndpoint, err := s.openEndpoint(address, seats...)
	if err != nil {
		closeSeat()
		restoreHostEndpoint()
		return "", nil, err
	}
	return formatPageURL(guestEndpoint.listener, joinCode), func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		closeSeat()
		guestEndpoint.close()
		restoreHostEndpoint()
	}, nil
}

// includesAddress reports whether a listener on address would accept the connections to other.
func includesAddress(address string, other *net.TCPAddr) bool {
	resolvedAddress, err := net.ResolveTCPAddr("tcp", address)
	if err != nil || resolvedAddress.Port != other.Port {
		return false
	}
	return resolvedAddress.IP == nil || resolvedAddress.IP.IsUnspecified() || resolvedAddress.IP.Equal(other.IP)
}

// formatPageURL puts token in the fragment, which a browser sends neither in a request line nor in a Referer header.
func formatPageURL(listener net.Listener, token string) string {
	host := net.JoinHostPort(listen.ReachableIPs(listener)[0], strconv.Itoa(listen.Address(listener).Port))
	return (&url.URL{Scheme: "http", Host: host, Path: "/", Fragment: token}).String()
}
