package storage_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

func resumeSession(t testing.TB) *testSession {
	t.Helper()
	store := newStore()
	s, err := store.Resume()
	requireNoError(t, err)
	return newTestSession(t, s, store)
}

func listAutosaves() []string {
	paths, _ := filepath.Glob("state/2*.json")
	return paths
}

func setFileAge(t *testing.T, path string, age time.Duration) {
	requireNoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
}

// writeUnindexedAutosave writes a game as if it had been copied into the directory, and returns its path.
func writeUnindexedAutosave(t testing.TB, number int, moves ...game.Cell) string {
	path := fmt.Sprintf("state/2001-01-01-000000-%d.json", number)
	requireNoError(t, os.MkdirAll("state", 0o700))
	record := game.Record{Shape: game.Classic(), Opener: game.X, Moves: moves}
	requireNoError(t, os.WriteFile(path, exportRecord(t, record), 0o600))
	return path
}

func TestAutosaveNeverDeletesFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	fullScreenSession := startSession(t)
	fullScreenSession.store.IsFullScreen = true
	fullScreenSession.playMoves(7).assertSave("state/mine.json", false, "state/mine.json", nil)
	requireNoError(t, os.WriteFile("state/notes.json", []byte("{"), 0o600))
	for cell := range game.Cell(4) {
		startSession(t, cell+1)
	}
	s := startSession(t, 5, 1)
	for range 30 {
		s.NewGame()
		s.autosave().playMoves(1, 4, 2, 5, 3)
	}
	resumeSession(t).assertMoves(5, 1)
	if lastSession, err := newStore().ResumeFullScreen(); err != nil || !slices.Equal(lastSession.Moves(), cells{7}) {
		t.Error("the full screen's game was lost")
	}
	if paths, _ := filepath.Glob("state/*.json"); len(paths) != 3+4+1+30 {
		t.Errorf("%d files are left", len(paths))
	}
}

func TestResumeFollowsOrderOfPlayNotModificationTime(t *testing.T) {
	t.Chdir(t.TempDir())
	first := startSession(t, 1)
	setFileAge(t, listAutosaves()[0], -time.Hour)
	startSession(t, 2)
	resumeSession(t).assertMoves(2)
	first.playMoves(4)
	setFileAge(t, listAutosaves()[0], time.Hour)
	resumeSession(t).assertMoves(1, 4)
	resumeSession(t).playMoves(2, 5, 3)
	resumeSession(t).assertMoves(2)
}

func TestResumeOrdersUnindexedGamesByModificationTime(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, age := range []time.Duration{-time.Hour, time.Hour, 2 * time.Hour} {
		setFileAge(t, writeUnindexedAutosave(t, i, game.Cell(i+1)), age)
	}
	resumeSession(t).assertMoves(2)
	startSession(t, 9)
	resumeSession(t).playMoves(4, 8, 5, 7).assertMoves(9, 4, 8, 5, 7)
	resumeSession(t).assertMoves(2)
}

func TestRebuildingIndexOpensEachFinishedGameOnlyOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	startSession(t, 1, 4, 2, 5, 3)
	path := writeUnindexedAutosave(t, 1, 1, 4, 2, 5, 3)
	for range 2 {
		requireNoError(t, os.Remove("state/unfinished"))
		if _, err := newStore().Resume(); !errors.Is(err, storage.ErrNothingToResume) {
			t.Errorf("got %v", err)
		}
		// Corrupt the autosave but keep its size and modification time, so that opening it again would be an error.
		info, err := os.Stat(path)
		requireNoError(t, err)
		requireNoError(t, os.WriteFile(path, make([]byte, info.Size()), 0o600))
		requireNoError(t, os.Chtimes(path, time.Time{}, info.ModTime()))
	}
}

func TestResumeNamesCorruptAutosaveAndLeavesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	startSession(t, 1)
	fullScreenSession := startSession(t)
	fullScreenSession.store.IsFullScreen = true
	fullScreenSession.playMoves(2)
	newestPath := listAutosaves()[1]
	requireNoError(t, os.WriteFile(newestPath, []byte(`{"format": "tic`), 0o600))
	_, resumeErr := newStore().Resume()
	_, fullScreenErr := newStore().ResumeFullScreen()
	for _, err := range []error{resumeErr, fullScreenErr} {
		if err == nil || !strings.Contains(err.Error(), newestPath) || !strings.Contains(err.Error(), "corrupt") {
			t.Errorf("got %v", err)
		}
	}
	requireNoError(t, os.Remove(newestPath))
	resumeSession(t).assertMoves(1)
}

