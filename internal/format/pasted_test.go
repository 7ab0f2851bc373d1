package format_test

import (
	"errors"
	"testing"

	"example.com/tictactoe/internal/format"
)

func TestNormalizePastedBoard(t *testing.T) {
	const board = "O.X/.X./..O"
	for _, test := range []struct{ name, text, expected string }{
		{"Python lists", `[["O", None, "X"], [None, "X", None], [None, None, "O"]]`, board},
		{"named empty cells", "o,null,x;nil,x,EMPTY;b,·,o", board},
		{"quoted blanks", `(('O', '', 'X'), (' ', 'X', ''), ('-', '_', 'O'))`, board},
		{"quoted rows", "{\"O X\",\n\" X \",\n\"  O\",\n}", board},
		{"trailing commas", "[\n[O, _, X],\n[_, X, _],\n[_, _, O],\n]", board},
		{"CSV", "O,,X\r\n,X,\r\n,,O\r\n", board},
		{"CSV with an empty row", "O,,X\n,,\n,,O", "O.X/.../..O"},
		{"spaces, BOM and CR", "\ufeffo - x\r- x -\r- - o", board},
		{"cell numbers", "O 2 X\n4 X 6\n7 8 O", board},
		{"ASCII grid", "O |   | X\n--+---+--\n  | X |  \n=========\n  |   | O", board},
		{"box drawing", "┌─┬─┬─┐\n│O│ │X│\n├─┼─┼─┤\n│ │X│ │\n│ │ │O│\n└─┴─┴─┘", board},
		{"dashes are cells without bars", "o-x\n---\n--o", "O.X/.../..O"},
		{"blank edge cells", " |X|O| \n | | | \n |O| | \n | |X| ", ".XO./..../.O../..X."},
		{"blank edges on 5x5", "|X|||\n||||\n||O||\n||||\n||||", ".X.../...../..O../...../....."},
		{"flat list", "o . x . x . . . o", "O.X.X...O"},
		{"screen reader", "Row 1: 1 is O, 2 is free, 3 is X.\nRow 2: 4 is free, 5 is X, 6 is free.\n" +
			"Row 3: 7 and 8 are free, 9 is O.", "o.x.x...o"},
	} {
		if got, err := format.NormalizePastedBoard(test.text); err != nil || got != test.expected {
			t.Errorf("%s: got %q and error %v, expected %q", test.name, got, err, test.expected)
		}
	}
}

func TestNormalizePastedBoardErrors(t *testing.T) {
	for text, expected := range map[string]string{
		"o,0,x":                          "numbers such as 0 are ambiguous",
		"1,2,4":                          "numbers such as 4 are ambiguous",
		"o,?,x":                          `"?" is not a cell`,
		"o.x, .x":                        "separators are inconsistent",
		"Row 1: 1 is X.\nRow 2: 4 is O.": "not 2 rows",
		"Row 1: 1 is X.\nRow 2: 5 is O.\nRow 3: 9 is X.": "only a 3x3 board",
	} {
		_, err := format.NormalizePastedBoard(text)
		checkErrorContains(t, text, err, expected)
	}
	if _, err := format.NormalizePastedBoard("Row 1: 1 is X."); !errors.Is(err, format.ErrOneRow) {
		t.Errorf("got %v, expected ErrOneRow", err)
	}
}
