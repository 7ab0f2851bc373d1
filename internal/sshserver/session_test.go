package sshserver

import (
	"fmt"
	"net"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestConsoleGuestPlaysGameAndRematch(t *testing.T) {
	t.Parallel()
	host := startHost(t)
	guest := host.connectGuest(noPTY)
	host.waitForText("Your friend has joined", "Your turn (X)")
	guest.sendInput("5\n", "You are O, your friend is X", "It is your friend's turn")
	host.sendInput("1\n", "Your friend's turn (O)")
	guest.waitForText("Your friend plays 1", "Your turn (O)")
	users := []*testUser{guest.testUser, host.testUser}
	for _, user := range users {
		user.sendInput("hint\nreview\nredo\n", "no help", "no help", "both agree to")
	}
	guest.sendInput("save x\nsize 4\nopponent hard\nmarks\n", "Only the host", "Only the host", "Only the", "Only the")
	host.sendInput("size 4\n", "has to ask for one first")
	for i, cell := range []string{"4", "2", "5", "3"} {
		if cell == "3" {
			// The end of the game cancels this request for a new game.
			guest.sendInput("new\n", "when your friend wants one too")
		}
		users[i%2].sendInput(cell + "\n")
		users[(i+1)%2].waitForText("Your friend plays " + cell)
	}
	guest.sendInput("review\n", "Score: friend 1, you 0", "Move 2 decided the game")
	host.sendInput("y\n", "Score: you 1, friend 0", "when your friend wants one too")
	guest.waitForText("would like a new game")
	guest.sendInput("y\n", "Your turn (O)")
	host.waitForText("This is a new game", "Your friend's turn (O)")
	host.quit()
	guest.waitForText("The host has left")
	if conn, err := net.DialTimeout("tcp", host.address, waitTimeout); err == nil {
		conn.Close()
		t.Error("got a connection after shutdown, expected the listener to be closed")
	}
}

func TestGuestReconnectsToSameGame(t *testing.T) {
	t.Parallel()
	host := startHost(t)
	firstGuest := host.connectGuest(noPTY)
	firstGuest.waitForText("You are O") // Without this wait, the host's move could precede the guest's first board.
	host.sendInput("1\n", "Your friend's turn")
	firstGuest.waitForText("Your friend plays 1")
	firstGuest.client.Close()
	host.waitForText("Your friend was cut off")
	secondGuest := host.connectGuest(noPTY)
	host.waitForText("Your friend is back")
	secondGuest.waitForText("X  |  2", "Your turn (O)")

	thirdGuest := host.connectGuest(noPTY) // The third guest joins while the second is still connected.
	host.waitForText("Your friend was cut off", "Your friend is back")
	secondGuest.waitForText("joined from somewhere else")
	thirdGuest.sendInput("5\nexit\n", "Goodbye")
	host.waitForText("Your friend plays 5", "Your friend has left")
}

func TestTUIGuestDoesNotAffectHostTerminal(t *testing.T) {
	t.Parallel()
	host := startHost(t)
	guest := host.connectGuest("xterm\x1b]0;title\a")
	guest.waitForText(ansi.SetModeAltScreenSaveCursor, "Your friend's turn")
	host.sendInput("1\n")
	guest.waitForText("plays 1")
	guest.sendInput("\x1as", "Only the host") // Ctrl-Z must not suspend the host's process
	guest.sendInput("5")
	host.waitForText("Your friend plays 5")
	requireNoError(t, guest.session.WindowChange(5, 20))
	guest.waitForText("too")
	requireNoError(t, guest.session.WindowChange(1<<30, 1<<30))
	guest.waitForText("▀██▄")
	host.quit()
	guest.waitForText(ansi.ResetModeAltScreenSaveCursor, "The host has left")
	requireNoError(t, guest.session.Wait())
	if output := host.outputText(); strings.Contains(output, "\x1b") {
		t.Errorf("got host output %q, expected no escape sequence", output)
	}
}

func TestFloodingGuestThatNeverReadsDoesNotBlockHost(t *testing.T) {
	t.Parallel()
	host := startHost(t)
	guest := host.connectGuest(noPTY)
	guest.waitForText("Waiting")
	guest.mu.Lock() // Holding the lock blocks guest.Write, so the client stops reading.
	defer guest.mu.Unlock()
	go fmt.Fprint(guest.input, strings.Repeat("help\n", 1<<20))
	host.sendInput("5\nhelp\n", "Your friend's turn", "this list")
	host.quit()
}

// wheelEvent is an SGR mouse report. Parsed from the middle, its digits would play a move.
const wheelEvent = "\x1b[<64;45;23M"

func TestKeyAfterFloodPlaysItsOwnMove(t *testing.T) {
	t.Parallel()
	for name, flood := range map[string]string{
		"30 wheel events":     strings.Repeat(wheelEvent, 30),
		"10,000 wheel events": strings.Repeat(wheelEvent, 10_000),
		"bracketed paste":     ansi.BracketedPasteStart + strings.Repeat("5é\x03\r", 40_000) + ansi.BracketedPasteEnd,
		"unbracketed paste":   strings.Repeat("z", 200_000),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			host, guest := startTUIGame(t)
			guest.sendInput(flood + "9")
			host.waitForText("Your friend plays 9")
			guest.sendInput("\x03")
			host.waitForText("Your friend has left")
		})
	}
}

func TestConsoleMoveAfterFloodIsPlayed(t *testing.T) {
	t.Parallel()
	host := startHost(t)
	guest := host.connectGuest(noPTY)
	guest.waitForText("You are O")
	host.sendInput("1\n", "Your friend's turn")
	guest.sendInput(strings.Repeat("5", 100_000) + "\n" + strings.Repeat("55\r\n", 50_000) + "9\n")
	host.waitForText("Your friend plays 9")
}

func TestKeyAndFinalSizeApplyAfterResizeFlood(t *testing.T) {
	t.Parallel()
	host, guest := startTUIGame(t)
	for i := range 5000 {
		requireNoError(t, guest.session.WindowChange(24, 60+i%20))
	}
	requireNoError(t, guest.session.WindowChange(40, 120))
	guest.sendInput("9", "▀██▄") // Only a large window draws marks with these block characters.
	host.waitForText("Your friend plays 9")
}

func TestGuestEnvironmentReachesTUI(t *testing.T) {
	t.Parallel()
	colorPattern := regexp.MustCompile(`\[[0-9;]*38;5`)
	for variable, expectColor := range map[string]bool{
		"NO_COLOR=": true, "NO_COLOR=1": false, "NO_COLOR=yes": false, "NO_COLOR=0": false, "NO_COLOR=no color!": false,
	} {
		_, guest := startTUIGame(t, variable)
		guest.sendInput("q", ansi.ResetModeAltScreenSaveCursor)
		if hasColor := colorPattern.MatchString(guest.outputText()); hasColor != expectColor {
			t.Errorf("%s: got color %t, expected %t", variable, hasColor, expectColor)
		}
		if strings.Contains(guest.outputText(), ansi.RequestModeSynchronizedOutput) {
			t.Errorf("%s: got a mode query, expected SSH_TTY to suppress it", variable)
		}
	}
}

func TestTUIGuestIsToldToRunReset(t *testing.T) {
	t.Parallel()
	host := startHost(t)
	host.waitForText("reset restores their terminal")
	guest := host.connectGuest("xterm")
	guest.waitForText("run: reset\r\n", pushWindowTitle, "\x1b]2;", "run: reset\a", "Your friend's turn")
	guest.sendInput("q", ansi.ResetModeAltScreenSaveCursor, popWindowTitle)
}
