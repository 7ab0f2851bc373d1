package game_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/tictactoe/game"
)

const psqRecord = "Piskvorky 15x12, 11:11, 0\n6,8,1\n5,7,46779\n4,9,0\npbrain-one.exe\nTwo.ZIP\n-1\n"

// equivalentRecords all contain the moves f8, e7 and d9.
var equivalentRecords = []string{
	"f8e7d9", "F8 E7 D9", "f8,e7,d9", "f 8, e 7, d 9", "111,95,124", "111 95 124", "[111, 95, 124]",
	"111\r\n95\r\n\r\n124\r\n", "\ufeff111, 95,  124 ",
	"8,6 7,5 9,4", "8 6, 7 5, 9 4", "8 6\n7 5\n9 4\n", "8, 6; 7, 5; 9, 4", "(8,6)(7,5)(9,4)", "f8 7,5 d9",
	"f8 95 124", "1. f8 e7 2. d9", "1) f8 e7 2) d9", "1 f8 2 e7 3 d9", "1 f8 e7 2 d9", "1.f8 e7 2.d9 1-0",
	"7) f8 e7 8) d9", "1.111 2.95 3.124", "1. f8 e7 2. d9 white 3. -- 0-1", "(8, 6) (7, 5) (9, 4)",
	"(;GM[4]FF[4]SZ[15]RE[W+R];B[fh]C[a \\] ;W[aa\\] (](;W[ei]\r\n;B[dg];W[])(;W[aa]))", "(;AB[fh]AW[ei];B[d9])",
	"https://www.gomocalc.com/#/f8e7d9", "ann\nbob\n5,7,0\n4,6,0\n3,8,0\n0\n", "15\n15\n3\n7 5\n8 4\n6 3\n",
	"[Black \"a\"]\r\n[GameType \"61,15\"]\r\n\r\n1. f8 e7\r\n2. d9 black 1/2-1/2\r\n",
	psqRecord, "\ufeff\r\n" + strings.NewReplacer("\n", " \r\n\r\n", ",", ", ").Replace(strings.ToUpper(psqRecord)),
	strings.ReplaceAll(psqRecord, "\n", "\r") + "0,Freestyle", psqRecord + "2,Freestyle1",
	psqRecord + "0,Freestyle15_1\n",
}

var invalidRecords = map[string]string{
	"":                                      "give the moves",
	"(;GM[1];B[hh])":                        "five in a row is GM[4]",
	"(;RU[4];B[hh])":                        "renju",
	"(;B[hh];B[ii])":                        "out of turn",
	"(;B[hh];W[i":                           "malformed",
	"(;AB[aa][bb])":                         "2 black and 0 white",
	"(;AB[aa];B[bb])":                       "1 black and 0 white",
	"(;CA[Shift_JIS];B[aa]C[\x95\\];W[bb])": "is not UTF-8",
	"(;B[hh]":                               "truncated",
	"(;B[hh])(;B[ii])":                      "several games",
	"1 113 2 114":                           "or the numbers of moves",
	"(;RU[Yamaguchi])":                      "renju",
	"(;RU[5])":                              "renju",
	"h8i9h9\ng7g8f6":                        "several games",
	"h8 i9 h9\nh8 j10 j9":                   "several games",
	"1 h8 2 i9 4 j10":                       "or the numbers of moves",
	"a1b1a2b2a3b3a4b4a5 0-1":                "a win for X, but the record declares another result",
	psqRecord + "1,Caro":                    "caro",
	"[GameType \"20\"]\n1. e4":              "GameType",
	"8,6":                                   "could be cells, or rows and columns",
	"8,6 7":                                 "could be cells, or rows and columns",
	"8,6 7,5,9":                             "could be cells, or rows and columns",
	"8,6 7,55":                              `move 2, "7,55": that is off the board`,
	"h8 pass i9":                            `"pass", after "h8"`,
	"5, 1, 9.\n":                            `".", after "9"`,
	strings.Replace(psqRecord, "4,9,", "4,x,", 1): "move 3",
	"h8-i9":                  `"-", after "h8"`,
	"h8 i9 h8":               "move 3, on cell 113: that space is already taken",
	"a1b1a2b2a3b3a4b4a5b5":   "the game is over",
	"Piskvorky 25x25, 1:1,0": "from 3 to 20",
	"Piskvorky 4x4":          "can't connect 5",
	psqRecord + "1,Renju":    "renju",
	strings.Replace(psqRecord, "5,7,", "5,?,", 1):  "move 2",
	strings.Replace(psqRecord, "5,7,", "5,13,", 1): `move 2, "5,13,46779": that is off the board`,
}

