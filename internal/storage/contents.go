package storage

import (
	"bytes"
	"errors"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
)

var errUnknownContents = errors.New("that is not a saved game, a record, a position, or moves such as h8i9h9")

// ParseSession reads a file's contents or pasted text: a saved game, a record, a list of moves or a position.
// gameNumber selects one of several records, or is 0. Anything but a saved game becomes a game between two humans,
// with the marks of currentSettings.
func ParseSession(contents []byte, gameNumber int, currentSettings session.Settings) (s session.Session, err error) {
	if contents, err = readLimited(bytes.NewReader(contents)); err != nil {
		return s, err
	}
	if s, err = Decode(contents); !errors.Is(err, ErrNotSavedGame) {
		return s, err
	}
	record, err := decodeRecord(contents)
	if err != nil {
		return s, err
	}
	tree, err := parseTree(currentSettings.Shape, record, gameNumber)
	if err != nil {
		return s, err
	}
	settings := newTwoPlayerSettings(tree.Start().Shape())
	settings.Marks = currentSettings.Marks
	return session.FromTree(settings, tree)
}

// parseTree is [Import] for text that may also be a position. A list of moves names no board, so one that doesn't fit
// shape is read for 15x15, or else for 20x20.
func parseTree(shape game.Shape, record string, gameNumber int) (gametree.Tree, error) {
	tree, err := Import(shape, record, gameNumber)
	for _, side := range []int{15, game.MaxSide} {
		if errors.Is(err, game.ErrOffBoard) {
			tree, err = Import(game.Sized(side, side), record, gameNumber)
		}
	}
	if err == nil && (len(tree.MainLine()) > 0 || tree.HasSetup()) {
		return tree, nil
	}
	if position, positionErr := game.ParsePosition(record); positionErr == nil {
		return gametree.New(position), nil
	}
	if err == nil || errors.Is(err, game.ErrNotMoves) {
		err = errUnknownContents
	}
	return tree, err
}
