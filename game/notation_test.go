package game_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/tictactoe/game"
)

var cellTests = []struct {
	text     string
	expected game.Cell
	err      error
}{
	{"5", 5, nil}, {" 5 ", 5, nil}, {"05", 5, nil}, {"b2", 5, nil}, {"B2", 5, nil}, {"c1", 3, nil},
	{"2 3", 6, nil}, {"2,3", 6, nil}, {"2 , 3", 6, nil}, {"2\t3", 6, nil},
	{"0", 0, game.ErrOffBoard}, {"-1", 0, game.ErrOffBoard}, {"10", 0, game.ErrOffBoard}, {"d1", 0, game.ErrOffBoard},
	{"z1", 0, game.ErrOffBoard},
	{"a0", 0, game.ErrOffBoard}, {"1 4", 0, game.ErrOffBoard}, {"0 1", 0, game.ErrOffBoard},
	{"99999999999999999999999", 0, game.ErrOffBoard}, {"18446744073709551621", 0, game.ErrOffBoard},
	{"-9223372036854775808 1", 0, game.ErrOffBoard},
	{"", 0, game.ErrNotCell}, {"a", 0, game.ErrNotCell}, {"hello", 0, game.ErrNotCell}, {"1.5", 0, game.ErrNotCell},
	{"05x", 0, game.ErrNotCell}, {"1 2 3", 0, game.ErrNotCell}, {"1,", 0, game.ErrNotCell},
	{"\xff", 0, game.ErrNotCell},
	{"99999999999999999999999x", 0, game.ErrNotCell},
}

func TestParseCell(t *testing.T) {
	for _, test := range cellTests {
		got, err := game.Classic().ParseCell(test.text)
		if !errors.Is(err, test.err) || err == nil && got != test.expected {
			t.Errorf("%q: got %v and %v, expected %v and %v", test.text, got, err, test.expected, test.err)
		}
	}
}

func FuzzParseCell(f *testing.F) {
	for _, test := range cellTests {
		f.Add(test.text)
	}
	shape := game.Sized(19, 7)
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := shape.ParseCell(text); err == nil {
			if reparsed, err := shape.ParseCell(shape.Coordinates(c)); err != nil || reparsed != c {
				t.Errorf("%q: got %v and error %v after a round trip, expected %v", text, reparsed, err, c)
			}
		}
	})
}

func TestParseSize(t *testing.T) {
	for text, expected := range map[string]game.Shape{
		"3": {3, 3, 3, false}, "4": {4, 4, 4, false}, "9x3": {9, 3, 3, false}, "6X5": {6, 5, 4, false},
		"6": {6, 6, 4, false}, "7 x 7": {7, 7, 5, false}, "19": {19, 19, 5, false},
	} {
		if got, err := game.ParseSize(text); got != expected || err != nil {
			t.Errorf("%q: got %v and %v, expected %v", text, got, err, expected)
		}
	}
	for _, text := range []string{"", "2", "21", "3x2", "x", "3x", "4x4x4", "-3", "99999999999999999999"} {
		if _, err := game.ParseSize(text); err == nil || !strings.Contains(err.Error(), "from 3 to 20") {
			t.Errorf("%q: got %v, expected an error with the limits", text, err)
		}
	}
	for _, text := range []string{"4xfour", "fourx4"} {
		if _, err := game.ParseSize(text); err == nil || !strings.Contains(err.Error(), "is not a size") {
			t.Errorf("%q: got %v, expected a syntax error", text, err)
		}
	}
}

var validPositions = map[string]string{
	"X.O/.X./... O 3":     "X.O/.X./... O 3",
	"x-0/_x_/---":         "X.O/.X./... O 3",
	"x.o .x. ...":         "X.O/.X./... O 3",
	"X.O.X....":           "X.O/.X./... O 3",
	"  XO.......  o ":     "XO./.../... O 3",
	"O../.../...":         "O../.../... X 3",
	"..../..../..../....": "..../..../..../.... X 4",
	"XXX/OO./O..":         "XXX/OO./O.. O 3",
	"OOO/XX./X..":         "OOO/XX./X.. X 3",
}

