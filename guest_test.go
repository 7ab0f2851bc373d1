//go:build unix

package main

import (
	"io"
	"net"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/tictactoe/internal/storage"
)

// An sshGuest is a guest without a pty, who therefore gets the console front end. Its output is discarded.
type sshGuest struct {
	client  *ssh.Client
	stdin   io.Writer
	command string // command is the ssh command that the host printed.
}

// joinAsGuest waits for the ssh command on the host's screen, and connects to its port on loopback with its join code.
func joinAsGuest(t *testing.T, host *terminal) sshGuest {
	t.Helper()
	host.waitForText("Waiting for your friend", "SHA256:")
	match := regexp.MustCompile(`ssh .*-p (\d+) (\S+)@127\.0\.0\.1`).FindStringSubmatch(host.screenText())
	if match == nil {
		t.Fatalf("got no ssh command on the host's screen:\n%s", host.screenText())
	}
	command, address, joinCode := match[0], "127.0.0.1:"+match[1], match[2]
	conn, err := net.DialTimeout("tcp", address, waitTimeout)
	requireNoError(t, err)
	t.Cleanup(func() { conn.Close() })
	requireNoError(t, conn.SetDeadline(time.Now().Add(waitTimeout)))
	sshConn, channels, requests, err := ssh.NewClientConn(conn, address,
		&ssh.ClientConfig{User: joinCode, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	requireNoError(t, err)
	client := ssh.NewClient(sshConn, channels, requests)
	sshSession, err := client.NewSession()
	requireNoError(t, err)
	stdin, err := sshSession.StdinPipe()
	requireNoError(t, err)
	requireNoError(t, sshSession.Shell())
	return sshGuest{client, stdin, command}
}

func TestTUIHostsGuest(t *testing.T) {
	t.Parallel()
	host := startTerminal(t, "tictactoe tui --opponent guest --listen 127.0.0.1:0")
	guest := joinAsGuest(t, host)
	host.waitForText("Your friend has joined", "Your turn (X)")
	host.sendKeys("5v", "Your friend's turn (O)", "no help")
	_, err := io.WriteString(guest.stdin, "1\n")
	requireNoError(t, err)
	host.waitForText("Your friend plays 1")
	requireNoError(t, guest.client.Close())
	host.waitForText("To come back", guest.command)
	host.sendKeys("q", "--resume and")
	host.expectExit(0)
}

func TestResumeWithGuestContinuesLastGuestGame(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	const hostCommand = "tictactoe --opponent guest --listen 127.0.0.1:0"
	startTerminalIn(t, directory, "tictactoe --opponent hard").sendKeys("5\rexit\r", "Goodbye!")

	host := startTerminalIn(t, directory, hostCommand+" --moves 1,4,2 --first you")
	guest := joinAsGuest(t, host)
	host.waitForText("has joined")
	host.sendKeys("5\rmarks\r", "Mark for player one")
	_, err := io.WriteString(guest.stdin, "3\n")
	requireNoError(t, err)
	host.waitUntil("the autosave of the guest's move", func() bool {
		store := storage.Store{AutosaveDirectory: filepath.Join(directory, "tictactoe")}
		s, err := store.ResumeGuestGame()
		return err == nil && s.IsOver()
	})
	host.sendKeys("exit\r", "Goodbye!")

	startTerminalIn(t, directory, hostCommand+" --resume").waitForText("Score: friend 1, you 0")
	startTerminalIn(t, directory, "tictactoe --resume").waitForText("the computer (hard)")
}
