// Package text reads and sanitizes untrusted text from users, files and bots, and formats English lists and counts.
package text

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the maximum length of a line that a LineReader returns. A 20x20 position takes 424 bytes.
const MaxLineBytes = 4096

// ErrLineTooLong is returned for a line longer than MaxLineBytes. The next read continues at the following line.
var ErrLineTooLong = errors.New("that line is too long: the limit is " + strconv.Itoa(MaxLineBytes) + " bytes")

// A LineReader reads lines that end in LF, CRLF or CR, in bounded memory. Package bufio cannot do that:
// Reader.ReadLine does not treat a lone CR as a line ending, and Scanner cannot continue after an overlong line.
type LineReader struct {
	in           *bufio.Reader
	lineBuffer   []byte
	lastByteIsCR bool // If lastByteIsCR is set, a following LF completes a CRLF and does not end another line.
	isDiscarding bool // isDiscarding is set while the reader skips the remainder of an overlong line.
}

// NewLineReader returns a LineReader that reads from in.
func NewLineReader(in io.Reader) *LineReader {
	return &LineReader{in: bufio.NewReader(in)}
}

// ReadLine returns the next line without its byte order mark and its surrounding white space.
// After the last line, it returns io.EOF.
func (r *LineReader) ReadLine() (string, error) {
	for r.lineBuffer = r.lineBuffer[:0]; len(r.lineBuffer) <= MaxLineBytes; {
		b, err := r.in.ReadByte()
		if err != nil {
			if errors.Is(err, io.EOF) && len(r.lineBuffer) > 0 {
				return trimLine(r.lineBuffer), nil
			}
			return "", err
		}
		completesCRLF := b == '\n' && r.lastByteIsCR
		r.lastByteIsCR = b == '\r'
		switch isLineEnding := b == '\n' || b == '\r'; {
		case completesCRLF:
		case r.isDiscarding:
			r.isDiscarding = !isLineEnding
		case isLineEnding:
			return trimLine(r.lineBuffer), nil
		default:
			r.lineBuffer = append(r.lineBuffer, b)
		}
	}
	r.isDiscarding = true
	return "", ErrLineTooLong
}

// PeekBuffered returns up to 256 bytes of the buffered input that ReadLine has not yet returned. It never blocks.
func (r *LineReader) PeekBuffered() string {
	const maxPeekBytes = 256
	// Peek cannot fail, because the bytes are already buffered.
	unreadBytes, _ := r.in.Peek(min(r.in.Buffered(), maxPeekBytes))
	return trimLine(unreadBytes)
}

func trimLine(line []byte) string {
	return strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff"))
}

// NewUTF8Reader returns a reader that converts in to UTF-8 if it begins with a UTF-8 or UTF-16 byte order mark.
// Input without a byte order mark passes through unchanged.
func NewUTF8Reader(in io.Reader) io.Reader {
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop))
}
