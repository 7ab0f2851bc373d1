package sshserver

import (
	"fmt"
	"io"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/crypto/ssh"

	"example.com/tictactoe/internal/format"
)

const (
	defaultColumns, defaultRows = 80, 24
	maxColumns, maxRows         = 300, 100 // A larger terminal window is clamped to maxColumns by maxRows.
)

// terminalNamePattern matches the values that are accepted from the client for TERM and COLORTERM.
var terminalNamePattern = format.LazyRegexp(`^\w[\w.+-]{0,40}$`)

// A requestHandler replies to the requests on a session channel (RFC 4254, section 6), and records what they say about
// the client's terminal.
type requestHandler struct {
	environment []string // environment holds the client's variables as NAME=value entries.
	// latestWindowSize holds the newest size that has not been received. It is nil without a pty.
	latestWindowSize chan tea.WindowSizeMsg
}

func (h *requestHandler) hasPTY() bool {
	return h.latestWindowSize != nil
}

// waitForShell handles requests until the client asks for a shell. It returns false if the client asks for a command
// or a subsystem instead, or closes the channel.
func (h *requestHandler) waitForShell(requests <-chan *ssh.Request, stderr io.Writer) bool {
	for request := range requests {
		ok := false
		switch request.Type {
		case "shell":
			return request.Reply(true, nil) == nil
		case "exec", "subsystem":
			fmt.Fprint(stderr, "This server runs only the game. Run ssh without a command.\r\n")
			_ = request.Reply(false, nil)
			return false
		case "pty-req":
			ok = h.handlePTYRequest(request.Payload)
		case "env":
			ok = h.handleEnvRequest(request.Payload)
		case "window-change":
			ok = h.handleWindowChange(request.Payload)
		}
		_ = request.Reply(ok, nil)
	}
	return false
}

// serveWindowChanges handles window-change requests and rejects all others, until the channel is closed.
// It must not block: a backlog of requests stalls the whole connection, including keys and keepalive replies.
func (h *requestHandler) serveWindowChanges(requests <-chan *ssh.Request) {
	for request := range requests {
		_ = request.Reply(request.Type == "window-change" && h.handleWindowChange(request.Payload), nil)
	}
}

func (h *requestHandler) handlePTYRequest(payload []byte) bool {
	var pty struct {
		TerminalName                           string
		Columns, Rows, PixelWidth, PixelHeight uint32
		TerminalModes                          string
	}
	if h.hasPTY() || ssh.Unmarshal(payload, &pty) != nil {
		return false
	}
	h.setVariableIfValid("TERM", pty.TerminalName)
	h.latestWindowSize = make(chan tea.WindowSizeMsg, 1)
	h.setWindowSize(pty.Columns, pty.Rows)
	return true
}

func (h *requestHandler) handleEnvRequest(payload []byte) bool {
	var variable struct{ Name, Value string }
	if ssh.Unmarshal(payload, &variable) != nil {
		return false
	}
	switch variable.Name {
	case "COLORTERM":
		h.setVariableIfValid(variable.Name, variable.Value)
	case "NO_COLOR":
		if variable.Value != "" { // Any non-empty NO_COLOR disables color, but Bubble Tea accepts only booleans.
			h.environment = append(h.environment, "NO_COLOR=1")
		}
	default:
		return false
	}
	return true
}

// setVariableIfValid adds an environment variable if value matches terminalNamePattern.
func (h *requestHandler) setVariableIfValid(name, value string) {
	if terminalNamePattern().MatchString(value) {
		h.environment = append(h.environment, name+"="+value)
	}
}

func (h *requestHandler) handleWindowChange(payload []byte) bool {
	var window struct{ Columns, Rows, PixelWidth, PixelHeight uint32 }
	if !h.hasPTY() || ssh.Unmarshal(payload, &window) != nil {
		return false
	}
	h.setWindowSize(window.Columns, window.Rows)
	return true
}

// setWindowSize clamps a size and stores it in latestWindowSize. A zero dimension means that the size is unknown.
func (h *requestHandler) setWindowSize(columns, rows uint32) {
	if columns == 0 || rows == 0 {
		columns, rows = defaultColumns, defaultRows
	}
	replaceWindowSize(h.latestWindowSize,
		tea.WindowSizeMsg{Width: int(min(columns, maxColumns)), Height: int(min(rows, maxRows))})
}

// replaceWindowSize sends size without blocking, in place of any size that has not been received.
// sizes must have capacity 1 and no other sender.
func replaceWindowSize(sizes chan tea.WindowSizeMsg, size tea.WindowSizeMsg) {
	select {
	case <-sizes:
	default:
	}
	sizes <- size
}
