package text_test

import (
	"strings"
	"testing"

	"example.com/tictactoe/internal/text"
)

func TestWrapBreaksOnlyAtSpacesAfterColumn80(t *testing.T) {
	prefix := strings.Repeat("x", 76)
	for input, expected := range map[string]string{
		prefix + " abc":                  prefix + " abc",
		prefix + " abcd":                 prefix + "\nabcd",
		prefix + " a-b-c":                prefix + "\na-b-c",
		prefix + " X" + text.NBSP + "h8": prefix + "\nX h8",
		prefix + " 字字":                   prefix + "\n字字",
		prefix + prefix:                  prefix + prefix,
	} {
		if got := text.Wrap(input); got != expected {
			t.Errorf("got %q, expected %q", got, expected)
		}
	}
}
