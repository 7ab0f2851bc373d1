package sshserver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/crypto/ssh"
)

const (
	minResizeInterval = 50 * time.Millisecond

	// maxTUIInputBytes bounds the input that reaches Bubble Tea in one session, because its parser's buffers have no
	// limit. Input that the tokenizer or the inputQueue drops does not count.
	maxTUIInputBytes = 4 << 20
)

// If the connection drops, the server cannot turn off the TUI's alternate screen and mouse reporting.
// terminalResetMessage is therefore displayed in advance: in the guest's window title, which stays visible, and on the
// primary screen.
const (
	terminalResetMessage = "If the connection drops, run: reset"

	pushWindowTitle = "\x1b[22;2t"
	popWindowTitle  = "\x1b[23;2t"
)

// A guestTerminal is the guest's terminal as a front end uses it.
type guestTerminal struct {
	input       io.Reader
	output      io.Writer
	environment []string // environment holds the guest's variables as NAME=value entries.
	// windowSizes receives the initial size, then each change. It is nil without a pty.
	windowSizes <-chan tea.WindowSizeMsg
}

func (t guestTerminal) hasPTY() bool {
	return t.windowSizes != nil
}

// serveSession accepts a session channel, and calls handleGuest once the client has requested a shell.
func serveSession(ctx context.Context, newChannel ssh.NewChannel, handleGuest func(context.Context, guestTerminal)) {
	channel, requests, err := newChannel.Accept()
	if err != nil {
		return
	}
	defer channel.Close()
	var handler requestHandler
	if !handler.waitForShell(requests, channel.Stderr()) {
		return
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	terminal := newGuestTerminal(ctx, channel, &handler)
	go func() {
		handler.serveWindowChanges(requests)
		cancel(errConnectionLost)
	}()

	if terminal.hasPTY() {
		fmt.Fprint(channel, terminalResetMessage, "\r\n", pushWindowTitle,
			ansi.SetWindowTitle("Tic-tac-toe. "+terminalResetMessage))
	}
	handleGuest(ctx, terminal)
	if terminal.hasPTY() {
		// Clear the window title before restoring it, because not every terminal has a title stack.
		fmt.Fprint(channel, ansi.SetWindowTitle(""), popWindowTitle)
	}
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errSessionReplaced):
		fmt.Fprint(channel, "\r\nYou have joined from somewhere else.\r\n")
	case errors.Is(cause, context.Canceled):
		fmt.Fprint(channel, "\r\nThe host has left. Goodbye!\r\n")
	}
	_, _ = channel.SendRequest("exit-status", false, ssh.Marshal(struct{ Status uint32 }{}))
}

// newGuestTerminal starts reading channel and, if the client has a pty, forwarding its window sizes until ctx is done.
func newGuestTerminal(ctx context.Context, channel ssh.Channel, handler *requestHandler) guestTerminal {
	if !handler.hasPTY() {
		return guestTerminal{input: startInputQueue(channel, readLines), output: channel}
	}
	return guestTerminal{
		input:  io.LimitReader(startInputQueue(channel, readTerminalEvents), maxTUIInputBytes),
		output: crlfWriter{channel},
		// If SSH_TTY is set, Bubble Tea omits the mode queries that some terminals print as text. The value is unused.
		environment: append(handler.environment, "SSH_TTY=/dev/tty"),
		windowSizes: throttleWindowSizes(ctx, handler.latestWindowSize),
	}
}

// throttleWindowSizes forwards at most one size per minResizeInterval, because each one redraws the whole screen.
func throttleWindowSizes(ctx context.Context, sizes <-chan tea.WindowSizeMsg) <-chan tea.WindowSizeMsg {
	throttledSizes := make(chan tea.WindowSizeMsg, 1)
	// Forward the initial size unconditionally, because the TUI waits for it even if ctx is done.
	throttledSizes <- <-sizes
	go func() {
		for {
			select {
			case size := <-sizes:
				replaceWindowSize(throttledSizes, size)
				time.Sleep(minResizeInterval)
			case <-ctx.Done():
				return
			}
		}
	}()
	return throttledSizes
}

// A crlfWriter translates LF to CRLF, as a tty driver does. Bubble Tea relies on that except on Windows.
type crlfWriter struct{ io.Writer }

func (w crlfWriter) Write(p []byte) (int, error) {
	if runtime.GOOS == "windows" {
		return w.Writer.Write(p)
	}
	_, err := w.Writer.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n")))
	return len(p), err
}
