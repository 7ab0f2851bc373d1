package solver

import (
	"math"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/lines"
)

// A pairingFinder searches for a pairing strategy, which is a defence that needs no game-tree search. It consists of
// disjoint pairs of cells such that each attacker line contains a whole pair. Whenever the attacker takes one cell of a
// pair, the defender takes the other, so no line is ever completed.
//
// Adjacent lines overlap and can share a pair, so they are grouped:
//
//	a a a a a . .      any two of the three middle cells cover a, b and c,
//	. b b b b b .      and so do the first two cells together with the fifth and sixth
//	. . c c c c c
//
// Cells are assigned to groups by an auction algorithm. Each group takes the cheapest cells that cover it, evicting any
// group that owns them, which must then bid again. A cell's price rises with each eviction, so groups that have
// alternatives soon move to them.
//
// Consecutive positions in a search are similar, so each auction starts from the prices and assignments of the previous
// one.
type pairingFinder[W lines.Words] struct {
	lineGroups       []lineGroup[W]
	auctionQueue     []int16 // auctionQueue holds the indices of the lineGroups that need cells, in FIFO order.
	assignedCells    lines.Bitboard[W]
	groupIndexByCell [game.MaxCells + 1]int16 // groupIndexByCell is valid only for assignedCells.
	auctionPrices    [game.MaxCells + 1]int32
	// assignmentCache is a direct-mapped cache of each lineGroup's latest cells, indexed by its hash.
	assignmentCache [512]groupAssignment[W]
	searchCost      int // searchCost is the cost of the latest call to find.
}

// A lineGroup is the range of lines from startIndex up to endIndex, in which each line shares at least two cells with
// the next.
type lineGroup[W lines.Words] struct {
	startIndex, endIndex int
	groupAssignment[W]
}

// A groupAssignment is the cells of the pairs that cover a lineGroup, with the hash of that group's lines.
type groupAssignment[W lines.Words] struct {
	key   uint64
	cells lines.Bitboard[W]
}

const (
	// assignedCellPenalty is added to a cell's auction price while the cell is assigned to a lineGroup.
	assignedCellPenalty = 2
	// auctionPriceIncrement is added permanently to a cell's price when the cell is reassigned to another lineGroup.
	auctionPriceIncrement = 2
	// The auction algorithm fails after an average of maxAuctionStepsPerGroup calls of runAuctionStep per lineGroup.
	maxAuctionStepsPerGroup = 3
)

// findPairing returns the cells of a pairing that covers all of openLines, none of which may be a threat. It is
// incomplete: it may fail although a pairing exists.
func (p *pairingFinder[W]) findPairing(openLines lines.Lines[W]) (cells lines.Bitboard[W], ok bool) {
	p.searchCost = 0
	liveCells, minPairCount := p.groupLines(openLines)
	if 2*minPairCount > liveCells.Len() {
		return cells, false
	}
	for c := range liveCells.All {
		p.auctionPrices[c] /= 2
	}
	p.assignedCells, p.auctionQueue = cells, p.auctionQueue[:0]
	for i := range p.lineGroups {
		currentGroup := &p.lineGroups[i]
		currentGroup.key = openLines[currentGroup.startIndex:currentGroup.endIndex].Hash(0)
		cachedAssignment := p.assignmentCacheEntry(currentGroup.key)
		if cachedAssignment.key == currentGroup.key && cachedAssignment.cells.And(p.assignedCells).IsEmpty() {
			p.assignCells(int16(i), cachedAssignment.cells)
		} else {
			p.auctionQueue = append(p.auctionQueue, int16(i))
		}
	}
	for auctionStep := 0; auctionStep < len(p.auctionQueue); auctionStep++ {
		if auctionStep > maxAuctionStepsPerGroup*len(p.lineGroups) ||
			!p.runAuctionStep(openLines, p.auctionQueue[auctionStep]) {
			return cells, false
		}
	}
	return p.assignedCells, true
}

// groupLines divides openLines into groups of overlapping lines, in p.lineGroups. It returns the union of the lines'
// cells, and the minimum number of pairs that could cover the lines if a pair is shared only by consecutive lines.
func (p *pairingFinder[W]) groupLines(openLines lines.Lines[W]) (liveCells lines.Bitboard[W], minPairCount int) {
	var commonCells lines.Bitboard[W] // commonCells are the cells shared by all lines that the latest pair covers.
	p.lineGroups = p.lineGroups[:0]
	for i := range openLines {
		cells := openLines[i].Cells
		liveCells, commonCells = liveCells.Or(cells), commonCells.And(cells)
		if commonCells.Len() < 2 {
			commonCells, minPairCount = cells, minPairCount+1
		}
		if i == 0 || cells.And(openLines[i-1].Cells).Len() < 2 {
			p.lineGroups = append(p.lineGroups, lineGroup[W]{startIndex: i})
		}
		p.lineGroups[len(p.lineGroups)-1].endIndex = i + 1
	}
	return liveCells, minPairCount
}

