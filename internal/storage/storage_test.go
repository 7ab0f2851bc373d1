package storage_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

type cells = []game.Cell

// A testSession is a session with its own store, which autosaves in the directory "state" after each move.
type testSession struct {
	session.Session
	t     testing.TB
	store *storage.Store
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func twoPlayerSettings() session.Settings {
	return session.Settings{
		Shape: game.Classic(), Opponent: session.Human, First: session.You,
		Style: session.Grid, Marks: session.Grid.DefaultMarks(),
	}
}

func newStore() *storage.Store {
	return &storage.Store{AutosaveDirectory: "state"}
}

func startSession(t testing.TB, moves ...game.Cell) *testSession {
	s, err := session.New(twoPlayerSettings())
	requireNoError(t, err)
	return newTestSession(t, s, newStore()).playMoves(moves...)
}

func newTestSession(t testing.TB, s session.Session, store *storage.Store) *testSession {
	store.BeginAutosave(s)
	return &testSession{s, t, store}
}

func loadSession(t *testing.T, path string) *testSession {
	t.Helper()
	store := newStore()
	s, _, err := store.Load(path)
	requireNoError(t, err)
	return newTestSession(t, *s, store)
}

func (s *testSession) autosave() *testSession {
	s.t.Helper()
	requireNoError(s.t, s.store.Autosave(s.Session))
	return s
}

func (s *testSession) playMoves(moves ...game.Cell) *testSession {
	s.t.Helper()
	for _, move := range moves {
		requireNoError(s.t, s.MakeMove(move))
		s.autosave()
	}
	return s
}

func (s *testSession) undoMoves(count int) *testSession {
	s.t.Helper()
	for range count {
		requireNoError(s.t, s.Undo())
		s.autosave()
	}
	return s
}

func (s *testSession) assertSave(path string, overwrite bool, expectedPath string, expectedErr error) {
	s.t.Helper()
	if got, err := s.store.Save(s.Session, path, overwrite); got != expectedPath || !errors.Is(err, expectedErr) {
		s.t.Errorf("saving to %q: got %q and %v, expected %q and %v", path, got, err, expectedPath, expectedErr)
	}
}

func (s *testSession) assertMoves(expected ...game.Cell) {
	s.t.Helper()
	if !slices.Equal(s.Moves(), expected) {
		s.t.Errorf("got moves %v, expected %v", s.Moves(), expected)
	}
}

func TestSaveReplacesOtherGameOnlyWithOverwrite(t *testing.T) {
	t.Chdir(t.TempDir())
	firstSession, secondSession := startSession(t), startSession(t, 9)
	firstSession.assertSave("", false, "tictactoe-1.json", nil)
	if _, isSaved := firstSession.playMoves(5).store.SavedPath(firstSession.Session); isSaved {
		t.Error("a move after the save counts as saved")
	}
	firstSession.assertSave("", false, "tictactoe-1.json", nil)
	firstSession.assertSave("./tictactoe-1.json", false, "./tictactoe-1.json", nil)
	secondSession.assertSave("tictactoe-1.json", false, "tictactoe-1.json", storage.ErrOtherGame)
	loadSession(t, "tictactoe-1.json").assertMoves(5)
	secondSession.assertSave("tictactoe-1.json", true, "tictactoe-1.json", nil)
	if _, isSaved := firstSession.store.SavedPath(firstSession.Session); isSaved {
		t.Error("a game that was overwritten counts as saved")
	}
	firstSession.assertSave("", false, "tictactoe-2.json", nil)
	loadSession(t, "tictactoe-1.json").assertMoves(9)
}

func TestSaveNeverReplacesOtherKindsOfFile(t *testing.T) {
	t.Chdir(t.TempDir())
	requireNoError(t, os.WriteFile("essay.json", []byte(`{"format": "essay"}`), 0o600))
	s := startSession(t)
	for path, cause := range map[string]string{
		"essay.json": "not a saved game", ".": "not a saved game", "no/such.json": "no directory no",
	} {
		if _, err := s.store.Save(s.Session, path, true); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("saving to %s: got %v, expected %q", path, err, cause)
		}
	}
	unrelatedJSON, _ := os.ReadFile("essay.json")
	if files, _ := os.ReadDir("."); len(files) != 1 || string(unrelatedJSON) != `{"format": "essay"}` {
		t.Errorf("the directory now contains %v", files)
	}
}

