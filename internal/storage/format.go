package storage

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
)

// The format of a saved game, which docs/saved-games.md specifies.
const (
	formatName    = "tictactoe"
	formatVersion = 3
)

// ErrNotSavedGame is returned for data that is not a saved game, valid or corrupt.
var ErrNotSavedGame = errors.New("it is not a saved game")

// A formatHeader has the fields that every version of the format has.
type formatHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Encode returns the current game of s in the save format.
func Encode(s session.Session) []byte {
	return encodeSaveData(s.SaveData())
}

// newTwoPlayerSettings returns the default settings for a game between two people.
func newTwoPlayerSettings(shape game.Shape) session.Settings {
	style := session.DefaultStyle(shape)
	return session.Settings{
		Shape: shape, Opponent: session.Human, First: session.You, Style: style, Marks: style.DefaultMarks(),
	}
}

func encodeSaveData(data session.SaveData) []byte {
	// Marshal can't fail with these options. Deterministic sorts the comments, so equal games give equal files.
	encodedJSON, _ := json.Marshal(newSavedGame(data),
		jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	return append(encodedJSON, '\n')
}

// Decode reads a saved game of any released version.
func Decode(data []byte) (session.Session, error) {
	data, header, err := decodeHeader(data)
	switch {
	case err != nil:
		return session.Session{}, err
	case header.Version > formatVersion:
		return session.Session{}, fmt.Errorf(
			"it is version %d, from a newer tictactoe, and this one reads up to version %d",
			header.Version, formatVersion)
	case header.Version < 1:
		return session.Session{}, errors.New(`its "version" is missing or below 1`)
	}

	var saved savedGame
	err = json.Unmarshal(data, &saved, json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))
	if err != nil {
		return session.Session{}, describeJSONError(data, err)
	}
	saved.migrate()
	saveData, err := saved.validate()
	if err != nil {
		return session.Session{}, err
	}
	return session.Restore(saveData)
}

// hasHeader reports whether data is a saved game of any version, even one whose other fields are invalid.
func hasHeader(data []byte) bool {
	_, _, err := decodeHeader(data)
	return err == nil
}

// decodeHeader returns data as UTF-8, whichever encoding an editor gave it, and its header.
func decodeHeader(data []byte) ([]byte, formatHeader, error) {
	var header formatHeader
	data, err := io.ReadAll(text.NewUTF8Reader(bytes.NewReader(data)))
	if err == nil {
		err = json.Unmarshal(data, &header, json.MatchCaseInsensitiveNames(true))
	}
	_, isSyntaxError := errors.AsType[*jsontext.SyntacticError](err)
	switch trimmedData := bytes.TrimSpace(data); {
	case len(trimmedData) == 0:
		return data, header, errors.New("it is empty")
	case trimmedData[0] != '{' || !isSyntaxError && header.Format != formatName:
		return data, header, ErrNotSavedGame
	}
	return data, header, describeJSONError(data, err)
}

// describeJSONError replaces an error of the JSON decoder with one that names the line or the field.
func describeJSONError(data []byte, err error) error {
	if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		lineNumber := 1 + bytes.Count(data[:min(int(syntaxErr.ByteOffset), len(data))], []byte("\n"))
		return fmt.Errorf("it is corrupt or truncated at line %d: %w", lineNumber, syntaxErr.Err)
	}
	semanticErr, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	fieldName := strings.TrimPrefix(string(semanticErr.JSONPointer), "/")
	if errors.Is(err, json.ErrUnknownName) {
		return fmt.Errorf("%.30q is not a field of a saved game", fieldName)
	}
	return fmt.Errorf("%.30q has a value of the wrong type", fieldName)
}
