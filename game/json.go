package game

import (
	"fmt"
	"strings"
)

// Marks, results, boards and positions are encoded in JSON as short strings, which decode to equal values.
// The zero Board and the zero Position are encoded as "".

// MarshalText encodes the mark as String does.
func (m Mark) MarshalText() ([]byte, error) {
	return []byte(m.String()), nil
}

// UnmarshalText decodes the output of MarshalText. Empty text also decodes to Empty.
func (m *Mark) UnmarshalText(text []byte) (err error) {
	switch len(text) {
	case 0:
		*m = Empty
	case 1:
		*m, err = parseMark(rune(text[0]))
	default:
		err = fmt.Errorf("%.20q is not a mark: use X, O and . for an empty cell", text)
	}
	return err
}

// MarshalText encodes the result as String does.
func (r Result) MarshalText() ([]byte, error) {
	return []byte(r.String()), nil
}

// UnmarshalText decodes the output of MarshalText.
func (r *Result) UnmarshalText(text []byte) error {
	for _, candidate := range []Result{Unknown, XWins, OWins, Draw} {
		if strings.EqualFold(candidate.String(), string(text)) {
			*r = candidate
			return nil
		}
	}
	return fmt.Errorf("%.20q is not a result: use X, O, draw or unknown", text)
}

// MarshalText encodes the rows and Connect, as in "X.O/.X./... 3".
func (b Board) MarshalText() ([]byte, error) {
	if b == (Board{}) {
		return nil, nil
	}
	return []byte(b.String() + " " + b.Shape().formatRule()), nil
}

// UnmarshalText decodes the output of MarshalText, or the rows alone. The board need not be reachable in a game.
func (b *Board) UnmarshalText(text []byte) (err error) {
	*b = Board{}
	if len(text) > 0 {
		rows, connect, _ := strings.Cut(string(text), " ")
		*b, err = parseBoard(rows, connect, Shape{})
	}
	return err
}

// MarshalText encodes the position as String does.
func (p Position) MarshalText() ([]byte, error) {
	if p == (Position{}) {
		return nil, nil
	}
	return []byte(p.String()), nil
}

// UnmarshalText decodes a position as [ParsePosition] does. If text includes the side to move, as the output of
// MarshalText does, the position need not be reachable in a game, so that a position from [Setup] round-trips too.
func (p *Position) UnmarshalText(text []byte) error {
	*p = Position{}
	if len(text) == 0 {
		return nil
	}
	board, turn, err := parseBoardAndTurn(string(text), Shape{})
	switch {
	case err != nil:
	case turn != Empty:
		*p = Setup(board, turn)
	default:
		*p, err = newReachablePosition(board, turn)
	}
	return err
}
