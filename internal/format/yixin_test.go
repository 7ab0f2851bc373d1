package format_test

import "testing"

func TestYixinMoves(t *testing.T) {
	checkValidGames(t, []gameTest{
		{"row from the top, then column", "10\n12\n2\n0 11\n9 0\n", "12x10 12,10 1,1"},
		{"no moves", "15\r\n15\r\n0\r\n", "15x15"},
		{"padding", "15 \r\n\r\n15\r\n 1\r\n7\t7 \r\n", "15x15 8,8"},
	})
	checkInvalidGames(t, []gameTest{
		{"truncated", "15\n15\n3\n7 7\n8 8\n", "declares 3 moves, but has 2"},
		{"malformed move", "15\n15\n2\n7 7\n8\n", `move 2, "8", is malformed`},
	})
}
