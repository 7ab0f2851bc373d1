package sshserver

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	maxEventBytes = 1024 // An event of maxEventBytes fits in one read by Bubble Tea.

	// An ESC with no byte after it for escapeTimeout is the Escape key. At the end of a read of more than
	// maxKeystrokeBytes it is more likely the start of a sequence that was split, so splitSequenceTimeout applies.
	escapeTimeout        = 50 * time.Millisecond
	splitSequenceTimeout = time.Second
	maxKeystrokeBytes    = 8

	csiPrefix = "\x1b["
	// x10MousePrefix starts a mouse report, and is followed by 3 bytes: button, column and row.
	x10MousePrefix = "\x1b[M"
)

// readTerminalEvents emits each key, mouse report, bracketed paste and query reply in input, until a read fails.
func readTerminalEvents(input io.Reader, emit func(event string)) {
	chunks := make(chan []byte)
	go func() {
		defer close(chunks)
		buffer := make([]byte, 32<<10)
		for {
			n, err := input.Read(buffer)
			chunks <- bytes.Clone(buffer[:n])
			if err != nil {
				return
			}
		}
	}()
	t := tokenizer{emit: emit}
	var timeout <-chan time.Time
	for {
		select {
		case <-timeout:
			t.flushToken()
		case chunk, ok := <-chunks:
			if !ok {
				t.flushToken()
				return
			}
			for _, b := range chunk {
				t.addByte(b)
			}
			switch {
			case !t.isAmbiguous():
				timeout = nil
			case len(chunk) > maxKeystrokeBytes:
				timeout = time.After(splitSequenceTimeout)
			default:
				timeout = time.After(escapeTimeout)
			}
		}
	}
}

// A tokenizer splits terminal input into events, in constant memory and regardless of read boundaries.
// Bubble Tea's own reader cannot do this: when input pauses for 50 ms inside a sequence, it parses the rest as keys.
type tokenizer struct {
	emit        func(event string)
	token       []byte // token holds the bytes of the incomplete event.
	isTruncated bool   // isTruncated is set if token exceeded maxEventBytes and its middle was dropped.
}

func (t *tokenizer) addByte(b byte) {
	if t.isInterruptedBy(b) {
		t.flushToken()
	} else if isControlString(t.token) && t.token[len(t.token)-1] == ansi.ESC && b != '\\' {
		// The preceding ESC began a new escape sequence, and not the string terminator.
		t.token, t.isTruncated = append(t.token[:0], ansi.ESC), false
		t.addByte(b)
		return
	}
	if len(t.token) == maxEventBytes {
		// Truncation keeps retainedBytes at each end of the token, which isCompleteToken needs to detect its end.
		const retainedBytes = len(ansi.BracketedPasteStart)
		t.token, t.isTruncated = slices.Delete(t.token, retainedBytes, maxEventBytes-retainedBytes), true
	}
	if t.token = append(t.token, b); isCompleteToken(t.token) {
		t.flushToken()
	}
}

// isInterruptedBy reports whether b starts a new event although the current token is incomplete.
// Ctrl-C does so everywhere except in a paste, so that a malformed sequence cannot swallow it.
func (t *tokenizer) isInterruptedBy(b byte) bool {
	switch {
	case len(t.token) == 0 || hasPrefix(t.token, ansi.BracketedPasteStart):
		return false
	case t.token[0] != ansi.ESC:
		return utf8.RuneStart(b)
	default:
		return b == ansi.ETX || b == ansi.ESC && !isControlString(t.token)
	}
}

// isAmbiguous reports whether the token is both a key (Escape, or Alt with a character) and the start of a sequence.
// csiPrefix never counts as Alt-[, because the digits of a delayed mouse report would then play moves.
func (t *tokenizer) isAmbiguous() bool {
	return len(t.token) <= 2 && hasPrefix(t.token, "\x1b") && !hasPrefix(t.token, csiPrefix)
}

// flushToken emits the token unless it is truncated or malformed, and starts a new one.
func (t *tokenizer) flushToken() {
	if event, ok := normalizeEvent(t.token); ok && !t.isTruncated {
		t.emit(event)
	}
	t.token, t.isTruncated = t.token[:0], false
}

// isCompleteToken reports whether the last byte of token ends an event, given that no earlier byte did.
func isCompleteToken(token []byte) bool {
	lastByte := token[len(token)-1]
	switch {
	case token[0] != ansi.ESC:
		return utf8.FullRune(token)
	case hasPrefix(token, ansi.BracketedPasteStart):
		return bytes.HasSuffix(token, []byte(ansi.BracketedPasteEnd))
	case hasPrefix(token, x10MousePrefix):
		return len(token) == len(x10MousePrefix)+3
	case hasPrefix(token, csiPrefix), hasPrefix(token, "\x1bO"):
		// A CSI or SS3 sequence has parameter bytes, then a final byte.
		return len(token) > 2 && (lastByte < ' ' || lastByte > '?')
	case isControlString(token):
		return lastByte == ansi.BEL || bytes.HasSuffix(token, []byte("\x1b\\"))
	default: // ESC followed by a character is an Alt key combination.
		return utf8.FullRune(token[1:])
	}
}

// isControlString reports whether token starts an OSC, DCS, APC, PM or SOS string.
func isControlString(token []byte) bool {
	return len(token) >= 2 && token[0] == ansi.ESC && strings.IndexByte("]P_^X", token[1]) >= 0
}

func hasPrefix(token []byte, prefix string) bool {
	return bytes.HasPrefix(token, []byte(prefix))
}

// normalizeEvent returns token in a form that Bubble Tea parses immediately as exactly one event, whatever follows it.
// ok is false if there is no such form.
func normalizeEvent(token []byte) (event string, ok bool) {
	if content, isPaste := bytes.CutPrefix(token, []byte(ansi.BracketedPasteStart)); isPaste {
		// Bubble Tea parses sequences inside a paste too. ESC or invalid UTF-8 can make it miss the terminator.
		content, isTerminated := bytes.CutSuffix(content, []byte(ansi.BracketedPasteEnd))
		return string(token), isTerminated && !bytes.ContainsAny(content, "\x1b\ufffd")
	}
	n, decodedEvent := new(uv.EventDecoder).Decode(token)
	if _, isUnknown := decodedEvent.(uv.UnknownEvent); isUnknown || n == 0 || n < len(token) {
		return "", false
	}
	if key, isKey := decodedEvent.(uv.KeyPressEvent); isKey && token[0] == ansi.ESC && n <= 2 {
		// Bubble Tea would join Escape or an Alt key to the next event. The kitty encoding is self-delimiting.
		return fmt.Sprintf("%s%d;%du", csiPrefix, key.Code, key.Mod+1), true
	}
	return string(token), true
}