func TestLoadErrorNamesFileAndCause(t *testing.T) {
	t.Chdir(t.TempDir())
	validJSON := string(storage.Encode(startSession(t).Session))
	for cause, data := range map[string]string{
		"1 MB": validJSON + strings.Repeat(" ", 1<<20), "practice": strings.Replace(validJSON, "human", "none", 1),
	} {
		requireNoError(t, os.WriteFile("game.json", []byte(data), 0o600))
		_, _, err := newStore().Load("game.json")
		if err == nil || !strings.Contains(err.Error(), "game.json: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, expected %q", err, cause)
		}
	}
}

func TestSaveReusesFileOnlyForSameGame(t *testing.T) {
	finishedGameMoves, startedGameMoves := cells{1, 4, 2, 5, 3}, cells{1}
	for name, test := range map[string]struct {
		savedMoves cells
		change     func(*testSession)
		reusesFile bool
	}{
		"more moves":             {startedGameMoves, func(s *testSession) { s.playMoves(4, 2, 5, 3) }, true},
		"an undone move":         {finishedGameMoves[:3], func(s *testSession) { s.undoMoves(1).playMoves(9) }, true},
		"an undone reset":        {startedGameMoves, func(s *testSession) { s.NewGame(); s.undoMoves(1) }, true},
		"a new game":             {startedGameMoves, func(s *testSession) { s.NewGame() }, false},
		"a new game after a win": {finishedGameMoves, func(s *testSession) { s.NewGame(); s.playMoves(7) }, false},
		"an undone win":          {finishedGameMoves, func(s *testSession) { s.undoMoves(1) }, true},
		"another first move":     {startedGameMoves, func(s *testSession) { s.undoMoves(1).playMoves(9) }, true},
		"a variation": {finishedGameMoves, func(s *testSession) {
			requireNoError(t, s.StartVariation(startedGameMoves, game.O))
		}, false},
		"a read-only file": {startedGameMoves, func(*testSession) {
			requireNoError(t, os.Chmod("best.json", 0o444))
		}, false},
	} {
		t.Chdir(t.TempDir())
		startSession(t, test.savedMoves...).assertSave("best.json", false, "best.json", nil)
		s := loadSession(t, "best.json")
		test.change(s)
		if got, err := s.store.Save(s.Session, "", false); err != nil || (got == "best.json") != test.reusesFile {
			t.Errorf("after %s: got %s and %v", name, got, err)
		}
	}
}

func TestConcurrentSavesGetSeparateFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for round := range 20 {
		sharedPath := fmt.Sprint("shared-", round)
		startSession(t).assertSave(sharedPath, false, sharedPath, nil)
		sessions := []*testSession{
			startSession(t), startSession(t), loadSession(t, sharedPath), loadSession(t, sharedPath),
		}
		paths := make([]string, len(sessions))
		var waitGroup sync.WaitGroup
		for i, s := range sessions {
			requireNoError(t, s.MakeMove(game.Cell(i+1)))
			waitGroup.Go(func() { paths[i], _ = s.store.Save(s.Session, "", false) })
		}
		waitGroup.Wait()
		for i, s := range sessions {
			loadSession(t, paths[i]).assertMoves(s.Moves()...)
		}
	}
}

func TestSaveRefusesOwnFileChangedByOtherSession(t *testing.T) {
	t.Chdir(t.TempDir())
	s := startSession(t, 5)
	s.assertSave("g.json", false, "g.json", nil)
	loadSession(t, "g.json").playMoves(1).assertSave("g.json", false, "g.json", nil)
	s.playMoves(9).assertSave("g.json", false, "g.json", storage.ErrOtherGame)
}
