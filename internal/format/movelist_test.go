package format_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/tictactoe/internal/format"
)

func TestNormalizeMoveList(t *testing.T) {
	for _, test := range []struct {
		name, list, expectedMoves string
		expectedResult            format.Result
	}{
		{"case and BOM", "\ufeff G7 H8 ", "g7 h8", format.NoResult},
		{"numbered turns", "1. g7 h8 2. g8", "g7 h8 g8", format.NoResult},
		{"numbers without spaces", "1.g7 2...h8", "g7 h8", format.NoResult},
		{"numbers from 4", "4) g7 5: h8", "g7 h8", format.NoResult},
		{"numbered cell numbers", "1)97 3)113", "97 113", format.NoResult},
		{"dot and space from 4", "4. 97 9. 113", "97 113", format.NoResult},
		{"numbers out of sequence", "4.97 9.113", "4.97 9.113", format.NoResult},
		{"tuples", "(7, 1) (8, 2)", "(7, 1) (8, 2)", format.NoResult},
		{"first player wins", "g7 1-0", "g7", format.BlackWins},
		{"second player wins", "g7\n0-1\n", "g7", format.WhiteWins},
		{"draw", "g7 1/2-1/2", "g7", format.Draw},
		{"draw with fractions", "g7 ½-½", "g7", format.Draw},
		{"unfinished", "g7 *", "g7", format.NoResult},
		{"result without a space", "g1-0", "g1-0", format.NoResult},
		{"colour swap", "a1 a2 a3 black a4 0-1", "a1 a2 a3 a4", format.BlackWins},
		{"colour choice and pass", "a1 a2 a3 white -- a4 0-1", "a1 a2 a3 a4", format.WhiteWins},
		{"swap after five moves", "a1 a2 a3 a4 a5 white a6 1-0", "a1 a2 a3 a4 a5 a6", format.WhiteWins},
		{"pass after six moves", "a1 a2 a3 a4 a5 a6 -- a7 1-0", "a1 a2 a3 a4 a5 a6 a7", format.BlackWins},
	} {
		moves, result := format.NormalizeMoveList(test.list)
		moves = strings.Join(strings.Fields(moves), " ")
		if moves != test.expectedMoves || result != test.expectedResult {
			t.Errorf("%s: got %q and result %v, expected %q and %v",
				test.name, moves, result, test.expectedMoves, test.expectedResult)
		}
	}
}

func TestAreMoveNumbers(t *testing.T) {
	for numbers, expected := range map[string]bool{
		"1": true, "1 2 3": true, "1 3 5": true, "2 3 4": false, "1 2 4": false, "1 4 7": false, "0 1 2": false,
	} {
		if got := format.AreMoveNumbers(strings.Fields(numbers)); got != expected {
			t.Errorf("%s: got %v, expected %v", numbers, got, expected)
		}
	}
}

func TestSplitMoveLists(t *testing.T) {
	for text, expected := range map[string][]string{
		" \n":                        nil,
		"g7h8\r\n \r\nc3\rd4\n":      {"g7h8", "c3", "d4"},
		"1. g7 h8\n 2. g8\n1. c3":    {"1. g7 h8\n 2. g8", "1. c3"},
		"9) g7\n10) h8\n11: g8\n2,3": {"9) g7\n10) h8\n11: g8", "2,3"},
	} {
		if got := format.SplitMoveLists(text); !slices.Equal(got, expected) {
			t.Errorf("%q: got %q, expected %q", text, got, expected)
		}
	}
}

func TestParseOffsets(t *testing.T) {
	for _, test := range []struct {
		line, expectedMoves string
		isUnambiguous       bool
	}{
		{"0,0", "11,8", true},
		{"-10,-7, 9,7,", "1,1 20,15", true},
		{" +2 , 1  3,4", "13,9 14,12", true},
		{"2,1,3,4", "13,9 14,12", false},
		{"2,1, 10,4", "13,9 21,12", false},
		{"2,1 3,4", "", false},
		{"-2,1,3", "", false},
		{"g7", "", false},
	} {
		moves, isUnambiguous := format.ParseOffsets(test.line, 20, 15)
		if formatMoves(moves) != test.expectedMoves || isUnambiguous != test.isUnambiguous {
			t.Errorf("%q: got %q and %v, expected %q and %v",
				test.line, formatMoves(moves), isUnambiguous, test.expectedMoves, test.isUnambiguous)
		}
	}
}
