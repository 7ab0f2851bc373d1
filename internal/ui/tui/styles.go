package tui

import (
	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/render"
)

// These colors have medium brightness, so they are legible on both dark and light backgrounds.
const (
	red    ansi.IndexedColor = 167
	blue   ansi.IndexedColor = 32
	green  ansi.IndexedColor = 35
	orange ansi.IndexedColor = 172
)

var (
	boldStyle   = ansi.Style{}.Bold()
	faintStyle  = ansi.Style{}.Faint()
	cursorStyle = boldColorStyle(orange)
)

func boldColorStyle(color ansi.IndexedColor) ansi.Style {
	return ansi.Style{}.Bold().ForegroundColor(color)
}

func markStyle(mark game.Mark) ansi.Style {
	if mark == game.X {
		return boldColorStyle(red)
	}
	return boldColorStyle(blue)
}

func annotationStyle(kind render.AnnotationKind) ansi.Style {
	switch kind {
	case render.AnnotationWin:
		return boldColorStyle(green)
	case render.AnnotationLoss:
		// Losses are faint, because most moves may lose and the marks must stay prominent.
		return ansi.Style{}.Faint().ForegroundColor(orange)
	case render.AnnotationDraw:
		return boldStyle
	case render.AnnotationMoveX:
		return ansi.Style{}.ForegroundColor(red)
	case render.AnnotationMoveO:
		return ansi.Style{}.ForegroundColor(blue)
	default:
		return ansi.Style{}.ForegroundColor(green)
	}
}

func axisLabelStyle(isAtCursor bool) ansi.Style {
	if isAtCursor {
		return cursorStyle
	}
	return faintStyle
}
