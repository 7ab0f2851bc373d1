package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"example.com/tictactoe/internal/session"
)

// ErrNothingToResume is returned when no autosave is unfinished.
var ErrNothingToResume = errors.New("there is no unfinished game to resume")

// Resume opens the unfinished autosave that was played last.
func (st *Store) Resume() (session.Session, error) {
	s, file, err := st.openFirstUnfinished(st.readOrRebuildIndex())
	switch {
	case err == nil:
		st.autosaveFiles.trackOpened(s, file)
	case !errors.Is(err, ErrNothingToResume):
		err = fmt.Errorf("%w. Repair that file, or move it away to resume an older game", err)
	}
	return s, err
}

// openFirstUnfinished opens the first of the named autosaves that can be resumed. It stops at a corrupt one,
// since that may be the game that the user expects.
func (st *Store) openFirstUnfinished(names []string) (session.Session, trackedFile, error) {
	for _, name := range names {
		switch s, file, err := openGame(st.JoinAutosavePath(name)); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return s, file, fmt.Errorf("can't open the autosave %s: %w", st.JoinAutosavePath(name), err)
		case isResumable(s):
			return s, file, nil
		}
	}
	return session.Session{}, trackedFile{}, ErrNothingToResume
}

// ResumeFullScreen opens the last session of the full-screen UI. It returns nil if there is none.
func (st *Store) ResumeFullScreen() (*session.Session, error) {
	s, err := st.openReferencedGame(lastTUIGameRefFileName)
	if err != nil {
		return nil, fmt.Errorf("this is a new game, because of an error in the last one: %w", err)
	}
	return s, nil
}

// ResumeGuestGame opens the last game against a guest, even a finished one, since it has the score.
func (st *Store) ResumeGuestGame() (*session.Session, error) {
	s, err := st.openReferencedGame(lastGuestGameRefFileName)
	if s == nil && err == nil {
		err = errors.New("there is no game against a guest to resume. Leave out --resume to start one")
	}
	return s, err
}

// openReferencedGame opens the game whose file name is stored in refFileName. It returns nil if either file is missing.
func (st *Store) openReferencedGame(refFileName string) (*session.Session, error) {
	targetFileName, err := readFile(st.JoinAutosavePath(refFileName))
	if err != nil {
		return nil, nil //nolint:nilerr // an unreadable pointer holds no game
	}
	name := filepath.Base(string(targetFileName))
	s, file, err := openGame(st.JoinAutosavePath(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, WrapLoadError(st.JoinAutosavePath(name), err)
	case name != tuiStateFileName:
		st.autosaveFiles.trackOpened(s, file)
	}
	return &s, nil
}

// OpenAutosave opens the autosave with that name, and passes it to switchSession. That function returns the session in
// which the game continues, whose GameID then owns the file.
func (st *Store) OpenAutosave(name string, switchSession func(session.Session) session.Session) error {
	path := st.JoinAutosavePath(filepath.Base(name))
	s, file, err := openGame(path)
	if err != nil {
		return WrapLoadError(path, err)
	}
	st.autosaveFiles.trackOpened(switchSession(s), file)
	return nil
}

// A ResumableGame describes the game that [Store.Resume] would open.
type ResumableGame struct {
	Session       session.Session
	IsCurrentGame bool
}

// FindResumable returns the game that [Store.Resume] would open, or nil. It reads only the games in the index.
func (st *Store) FindResumable(currentSession session.Session) *ResumableGame {
	s, file, err := st.openFirstUnfinished(st.readUnfinishedIndex())
	if err != nil {
		return nil
	}
	path, isCurrent := st.autosaveFiles.findCurrent(currentSession.MainLine())
	return &ResumableGame{Session: s, IsCurrentGame: isCurrent && path == file.path}
}
