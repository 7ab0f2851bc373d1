package threats

import (
	"math/rand/v2"
	"sync"

	"example.com/tictactoe/game"
)

// Directions holds the unit step along a row, a column and each diagonal, in the order of a [PatternCode].
var Directions = [4]struct{ Down, Right int }{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// setShape resets the board, builds the geometry tables and Zobrist keys for shape, and allocates the pattern table.
func (b *Board) setShape(shape game.Shape) {
	*b = Board{shape: shape, patternRadius: shape.Connect - 1, patternTable: make([]uint8, 1)}
	b.classifier = patternClassifier{winLength: shape.Connect, requiresExactLength: shape.Exact}
	seed := uint64(shape.Connect)
	if shape.Exact {
		// On an exact shape, the cell past each end of a line decides whether it exceeds the winning length.
		b.patternRadius, seed = shape.Connect, ^seed
	}
	b.threatByPatternCode = getThreatLookupTable()
	if b.patternRadius <= maxTableRadius {
		b.patternTable = make([]uint8, 1<<(2*(2*b.patternRadius+1)))
	}
	rng, lineCount := rand.New(rand.NewPCG(uint64(shape.Cols<<8|shape.Rows), seed)), 0
	for c := range b.zobristKeys {
		b.zobristKeys[c] = [2]uint64{rng.Uint64(), rng.Uint64()}
	}
	for d, step := range Directions {
		b.cellStrides[d] = step.Down*shape.Cols + step.Right
		for c := game.Cell(1); int(c) <= shape.Cells(); c++ {
			row, col := shape.Locate(c)
			if previousCell := shape.Cell(row-step.Down, col-step.Right); previousCell != game.NoCell {
				b.lineOffsets[c][d] = b.lineOffsets[previousCell][d]
				b.lineOffsets[c][d].offset++
			} else {
				b.lineOffsets[c][d], b.lines[lineCount].firstCell = lineOffset{lineIndex: uint8(lineCount)}, int16(c)
				lineCount++
			}
			b.lines[b.lineOffsets[c][d].lineIndex].length++
		}
	}
	for c := game.Cell(1); int(c) <= shape.Cells(); c++ {
		row, col := shape.Locate(c)
		b.gridIndex[c], b.neighbours[c] = int16(row*gridWidth+col), computeNeighbours(shape, c)
	}
	b.gridIndex[game.NoCell] = -game.MaxSide * gridWidth
}

// LineCount returns the number of rows, columns and diagonals. They are indexed from 0.
func (b *Board) LineCount() int {
	return 3*(b.shape.Rows+b.shape.Cols) - 2
}

// LinesThrough returns the indexes of the four lines through c, in the order of [PatternCodes.PatternPairs].
func (b *Board) LinesThrough(c game.Cell) [4]uint8 {
	p := &b.lineOffsets[c]
	return [4]uint8{p[0].lineIndex, p[2].lineIndex, p[1].lineIndex, p[3].lineIndex}
}

// CostFactor returns the approximate cost of a move relative to a shape whose patterns fit in the pattern table.
func (b *Board) CostFactor() int {
	if b.patternRadius <= maxTableRadius {
		return 1
	}
	return 2 * b.patternRadius
}

const gridWidth = 64

// DisplacementCount is the exclusive upper bound of [Displacement].
const DisplacementCount = 1 << 13

// Displacement encodes an offset of down rows and right columns as an array index.
func Displacement(down, right int) uint {
	return uint(down*gridWidth+right) % DisplacementCount
}

// DisplacementBetween returns the [Displacement] from one cell to another. NoCell is distant from every cell.
func (b *Board) DisplacementBetween(from, to game.Cell) uint {
	return uint(b.gridIndex[uint(to)%CellArraySize]-b.gridIndex[uint(from)%CellArraySize]) % DisplacementCount
}

// IsSymmetric reports whether the position is invariant under mirror.
func (b *Board) IsSymmetric(mirror game.Mirror) bool {
	markBitsAt := func(c game.Cell) uint64 {
		row := b.lineOffsets[c][0]
		return b.lines[row.lineIndex].markBits >> (2 * (row.offset + maxTableRadius)) & offBoardBits
	}
	for c := game.Cell(1); int(c) <= b.shape.Cells(); c++ {
		if markBitsAt(c) != markBitsAt(mirror[c]) {
			return false
		}
	}
	return true
}

// getThreatLookupTable returns a lookup table of [PatternCode.Threat], built on first use.
var getThreatLookupTable = sync.OnceValue(func() *[1 << 16]Threat {
	var table [1 << 16]Threat
	for patternCode := range table {
		table[patternCode] = PatternCode(patternCode).Threat()
	}
	return &table
})

// computeNeighbours returns the cells within a knight's move of c, or within three steps along a line.
func computeNeighbours(shape game.Shape, c game.Cell) (cells Bitboard) {
	row, col := shape.Locate(c)
	for down := -3; down <= 3; down++ {
		for right := -3; right <= 3; right++ {
			isCollinear := down*right == 0 || down*down == right*right
			neighbour := shape.Cell(row+down, col+right)
			if neighbour != game.NoCell && (isCollinear || down*down+right*right <= 5) {
				cells.Toggle(neighbour)
			}
		}
	}
	return cells
}

// directionMask selects both sides' patterns for direction 0 in a PatternCodes.
const directionMask PatternCodes = 0xf000f

// unpackPatternPair moves a pair of patterns to the bits of direction 0 in a PatternCodes:
//
//	oooo_xxxx   to   0000_0000_0000_oooo_0000_0000_0000_xxxx
func unpackPatternPair(patternPair uint8) PatternCodes {
	return PatternCodes(patternPair) * 0x1001 & directionMask
}

// patternsAt returns both sides' patterns at an empty cell of a line, in the bits of direction 0.
func (b *Board) patternsAt(p lineOffset) PatternCodes {
	return unpackPatternPair(^b.probePatternTable(p))
}

// probePatternTable returns the pattern table's entry for an empty cell of a line, and computes it on a miss.
func (b *Board) probePatternTable(p lineOffset) uint8 {
	entry := new(uint8) // A shape that has no pattern table uses a temporary entry.
	if b.patternRadius <= maxTableRadius {
		key := b.lines[p.lineIndex].markBits >> (2 * (int(p.offset) + maxTableRadius - b.patternRadius))
		entry = &b.patternTable[key&uint64(len(b.patternTable)-1)]
	}
	if *entry == 0 {
		xPattern, oPattern := b.classifier.classify(b.lineSegmentAt(p, 0)), b.classifier.classify(b.lineSegmentAt(p, 1))
		*entry = ^uint8(xPattern | oPattern<<4)
	}
	return *entry
}

// lineSegmentAt returns the segment of a line around an empty cell that side s can use for a win.
func (b *Board) lineSegmentAt(p lineOffset, s Side) lineSegment {
	cellBitsAt := func(i int) uint64 {
		return b.lines[p.lineIndex].markBits >> (2 * (i + maxTableRadius)) & offBoardBits
	}
	isEmptyOrOwnMark := func(i int) bool { return cellBitsAt(i) == 0 || cellBitsAt(i) == uint64(s+1) }
	centre := int(p.offset)
	firstOffset, lastOffset := centre, centre
	for centre-firstOffset < b.patternRadius && isEmptyOrOwnMark(firstOffset-1) {
		firstOffset--
	}
	for lastOffset-centre < b.patternRadius && isEmptyOrOwnMark(lastOffset+1) {
		lastOffset++
	}
	ownMarkBits := uint64(1) << (centre - firstOffset)
	for i := firstOffset; i <= lastOffset; i++ {
		ownMarkBits |= min(cellBitsAt(i), 1) << (i - firstOffset)
	}
	return lineSegment{ownMarkBits, uint8(lastOffset - firstOffset + 1), uint8(centre - firstOffset)}
}
