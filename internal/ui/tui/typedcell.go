package tui

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/internal/render"
)

// rowNumberTimeout is how long a column letter waits for a row number before it counts as a command, as "n" can.
const rowNumberTimeout = 600 * time.Millisecond

// typedCell is the part of a cell's coordinates, such as "i9", that the user has typed so far.
type typedCell struct {
	text string
	// deferredKey is the column letter, held until a row number or a timeout shows whether it is a command key.
	deferredKey *tea.KeyPressMsg
}

// A rowNumberTimeoutMsg says that no row number has followed key within rowNumberTimeout.
type rowNumberTimeoutMsg struct{ key *tea.KeyPressMsg }

// handleKeyOrCoordinate moves the cursor to typed coordinates, and passes every other key to the page.
func (m *model) handleKeyOrCoordinate(k tea.KeyPressMsg) tea.Cmd {
	character, shape := strings.ToLower(k.Text), m.options().Shape
	if m.typedCell.text != "" && len(character) == 1 && "0" <= character && character <= "9" && m.acceptsCoordinates() {
		m.typedCell = typedCell{text: m.typedCell.text + character}
		if cell, err := shape.ParseCell(m.typedCell.text); err == nil {
			m.cursor = cell
		} else {
			m.message, m.typedCell = render.FormatError(err), typedCell{}
		}
		return nil
	}
	deferredCmd := m.dispatchDeferredKey()
	m.typedCell = typedCell{}
	if shape = m.options().Shape; m.acceptsCoordinates() && len(character) == 1 &&
		'a' <= character[0] && int(character[0]-'a') < shape.Cols {
		m.typedCell.text = character
		// A column letter among hjkl also moves the cursor, which is harmless, so only other letters are deferred.
		if rowDelta, colDelta := arrowDirection(k); rowDelta == 0 && colDelta == 0 {
			m.typedCell.deferredKey = &k
			newTimeoutMsg := func(time.Time) tea.Msg { return rowNumberTimeoutMsg{&k} }
			return tea.Batch(deferredCmd, tea.Tick(rowNumberTimeout, newTimeoutMsg))
		}
	}
	return tea.Batch(deferredCmd, m.page.handleKey(m, k))
}

func (m *model) acceptsCoordinates() bool {
	switch m.page.(type) {
	case gamePage, retryPage, analysisPage, *editorPage:
		return m.options().HasAxisLabels()
	}
	return false
}

// dispatchDeferredKey passes a deferred column letter to the page. If it is no command, a row number can still follow.
func (m *model) dispatchDeferredKey() tea.Cmd {
	k := m.typedCell.deferredKey
	if k == nil {
		return nil
	}
	m.typedCell.deferredKey = nil
	return m.page.handleKey(m, *k)
}
