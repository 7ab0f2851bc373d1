package sshserver

import (
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/tictactoe/internal/text"
)

const (
	maxQueuedEvents  = 256
	minEventInterval = time.Millisecond
)

// An inputQueue limits the rate of a guest's input to one event per minEventInterval. An event is a key, a mouse
// report or a paste for the TUI, and a line for the console. The queue delays or drops only whole events, because a
// front end would parse the remainder of a partial one as different input.
type inputQueue struct {
	mu          sync.Mutex
	changed     sync.Cond
	events      []string // events is ordered from oldest to newest.
	isClosed    bool
	unreadBytes string // unreadBytes is the remainder of the event that Read is returning.
}

// startInputQueue runs readEvents on input in the background, and returns a reader of the events that it emits.
func startInputQueue(input io.Reader, readEvents func(input io.Reader, emit func(event string))) *inputQueue {
	q := new(inputQueue)
	q.changed.L = &q.mu
	go func() {
		readEvents(input, q.push)
		q.mu.Lock()
		defer q.mu.Unlock()
		q.isClosed = true
		q.changed.Signal()
	}()
	return q
}

// push appends event without blocking. If the queue is full it drops the middle event, so that the keys typed before
// and after a flood still take effect, and none waits behind more than maxQueuedEvents events.
func (q *inputQueue) push(event string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.events) == maxQueuedEvents {
		q.events = slices.Delete(q.events, maxQueuedEvents/2, maxQueuedEvents/2+1)
	}
	q.events = append(q.events, event)
	q.changed.Signal()
}

// pop waits for the oldest event and removes it. ok is false if the queue is closed and empty.
func (q *inputQueue) pop() (event string, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.events) == 0 {
		if q.isClosed {
			return "", false
		}
		q.changed.Wait()
	}
	event, q.events = q.events[0], q.events[1:]
	return event, true
}

// Read returns bytes of one event only. It must not be called concurrently.
func (q *inputQueue) Read(p []byte) (int, error) {
	if q.unreadBytes == "" {
		event, ok := q.pop()
		if time.Sleep(minEventInterval); !ok {
			return 0, io.EOF
		}
		q.unreadBytes = event
	}
	n := copy(p, q.unreadBytes)
	q.unreadBytes = q.unreadBytes[n:]
	return n, nil
}

// readLines emits each line of input with a final LF, until a read fails.
func readLines(input io.Reader, emit func(line string)) {
	for lineReader := text.NewLineReader(input); ; {
		line, err := lineReader.ReadLine()
		if errors.Is(err, text.ErrLineTooLong) {
			// The console rejects this placeholder as too long, as it would the original line.
			line = strings.Repeat("?", text.MaxLineBytes+1)
		} else if err != nil {
			return
		}
		emit(line + "\n")
	}
}
