package webserver

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"example.com/tictactoe/internal/listen"
)

// Limits on connections. docs/guest.md states them.
const (
	// maxPendingConns limits the connections to one port that have not presented a token.
	maxPendingConns = 256
	// maxHeaderBytes allows for the cookies of other programs on the same host, because cookies ignore the port.
	maxHeaderBytes = 16 << 10
	// ioTimeout limits reading a request, writing a response or one event, and the idle time between requests.
	ioTimeout = 10 * time.Second
	// closeGracePeriod is the time allowed for telling the browsers that the game has ended.
	closeGracePeriod = 300 * time.Millisecond
)

// An endpoint is a listening port, and the seats whose tokens it accepts.
type endpoint struct {
	listener     net.Listener
	seats        []*seat
	pendingConns listen.ConnSet
	cancel       context.CancelFunc
}

// connContextKey is the key of a request's *listen.Conn in its context.
type connContextKey struct{}

// openEndpoint serves seats on address, until the endpoint or the server closes. The caller holds s.mu.
func (s *Server) openEndpoint(address string, seats ...*seat) (*endpoint, error) {
	if s.ctx.Err() != nil {
		return nil, http.ErrServerClosed
	}
	listener, err := listen.TCP(address, addressFlagName)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(s.ctx)
	e := &endpoint{listener, seats, listen.ConnSet{Capacity: maxPendingConns}, cancel}
	httpServer := &http.Server{
		Handler:     e.newHandler(),
		ReadTimeout: ioTimeout, WriteTimeout: ioTimeout, MaxHeaderBytes: maxHeaderBytes,
		ErrorLog: log.New(io.Discard, "", 0), // A log line would corrupt the host's screen.
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connContextKey{}, conn)
		},
		ConnState: e.trackConn,
	}
	s.goroutines.Go(func() { _ = httpServer.Serve(countingListener{listener}) })
	s.goroutines.Go(func() {
		<-ctx.Done()
		graceContext, cancel := context.WithTimeout(context.Background(), closeGracePeriod)
		defer cancel()
		_ = httpServer.Shutdown(graceContext)
		_ = httpServer.Close()
	})
	return e, nil
}

// close frees the port at once, and closes the connections within closeGracePeriod.
func (e *endpoint) close() {
	e.listener.Close()
	e.cancel()
}

// trackConn keeps each open connection in one set: pendingConns, or that of the seat whose token it has presented.
func (e *endpoint) trackConn(netConn net.Conn, state http.ConnState) {
	conn, _ := netConn.(*listen.Conn)
	switch state {
	case http.StateNew:
		e.pendingConns.Add(conn)
	case http.StateClosed:
		e.pendingConns.Remove(conn)
		for _, seat := range e.seats {
			seat.conns.Remove(conn)
		}
	default:
	}
}

// A countingListener accepts connections of the type *listen.Conn.
type countingListener struct{ net.Listener }

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return listen.NewConn(conn), nil
}
