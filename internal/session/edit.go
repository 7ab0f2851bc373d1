package session

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
)

// The methods in this file are the edits of the analysis board. A path is a list of moves from the start position.

// These limits keep an encoded game below the maximum size of a save file.
const (
	MaxCommentLength = 1000 // MaxCommentLength is counted in runes.
	maxTreeMoveCount = 5000
)

var (
	errAlreadyMainLine = errors.New("this is the main line already")
	errSetupIsOver     = errors.New("the game is already over in that position")
)

// AddLine adds path to the current game, as a variation where it leaves an existing line.
// Between two humans, moves that extend the main line from the current position count as played.
func (s *Session) AddLine(path []game.Cell) error {
	tree, err := s.tree.AddLine(path)
	if err != nil || tree == s.tree {
		return err
	}
	if tree.CountMovesAfter(nil) > maxTreeMoveCount {
		return fmt.Errorf("a game can have %d moves in all its variations: delete some first", maxTreeMoveCount)
	}
	if s.settings.Opponent == Human && s.tree.IsAtEnd() {
		tree = tree.SeekEnd()
	}
	s.applyEdit(tree)
	return nil
}

// PromoteLine makes the line through path the main line, and its end the current position.
func (s *Session) PromoteLine(path []game.Cell) error {
	if s.tree.IsOnMainLine(path) {
		return errAlreadyMainLine
	}
	tree, err := s.tree.PlayLine(path)
	if err == nil {
		s.applyEdit(tree.SeekEnd())
	}
	return err
}

// DeleteLine removes the last move of path, and everything after it.
func (s *Session) DeleteLine(path []game.Cell) error {
	tree, err := s.tree.Delete(path)
	if err == nil {
		s.applyEdit(tree)
	}
	return err
}

// SetComment replaces the comment on the last move of path, or on the whole game if path is empty.
func (s *Session) SetComment(path []game.Cell, comment string) error {
	if length := utf8.RuneCountInString(comment); length > MaxCommentLength && comment != s.tree.Comment(path) {
		return fmt.Errorf("the comment has %d characters, and the limit is %d", length, MaxCommentLength)
	}
	tree, err := s.tree.SetComment(path, comment)
	if err == nil {
		s.applyEdit(tree)
	}
	return err
}

// applyEdit replaces the tree. An edit that changes the main line makes a game against Auto unrated.
func (s *Session) applyEdit(tree gametree.Tree) {
	if !slices.Equal(tree.MainLine(), s.tree.MainLine()) {
		s.auto.isUnrated = true
	}
	if tree.Position() != s.Position() {
		s.offer = Offer{}
	}
	s.tree, s.beforeReset = tree, nil
	s.setSwap2(s.Swap2().KeepChoicesBefore(tree.Ply() + 1))
}

// StartFromPosition starts a new game at start, which must have the shape of the settings.
func (s *Session) StartFromPosition(start game.Position) error {
	switch {
	case start.Shape() != s.settings.Shape:
		return fmt.Errorf("the position is for %s, and the board is %s", start.Shape().Size(), s.settings.Shape.Size())
	case start.Over():
		return errSetupIsOver
	}
	s.NewGame()
	s.tree = gametree.New(start)
	return nil
}
