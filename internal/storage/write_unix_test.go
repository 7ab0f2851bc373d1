//go:build unix

package storage_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestSaveFollowsUmaskAndKeepsModeAndSymlink(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	assertMode := func(expected os.FileMode) {
		t.Helper()
		info, err := os.Stat("game.json")
		if requireNoError(t, err); info.Mode() != expected {
			t.Errorf("got mode %v, expected %v", info.Mode(), expected)
		}
	}
	startSession(t, 1).assertSave("game.json", false, "game.json", nil)
	assertMode(0o640)

	requireNoError(t, os.Chmod("game.json", 0o604))
	requireNoError(t, os.Symlink("game.json", "link.json"))
	s := loadSession(t, "link.json").playMoves(2)
	s.assertSave("", false, "link.json", nil)
	loadSession(t, "game.json").assertMoves(1, 2)
	assertMode(0o604)

	requireNoError(t, os.Chmod("game.json", 0o444))
	if _, err := s.store.Save(s.Session, "game.json", true); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("got %v", err)
	}
}

func lockDirectoryName() string {
	return fmt.Sprint(".tictactoe-", os.Getuid())
}

func TestSaveRemovesLockDirectoryOfKilledProcess(t *testing.T) {
	t.Chdir(t.TempDir())
	requireNoError(t, os.Mkdir(lockDirectoryName(), 0o700))
	for _, name := range []string{"/lock", "/.old.json123"} {
		requireNoError(t, os.WriteFile(lockDirectoryName()+name, nil, 0o600))
	}
	startSession(t).assertSave("game.json", false, "game.json", nil)
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the directory contains %v", entries)
	}
}

func TestSaveDoesNotFollowSymlinkAtLockDirectory(t *testing.T) {
	t.Chdir(t.TempDir())
	requireNoError(t, os.Mkdir("essays", 0o700))
	requireNoError(t, os.WriteFile("essays/dog.txt", nil, 0o600))
	requireNoError(t, os.Symlink("essays", lockDirectoryName()))
	s := startSession(t)
	_, saveErr := s.store.Save(s.Session, "game.json", false)
	if _, statErr := os.Stat("essays/dog.txt"); saveErr == nil || statErr != nil {
		t.Errorf("got %v and %v", saveErr, statErr)
	}
}
