// Package sshserver lets a guest on another computer play against the host over SSH.
//
// The guest authenticates with a join code as the user name, and gets the TUI or the console and nothing else: no
// command, subsystem or forwarding. Only frontend.go depends on the game and its front ends.
package sshserver

import (
	"context"
	"crypto/subtle"
	"errors"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/tictactoe/internal/listen"
)

const (
	defaultPort      = "2222"
	acceptRetryDelay = 10 * time.Millisecond
	// closeGracePeriod is the time allowed for restoring the guest's terminal and printing why the session ends.
	closeGracePeriod  = 500 * time.Millisecond
	keepaliveInterval = 5 * time.Second
	keepaliveTimeout  = 15 * time.Second
)

// Cancellation causes of a guest's context. The cause is context.Canceled when the host shuts the server down.
var (
	errConnectionLost  = errors.New("the guest's connection was lost")
	errSessionReplaced = errors.New("the guest started a newer session")
)

// A guestHandler runs a front end on terminal until the guest quits or ctx is canceled. disconnect cancels ctx, and
// closes the connection even if the guest has stopped reading.
type guestHandler func(ctx context.Context, terminal guestTerminal, disconnect context.CancelCauseFunc)

// A server accepts SSH clients that know the join code.
type server struct {
	listener     net.Listener
	hostKey      ssh.Signer
	joinCode     string
	config       ssh.ServerConfig
	pendingConns listen.ConnSet
}

// newServer loads the host key from keyDirectory, and listens on address.
func newServer(address, keyDirectory, joinCode string) (*server, error) {
	hostKey, err := loadOrCreateHostKey(filepath.Join(keyDirectory, "host-key"))
	if err != nil {
		return nil, err
	}
	listener, err := listenTCP(address)
	if err != nil {
		return nil, err
	}
	s := &server{listener: listener, hostKey: hostKey, joinCode: joinCode}
	s.pendingConns.Capacity = maxPendingConns
	s.config = ssh.ServerConfig{NoClientAuth: true, NoClientAuthCallback: s.checkJoinCode, MaxAuthTries: 1}
	s.config.AddHostKey(hostKey)
	return s, nil
}

// listenTCP listens on address. If address is empty it listens on all interfaces, on defaultPort or else a free port.
func listenTCP(address string) (net.Listener, error) {
	if address == "" {
		if listener, err := net.Listen("tcp", ":"+defaultPort); err == nil {
			return listener, nil
		}
		address = ":0"
	}
	return listen.TCP(address, "--listen")
}

func (s *server) checkJoinCode(metadata ssh.ConnMetadata) (*ssh.Permissions, error) {
	if subtle.ConstantTimeCompare([]byte(strings.ToLower(metadata.User())), []byte(s.joinCode)) != 1 {
		return nil, &ssh.BannerError{Message: "That is not the code of this game. It is new each time: ask the host.\n"}
	}
	return nil, nil
}

// start accepts connections in goroutines. closeListener frees the port, and starts closing all connections.
func (s *server) start(goroutines *sync.WaitGroup, handleGuest guestHandler) (closeListener func()) {
	ctx, cancel := context.WithCancel(context.Background())
	goroutines.Go(func() {
		for ctx.Err() == nil {
			tcpConn, err := s.listener.Accept()
			if err != nil {
				// Accept can fail while the process is temporarily out of file descriptors.
				time.Sleep(acceptRetryDelay)
				continue
			}
			conn := newLimitedConn(tcpConn)
			s.pendingConns.Add(conn.Conn)
			goroutines.Go(func() { s.serveConn(ctx, conn, handleGuest) })
		}
	})
	return func() {
		cancel()
		s.listener.Close()
	}
}

// serveConn performs the SSH handshake and serves one session channel. It rejects all other channels and requests.
func (s *server) serveConn(ctx context.Context, conn *limitedConn, handleGuest guestHandler) {
	defer s.pendingConns.Remove(conn.Conn)
	defer conn.Close()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	context.AfterFunc(ctx, func() {
		if conn.sessionStarted.Load() {
			time.Sleep(closeGracePeriod)
		}
		conn.Close()
	})
	sshConn, newChannels, globalRequests, err := ssh.NewServerConn(conn, &s.config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(globalRequests)
	var sessionGoroutine sync.WaitGroup
	defer sessionGoroutine.Wait()
	defer cancel(errConnectionLost)
	hasSession := false
	for newChannel := range newChannels {
		if hasSession || newChannel.ChannelType() != "session" {
			_ = newChannel.Reject(ssh.Prohibited, "this server allows one session channel and no forwarding")
			continue
		}
		hasSession = true
		sessionGoroutine.Go(func() {
			defer cancel(nil)
			serveSession(ctx, newChannel, func(ctx context.Context, terminal guestTerminal) {
				s.pendingConns.Remove(conn.Conn)
				conn.removeHandshakeLimits()
				go runKeepalive(ctx, sshConn)
				handleGuest(ctx, terminal, cancel)
			})
		})
	}
}

// runKeepalive closes conn if a keepalive request gets no reply within keepaliveTimeout.
// TCP alone can take many minutes to detect a dead peer.
func runKeepalive(ctx context.Context, conn ssh.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(keepaliveInterval):
			closeTimer := time.AfterFunc(keepaliveTimeout, func() { conn.Close() })
			_, _, _ = conn.SendRequest("keepalive@openssh.com", true, nil)
			closeTimer.Stop()
		}
	}
}
