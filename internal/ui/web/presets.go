package web

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
)

// A boardChoice describes a square board that one tap selects.
type boardChoice struct {
	Name      string `json:"name"`
	Size      int    `json:"size"` // Size is the number of rows, and of columns.
	Goal      string `json:"goal"`
	HasStones bool   `json:"hasStones"`
}

func listBoardChoices() (choices []boardChoice) {
	for _, preset := range session.BoardPresets() {
		choices = append(choices, boardChoice{
			text.Capitalize(preset.Name), preset.Shape.Cols, preset.Shape.Goal(), render.UsesGomokuLayout(preset.Shape),
		})
	}
	return choices
}

func (v *View) chooseBoard(r request) error {
	return v.send(app.ChangeSettings{Settings: v.snapshot.Settings().WithShape(game.Sized(r.Size, r.Size))})
}
