// Package threats is the board representation for searching large boards. It makes and unmakes moves, and incrementally
// maintains the pattern that a mark would create on each empty cell, for each side and each direction.
//
// A move changes the patterns only of the cells collinear with it, and each of those takes one table lookup:
//
//	. . X . * O . . .     the cells around * are the key, two bits each; the value is both sides' patterns at *
//
// Patterns and threats are named after what a mark would create, which is one move ahead of what is on the board:
//
//	a side has a four           it has a MakesFive cell, which package lines calls a threat
//	it has an open three        it has a MakesFork cell
//
// Masks such as &63, &1 and %CellArraySize never change a value. They let the compiler omit shift and bounds checks.
package threats

import (
	"math/bits"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/lines"
)

// A Side is 0 for X and 1 for O.
type Side uint8

// Other returns the opponent.
func (s Side) Other() Side {
	return s ^ 1
}

// SideOf returns the side that plays mark m.
func SideOf(m game.Mark) Side {
	if m == game.X {
		return 0
	}
	return 1
}

// A Bitboard is a set of cells on a board of any size.
type Bitboard = lines.Bitboard[lines.MaxWords]

// CellArraySize is the length of an array that is indexed by cell.
// It is a power of two, so that the index c%CellArraySize needs no bounds check.
const CellArraySize = 512

// PatternCodes holds the [PatternCode] of both sides at one cell, with X's in the low 16 bits.
// It is 0 for an occupied cell.
type PatternCodes uint32

// ForSide returns the pattern code of side s.
func (c PatternCodes) ForSide(s Side) PatternCode {
	return PatternCode(c >> (16 * (s & 1)))
}

// RelativeTo returns the pattern codes with that of side s in the low 16 bits.
func (c PatternCodes) RelativeTo(s Side) PatternCodes {
	return PatternCodes(bits.RotateLeft32(uint32(c), 16*int(s)))
}

// HasTwo reports whether either side has a pattern of at least [Two].
func (c PatternCodes) HasTwo() bool {
	return c&0xcccc_cccc != 0
}

// PatternPairs returns one byte per direction, holding both sides' patterns.
// It interleaves the nibbles of X (x) and O (o):
//
//	o3 o2 o1 o0 x3 x2 x1 x0   to   o3 x3 o1 x1 o2 x2 o0 x0
func (c PatternCodes) PatternPairs() uint32 {
	swapMask := (c ^ c>>12) & 0xf0f0
	return uint32(c ^ swapMask ^ swapMask<<12)
}

// A PatternCodeChange records how a move changed the pattern codes of one cell.
type PatternCodeChange struct {
	Cell     uint32
	Old, New PatternCodes
}

const (
	// maxTableRadius is the largest radius (cells examined on each side of a cell) that the pattern table supports.
	// With a larger one the table would be too large, so the classifier is called instead.
	maxTableRadius = 5
	// offBoardBits is the 2-bit value of an off-board cell. An empty cell is 0, and a mark is its Side plus 1.
	offBoardBits = 3
)

// A boardLine is a whole row, column or diagonal.
type boardLine struct {
	markBits  uint64 // markBits has two bits per cell, with maxTableRadius off-board cells of padding at each end.
	emptyBits uint32 // emptyBits has one bit per cell, set if the cell is empty.
	firstCell int16  // firstCell is the cell at offset 0 of the line.
	length    uint8
}

// A lineOffset locates a cell by the index of a line and its offset along that line.
type lineOffset struct{ lineIndex, offset uint8 }

// A Board is a mutable position for searching. The zero value is ready for [Board.Load].
type Board struct {
	shape         game.Shape
	patternRadius int // patternRadius is the maximum distance along a line at which a mark affects a pattern.
	cellStrides   [4]int
	lineOffsets   [CellArraySize][4]lineOffset
	gridIndex     [CellArraySize]int16 // gridIndex holds each cell as row * gridWidth + column.
	// zobristKeys has a random key per cell and side. The entry at NoCell is the key for the side to move.
	zobristKeys [CellArraySize][2]uint64
	neighbours  [CellArraySize]Bitboard // neighbours caches computeNeighbours for each cell.
	// patternTable maps the contents of a cell's surrounding cells to the bitwise complement of both sides' patterns
	// there, or to 0 if they are not yet computed.
	patternTable        []uint8
	threatByPatternCode *[1 << 16]Threat // threatByPatternCode maps a PatternCode to its Threat.
	classifier          patternClassifier

	lines        [256]boardLine
	patternCodes [CellArraySize]PatternCodes
	// threatCells holds the cells where a side would create a threat, at index side*threatKindCount + threat.
	threatCells  [2 * threatKindCount]Bitboard
	threatCounts [2 * threatKindCount]int16
	emptyCells   Bitboard
	turn         Side
	key          uint64

	undoStack        []undoRecord
	patternChanges   []PatternCodeChange
	threatSetChanges []threatSetChange
}

