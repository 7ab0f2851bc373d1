package text_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/tictactoe/internal/text"
)

func readAllLines(in io.Reader) []string {
	var lines []string
	for reader := text.NewLineReader(in); ; {
		line, err := reader.ReadLine()
		if errors.Is(err, text.ErrLineTooLong) {
			line = "(too long)"
		} else if err != nil {
			return lines
		}
		lines = append(lines, line)
	}
}

func TestReadLineHandlesLineEndingsAndOverlongLines(t *testing.T) {
	longestLine := strings.Repeat("x", text.MaxLineBytes)
	for input, expected := range map[string][]string{
		"":                             nil,
		"a\nb":                         {"a", "b"},
		"a\r\n\r\nb\r\n":               {"a", "", "b"},
		"a\rb\r":                       {"a", "b"},
		"\ufeff \ta\u00a0\n":           {"a"},
		longestLine + "\nb":            {longestLine, "b"},
		longestLine + "x\r\nb":         {"(too long)", "b"},
		strings.Repeat(longestLine, 3): {"(too long)"},
	} {
		if got := readAllLines(iotest.OneByteReader(strings.NewReader(input))); !slices.Equal(got, expected) {
			t.Errorf("%.20q: got %.20q, expected %.20q", input, got, expected)
		}
	}
}
