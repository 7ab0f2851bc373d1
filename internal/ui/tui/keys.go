package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/internal/app"
)

// A keyCommand is a key of the game page.
type keyCommand struct {
	key.Binding
	footerPhases gamePhases // footerPhases are the phases of the game in which the footer lists the key.
	// description is the key's text on the help page. If it is empty, the key and its label join the previous row.
	description string
	// controllerCommand is the app.Command whose permissions decide whether the key is available.
	controllerCommand app.Command
	run               func(*model) tea.Cmd
}

// gamePhases is a bit set of the phases of a game.
type gamePhases uint8

const (
	phasePlaying gamePhases = 1 << iota
	phaseGameOver
	allPhases = phasePlaying | phaseGameOver
)

func keyCommands() []keyCommand {
	// newCommand returns a keyCommand that calls handler, or just sends command if handler is nil.
	newCommand := func(name, label string, phases gamePhases, description string, command app.Command,
		handler func(*model)) keyCommand {
		if handler == nil {
			handler = func(m *model) { m.send(command) }
		}
		return keyCommand{bindKey(name, label), phases, description, command,
			func(m *model) tea.Cmd { handler(m); return nil }}
	}
	return []keyCommand{
		newCommand("u", "undo", allPhases, "undo a move, or bring back a cleared board", app.Undo{}, nil),
		newCommand("r", "redo", 0, "", app.Redo{}, nil),
		newCommand("t", "hint", phasePlaying, "a hint: a best move, and why", app.RequestHint{}, nil),
		newCommand("v", "values", phasePlaying, "show or hide what each move is worth",
			app.ShowValues{}, (*model).toggleValues),
		newCommand("e", "review", phaseGameOver, "review the game, move by move", app.StartReview{},
			(*model).startReview),
		newCommand("a", "try again", phaseGameOver, "try the move that decided it again",
			app.StartRetry{}, (*model).startRetry),
		newCommand("w", "analyze", allPhases, "open the analysis board: explore moves with the engine",
			app.AnalyzePath{}, func(m *model) { m.openAnalysis(m.snapshot.Moves()) }),
		newCommand("d", "draw", 0, "offer a draw, or accept one", app.OfferDraw{}, nil),
		newCommand("x", "resign", 0, "", app.Resign{}, (*model).confirmResignation),
		newCommand("#", "numbers", 0, "show or hide the numbers of the moves", nil,
			func(m *model) { m.showsMoveNumbers = !m.showsMoveNumbers }),
		{bindKey("y", "copy"), 0, "copy the moves to the clipboard", app.StartReview{}, (*model).copyMoves},
		newCommand("g", "games", phaseGameOver, "your past games, and your results", app.ListGames{},
			(*model).openGames),
		newCommand("n", "new", allPhases, "start a new game", app.NewGame{}, (*model).startNewGame),
		newCommand("s", "save", allPhases, "save the game to a file", app.Save{}, nil),
		newCommand("o", "settings", allPhases, "settings: opponent, board, marks, clock, swap2",
			app.ChangeSettings{}, (*model).openSettings),
		newCommand("?", "help", allPhases, "this list", nil, (*model).openGameHelp),
		{bindKey("q", "quit"), allPhases, "quit", nil, func(*model) tea.Cmd { return tea.Quit }},
	}
}

// bindKey returns a binding that works with Caps Lock too.
func bindKey(name, label string) key.Binding {
	return key.NewBinding(key.WithKeys(name, strings.ToUpper(name)), key.WithHelp(name, label))
}

// newHelpBinding returns a footer entry for a key that a page handles without a binding.
func newHelpBinding(name, label string) key.Binding {
	return key.NewBinding(key.WithHelp(name, label))
}

func isEnter(k tea.KeyPressMsg) bool {
	return k.Code == tea.KeyEnter || k.Code == tea.KeyKpEnter
}

// arrowDirection returns the direction of an arrow key or of one of hjkl, and zeros for any other key.
func arrowDirection(k tea.KeyPressMsg) (rowDelta, colDelta int) {
	switch strings.ToLower(k.String()) {
	case "up", "k":
		return -1, 0
	case "down", "j":
		return 1, 0
	case "left", "h":
		return 0, -1
	case "right", "l":
		return 0, 1
	}
	return 0, 0
}

// renderFooter lists keys on one line. In a narrow window it omits entries, but never the last two.
func (m *model) renderFooter(keys ...key.Binding) string {
	entries := make([]string, len(keys))
	for i, k := range keys {
		entries[i] = boldStyle.Styled(k.Help().Key) + " " + faintStyle.Styled(k.Help().Desc)
	}
	for {
		line := strings.Join(entries, "  ")
		if len(entries) <= 2 || m.widthMethod.StringWidth(line) <= m.windowSize.width {
			return m.padCenter(line, m.windowSize.width)
		}
		entries = slices.Delete(entries, len(entries)-3, len(entries)-2)
	}
}