func TestParseRecord(t *testing.T) {
	for _, text := range equivalentRecords {
		got, err := game.Sized(15, 15).ParseRecord(text)
		expectedRows := map[bool]int{false: 15, true: 12}[strings.Contains(strings.ToLower(text), "pisk")]
		if err != nil || fmt.Sprint(got.Moves) != "[111 95 124]" || got.Shape.Rows != expectedRows {
			t.Errorf("%q: got %v and error %v, expected [111 95 124] on %d rows", text, got, err, expectedRows)
		}
	}
	for text, expected := range invalidRecords {
		if _, err := game.Sized(15, 15).ParseRecord(text); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: got %v, expected an error with %q", text, err, expected)
		}
	}
	if got, err := game.Classic().ParseMoves("1,2"); err != nil || len(got.Moves) != 2 {
		t.Errorf("1,2 on 3x3: got %v and error %v, expected two moves", got, err)
	}
}

func TestParseRecordDetectsExactRule(t *testing.T) {
	const xOverlineMoves, winningMoveOfO = "a1a3b1b3c1c3e1d3f1o9d1", "e3"
	for text, expectedExact := range map[string]bool{
		xOverlineMoves: false, xOverlineMoves + winningMoveOfO: true, psqRecord: false, psqRecord + "1,Standard2": true,
		"(;RU[1])": true, "(;RU[0])": false,
		"[Site \"PlayOK\"]\n1. h8": true,
		// The players swapped colours, so the second player won as X.
		"[Site \"PlayOK\"]\n1. a1 a3 2. b1 black 3. b3 c1 4. c3 d1 5. d3 e1 0-1": true,
	} {
		if got, err := game.Sized(15, 15).ParseRecord(text); err != nil || got.Shape.Exact != expectedExact {
			t.Errorf("%q: got %v and error %v, expected Exact %v", text, got, err, expectedExact)
		}
	}
}

func TestParseRecordValidatesGomocupResult(t *testing.T) {
	const xWinsTemplate = "Piskvorky 15x15, 11:11, 0\n" +
		"1,1,%d\n1,2,5\n2,1,5\n2,2,5\n3,1,5\n3,2,5\n4,1,5\n4,2,5\n%s\na\nb\n-1\n%d,Fastgame"
	for text, expectedMoveCount := range map[string]int{
		fmt.Sprintf(xWinsTemplate, 5, "5,1,5", 1): 9, fmt.Sprintf(xWinsTemplate, 5, "5,1,5", 2): 0,
		// In a Piskvork file, a first move time of 0 means a preset opening, so the winning side is unspecified.
		fmt.Sprintf(xWinsTemplate, 0, "5,1,5", 2): 9, fmt.Sprintf(xWinsTemplate, 0, "5,1,5", 0): 0,
		fmt.Sprintf(xWinsTemplate, 5, "4,2,5", 2): 8, // X loses this game by an illegal last move.
	} {
		if got, err := game.Classic().ParseRecord(text); len(got.Moves) != expectedMoveCount {
			t.Errorf("%q: got %v and error %v, expected %d moves", text, got, err, expectedMoveCount)
		}
	}
}

func TestParseNthRecord(t *testing.T) {
	for _, text := range []string{
		"(;B[aa];B[bb])\n(;B[bo])", "1. h8 i9\n2. h9\n\n1. b1",
		"[A \"1\"]\n1. a1\n\n[A \"2\"]\n[B \"2\"]\n1. b1",
	} {
		got, err := game.Sized(15, 15).ParseNthRecord(text, 2)
		_, outOfRangeErr := game.Sized(15, 15).ParseNthRecord(text, 3)
		if err != nil || fmt.Sprint(got.Moves) != "[2]" || outOfRangeErr == nil {
			t.Errorf("%q: got %v and errors %v and %v, expected [2] and an error for game 3 only",
				text, got, err, outOfRangeErr)
		}
	}
}

