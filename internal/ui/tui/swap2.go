package tui

import (
	"fmt"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/swap2"
)

// listSwap2Choices returns the choices that the user can make now. The keys 1, 2 and 3 select them.
func (m *model) listSwap2Choices() []swap2.Choice {
	if m.snapshot.CheckAllowed(app.ChooseSide{}) != nil {
		return nil
	}
	return render.Swap2Choices(m.snapshot)
}

// handleSwap2Key makes the choice that k selects, and reports whether it selects one.
func (m *model) handleSwap2Key(k tea.KeyPressMsg) bool {
	for i, choice := range m.listSwap2Choices() {
		if k.Text == strconv.Itoa(i+1) {
			m.send(app.ChooseSide{Choice: choice})
			return true
		}
	}
	return false
}

// formatSwap2Panel returns the paragraphs about the current step of swap2.
func (m *model) formatSwap2Panel() []string {
	var keyLines []string
	for i, choice := range m.listSwap2Choices() {
		label := m.options().FormatSwap2Choice(choice)
		if choice.Side() != game.Empty && m.legendStoneWidth() > 0 {
			label += " (" + m.renderLegendStone(choice.Side()) + ")"
		}
		keyLines = append(keyLines, fmt.Sprintf("Press %d to %s.", i+1, label))
	}
	return []string{strings.Join(keyLines, "\n"), render.FormatSwap2Step(m.snapshot)}
}
