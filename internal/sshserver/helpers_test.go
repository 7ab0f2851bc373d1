package sshserver

import (
	"io"
	"net"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

// waitTimeout bounds every wait in these tests, and the lifetime of every connection and pipe.
const waitTimeout = time.Minute

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A testUser writes to a front end's input and records its output.
type testUser struct {
	t     *testing.T
	input io.Writer

	mu          sync.Mutex
	output      strings.Builder
	matchOffset int // matchOffset is the index in output after the last text that waitForText matched.
}

func (u *testUser) Write(p []byte) (int, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.output.Write(p)
}

func (u *testUser) outputText() string {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.output.String()
}

// sendInput writes input, then calls waitForText.
func (u *testUser) sendInput(input string, expectedTexts ...string) {
	u.t.Helper()
	_, err := io.WriteString(u.input, input)
	requireNoError(u.t, err)
	u.waitForText(expectedTexts...)
}

// waitForText waits for expectedTexts to be printed in order, after the previous match.
func (u *testUser) waitForText(expectedTexts ...string) {
	u.t.Helper()
	for _, text := range expectedTexts {
		deadline := time.Now().Add(waitTimeout)
		for !strings.Contains(u.outputText()[u.matchOffset:], text) {
			if time.Now().After(deadline) {
				u.t.Fatalf("timed out waiting for %q; got %q", text, u.outputText()[u.matchOffset:])
			}
			time.Sleep(time.Millisecond)
		}
		u.matchOffset += strings.Index(u.outputText()[u.matchOffset:], text) + len(text)
	}
}

// A testHost is a host at the console, whose server listens on loopback.
type testHost struct {
	*testUser
	address, joinCode string
	quit              func() // quit ends the console and shuts the server down.
}

func startHost(t *testing.T) testHost {
	t.Helper()
	runConsole, shutdown := setUpGame(t)
	inputReader, inputWriter := net.Pipe()
	requireNoError(t, inputWriter.SetDeadline(time.Now().Add(waitTimeout)))
	user := &testUser{t: t, input: inputWriter}
	consoleDone := make(chan struct{})
	go func() {
		defer close(consoleDone)
		runConsole(inputReader, user)
	}()
	quit := sync.OnceFunc(func() {
		inputWriter.Close()
		shutdownDone := make(chan struct{})
		go func() {
			defer close(shutdownDone)
			<-consoleDone
			shutdown()
		}()
		select {
		case <-shutdownDone:
		case <-time.After(waitTimeout / 2):
			// This timeout expires before the clients' deadlines would unblock the server.
			t.Error("timed out waiting for the console and the server to stop")
		}
	})
	t.Cleanup(quit)
	user.waitForText("SHA256:")
	commandPattern := regexp.MustCompile(`(?m)^ssh .*-p (\d+) (\w{4}-\w{4}-\w{4})@127.0.0.1$`)
	match := commandPattern.FindStringSubmatch(user.outputText())
	if match == nil {
		t.Fatalf("got %q, expected an ssh command", user.outputText())
	}
	return testHost{user, "127.0.0.1:" + match[1], match[2], quit}
}

// startTUIGame starts a host, connects a guest with a pty, and plays the host's first move, 1.
func startTUIGame(t *testing.T, environment ...string) (testHost, testGuest) {
	t.Helper()
	host := startHost(t)
	guest := host.connectGuest("xterm-256color", environment...)
	guest.waitForText("Your friend's turn")
	host.sendInput("1\n")
	guest.waitForText("plays 1")
	return host, guest
}

// dialTCP connects to the host. All I/O on the connection fails after waitTimeout.
func (h testHost) dialTCP() net.Conn {
	h.t.Helper()
	conn, err := net.DialTimeout("tcp", h.address, waitTimeout)
	requireNoError(h.t, err)
	h.t.Cleanup(func() { conn.Close() })
	requireNoError(h.t, conn.SetDeadline(time.Now().Add(waitTimeout)))
	return conn
}

func (h testHost) dialSSH(joinCode string) (*ssh.Client, error) {
	conn, channels, requests, err := ssh.NewClientConn(h.dialTCP(), h.address,
		&ssh.ClientConfig{User: joinCode, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(conn, channels, requests), nil
}

// A testGuest is an SSH client whose shell has started.
type testGuest struct {
	*testUser
	client  *ssh.Client
	session *ssh.Session
}

// noPTY is the terminalName of a guest who requests no pty, and therefore gets the console.
const noPTY = ""

// connectGuest joins the game with an 80x24 pty of type terminalName, and with environment as NAME=value entries.
func (h testHost) connectGuest(terminalName string, environment ...string) testGuest {
	h.t.Helper()
	client, err := h.dialSSH(strings.ToUpper(h.joinCode)) // The join code is case-insensitive.
	requireNoError(h.t, err)
	session, err := client.NewSession()
	requireNoError(h.t, err)
	stdin, err := session.StdinPipe()
	requireNoError(h.t, err)
	user := &testUser{t: h.t, input: stdin}
	session.Stdout = user
	if terminalName != noPTY {
		requireNoError(h.t, session.RequestPty(terminalName, 24, 80, nil))
	}
	for _, entry := range environment {
		name, value, _ := strings.Cut(entry, "=")
		requireNoError(h.t, session.Setenv(name, value))
	}
	requireNoError(h.t, session.Shell())
	return testGuest{user, client, session}
}
