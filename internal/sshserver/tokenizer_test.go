package sshserver

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// decodeEvents passes the input that writeInput writes through the tokenizer, the queue and Bubble Tea's parser, on a
// fake clock. It returns the name of each key, the content of each paste in quotes, and the type of any other event.
func decodeEvents(t *testing.T, writeInput func(io.Writer)) (descriptions []string) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		go func() {
			writeInput(writer)
			_ = writer.Close()
		}()
		ctx, cancel := context.WithTimeout(t.Context(), waitTimeout)
		defer cancel()
		events := make(chan uv.Event, 1<<10)
		parser := uv.NewTerminalReader(startInputQueue(reader, readTerminalEvents), "xterm")
		requireNoError(t, parser.StreamEvents(ctx, events))
		close(events)
		for event := range events {
			switch event := event.(type) {
			case uv.KeyPressEvent:
				descriptions = append(descriptions, event.String())
			case uv.PasteEvent:
				descriptions = append(descriptions, fmt.Sprintf("%q", event.Content))
			case uv.PasteStartEvent, uv.PasteEndEvent:
			default:
				descriptions = append(descriptions, fmt.Sprintf("%T", event))
			}
		}
	})
	return descriptions
}

// writeWithPauses returns a writeInput function for decodeEvents that sleeps for pause after each of chunks.
func writeWithPauses(pause time.Duration, chunks ...string) func(io.Writer) {
	return func(w io.Writer) {
		for _, chunk := range chunks {
			fmt.Fprint(w, chunk)
			time.Sleep(pause)
		}
	}
}

func formatPaste(content string) string {
	return ansi.BracketedPasteStart + content + ansi.BracketedPasteEnd
}

func TestEventsSurvivePauseAtEveryOffset(t *testing.T) {
	t.Parallel()
	input := wheelEvent + wheelEvent + "字\x1b[A\x1bOM\x1b5\x1b\r\x1b[M`55" + formatPaste("5é\x03") +
		"\x1b]11;rgb:1/2/3\x1b\\" + "\x1b[?2027;2$y" + "9"
	expected := []string{
		"uv.MouseWheelEvent", "uv.MouseWheelEvent", "字", "up", "enter", "alt+5", "alt+enter", "uv.MouseWheelEvent",
		`"5é\x03"`, "uv.BackgroundColorEvent", "uv.ModeReportEvent", "9",
	}
	// The offset starts at 2, because a pause after the first byte would make it the Escape key.
	for offset := 2; offset < len(input); offset++ {
		got := decodeEvents(t, writeWithPauses(splitSequenceTimeout/2, input[:offset], input[offset:]))
		if !slices.Equal(got, expected) {
			t.Errorf("pause at offset %d: got %q, expected %q", offset, got, expected)
		}
	}
}

func TestAmbiguousAndMalformedInput(t *testing.T) {
	t.Parallel()
	oversizedNumber := strings.Repeat("5", 3*maxEventBytes)
	for name, test := range map[string]struct{ chunks, expected []string }{
		"Escape, then a key":          {[]string{"\x1b", "5"}, []string{"esc", "5"}},
		"Escape after a burst":        {[]string{wheelEvent + "\x1b", "5"}, []string{"uv.MouseWheelEvent", "esc", "5"}},
		"Escape before a sequence":    {[]string{"\x1b\x1b[A"}, []string{"esc", "up"}},
		"Alt key that starts an OSC":  {[]string{"\x1b]", "5"}, []string{"alt+]", "5"}},
		"long pauses in a CSI":        {[]string{"\x1b[", "<64;4", "5;23M"}, []string{"uv.MouseWheelEvent"}},
		"long pause in a paste":       {[]string{"\x1b[200~4", "5\x1b[201~"}, []string{`"45"`}},
		"oversized paste":             {[]string{formatPaste(oversizedNumber) + "9"}, []string{"9"}},
		"oversized CSI":               {[]string{"\x1b[" + oversizedNumber + "A9"}, []string{"9"}},
		"oversized OSC":               {[]string{"\x1b]" + oversizedNumber + "\a9"}, []string{"9"}},
		"CSI with 40 parameters":      {[]string{"\x1b[" + strings.Repeat("5;", 40) + "A9"}, []string{"9"}},
		"paste with an open OSC":      {[]string{formatPaste("\x1b]5;5") + "9"}, []string{"9"}},
		"paste with invalid UTF-8":    {[]string{formatPaste("\x9d5;5") + "9"}, []string{"9"}},
		"incomplete UTF-8":            {[]string{"\xe99"}, []string{"9"}},
		"Ctrl-C in an open OSC":       {[]string{"\x1b]55\x03"}, []string{"ctrl+c"}},
		"arrow key after an open OSC": {[]string{"\x1b]55\x1b[A"}, []string{"up"}},
	} {
		got := decodeEvents(t, writeWithPauses(2*splitSequenceTimeout, test.chunks...))
		if !slices.Equal(got, test.expected) {
			t.Errorf("%s: got %q, expected %q", name, got, test.expected)
		}
	}
}

func TestQueuedEscapeIsNotJoinedToNextKey(t *testing.T) {
	t.Parallel()
	// Delivering backlogCount queued keys takes longer than the guest takes to type Escape and 5.
	const backlogCount = 200
	backlog := strings.Repeat("z", backlogCount)
	got := decodeEvents(t, writeWithPauses(escapeTimeout+time.Millisecond, backlog, "\x1b", "5"))
	if expected := append(slices.Repeat([]string{"z"}, backlogCount), "esc", "5"); !slices.Equal(got, expected) {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

func TestCtrlCSurvivesRandomInput(t *testing.T) {
	t.Parallel()
	const alphabet = "\x1b\x1b\x1b[[]OPM_\\<;$5~\a\r\xe5\xad\x9b"
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		input := make([]byte, 40)
		for i := range input {
			input[i] = alphabet[rng.IntN(len(alphabet))]
		}
		got := decodeEvents(t, writeWithPauses(0, string(input)+"\x03"))
		if !slices.Contains(got, "ctrl+c") || slices.Contains(got, "uv.UnknownEvent") {
			t.Errorf("input %q: got %q, expected ctrl+c and no unknown event", input, got)
		}
	}
}

func TestTokenizerMemoryIsBounded(t *testing.T) {
	t.Parallel()
	for _, prefix := range []string{ansi.BracketedPasteStart, csiPrefix, "\x1b]"} {
		inputTokenizer := tokenizer{emit: func(event string) { t.Errorf("got event %q, expected none", event) }}
		for _, b := range []byte(prefix + strings.Repeat("5", 10*maxEventBytes)) {
			inputTokenizer.addByte(b)
		}
		if byteCount := len(inputTokenizer.token); byteCount > maxEventBytes {
			t.Errorf("prefix %q: got %d buffered bytes, expected at most %d", prefix, byteCount, maxEventBytes)
		}
	}
}
