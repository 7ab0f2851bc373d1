package text_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"

	"example.com/tictactoe/internal/text"
)

func FuzzSanitize(f *testing.F) {
	for _, seed := range []string{"plain é\n", "\x1b[2J", "\x9b2J", "\u009b2J", "a\rb\x07", "\u202eabc", "\xe5\xad"} {
		f.Add(seed)
	}
	isUnsafe := func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r)
	}
	f.Fuzz(func(t *testing.T, input string) {
		var writerOutput strings.Builder
		writer := text.NewSanitizingWriter(&writerOutput)
		_, copyErr := io.Copy(writer, iotest.OneByteReader(strings.NewReader(input)))
		if err := errors.Join(copyErr, writer.Close()); err != nil {
			t.Fatal(err)
		}
		for _, got := range []string{text.Sanitize(input), writerOutput.String()} {
			if !utf8.ValidString(got) || strings.ContainsFunc(got, isUnsafe) {
				t.Errorf("%q: got %q, expected valid UTF-8 without control characters", input, got)
			}
		}
	})
}