func TestParseRecordKeepsSideToMoveAfterSetup(t *testing.T) {
	for text, expected := range map[string]string{
		"(;AB[ao][bo]AW[co][do])":      "X [1 3 2 4]",
		"(;AB[ao][bo]AW[co][do]PL[W])": "O [3 1 4 2]",
		"(;AW[co]AB[ao][bo])":          "X [1 3 2]",
		"(;AB[ao]AW[co][do];B[eo])":    "O [3 1 4 5]",
	} {
		record, err := game.Classic().ParseRecord(text)
		if got := fmt.Sprint(record.Opener, record.Moves); err != nil || got != expected {
			t.Errorf("%q: got %s and error %v, expected %s", text, got, err, expected)
		}
	}
}

func TestParseGameAcceptsAnySetup(t *testing.T) {
	start, moves, err := game.Classic().ParseGame("(;SZ[5]AB[aa:ca];B[ee])", 0)
	const expectedStart = "...../...../...../...../XXX.. X 5"
	if err != nil || start.String() != expectedStart || fmt.Sprint(moves) != "[5]" {
		t.Errorf("got %v, %v and error %v, expected %v and [5]", start, moves, err, expectedStart)
	}
	if _, _, err := game.Classic().ParseGame("(;AW[zz])", 0); !errors.Is(err, game.ErrOffBoard) {
		t.Errorf("got error %v for a setup stone that is off the board, expected ErrOffBoard", err)
	}
}

func TestParseRecordUsesShapeOnlyIfFormatHasNoSize(t *testing.T) {
	for text, expected := range map[string]string{
		"ann\nbob\n1,1,0": "20x20 19x19", "gomocalc.com/#/a1": "15x15 19x19",
		"playok.com/p/?g=gm+a1": "15x15 15x15", "(;B[aa])": "15x15 15x15",
	} {
		defaultSizeRecord, _ := game.Classic().ParseRecord(text)
		explicitSizeRecord, _ := game.Sized(19, 19).ParseRecord(text)
		if got := defaultSizeRecord.Shape.Size() + " " + explicitSizeRecord.Shape.Size(); got != expected {
			t.Errorf("%q: got %s, expected %s", text, got, expected)
		}
	}
}

var openingTests = map[string]string{
	"-3,2, 0,0, 4,-1": "[140 113 102]",
	"1,2,3,4,2,2":     "[144 176 145]",
	// The minus sign in the second opening makes the first one parse as offsets too.
	"1,2\r\n\r\n-1,0,\r\n":   "[144] [112]",
	"0,0 1,0 2,1":            "[113 114 130]",
	"6,6 4,6":                "[81 51]",
	"+1,2":                   "[144]",
	"h8i9\n113,114,115":      "[113 129] [113 114 115]",
	"8,6 7,5":                "[111 95]",
	"1,2,3,4":                "could be cells, or Gomocup's offsets",
	"0,0\nh8":                "line 2: give each move as two offsets",
	"-8,0":                   "off the board",
	"h8\na1b1a2b2a3b3a4b4a5": "line 2: the game is over",
	" \n":                    "no openings",
}

func TestParseOpeningsDetectsOneNotation(t *testing.T) {
	for text, expected := range openingTests {
		records, err := game.Sized(15, 15).ParseOpenings(text)
		var got []string
		for _, record := range records {
			got = append(got, fmt.Sprint(record.Moves))
		}
		if err == nil && strings.Join(got, " ") != expected || err != nil && !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: got %v and %v, expected %s", text, got, err, expected)
		}
	}
}

func FuzzParseOpenings(f *testing.F) {
	for text := range openingTests {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		records, err := game.Sized(15, 15).ParseOpenings(text)
		for _, record := range records {
			if finalPosition, _ := record.End(); err == nil && finalPosition.Check() != nil {
				t.Errorf("%q: got %v, expected an unfinished legal game", text, record)
			}
		}
	})
}

// FuzzParseRecord checks that every parsed record is legal and round-trips through letter coordinates.
func FuzzParseRecord(f *testing.F) {
	for _, text := range equivalentRecords {
		f.Add(text)
	}
	for text := range invalidRecords {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		record, err := game.Sized(15, 15).ParseRecord(text)
		if err != nil || record.Moves == nil {
			return
		}
		var moveList string
		for _, c := range record.Moves {
			moveList += record.Shape.Coordinates(c)
		}
		if reparsed, err := record.Shape.ParseMoves(moveList); !slices.Equal(reparsed.Moves, record.Moves) {
			t.Errorf("%q: got %v and error %v after a round trip, expected %v", text, reparsed, err, record)
		}
	})
}
