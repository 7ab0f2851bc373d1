package web

import (
	"errors"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
)

// An editorScreen is the position editor. It edits a draft, which becomes the start of a new game.
type editorScreen struct {
	board game.Board
	turn  game.Mark
}

func (e *editorScreen) fillState(v *View, s *state) {
	v.setBoardPage(s, v.renderOptions().NewEditorPage(e.board, e.turn), e.turn)
	s.Screen = "editor"
}

func (e *editorScreen) actions(v *View) actionMap {
	return actionMap{
		"back":          {run: ignoreRequest(v.closeOverlay)},
		"chooseCell":    {run: e.toggleMark},
		"setTurn":       {run: e.setTurn},
		"setUpPosition": {command: app.SetUpPosition{Position: game.Setup(e.board, e.turn)}},
		"clearBoard": {run: func(request) error {
			e.board = game.NewBoard(e.board.Shape())
			return nil
		}},
	}
}

// toggleMark places the mark of r.Side on r.Cell, or clears the cell if it has that mark already.
func (e *editorScreen) toggleMark(r request) error {
	if err := e.board.Shape().CheckCell(r.Cell); err != nil {
		return err
	}
	if e.board.At(r.Cell) == r.Side {
		r.Side = game.Empty
	}
	e.board = e.board.Place(r.Cell, r.Side)
	return nil
}

func (e *editorScreen) setTurn(r request) error {
	if r.Side == game.Empty {
		return errors.New("the side to move must be X or O")
	}
	e.turn = r.Side
	return nil
}
