package format_test

import "testing"

func TestRECMoves(t *testing.T) {
	checkValidGames(t, []gameTest{
		{"column then row, from 0", "a.exe\nb.exe\n0,4,0\n19,0,25\n", "20x20 1,5 20,1"},
		{"error code and padding", "a.exe\r\n17\r\n 3, 4, 0 \r\n\r\n-1\r\n", "20x20 4,5"},
	})
	checkInvalidGames(t, []gameTest{
		{"truncated move", "a.exe\nb.exe\n3,4,0\n5,\n", `move 2, "5,", is malformed`},
		{"number between moves", "a.exe\nb.exe\n3,4,0\n5\n6,7,0", `move 2, "5", is malformed`},
	})
}
