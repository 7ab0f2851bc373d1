package tui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/swap2"
)

// A boardPageContent is the content of a page that shows a board.
type boardPageContent struct {
	render.BoardView
	moves       []game.Cell // moves are the moves that led to the board, which give the move numbers.
	cursor      game.Cell
	status      string
	paragraphs  []string                          // paragraphs are the panel's text; empty ones are skipped.
	renderGraph func(width int) []string          // If renderGraph is not nil, its graph replaces the score.
	renderPanel func(panel terminalSize) []string // If renderPanel is not nil, it replaces the whole panel.
	footerKeys  []key.Binding
}

// newBoardPageContent returns the content for page, with the current message above its paragraphs.
func (m *model) newBoardPageContent(page render.BoardPage, cursor game.Cell, keys ...key.Binding) boardPageContent {
	return boardPageContent{
		BoardView: page.BoardView, moves: page.Moves, cursor: cursor, status: page.Status,
		paragraphs: append([]string{m.message}, page.Paragraphs...), footerKeys: keys,
	}
}

func (m *model) renderBoardPage(s boardPageContent) []string {
	l, fitsWindow := m.computeLayout()
	if !fitsWindow {
		return m.renderWindowTooSmall(l.minWindowSize())
	}
	lines := make([]string, m.windowSize.height)
	boardLines, panelLines := m.renderBoard(s, l), m.renderPanel(s, l.panelSize)
	boardCentre := l.left + (l.axisLabels.width+l.boardSize().width)/2
	statusLines := m.wrapText(s.status, m.windowSize.width)
	for y, line := range statusLines[:min(len(statusLines), headerHeight)] {
		width := m.widthMethod.StringWidth(line)
		lines[l.top-headerHeight+y] = repeatSpaces(min(boardCentre-width/2, m.windowSize.width-width)) +
			boldStyle.Styled(line)
	}
	for y, line := range boardLines {
		lines[l.top+y] = repeatSpaces(l.left) + line
	}
	for y, line := range panelLines {
		lines[l.panelTop+y] = m.padRight(lines[l.panelTop+y], l.panelLeft) + line
	}
	lines[len(lines)-1] = m.renderFooter(s.footerKeys...)
	return lines
}

// renderPanel returns the clock, which is never dropped for lack of room, and the text below it.
func (m *model) renderPanel(s boardPageContent, panel terminalSize) []string {
	if s.renderPanel != nil {
		return s.renderPanel(panel)
	}
	clockLines := m.renderClock(min(panel.width, defaultPanelWidth+m.legendStoneWidth()))
	panel.height -= len(clockLines)
	return append(clockLines, m.renderPanelText(s, panel)...)
}

// renderClock returns both times, with the running one highlighted. It returns nil in a game without a clock.
func (m *model) renderClock(width int) []string {
	s := m.snapshot
	if !s.Clock().Control.IsEnabled() {
		return nil
	}
	renderSide := func(side game.Mark) string {
		// Until swap2 has assigned the sides, a time belongs to a player rather than to a mark.
		label := s.Settings().Marks.Of(side)
		if s.Swap2Stage() != swap2.Finished {
			label = strings.TrimPrefix(render.FormatPlayerName(s, side), "player ")
		}
		if side == s.RunningClockSide {
			return cursorStyle.Styled("▸" + label + " " + render.FormatTime(s, side))
		}
		return " " + label + " " + render.FormatTime(s, side)
	}
	return append(m.wrapText(renderSide(game.X)+" "+renderSide(game.O), width), "")
}

