package lines

import (
	"slices"

	"example.com/tictactoe/game"
)

// A Position holds the open lines of the side to move and those of its opponent. It is immutable: a method that
// returns a position creates a new one, on the [Stack] of the receiver if it has one and otherwise on the heap.
type Position[W Words] struct {
	Own, Opponent Lines[W]

	buffers [2]Lines[W] // buffers are the backing arrays of Own and Opponent, unless those alias the parent position's.
	stack   *Stack[W]
	depth   int // depth is the position's index in stack.
}

// WidePosition fits a board of any size. A narrower bitboard is measurably faster only in a long search.
type WidePosition = Position[MaxWords]

// NewPosition returns the open lines of a position that has no winner. On an exact shape it omits the lines that could
// only become overlines, but the positions derived from it do not apply that rule.
func NewPosition(position game.Position) *WidePosition {
	return new(WidePosition).load(position)
}

// A Stack holds one reusable position per depth, so that a depth-first search does not allocate.
// A position on it is valid only until another position is derived from the same parent.
type Stack[W Words] struct {
	positions []*Position[W]
}

// Load is [NewPosition] for the root of a search. The board must fit in W.
func (s *Stack[W]) Load(position game.Position) *Position[W] {
	return s.positionAt(0).load(position)
}

func (s *Stack[W]) positionAt(depth int) *Position[W] {
	if depth == len(s.positions) {
		s.positions = append(s.positions, &Position[W]{stack: s, depth: depth})
	}
	return s.positions[depth]
}

// allocateChild returns the storage for a position derived from p.
func (p *Position[W]) allocateChild() *Position[W] {
	if p.stack == nil {
		return new(Position[W])
	}
	return p.stack.positionAt(p.depth + 1)
}

func (p *Position[W]) load(position game.Position) *Position[W] {
	board, mover, shape := position.Board(), position.Turn(), position.Shape()
	startsPerRow, startsPerColumn := max(0, shape.Cols-shape.Connect+1), max(0, shape.Rows-shape.Connect+1)
	lineCount := startsPerRow*shape.Rows + startsPerColumn*shape.Cols + 2*startsPerRow*startsPerColumn
	own, opponent := p.emptyBuffers(lineCount)
	for boardLine := range shape.Lines() {
		var line Line[W]
		var isBlockedForOpponent, isBlockedForOwn bool
		for i := range boardLine.Len {
			switch c := boardLine.Cell(i); board.At(c) {
			case game.Empty:
				line.Cells.Toggle(c)
				line.EmptyCount++
			case mover:
				isBlockedForOpponent = true
			default:
				isBlockedForOwn = true
			}
		}
		if shape.Exact {
			isBlockedForOwn = isBlockedForOwn || board.Spoils(boardLine, mover)
			isBlockedForOpponent = isBlockedForOpponent || board.Spoils(boardLine, mover.Other())
		}
		if !isBlockedForOwn {
			own = own.appendUndominated(line)
		}
		if !isBlockedForOpponent {
			opponent = opponent.appendUndominated(line)
		}
	}
	return p.setLines(own, opponent)
}

// AfterMove returns the position after the non-winning move c. Own and Opponent are swapped.
func (p *Position[W]) AfterMove(c game.Cell) *Position[W] {
	child := p.allocateChild()
	unblockedLines, moverLines := child.emptyBuffers(max(len(p.Own), len(p.Opponent)))
	for i := range p.Opponent {
		if line := &p.Opponent[i]; !line.Cells.Has(c) {
			unblockedLines = append(unblockedLines, *line)
		}
	}
	// isLastLineReduced is set if the last appended line lost a cell, and so can dominate the next one.
	isLastLineReduced := false
	for i := range p.Own {
		switch line := &p.Own[i]; {
		case line.Cells.Has(c):
			moverLines = moverLines.appendUndominated(Line[W]{line.Cells.Without(c), line.EmptyCount - 1})
			isLastLineReduced = true
		case isLastLineReduced:
			previousLength := len(moverLines)
			moverLines = moverLines.appendUndominated(*line)
			isLastLineReduced = len(moverLines) == previousLength
		default:
			moverLines = append(moverLines, *line)
		}
	}
	return child.setLines(unblockedLines, moverLines)
}

// AfterNullMove returns the same position with the other side to move.
func (p *Position[W]) AfterNullMove() *Position[W] {
	child := p.allocateChild()
	child.Own, child.Opponent = p.Opponent, p.Own
	return child
}

// WithoutOpponentLines returns the Maker-Breaker relaxation, in which the opponent can block but cannot win.
func (p *Position[W]) WithoutOpponentLines() *Position[W] {
	child := p.allocateChild()
	child.Own, child.Opponent = p.Own, nil
	return child
}

// WithBlockedCells returns the position without the Own lines that contain any of cells.
func (p *Position[W]) WithBlockedCells(cells Bitboard[W]) *Position[W] {
	child := p.allocateChild()
	own := child.buffers[0][:0]
	for i := range p.Own {
		if p.Own[i].Cells.And(cells).IsEmpty() {
			own = append(own, p.Own[i])
		}
	}
	child.buffers[0], child.Own, child.Opponent = own, own, p.Opponent
	return child
}

// CompletableWithin returns the position with only the lines that the side to move can complete with ownMarks marks,
// and those that the opponent can complete with opponentMarks.
func (p *Position[W]) CompletableWithin(ownMarks, opponentMarks int) *Position[W] {
	appendCompletable := func(dst, src Lines[W], maxMarks int) Lines[W] {
		for i := range src {
			if src[i].EmptyCount <= maxMarks {
				dst = append(dst, src[i])
			}
		}
		return dst
	}
	child := p.allocateChild()
	return child.setLines(appendCompletable(child.buffers[0][:0], p.Own, ownMarks),
		appendCompletable(child.buffers[1][:0], p.Opponent, opponentMarks))
}

// emptyBuffers returns the line buffers of p with length 0 and at least the given capacity.
func (p *Position[W]) emptyBuffers(capacity int) (own, opponent Lines[W]) {
	return slices.Grow(p.buffers[0][:0], capacity), slices.Grow(p.buffers[1][:0], capacity)
}

func (p *Position[W]) setLines(own, opponent Lines[W]) *Position[W] {
	p.Own, p.Opponent, p.buffers = own, opponent, [2]Lines[W]{own, opponent}
	return p
}

// LineCount returns the number of open lines, which approximates the cost of examining the position.
func (p *Position[W]) LineCount() int {
	return len(p.Own) + len(p.Opponent)
}

// LiveCells returns the cells on an open line of either side. A move elsewhere is equivalent to a pass,
// and a pass is never better than a live move, because an extra mark is never a disadvantage.
func (p *Position[W]) LiveCells() Bitboard[W] {
	return p.Own.Cells().Or(p.Opponent.Cells())
}

// Key returns a 64-bit hash of the lines.
func (p *Position[W]) Key() uint64 {
	return p.Own.Hash(0) + p.Opponent.Hash(0xa0761d6478bd642f)
}

// IsSymmetric reports whether the position is invariant under mirror.
func (p *Position[W]) IsSymmetric(mirror game.Mirror) bool {
	reflected := Position[W]{Own: p.Own.applySymmetry(mirror), Opponent: p.Opponent.applySymmetry(mirror)}
	return reflected.Key() == p.Key()
}
