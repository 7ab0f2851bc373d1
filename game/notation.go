package game

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/tictactoe/internal/format"
)

// String returns the rows from the top, as in "X.O/.X./...".
func (b Board) String() string {
	rows := make([]string, b.Shape().Rows)
	for i := range rows {
		rows[i] = b.cells[i*b.Shape().Cols:][:b.Shape().Cols]
	}
	return strings.ReplaceAll(strings.Join(rows, "/"), string(Empty), Empty.String())
}

// String returns the rows, the side to move and Connect, as in "X.O/.X./... O 3".
// On an exact shape Connect has the prefix "=", as in "=5".
func (p Position) String() string {
	return p.board.String() + " " + p.turn.String() + " " + p.Shape().formatRule()
}

// formatRule returns the CONNECT field of the position notation: the winning line length, with "=" before it if the
// length must be exact.
func (s Shape) formatRule() string {
	if s.Exact {
		return "=" + strconv.Itoa(s.Connect)
	}
	return strconv.Itoa(s.Connect)
}

// ErrOneRow is returned for text that could be a single row of a board, but is not a complete board.
var ErrOneRow = format.ErrOneRow

// ParsePosition parses "ROWS [SIDE [CONNECT]]", as in "X.O/.X./... O 3".
//
// It is case-insensitive, an empty cell may also be - or _, O may be 0, and a 3x3 board needs no slashes.
// ROWS may also be pasted from source code or terminal output: lists, commas, bars, or one line per row.
// Without SIDE, the side with fewer marks moves, and X if the counts are equal (unless X has just won).
// Without CONNECT, the default for the size applies. With "=" before CONNECT, an overline does not win.
func ParsePosition(text string) (Position, error) {
	return ParsePositionConnecting(text, 0)
}

// ParsePositionConnecting is [ParsePosition] with a required value for CONNECT. The text must omit CONNECT or match
// connect. If connect is 0, any value is accepted.
func ParsePositionConnecting(text string, connect int) (Position, error) {
	return ParsePositionUnder(text, Shape{Connect: connect})
}

// ParsePositionUnder is [ParsePositionConnecting] that can also require the rule that an overline does not win. It uses
// only the fields Connect and Exact of rule.
func ParsePositionUnder(text string, rule Shape) (Position, error) {
	board, turn, err := parseBoardAndTurn(text, rule)
	if err != nil {
		return Position{}, err
	}
	return newReachablePosition(board, turn)
}

// parseBoardAndTurn parses the position notation without checking reachability. turn is Empty if text omits SIDE.
func parseBoardAndTurn(text string, rule Shape) (board Board, turn Mark, err error) {
	fields, err := splitPosition(text)
	if err != nil {
		return Board{}, Empty, err
	}
	if len(fields) == 0 {
		return Board{}, Empty, errors.New("a position is ROWS [SIDE [CONNECT]], as in X.O/.X./... O 3")
	}
	fields = append(fields, "", "")
	if board, err = parseBoard(fields[0], fields[2], rule); err != nil || fields[1] == "" {
		return board, Empty, err
	}
	if turn.UnmarshalText([]byte(fields[1])) != nil || turn == Empty {
		return Board{}, Empty, fmt.Errorf("the side to move is X or O, not %.20q", fields[1])
	}
	return board, turn, nil
}

var trailingSidePattern = format.LazyRegexp(`(?is)^(.*[^\s,|])\s+([xo](\s+=?\d+)?)\s*$`)

// splitPosition returns those of the fields ROWS, SIDE and CONNECT that text has. It normalizes a pasted ROWS.
func splitPosition(text string) ([]string, error) {
	fields := strings.Fields(text)
	hasPunctuation := strings.ContainsAny(strings.TrimSpace(text), ",;|[(\"'\n\r")
	// Rows may be separated by spaces instead of slashes, as in "xo. .x. ...".
	hasSpaceSeparatedRows := len(fields) > 3 || len(fields) > 1 && len(fields[0]) <= MinSide
	if len(fields) == 0 || !hasPunctuation && !hasSpaceSeparatedRows {
		return fields, nil
	}
	rows, err := normalizePastedRows(text)
	if err == nil {
		return []string{rows}, nil
	}
	// A trailing X or O may be the side to move, and not an extra cell.
	if match := trailingSidePattern().FindStringSubmatch(text); match != nil {
		if rows, err := normalizePastedRows(match[1]); err == nil {
			return strings.Fields(rows + " " + match[2]), nil
		}
	}
	return nil, err
}

