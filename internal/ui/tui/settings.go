package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
)

// A settingsPage edits a draft of the settings, which Enter applies.
type settingsPage struct {
	draft         session.Settings
	selectedField settingsField
	err           error // err is the validation error that the last key caused.
}

type settingsField int

const (
	opponentField settingsField = iota
	firstPlayerField
	boardField
	colsField
	rowsField
	connectField
	exactField
	clockField
	swap2Field
	championshipField
	playerOneMarkField
	playerTwoMarkField
	fieldCount
)

func (m *model) openSettings() {
	m.page = &settingsPage{draft: m.snapshot.Settings()}
}

func (p *settingsPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	p.err = nil
	rowDelta, colDelta := arrowDirection(k)
	switch {
	case isEnter(k):
		p.applyDraft(m)
	case p.isMarkSelected() && k.Text != "":
		p.handlePaste(k.Text)
	case k.Code == tea.KeyEscape || strings.EqualFold(k.Text, "q"):
		m.page = gamePage{}
	case k.Code == tea.KeyTab:
		p.selectedField = (p.selectedField + 1) % fieldCount
	case rowDelta != 0:
		p.selectedField = (p.selectedField + fieldCount + settingsField(rowDelta)) % fieldCount
	case colDelta != 0:
		p.cycleValue(colDelta)
	}
	return nil
}

func (p *settingsPage) isMarkSelected() bool {
	return p.selectedField == playerOneMarkField || p.selectedField == playerTwoMarkField
}

// handlePaste sets the selected mark. Some terminals send a typed emoji as a paste.
func (p *settingsPage) handlePaste(mark string) {
	if !p.isMarkSelected() {
		return
	}
	mark = strings.TrimSpace(mark)
	if p.err = session.CheckMark(mark); p.err == nil {
		p.draft.Marks[p.selectedField-playerOneMarkField] = mark
	}
}

// cycleValue changes the selected field to its next value if delta is 1, or to its previous one if delta is -1.
func (p *settingsPage) cycleValue(delta int) {
	draft, shape := &p.draft, p.draft.Shape
	switch p.selectedField {
	case opponentField:
		*draft = draft.WithOpponent(cycleChoice(draft.AvailableOpponents(), draft.Opponent, delta))
	case firstPlayerField:
		draft.First = cycleChoice(session.FirstPlayers(), draft.First, delta)
	case boardField:
		*draft = draft.WithShape(cyclePreset(shape, delta))
	case colsField:
		*draft = draft.WithShape(game.Sized(wrapAround(shape.Cols+delta, game.MinSide, game.MaxSide), shape.Rows))
	case rowsField:
		*draft = draft.WithShape(game.Sized(shape.Cols, wrapAround(shape.Rows+delta, game.MinSide, game.MaxSide)))
	case connectField:
		draft.Shape.Connect = wrapAround(shape.Connect+delta, game.MinConnect, max(shape.Cols, shape.Rows))
	case exactField:
		draft.Shape.Exact = !shape.Exact
	case clockField:
		draft.Clock = cycleChoice(session.ClockPresets(), draft.Clock, delta)
	case swap2Field:
		if p.err = swap2.CheckShape(shape); draft.Swap2 || p.err == nil {
			draft.Swap2, p.err = !draft.Swap2, nil
		}
	case championshipField:
		if draft.HasChampionshipRules() {
			draft.Shape.Exact, draft.Swap2 = false, false
		} else {
			*draft = draft.WithChampionshipRules()
		}
	default:
	}
}

// findPreset returns the index and the name of the preset for shape. The index is -1 for a custom shape.
func findPreset(shape game.Shape) (index int, name string) {
	shape.Exact = false
	for i, preset := range session.BoardPresets() {
		if preset.Shape == shape {
			return i, preset.Name
		}
	}
	return -1, "your own"
}

