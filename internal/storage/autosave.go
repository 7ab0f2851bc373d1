package storage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/player"
)

// The files in the autosave directory. Autosaves are never deleted.
const (
	// An autosave is in the save format, and is named by the time of its first write: 2027-01-04-153012-1.json.
	autosaveTimeLayout  = "2006-01-02-150405"
	autosaveNamePattern = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]-[0-9]*-[0-9]*.json"

	// unfinishedIndexFileName lists the unfinished autosaves, the most recently played first.
	unfinishedIndexFileName = "unfinished"
	summaryCacheFileName    = "catalog"    // summaryCacheFileName caches a GameSummary for each autosave.
	autoLevelFileName       = "auto-level" // autoLevelFileName holds the level that the user has reached against Auto.
	// lastGuestGameRefFileName holds the name of the autosave of the last game against a guest.
	lastGuestGameRefFileName = "guest"
	// lastTUIGameRefFileName holds the name of the file with the last session of the full-screen UI.
	lastTUIGameRefFileName = "screen"
	// tuiStateFileName holds the last session of the full-screen UI, if that session has no autosave file.
	tuiStateFileName = "screen-blank"
)

// DefaultDirectory returns the user's autosave directory.
func DefaultDirectory() string {
	return filepath.Join(xdg.StateHome, "tictactoe")
}

// BeginAutosave records the state that a session starts in, with the settings from the flags. No game is written until
// it differs from that state, so opening a game neither copies nor changes its file.
// A game that was loaded from an autosave continues in that file, unless it now has another opponent.
func (st *Store) BeginAutosave(s session.Session) {
	st.initialGame, st.autoLevel = Encode(s), s.NextAutoLevel()
	loadedFile := st.savedFiles[s.GameID()]
	name := filepath.Base(loadedFile.path)
	if isAutosaveName(name) && isSameFile(loadedFile.path, st.JoinAutosavePath(name)) &&
		decodeOpponent(loadedFile.encodedGame) == decodeOpponent(st.initialGame) {
		delete(st.savedFiles, s.GameID())
		loadedFile.path = st.JoinAutosavePath(name)
		st.autosaveFiles = gameFiles{s.GameID(): loadedFile}
	}
	if currentGameFile, hasFile := st.autosaveFiles[s.GameID()]; hasFile {
		st.autosaveFiles.track(s.GameID(), gameFile{currentGameFile.trackedFile, st.initialGame})
	}
}

func decodeOpponent(encodedGame []byte) session.Opponent {
	s, _ := Decode(encodedGame) // Decode cannot fail, because the data comes from Encode.
	return s.Settings().Opponent
}

// Autosave writes the real game of s to the autosave directory, and marks it as the most recently played.
// A game gets a file once it has begun.
func (st *Store) Autosave(s session.Session) error {
	s = s.MainLine()
	if err := cmp.Or(st.writeAutosave(s), st.writeAutoLevel(s.NextAutoLevel())); err != nil {
		return fmt.Errorf("games can't be autosaved in %s (%w), so save this one before you leave",
			st.AutosaveDirectory, unwrapPathError(err))
	}
	return nil
}

func (st *Store) writeAutosave(s session.Session) error {
	encodedGame := Encode(s)
	currentGameFile, hasFile := st.autosaveFiles[s.GameID()]
	needsFile := hasFile || !s.IsPractice() && s.HasBegun() && !bytes.Equal(encodedGame, st.initialGame)
	if !needsFile && !st.IsFullScreen {
		return nil
	}
	if err := os.MkdirAll(st.AutosaveDirectory, 0o700); err != nil {
		return err
	}
	if !needsFile {
		return cmp.Or(st.writeStateFile(tuiStateFileName, encodedGame), st.writeLastTUIGameRef(tuiStateFileName))
	}
	path, isUpToDate := currentGameFile.path, currentGameFile.isUpToDate(encodedGame)
	if _, err := os.Stat(path); err == nil && !isUpToDate && bytes.Equal(encodedGame, currentGameFile.encodedGame) {
		// Another session has continued this game's autosave, and this session has not changed the game, so the file is
		// left alone.
		return st.writeLastTUIGameRef(filepath.Base(path))
	}
	if !isUpToDate {
		newFile, err := st.updateOrCreateAutosave(currentGameFile.trackedFile, encodedGame)
		if err != nil {
			return err
		}
		st.autosaveFiles.track(s.GameID(), gameFile{newFile, encodedGame})
		path = newFile.path
	}
	name := filepath.Base(path)
	err := cmp.Or(st.updateUnfinishedIndex(name, isResumable(s)), st.writeLastTUIGameRef(name))
	if s.IsRemoteGame() && !bytes.Equal(encodedGame, st.initialGame) {
		err = cmp.Or(err, st.writeStateFile(lastGuestGameRefFileName, []byte(name)))
	}
	return err
}

// updateOrCreateAutosave writes data to currentGameFile, or to a new autosave if the game has no file that it may
// overwrite. After any other failure, such as a full disk, the game keeps its file.
func (st *Store) updateOrCreateAutosave(currentGameFile trackedFile, data []byte) (trackedFile, error) {
	if currentGameFile.path != "" {
		err := currentGameFile.compareAndSwap(data)
		if !errors.Is(err, errConcurrentUpdate) && !errors.Is(err, errReadOnly) {
			return trackedFile{currentGameFile.path, data}, err
		}
	}
	return createNumberedFile(st.JoinAutosavePath(time.Now().Format(autosaveTimeLayout)), data)
}

// writeAutoLevel writes level only if this session has changed it, so that opening an old game doesn't restore that
// game's level.
func (st *Store) writeAutoLevel(level int) error {
	if level == st.autoLevel {
		return nil
	}
	err := st.writeStateFile(autoLevelFileName, fmt.Appendln(nil, level))
	if err == nil {
		st.autoLevel = level
	}
	return err
}

// ReadAutoLevel returns the level that the user has reached against Auto. ok is false if no valid one is stored.
func (st *Store) ReadAutoLevel() (level int, ok bool) {
	contents, _ := ReadText(st.JoinAutosavePath(autoLevelFileName))
	parsedLevel, err := player.ParseLevel(strings.TrimSpace(contents))
	return parsedLevel.Number(), err == nil
}

func (st *Store) writeLastTUIGameRef(name string) error {
	if !st.IsFullScreen {
		return nil
	}
	return st.writeStateFile(lastTUIGameRefFileName, []byte(name))
}

// writeStateFile replaces a file in the autosave directory, unless it has those contents already.
func (st *Store) writeStateFile(name string, contents []byte) error {
	if hasContents(st.JoinAutosavePath(name), contents) {
		return nil
	}
	return writeAtomic(st.JoinAutosavePath(name), contents)
}

// JoinAutosavePath returns the path of the file with that name in the autosave directory.
func (st *Store) JoinAutosavePath(name string) string {
	return filepath.Join(st.AutosaveDirectory, name)
}

func isAutosaveName(name string) bool {
	matches, _ := filepath.Match(autosaveNamePattern, name)
	return matches
}

func isResumable(s session.Session) bool {
	return s.HasBegun() && !s.IsOver()
}