// normalizePastedRows converts a pasted board to the ROWS notation, and checks that it parses.
func normalizePastedRows(text string) (rows string, err error) {
	if rows, err = format.NormalizePastedBoard(text); err == nil {
		_, _, err = parseRows(rows)
	}
	return rows, err
}

// parseBoard parses the fields ROWS and CONNECT. connect may be empty, and otherwise must match the non-zero fields
// Connect and Exact of requiredRule.
func parseBoard(rows, connect string, requiredRule Shape) (Board, error) {
	shape, cells, err := parseRows(rows)
	if err != nil {
		return Board{}, err
	}
	shape.Connect, shape.Exact = cmp.Or(requiredRule.Connect, shape.Connect), requiredRule.Exact
	if connect != "" {
		digits, isExact := strings.CutPrefix(connect, "=")
		n, ok := parseInt(digits)
		shape.Connect, shape.Exact = n, isExact
		switch {
		case !ok:
			return Board{}, fmt.Errorf("CONNECT must be a number, not %.20q", connect)
		case requiredRule.Connect != 0 && n != requiredRule.Connect:
			return Board{}, fmt.Errorf("the position has CONNECT %d, but %d was requested",
				n, requiredRule.Connect)
		case requiredRule.Exact && !isExact && shape.FitsOverline():
			return Board{}, fmt.Errorf("the position has CONNECT %d, but the exact rule was requested: write =%[1]d", n)
		}
	}
	if err := shape.Check(); err != nil {
		return Board{}, err
	}
	return makeBoard(shape, cells), nil
}

// parseMark returns the mark that the character r denotes.
func parseMark(r rune) (Mark, error) {
	switch r {
	case 'X', 'x':
		return X, nil
	case 'O', 'o', '0':
		return O, nil
	case '.', '-', '_':
		return Empty, nil
	}
	return Empty, fmt.Errorf("%q is not a cell: use X, O and . for an empty one", r)
}

// parseRows parses the field ROWS into a shape, whose size it does not check, and the value of Board.cells.
func parseRows(text string) (Shape, string, error) {
	cells := make([]byte, 0, len(text))
	for _, r := range text {
		if r == '/' {
			continue
		}
		m, err := parseMark(r)
		if err != nil {
			return Shape{}, "", err
		}
		cells = append(cells, byte(m))
	}
	rows := strings.Split(text, "/")
	if len(rows) == 1 {
		if len(cells) != Classic().Cells() {
			return Shape{}, "", fmt.Errorf("a board without slashes has 9 cells, not %d: %w", len(cells), ErrOneRow)
		}
		return Classic(), string(cells), nil
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return Shape{}, "", fmt.Errorf("row %d has %d cells, but row 1 has %d", i+1, len(row), len(rows[0]))
		}
	}
	return Sized(len(rows[0]), len(rows)), string(cells), nil
}

// newReachablePosition returns the position of b with turn to move, or an error if the mark counts or the completed
// lines show that no game reaches it. If turn is Empty, it infers the side to move.
func newReachablePosition(b Board, turn Mark) (Position, error) {
	xCount, oCount := b.Count(X), b.Count(O)
	_, hasXWon := b.findWinningLine(X)
	_, hasOWon := b.findWinningLine(O)
	if turn == Empty {
		turn = X
		if xCount > oCount || xCount == oCount && hasXWon {
			turn = O
		}
	}

	switch {
	case xCount > oCount+1 || oCount > xCount+1:
		return Position{}, fmt.Errorf("the sides take turns, so X can't have %d marks while O has %d", xCount, oCount)
	case b.Count(turn) > b.Count(turn.Other()):
		return Position{}, fmt.Errorf("it can't be %s's turn: %[1]s has more marks", turn)
	case hasXWon && hasOWon:
		return Position{}, errors.New("both sides have won, but a game ends at the first win")
	case hasXWon && turn == X, hasOWon && turn == O:
		return Position{}, fmt.Errorf("%s has won, so %s can't have moved last", turn, turn.Other())
	}
	return Setup(b, turn), nil
}
