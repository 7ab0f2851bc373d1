package session

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"

	"example.com/tictactoe/game"
)

// EmptyCellDot is the character that the full-screen UI draws in an empty cell.
const EmptyCellDot = "·"

// emptyCellCharacters are the characters that some style shows in an empty cell. None of them can be a mark.
const emptyCellCharacters = "123456789-" + EmptyCellDot

// maxMarkBytes allows the longest emoji sequence, but not an unbounded run of combining characters.
const maxMarkBytes = 40

// Marks are the characters that the board shows for player one and player two.
type Marks [2]string

// Of returns the mark of side.
func (m Marks) Of(side game.Mark) string {
	if side == game.X {
		return m[0]
	}
	return m[1]
}

// SideShownAsX returns the side whose mark is the letter X. ok is false unless the marks are X and O, in either case.
func (m Marks) SideShownAsX() (side game.Mark, ok bool) {
	if strings.EqualFold(m[0]+m[1], "OX") {
		return game.O, true
	}
	return game.X, strings.EqualFold(m[0]+m[1], "XO")
}

// Width returns the width of the wider mark, in terminal columns.
func (m Marks) Width() int {
	return max(ansi.StringWidth(m[0]), ansi.StringWidth(m[1]))
}

// WithMarkNames returns a copy of s that is only for formatting text, in which each mark is replaced by a name such
// as "Black". Its settings do not pass [Settings.Check].
func (s Session) WithMarkNames(names Marks) Session {
	s.settings.Marks = names
	return s
}

// ParseMarks reads two marks that are separated by a comma, as in "A,B".
func ParseMarks(input string) (Marks, error) {
	input = strings.TrimSpace(input)
	// The separator is the last comma before the final character, because a comma may be a mark too.
	commaIndex := strings.LastIndex(strings.TrimSuffix(input, ","), ",")
	if commaIndex < 0 {
		return Marks{}, errors.New("give two marks with a comma between them, as in A,B")
	}
	marks := Marks{strings.TrimSpace(input[:commaIndex]), strings.TrimSpace(input[commaIndex+1:])}
	return marks, marks.Check()
}

// Check returns an error if either mark is invalid, or if both look the same.
func (m Marks) Check() error {
	for _, mark := range m {
		if err := CheckMark(mark); err != nil {
			return err
		}
	}
	if normalizeMark(m[0]) == normalizeMark(m[1]) {
		return fmt.Errorf("the players need different marks, and player one has %s", m[0])
	}
	return nil
}

// CheckMark returns an error unless mark is one visible grapheme cluster that no style shows in an empty cell.
func CheckMark(mark string) error {
	firstRune, _ := utf8.DecodeRuneInString(mark)
	graphemeCluster, width := ansi.FirstGraphemeCluster(mark, ansi.GraphemeWidth)
	switch {
	case strings.ContainsRune(mark, utf8.RuneError):
		// RuneError means invalid UTF-8, or a decoder's replacement for it.
		return errors.New("a mark must be text in UTF-8")
	case strings.ContainsFunc(mark, unicode.IsControl):
		return errors.New("a mark can't be a control character")
	case mark == "" || unicode.IsSpace(firstRune):
		return errors.New("a mark can't be blank")
	case graphemeCluster != mark || len(mark) > maxMarkBytes || width > 2:
		return errors.New("a mark must be exactly one character")
	case width == 0 || isInvisible(firstRune):
		return errors.New("a mark can't be invisible")
	case joinsAdjacentSpace(mark):
		return errors.New("a mark must be a whole character, not a part that joins its neighbour")
	case strings.Contains(emptyCellCharacters, normalizeMark(mark)):
		return fmt.Errorf("%s can't be a mark, because the board shows it for an empty cell", mark)
	}
	return nil
}

// joinsAdjacentSpace reports whether mark forms one grapheme cluster with a space before or after it,
// which would misalign the grid.
func joinsAdjacentSpace(mark string) bool {
	spaceCluster, _ := ansi.FirstGraphemeCluster(" "+mark, ansi.GraphemeWidth)
	markCluster, _ := ansi.FirstGraphemeCluster(mark+" ", ansi.GraphemeWidth)
	return spaceCluster != " " || markCluster != mark
}

// normalizeMark removes invisible runes and applies NFC, so that two encodings of a character such as é compare equal.
func normalizeMark(mark string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return r
	}, mark))
}

func isInvisible(r rune) bool {
	const brailleBlankRune = '\u2800'
	return r == brailleBlankRune ||
		unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}