func TestTwoSessionsContinuingOneGameGetSeparateAutosaves(t *testing.T) {
	t.Chdir(t.TempDir())
	first := startSession(t, 5)
	secondSession := resumeSession(t).playMoves(1)
	first.playMoves(2, 3)
	secondSession.playMoves(9)
	paths := listAutosaves()
	if len(paths) != 2 {
		t.Fatalf("got %v, expected two files", paths)
	}
	loadSession(t, paths[0]).assertMoves(5, 1, 9)
	loadSession(t, paths[1]).assertMoves(5, 2, 3)
}

func TestGameWithReadOnlyAutosaveContinuesInNewFile(t *testing.T) {
	t.Chdir(t.TempDir())
	s := startSession(t, 5)
	readOnlyPath := listAutosaves()[0]
	requireNoError(t, os.Chmod(readOnlyPath, 0o400))
	s.playMoves(1)
	loadSession(t, readOnlyPath).assertMoves(5)
	resumeSession(t).assertMoves(5, 1)
}

func TestUndoneMovesCanBeRedoneAfterResume(t *testing.T) {
	t.Chdir(t.TempDir())
	startSession(t, 1, 2, 3, 4).undoMoves(4)
	s := resumeSession(t)
	s.assertMoves()
	for range 4 {
		requireNoError(t, s.Redo())
	}
	s.assertMoves(1, 2, 3, 4)
}

func TestOneGameHasOneAutosaveWithAllItsVariations(t *testing.T) {
	t.Chdir(t.TempDir())
	s := startSession(t, 1, 4, 2, 5, 3)
	for range 2 {
		requireNoError(t, s.undoMoves(1).Redo())
		s.autosave()
	}
	requireNoError(t, s.StartVariation(cells{1, 5}, game.O))
	s.playMoves(9)
	requireNoError(t, s.LeaveVariation())
	s.undoMoves(5).playMoves(7)
	paths := listAutosaves()
	if len(paths) != 1 {
		t.Fatalf("got %v, expected one file", paths)
	}
	expected := gametree.Line{Moves: cells{7}, Variations: []gametree.Line{
		{Moves: cells{1, 4, 2, 5, 3}, Variations: []gametree.Line{{Ply: 1, Moves: cells{5, 9}}}},
	}}
	if got := loadSession(t, paths[0]).SaveData().MainLine; !reflect.DeepEqual(got, expected) {
		t.Errorf("got %v, expected %v", got, expected)
	}
}

func TestGameTooLargeToLoadNeverReplacesItsFile(t *testing.T) {
	t.Chdir(t.TempDir())
	s := startSession(t, 1)
	data := s.SaveData()
	data.Settings.Shape, data.MainLine = game.Sized(20, 20), gametree.Line{}
	for first := range game.Cell(400) {
		line := gametree.Line{Moves: cells{first + 1}}
		for secondSession := range game.Cell(40) {
			if reply := (first+secondSession+1)%400 + 1; secondSession == 0 {
				line.Moves = append(line.Moves, reply)
			} else {
				line.Variations = append(line.Variations, gametree.Line{Ply: 1, Moves: cells{reply}})
			}
		}
		if first == 0 {
			data.MainLine = line
		} else {
			data.MainLine.Variations = append(data.MainLine.Variations, line)
		}
	}
	oversizedSession, err := session.Restore(data)
	requireNoError(t, err)
	if err := s.store.Autosave(oversizedSession); err == nil || !strings.Contains(err.Error(), "1 MB") {
		t.Errorf("got %v", err)
	}
	resumeSession(t).assertMoves(1)
}

