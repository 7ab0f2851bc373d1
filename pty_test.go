//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"charm.land/cvt"
	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// The bytes that a terminal sends for each key.
const (
	keyUp, keyDown, keyRight, keyLeft = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	keyEnter, keyEscape               = "\r", "\x1b"
	keyCtrlC, keyCtrlD, keyCtrlZ      = "\x03", "\x04", "\x1a"
)

// A terminal runs the program on a pty and feeds its output to a terminal emulator.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	pty    *os.File
	exited chan struct{} // exited is closed when the program has exited and all of its output has been read.

	mu       sync.Mutex
	emulator *cvt.Emulator
	output   strings.Builder
}

// startTerminal runs commandLine in an 80x24 terminal, with an empty state directory.
// commandLine may begin with environment variables, such as NO_COLOR=1.
func startTerminal(t *testing.T, commandLine string) *terminal {
	t.Helper()
	return startTerminalIn(t, t.TempDir(), commandLine)
}

// startTerminalIn is startTerminal with directory as both the working directory and XDG_STATE_HOME.
// commandLine is split at spaces; extraArgs are appended unsplit.
func startTerminalIn(t *testing.T, directory, commandLine string, extraArgs ...string) *terminal {
	t.Helper()
	args := append([]string{"TERM=xterm-256color", "NO_COLOR=", "XDG_STATE_HOME=" + directory},
		strings.Fields(commandLine)...)
	term := &terminal{
		t: t, cmd: exec.Command("env", append(args, extraArgs...)...), emulator: cvt.NewEmulator(80, 24),
		exited: make(chan struct{}),
	}
	term.cmd.Dir = directory
	var err error
	term.pty, err = pty.StartWithSize(term.cmd, &pty.Winsize{Cols: 80, Rows: 24})
	requireNoError(t, err)
	go func() {
		// Forward the emulator's replies to terminal queries, for which Bubble Tea would otherwise wait 500 ms at exit.
		_, _ = io.Copy(term.pty, term.emulator)
		_, _ = io.Copy(io.Discard, term.emulator) // Once the pty is closed, unread replies would block the emulator.
	}()
	go func() {
		_, _ = io.Copy(term, term.pty) // Reading the pty fails when the program exits, which ends the copy.
		_ = term.cmd.Wait()
		close(term.exited)
	}()
	t.Cleanup(func() {
		_ = term.cmd.Process.Kill()
		term.pty.Close()
		// Wait for the exit, because an autosave in progress would race with the removal of directory.
		term.waitForExit()
	})
	if strings.Contains(commandLine, " tui") {
		term.waitForText("q quit") // The pty is line-buffered until the TUI has started.
	}
	return term
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pollUntil polls condition until it is true or waitTimeout has elapsed, and returns its last value.
func pollUntil(condition func() bool) bool {
	for deadline := time.Now().Add(waitTimeout); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Write records the program's output and passes it to the emulator.
func (term *terminal) Write(p []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.output.Write(p)
	return term.emulator.Write(p)
}

// screenText returns the text that is on the screen now.
func (term *terminal) screenText() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.String()
}

// rawOutput returns everything that the program has written, including escape sequences.
func (term *terminal) rawOutput() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.output.String()
}

// sendKeys writes keys to the pty, then waits for each of expectedTexts to be on the screen.
func (term *terminal) sendKeys(keys string, expectedTexts ...string) {
	term.t.Helper()
	_, err := term.pty.WriteString(keys)
	requireNoError(term.t, err)
	term.waitForText(expectedTexts...)
}

// sendClick presses and releases the left mouse button at column x and row y, then waits as sendKeys does.
func (term *terminal) sendClick(x, y int, expectedTexts ...string) {
	term.t.Helper()
	term.sendKeys(ansi.MouseSgr(0, x, y, false)+ansi.MouseSgr(0, x, y, true), expectedTexts...)
}

func (term *terminal) sendSignal(sig os.Signal) {
	term.t.Helper()
	requireNoError(term.t, term.cmd.Process.Signal(sig))
}

func (term *terminal) resizeWindow(width, height int) {
	term.t.Helper()
	term.mu.Lock()
	defer term.mu.Unlock()
	term.emulator.Resize(width, height)
	requireNoError(term.t, pty.Setsize(term.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
}

// waitUntil polls condition. On timeout it fails the test, with description and the screen in the message.
func (term *terminal) waitUntil(description string, condition func() bool) {
	term.t.Helper()
	if !pollUntil(condition) {
		term.t.Fatalf("timed out waiting for %s; the screen is:\n%s", description, term.screenText())
	}
}

// waitForText waits for each of expectedTexts to be on the screen.
func (term *terminal) waitForText(expectedTexts ...string) {
	term.t.Helper()
	for _, text := range expectedTexts {
		term.waitUntil(fmt.Sprintf("%q", text), func() bool { return strings.Contains(term.screenText(), text) })
	}
}

// findText waits for text, and returns the column and row of its first occurrence on the screen.
func (term *terminal) findText(text string) (x, y int) {
	term.t.Helper()
	term.waitForText(text)
	prefix, _, _ := strings.Cut(term.screenText(), text)
	return ansi.StringWidth(prefix[strings.LastIndex(prefix, "\n")+1:]), strings.Count(prefix, "\n")
}

// waitForExit waits until the program has exited, with any status.
func (term *terminal) waitForExit() {
	term.t.Helper()
	select {
	case <-term.exited:
	case <-time.After(waitTimeout):
		term.t.Fatalf("timed out waiting for the program to exit; the screen is:\n%s", term.screenText())
	}
}

// expectExit waits until the program has exited, and checks its exit status and that it restored the terminal's modes.
func (term *terminal) expectExit(expectedStatus int) {
	term.t.Helper()
	term.waitForExit()
	if status := term.cmd.ProcessState.ExitCode(); status != expectedStatus {
		term.t.Errorf("got exit status %d, expected %d; the screen is:\n%s", status, expectedStatus, term.screenText())
	}
	output := term.rawOutput()
	mouseEnabled := strings.LastIndex(output, ansi.SetModeMouseButtonEvent) >
		strings.LastIndex(output, ansi.ResetModeMouseButtonEvent)
	if term.emulator.IsAltScreen() || term.emulator.CursorHidden() || mouseEnabled {
		term.t.Errorf("the terminal's modes were not restored by the output %q", output)
	}
}
