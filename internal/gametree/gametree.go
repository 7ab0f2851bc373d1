// Package gametree holds the history of one game: its start position, main line, variations and comments.
package gametree

import (
	"slices"

	"example.com/tictactoe/game"
)

// A Tree is a game with its variations, and a cursor on the main line. The moves after the cursor have been undone.
//
// A Tree is immutable: each change returns a new Tree that shares its unchanged nodes with the old one.
// So a copy is a snapshot that any goroutine may read, and two equal Trees (==) hold the same game.
type Tree struct {
	header Header
	root   *node
	ply    int // ply is the number of main-line moves before the cursor.
	// finalPly is the length of the main line if the header declares a result.
	finalPly int
}

// A node is a position, and the move that led to it. Its first child continues the line, and the others start
// variations, the most recently played first.
type node struct {
	move     game.Cell
	position game.Position
	comment  string
	children []*node
}

// New returns a tree with no moves.
func New(startPosition game.Position) Tree {
	return Tree{root: &node{move: game.NoCell, position: startPosition}}
}

// FromRecord returns a tree with the moves of record, and the cursor at their end.
func FromRecord(record game.Record) (Tree, error) {
	positions, err := record.Positions()
	if err != nil {
		return Tree{}, err
	}
	return New(positions[0]).PlayLine(record.Moves)
}

// HasSetup reports whether the start position has marks on its board.
func (t Tree) HasSetup() bool {
	return t.Start().Board().Count(game.Empty) < t.Start().Shape().Cells()
}

// Start returns the position before the first move.
func (t Tree) Start() game.Position {
	return t.root.position
}

// Position returns the position at the cursor.
func (t Tree) Position() game.Position {
	n := t.root
	for range t.ply {
		n = n.children[0]
	}
	return n.position
}

// Ply returns the number of moves before the cursor.
func (t Tree) Ply() int {
	return t.ply
}

// MainLine returns all moves of the main line, including those after the cursor.
func (t Tree) MainLine() []game.Cell {
	moves := []game.Cell{}
	for n := t.root; len(n.children) > 0 && !t.IsDeclaredEnd(len(moves)); n = n.children[0] {
		moves = append(moves, n.children[0].move)
	}
	return moves
}

// Moves returns the moves before the cursor.
func (t Tree) Moves() []game.Cell {
	return t.MainLine()[:t.ply]
}

// Seek moves the cursor to ply, which is clamped to the main line.
func (t Tree) Seek(ply int) Tree {
	t.ply = max(0, min(ply, len(t.MainLine())))
	return t
}

// SeekEnd moves the cursor to the end of the main line.
func (t Tree) SeekEnd() Tree {
	t.ply = len(t.MainLine())
	return t
}

// IsAtEnd reports whether the cursor is at the end of the main line.
func (t Tree) IsAtEnd() bool {
	return t.ply == len(t.MainLine())
}

// Play makes a move at the cursor. If the main line continued with another move, that line becomes a variation.
// If the tree already has the move, its continuation is retained.
func (t Tree) Play(move game.Cell) (Tree, error) {
	if _, err := t.Position().MakeMove(move); err != nil {
		return t, err
	}
	return t.PlayLine(append(t.Moves(), move))
}

// PlayLine makes moves, counted from the start position, the beginning of the main line, and puts the cursor after
// them. No existing line is removed.
func (t Tree) PlayLine(moves []game.Cell) (Tree, error) {
	root, _, err := t.copyPath(moves, true)
	if err != nil {
		return t, err
	}
	if !t.IsOnMainLine(moves) {
		t = t.Reopen()
	}
	t.ply = len(moves)
	return t.withRoot(root), nil
}

// RestoreMainLine returns original with all lines of t, which must have been derived from it.
func (t Tree) RestoreMainLine(original Tree) Tree {
	// copyPath cannot fail, because the moves of a tree are legal.
	original.root, _, _ = t.copyPath(original.MainLine(), true)
	return original
}

// childIndex returns the index of the child that move leads to, or -1.
func (n *node) childIndex(move game.Cell) int {
	return slices.IndexFunc(n.children, func(child *node) bool { return child.move == move })
}