// renderPanelText returns the title, the score and the paragraphs. If they don't fit, it drops the title, and then
// the score.
func (m *model) renderPanelText(s boardPageContent, panel terminalSize) []string {
	s.paragraphs = slices.DeleteFunc(s.paragraphs, func(paragraph string) bool { return paragraph == "" })
	shape := m.options().Shape
	title := []string{boldStyle.Styled("Tic-tac-toe")}
	for _, line := range m.wrapText(render.FormatShape(shape), panel.width) {
		title = append(title, faintStyle.Styled(line))
	}
	title = append(title, "")
	lines := m.renderScore(min(panel.width, defaultPanelWidth+m.legendStoneWidth()))
	if s.renderGraph != nil {
		lines = s.renderGraph(panel.width)
	}
	for _, paragraph := range s.paragraphs {
		lines = append(append(lines, ""), m.wrapText(paragraph, panel.width)...)
	}
	if len(title)+len(lines) <= panel.height {
		return append(title, lines...)
	}
	keepsGraph := s.renderGraph != nil && panel.height >= 2*minPanelHeight
	if len(lines) > panel.height && len(s.paragraphs) > 0 && !keepsGraph {
		lines = lines[slices.Index(lines, "")+1:]
	}
	return lines[:min(len(lines), panel.height)]
}

func (m *model) renderScore(width int) []string {
	s := m.snapshot
	if s.IsPractice() {
		return []string{"Practice board"}
	}
	marks, score := s.Settings().Marks, s.Score()
	renderRow := func(mark, name string, count int) string {
		countText := fmt.Sprint(" ", count)
		mark = m.padRight(mark, m.legendStoneWidth()+marks.Width()+1)
		label := m.widthMethod.Truncate(mark+name, width-len(countText), "")
		return m.padRight(label, width-len(countText)) + boldStyle.Styled(countText)
	}
	renderSide := func(side game.Mark, winCount int) string {
		name := render.FormatPlayerName(s, side)
		if s.IsComputerSide(side) && width >= defaultPanelWidth {
			name += faintStyle.Styled(" (" + m.truncateName(render.FormatCurrentOpponent(s), 11) + ")")
		}
		if s.Swap2Stage() != swap2.Finished { // Neither player has a side yet.
			return renderRow("", name, winCount)
		}
		mark := markStyle(side).Styled(marks.Of(side))
		// Hint text refers to X and O, so the score includes a legend that maps each mark to its stone.
		if m.legendStoneWidth() > 0 {
			mark = m.renderLegendStone(side) + " " + mark
		}
		return renderRow(mark, name, winCount)
	}
	return []string{renderSide(game.X, score.X), renderSide(game.O, score.O), renderRow("", "ties", score.Ties)}
}

// truncateName fits an opponent's name into width. It keeps the end, which is the most specific part of a path.
func (m *model) truncateName(name string, width int) string {
	name = strings.Join(strings.Fields(name), " ")
	if excessWidth := m.widthMethod.StringWidth(name) - width; excessWidth > 0 {
		return m.widthMethod.TruncateLeft(name, excessWidth+1, "…")
	}
	return name
}

// renderCenteredDialog centres dialogLines in the window, above a footer with keys.
func (m *model) renderCenteredDialog(dialogLines []string, keys ...key.Binding) []string {
	requiredSize := terminalSize{height: len(dialogLines) + footerHeight}
	for _, line := range dialogLines {
		requiredSize.width = max(requiredSize.width, m.widthMethod.StringWidth(line))
	}
	if requiredSize.width > m.windowSize.width || requiredSize.height > m.windowSize.height {
		return m.renderWindowTooSmall(requiredSize)
	}
	lines := make([]string, m.windowSize.height)
	for y, line := range dialogLines {
		lines[(m.windowSize.height-requiredSize.height)/2+y] = repeatSpaces((m.windowSize.width-requiredSize.width)/2) +
			line
	}
	lines[len(lines)-1] = m.renderFooter(keys...)
	return lines
}

func (m *model) renderWindowTooSmall(requiredSize terminalSize) []string {
	message := fmt.Sprintf("The window is too small. Make it %dx%d or larger.", requiredSize.width, requiredSize.height)
	return m.wrapText(message, m.windowSize.width)
}

func (m *model) wrapText(paragraph string, width int) []string {
	return strings.Split(m.widthMethod.Wrap(paragraph, width, ""), "\n")
}

func (m *model) padRight(s string, width int) string {
	return render.PadRight(s, width, m.widthMethod)
}

func (m *model) padCenter(s string, width int) string {
	return render.PadCenter(s, width, m.widthMethod)
}

func repeatSpaces(count int) string {
	return strings.Repeat(" ", max(0, count))
}
