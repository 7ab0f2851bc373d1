package game

import "errors"

// The errors for an illegal move.
var (
	ErrOffBoard = errors.New("that is off the board")
	ErrTaken    = errors.New("that space is already taken")
	ErrOver     = errors.New("the game is over")
)

// ErrNoPosition is returned for the zero Position, which has no board.
var ErrNoPosition = errors.New("there is no position: Start needs a shape that passes Check, and X or O to move")

// A Result is the outcome of a game.
type Result uint8

// The results. Unknown is the result of an unfinished game, or of a search that reached its limit.
const (
	Unknown Result = iota
	XWins
	OWins
	Draw
)

// WinFor returns the result in which m wins.
func WinFor(m Mark) Result {
	if m == X {
		return XWins
	}
	return OWins
}

// Winner returns X or O, or Empty if the result is not a win.
func (r Result) Winner() Mark {
	switch r {
	case XWins:
		return X
	case OWins:
		return O
	default:
		return Empty
	}
}

// String returns "X", "O", "draw" or "unknown".
func (r Result) String() string {
	switch r {
	case XWins, OWins:
		return r.Winner().String()
	case Draw:
		return "draw"
	default:
		return "unknown"
	}
}

// A Position is a board, the side to move and the result. Create one with [Start], [Setup] or [ParsePosition].
type Position struct {
	board  Board
	turn   Mark
	result Result
}

// Start returns the empty board with opener to move.
// If shape fails [Shape.Check], or opener is not X or O, it returns the zero Position, which rejects all moves.
func Start(shape Shape, opener Mark) Position {
	return Setup(NewBoard(shape), opener)
}

// Setup returns a position with an arbitrary board, such as a puzzle. It need not be reachable in a game.
// For the zero Board, or a turn that is not X or O, it returns the zero Position.
func Setup(b Board, turn Mark) Position {
	if b == (Board{}) || turn != X && turn != O {
		return Position{}
	}
	p := Position{board: b, turn: turn}
	if b.Count(Empty) == 0 {
		p.result = Draw
	}
	for _, m := range []Mark{turn, turn.Other()} {
		if _, hasWon := b.findWinningLine(m); hasWon {
			p.result = WinFor(m)
		}
	}
	return p
}

// Check returns [ErrNoPosition] or [ErrOver] if no move can be made, and otherwise nil.
func (p Position) Check() error {
	switch {
	case p.turn == Empty:
		return ErrNoPosition
	case p.Over():
		return ErrOver
	}
	return nil
}

// Board returns the marks placed so far.
func (p Position) Board() Board {
	return p.board
}

// Shape returns the size of the board and its winning rule.
func (p Position) Shape() Shape {
	return p.board.Shape()
}

// Turn returns the side to move.
func (p Position) Turn() Mark {
	return p.turn
}

// Result returns the outcome of the game, or Unknown if it is unfinished.
func (p Position) Result() Result {
	return p.result
}

// Over reports whether the game has ended.
func (p Position) Over() bool {
	return p.result != Unknown
}

// MakeMove places the mark of the side to move on cell c, and returns the resulting position.
// If the move is illegal, it returns p unchanged and an error.
func (p Position) MakeMove(c Cell) (Position, error) {
	if err := p.Check(); err != nil {
		return p, err
	}
	if err := p.board.Shape().CheckCell(c); err != nil {
		return p, err
	}
	if p.board.At(c) != Empty {
		return p, ErrTaken
	}

	p.board = p.board.Place(c, p.turn)
	if _, hasWon := p.board.CheckWin(c, p.turn); hasWon {
		p.result = WinFor(p.turn)
	} else if p.board.Count(Empty) == 0 {
		p.result = Draw
	}
	p.turn = p.turn.Other()
	return p, nil
}

// WinningLine returns the line that won the game, and false if neither side has won.
func (p Position) WinningLine() (Line, bool) {
	if winner := p.result.Winner(); winner != Empty {
		return p.board.findWinningLine(winner)
	}
	return Line{}, false
}
