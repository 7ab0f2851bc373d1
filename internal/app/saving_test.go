package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

func newAutosavingController(t *testing.T, opponent session.Opponent) (_ *app.Controller, directory string) {
	directory = filepath.Join(t.TempDir(), "state")
	config := app.Config{Store: &storage.Store{AutosaveDirectory: directory}, Autosave: true}
	return newController(t, opponent, config), directory
}

func assertResumedMoves(t *testing.T, directory string, expected ...game.Cell) {
	t.Helper()
	s, err := (&storage.Store{AutosaveDirectory: directory}).Resume()
	if requireNoError(t, err); !slices.Equal(s.Moves(), expected) {
		t.Errorf("got autosaved moves %v, expected %v", s.Moves(), expected)
	}
}

func TestEachRunOfAutosaveFailuresIsReportedOnceAndRetried(t *testing.T) {
	t.Parallel()
	controller, directory := newAutosavingController(t, session.Human)
	host := attach(t, controller, app.Host)
	host.playMoves(5)
	host.Flush()
	for failureCount := 1; failureCount <= 2; failureCount++ {
		requireNoError(t, os.Rename(directory, directory+".moved"))
		requireNoError(t, os.WriteFile(directory, nil, 0o600))
		for _, cell := range []game.Cell{1, 2} {
			host.playMoves(cell)
			host.Flush()
		}
		if host.poll().AutosaveErr == nil || countEvents[app.AutosaveFailed](host) != failureCount {
			t.Fatalf("got %v and the events %v", host.snapshot.AutosaveErr, host.events)
		}
		host.startNewGame()
		host.Flush()

		requireNoError(t, os.Remove(directory))
		requireNoError(t, os.Rename(directory+".moved", directory))
		summary := host.Flush()
		requireNoError(t, host.poll().AutosaveErr)
		// The autosave of the game that was cleared in the meantime has been written too.
		assertResumedMoves(t, directory, 5, 1, 2)
		if summary.Resumable == nil || summary.Resumable.IsCurrentGame {
			t.Errorf("got %+v, expected an earlier game", summary.Resumable)
		}
		host.playMoves(5)
		host.Flush()
	}
}

func TestBlockedDiskBlocksNoClient(t *testing.T) {
	t.Parallel()
	controller, directory := newAutosavingController(t, session.Guest)
	lockDirectory := filepath.Join(directory, fmt.Sprint(".tictactoe-", os.Getuid()))
	requireNoError(t, os.MkdirAll(lockDirectory, 0o700))
	lockFile, err := lockedfile.Edit(filepath.Join(lockDirectory, "lock"))
	requireNoError(t, err)

	movesDone := make(chan struct{})
	go func() {
		defer close(movesDone)
		host, _ := controller.Attach(app.Host)
		guest, _ := controller.Attach(app.Guest)
		for i, client := range []*app.Client{host, guest, host, guest} {
			if _, err := client.Send(app.MakeMove{Cell: game.Cell(i + 1)}); err != nil {
				t.Error(err)
			}
			client.Poll()
		}
	}()
	// Release the lock even if the test fails, or the controller's Close would wait forever.
	defer func() { _ = lockFile.Close() }()
	receive(t, movesDone)
	if paths, _ := filepath.Glob(filepath.Join(directory, "*.json")); len(paths) > 0 {
		t.Errorf("got %v while the disk was blocked", paths)
	}
	requireNoError(t, lockFile.Close())
	controller.Close()
	assertResumedMoves(t, directory, 1, 2, 3, 4)
}

func TestSaveResultGoesOnlyToSender(t *testing.T) {
	t.Parallel()
	controller := newController(t, session.Human, app.Config{})
	sender, otherClient := attach(t, controller, app.Host), attach(t, controller, app.Host)
	path := filepath.Join(t.TempDir(), "game.json")
	sender.send(app.Save{Path: path})
	if summary := sender.Flush(); summary.SavedPath != path || summary.Resumable != nil {
		t.Errorf("got %+v", summary)
	}
	sender.assertEvents(app.SaveFinished{Path: path})
	otherClient.assertEvents()
}
