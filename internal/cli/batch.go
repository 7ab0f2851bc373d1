package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/text"
)

// A batchReader parses one position per line and passes it to handlePosition. It reports an invalid line on stderr with
// its line number, and continues with the next.
type batchReader struct {
	parse          func(string) (game.Position, error)
	handlePosition func(game.Position) error

	// allowsMultiline accepts a pasted board of several lines, which ends at a blank line or at the next position.
	allowsMultiline bool
	// hasNineColumns is set if --size has nine columns. A line of nine cells is then a row, not a 3x3 position.
	hasNineColumns bool

	pendingRows     []string // pendingRows are the lines of the multiline board being read.
	firstLineNumber int      // firstLineNumber is the input line number of pendingRows[0].
	inputErr        error    // inputErr is errAlreadyReported after any invalid line.
}

// readAll reads in to its end. It returns early if reading or handlePosition fails.
func (b *batchReader) readAll(in io.Reader) error {
	lineReader := text.NewLineReader(text.NewUTF8Reader(in))
	for lineNumber := 1; ; lineNumber++ {
		line, err := lineReader.ReadLine()
		switch {
		case errors.Is(err, io.EOF):
			return cmp.Or(b.flushPendingRows(), b.inputErr)
		case errors.Is(err, text.ErrLineTooLong):
			err = b.handleParseResult(lineNumber, game.Position{}, err)
		case err == nil:
			err = b.processLine(lineNumber, line)
		}
		if err != nil {
			return err
		}
	}
}

func (b *batchReader) processLine(lineNumber int, line string) error {
	if line == "" {
		return b.flushPendingRows()
	}
	p, parseErr := b.parse(line)
	if b.allowsMultiline && b.isBoardFragment(line, parseErr) && len(b.pendingRows) <= 2*game.MaxSide {
		if b.pendingRows == nil {
			b.firstLineNumber = lineNumber
		}
		b.pendingRows = append(b.pendingRows, line)
		return nil
	}
	return cmp.Or(b.flushPendingRows(), b.handleParseResult(lineNumber, p, parseErr))
}

// isBoardFragment reports whether line is part of a multiline board. parseErr is the error of parsing line alone.
func (b *batchReader) isBoardFragment(line string, parseErr error) bool {
	hasUnclosedBracket := func(s string) bool { return strings.Count(s, "[") > strings.Count(s, "]") }
	if hasUnclosedBracket(strings.Join(b.pendingRows, "")) || hasUnclosedBracket(line) {
		return true
	}
	if parseErr == nil {
		// Nine dashes parse as an empty 3x3 board, but below a row that contains "|" they are a row separator.
		followsGridRow := b.pendingRows != nil && strings.Contains(b.pendingRows[0], "|")
		return followsGridRow && strings.Trim(line, "-_") == ""
	}
	startsBoard := strings.ContainsAny(line[:1], "[{+") || strings.Contains(line, "─")
	return errors.Is(parseErr, game.ErrOneRow) || b.pendingRows != nil || startsBoard || b.hasNineColumns
}

// flushPendingRows parses the pending rows as one board. If they do not resemble a board, it reports each invalid row
// separately.
func (b *batchReader) flushPendingRows() error {
	rows := b.pendingRows
	b.pendingRows = nil
	if rows == nil {
		return nil
	}
	p, err := b.parse(strings.Join(rows, "\n"))
	isLikelyBoard := len(rows) >= game.MinSide && b.isSingleRow(rows[0]) && b.isSingleRow(rows[len(rows)-1])
	if err == nil || isLikelyBoard {
		return b.handleParseResult(b.firstLineNumber, p, err)
	}
	for i, row := range rows {
		if _, rowErr := b.parse(row); rowErr != nil {
			b.reportInvalidLine(b.firstLineNumber+i, rowErr)
		}
	}
	return nil
}

func (b *batchReader) isSingleRow(line string) bool {
	_, err := b.parse(line)
	return errors.Is(err, game.ErrOneRow)
}

// handleParseResult reports parseErr if it is not nil, and otherwise passes p to handlePosition.
func (b *batchReader) handleParseResult(lineNumber int, p game.Position, parseErr error) error {
	if parseErr != nil {
		b.reportInvalidLine(lineNumber, parseErr)
		return nil
	}
	return b.handlePosition(p)
}

func (b *batchReader) reportInvalidLine(lineNumber int, err error) {
	printError(os.Stderr, fmt.Errorf("line %d: %w", lineNumber, err))
	b.inputErr = errAlreadyReported
}
