package tui

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/session"
)

func TestResignAsksFirst(t *testing.T) {
	m := newTestModel(t, newSettings(game.Classic(), session.Human))
	pressKeys(m, '5', 'x')
	assertScreenContains(t, m, "Resign this game?")
	pressKeys(m, 'n')
	assertScreenContains(t, m, "it's your turn")
	pressKeys(m, 'x', 'y')
	assertScreenContains(t, m, "O resigned. Player one (X) wins!")
	pressKeys(m, 'w', '1')
	assertScreenContains(t, m, "1.5 ([2.1])")
}

func TestGuestAnswersOffersWithKeys(t *testing.T) {
	controller := newController(t, newSettings(game.Classic(), session.Guest), time.Millisecond)
	guest, host := attachModel(controller, app.Guest), attachModel(controller, app.Host)
	pressKeys(host, '5', 'u')
	guest.Update(stateChangedMsg{})
	assertScreenContains(t, guest, "Press u")
	pressKeys(guest, tea.KeyEscape, 'd')
	host.Update(stateChangedMsg{})
	assertScreenContains(t, host, "Your friend wants the move")
	pressKeys(host, 'd')
	assertScreenContains(t, host, "The players agreed to a draw.")
}

func TestSettingsStartTimedChampionshipGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newTestModel(t, newSettings(game.Classic(), session.Human))
		pressKeys(m, slices.Concat([]rune{'o'}, slices.Repeat([]rune{tea.KeyDown}, int(clockField)))...)
		pressKeys(m, tea.KeyRight, tea.KeyDown, tea.KeyRight)
		assertScreenContains(t, m, "3x3 with 3 in a row is too small")
		pressKeys(m, tea.KeyDown, tea.KeyRight, tea.KeyEnter)
		if s := m.snapshot.Settings(); !s.HasChampionshipRules() || s.Clock != (clock.Control{Initial: time.Minute}) {
			t.Fatalf("got %+v, expected the championship's rules with one minute", s)
		}
		pressKeys(m, tea.KeyEnter, tea.KeyUp, tea.KeyEnter, tea.KeyUp, tea.KeyEnter)
		assertScreenContains(t, m, "Press 3 to place two more.")
		time.Sleep(15 * time.Second)
		pressKeys(m, '1')
		assertScreenContains(t, m, "X 0:45 ▸O 1:00")
		time.Sleep(time.Minute)
		synctest.Wait()
		m.Update(stateChangedMsg{})
		assertScreenContains(t, m, "O ran out of time. Player two (X) wins!")
	})
}
