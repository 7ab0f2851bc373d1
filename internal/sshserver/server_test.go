package sshserver

import (
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/tictactoe/internal/app"
)

func TestServerRejectsEverythingButOneShell(t *testing.T) {
	t.Parallel()
	host := startHost(t)
	for name, sendRequest := range map[string]func(*ssh.Client, *ssh.Session) error{
		"command":   func(_ *ssh.Client, s *ssh.Session) error { return s.Start("true") },
		"subsystem": func(_ *ssh.Client, s *ssh.Session) error { return s.RequestSubsystem("sftp") },
		"variable":  func(_ *ssh.Client, s *ssh.Session) error { return s.Setenv("TEA_TRACE", "x") },
		"local forwarding": func(c *ssh.Client, _ *ssh.Session) error {
			_, err := c.Dial("tcp", host.address)
			return err
		},
		"remote forwarding": func(c *ssh.Client, _ *ssh.Session) error {
			_, err := c.Listen("tcp", "127.0.0.1:0")
			return err
		},
		"second session": func(c *ssh.Client, _ *ssh.Session) error { _, err := c.NewSession(); return err },
	} {
		client, err := host.dialSSH(host.joinCode)
		requireNoError(t, err)
		session, err := client.NewSession()
		requireNoError(t, err)
		if sendRequest(client, session) == nil {
			t.Errorf("%s: got success, expected the request to be rejected", name)
		}
		client.Close()
	}
}

func TestServerRejectsWrongJoinCode(t *testing.T) {
	t.Parallel()
	host := startHost(t)
	for _, joinCode := range []string{"", "root", host.joinCode[1:], host.joinCode + "2", app.NewJoinCode()} {
		if _, err := host.dialSSH(joinCode); err == nil {
			t.Errorf("join code %q: got success, expected an authentication error", joinCode)
		}
	}
}

func TestIdleConnectionsDoNotLockGuestOut(t *testing.T) {
	t.Parallel()
	host := startHost(t)
	pendingClient, err := host.dialSSH(host.joinCode) // pendingClient is authenticated, but has no session yet.
	requireNoError(t, err)
	var idleConns []net.Conn
	for range maxPendingConns + 20 {
		idleConns = append(idleConns, host.dialTCP())
	}
	if _, err := io.Copy(io.Discard, idleConns[0]); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("timed out waiting for the server to close the oldest idle connection")
	}
	_, err = pendingClient.NewSession()
	requireNoError(t, err)
	host.connectGuest(noPTY).waitForText("You are O")
}

func TestListenOnPortInUseSuggestsFlag(t *testing.T) {
	t.Parallel()
	host := startHost(t)
	if _, err := listenTCP(host.address); err == nil || !strings.Contains(err.Error(), "--listen another port") {
		t.Errorf("got %v, expected an error that suggests --listen", err)
	}
}
