package tui

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
)

// The resignPage asks before a resignation, since a single key is easily pressed by mistake.
type resignPage struct{}

func (m *model) confirmResignation() {
	if m.message = render.FormatError(m.snapshot.CheckAllowed(app.Resign{})); m.message == "" {
		m.page = resignPage{}
	}
}

func (resignPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	if m.page = (gamePage{}); strings.EqualFold(k.Text, "y") {
		m.send(app.Resign{})
	}
	return nil
}

func (resignPage) renderLines(m *model) []string {
	return m.renderBoardPage(boardPageContent{
		BoardView: render.SessionBoardView(m.snapshot.Session), moves: m.snapshot.Moves(), status: "Resign this game?",
		footerKeys: []key.Binding{newHelpBinding("y", "resign"), newHelpBinding("any other key", "play on")},
	})
}
