package gametree

import (
	"errors"
	"slices"

	"example.com/tictactoe/game"
)

// The methods in this file address a node by its path: the moves that lead to it from the start position.
// None of them moves the cursor, unless it says so.

// ErrNoSuchPath is returned for a path that is not in the tree.
var ErrNoSuchPath = errors.New("the game has no such line")

// findNode returns the node at path, or nil.
func (t Tree) findNode(path []game.Cell) *node {
	n := t.root
	for _, move := range path {
		index := n.childIndex(move)
		if index < 0 {
			return nil
		}
		n = n.children[index]
	}
	return n
}

// PositionAt returns the position after path. ok is false if the tree doesn't have path.
func (t Tree) PositionAt(path []game.Cell) (p game.Position, ok bool) {
	if n := t.findNode(path); n != nil {
		return n.position, true
	}
	return p, false
}

// NextMoves returns the moves that follow path: the continuation of its line first, and then the variations.
func (t Tree) NextMoves(path []game.Cell) (moves []game.Cell) {
	if n := t.findNode(path); n != nil {
		for _, child := range n.children {
			moves = append(moves, child.move)
		}
	}
	return moves
}

// CountMovesAfter returns the number of moves in all lines that continue path.
func (t Tree) CountMovesAfter(path []game.Cell) int {
	if n := t.findNode(path); n != nil {
		return n.countDescendants()
	}
	return 0
}

func (n *node) countDescendants() int {
	count := len(n.children)
	for _, child := range n.children {
		count += child.countDescendants()
	}
	return count
}

// IsOnMainLine reports whether path is a prefix of the main line.
func (t Tree) IsOnMainLine(path []game.Cell) bool {
	mainLine := t.MainLine()
	return len(path) <= len(mainLine) && slices.Equal(path, mainLine[:len(path)])
}

// Comment returns the comment on the last move of path, or on the whole game if path is empty.
func (t Tree) Comment(path []game.Cell) string {
	if n := t.findNode(path); n != nil {
		return n.comment
	}
	return ""
}

// SetComment replaces the comment that [Tree.Comment] returns.
func (t Tree) SetComment(path []game.Cell, comment string) (Tree, error) {
	if t.findNode(path) == nil {
		return t, ErrNoSuchPath
	}
	root, lastNode, _ := t.copyPath(path, false)
	lastNode.comment = comment
	return t.withRoot(root), nil
}

// AddLine adds the moves of path that the tree lacks. Where a node has a continuation already, they become its last
// variation.
func (t Tree) AddLine(path []game.Cell) (Tree, error) {
	if t.findNode(path) != nil {
		return t, nil
	}
	root, _, err := t.copyPath(path, false)
	if err != nil {
		return t, err
	}
	return t.withRoot(root), nil
}

// Delete removes the last move of path and everything after it. If that move was on the main line, its first variation
// becomes the main line, and a cursor that was past the move goes to the position before it.
func (t Tree) Delete(path []game.Cell) (Tree, error) {
	if len(path) == 0 || t.findNode(path) == nil {
		return t, ErrNoSuchPath
	}
	parentPly := len(path) - 1
	if t.IsOnMainLine(path) {
		t.ply = min(t.ply, parentPly)
	}
	root, parent, _ := t.copyPath(path[:parentPly], false)
	index := parent.childIndex(path[parentPly])
	parent.children = slices.Concat(parent.children[:index], parent.children[index+1:])
	return t.withRoot(root), nil
}

// WithoutAnnotations returns the main line alone: the tree with no variations and no comments.
func (t Tree) WithoutAnnotations() Tree {
	// copyPath cannot fail, because the moves of a tree are legal.
	root, _, _ := New(t.Start()).copyPath(t.MainLine(), false)
	return t.withRoot(root)
}

// copyPath copies the nodes along path, creates those that are missing, and returns the first and the last copy. If
// shouldPromote is true, each copy becomes the first child of its parent.
func (t Tree) copyPath(path []game.Cell, shouldPromote bool) (root, lastNode *node, err error) {
	root = new(*t.root)
	lastNode = root
	for i, move := range path {
		children, index := slices.Clone(lastNode.children), lastNode.childIndex(move)
		if index < 0 {
			position, err := lastNode.position.MakeMove(move)
			if err != nil {
				return nil, nil, game.MoveError(i, move, err)
			}
			children, index = append(children, &node{move: move, position: position}), len(children)
		}
		child := new(*children[index])
		if children[index] = child; shouldPromote {
			children = slices.Insert(slices.Delete(children, index, index+1), 0, child)
		}
		lastNode.children, lastNode = children, child
	}
	return root, lastNode, nil
}

func (t Tree) withRoot(root *node) Tree {
	oldMainLine := t.MainLine()
	if t.root = root; !slices.Equal(t.MainLine(), oldMainLine) {
		return t.Reopen()
	}
	return t
}