func (p *pairingFinder[W]) assignmentCacheEntry(key uint64) *groupAssignment[W] {
	return &p.assignmentCache[key%uint64(len(p.assignmentCache))]
}

// runAuctionStep runs one step of the auction: it assigns to the group of lines at groupIndex the cheapest pairs of
// cells that block all of its lines, and returns false if there are none.
func (p *pairingFinder[W]) runAuctionStep(openLines lines.Lines[W], groupIndex int16) bool {
	currentGroup := &p.lineGroups[groupIndex]
	cells := p.findMinCostPairing(openLines[currentGroup.startIndex:currentGroup.endIndex])
	if cells.IsEmpty() {
		return false
	}
	for c := range cells.And(p.assignedCells).All {
		if p.auctionPrices[c] += auctionPriceIncrement; p.assignedCells.Has(c) {
			p.unassignGroupCells(p.groupIndexByCell[c])
		}
	}
	p.assignCells(groupIndex, cells)
	*p.assignmentCacheEntry(currentGroup.key) = currentGroup.groupAssignment
	return true
}

func (p *pairingFinder[W]) assignCells(groupIndex int16, cells lines.Bitboard[W]) {
	for c := range cells.All {
		p.groupIndexByCell[c] = groupIndex
		p.auctionPrices[c] += assignedCellPenalty
	}
	p.lineGroups[groupIndex].cells, p.assignedCells = cells, p.assignedCells.Or(cells)
}

// unassignGroupCells releases all cells that are assigned to the lineGroup at groupIndex, and appends groupIndex to
// p.auctionQueue.
func (p *pairingFinder[W]) unassignGroupCells(groupIndex int16) {
	cells := p.lineGroups[groupIndex].cells
	for c := range cells.All {
		p.auctionPrices[c] -= assignedCellPenalty
	}
	p.assignedCells, p.auctionQueue = p.assignedCells.AndNot(cells), append(p.auctionQueue, groupIndex)
}

// findMinCostPairing returns the cells of pairs that cover groupLines at approximately minimal cost, or no cells if it
// finds none. It uses dynamic programming: the best cover of the first n lines ends with one pair that covers a suffix
// of them.
func (p *pairingFinder[W]) findMinCostPairing(groupLines lines.Lines[W]) lines.Bitboard[W] {
	// cells[n] is the cheapest cover of the first n lines, and cost[n] is its cost.
	var cells [game.MaxSide]lines.Bitboard[W]
	var cost [game.MaxSide]int32
	for n := 1; n <= len(groupLines); n++ {
		cost[n] = math.MaxInt32
		commonCells := groupLines[n-1].Cells
		for suffixStart := n - 1; suffixStart >= 0; suffixStart-- {
			commonCells = commonCells.And(groupLines[suffixStart].Cells)
			if availableCells := commonCells.AndNot(cells[suffixStart]); availableCells.Len() >= 2 {
				if cellPair, pairCost := p.findMinCostPair(availableCells); cost[suffixStart]+pairCost <= cost[n] {
					cells[n], cost[n] = cells[suffixStart].Or(cellPair), cost[suffixStart]+pairCost
				}
			}
		}
		if cells[n].IsEmpty() {
			return cells[n]
		}
	}
	return cells[len(groupLines)]
}

// findMinCostPair returns the two cheapest of cells, and their cost. Each cell costs its price in the auction plus 1.
func (p *pairingFinder[W]) findMinCostPair(cells lines.Bitboard[W]) (cellPair lines.Bitboard[W], cost int32) {
	// A sortKey has the cell number in its low cellBits bits and the price above, so the minimum needs no branch.
	const cellBits = 9
	minSortKey, secondSortKey := int32(math.MaxInt32), int32(math.MaxInt32)
	for c := range cells.All {
		sortKey := p.auctionPrices[c]<<cellBits | int32(c)
		minSortKey, secondSortKey = min(minSortKey, sortKey), min(secondSortKey, max(minSortKey, sortKey))
	}
	p.searchCost += 3
	cellPair = cellPair.With(game.Cell(minSortKey % (1 << cellBits))).With(game.Cell(secondSortKey % (1 << cellBits)))
	return cellPair, 2 + minSortKey>>cellBits + secondSortKey>>cellBits
}
