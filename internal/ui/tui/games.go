package tui

import (
	"cmp"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
)

// A gamesPage lists the past games, or their statistics.
type gamesPage struct {
	gameList        *app.GamesListed // gameList is nil until the controller has read the games.
	selectedIndex   int
	showsStatistics bool
	// statisticsScrollOffset is the index of the first line of the statistics that is visible.
	statisticsScrollOffset int
}

// gamesPageHeaderFooterHeight is the rows of the games page that are not games: the title, the message, the header row
// and the footer.
const gamesPageHeaderFooterHeight = 4

func (m *model) openGames() {
	m.page = &gamesPage{}
	m.send(app.ListGames{})
}

func (p *gamesPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	rowDelta, _ := arrowDirection(k)
	switch name := strings.ToLower(k.String()); {
	case name == "esc" || name == "g":
		m.page = gamePage{}
	case name == "q":
		return tea.Quit
	case name == "tab":
		p.showsStatistics = !p.showsStatistics
	case name == "pgup":
		p.scroll(-m.visibleGameCount())
	case name == "pgdown":
		p.scroll(m.visibleGameCount())
	case isEnter(k) && !p.showsStatistics && p.gameList != nil && len(p.gameList.Games) > 0:
		m.send(app.OpenGame{Name: p.gameList.Games[p.selectedIndex].Name})
	default:
		p.scroll(rowDelta)
	}
	return nil
}

func (p *gamesPage) scroll(rowDelta int) {
	switch {
	case p.gameList == nil:
	case p.showsStatistics:
		p.statisticsScrollOffset = max(0, min(p.statisticsScrollOffset+rowDelta, len(p.gameList.Statistics.Results)))
	default:
		p.selectedIndex = max(0, min(p.selectedIndex+rowDelta, len(p.gameList.Games)-1))
	}
}

func (m *model) visibleGameCount() int {
	return max(1, m.windowSize.height-gamesPageHeaderFooterHeight)
}

// handleGameOpened shows a game that was opened from the list: in a review if it is finished.
func (m *model) handleGameOpened(event app.GameOpened) {
	if _, isOnGamesPage := m.page.(*gamesPage); !isOnGamesPage || event.Err != nil {
		return
	}
	m.page = gamePage{}
	m.centreCursor()
	if tree := m.snapshot.Tree(); tree.Result() != game.Unknown && tree.IsAtEnd() {
		m.startReview()
	}
}

func (p *gamesPage) renderLines(m *model) []string {
	title, bodyLines, tabLabel := "Your games", []string{"Reading your games…"}, "results"
	switch {
	case p.gameList == nil:
	case len(p.gameList.Games) == 0:
		bodyLines = m.wrapText(render.NoGamesMessage, min(m.windowSize.width, 2*defaultPanelWidth))
	case p.showsStatistics:
		title, tabLabel = "Your results against the computer", "games"
		statistics := cmp.Or(render.FormatStatistics(p.gameList.Statistics),
			"You have finished no game against it yet.")
		bodyLines = m.wrapText(statistics, m.windowSize.width)[p.statisticsScrollOffset:]
		bodyLines = bodyLines[:min(len(bodyLines), m.visibleGameCount()+1)]
	default:
		title = fmt.Sprintf("Your games: %d of %d", p.selectedIndex+1, len(p.gameList.Games))
		bodyLines = p.renderGameRows(m.visibleGameCount())
	}
	message := m.widthMethod.Truncate(m.message, m.windowSize.width, "…")
	return m.renderCenteredDialog(append([]string{boldStyle.Styled(title), message}, bodyLines...),
		newHelpBinding("↑↓", "choose"), newHelpBinding("enter", "open"), newHelpBinding("tab", tabLabel),
		newHelpBinding("esc", "back"))
}

// renderGameRows returns the header row, and the screenful of games that has the selected one.
func (p *gamesPage) renderGameRows(visibleCount int) []string {
	firstIndex := p.selectedIndex / visibleCount * visibleCount
	games := p.gameList.Games[firstIndex:min(len(p.gameList.Games), firstIndex+visibleCount)]
	rows := strings.Split(strings.TrimSuffix(render.FormatGameList(games, false), "\n"), "\n")
	for i, row := range rows {
		if rows[i] = "  " + row; firstIndex+i-1 == p.selectedIndex {
			rows[i] = cursorStyle.Styled("> " + row)
		}
	}
	return rows
}