// An undoRecord holds the state for unmaking one move.
type undoRecord struct {
	cell game.Cell
	// patternChangeStartIndex and threatSetChangeStartIndex are the move's first indexes in Board.patternChanges and
	// Board.threatSetChanges.
	patternChangeStartIndex, threatSetChangeStartIndex int

	key         uint64   // key is the Zobrist key after the move.
	nearbyCells Bitboard // nearbyCells are the neighbours of all marks after the move.
}

// A threatSetChange records that a cell moved from one set in Board.threatCells to another.
type threatSetChange struct {
	cell                     uint16
	oldSetIndex, newSetIndex uint8
}

// Load sets the board to an unfinished position and clears the move history.
func (b *Board) Load(p game.Position) {
	if p.Shape() != b.shape {
		b.setShape(p.Shape())
	}
	b.threatCells, b.threatCounts = [2 * threatKindCount]Bitboard{}, [2 * threatKindCount]int16{}
	b.emptyCells, b.patternCodes = Bitboard{}, [CellArraySize]PatternCodes{}
	b.turn = SideOf(p.Turn())
	b.key = b.zobristKeys[game.NoCell][0] * uint64(b.turn)
	for i := range b.lines {
		l := &b.lines[i]
		l.markBits, l.emptyBits = ^((uint64(1)<<(2*l.length) - 1) << (2 * maxTableRadius)), 1<<l.length-1
	}
	var nearbyCells Bitboard
	for c := game.Cell(1); int(c) <= b.shape.Cells(); c++ {
		b.emptyCells.Toggle(c)
		if mark := p.Board().At(c); mark != game.Empty {
			b.toggleMark(c, SideOf(mark))
			nearbyCells = nearbyCells.Or(b.neighbours[c])
		}
	}
	for c := range b.emptyCells.All {
		for d := range b.cellStrides {
			b.patternCodes[c] |= b.patternsAt(b.lineOffsets[c][d]) << (4 * d)
		}
		b.updateThreatSets([]PatternCodeChange{{Cell: uint32(c), New: b.patternCodes[c]}})
	}
	b.undoStack = append(b.undoStack[:0], undoRecord{key: b.key, nearbyCells: nearbyCells})
	b.patternChanges, b.threatSetChanges = b.patternChanges[:0], b.threatSetChanges[:0]
}

// toggleMark adds or removes a mark of side s on c. It does not update the pattern codes.
func (b *Board) toggleMark(c game.Cell, s Side) {
	for _, location := range &b.lineOffsets[uint(c)%CellArraySize] {
		l := &b.lines[location.lineIndex]
		l.markBits ^= uint64(s+1) << (2 * (location.offset + maxTableRadius) & 63)
		l.emptyBits ^= 1 << (location.offset & 31)
	}
	b.emptyCells.Toggle(c)
	b.key ^= b.zobristKeys[uint(c)%CellArraySize][s&1]
}

// MakeMove plays a non-winning move for the side to move. NoCell is a null move.
func (b *Board) MakeMove(c game.Cell) {
	b.undoStack = append(b.undoStack, b.undoStack[len(b.undoStack)-1])
	record := &b.undoStack[len(b.undoStack)-1]
	record.cell, record.key = c, b.KeyAfter(c)
	record.patternChangeStartIndex, record.threatSetChangeStartIndex = len(b.patternChanges), len(b.threatSetChanges)
	record.nearbyCells.AddAll(&b.neighbours[uint(c)%CellArraySize])
	if c != game.NoCell {
		b.toggleMark(c, b.turn)
		b.updatePatternCodes(c)
	}
	b.turn, b.key = b.turn.Other(), b.key^b.zobristKeys[game.NoCell][0]
}

