//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A browserTab has the event stream of a page open. Its events are left unread.
type browserTab struct {
	t              *testing.T
	pageURL, token string
}

// openTab waits for a URL with a token of tokenLength on the screen, and opens the event stream of that page.
func openTab(t *testing.T, host *terminal, tokenLength int) browserTab {
	t.Helper()
	urlPattern := regexp.MustCompile(fmt.Sprintf(`(?m)^ *(http://127\.0\.0\.1:\d+/)#(\S{%d}) *$`, tokenLength))
	var match []string
	host.waitUntil("a URL on a line of its own", func() bool {
		match = urlPattern.FindStringSubmatch(host.screenText())
		return match != nil
	})
	tab := browserTab{t, match[1], match[2]}
	tab.post("events", "")
	return tab
}

// The lengths of the tokens in the two kinds of URL.
const hostTokenLength, joinCodeLength = 26, 14

func (tab browserTab) post(path, body string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.t.Context(), waitTimeout)
	tab.t.Cleanup(cancel)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, tab.pageURL+path, strings.NewReader(body))
	requireNoError(tab.t, err)
	request.Header.Set("Authorization", "Bearer "+tab.token)
	response, err := http.DefaultClient.Do(request)
	requireNoError(tab.t, err)
	tab.t.Cleanup(func() { response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		message, _ := io.ReadAll(response.Body)
		tab.t.Fatalf("%s: got status %d with %q, expected 200", path, response.StatusCode, message)
	}
}

func (tab browserTab) playMove(cell int) {
	tab.t.Helper()
	tab.post("command", fmt.Sprintf(`{"type":"chooseCell","cell":%d}`, cell))
}

func TestGameBegunInBrowserContinuesInConsole(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	host := startTerminalIn(t, directory, "tictactoe web --no-browser --opponent human")
	openTab(t, host, hostTokenLength).playMove(5)
	host.sendKeys(keyCtrlC, "This game (3x3, 1 move) is autosaved")
	host.expectExit(0)
	startTerminalIn(t, directory, "tictactoe --resume").waitForText("4  |  X  |  6")
}

func TestWebOpensItsURLInBrowser(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	for _, openerName := range []string{"xdg-open", "open"} { // These are the openers of Linux and of macOS.
		script := []byte("#!/bin/sh\necho \"$1\" >url\n")
		requireNoError(t, os.WriteFile(filepath.Join(directory, openerName), script, 0o700))
	}
	host := startTerminalIn(t, directory, "", "PATH="+directory+":"+os.Getenv("PATH"), "tictactoe", "web")
	tab := openTab(t, host, hostTokenLength)
	host.waitUntil("the browser's argument", func() bool {
		openedURL, _ := os.ReadFile(filepath.Join(directory, "url"))
		return string(openedURL) == tab.pageURL+"#"+tab.token+"\n"
	})
}

func TestTUIInvitesBrowserGuestFromSettings(t *testing.T) {
	t.Parallel()
	host := startTerminal(t, "tictactoe tui --listen 127.0.0.1:0")
	host.sendKeys("o"+keyLeft+keyEnter, "Waiting for your friend", "▄")
	guest := openTab(t, host, joinCodeLength)
	host.waitForText("has joined")
	host.sendKeys("5", "friend's turn")
	guest.playMove(1)
	host.waitForText("plays 1")
	host.sendKeys("q")
	host.expectExit(0)
}
