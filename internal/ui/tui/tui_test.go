package tui

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/session"
)

func newSettings(shape game.Shape, opponent session.Opponent) session.Settings {
	return session.Settings{
		Shape: shape, Opponent: opponent, First: session.You, Style: session.Grid, Marks: session.Grid.DefaultMarks(),
	}
}

func newController(t testing.TB, settings session.Settings, moveTime time.Duration) *app.Controller {
	s, err := session.New(settings)
	if err != nil {
		t.Fatal(err)
	}
	controller := app.New(t.Context(), s, app.Config{MoveTime: moveTime})
	t.Cleanup(controller.Close)
	return controller
}

func attachModel(controller *app.Controller, role app.Role) *model {
	m := newModel(controller.Attach(role))
	m.windowSize = terminalSize{80, 24}
	return m
}

func newTestModel(t testing.TB, settings session.Settings) *model {
	return attachModel(newController(t, settings, time.Millisecond), app.Host)
}

// pressKeys sends each rune as a key. Special keys are runes too, such as tea.KeyUp.
func pressKeys(m *model, keys ...rune) {
	for _, code := range keys {
		k := tea.KeyPressMsg{Code: code}
		if ' ' <= code && code <= '~' {
			k.Text = string(code)
		}
		m.Update(k)
	}
}

// waitForJobs updates m until the computer's move, the hint, the values and the analysis have arrived.
func waitForJobs(t *testing.T, m *model) {
	t.Helper()
	for m.snapshot.IsComputerThinking() || m.snapshot.IsHintPending() || m.snapshot.AreValuesPending() ||
		m.snapshot.Analysis.IsOpen && !m.snapshot.Analysis.IsFinished {
		select {
		case <-m.client.Changed():
			m.Update(stateChangedMsg{})
		case <-time.After(time.Minute):
			t.Fatalf("timed out on\n%s", screenText(m))
		}
	}
}

func screenText(m *model) string {
	return ansi.Strip(m.View().Content)
}

func assertScreenContains(t *testing.T, m *model, expected string) {
	t.Helper()
	if screen := screenText(m); !strings.Contains(screen, expected) {
		t.Errorf("got no %q in\n%s", expected, screen)
	}
}

func TestEveryBoardFits80x24(t *testing.T) {
	for cols := game.MinSide; cols <= game.MaxSide; cols++ {
		for rows := game.MinSide; rows <= game.MaxSide; rows++ {
			settings := newSettings(game.Sized(cols, rows), session.Human)
			if cols < game.MaxSide { // Wide marks are skipped on the widest board, where they need a wider window.
				settings.Marks[0] = "字"
			}
			if _, fitsWindow := newTestModel(t, settings).computeLayout(); !fitsWindow {
				t.Errorf("%dx%d doesn't fit", cols, rows)
			}
		}
	}
}

func TestRandomKeysNeverOverflowWindowOrMisplaceClicks(t *testing.T) {
	rng, keys := gametest.NewRand(1), []rune("hjklhjkl    159urtvven?o")
	for range 150 {
		settings := newSettings(game.Sized(3+rng.IntN(17), 3+rng.IntN(17)), "medium")
		settings.Marks = session.Marks{"#", []string{"@", "🐱"}[rng.IntN(2)]}
		controller := newController(t, settings, time.Millisecond)
		m := attachModel(controller, app.Host)
		for range 40 {
			m.windowSize = terminalSize{rng.IntN(130), rng.IntN(50)}
			key := keys[rng.IntN(len(keys))]
			if _, isInSettings := m.page.(*settingsPage); isInSettings {
				key = []rune{tea.KeyUp, tea.KeyLeft, tea.KeyEnter}[rng.IntN(3)]
			}
			if pressKeys(m, key); m.snapshot.Review.IsOpen {
				checkScreen(t, m)
				pressKeys(m, tea.KeyEscape) // Cancel the review, because completing it takes seconds.
			}
			waitForJobs(t, m)
			checkScreen(t, m)
		}
		controller.Close()
	}
}

func checkWindowBounds(t *testing.T, m *model) {
	screen := screenText(m)
	if strings.HasPrefix(strings.Join(strings.Fields(screen), ""), "Thewindow") {
		return
	}
	for y, line := range strings.Split(screen, "\n") {
		if y >= m.windowSize.height || ansi.StringWidth(line) > m.windowSize.width {
			t.Fatalf("line %d overflows %v:\n%s", y, m.windowSize, screen)
		}
	}
}

// checkScreen checks that the screen fits the window, and that a click on a "#" finds a cell with X's mark.
func checkScreen(t *testing.T, m *model) {
	checkWindowBounds(t, m)
	screen := screenText(m)
	l, _ := m.computeLayout()
	for y, line := range strings.Split(screen, "\n") {
		prefix, _, hasMark := strings.Cut(line, "#")
		x := ansi.StringWidth(prefix)
		isOnBoard := y >= l.top && y < l.top+l.boardSize().height && x < l.left+l.boardSize().width
		if hasMark && isOnBoard && m.page == (gamePage{}) {
			if cell := l.cellAt(x, y); cell == game.NoCell || m.snapshot.Board().At(cell) != game.X {
				t.Fatalf("a click at %d, %d finds %v on\n%s", x, y, cell, screen)
			}
		}
	}
}