// updatePatternCodes updates the pattern codes of the newly occupied cell c and of the empty cells collinear with it.
func (b *Board) updatePatternCodes(c game.Cell) {
	startIndex := len(b.patternChanges)
	b.patternChanges = slices.Grow(b.patternChanges, 2+8*b.patternRadius)
	changeLog := b.patternChanges[startIndex : startIndex+2+8*b.patternRadius]
	changeLog[0], b.patternCodes[uint(c)%CellArraySize] =
		PatternCodeChange{uint32(c), b.patternCodes[uint(c)%CellArraySize], 0}, 0
	changeCount := 1
	for d := range b.cellStrides {
		changeCount += b.updateLinePatterns(b.lineOffsets[uint(c)%CellArraySize][d], d, changeLog[changeCount:])
	}
	b.patternChanges = b.patternChanges[:startIndex+changeCount]
	b.updateThreatSets(changeLog[:changeCount])
}

// updateLinePatterns updates the pattern codes along one direction, and returns the number of entries that it wrote to
// changeLog.
func (b *Board) updateLinePatterns(moveLocation lineOffset, direction int,
	changeLog []PatternCodeChange) (changeCount int) {
	l, shift, stride := &b.lines[moveLocation.lineIndex], uint(4*direction)&15, b.cellStrides[direction&3]
	markBits, patternTable := l.markBits>>(2*max(0, maxTableRadius-b.patternRadius)&63), b.patternTable
	for remainingBits := b.emptyCellMaskInRadius(moveLocation); remainingBits != 0; remainingBits &= remainingBits - 1 {
		offset := bits.TrailingZeros32(remainingBits)
		patternPair := patternTable[markBits>>(2*offset&63)&uint64(len(patternTable)-1)]
		if patternPair == 0 {
			patternPair = b.probePatternTable(lineOffset{moveLocation.lineIndex, uint8(offset)})
		}
		cell := uint(int(l.firstCell)+offset*stride) % CellArraySize
		oldPatternCodes := b.patternCodes[cell]
		newPatternCodes := oldPatternCodes&^(directionMask<<shift) | unpackPatternPair(^patternPair)<<shift
		b.patternCodes[cell], changeLog[changeCount] =
			newPatternCodes, PatternCodeChange{uint32(cell), oldPatternCodes, newPatternCodes}
		// If the pattern codes did not change, the next log entry overwrites this one.
		changeCount += notEqualBit(uint32(oldPatternCodes), uint32(newPatternCodes))
	}
	return changeCount
}

// updateThreatSets moves each changed cell to the threat set of its new pattern code, and logs each change.
func (b *Board) updateThreatSets(changes []PatternCodeChange) {
	startIndex, threatByPatternCode := len(b.threatSetChanges), b.threatByPatternCode
	for _, c := range changes {
		if oldSetIndex, newSetIndex := uint8(threatByPatternCode[c.Old.ForSide(0)]),
			uint8(threatByPatternCode[c.New.ForSide(0)]); oldSetIndex != newSetIndex {
			b.threatSetChanges = append(b.threatSetChanges, threatSetChange{uint16(c.Cell), oldSetIndex, newSetIndex})
		}
		if oldSetIndex, newSetIndex := uint8(threatByPatternCode[c.Old.ForSide(1)]),
			uint8(threatByPatternCode[c.New.ForSide(1)]); oldSetIndex != newSetIndex {
			oldSetIndex, newSetIndex = threatKindCount+oldSetIndex, threatKindCount+newSetIndex
			b.threatSetChanges = append(b.threatSetChanges, threatSetChange{uint16(c.Cell), oldSetIndex, newSetIndex})
		}
	}
	for _, setChange := range b.threatSetChanges[startIndex:] {
		b.moveCellBetweenThreatSets(setChange.cell, setChange.oldSetIndex, setChange.newSetIndex)
	}
}

// notEqualBit returns 1 if a != b and otherwise 0, without a branch, which would often be mispredicted.
func notEqualBit(a, b uint32) int {
	return int(-uint64(a^b) >> 63)
}

func (b *Board) moveCellBetweenThreatSets(cell uint16, oldSetIndex, newSetIndex uint8) {
	b.threatCells[oldSetIndex%(2*threatKindCount)].Toggle(game.Cell(cell))
	b.threatCells[newSetIndex%(2*threatKindCount)].Toggle(game.Cell(cell))
	b.threatCounts[oldSetIndex%(2*threatKindCount)]--
	b.threatCounts[newSetIndex%(2*threatKindCount)]++
}

