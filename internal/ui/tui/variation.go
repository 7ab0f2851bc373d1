package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
)

// A variationPage steps through the better line or the refutation of a mistake.
type variationPage struct {
	variation analysis.Variation
	moveIndex int
}

func (p *variationPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	_, colDelta := arrowDirection(k)
	switch name := strings.ToLower(k.String()); {
	case colDelta != 0 && p.moveIndex+colDelta >= 0:
		p.moveIndex = min(p.moveIndex+colDelta, len(p.variation.Moves)-1)
	case colDelta != 0 || name == "esc" || isEnter(k):
		m.page = reviewPage{}
	case name != "e":
		m.page = reviewPage{}
		return m.page.handleKey(m, k)
	}
	return nil
}

func (p *variationPage) renderLines(m *model) []string {
	page := m.options().NewVariationPage(m.snapshot.Review.Moves[m.reviewIndex], p.variation, p.moveIndex)
	return m.renderBoardPage(m.newBoardPageContent(page, game.NoCell,
		newHelpBinding("←→", "moves"), newHelpBinding("esc", "back to the review"), newHelpBinding("q", "quit")))
}
