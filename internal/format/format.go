// Package format parses and writes the files and text of other programs, as plain marks and coordinates.
// It does not know the rules of the game: package game checks that the parsed moves are legal.
package format

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A Game is a game record. The parsers validate neither its board size nor its moves. Black is X, and White is O.
type Game struct {
	Cols, Rows    int
	IsSizeAssumed bool // IsSizeAssumed means that the format has no size field, so Cols and Rows are defaults.
	Connect       int  // Connect is the number of stones in a row that win, or 0 for five.
	Rule          Rule

	BlackStones, WhiteStones []Move // BlackStones and WhiteStones are on the board before the first move.
	WhiteFirst               bool   // WhiteFirst means that White makes the first of Moves.
	Moves                    []Move // Moves is the main line.
	Root                     *Node  // Root is the tree of variations and comments, or nil if the format has none.

	Result      Result
	WinCause    WinCause
	PlayerNames [2]string // PlayerNames has Black's name, and then White's.
	Date        time.Time
	OpeningName string
	// InitialTime and Increment are the time control. They are written to SGF, and never parsed.
	InitialTime, Increment time.Duration

	Err error // Err is the parse error of this game, which does not affect the other games in the same file.
}

// A Move is a pair of 1-based coordinates, with its source text for error messages. Row is the number in the cell's
// name, as the 9 in "k9".
type Move struct {
	Col, Row int
	Text     string
}

// A Node is a move in a game tree. The root has no move, and its comment is on the whole game.
type Node struct {
	Move     Move
	Comment  string
	Children []*Node // The first of Children continues the line, and the others start variations.
	IsFinal  bool    // IsFinal tells the SGF writer that the game ended here, so that all Children start variations.
	Err      error   // Err is set, instead of Move, where the rest of a variation could not be parsed.
}

// WithSetupAsMoves returns g with its setup stones turned into alternating moves, after which the same side is to move.
// If there is no such order, it sets Err.
func (g Game) WithSetupAsMoves() Game {
	firstStones, secondStones := g.BlackStones, g.WhiteStones
	isWhiteFirst := g.WhiteFirst != ((len(firstStones)+len(secondStones))%2 == 1)
	if isWhiteFirst {
		firstStones, secondStones = secondStones, firstStones
	}
	if countDifference := len(firstStones) - len(secondStones); countDifference != 0 && countDifference != 1 {
		g.Err = cmp.Or(g.Err, fmt.Errorf("no alternating moves lead to the setup of %d black and %d white stones "+
			"with its side to move", len(g.BlackStones), len(g.WhiteStones)))
		return g
	}
	var setupMoves []Move
	for i, stone := range firstStones {
		if setupMoves = append(setupMoves, stone); i < len(secondStones) {
			setupMoves = append(setupMoves, secondStones[i])
		}
	}
	g.Moves, g.WhiteFirst = append(setupMoves, g.Moves...), isWhiteFirst
	g.BlackStones, g.WhiteStones, g.Root = nil, nil, nil
	return g
}

// A Rule specifies whether a row that is longer than [Game.Connect] wins.
type Rule int

// The supported rules.
const (
	UnspecifiedRule Rule = iota // UnspecifiedRule means that the record names no known rule.
	FiveOrMore
	ExactlyFive
)

// parseRule parses the name of a rule or of a Gomocup league, or a rule's bit mask in the Gomocup protocol.
// It returns an error for renju and caro, and UnspecifiedRule for an unknown name.
func parseRule(name string) (Rule, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	containsAny := func(keywords ...string) bool {
		return slices.ContainsFunc(keywords, func(keyword string) bool { return strings.Contains(name, keyword) })
	}
	const exactBit, renjuBit, caroBit = 1, 4, 8
	ruleMask := parseInt(name)
	const unsupportedRuleFormat = "the rule %s is not supported: only five or more in a row and exactly five are"
	switch {
	case containsAny("renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata"),
		ruleMask&renjuBit != 0:
		return UnspecifiedRule, fmt.Errorf(unsupportedRuleFormat, "renju")
	case containsAny("caro"), ruleMask&caroBit != 0:
		return UnspecifiedRule, fmt.Errorf(unsupportedRuleFormat, "caro")
	case containsAny("standard", "exact"), ruleMask&exactBit != 0:
		return ExactlyFive, nil
	case containsAny("free", "fast"), name == "0":
		return FiveOrMore, nil
	}
	return UnspecifiedRule, nil
}

// formatRule returns a name for the rule of g that parseRule accepts: for five in a row, that of its Gomocup league.
func (g Game) formatRule() string {
	switch isFiveInARow := g.Connect == 0 || g.Connect == 5; {
	case isFiveInARow && g.Rule == ExactlyFive:
		return "Standard"
	case isFiveInARow:
		return "Freestyle"
	case g.Rule == ExactlyFive:
		return fmt.Sprintf("Exactly %d in a row", g.Connect)
	}
	return fmt.Sprintf("Freestyle, %d in a row", g.Connect)
}

