package text

import (
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Sanitize makes s safe to print on a terminal. It replaces invalid UTF-8, bidirectional controls, and control
// characters other than line feed and tab with U+FFFD.
func Sanitize(s string) string {
	return strings.Map(sanitizeRune, s)
}

// NewSanitizingWriter returns a writer that removes carriage returns, applies [Sanitize] and writes the result to w.
func NewSanitizingWriter(w io.Writer) io.WriteCloser {
	removeCR := runes.Remove(runes.Predicate(func(r rune) bool { return r == '\r' }))
	return transform.NewWriter(w, transform.Chain(removeCR, runes.Map(sanitizeRune)))
}

func sanitizeRune(r rune) rune {
	if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
		return unicode.ReplacementChar
	}
	return r
}
