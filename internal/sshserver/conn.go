package sshserver

import (
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"example.com/tictactoe/internal/listen"
)

// Limits on pending connections, which are those whose session has not started.
const (
	maxPendingConns   = 128
	maxHandshakeBytes = 64 << 10
	// handshakeTimeout includes the time that the guest takes to confirm the host key.
	handshakeTimeout = 2 * time.Minute
)

const (
	// maxBytesPerSecond bounds the CPU time spent on one connection's packets, of any type.
	maxBytesPerSecond = 1 << 20
	// Rate-limit delays below minReadDelay are accumulated, because a short sleep overshoots.
	minReadDelay = 5 * time.Millisecond
)

// A limitedConn reads at most maxBytesPerSecond. Until its session starts, it also enforces maxHandshakeBytes and
// handshakeTimeout.
type limitedConn struct {
	*listen.Conn
	sessionStarted atomic.Bool
	// readDelay is the rate-limit delay accumulated since the last sleep. Only Read uses it.
	readDelay time.Duration
}

func newLimitedConn(conn net.Conn) *limitedConn {
	_ = conn.SetDeadline(time.Now().Add(handshakeTimeout))
	return &limitedConn{Conn: listen.NewConn(conn)}
}

func (c *limitedConn) Read(p []byte) (int, error) {
	if c.BytesRead() > maxHandshakeBytes && !c.sessionStarted.Load() {
		return 0, fmt.Errorf("handshake exceeded %d bytes", maxHandshakeBytes)
	}
	if c.readDelay >= minReadDelay {
		time.Sleep(c.readDelay)
		c.readDelay = 0
	}
	n, err := c.Conn.Read(p)
	c.readDelay += time.Duration(n) * time.Second / maxBytesPerSecond
	return n, err
}

func (c *limitedConn) removeHandshakeLimits() {
	c.sessionStarted.Store(true)
	_ = c.SetDeadline(time.Time{})
}
