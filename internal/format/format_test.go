package format_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/internal/format"
)

// formatMoves returns the coordinates of moves as space-separated "col,row" pairs.
func formatMoves(moves []format.Move) string {
	var pairs []string
	for _, move := range moves {
		pairs = append(pairs, fmt.Sprintf("%d,%d", move.Col, move.Row))
	}
	return strings.Join(pairs, " ")
}

// formatGame returns the board size and the moves of g, followed by each other field that is not zero.
func formatGame(g format.Game) string {
	return strings.Join(strings.Fields(fmt.Sprintf("%dx%d %s %s %s %s", g.Cols, g.Rows, formatMoves(g.Moves),
		map[bool]string{true: "white-first"}[g.WhiteFirst],
		map[format.Rule]string{format.FiveOrMore: "freestyle", format.ExactlyFive: "exact"}[g.Rule],
		map[format.Result]string{
			format.BlackWins: "black-wins", format.WhiteWins: "white-wins",
			format.UnspecifiedPlayerWins: "either-wins", format.Draw: "draw",
		}[g.Result])), " ")
}

// A gameTest is a text with one game. expected is the game as formatGame prints it, or a substring of its error.
type gameTest struct{ name, text, expected string }

func parseOnlyGame(t *testing.T, text string) format.Game {
	t.Helper()
	games := format.ParseGames(text)
	if len(games) != 1 {
		t.Fatalf("%q: got %d games, expected 1", text, len(games))
	}
	return games[0]
}

func checkValidGames(t *testing.T, tests []gameTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if g := parseOnlyGame(t, test.text); g.Err != nil || formatGame(g) != test.expected {
				t.Errorf("%q: got %q and error %v, expected %q", test.text, formatGame(g), g.Err, test.expected)
			}
		})
	}
}

func checkInvalidGames(t *testing.T, tests []gameTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			checkErrorContains(t, test.text, parseOnlyGame(t, test.text).Err, test.expected)
		})
	}
}

func checkErrorContains(t *testing.T, input string, err error, expected string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), expected) {
		t.Errorf("%q: got error %v, expected one that contains %q", input, err, expected)
	}
}

func TestParseGamesDetectsFormat(t *testing.T) {
	for _, prefix := range []string{"", "\ufeff", "\r\n \t\n", "\ufeff\n"} {
		checkValidGames(t, []gameTest{
			{"Piskvork", prefix + "Piskvorky 12x10, 1:1, 0\n3,4,9", "12x10 3,4"},
			{"SGF", prefix + "( \n;SZ[12]B[ci])", "12x12 3,4"},
			{".rec", prefix + "ann\nbob\n2,3,9", "20x20 3,4"},
			{"Yixin-Board", prefix + "10\n12\n1\n6 2", "12x10 3,4"},
			{"URL", prefix + "gomocalc.com/#/c4", "15x15 3,4"},
			{"PlayOK", prefix + "[Round \"2\"]\n1. c4", "15x15 3,4 exact"},
		})
	}
}

func TestParseGamesIgnoresOtherText(t *testing.T) {
	for _, text := range []string{
		"", "g7h8", "[5, 1, 9]", "(7,7)(8,8)", `["X", "O", "."]`, `{"format": "tictactoe"}`,
		"Piskvorky", "see Piskvorky 15x15", "g7 (;B[aa])",
		"5\n1\n9\n", "5\n1\n9\n3\n7", "5 5\n1 1\n2 2", "1,2,3\n4,5,6\n7,8,9", "h8\ni9\n1,2,3", "<html>",
	} {
		if games := format.ParseGames(text); games != nil {
			t.Errorf("%q: got %v, expected nil", text, games)
		}
	}
}

func TestParseGamesMapsRuleNames(t *testing.T) {
	for expected, ruleNames := range map[format.Rule][]string{
		format.FiveOrMore:      {"0", "Freestyle", "FASTGAME"},
		format.ExactlyFive:     {"1", "3", " Standard ", "exactly five"},
		format.UnspecifiedRule: {"", "2", "Gomoku", "Japanese"},
	} {
		for _, ruleName := range ruleNames {
			if g := parseOnlyGame(t, "(;RU["+ruleName+"])"); g.Err != nil || g.Rule != expected {
				t.Errorf("%q: got rule %v and error %v, expected %v", ruleName, g.Rule, g.Err, expected)
			}
		}
	}
}

func TestParseGamesRejectsUnsupportedRules(t *testing.T) {
	for expected, ruleNames := range map[string][]string{
		"renju": {"4", "5", "Renju", "RIF", "Yamaguchi", "Soosyrv-8", "Taraguchi-10", "Tarannikov", "Sakata"},
		"caro":  {"8", "9", "Caro", "standard caro"},
	} {
		for _, ruleName := range ruleNames {
			checkErrorContains(t, ruleName, parseOnlyGame(t, "(;RU["+ruleName+"])").Err, expected)
		}
	}
}

func TestParseGamesNamesUnsupportedFormats(t *testing.T) {
	checkInvalidGames(t, []gameTest{
		{"RenLib", "\xffRenLib\xff\x03\x04\xff\xff\x78\x00", "RenLib"},
		{"RIF", "<?xml version=\"1.0\"?>\n<database version=\"1.0\">\n<games>", "RIF"},
		{"RIF without a declaration", "<database>\n<games>", "RIF"},
		{".bdt", "Club,2001=[Ann,Bob,+,88897A,?,-,]\r\n", ".bdt"},
	})
}

func TestParseGamesReadsNamesAndDate(t *testing.T) {
	for text, expected := range map[string]string{
		`(;PW[Bob]PB[Ann [2d\]]DT[2026-03-09,10])`:            "[Ann [2d] Bob] 2026-03-09",
		"(;PB[Ann]DT[20260309];B[aa](;W[bb])(;PB[Eve]W[cc]))": "[Ann ] 2026-03-09",
		"(;DT[2026-03])":    "[ ] 0001-01-01",
		"(;DT[2026-13-40])": "[ ] 0001-01-01",
		"Piskvorky 15x15, 0:0, 0\n1,1,0\nAnn Lee\nBob\n-1\n2,Fast": "[Ann Lee Bob] 0001-01-01",
		"Piskvorky 15x15, 0:0, 0\n1,1,0\n?\nBob\n0":                "[ Bob] 0001-01-01",
		"Piskvorky 15x15, 0:0, 0\n1,1,0\n-1":                       "[ ] 0001-01-01",
		"Ann\nBob\n1,1,0":                                          "[Ann Bob] 0001-01-01",

		"[Date \"2026.03.09\"]\n[Black \"Ann\"]\n[White \"Bob\"]\n1. a1": "[Ann Bob] 2026-03-09",
		"[Black \"Ann\"]\n[White \"Bob\"]\n1. a1 b2 2. c3 black 3. d4":   "[Bob Ann] 0001-01-01",
	} {
		g := parseOnlyGame(t, text)
		if got := fmt.Sprint(g.PlayerNames, " ", g.Date.Format(time.DateOnly)); g.Err != nil || got != expected {
			t.Errorf("%q: got %q and error %v, expected %q", text, got, g.Err, expected)
		}
	}
}
