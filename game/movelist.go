package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/tictactoe/internal/format"
)

// ErrNotMoves is returned for text that does not start with a move.
var ErrNotMoves = errors.New("give the moves in order, as in 5,1,9 or h8i9h9")

// A separatorKind is the kind of text between two tokens of a move list. A lower value has higher precedence.
type separatorKind int

const (
	commaSeparator separatorKind = iota
	spaceSeparator
	commaSpaceSeparator
	semicolonSeparator
	otherSeparator // otherSeparator is a line break, a bracket, or no text at all.
)

// A moveToken is a number, or a column letter and a row number.
type moveToken struct {
	text      string
	isNumber  bool
	separator separatorKind // separator is the kind of text before the token.
}

// ParseMoves parses a move list in which X moves first. Each move may be in any notation of [Shape.ParseCell].
// Letter coordinates need no separators, as in "h8i9h9". Moves may be numbered, as in "1. h8 i9 2. h9", and a result
// such as "1-0" may follow them.
//
// Numbers are cell numbers, as in "5,1,9" or "5 1 9", unless they are all grouped in pairs, as in "8,6 7,5" or
// "8 6, 7 5": then each pair is a row and a column. A list that mixes both is rejected as ambiguous.
func (s Shape) ParseMoves(text string) (Record, error) {
	text, result := format.NormalizeMoveList(text)
	tokens, err := tokenizeMoves(text)
	if err == nil {
		tokens, err = s.removeUndottedMoveNumbers(tokens)
	}
	if err != nil {
		return Record{}, err
	}
	moves, err := s.groupIntoMoves(tokens)
	if err != nil {
		return Record{}, err
	}
	record := Record{Shape: s, Opener: X}
	for i, move := range moves {
		cell, err := s.ParseCell(move)
		if err != nil {
			return Record{}, fmt.Errorf("move %d, %.20q: %w", i+1, move, err)
		}
		record.Moves = append(record.Moves, cell)
	}
	return record.validate(result)
}

var moveTokenPattern = format.LazyRegexp(`([a-z] ?)?\d+`)

// tokenizeMoves splits a normalized move list into tokens. It returns at least one token, or an error.
func tokenizeMoves(text string) (tokens []moveToken, err error) {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;()[]\ufeff", r) }
	matches := moveTokenPattern().FindAllStringIndex(text, MaxCells*2+1)
	// An empty match at the end is a sentinel, so that the loop also checks the text after the last token.
	matches = append(matches, []int{len(text), len(text)})
	previousEnd := 0
	for _, match := range matches {
		separatorText := text[previousEnd:match[0]]
		token := moveToken{text: text[match[0]:match[1]], separator: otherSeparator}
		if invalidFields := strings.FieldsFunc(separatorText, isSeparator); len(invalidFields) > 0 {
			if tokens == nil {
				return nil, ErrNotMoves
			}
			return nil, fmt.Errorf("%.20q, after %.20q, is not a move", invalidFields[0], tokens[len(tokens)-1].text)
		}
		switch trimmedText := strings.Trim(separatorText, " \t\u00a0"); {
		case separatorText == ",":
			token.separator = commaSeparator
		case trimmedText == ",":
			token.separator = commaSpaceSeparator
		case trimmedText == ";":
			token.separator = semicolonSeparator
		case trimmedText == "" && separatorText != "":
			token.separator = spaceSeparator
		}
		previousEnd = match[1]
		if token.text != "" {
			token.isNumber = unicode.IsDigit(rune(token.text[0]))
			tokens = append(tokens, token)
		}
	}
	if tokens == nil {
		return nil, ErrNotMoves
	}
	return tokens, nil
}

// removeUndottedMoveNumbers removes move numbers that have no full stop, as in "1 h8 2 i9". It returns
// errAmbiguousMoveNumbers if they could also be cell numbers.
func (s Shape) removeUndottedMoveNumbers(tokens []moveToken) ([]moveToken, error) {
	if len(tokens) < 2 || tokens[0].text != "1" {
		return tokens, nil
	}
	if tokens[1].isNumber {
		// In a list such as "1 113 2 114", the 1 and the 2 could be either move numbers or cell numbers.
		if len(tokens) > 3 && tokens[2].text == "2" && tokens[2].separator == spaceSeparator && !s.usesCellNumbers() {
			return nil, errAmbiguousMoveNumbers
		}
		return tokens, nil
	}
	var numbers []string
	moves := slices.DeleteFunc(slices.Clone(tokens), func(token moveToken) bool {
		if token.isNumber {
			numbers = append(numbers, token.text)
		}
		return token.isNumber
	})
	switch areMoveNumbers := format.AreMoveNumbers(numbers); {
	case areMoveNumbers && !s.usesCellNumbers():
		return moves, nil
	case s.usesCellNumbers() && (!areMoveNumbers || len(numbers) == 1):
		return tokens, nil
	}
	return nil, errAmbiguousMoveNumbers
}

var errAmbiguousMoveNumbers = errors.New("those numbers could be cells, or the numbers of moves: " +
	"write all cells by letter, and any move numbers as in 1. b2 2. c3")

// usesCellNumbers reports whether the board is small enough for users to identify its cells by number.
func (s Shape) usesCellNumbers() bool {
	return max(s.Cols, s.Rows) <= 10
}

// groupIntoMoves returns the text of each move. It joins the numbers around the highest-precedence separator into
// "row,column" pairs, if that pairs up all of them.
func (s Shape) groupIntoMoves(tokens []moveToken) (moves []string, err error) {
	minSeparatorKind, maxSeparatorKind := otherSeparator, commaSeparator
	for _, token := range tokens[1:] {
		minSeparatorKind = min(minSeparatorKind, token.separator)
		maxSeparatorKind = max(maxSeparatorKind, token.separator)
	}
	var tokenGroups [][]string
	for i, token := range tokens {
		hasMinSeparator := token.separator == minSeparatorKind && minSeparatorKind < maxSeparatorKind
		if i > 0 && hasMinSeparator && token.isNumber && tokens[i-1].isNumber {
			tokenGroups[len(tokenGroups)-1] = append(tokenGroups[len(tokenGroups)-1], token.text)
		} else {
			tokenGroups = append(tokenGroups, []string{token.text})
		}
	}
	hasPairs := slices.ContainsFunc(tokenGroups, func(tokenGroup []string) bool { return len(tokenGroup) == 2 })
	errAmbiguous := errors.New("those numbers could be cells, or rows and columns: write cells by letter, as in h8i9h9")
	// A list of just two numbers is two cells, except on a board that is too large to display cell numbers.
	isSingleNumberPair := len(tokens) == 2 && tokens[0].isNumber && tokens[1].isNumber &&
		minSeparatorKind != otherSeparator
	if isSingleNumberPair && !s.usesCellNumbers() {
		if _, err := s.ParseCell(tokens[0].text + "," + tokens[1].text); err == nil {
			return nil, errAmbiguous
		}
	}
	for _, tokenGroup := range tokenGroups {
		switch {
		case !hasPairs:
			moves = append(moves, tokenGroup...)
		case len(tokenGroup) == 2 || !unicode.IsDigit(rune(tokenGroup[0][0])):
			moves = append(moves, strings.Join(tokenGroup, ","))
		default:
			return nil, errAmbiguous
		}
	}
	return moves, nil
}
