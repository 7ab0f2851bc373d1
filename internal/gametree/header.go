package gametree

import (
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/swap2"
)

// A Header holds the metadata of a game. Each field may be unknown, which is its zero value.
type Header struct {
	PlayerNames [2]string // PlayerNames has the name of X, and then the name of O.
	Date        time.Time // Date is when the game began, in UTC.
	// DeclaredResult is the result of a main line that stops before the end, and Termination is its cause, if known.
	// Any change of the main line resets both.
	DeclaredResult game.Result
	Termination    Termination
	// Mistakes is what a review found in the main line. Any change of the main line resets it.
	Mistakes MistakeCounts
	Swap2    swap2.Opening
	Clock    clock.Clock // Clock has the time that each side had left when the game was last played.
}

// MistakeCounts has the number of bad moves of each side, if IsReviewed is true.
type MistakeCounts struct {
	IsReviewed bool
	X, O       int
}

// Of returns the number of bad moves that side made.
func (m MistakeCounts) Of(side game.Mark) int {
	if side == game.X {
		return m.X
	}
	return m.O
}

// Header returns the header of the game.
func (t Tree) Header() Header {
	return t.header
}

// WithHeader returns a copy with another header. A result that it newly declares ends the main line as it is.
func (t Tree) WithHeader(header Header) Tree {
	if t.header.DeclaredResult == game.Unknown && header.DeclaredResult != game.Unknown {
		t.finalPly = len(t.MainLine())
	}
	t.header = header
	return t
}
