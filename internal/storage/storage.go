// Package storage implements the save format, the files that the user saves and loads, and autosave.
//
// A file belongs to one game. It is overwritten only by that game, and only while it still has the contents that this
// process last read or wrote. Otherwise the game gets a new file. So no data is lost without the user's confirmation.
package storage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/tictactoe/internal/session"
)

// ErrOtherGame is returned by [Store.Save] for a file that holds another saved game, which the user may overwrite.
var ErrOtherGame = errors.New("it holds another saved game")

var errNotGameFile = errors.New("something that is not a saved game has that name")

// A Store tracks the files of one session's games. The zero value can save and load.
// It is not safe for concurrent use.
type Store struct {
	AutosaveDirectory string
	IsFullScreen      bool // IsFullScreen makes Autosave also record the game for [Store.ResumeFullScreen].

	savedFiles, autosaveFiles gameFiles
	exportedFiles             map[exportKey]trackedFile
	initialGame               []byte // initialGame is the encoding of the game that was passed to BeginAutosave.
	// autoLevel is Auto's next level as of the last write or the call of BeginAutosave.
	autoLevel int
}

// An exportKey identifies the file that a game was last written to in a format other than JSON.
type exportKey struct {
	gameID     session.GameID
	fileFormat FileFormat
}

// gameFiles maps each game to the file that belongs to it.
type gameFiles map[session.GameID]gameFile

type gameFile struct {
	trackedFile
	// encodedGame is the output of Encode. The file's contents differ if an editor or an older release wrote it.
	encodedGame []byte
}

// isUpToDate reports whether the file holds encodedGame, and no other process has changed it.
func (file gameFile) isUpToDate(encodedGame []byte) bool {
	return bytes.Equal(file.encodedGame, encodedGame) && hasContents(file.path, file.contents)
}

// trackOpened records that file, which s was decoded from, belongs to the game of s.
func (files *gameFiles) trackOpened(s session.Session, file trackedFile) {
	files.track(s.GameID(), gameFile{file, Encode(s)})
}

func (files *gameFiles) track(gameID session.GameID, file gameFile) {
	if *files == nil {
		*files = gameFiles{}
	}
	(*files)[gameID] = file
}

// findCurrent returns the path of the file that belongs to the game of s, if that file is up to date.
func (files gameFiles) findCurrent(s session.Session) (path string, ok bool) {
	file := files[s.GameID()]
	return file.path, file.isUpToDate(Encode(s))
}

// Load reads the file at path, or stdin if path is "-". If that is a saved game, it returns the session.
// Otherwise it returns the text, which may be a game in another format.
func (st *Store) Load(path string) (saved *session.Session, otherText string, err error) {
	var s session.Session
	var file trackedFile
	if path != "-" {
		s, file, err = openGame(path)
	} else if file.contents, err = readLimited(os.Stdin); err == nil {
		s, err = Decode(file.contents)
	}
	switch {
	case errors.Is(err, ErrNotSavedGame):
		otherText, err = decodeRecord(file.contents)
		return nil, otherText, WrapLoadError(path, err)
	case err != nil:
		return nil, "", WrapLoadError(path, err)
	case s.IsPractice():
		return nil, "", WrapLoadError(path, session.ErrPracticeBoard)
	}
	if formatForPath(path) == JSON { // Release 1.2.0 wrote JSON under any extension, which a later Save must not do.
		st.savedFiles.trackOpened(s, file)
	}
	return &s, "", nil
}

// WrapLoadError adds path to an error in that file. It returns nil if err is nil.
func WrapLoadError(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("can't load %s: %w", path, err)
}

func openGame(path string) (session.Session, trackedFile, error) {
	data, err := readFile(path)
	if err != nil {
		return session.Session{}, trackedFile{}, err
	}
	s, err := Decode(data)
	return s, trackedFile{path, data}, err
}

// Save writes the current game of s in the format that the extension of path selects, and returns the path that it
// used. If path is "", it writes JSON to the game's own file, or else to a new one.
// It replaces another game only if overwrite is true, and never replaces any other file.
func (st *Store) Save(s session.Session, path string, overwrite bool) (string, error) {
	if formatForPath(path) != JSON {
		return path, wrapSaveError(path, st.export(s, path, overwrite))
	}
	currentGameFile, newFile := st.savedFiles[s.GameID()].trackedFile, trackedFile{path, Encode(s)}
	var err error
	switch {
	case path != "":
		err = saveAs(newFile, currentGameFile, overwrite)
	case currentGameFile.path != "" && currentGameFile.compareAndSwap(newFile.contents) == nil:
		newFile.path = currentGameFile.path
	default:
		newFile, err = createNumberedFile("tictactoe", newFile.contents)
	}
	if err != nil {
		return newFile.path, wrapSaveError(newFile.path, err)
	}
	st.savedFiles.track(s.GameID(), gameFile{newFile, newFile.contents})
	return newFile.path, nil
}

// export writes the current game of s to path in a format other than JSON. Such a file holds neither the settings nor
// the score, so it does not become the game's own file.
func (st *Store) export(s session.Session, path string, overwrite bool) error {
	key := exportKey{s.GameID(), formatForPath(path)}
	data, err := Export(key.fileFormat, s.Tree(), &s)
	if err != nil {
		return err
	}
	newFile := trackedFile{path, data}
	if err := saveAs(newFile, st.exportedFiles[key], overwrite); err != nil {
		return err
	}
	if st.exportedFiles == nil {
		st.exportedFiles = map[exportKey]trackedFile{}
	}
	st.exportedFiles[key] = newFile
	return nil
}

// wrapSaveError adds path to an error in writing that file. It returns nil if err is nil.
func wrapSaveError(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("can't save to %s: %w", path, err)
}

// saveAs writes newFile, whose path the user chose, for the game that currentGameFile belongs to.
func saveAs(newFile, currentGameFile trackedFile, overwrite bool) error {
	directory := filepath.Dir(newFile.path)
	if _, err := os.Stat(directory); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no directory %s", directory)
	}
	if _, err := os.Lstat(newFile.path); err != nil {
		return trackedFile{path: newFile.path}.compareAndSwap(newFile.contents)
	}
	info, err := os.Stat(newFile.path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return errNotGameFile
	}
	oldContents, err := readFile(newFile.path)
	switch isCurrentGameFile := isSameFile(newFile.path, currentGameFile.path) &&
		bytes.Equal(oldContents, currentGameFile.contents); {
	case err != nil || !containsSingleGame(newFile.path, oldContents):
		return cmp.Or(err, errNotGameFile)
	case isReadOnly(info):
		return errReadOnly
	case !isCurrentGameFile && !overwrite:
		return ErrOtherGame
	}
	return trackedFile{newFile.path, oldContents}.compareAndSwap(newFile.contents)
}

// SavedPath returns the path that the current game of s was saved to or loaded from, if that file is up to date.
func (st *Store) SavedPath(s session.Session) (path string, ok bool) {
	return st.savedFiles.findCurrent(s)
}
