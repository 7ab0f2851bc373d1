package render_test

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

// markErrorByInput maps a pair of marks to a substring of its validation error, or to "" if the pair is valid.
var markErrorByInput = map[string]string{
	"A,B": "", "O,X": "", "0,o": "", "x,X": "", "é,字": "", "e\u0301,🐱": "", "👨‍👩‍👧,🇳🇴": "", "❤️,#": "", "A , B": "",
	",,A": "", "A,,": "",
	"A":                         "two marks",
	"A,":                        "two marks",
	",A":                        "blank",
	"AB,C":                      "one character",
	"A,B,C":                     "one character",
	"A,A":                       "different",
	"é,e\u0301":                 "different",
	"❤,❤️":                      "different",
	"\u200b,A":                  "invisible",
	"\u3164,A":                  "invisible",
	"\u2800,A":                  "invisible",
	"\u0301,A":                  "invisible",
	"\U00011a84,A":              "joins",
	"🏽,A":                       "joins",
	"\u0903,A":                  "joins",
	"\x1b,A":                    "control",
	"\u009b,A":                  "control",
	"\xff,A":                    "UTF-8",
	"5,A":                       "empty cell",
	"A,-":                       "empty cell",
	session.EmptyCellDot + ",A": "empty cell",
	"A\u202e,B":                 "one character",
	"A,\u3000":                  "two marks",

	"A,e" + strings.Repeat("\u0301", 100): "one character",
}

func TestParseMarksValidation(t *testing.T) {
	for input, expectedError := range markErrorByInput {
		_, err := session.ParseMarks(input)
		if (err == nil) != (expectedError == "") || err != nil && !strings.Contains(err.Error(), expectedError) {
			t.Errorf("%q: got the error %v, expected %q", input, err, expectedError)
		}
	}
}

func FuzzValidMarksKeepGridAligned(f *testing.F) {
	for input := range markErrorByInput {
		f.Add(input)
	}
	view := render.NewBoardView(gametest.ParsePosition(f, "XO./..X/O.."), game.NoCell)
	f.Fuzz(func(t *testing.T, input string) {
		marks, err := session.ParseMarks(input)
		if err != nil {
			return
		}
		board := render.Options{Shape: game.Classic(), Style: session.Grid, Marks: marks}.FormatBoard(view)
		for line := range strings.Lines(strings.ReplaceAll(board, "+", "|")) {
			cells := strings.Split(line, "|")
			if len(cells) == 3 && (ansi.StringWidth(cells[0]) != 5 || ansi.StringWidth(cells[1]) != 5) {
				t.Errorf("%q: expected cells of width 5, got:\n%s", input, board)
			}
		}
		if ansi.Strip(board) != board {
			t.Errorf("%q: got %q, expected no escape sequence", input, board)
		}
	})
}
