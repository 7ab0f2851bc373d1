package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

const recordFormatNames = "SGF, .psq, .rec, .sav or PlayOK"

// sourceFlags are the flags that specify an existing game: --moves, or --load with --game.
type sourceFlags struct {
	shapeFlags
	moveList, loadPath *flagValue[string]
	gameNumber         *flagValue[int]
}

func addSourceFlags(cmd *cobra.Command) sourceFlags {
	return sourceFlags{
		shapeFlags: addShapeFlags(cmd),
		moveList: addFlag(cmd, "moves CELLS", "", "a game's moves in order, as in 5,1,9 or h8i9h9",
			func(list string) (string, error) { return list, nil }),
		loadPath:   addFileFlag(cmd, "load", "a saved game, a record ("+recordFormatNames+"), or a file of moves"),
		gameNumber: addIntFlag(cmd, "game", "", "which game to take, from a file of several", 1, math.MaxInt32),
	}
}

func (f sourceFlags) isGameGiven() bool {
	return f.moveList.isSet || f.loadPath.isSet
}

// readGameArgument is readGame for a command whose only argument, if the flags give no game, is a file or the moves.
// With no game at all, it returns the most recent finished one.
func (f sourceFlags) readGameArgument(args []string) (gametree.Tree, *session.Session, error) {
	if len(args) == 0 && !f.isGameGiven() {
		path, err := findLastFinishedGame()
		if err != nil {
			return gametree.Tree{}, nil, err
		}
		args = []string{path}
	}
	switch {
	case len(args) > 1 || f.isGameGiven() == (len(args) == 1):
		return gametree.Tree{}, nil,
			usageErrorf("give either one file, or the moves as one word or in quotes, as in --moves 5,1,9")
	case f.isGameGiven():
	case isMoveList(args[0]):
		f.moveList.value, f.moveList.isSet = args[0], true
	default:
		f.loadPath.value, f.loadPath.isSet = args[0], true
	}
	return f.readGame(new(storage.Store))
}

// readGame returns the game that the flags specify. For a saved game it also returns the session.
func (f sourceFlags) readGame(store *storage.Store) (tree gametree.Tree, saved *session.Session, err error) {
	switch {
	case f.moveList.isSet && f.loadPath.isSet:
		err = usageErrorf("give either a file or --moves, not both")
	case f.loadPath.isSet:
		tree, saved, err = f.readGameFile(store)
	default:
		tree, err = f.parseMoveList()
	}
	if err != nil {
		return tree, nil, err
	}
	return tree, saved, f.checkConsistent(tree.Start().Shape())
}

func (f sourceFlags) parseMoveList() (gametree.Tree, error) {
	shape, err := f.shape()
	if err != nil {
		return gametree.Tree{}, err
	}
	tree, err := storage.Import(shape, f.moveList.value, f.gameNumber.value)
	if err != nil {
		return gametree.Tree{}, usageErrorf("--moves: %w", f.suggestSizeFlag(f.moveList.value, err))
	}
	return tree, nil
}

// readGameFile reads the file of --load. A list of moves specifies no board, so it uses the one from the flags.
func (f sourceFlags) readGameFile(store *storage.Store) (tree gametree.Tree, saved *session.Session, err error) {
	saved, contents, err := store.Load(f.loadPath.value)
	if err != nil {
		return tree, nil, err
	}
	if saved != nil && f.gameNumber.value > 1 {
		return tree, nil, storage.WrapLoadError(f.loadPath.value, errors.New("it holds only one game"))
	}
	if saved != nil {
		return saved.Tree(), saved, nil
	}
	// The shape from the flags is not validated yet, because the file may specify its own board.
	tree, err = storage.Import(f.unvalidatedShape(), contents, f.gameNumber.value)
	switch {
	case errors.Is(err, game.ErrNotMoves):
		err = errors.New("it is not a saved game, a record (" + recordFormatNames + "), " +
			"or a list of moves such as h8i9h9")
	case errors.Is(err, game.ErrSeveral):
		err = fmt.Errorf("%w. Choose one, as in --game 1", err)
	}
	return tree, nil, storage.WrapLoadError(f.loadPath.value, f.suggestSizeFlag(contents, err))
}

// isMoveList reports whether arg is a URL or a list of moves on some board, and not the name of an existing file.
func isMoveList(arg string) bool {
	_, statErr := os.Stat(arg)
	_, err := game.Sized(game.MaxSide, game.MaxSide).ParseMoves(arg)
	isList := err == nil || errors.Is(err, game.ErrTaken) || errors.Is(err, game.ErrOver)
	return statErr != nil && (isList || format.IsURL(arg))
}

// suggestMovesFlag adds a suggestion to err if arg, which was given as a position, is a list of moves.
func (f shapeFlags) suggestMovesFlag(arg string, err error) error {
	if record, parseErr := f.size.value.ParseMoves(arg); parseErr == nil && len(record.Moves) > 1 {
		return fmt.Errorf("%w. A list of moves goes after --moves", err)
	}
	return err
}

// suggestSizeFlag replaces an off-board error with a suggestion of --size, if moves would fit 15x15 or 20x20.
func (f shapeFlags) suggestSizeFlag(moves string, err error) error {
	if !errors.Is(err, game.ErrOffBoard) || f.size.isSet {
		return err
	}
	for _, side := range []int{15, 20} {
		shape := game.Sized(side, side)
		_, recordErr := shape.ParseRecord(moves)
		_, openingsErr := shape.ParseOpenings(moves)
		if recordErr == nil || openingsErr == nil {
			return fmt.Errorf("those moves don't fit 3x3: give their board, as in --size %d", side)
		}
	}
	return err
}

var fileExtensionPattern = format.LazyRegexp(`\.[A-Za-z]{3,4}$`)

// looksLikeFileName reports whether arg has a file extension that no row of a position could be mistaken for.
func looksLikeFileName(arg string) bool {
	return strings.Trim(fileExtensionPattern().FindString(arg), ".xoXO") != ""
}
