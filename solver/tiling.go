package solver

import (
	"slices"
	"sync"

	"example.com/tictactoe/game"
)

// If Connect is at least nine, one periodic pairing blocks every line of any board (Hales and Jewett). Its period is
// eight cells: each row, column and diagonal of an 8x8 tile contains one pair of adjacent cells, so any nine
// consecutive cells contain a whole pair. It uses each cell of the tile exactly once, so the auction in pairing.go is
// very unlikely to find it.

const tilePeriod = 8

// A pairingTile maps each cell to the offset of its paired cell. The zero offset means unpaired.
type pairingTile [tilePeriod][tilePeriod]cellOffset

type cellOffset struct{ rowStep, colStep int }

// halesJewettTile returns the tile, which is computed on first use.
var halesJewettTile = sync.OnceValue(func() *pairingTile {
	var t pairingTile
	t.pairCells(new([4][tilePeriod]bool))
	return &t
})

// pairCells completes t by backtracking: it pairs the first unpaired cell along a line that has no pair yet.
// pairedLines records the lines that have one, indexed by direction and by the coordinate that is constant along it.
func (t *pairingTile) pairCells(pairedLines *[4][tilePeriod]bool) bool {
	row := slices.IndexFunc(t[:], func(r [tilePeriod]cellOffset) bool { return slices.Contains(r[:], cellOffset{}) })
	if row < 0 {
		return true
	}
	col := slices.Index(t[row][:], cellOffset{})
	for directionIndex, direction := range [4]cellOffset{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		isLinePaired := &pairedLines[directionIndex][wrapToTile(row*direction.colStep-col*direction.rowStep)]
		for _, partnerOffset := range []cellOffset{direction, {-direction.rowStep, -direction.colStep}} {
			pairedCell := &t[wrapToTile(row+partnerOffset.rowStep)][wrapToTile(col+partnerOffset.colStep)]
			if *isLinePaired || *pairedCell != (cellOffset{}) {
				continue
			}
			t[row][col], *pairedCell = partnerOffset, cellOffset{-partnerOffset.rowStep, -partnerOffset.colStep}
			*isLinePaired = true
			if t.pairCells(pairedLines) {
				return true
			}
			t[row][col], *pairedCell, *isLinePaired = cellOffset{}, cellOffset{}, false
		}
	}
	return false
}

func wrapToTile(n int) int {
	return n & (tilePeriod - 1)
}

// blocksAllLines reports whether some translation of the tile pairs two empty cells in every line that attacker can
// still complete. If so, attacker cannot win, even when it is to move.
func (t *pairingTile) blocksAllLines(board game.Board, attacker game.Mark) bool {
	shape := board.Shape()
	for translation := range tilePeriod * tilePeriod {
		isBlocked := func(line game.Line) bool {
			for i := range line.Len {
				c := line.Cell(i)
				row, col := shape.Locate(c)
				partnerOffset := t[wrapToTile(row+translation/tilePeriod)][wrapToTile(col+translation)]
				pairedCell := shape.Cell(row+partnerOffset.rowStep, col+partnerOffset.colStep)
				isPaired := i+1 < line.Len && pairedCell == line.Cell(i+1)
				isEmptyPair := isPaired && board.At(c) == game.Empty && board.At(pairedCell) == game.Empty
				if isEmptyPair || board.At(c) == attacker.Other() {
					return true
				}
			}
			return false
		}
		areAllBlocked := true
		for line := range shape.Lines() {
			areAllBlocked = isBlocked(line)
			if !areAllBlocked {
				break
			}
		}
		if areAllBlocked {
			return true
		}
	}
	return false
}
