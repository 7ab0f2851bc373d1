package format_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tictactoe/internal/format"
)

func TestSGFMoves(t *testing.T) {
	checkValidGames(t, []gameTest{
		{"no moves", "(;)", "15x15"},
		{"column, then row from the top", "(;GM[4];B[ck];W[da];B[oo])", "15x15 3,5 4,15 15,1"},
		{"numeric row", "(;B[c11];W[d1])", "15x15 3,11 4,1"},
		{"case and padding", "(;gm[4]Sz[9] ;b[ CH ]\r\n;w [da])", "9x9 3,2 4,9"},
		{"white moves first", "(;W[cm];B[dl];W[ek])", "15x15 3,3 4,4 5,5 white-first"},
		{"square size", "(;SZ[19];B[sa])", "19x19 19,19"},
		{"rectangular size", "(;SZ[13:9];B[ma])", "13x9 13,9"},
		{"size after a move", "(;B[aa]SZ[9])", "9x9 1,9"},
		{"first variation", "(;B[cm](;W[dl](;B[ek])(;B[ff]))(;W[gg];W[bad]))", "15x15 3,3 4,4 5,5"},
		{"syntax in a comment", `(;C[:-) ;W[aa\] \\]B[cm])`, "15x15 3,3"},
		{"Go editor", "(;GM[1]SZ[15];B[cm])", "15x15 3,3"},
		{"no root semicolon", "(\nSZ[9];B[ai];W[bh])", "9x9 1,1 2,2"},
		{"long names", "(;GaMe[4]SiZe[9];Black[ai];White[bh])", "9x9 1,1 2,2"},
		{"markup and text like points", "(;SO[ab]XY[12]XZ[a note];B[ao]TR[bb][cc]LN[aa:bb])", "15x15 1,1"},
	})
}

func TestSGFPass(t *testing.T) {
	checkValidGames(t, []gameTest{
		{"empty value", "(;B[cm];W[])", "15x15 3,3"},
		{"empty value on 20x20", "(;SZ[20];B[cr];W[])", "20x20 3,3"},
		{"tt on 15x15", "(;B[cm];W[tt])", "15x15 3,3"},
		{"tt on 19x19", "(;SZ[19];B[cq];W[tt])", "19x19 3,3"},
		{"tt is a point on 20x20", "(;SZ[20];B[cr];W[tt];B[dq])", "20x20 3,3 20,1 4,4"},
		{"tt is a point with 20 rows", "(;SZ[9:20];B[tt])", "9x20 20,1"},
	})
	checkInvalidGames(t, []gameTest{
		{"move after empty value", "(;B[cc];W[];B[dd])", "move 2, B[dd], is out of turn"},
		{"move after tt", "(;B[cc];W[tt];B[dd])", "move 2, B[dd], is out of turn"},
	})
}

func TestSGFSetup(t *testing.T) {
	// Each expected value has the black stones, the white stones, and whether White is to move.
	for text, expected := range map[string]string{
		"(;AB[ao][bn]AW[cm][dl])":                  "1,1 2,2 / 3,3 4,4 / false",
		"(;AB[ao][bn]AW[cm])":                      "1,1 2,2 / 3,3 / true",
		"(;AB[ao][bn]AW[cm];B[ek])":                "1,1 2,2 / 3,3 / false",
		"(;AB[ao]AW[cm];W[ek])":                    "1,1 / 3,3 / true",
		"(;PL[W]AB[ao]AW[cm])":                     "1,1 / 3,3 / true",
		"(;PL[b];AB[ao][bn])":                      "1,1 2,2 /  / false",
		"(;PL[W]AB[ao];B[ek])":                     "1,1 /  / false",
		"(;AddBlack[ao]AddWhite[cm]PLayer[2])":     "1,1 / 3,3 / true",
		"(;AB[an:bo]AW[eo:do]PL[B])":               "1,2 2,2 1,1 2,1 / 4,1 5,1 / false",
		"(;AB[ao:co]AW[dl];AE[bo][aa]AW[co]AB[])":  "1,1 / 4,4 3,1 / false",
		"(;W[ek]AB[ao]AW[cm]PL[B]C[in one node.])": "1,1 / 3,3 / true",
	} {
		g := parseOnlyGame(t, text)
		got := fmt.Sprintf("%s / %s / %t", formatMoves(g.BlackStones), formatMoves(g.WhiteStones), g.WhiteFirst)
		if g.Err != nil || got != expected {
			t.Errorf("%q: got %q and error %v, expected %q", text, got, g.Err, expected)
		}
	}
	checkInvalidGames(t, []gameTest{
		{"added after a move", "(;B[aa];AW[bb])", "AW[bb] changes the setup"},
		{"removed after a move", "(;B[aa];AE[aa])", "AE[aa] changes the setup"},
		{"three corners", "(;AB[aa:bb:cc])", "AB[aa:bb:cc] is not a point"},
		{"huge rectangle", "(;AB[a1:b999999999])", "is not a point"},
		{"repeated rectangles", "(;" + strings.Repeat("AB[aa:oo]", 20) + ")", "more than 4000 points"},
		{"unknown side", "(;PL[X])", `"x" is not B or W`},
		{"side changes after a move", "(;B[aa];PL[B])", "PL[B] after move 1 is out of turn"},
	})
}

