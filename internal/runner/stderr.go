package runner

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"sync/atomic"

	"example.com/tictactoe/internal/text"
)

// A stderrRecorder forwards a program's stderr, and retains its last maxRecordedBytes.
type stderrRecorder struct {
	destination io.Writer
	tail        []byte
	// writeSequenceNumber is incremented before and after each forwarded write, so it is odd during a write.
	writeSequenceNumber atomic.Int64
}

const maxRecordedBytes = 4096

// Write never fails, so that a bot does not crash because our own stderr is closed.
func (r *stderrRecorder) Write(p []byte) (int, error) {
	r.tail = append(r.tail, p...)
	r.tail = r.tail[max(0, len(r.tail)-maxRecordedBytes):]
	r.writeSequenceNumber.Add(1)
	_, _ = r.destination.Write(p)
	r.writeSequenceNumber.Add(1)
	return len(p), nil
}

// watchForBlockedWrite returns a function that reports whether a single write has been in progress since this call.
func (r *stderrRecorder) watchForBlockedWrite() func() bool {
	initialSequenceNumber := r.writeSequenceNumber.Load()
	return func() bool {
		return initialSequenceNumber%2 == 1 && r.writeSequenceNumber.Load() == initialSequenceNumber
	}
}

// summarizeCrash returns the last line that names an error or an exception, or else the last line.
func (r *stderrRecorder) summarizeCrash() string {
	output := strings.TrimSpace(string(r.tail))
	pattern := regexp.MustCompile(`(?m)^(Caused by: )?\S*(Error|Exception|panic:|: error:).*`)
	if errorLines := pattern.FindAllString(output, -1); errorLines != nil {
		return errorLines[len(errorLines)-1]
	}
	return output[strings.LastIndex(output, "\n")+1:]
}

// A lineLabeler prefixes each line with a program's name. It writes only whole lines, so that the lines of concurrent
// programs do not mix.
type lineLabeler struct {
	destination io.Writer
	label       string
	partialLine []byte
}

func newLineLabeler(destination io.Writer, name string) *lineLabeler {
	return &lineLabeler{destination: destination, label: text.Sanitize(name) + ": "}
}

func (l *lineLabeler) Write(p []byte) (int, error) {
	var output []byte
	for line := range bytes.Lines(p) {
		if l.partialLine = append(l.partialLine, line...); line[len(line)-1] == '\n' {
			output, l.partialLine = append(append(output, l.label...), l.partialLine...), l.partialLine[:0]
		}
	}
	if output != nil {
		_, _ = l.destination.Write(output)
	}
	if len(l.partialLine) >= maxRecordedBytes {
		l.flush()
	}
	return len(p), nil
}

// flush terminates and writes an incomplete line.
func (l *lineLabeler) flush() {
	if len(l.partialLine) > 0 {
		_, _ = l.Write([]byte("\n"))
	}
}