// BenchmarkKeyToFrame times a key on 20x20 through to the bytes for the terminal, with Bubble Tea's renderer.
func BenchmarkKeyToFrame(b *testing.B) {
	for _, window := range []terminalSize{{80, 24}, {160, 48}} {
		b.Run(fmt.Sprintf("%dx%d", window.width, window.height), func(b *testing.B) {
			m := newTestModel(b, newSettings(game.Sized(20, 20), session.Human))
			m.windowSize = window
			for _, i := range gametest.NewRand(1).Perm(20 * 20)[:100] {
				gamePage{}.chooseCell(m, game.Cell(i+1))
			}
			renderer := uv.NewTerminalRenderer(io.Discard, []string{"TERM=xterm-256color"})
			frame := uv.NewScreenBuffer(window.width, window.height)
			for i := 0; b.Loop(); i++ {
				pressKeys(m, rune("hjlk"[i%4]))
				frame.Clear()
				uv.NewStyledString(m.View().Content).Draw(frame, frame.Bounds())
				renderer.Render(frame.RenderBuffer)
				if err := renderer.Flush(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestPanelNamesOpponent(t *testing.T) {
	for opponent, expected := range map[session.Opponent]string{
		session.None:              "Practice board",
		"hard":                    "computer (hard)",
		"submissions/ana/best.py": "computer (…na/best.py)",
	} {
		assertScreenContains(t, newTestModel(t, newSettings(game.Classic(), opponent)), expected)
	}
}

func TestSettingsValuesWrapAround(t *testing.T) {
	page := settingsPage{draft: session.Settings{Shape: game.Classic()}, selectedField: colsField}
	for _, test := range []struct{ delta, expected int }{
		{-1, game.MaxSide}, {-1, game.MaxSide - 1}, {1, game.MaxSide}, {1, game.MinSide},
	} {
		if page.cycleValue(test.delta); page.draft.Shape.Cols != test.expected {
			t.Errorf("got %d columns, expected %d", page.draft.Shape.Cols, test.expected)
		}
	}
}

func TestHintVariationIsNumberedOnlyWithAxisLabels(t *testing.T) {
	for shape, expected := range map[game.Shape]string{
		game.Classic(): "For example", game.Sized(4, 3): "The numbers show",
	} {
		m := attachModel(newController(t, newSettings(shape, session.Human), time.Hour), app.Host)
		gamePage{}.chooseCell(m, 1)
		gamePage{}.chooseCell(m, 2)
		pressKeys(m, 't')
		waitForJobs(t, m)
		assertScreenContains(t, m, expected)
		if !regexp.MustCompile(`│ +5 +│`).MatchString(screenText(m)) || m.cursor != m.snapshot.Hint.Cell {
			t.Errorf("there is no 5, or the cursor is not on the hint, in\n%s", screenText(m))
		}
	}
}

func TestCursorIsCentredOnRestoredBoard(t *testing.T) {
	m := newTestModel(t, newSettings(game.Classic(), session.Human))
	pressKeys(m, '1')
	(&settingsPage{draft: m.snapshot.Settings().WithShape(game.Sized(15, 15))}).applyDraft(m)
	if pressKeys(m, 'u'); m.cursor != 5 {
		t.Errorf("the cursor is on %d, expected 5", m.cursor)
	}
}

func TestNumberKeysWorkOnClassicBoardChosenAfterExactBoard(t *testing.T) {
	shape := game.Sized(15, 15)
	shape.Exact = true
	m := newTestModel(t, newSettings(shape, session.Human))
	pressKeys(m, 'o', tea.KeyDown, tea.KeyDown, tea.KeyRight, tea.KeyEnter, '7')
	if m.snapshot.LastMove() != 7 {
		t.Errorf("got moves %v on %v, expected 7", m.snapshot.Moves(), m.snapshot.Settings().Shape)
	}
}

func TestSettingsCanReturnToGuest(t *testing.T) {
	m := newTestModel(t, newSettings(game.Classic(), session.Guest))
	for _, keys := range [][]rune{{tea.KeyLeft, tea.KeyRight}, {tea.KeyRight, tea.KeyLeft}} {
		pressKeys(m, 'o')
		pressKeys(m, keys...)
		assertScreenContains(t, m, "‹ guest ›")
		pressKeys(m, tea.KeyEnter)
		assertScreenContains(t, m, "Waiting for your friend")
	}
}

func TestSettingsNameLevelAndWarnOfNewScore(t *testing.T) {
	m := newTestModel(t, newSettings(game.Classic(), "hard"))
	pressKeys(m, 'o', tea.KeyRight)
	assertScreenContains(t, m, "Level 5 of 10. This starts a new")
}

func TestPracticeBoardListsNoKeyThatItRefuses(t *testing.T) {
	m := newTestModel(t, newSettings(game.Classic(), session.None))
	for range 2 { // Check the footer first, and then the help page.
		assertScreenContains(t, m, "quit")
		if screen := screenText(m); regexp.MustCompile(`hint|values|worth|review|save`).MatchString(screen) {
			t.Errorf("got\n%s", screen)
		}
		pressKeys(m, '?')
	}
}

func TestGuestScreenSaysHowToRestoreTerminal(t *testing.T) {
	controller := newController(t, newSettings(game.Classic(), session.Guest), time.Second)
	assertScreenContains(t, attachModel(controller, app.Guest), "reset")
}
