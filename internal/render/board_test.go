package render_test

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

func TestColorIsNotTheOnlyHighlight(t *testing.T) {
	view := render.NewBoardView(gametest.ParsePosition(t, "XXX/OO./..."), 3)
	for _, style := range session.Styles() {
		options := render.Options{Shape: game.Classic(), Style: style, Marks: session.Marks{"X", "O"}}
		plainBoard := options.FormatBoard(view)
		options.Color = true
		coloredBoard := options.FormatBoard(view)
		if strings.Contains(plainBoard, "\x1b") || ansi.Strip(coloredBoard) != plainBoard {
			t.Errorf("%s: got %q, expected %q with escape sequences added", style, coloredBoard, plainBoard)
		}
		reversedCount, underlinedCount := strings.Count(coloredBoard, ";7m"), strings.Count(coloredBoard, ";4;")
		if reversedCount != 3 || underlinedCount != 1 {
			t.Errorf("%s: got %d reversed and %d underlined cells in %q, expected 3 and 1",
				style, reversedCount, underlinedCount, coloredBoard)
		}
	}
}

func TestFormattedBoardParsesToSamePosition(t *testing.T) {
	for i, p := range gametest.AllClassicPositions() {
		style := session.Styles()[i%len(session.Styles())]
		options := render.Options{Shape: p.Shape(), Style: style, Marks: style.DefaultMarks()}
		board := options.FormatBoard(render.NewBoardView(p, game.NoCell))
		if got, err := game.ParsePosition(board); got != p {
			t.Fatalf("%s: got %v and the error %v, expected %v", board, got, err, p)
		}
	}
}

func TestMoveAnnotationsHaveDifferentColorPerSide(t *testing.T) {
	options := render.DefaultOptions(game.Classic())
	options.Color = true
	formatWithMoveOf := func(side game.Mark) string {
		return options.FormatBoard(render.BoardView{
			Board:       game.NewBoard(game.Classic()),
			Annotations: map[game.Cell]render.Annotation{1: {Text: "1", Kind: render.MoveAnnotationKind(side)}},
		})
	}
	if got := formatWithMoveOf(game.X); got == formatWithMoveOf(game.O) {
		t.Errorf("got %q for both sides, expected different colors", got)
	}
}
