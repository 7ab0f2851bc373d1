package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
)

// handleBoardKey handles the keys that move the cursor or choose a cell.
func (m *model) handleBoardKey(k tea.KeyPressMsg, page clickablePage) {
	l, fitsWindow := m.computeLayout()
	if !fitsWindow {
		return // No move is made while the window is too small to show the board.
	}
	row, col := l.shape.Locate(m.cursor)
	rowDelta, colDelta := arrowDirection(k)
	if nextCell := l.shape.Cell(l.screenRow(l.screenRow(row)+rowDelta), col+colDelta); nextCell != game.NoCell {
		m.cursor = nextCell
	}
	if isEnter(k) || k.Code == tea.KeySpace {
		page.chooseCell(m, m.cursor)
	} else if cell, err := l.shape.ParseCell(k.Text); err == nil && !m.options().HasAxisLabels() {
		page.chooseCell(m, cell)
	}
}

func (m *model) handleClick(mouse tea.Mouse) {
	l, fitsWindow := m.computeLayout()
	if !fitsWindow || mouse.Button != tea.MouseLeft {
		return
	}
	cell := l.cellAt(mouse.X, mouse.Y)
	if page, isClickable := m.page.(clickablePage); isClickable && cell != game.NoCell {
		m.message = ""
		page.chooseCell(m, cell)
	} else if page, isAnalysis := m.page.(analysisPage); isAnalysis {
		page.handlePanelClick(m, l.panelSize, mouse.X-l.panelLeft, mouse.Y-l.panelTop)
	}
}

// handleWheel steps through the moves of the analysis board or of a review.
func (m *model) handleWheel(button tea.MouseButton) {
	moveCount := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[button]
	switch m.page.(type) {
	case analysisPage:
		m.stepAnalysis(moveCount)
	case reviewPage:
		m.stepReview(moveCount)
	}
}
