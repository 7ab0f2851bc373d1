package render

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/tictactoe/internal/analysis"
)

// A ProgressLine is a status line on a terminal that is redrawn during a long job. Other output is written through the
// ProgressLine, which erases the status first so that the two never share a line.
type ProgressLine struct {
	out        io.Writer
	isTerminal bool

	mu             sync.Mutex
	statusWidth    int  // statusWidth is the width of the status on the screen, or 0 if none is shown.
	hasPartialLine bool // hasPartialLine is set if the last output did not end with a line feed.
}

// NewProgressLine returns a ProgressLine that writes to out. Unless isTerminal is set, it only forwards other output.
func NewProgressLine(out io.Writer, isTerminal bool) *ProgressLine {
	return &ProgressLine{out: out, isTerminal: isTerminal}
}

// Write erases the status and writes output.
func (p *ProgressLine) Write(output []byte) (int, error) {
	return p.WrapWriter(p.out).Write(output)
}

// WrapWriter returns a writer that erases the status before each write to out, which may share the terminal.
func (p *ProgressLine) WrapWriter(out io.Writer) io.Writer {
	return statusErasingWriter{p, out}
}

type statusErasingWriter struct {
	progressLine *ProgressLine
	out          io.Writer
}

func (w statusErasingWriter) Write(output []byte) (int, error) {
	w.progressLine.mu.Lock()
	defer w.progressLine.mu.Unlock()
	if len(output) > 0 {
		w.progressLine.eraseLocked()
		w.progressLine.hasPartialLine = output[len(output)-1] != '\n'
	}
	return w.out.Write(output)
}

// Start periodically draws the result of formatStatus and the elapsed time, until stop is called. It draws nothing
// during the first 250 ms, for an empty status, or if p is nil. formatStatus is called from another goroutine.
func (p *ProgressLine) Start(formatStatus func() string) (stop func()) {
	if p == nil || !p.isTerminal {
		return func() {}
	}
	const redrawInterval = 250 * time.Millisecond
	startTime, stopChannel := time.Now(), make(chan struct{})
	var redrawLoop sync.WaitGroup
	redrawLoop.Go(func() {
		for {
			select {
			case <-time.After(redrawInterval):
				if status := formatStatus(); status != "" {
					p.drawStatus(fmt.Sprintf("%s (%s)", status, time.Since(startTime).Truncate(time.Second)))
				}
			case <-stopChannel:
				return
			}
		}
	})
	return func() {
		close(stopChannel)
		redrawLoop.Wait()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.eraseLocked()
	}
}

// StartReview is [ProgressLine.Start] for a review. The status shows the last value passed to onProgress.
func (p *ProgressLine) StartReview() (onProgress func(analysis.Progress), stop func()) {
	var latestProgress atomic.Pointer[analysis.Progress]
	onProgress = func(progress analysis.Progress) { latestProgress.Store(&progress) }
	onProgress(analysis.Progress{})
	return onProgress, p.Start(func() string { return FormatReviewProgress(*latestProgress.Load()) })
}

// FormatReviewProgress returns the status of a running review, as in "Reviewing the game: 40%".
func FormatReviewProgress(progress analysis.Progress) string {
	return fmt.Sprintf("Reviewing the game: %d%% done", progress.Percent())
}

// FormatSearchProgress returns the status of a running solve or analyze command.
func FormatSearchProgress(nodeCount int64) string {
	return fmt.Sprintf("Searching: %d positions so far", nodeCount)
}

func (p *ProgressLine) drawStatus(status string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.hasPartialLine {
		p.statusWidth = max(p.statusWidth, len(status))
		fmt.Fprintf(p.out, "\r%-*s", p.statusWidth, status)
	}
}

// eraseLocked overwrites the status with spaces, including the "^C" that a terminal may have echoed after it.
// The caller must hold p.mu.
func (p *ProgressLine) eraseLocked() {
	if p.statusWidth > 0 {
		fmt.Fprint(p.out, "\r", strings.Repeat(" ", p.statusWidth+len("^C")), "\r")
		p.statusWidth = 0
	}
}
