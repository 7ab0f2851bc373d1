package tui

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/session"
)

func typeText(m *model, text string) {
	pressKeys(m, []rune(text)...)
}

// clickText clicks the first character of the first occurrence of text on the screen.
func clickText(t *testing.T, m *model, text string) {
	t.Helper()
	assertScreenContains(t, m, text)
	prefix, _, _ := strings.Cut(screenText(m), text)
	x := ansi.StringWidth(prefix[strings.LastIndex(prefix, "\n")+1:])
	m.Update(tea.MouseClickMsg{X: x, Y: strings.Count(prefix, "\n"), Button: tea.MouseLeft})
}

func TestAnalysisBoardEditsVariations(t *testing.T) {
	m := newTestModel(t, newSettings(game.Classic(), session.Human))
	typeText(m, "1234w,,59cgood")
	pressKeys(m, tea.KeyBackspace, tea.KeyEnter)
	waitForJobs(t, m)
	for _, expected := range []string{"1.1 2.2 3.3 (3.5 [4.9*])", "goo\n", "Proven: X wins.", "win  "} {
		assertScreenContains(t, m, expected)
	}
	pressKeys(m, tea.KeyTab)
	assertScreenContains(t, m, "[3.3] (3.5")
	clickText(t, m, "3.5")
	typeText(m, "u")
	assertScreenContains(t, m, "[3.5] (3.3 4.4)")
	pressKeys(m, tea.KeyTab, 'x')
	assertScreenContains(t, m, "again to delete 2")
	typeText(m, "x>")
	assertScreenContains(t, m, "1.1 2.2 3.5 [4.9*]")
	if pressKeys(m, tea.KeyEscape); m.page != (gamePage{}) || m.snapshot.LastMove() != 9 {
		t.Errorf("got page %T after the moves %v", m.page, m.snapshot.Moves())
	}
}

func TestEditorSetsUpPositionToPlayOnFrom(t *testing.T) {
	m := newTestModel(t, newSettings(game.Classic(), session.Human))
	typeText(m, "5we5512299x")
	pressKeys(m, tea.KeyTab, 'w')
	if got := m.snapshot.Analysis.Position.String(); !strings.HasPrefix(got, "XO./.../... X") {
		t.Errorf("got position %s", got)
	}
	pressKeys(m, 'p', tea.KeyLeft, tea.KeyEnter, '4')
	waitForJobs(t, m)
	assertScreenContains(t, m, "(level 9)")
	pressKeys(m, tea.KeyEscape)
	assertScreenContains(t, m, "1.4 [2.")
}

func TestReviewCanBeSteppedAndClickedBeforeItIsDone(t *testing.T) {
	m := newTestModel(t, newSettings(game.Classic(), session.Human))
	typeText(m, "1593")
	// The model doesn't poll after this command, so it keeps the snapshot of a pending review.
	m.send(app.StartReview{})
	m.page, m.reviewIndex = reviewPage{}, noReviewIndex
	m.handleKey(tea.KeyPressMsg{Code: tea.KeyLeft})
	assertScreenContains(t, m, "Move 3 of 4")
	assertScreenContains(t, m, "Reviewing the game: ")
	clickText(t, m, " 2 ")
	if path := m.snapshot.Analysis.Path; !slices.Equal(path, []game.Cell{1, 5, 9, 2}) {
		t.Errorf("the click led to %v", path)
	}
	pressKeys(m, tea.KeyEscape)
	assertScreenContains(t, m, "Move 3 of 4")
}

func TestTypedCoordinatesSelectCellAndRunNoCommand(t *testing.T) {
	m := newTestModel(t, newSettings(game.Sized(15, 15), session.Human))
	for _, name := range []string{"i9", "n12", "h1", "E5", "a15"} {
		typeText(m, name+" ")
		if got := m.options().FormatCell(m.snapshot.LastMove()); got != strings.ToLower(name) {
			t.Errorf("typing %s played %s", name, got)
		}
	}
	typeText(m, "b16")
	assertScreenContains(t, m, "off the board")
	typeText(m, "n")
	staleKey := m.typedCell.deferredKey
	typeText(m, "2n")
	if m.Update(rowNumberTimeoutMsg{staleKey}); len(m.snapshot.Moves()) != 5 {
		t.Errorf("got moves %v before the timeout", m.snapshot.Moves())
	}
	if m.Update(rowNumberTimeoutMsg{m.typedCell.deferredKey}); len(m.snapshot.Moves()) != 0 {
		t.Errorf("got moves %v after the timeout of n, expected a new game", m.snapshot.Moves())
	}
}

func TestStoneBoardHasRowOneAtBottomAtEachScale(t *testing.T) {
	for window, stones := range map[terminalSize][2]string{
		{80, 24}: {"●", "○"}, {64, 24}: {"●", "○"}, {160, 50}: {"███", "───╮"},
	} {
		m := newTestModel(t, newSettings(game.Sized(15, 15), session.Human))
		m.windowSize = window
		typeText(m, "a1 c14")
		pressKeys(m, tea.KeyUp, tea.KeyEnter)
		l, _ := m.computeLayout()
		lines := strings.Split(screenText(m), "\n")
		for i, name := range []string{"a1", "c15"} {
			cell, _ := l.shape.ParseCell(name)
			x, y := l.intersectionCoordinates(cell)
			x, y = x+l.left+l.axisLabels.width, y+l.top+l.axisLabels.height
			stoneArea := lines[y-l.cellSize.height/2] + lines[y]
			if l.cellAt(x, y) != cell || !strings.Contains(stoneArea, stones[i]) || (y > window.height/2) != (i == 0) {
				t.Errorf("%s is not at %d, %d in\n%s", name, x, y, screenText(m))
			}
		}
		if pressKeys(m, '#'); strings.Count(screenText(m), "2") != strings.Count(strings.Join(lines, ""), "2")+1 {
			t.Errorf("got no move number in\n%s", screenText(m))
		}
	}
}

func TestRandomKeysOnAnalysisBoardNeverOverflowWindow(t *testing.T) {
	rng := gametest.NewRand(2)
	keys := []rune{tea.KeyTab, tea.KeyEnter, tea.KeyEscape, tea.KeyLeft, tea.KeyUp, tea.KeyBackspace}
	keys = append(keys, []rune("wwww12345678,,.<>tuxxcepzy#?")...)
	for _, shape := range []game.Shape{game.Classic(), game.Sized(9, 9)} {
		m := newTestModel(t, newSettings(shape, session.Human))
		for range 400 {
			m.windowSize = terminalSize{30 + rng.IntN(130), 8 + rng.IntN(45)}
			pressKeys(m, keys[rng.IntN(len(keys))])
			checkWindowBounds(t, m)
		}
	}
}

func TestHelpPagesFit80x24WithGlossary(t *testing.T) {
	m := newTestModel(t, newSettings(game.Classic(), session.Human))
	for _, keys := range []string{"?", " w?"} {
		typeText(m, keys)
		assertScreenContains(t, m, "A fork is")
	}
}
