// Package render formats boards, hints, analyses and reviews as text for players.
package render

import (
	"fmt"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
)

// Options determine how a game is formatted.
type Options struct {
	Shape game.Shape
	Style session.Style
	Marks session.Marks
	Color bool // Color allows ANSI color sequences in the output.

	// UseCoordinates names cells as in "b2" even on a board without axis labels, to match the player's own notation.
	UseCoordinates bool
}

// DefaultOptions returns the options that match position strings and JSON output: X and O, and numbered cells.
func DefaultOptions(shape game.Shape) Options {
	return Options{Shape: shape, Style: session.Grid, Marks: session.Grid.DefaultMarks()}
}

// FormatPrompt returns the prompt that asks side for its move.
func (o Options) FormatPrompt(side game.Mark) string {
	switch {
	case o.HasAxisLabels():
		return "Your move (such as " + o.FormatCell(o.Shape.Centre()) + ", or row column)? "
	case o.Style == session.Compact:
		return "Where would you like to place your " + o.Marks.Of(side) + ": "
	case o.Style == session.Dashes:
		return fmt.Sprintf("Your move (1-%d, or row column)? ", o.Shape.Cells())
	default:
		return "What is your move? "
	}
}

// HasAxisLabels reports whether the board is printed with column letters and row numbers.
func (o Options) HasAxisLabels() bool {
	return o.Style == session.Dashes && !o.Shape.IsClassic()
}

// usesGomokuTerms reports whether "four" and "open three" are accurate names for threats on this board.
func (o Options) usesGomokuTerms() bool {
	return o.Shape.Connect == 5
}
