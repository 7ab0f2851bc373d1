package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
)

// An editorPage is the position editor. It edits a draft, which becomes the start of a new game.
type editorPage struct {
	board game.Board
	turn  game.Mark
}

func (p *editorPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	switch strings.ToLower(k.String()) {
	case "esc":
		m.page = analysisPage{}
	case "tab":
		p.turn = p.turn.Other()
	case "x", "backspace", "delete":
		p.board = p.board.Place(m.cursor, game.Empty)
	case "z":
		p.board = game.NewBoard(p.board.Shape())
	case "w":
		if m.send(app.SetUpPosition{Position: game.Setup(p.board, p.turn)}) {
			m.page = analysisPage{}
		}
	default:
		m.handleBoardKey(k, p)
	}
	return nil
}

// chooseCell changes an empty cell to X, X to O, and O to empty.
func (p *editorPage) chooseCell(m *model, cell game.Cell) {
	nextMark := map[game.Mark]game.Mark{game.Empty: game.X, game.X: game.O, game.O: game.Empty}[p.board.At(cell)]
	m.cursor, p.board = cell, p.board.Place(cell, nextMark)
}

func (p *editorPage) renderLines(m *model) []string {
	marks := m.options().Marks
	page := m.options().NewEditorPage(p.board, p.turn)
	page.Paragraphs = []string{
		fmt.Sprintf("Enter or a click changes a cell from empty to %s, to %s, and back.", marks[0], marks[1]),
		"Press w to analyze this position as a new game.",
	}
	return m.renderBoardPage(m.newBoardPageContent(page, m.cursor,
		newHelpBinding("tab", "side to move"), newHelpBinding("x", "remove"), newHelpBinding("z", "clear all"),
		newHelpBinding("w", "analyze"), newHelpBinding("esc", "cancel")))
}
