package gametree

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/tictactoe/game"
)

// A Line is a tree as plain data, in the nesting that game records use: a list of moves, and the variations that
// branch from it.
type Line struct {
	Ply   int // Ply is the number of the game's moves before Moves[0], or 0 for the main line.
	Moves []game.Cell
	// Comments maps the number of a move, counted from 1, to its comment. In the main line, 0 is the whole game.
	Comments map[int]string
	// Each of Variations is an alternative to the move of this line that has the same ply. If the game has a declared
	// result, one may also continue from the end of the main line.
	Variations []Line
}

// Line returns the main line, with all variations.
func (t Tree) Line() Line {
	line := exportLine(t.root.children, 0, len(t.MainLine()))
	line.addComment(0, t.root.comment)
	return line
}

func (line *Line) addComment(moveNumber int, comment string) {
	if comment == "" {
		return
	}
	if line.Comments == nil {
		line.Comments = map[int]string{}
	}
	line.Comments[moveNumber] = comment
}

// exportLine returns the line that starts with siblings[0], up to endPly. The other siblings start variations.
func exportLine(siblings []*node, ply, endPly int) Line {
	line := Line{Ply: ply, Moves: []game.Cell{}}
	addVariations := func(firstNodes []*node) {
		for _, firstNode := range firstNodes {
			line.Variations = append(line.Variations, exportLine([]*node{firstNode}, ply, game.MaxCells))
		}
	}
	for ; len(siblings) > 0 && ply < endPly; siblings, ply = siblings[0].children, ply+1 {
		line.Moves = append(line.Moves, siblings[0].move)
		line.addComment(ply+1, siblings[0].comment)
		addVariations(siblings[1:])
	}
	addVariations(siblings)
	return line
}

// FromLine is the inverse of [Tree.Line]. It checks every move, and puts the cursor at the end of the main line.
func FromLine(start game.Position, mainLine Line, header Header) (Tree, error) {
	t := New(start)
	t.header, t.ply, t.root.comment = header, len(mainLine.Moves), mainLine.Comments[0]
	hasDeclaredResult := header.DeclaredResult != game.Unknown
	if hasDeclaredResult {
		t.finalPly = t.ply
	}
	mainLine.Comments = maps.Clone(mainLine.Comments)
	delete(mainLine.Comments, 0)
	return t, importLine(t.root, mainLine, hasDeclaredResult)
}

// importLine adds line and its variations below parent, which no other goroutine can reach yet.
// If canBranchAtEnd is true, a variation may start after the last move of line.
func importLine(parent *node, line Line, canBranchAtEnd bool) error {
	for _, moveNumber := range slices.Sorted(maps.Keys(line.Comments)) {
		if moveNumber <= line.Ply || moveNumber > line.Ply+len(line.Moves) {
			return fmt.Errorf("there is a comment on move %d, which is not in that line", moveNumber)
		}
	}
	parents := make([]*node, len(line.Moves))
	for i, move := range line.Moves {
		position, err := parent.position.MakeMove(move)
		if err == nil && parent.childIndex(move) >= 0 {
			err = errors.New("another line has the same move in this position")
		}
		if err != nil {
			return game.MoveError(line.Ply+i, move, err)
		}
		child := &node{move: move, position: position, comment: line.Comments[line.Ply+i+1]}
		parent.children = append(parent.children, child)
		parents[i], parent = parent, child
	}
	if canBranchAtEnd {
		parents = append(parents, parent)
	}
	for _, variation := range line.Variations {
		var err error
		switch index := variation.Ply - line.Ply; {
		case index < 0 || index >= len(parents):
			err = errors.New("the line that it branches from has no move at that ply")
		case len(variation.Moves) == 0:
			err = errors.New("it has no moves")
		default:
			err = importLine(parents[index], variation, false)
		}
		if err != nil {
			return fmt.Errorf("in the variation at ply %d, %w", variation.Ply, err)
		}
	}
	return nil
}