// cyclePreset returns the next or the previous preset. From a custom shape, that is the first or the last one.
func cyclePreset(currentShape game.Shape, delta int) game.Shape {
	index, _ := findPreset(currentShape)
	if index < 0 && delta < 0 {
		index = 0
	}
	return session.BoardPresets()[wrapAround(index+delta, 0, len(session.BoardPresets())-1)].Shape
}

func cycleChoice[T comparable](choices []T, currentChoice T, delta int) T {
	return choices[wrapAround(slices.Index(choices, currentChoice)+delta, 0, len(choices)-1)]
}

func wrapAround(value, minValue, maxValue int) int {
	count := maxValue - minValue + 1
	return minValue + (value-minValue+count)%count
}

func (p *settingsPage) applyDraft(m *model) {
	var update app.Update
	if update, p.err = m.client.Send(app.ChangeSettings{Settings: p.draft}); p.err == nil {
		m.page = gamePage{}
	}
	m.applyUpdate(update)
}

func (p *settingsPage) renderLines(m *model) []string {
	const dialogWidth, noteHeight = 38, 3
	draft, lines := p.draft, []string{boldStyle.Styled("Settings"), ""}
	_, presetName := findPreset(draft.Shape)
	overlineRule := "wins too"
	if draft.Shape.Exact {
		overlineRule = "doesn't win"
	}
	for field, row := range [fieldCount]struct{ label, value string }{
		opponentField:      {"Opponent", m.truncateName(render.FormatOpponent(draft.Opponent), 13)},
		firstPlayerField:   {"Who starts", string(draft.First)},
		playerOneMarkField: {"Player one's mark", draft.Marks[0]},
		playerTwoMarkField: {"Player two's mark", draft.Marks[1]},
		boardField:         {"Board", presetName},
		colsField:          {"  Columns", strconv.Itoa(draft.Shape.Cols)},
		rowsField:          {"  Rows", strconv.Itoa(draft.Shape.Rows)},
		connectField:       {"  In a row to win", strconv.Itoa(draft.Shape.Connect)},
		exactField:         {"  A longer row", overlineRule},
		clockField:         {"Clock", draft.Clock.String()},
		swap2Field:         {"Swap2 opening", formatSwitch(draft.Swap2)},
		championshipField:  {"Championship rules", formatSwitch(draft.HasChampionshipRules())},
	} {
		line := fmt.Sprintf("  %-19s  %s", row.label, row.value)
		if settingsField(field) == p.selectedField {
			line = cursorStyle.Styled(fmt.Sprintf("> %-19s‹ %s ›", row.label, row.value))
		}
		lines = append(lines, m.padRight(line, dialogWidth))
	}
	noteLines := append(m.wrapText(p.formatNote(m), dialogWidth), make([]string, noteHeight)...)
	lines = append(append(lines, ""), noteLines[:noteHeight]...)
	return m.renderCenteredDialog(lines,
		newHelpBinding("↑↓", "choose"), newHelpBinding("←→", "change"), newHelpBinding("enter", "apply"),
		newHelpBinding("esc", "cancel"))
}

func formatSwitch(isOn bool) string {
	if isOn {
		return "on"
	}
	return "off"
}

// formatNote returns the error, or else help for the selected field and what applying the draft would reset.
func (p *settingsPage) formatNote(m *model) string {
	resetWarning := render.FormatSettingsEffect(m.snapshot.PreviewChange(p.draft))
	switch {
	case p.err != nil:
		return render.FormatError(p.err)
	case p.isMarkSelected():
		return "Type any one character."
	case p.selectedField == opponentField:
		return strings.TrimSpace(render.FormatOpponentHelp(p.draft.Opponent) + " " + resetWarning)
	case p.selectedField == clockField:
		return render.ClockSummary + " " + resetWarning
	case p.selectedField == swap2Field:
		return render.Swap2Summary + " " + resetWarning
	case p.selectedField == championshipField:
		return render.ChampionshipSummary + " " + resetWarning
	}
	return resetWarning
}
