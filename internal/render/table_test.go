package render_test

import (
	"testing"

	"example.com/tictactoe/internal/render"
)

func TestFormatTableAlignsWideCharacters(t *testing.T) {
	got := render.FormatTable([][]string{{"bot", "score", "why"}, {"字字字", "5", "a\nb"}}, 0, 2)
	if expected := "bot      score   why\n字字字       5   a b\n"; got != expected {
		t.Errorf("got\n%sexpected\n%s", got, expected)
	}
}