// A Result is the outcome that a record declares.
type Result int

// The declared results.
const (
	NoResult Result = iota
	BlackWins
	WhiteWins
	// UnspecifiedPlayerWins means that the game was won, but the record does not identify the winning side.
	UnspecifiedPlayerWins
	Draw
)

// A WinCause says why a game was won without a line. The zero value is any other cause.
type WinCause string

// The causes, as SGF abbreviates them.
const (
	ByResignation WinCause = "R"
	OnTime        WinCause = "T"
)

// ParseGames detects the format of text by its contents, and returns its games. It returns nil for a text in none of
// the formats of other programs, such as a plain move list.
func ParseGames(text string) []Game {
	text = trimLeadingSpace(text)
	switch {
	case psqHeaderPattern().MatchString(text):
		return []Game{parsePSQ(text)}
	case sgfStartPattern().MatchString(text):
		return parseSGF(text)
	case playOKTagPattern().MatchString(text):
		return parsePlayOK(text)
	case IsURL(text):
		return parseURLs(text)
	case yixinStartPattern().MatchString(text):
		return []Game{parseYixin(text)}
	case isREC(text):
		return []Game{parseREC(text)}
	}
	if err := CheckSupported(text); err != nil {
		return []Game{{Err: err}}
	}
	return nil
}

// ParseAnnotations returns the metadata and comments of the game in text with the 1-based gameNumber, or of the only
// game if gameNumber is 0. That game must exist. Of a plain move list, it parses only the result.
func ParseAnnotations(text string, gameNumber int) Game {
	if games := ParseGames(text); games != nil {
		return games[max(0, gameNumber-1)]
	}
	if gameNumber > 0 {
		return ParseAnnotations(SplitMoveLists(text)[gameNumber-1], 0)
	}
	_, result := NormalizeMoveList(text)
	return Game{Result: result}
}

var (
	renLibStartPattern = LazyRegexp(`^.RenLib`)
	rifStartPattern    = LazyRegexp(`(?s)^(<[?!].*)?<database[\s>]`)
	// A line of a .bdt file is "TOURNAMENT=[BLACK,WHITE,RESULT,MOVES,...]", with two hexadecimal digits per move.
	bdtStartPattern = LazyRegexp(`^.*=\[([^,\n]*,){3}[[:xdigit:]]*[,\]]`)
)

// CheckSupported returns an error that names the format, if text starts like one of the renju databases, which
// [ParseGames] does not read.
func CheckSupported(text string) error {
	const errorSuffix = ", which is not supported: export one game as SGF"
	switch text = trimLeadingSpace(text); {
	case renLibStartPattern().MatchString(text):
		return errors.New("it is a RenLib library (.lib)" + errorSuffix)
	case rifStartPattern().MatchString(text):
		return errors.New("it is a RIF database of renju games (.rif)" + errorSuffix)
	case bdtStartPattern().MatchString(text):
		return errors.New("it is a database of renju games in the .bdt format" + errorSuffix)
	}
	return nil
}

// trimLeadingSpace removes the white space and any byte order mark at the start of text.
func trimLeadingSpace(text string) string {
	return strings.TrimLeft(text, " \t\r\n\ufeff")
}

var datePattern = LazyRegexp(`^\s*(\d{4})[-./]?(\d\d)[-./]?(\d\d)`)

// parseDate parses the year, month and day at the start of text. It returns the zero Time if any of them is missing.
func parseDate(text string) time.Time {
	match := datePattern().FindStringSubmatch(text)
	if match == nil {
		return time.Time{}
	}
	date, _ := time.Parse(time.DateOnly, strings.Join(match[1:], "-"))
	return date
}

// LazyRegexp returns a function that compiles expression on its first call, so that an unused pattern adds nothing to
// the start-up time.
func LazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// nonBlankLines splits text at LF, CRLF or CR, and drops the blank lines.
func nonBlankLines(text string) []string {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	return slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
}

// parseInt parses a decimal integer. It saturates on overflow, and returns 0 if digits is not a number.
func parseInt(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// parseLetterCoordinate converts a lowercase letter to a 1-based coordinate: "a" is 1.
func parseLetterCoordinate(letter string) int {
	return int(letter[0]-'a') + 1
}

// malformedMoveError returns the error for a move whose text cannot be parsed. moveIndex is 0-based.
func malformedMoveError(moveIndex int, text string) error {
	return fmt.Errorf("move %d, %.20q, is malformed", moveIndex+1, text)
}
