package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/internal/render"
)

// A helpPage lists the keys of another page.
type helpPage struct {
	previousPage page
	rows         []helpRow
}

type helpRow struct{ keys, description string }

// cursorHelpRows describes the keys of handleBoardKey. chooseAction says what choosing a cell does.
func cursorHelpRows(chooseAction string) []helpRow {
	return []helpRow{
		{"arrows, hjkl", "move the cursor; beyond 3x3, so does typing a cell such as c4"},
		{"Enter, Space", chooseAction + "; so does a click, or 1-9 on 3x3"},
	}
}

func (m *model) openGameHelp() {
	rows := cursorHelpRows("place a mark")
	for _, command := range keyCommands() {
		switch keyName := command.Help().Key; {
		case m.snapshot.CheckAvailable(command.controllerCommand) != nil || keyName == "?":
		case command.description == "":
			previousRow := &rows[len(rows)-1]
			previousRow.keys += ", " + keyName
			previousRow.description += "; " + command.Help().Desc
		default:
			rows = append(rows, helpRow{keyName, command.description})
		}
	}
	rows = append(rows, helpRow{"[X] (X) *X*", "the cursor, the last move, the winning line"})
	m.page = &helpPage{previousPage: gamePage{}, rows: rows}
}

func (p *helpPage) handleKey(m *model, _ tea.KeyPressMsg) tea.Cmd {
	m.page = p.previousPage
	return nil
}

// renderLines returns the help page: the keys, and the glossary if the window has room for it.
func (p *helpPage) renderLines(m *model) []string {
	lines := []string{boldStyle.Styled("Keys")}
	for _, row := range p.rows {
		lines = append(lines, boldStyle.Styled(fmt.Sprintf("%-14s", row.keys))+row.description)
	}
	if glossary := strings.Split("\n"+render.Glossary, "\n"); len(lines)+len(glossary) < m.windowSize.height {
		lines = append(lines, glossary...)
	}
	return m.renderCenteredDialog(lines, newHelpBinding("any key", "back"))
}
