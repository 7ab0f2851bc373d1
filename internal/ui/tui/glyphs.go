package tui

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
)

// A glyphPair has the lines of an X and of an O that are several rows tall.
type glyphPair struct{ x, o []string }

var (
	mediumGlyphs = glyphPair{
		x: []string{
			"▀█▄ ▄█▀",
			"  ███  ",
			"▄█▀ ▀█▄",
		},
		o: []string{
			"▄█▀▀▀█▄",
			"█     █",
			"▀█▄▄▄█▀",
		},
	}
	largeGlyphs = glyphPair{
		x: []string{
			"▀██▄   ▄██▀",
			"  ▀██▄██▀  ",
			"    ███    ",
			"  ▄██▀██▄  ",
			"▄██▀   ▀██▄",
		},
		o: []string{
			" ▄▄█████▄▄ ",
			"██▀     ▀██",
			"██       ██",
			"██▄     ▄██",
			" ▀▀█████▀▀ ",
		},
	}
)

// contentLines returns the lines inside a cell of that height: a glyph if the marks are X and O and one fits,
// and otherwise the cell's text.
func (v cellView) contentLines(marks session.Marks, height int) []string {
	glyphs := mediumGlyphs
	if height > len(largeGlyphs.x) {
		glyphs = largeGlyphs
	}
	xSide, areXAndO := marks.SideShownAsX()
	switch {
	case !areXAndO || height < len(glyphs.x) || v.mark == game.Empty:
		return []string{v.text}
	case v.mark == xSide:
		return glyphs.x
	default:
		return glyphs.o
	}
}
