package listen

import (
	"cmp"
	"net"
	"slices"
	"sync"
	"sync/atomic"
)

// A Conn is an accepted connection that counts the bytes that it has read.
type Conn struct {
	net.Conn
	remoteIP  string
	bytesRead atomic.Int64
}

// NewConn wraps conn.
func NewConn(conn net.Conn) *Conn {
	remoteIP, _, _ := net.SplitHostPort(conn.RemoteAddr().String())
	return &Conn{Conn: conn, remoteIP: remoteIP}
}

func (c *Conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.bytesRead.Add(int64(n))
	return n, err
}

// CloseWrite shuts down the writing side. Package http calls it when it refuses a request that it has not read to the
// end, because a plain Close would reset the connection before the client has the response.
func (c *Conn) CloseWrite() error {
	if tcpConn, isTCP := c.Conn.(*net.TCPConn); isTCP {
		return tcpConn.CloseWrite()
	}
	return nil
}

// BytesRead returns the number of bytes that Read has returned.
func (c *Conn) BytesRead() int64 {
	return c.bytesRead.Load()
}

// A ConnSet holds at most Capacity connections. It is safe for concurrent use.
type ConnSet struct {
	Capacity int

	mu    sync.Mutex
	conns []*Conn // conns is ordered from oldest to newest.
}

// Add inserts conn. If the set is full it first closes a connection, so that other clients cannot lock the guest out.
// It evicts from the IP address with the most connections: the oldest that has sent no data, or else the oldest.
func (s *ConnSet) Add(conn *Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.conns) >= s.Capacity {
		countByIP := map[string]int{}
		for _, c := range s.conns {
			countByIP[c.remoteIP]++
		}
		evictedConn := slices.MaxFunc(s.conns, func(a, b *Conn) int {
			return cmp.Or(countByIP[a.remoteIP]-countByIP[b.remoteIP],
				cmp.Compare(min(b.BytesRead(), 1), min(a.BytesRead(), 1)))
		})
		evictedConn.Close()
		s.conns = slices.DeleteFunc(s.conns, func(c *Conn) bool { return c == evictedConn })
	}
	s.conns = append(s.conns, conn)
}

// Remove removes conn without closing it, and reports whether the set had it.
func (s *ConnSet) Remove(conn *Conn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	previousCount := len(s.conns)
	s.conns = slices.DeleteFunc(s.conns, func(c *Conn) bool { return c == conn })
	return len(s.conns) < previousCount
}
