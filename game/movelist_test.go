package game_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tictactoe/game"
)

func TestParseMovesDisambiguatesNumbers(t *testing.T) {
	const ambiguousPairs, ambiguousMoveNumbers = "or rows and columns", "or the numbers of moves"
	for _, test := range []struct {
		cols, rows     int
		text, expected string // expected is the formatted moves, or a substring of the error.
	}{
		{3, 3, "1", "[1]"},
		{3, 3, "1 b2", "[1 5]"},
		{3, 3, "1 b2 9", "[1 5 9]"},
		{3, 3, "1 b2 2 c3", ambiguousMoveNumbers},
		{15, 15, "1 h8", "[113]"},
		{15, 15, "1 113 2", "[1 113 2]"},
		{10, 10, "2,3", "[2 3]"},
		{11, 10, "2,3", ambiguousPairs},
		{10, 11, "2,3", ambiguousPairs},
		{9, 9, ",2,3 4,5", "[12 32]"},
		{9, 9, "2;3\r\n4;5\r\n", "[12 32]"},
		{9, 9, "2, 3; 4, 5", "[12 32]"},
		{9, 9, "2;3;4;5", "[2 3 4 5]"},
		{9, 9, "2;\n3;\n4;\n5;", "[2 3 4 5]"},
		{9, 9, "2;3\n4", ambiguousPairs},
	} {
		record, err := game.Sized(test.cols, test.rows).ParseMoves(test.text)
		if err == nil && fmt.Sprint(record.Moves) != test.expected ||
			err != nil && !strings.Contains(err.Error(), test.expected) {
			t.Errorf("%q on %dx%d: got %v and error %v, expected %s",
				test.text, test.cols, test.rows, record.Moves, err, test.expected)
		}
	}
}
