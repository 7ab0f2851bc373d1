package tui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/storage"
)

// The gamePage shows the current game.
type gamePage struct{}

func (g gamePage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	for _, command := range keyCommands() {
		if !key.Matches(k, command.Binding) {
			continue
		}
		if err := m.snapshot.CheckAvailable(command.controllerCommand); err != nil {
			m.message = render.FormatError(err)
			return nil
		}
		return command.run(m)
	}
	switch {
	case m.handleSwap2Key(k):
	case k.Code == tea.KeyEscape && m.snapshot.CanAnswerOffer():
		m.send(app.DeclineOffer{})
	case k.Code == tea.KeyEscape && m.snapshot.IsInVariation() && m.variationOriginIndex == noReviewIndex:
		m.openAnalysis(m.snapshot.Moves())
	case k.Code == tea.KeyEscape && m.snapshot.IsInVariation():
		m.returnToReview(app.StartReview{})
	case isEnter(k) && m.snapshot.IsOver():
		m.startNewGame()
	case isEnter(k) && m.snapshot.ComputerErr != nil:
		m.send(app.RetryComputerMove{})
	default:
		m.handleBoardKey(k, g)
	}
	return nil
}

func (gamePage) chooseCell(m *model, cell game.Cell) {
	m.cursor = cell
	m.send(app.MakeMove{Cell: cell})
}

func (m *model) centreCursor() {
	m.cursor = m.options().Shape.Centre()
}

func (m *model) toggleValues() {
	m.send(app.ShowValues{Enabled: !m.snapshot.MoveValuesShown})
}

func (m *model) startNewGame() {
	m.send(app.NewGame{PreviousGameID: m.snapshot.GameID()})
}

func (gamePage) renderLines(m *model) []string {
	s := m.snapshot
	pageContent := boardPageContent{
		BoardView: render.SessionBoardView(s.Session), moves: s.Moves(), cursor: m.cursor,
		status: m.formatStatus(), paragraphs: m.formatPanel(),
	}
	pageContent.Annotations = m.options().AnnotateCoaching(s)
	phase := phasePlaying
	if s.IsOver() {
		pageContent.cursor, phase = game.NoCell, phaseGameOver
	}
	for _, command := range keyCommands() {
		if command.footerPhases&phase != 0 && s.CheckAvailable(command.controllerCommand) == nil {
			pageContent.footerKeys = append(pageContent.footerKeys, command.Binding)
		}
	}
	return m.renderBoardPage(pageContent)
}

// copyMoves puts the main line on the terminal's clipboard.
func (m *model) copyMoves() tea.Cmd {
	moveList, err := storage.FormatMoveList(m.snapshot.Tree())
	if err != nil {
		m.message = render.FormatError(err)
		return nil
	}
	m.message = "Sent to your terminal's clipboard: " + moveList
	return tea.SetClipboard(moveList)
}
