package tui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

// An opponentSelectionPage chooses the opponent against which the user plays on from the analysis position.
type opponentSelectionPage struct {
	choices  []session.Opponent
	opponent session.Opponent
}

func newOpponentSelectionPage(m *model) *opponentSelectionPage {
	choices, defaultChoice := m.snapshot.Settings().ComputerOpponents()
	return &opponentSelectionPage{choices, defaultChoice}
}

func (p *opponentSelectionPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	switch rowDelta, colDelta := arrowDirection(k); {
	case k.Code == tea.KeyEscape:
		m.page = analysisPage{}
	case isEnter(k):
		m.variationOriginIndex = noReviewIndex
		m.page = analysisPage{}
		m.send(app.PlayFromAnalysis{Opponent: p.opponent})
	default:
		p.opponent = cycleChoice(p.choices, p.opponent, colDelta-rowDelta)
	}
	return nil
}

func (p *opponentSelectionPage) renderLines(m *model) []string {
	pageContent := m.newAnalysisPageContent()
	pageContent.status = "Play on as " + m.options().Marks.Of(m.snapshot.Analysis.Position.Turn())
	pageContent.renderPanel = func(panel terminalSize) []string {
		name := m.truncateName(render.FormatOpponent(p.opponent), panel.width-len("<  >"))
		return []string{"Against", cursorStyle.Styled("‹ " + name + " ›")}
	}
	pageContent.footerKeys = []key.Binding{newHelpBinding("←→", "level"), newHelpBinding("enter", "play"),
		newHelpBinding("esc", "cancel")}
	return m.renderBoardPage(pageContent)
}