var invalidPositions = map[string]string{
	"":                          "a position is",
	".../.../... X 3 3":         "separators are inconsistent",
	"1,0,-1,0,0,0,0,0,0":        "ambiguous",
	"[[0,0,0],[0,1,0],[0,0,0]]": "ambiguous",
	"x,0,b,b,b,b,b,b,b":         "ambiguous",
	"XO...... X":                "9 cells, not 8",
	"XO.,... X..":               "separators are inconsistent",
	"x,o,b,b,x,b,b,b":           "9 cells, not 8",
	"x o -\n- x\n- - -":         "row 2 has 2 cells",
	"XX./.../...":               "take turns",
	"X../.../... X":             "can't be X's turn",
	"XXX/OOO/...":               "both sides have won",
	"XXX/OO./O.. X":             "X has won",
	"OOO/XX./X.. O":             "O has won",
	"OO./.../...":               "take turns",
	"X../../...":                "row 2 has 2 cells",
	"........":                  "9 cells, not 8",
	"..?/.../...":               "'?' is not a cell",
	".../.../... Z":             "X or O",
	".../.../... .":             "X or O",
	".../.../... X 4":           "can't connect 4",
	".../.../... X no":          "must be a number",
	"../..":                     "from 3 to 20",
	"/":                         "from 3 to 20",
}

var pastedPositions = []string{
	`[["X","O",None],[None,"X",None],[None,None,None]]`, `[['X', 'O', ' '], ['', 'X', ''], ['-', '-', '-']] O 3`,
	"[['X' 'O' ' ']\n [' ' 'X' ' ']\n [' ' ' ' ' ']]", `["x", "o", null, null, "x", null, null, null, null]`,
	`{{'X','O','_'},{'_','X','_'},{'_','_','_'}};`,
	"x,o,b,b,x,b,b,b,b", "X,O,,,X,,,,", "X O .; . X .; . . .", "X O . . X . . . .", "xo. .x. ... o",
	`["XO.", ".X.", "..."]`, "X,O,3,4,X,6,7,8,9",
	"XO.\r\n.X.\r\n...\r\n", "xo-\n-x-\n---\nO", "X|O|_\n_|X|_\n_|_|_",
	" X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   |   ",
	"+---+---+---+\n| X | O |   |\n|   | X |   |\n|   |   |   |\n+---+---+---+",
}

func TestParsePositionFromPastedBoard(t *testing.T) {
	for _, text := range pastedPositions {
		if got, err := game.ParsePosition(text); err != nil || got.String() != "XO./.X./... O 3" {
			t.Errorf("%q: got %q and error %v, expected XO./.X./... O 3", text, got, err)
		}
	}
}

func TestParsePosition(t *testing.T) {
	for text, expected := range validPositions {
		if got, err := game.ParsePosition(text); err != nil || got.String() != expected {
			t.Errorf("%q: got %q and %v, expected %q", text, got, err, expected)
		}
	}
	for text, expected := range invalidPositions {
		if _, err := game.ParsePosition(text); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: got %v, expected an error with %q", text, err, expected)
		}
	}
}

func TestParsePositionUnderRule(t *testing.T) {
	for _, test := range []struct {
		text     string
		rule     game.Shape
		expected string // expected is a suffix of the position's String, or of the error.
	}{
		{"..../..../.... X", game.Shape{Connect: 4}, "X 4"},
		{"..../..../.... X", game.Shape{Exact: true}, "X =3"},
		{"..../..../.... X =3", game.Shape{Connect: 3, Exact: true}, "X =3"},
		{"..../..../.... X 3", game.Shape{Connect: 4}, "but 4 was requested"},
		{"..../..../.... X 3", game.Shape{Exact: true}, "write =3"},
		// No overline fits on this board, so Exact does not change the rules.
		{"..../..../.... X 4", game.Shape{Exact: true}, "X 4"},
	} {
		p, err := game.ParsePositionUnder(test.text, test.rule)
		got := p.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, test.expected) {
			t.Errorf("%q under %+v: got %q, expected it to end in %q", test.text, test.rule, got, test.expected)
		}
	}
}

func FuzzParsePosition(f *testing.F) {
	for _, text := range pastedPositions {
		f.Add(text)
	}
	for _, seeds := range []map[string]string{validPositions, invalidPositions} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := game.ParsePosition(text); err == nil {
			if reparsed, err := game.ParsePosition(p.String()); reparsed != p {
				t.Errorf("%q: got %v and error %v after a round trip, expected %v", text, reparsed, err, p)
			}
		}
	})
}

func TestParsePositionKeepsBlankEdgeCells(t *testing.T) {
	got, err := game.ParsePosition(" |X|O| | \n" + strings.Repeat(" | | | | \n", 4))
	if err != nil || got.Shape() != game.Sized(5, 5) {
		t.Errorf("got %v and error %v, expected a 5x5 board", got, err)
	}
}
