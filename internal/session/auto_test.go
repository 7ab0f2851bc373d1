package session_test

import (
	"testing"

	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/player"
)

func xWinsMoves() cells { return cells{1, 4, 2, 5, 3} }

func assertAutoLevel(t *testing.T, s *session.Session, expected int) {
	t.Helper()
	if s.AutoLevel() != expected || s.ComputerLevel() != player.Levels()[expected-1] {
		t.Errorf("got level %d, played by %s, expected %d", s.AutoLevel(), s.ComputerLevel(), expected)
	}
}

func TestAutoFollowsResultsBetweenOneAndTen(t *testing.T) {
	s := newSession(t, session.Auto, session.You)
	playGames := func(moves cells, expectedLevels ...int) {
		for _, expected := range expectedLevels {
			if playMoves(t, s, moves...); s.NextAutoLevel() != expected {
				t.Errorf("got next level %d, expected %d", s.NextAutoLevel(), expected)
			}
			s.NewGame()
			assertAutoLevel(t, s, expected)
		}
	}
	playGames(cells{1, 2, 3, 5, 4, 6, 8, 7, 9}, 3)
	playGames(cells{1, 4, 2, 5, 9, 6}, 2, 1, 1)
	playGames(xWinsMoves(), 2, 3, 4, 5, 6, 7, 8, 9, 10, 10)
}

func TestUndoingResultUndoesLevelChange(t *testing.T) {
	s := newSession(t, session.Auto, session.You)
	playMoves(t, s, xWinsMoves()...)
	s.NewGame()
	requireNoError(t, s.Undo())
	requireNoError(t, s.Undo())
	s.NewGame()
	assertAutoLevel(t, s, 3)
}

func TestRestoredResultChangesLevelOnce(t *testing.T) {
	s := newSession(t, session.Auto, session.You)
	for _, expected := range []int{4, 5} {
		playMoves(t, s, xWinsMoves()...)
		restoredSession, err := session.Restore(s.SaveData())
		requireNoError(t, err)
		s = &restoredSession
		s.NewGame()
		assertAutoLevel(t, s, expected)
	}
}

func TestGameAgainstFixedLevelLeavesAutoLevel(t *testing.T) {
	s := newSession(t, session.Auto, session.You)
	playMoves(t, s, xWinsMoves()...)
	changeOpponent(t, s, "random")
	playMoves(t, s, xWinsMoves()...)
	changeOpponent(t, s, session.Auto)
	s.NewGame()
	assertAutoLevel(t, s, 4)
}

func TestGameThatAutoDidNotPlayLeavesItsLevel(t *testing.T) {
	autoSettings := newSession(t, session.Auto, session.You).Settings()
	randomOpponentSession := newSession(t, "random", session.You)
	playMoves(t, randomOpponentSession, 1, 4, 2, 5)
	loadedSession, err := session.Restore(randomOpponentSession.SaveData())
	requireNoError(t, err)
	requireNoError(t, loadedSession.OverrideSettings(autoSettings))
	importedSession, err := session.FromTree(autoSettings, randomOpponentSession.Tree())
	requireNoError(t, err)
	changeOpponent(t, randomOpponentSession, session.Auto)
	reloadedSession, err := session.Restore(randomOpponentSession.SaveData())
	requireNoError(t, err)
	for name, s := range map[string]*session.Session{
		"taken over": randomOpponentSession, "loaded": &loadedSession, "imported": &importedSession,
		"taken over and reloaded": &reloadedSession,
	} {
		if playMoves(t, s, 3); s.NextAutoLevel() != 3 {
			t.Errorf("a game that was %s leads to level %d", name, s.NextAutoLevel())
		}
		s.NewGame()
		if playMoves(t, s, xWinsMoves()...); s.NextAutoLevel() != 4 {
			t.Errorf("the game after one that was %s leads to level %d", name, s.NextAutoLevel())
		}
	}
}

func TestAutoTakingOverBeforeItsFirstMoveIsRated(t *testing.T) {
	s := newSession(t, session.Human, session.You)
	playMoves(t, s, 1)
	changeOpponent(t, s, session.Auto)
	if playMoves(t, s, 4, 2, 5, 3); s.NextAutoLevel() != 4 {
		t.Errorf("got next level %d, expected 4", s.NextAutoLevel())
	}
}

func TestSetReachedAutoLevel(t *testing.T) {
	for name, test := range map[string]struct {
		movesBefore, movesAfter          cells
		reachedLevel                     int
		expectedLevel, expectedNextLevel int
	}{
		"a new game":                       {nil, xWinsMoves(), 7, 7, 8},
		"a game in progress at that level": {cells{1, 4}, cells{2, 5, 3}, 3, 3, 4},
		"a game at an older level":         {cells{1, 4}, cells{2, 5, 3}, 7, 3, 7},
		"the win that reached the level":   {xWinsMoves(), nil, 4, 3, 4},
		"an older win at the same level":   {xWinsMoves(), nil, 3, 3, 3},
	} {
		s := newSession(t, session.Auto, session.You)
		playMoves(t, s, test.movesBefore...)
		for range 2 { // The second iteration saves and restores the same game once more.
			restoredSession, err := session.Restore(s.SaveData())
			requireNoError(t, err)
			s = &restoredSession
			s.SetReachedAutoLevel(test.reachedLevel)
		}
		playMoves(t, s, test.movesAfter...)
		if s.AutoLevel() != test.expectedLevel || s.NextAutoLevel() != test.expectedNextLevel {
			t.Errorf("%s: got level %d, and then %d", name, s.AutoLevel(), s.NextAutoLevel())
		}
	}
}
