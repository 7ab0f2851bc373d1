package runner

import (
	"errors"
	"io"

	"example.com/tictactoe/internal/text"
)

// A Line is a non-blank line of a program's stdout.
type Line struct {
	Text string
	// ExceedsLimit is set, with no Text, for an overlong line or for maxBlankLines consecutive blank ones.
	ExceedsLimit bool
	trailingText string // trailingText is the output that was already buffered after this line.
}

const maxBlankLines = 100

// readLines must be the only reader of output. It closes the returned channel at EOF, or when stop is closed.
func readLines(output io.Reader, stop <-chan struct{}) <-chan Line {
	lines, reader := make(chan Line, MaxBatchSize), text.NewLineReader(output)
	go func() {
		defer close(lines)
		for {
			line, err := readNonBlankLine(reader)
			if err != nil {
				return
			}
			select {
			case lines <- line:
			case <-stop:
				return
			}
		}
	}()
	return lines
}

func readNonBlankLine(reader *text.LineReader) (Line, error) {
	for range maxBlankLines {
		content, err := reader.ReadLine()
		if errors.Is(err, text.ErrLineTooLong) {
			break
		}
		if err != nil || content != "" {
			return Line{Text: content, trailingText: reader.PeekBuffered()}, err
		}
	}
	return Line{ExceedsLimit: true}, nil
}
