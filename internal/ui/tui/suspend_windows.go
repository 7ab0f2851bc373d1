package tui

import tea "charm.land/bubbletea/v2"

// suspendProcess does nothing, because Windows has no job control.
func suspendProcess() tea.Cmd {
	return nil
}