func TestLoadedGameGetsNoSecondAutosave(t *testing.T) {
	t.Chdir(t.TempDir())
	startSession(t, 1).assertSave("game.json", false, "game.json", nil)
	loadSession(t, "game.json").autosave()
	absolutePath, err := filepath.Abs(listAutosaves()[0])
	requireNoError(t, err)
	loadSession(t, absolutePath).autosave().playMoves(2)
	if paths := listAutosaves(); len(paths) != 1 {
		t.Errorf("got %v, expected one file", paths)
	}
	resumeSession(t).assertMoves(1, 2)
	loadSession(t, "game.json").playMoves(9)
	resumeSession(t).assertMoves(1, 9)
}

func startSessionAgainst(t *testing.T, opponent session.Opponent) *testSession {
	s, err := session.New(twoPlayerSettings().WithOpponent(opponent))
	requireNoError(t, err)
	return newTestSession(t, s, newStore())
}

func TestResumeGuestGameIgnoresOtherGames(t *testing.T) {
	t.Chdir(t.TempDir())
	startSession(t, 9)
	if _, err := newStore().ResumeGuestGame(); err == nil || !strings.Contains(err.Error(), "no game against a guest") {
		t.Errorf("got %v", err)
	}
	s := startSessionAgainst(t, session.Guest).playMoves(1, 4, 2, 5, 3)
	s.NewGame()
	s.playMoves(7, 4, 8, 5, 9).NewGame()
	s.autosave()
	startSession(t, 8)
	resumedSession, err := newStore().ResumeGuestGame()
	if requireNoError(t, err); resumedSession.Score() != (session.Score{X: 2}) || resumedSession.LastMove() != 9 {
		t.Errorf("got %+v", resumedSession.SaveData())
	}
}

func TestAutoLevelIsStoredOnlyWhenResultChangesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	assertStoredLevel := func(expected int) {
		t.Helper()
		if level, ok := newStore().ReadAutoLevel(); level != expected || ok != (expected > 0) {
			t.Errorf("got level %d and %v, expected %d", level, ok, expected)
		}
	}
	s := startSessionAgainst(t, session.Auto).playMoves(1, 4, 2, 5)
	assertStoredLevel(0)
	s.playMoves(3)
	assertStoredLevel(4)
	s.undoMoves(1)
	assertStoredLevel(3)
	s.playMoves(9, 6).assertSave("lost.json", false, "lost.json", nil)
	assertStoredLevel(2)
	s.NewGame()
	s.playMoves(1, 4, 2, 5, 9, 6)
	loadSession(t, "lost.json").autosave()
	assertStoredLevel(1)
}

func BenchmarkResumeAmong100000FinishedGames(b *testing.B) {
	b.Chdir(b.TempDir())
	s := startSession(b, 5)
	for i := range 100_000 {
		writeUnindexedAutosave(b, i, 1, 4, 2, 5, 3)
	}
	b.Run("indexed", func(b *testing.B) {
		for b.Loop() {
			resumeSession(b)
		}
	})
	s.playMoves(1, 4, 2, 6)
	b.Run("none unfinished", func(b *testing.B) {
		for b.Loop() {
			if _, err := newStore().Resume(); !errors.Is(err, storage.ErrNothingToResume) {
				b.Fatal(err)
			}
		}
	})
}

func TestOpeningAutosaveWithAnotherOpponentLeavesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	startSessionAgainst(t, "hard").playMoves(1, 4)
	path := listAutosaves()[0]
	for _, opponent := range []session.Opponent{session.Guest, "perfect"} {
		store := newStore()
		s, _, err := store.Load(path)
		requireNoError(t, err)
		requireNoError(t, s.OverrideSettings(s.Settings().WithOpponent(opponent)))
		newTestSession(t, *s, store).autosave().playMoves(9)
		if originalSession := loadSession(t, path); originalSession.Settings().Opponent != "hard" ||
			len(originalSession.Moves()) != 2 {
			t.Errorf("after a move against %s, the original is %+v", opponent, originalSession.SaveData())
		}
	}
}

func TestIdleSessionDoesNotReviveGameThatAnotherFinished(t *testing.T) {
	t.Chdir(t.TempDir())
	idleSession := startSession(t, 1, 4)
	resumeSession(t).playMoves(2, 5, 3)
	idleSession.autosave()
	if _, err := newStore().Resume(); !errors.Is(err, storage.ErrNothingToResume) || len(listAutosaves()) != 1 {
		t.Errorf("got %v and the autosaves %v", err, listAutosaves())
	}
}