func TestSGFResultAndRule(t *testing.T) {
	checkValidGames(t, []gameTest{
		{"black wins", "(;RE[B+];B[ao])", "15x15 1,1 black-wins"},
		{"white wins", "(;RE[W+Time];B[ao])", "15x15 1,1 white-wins"},
		{"white moves first and wins", "(;RE[W+R];W[ao])", "15x15 1,1 white-first white-wins"},
		{"draw as 0", "(;RE[0])", "15x15 draw"},
		{"draw as a word", "(;RE[Draw])", "15x15 draw"},
		{"unknown", "(;RE[?])", "15x15"},
	})
	if g := parseOnlyGame(t, "(;RU[Exactly 4 in a row])"); g.Connect != 4 || g.Rule != format.ExactlyFive {
		t.Errorf("got connect %d and rule %v, expected exactly 4", g.Connect, g.Rule)
	}
}

func TestSGFCommentText(t *testing.T) {
	for text, expected := range map[string]string{
		`(;C[ a\] \\ \: $1 ])`:        ` a] \ : $1 `,
		"(;C[a\r\nb\rc\\\r\nd\\\ne])": "a\nb\ncde",
		"(;GC[a]Comment[b];C[c])":     "a\n\nb\n\nc",
		`(;C[能\]])`:                   "能]",
	} {
		if g := parseOnlyGame(t, text); g.Err != nil || g.Root.Comment != expected {
			t.Errorf("%q: got %+v and error %v, expected the comment %q", text, g.Root, g.Err, expected)
		}
	}
}

func TestSGFErrors(t *testing.T) {
	checkInvalidGames(t, []gameTest{
		{"another game", "(;GM[2]SZ[15])", "GM[2] is not supported"},
		{"Go on 19x19", "(;GM[1]SZ[19])", "GM[1] is not supported"},
		{"Go without a size", "(;GM[1])", "GM[1] is not supported"},
		{"invalid size", "(;SZ[big])", `"big" is not a size`},
		{"invalid point", "(;B[aa];W[7c])", `move 2, "7c", is malformed`},
		{"first error wins", "(;B[aa];B[bb];W[cc])", "move 2, B[bb], is out of turn"},
		{"stray character", "(;B[aa]!;W[bb])", `unexpected "!" after property B`},
		{"unescaped bracket", "(;PW[Bo [1k]];B[aa])", `unexpected "]" after property PW`},
		{"unclosed value", "(;B[aa];W[b", `property W has no closing "]"`},
		{"unclosed tree", "(;B[aa](;W[bb])", "truncated"},
		{"move after a variation", "(;B[aa](;W[bb]);W[cc])", "property W follows a variation"},
		{"deep nesting", strings.Repeat("(;", 2000) + strings.Repeat(")", 2000), "nested"},
		{"renju opening", "(;QPR[hh,hi,ij];B[aa])", "renju opening"},
		{"unknown property with a move", "(;B[aa];XW[bb];XB[cc];W[dd])", "unknown property XW[bb]"},
		{"unknown property with a list", "(;OPEN[aa,bb];B[cc])", "unknown property OPEN[aa,bb]"},
		{"undecoded double-byte text", "(;B[aa]C[\x83\\];W[bb])", "property C is not UTF-8"},
	})
}

func TestSGFCollectionParsesGamesIndependently(t *testing.T) {
	games := format.ParseGames("(;SZ[9]RU[1];W[aa];W[bb]) round 2: [x] ) (;PB[a]]) (;B[cm])")
	if len(games) != 3 || games[0].Err == nil || games[1].Err == nil || formatGame(games[2]) != "15x15 3,3" {
		t.Errorf("got %v, expected two invalid games and then 15x15 3,3", games)
	}
}

func TestDeclaredCharset(t *testing.T) {
	for text, expected := range map[string]string{
		"(;CA[GB2312])": "GB2312", "\n(;PB[\x95\\]\nCA [ Shift_JIS ])": "Shift_JIS",
		"(;XCA[Big5])": "", `(;C[see CA[Big5\]])`: "", "h8 CA[Big5]": "",
	} {
		if got := format.DeclaredCharset(text); got != expected {
			t.Errorf("%q: got %q, expected %q", text, got, expected)
		}
	}
}
