package session

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/text"
)

// A Style names a way to print the board and to prompt for a move. Package render implements each one.
type Style string

// The values of --style.
const (
	Grid    Style = "grid"
	Compact Style = "compact"
	Dashes  Style = "dashes"
	Words   Style = "words"
)

// Styles lists the values of --style.
func Styles() []Style {
	return []Style{Grid, Compact, Dashes, Words}
}

// ParseStyle reads one of [Styles].
func ParseStyle(name string) (Style, error) {
	return text.ParseChoice(name, "a style", Styles())
}

// DefaultStyle returns Grid for a board whose grid fits a screen, and Dashes for a larger one.
func DefaultStyle(shape game.Shape) Style {
	if max(shape.Cols, shape.Rows) > 10 {
		return Dashes
	}
	return Grid
}

// DefaultMarks returns the marks that the style uses unless the user chooses others.
func (s Style) DefaultMarks() Marks {
	if s == Dashes {
		return Marks{"x", "o"}
	}
	return Marks{"X", "O"}
}
