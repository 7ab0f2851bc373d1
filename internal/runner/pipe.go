package runner

import (
	"bytes"
	"io"
	"sync/atomic"
	"time"
)

// An outputPipe is the read end of a program's stdout.
//
// A program flushes each answer, and waking the reader for each costs more CPU time than a fast bot needs for the
// answer. While many answers are outstanding, the reader therefore sleeps between reads.
type outputPipe struct {
	io.ReadCloser
	expectedLineCount atomic.Int64
}

// expectLines announces how many lines the program is about to print.
func (p *outputPipe) expectLines(lineCount int) {
	p.expectedLineCount.Store(int64(lineCount))
}

func (p *outputPipe) Read(buffer []byte) (int, error) {
	const minLinesForDelay = 100
	// delayPerLine is a little less than a fast Python bot needs for one answer.
	const delayPerLine = 4 * time.Microsecond
	if lineCount := p.expectedLineCount.Load(); lineCount >= minLinesForDelay {
		time.Sleep(time.Duration(lineCount) * delayPerLine)
	}
	byteCount, err := p.ReadCloser.Read(buffer)
	p.expectedLineCount.Add(-int64(bytes.Count(buffer[:byteCount], []byte("\n"))))
	return byteCount, err
}
