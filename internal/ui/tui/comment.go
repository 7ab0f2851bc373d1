package tui

import (
	"strings"
	"unicode/utf8"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/text"
)

// A commentPage edits the comment at the analysis position.
type commentPage struct{ draft string }

func (p *commentPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	switch {
	case k.Code == tea.KeyEscape || isEnter(k) && m.send(app.SetComment{Text: strings.TrimSpace(p.draft)}):
		m.page = analysisPage{}
	case k.Code == tea.KeyBackspace:
		_, runeLength := utf8.DecodeLastRuneInString(p.draft)
		p.draft = p.draft[:len(p.draft)-runeLength]
	case k.String() == "ctrl+u":
		p.draft = ""
	default:
		p.handlePaste(k.Text)
	}
	return nil
}

func (p *commentPage) handlePaste(pastedText string) {
	p.draft += text.Sanitize(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pastedText))
}

func (p *commentPage) renderLines(m *model) []string {
	pageContent := m.newAnalysisPageContent()
	pageContent.status = "Type a comment"
	pageContent.renderPanel = func(panel terminalSize) []string {
		draft := strings.ReplaceAll(text.Sanitize(p.draft), "\t", " ")
		lines := m.wrapText(strings.TrimSuffix(draft+"▏\n"+m.message, "\n"), panel.width)
		return lines[max(0, len(lines)-panel.height):]
	}
	pageContent.footerKeys = []key.Binding{newHelpBinding("ctrl+u", "clear"), newHelpBinding("enter", "done"),
		newHelpBinding("esc", "cancel")}
	return m.renderBoardPage(pageContent)
}