// UnmakeMove undoes the last move.
func (b *Board) UnmakeMove() {
	record := &b.undoStack[len(b.undoStack)-1]
	b.turn, b.key = b.turn.Other(), b.key^b.zobristKeys[game.NoCell][0]
	if record.cell != game.NoCell {
		b.toggleMark(record.cell, b.turn)
	}
	for _, change := range b.patternChanges[record.patternChangeStartIndex:] {
		b.patternCodes[change.Cell%CellArraySize] = change.Old
	}
	for _, setChange := range b.threatSetChanges[record.threatSetChangeStartIndex:] {
		b.moveCellBetweenThreatSets(setChange.cell, setChange.newSetIndex, setChange.oldSetIndex)
	}
	b.patternChanges = b.patternChanges[:record.patternChangeStartIndex]
	b.threatSetChanges = b.threatSetChanges[:record.threatSetChangeStartIndex]
	b.undoStack = b.undoStack[:len(b.undoStack)-1]
}

// emptyCellMaskInRadius returns a bitmask of the empty cells along one line whose patterns a mark at p affects.
func (b *Board) emptyCellMaskInRadius(p lineOffset) uint32 {
	radiusMask := (uint64(2)<<(2*b.patternRadius&63) - 1) << (p.offset & 31) >> (b.patternRadius & 31)
	return b.lines[p.lineIndex].emptyBits & uint32(radiusMask)
}

// Shape returns the board dimensions and the winning line length.
func (b *Board) Shape() game.Shape { return b.shape }

// Turn returns the side to move.
func (b *Board) Turn() Side { return b.turn }

// Key returns the Zobrist hash of the position.
func (b *Board) Key() uint64 { return b.key }

// KeyAt returns the Zobrist hash of the position at an earlier ply.
func (b *Board) KeyAt(ply int) uint64 { return b.undoStack[ply].key }

// KeyAfter returns the Zobrist hash of the position after move c, without making the move.
func (b *Board) KeyAfter(c game.Cell) uint64 {
	if c == game.NoCell {
		return b.key ^ b.zobristKeys[game.NoCell][0]
	}
	return b.key ^ b.zobristKeys[game.NoCell][0] ^ b.zobristKeys[uint(c)%CellArraySize][b.turn&1]
}

// CodesAt returns the patterns that a mark of either side would create on c.
func (b *Board) CodesAt(c game.Cell) PatternCodes { return b.patternCodes[uint(c)%CellArraySize] }

// ThreatAt returns the threat that a mark of side s would create on c.
func (b *Board) ThreatAt(c game.Cell, s Side) Threat {
	return b.threatByPatternCode[b.CodesAt(c).ForSide(s)]
}

// ThreatCount returns the number of cells on which side s would create threat t.
func (b *Board) ThreatCount(s Side, t Threat) int {
	return int(b.threatCounts[(uint8(s)*threatKindCount+uint8(t))%(2*threatKindCount)])
}

// ThreatCells returns the cells on which side s would create threat t. The caller must not modify the set.
func (b *Board) ThreatCells(s Side, t Threat) *Bitboard {
	return &b.threatCells[(uint8(s)*threatKindCount+uint8(t))%(2*threatKindCount)]
}

// EmptyCells returns the set of empty cells.
func (b *Board) EmptyCells() Bitboard { return b.emptyCells }

// NearbyCells returns the empty cells within a knight's move of a mark, or within three steps along a line.
func (b *Board) NearbyCells() Bitboard {
	return b.undoStack[len(b.undoStack)-1].nearbyCells.And(b.emptyCells)
}

// Ply returns the number of moves made since Load.
func (b *Board) Ply() int { return len(b.undoStack) - 1 }

// RecentMove returns the move made pliesAgo plies before the last move, or NoCell if that precedes Load.
func (b *Board) RecentMove(pliesAgo int) game.Cell { return b.undoStack[max(0, b.Ply()-pliesAgo)].cell }

// PatternChangesSince returns the changes to the cells' line patterns caused by all moves made after ply.
func (b *Board) PatternChangesSince(ply int) []PatternCodeChange {
	return b.patternChanges[b.undoStack[ply+1].patternChangeStartIndex:]
}

// PatternChangesAt returns the changes to the cells' line patterns caused by the move that led to ply.
func (b *Board) PatternChangesAt(ply int) []PatternCodeChange {
	if ply == b.Ply() {
		return b.patternChanges[b.undoStack[ply].patternChangeStartIndex:]
	}
	return b.patternChanges[b.undoStack[ply].patternChangeStartIndex:b.undoStack[ply+1].patternChangeStartIndex]
}
