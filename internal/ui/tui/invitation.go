package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
)

// The invitationPage shows the host how a guest joins, until one has joined.
type invitationPage struct{}

func (invitationPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	if name := strings.ToLower(k.String()); name == "q" || name == "o" {
		return gamePage{}.handleKey(m, k)
	}
	return nil
}

func (invitationPage) renderLines(m *model) []string {
	invitation, options := m.snapshot.Invitation, m.options()
	options.Color = m.hasColor
	lines := strings.Split(options.FormatInvitation(invitation), "\n")
	isTooWide := func(line string) bool { return m.widthMethod.StringWidth(line) > m.windowSize.width }
	if len(lines)+footerHeight > m.windowSize.height || slices.ContainsFunc(lines, isTooWide) {
		// A QR code that is cut off is useless. The text is broken at the edge of the window, because wrapping between
		// words would also break the command at its hyphens.
		invitation.QRCode = nil
		invitationText := m.widthMethod.Hardwrap(options.FormatInvitation(invitation), m.windowSize.width, true)
		lines = strings.Split(invitationText, "\n")
	}
	return m.renderCenteredDialog(lines, newHelpBinding("o", "settings"), newHelpBinding("q", "quit"))
}
