package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
)

// The retryPage lets the user look for a better move in the reviewed game.
type retryPage struct{}

// startRetry lets the user look for a better move in place of the game's decisive move or, from a variation, of the
// move that the variation replaces.
func (m *model) startRetry() {
	// For a variation that was started on the analysis board, MoveNumber is 0, which selects the game's decisive move.
	if m.snapshot.IsInVariation() {
		m.returnToReview(app.StartRetry{MoveNumber: m.variationOriginIndex + 1})
	} else {
		m.openReview(app.StartRetry{}, noReviewIndex)
	}
}

func (p retryPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	switch strings.ToLower(k.String()) {
	case "esc", "e":
		m.send(app.CloseRetry{})
	case "w":
		m.analyzeFromReview(m.snapshot.Retry.Exercise.Moves())
	case "q":
		return tea.Quit
	case "t":
		if betterMoves := m.snapshot.Retry.Exercise.OriginalMove().Alternatives; betterMoves != nil {
			m.cursor = betterMoves[0].Cell
		}
		m.send(app.ClearAttempt{ShowAnswer: true})
	case "n":
		m.send(app.NextMistake{})
	case "p":
		if !m.snapshot.IsInVariation() {
			m.variationOriginIndex = m.reviewIndex
		}
		m.send(app.PlayVariation{})
	default:
		m.handleBoardKey(k, p)
	}
	return nil
}

func (retryPage) chooseCell(m *model, cell game.Cell) {
	m.cursor = cell
	if m.send(app.ClearAttempt{}) {
		m.send(app.TryMove{Cell: cell})
	}
}

func (retryPage) renderLines(m *model) []string {
	keys := []key.Binding{
		newHelpBinding("enter", "try a move"), newHelpBinding("t", "answer"), newHelpBinding("p", "play on"),
		newHelpBinding("n", "next mistake"), newHelpBinding("esc", "back"), newHelpBinding("q", "quit"),
	}
	if m.snapshot.CheckAvailable(app.PlayVariation{}) != nil {
		keys = slices.Delete(keys, 2, 3)
	}
	return m.renderBoardPage(m.newBoardPageContent(m.options().NewRetryPage(m.snapshot.Retry), m.cursor, keys...))
}
