package threats

import (
	"math/bits"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/lines"
)

// FourCells returns the cells on which side s would create at least a four, but not a five.
func (b *Board) FourCells(s Side) Bitboard {
	return b.ThreatCells(s, MakesFour).Or(*b.ThreatCells(s, MakesFourThree)).Or(*b.ThreatCells(s, MakesFork))
}

// ThreeAndTwoCells returns the cells on which side s would create a pattern of at least [Three], and those on which it
// would create at least [Two].
func (b *Board) ThreeAndTwoCells(s Side) (threeInRowCells, twoInRowCells Bitboard) {
	var threeInRowWords, twoInRowWords lines.MaxWords
	// The loop body is branchless, to avoid branch mispredictions.
	for i, patternCodes := range b.patternCodes[1 : 1+b.shape.Cells()] {
		threeInRowWords[i/64] |= uint64(notEqualBit(uint32(patternCodes.ForSide(s).threeInRowMask()), 0)) << (i % 64)
		twoInRowWords[i/64] |= uint64(notEqualBit(uint32(patternCodes.ForSide(s).twoInRowMask()), 0)) << (i % 64)
	}
	return lines.BitboardOf(threeInRowWords), lines.BitboardOf(twoInRowWords)
}

// CollinearCells returns the empty cells within the pattern radius of c along its lines, except those that are [Dead]
// for side s in that direction.
func (b *Board) CollinearCells(c game.Cell, s Side) (cells Bitboard) {
	for direction := range b.cellStrides {
		b.addCellsInDirection(&cells, c, direction, s, BelowOne)
	}
	return cells
}

// addCellsInDirection adds to cells the other empty cells within the pattern radius of c in one direction, on which
// side s would create at least minPattern.
func (b *Board) addCellsInDirection(cells *Bitboard, c game.Cell, direction int, s Side, minPattern Pattern) {
	cellLocation, stride := b.lineOffsets[uint(c)%CellArraySize][direction&3], b.cellStrides[direction&3]
	remainingBits := b.emptyCellMaskInRadius(cellLocation) &^ (1 << cellLocation.offset)
	for ; remainingBits != 0; remainingBits &= remainingBits - 1 {
		cell := c + game.Cell((bits.TrailingZeros32(remainingBits)-int(cellLocation.offset))*stride)
		if b.CodesAt(cell).ForSide(s).PatternAlong(direction) >= minPattern {
			cells.Toggle(cell)
		}
	}
}

// CanMakeFour reports whether [Board.FourCells] is non-empty.
func (b *Board) CanMakeFour(s Side) bool {
	return b.ThreatCount(s, MakesFour)+b.ThreatCount(s, MakesFourThree)+b.ThreatCount(s, MakesFork) > 0
}

// FacesForkThreat reports whether the opponent of the side to move has a cell that creates a fork.
func (b *Board) FacesForkThreat() bool {
	return b.ThreatCount(b.turn.Other(), MakesFork) > 0
}

// CanWin reports whether side s can still complete any line.
func (b *Board) CanWin(s Side) bool {
	for c := range b.emptyCells.All {
		if b.CodesAt(c).ForSide(s) != PatternCode(Dead) {
			return true
		}
	}
	return false
}

// RequiredCells returns the cells on which a four or fork of side s at c depends: c, and a superset of the winning
// cells that it creates.
func (b *Board) RequiredCells(c game.Cell, s Side) (cells Bitboard) {
	cells.Toggle(c)
	for direction := range b.cellStrides {
		if b.CodesAt(c).ForSide(s).PatternAlong(direction) >= Four {
			b.addCellsInDirection(&cells, c, direction, s, Four)
		}
	}
	return cells
}

// DefensiveMoves returns the candidate replies to the opponent's fork threats: the cells that every fork requires,
// and the mover's own fours, which delay the fork. Every other move loses.
func (b *Board) DefensiveMoves() Bitboard {
	opponent, blockingMoves := b.turn.Other(), b.emptyCells
	for c := range b.ThreatCells(opponent, MakesFork).All {
		blockingMoves = blockingMoves.And(b.RequiredCells(c, opponent))
	}
	return blockingMoves.Or(b.FourCells(b.turn))
}

// FindVCF searches for a victory by continuous fours (VCF) for the side to move: each move is a four, so each reply is
// forced. Neither side may have a four on the board. It subtracts the moves that it makes from *moveBudget, and stops
// when that is exhausted.
//
// A reported win is proven: it returns the first move and the number of plies to the five. NoCell proves nothing.
func (b *Board) FindVCF(moveBudget *int) (firstMove game.Cell, plies int) {
	mover := b.turn
	if b.ThreatCount(mover, MakesFork) > 0 {
		return b.ThreatCells(mover, MakesFork).First(), 3
	}
	for _, threat := range [...]Threat{MakesFourThree, MakesFour} {
		if b.ThreatCount(mover, threat) == 0 {
			continue
		}
		for c := range b.ThreatCells(mover, threat).All {
			if plies := b.searchFourIfExtendable(c, moveBudget); plies > 0 {
				return c, plies
			}
		}
	}
	return game.NoCell, 0
}

// searchFourIfExtendable calls searchVCFMove, but returns 0 if the four at c cannot lead to another four or
// *moveBudget is exhausted.
func (b *Board) searchFourIfExtendable(c game.Cell, moveBudget *int) (plies int) {
	if *moveBudget <= 0 || !enablesAnotherFour(b.CodesAt(c).ForSide(b.turn)) {
		return 0
	}
	return b.searchVCFMove(c, b.Ply()+1, moveBudget)
}

// enablesAnotherFour reports whether a move that makes four in a row also creates a pattern of at least [Three], which
// a later move can extend to another four.
func enablesAnotherFour(patternCode PatternCode) bool {
	return bits.OnesCount16(uint16(patternCode.threeInRowMask())) > 1 ||
		patternCode.StrongestPattern() >= FourWithFollowUp
}

// searchVCFMove plays the four at c and its block, and continues the VCF. It returns the plies to the win, or 0.
// It tries only the fours enabled by moves at fromPly or later, which avoids every permutation of unrelated fours.
func (b *Board) searchVCFMove(c game.Cell, fromPly int, moveBudget *int) (plies int) {
	mover, opponent := b.turn, b.turn.Other()
	*moveBudget -= 2 // The move at c and the opponent's forced reply count as two moves.
	b.MakeMove(c)
	defer b.UnmakeMove()
	if b.ThreatCount(mover, MakesFive) > 1 {
		return 3
	}
	b.MakeMove(b.ThreatCells(mover, MakesFive).First())
	defer b.UnmakeMove()

	switch {
	case b.ThreatCount(opponent, MakesFive) > 1:
	case b.ThreatCount(opponent, MakesFive) == 1:
		// The opponent's forced reply threatens to win, so the VCF continues only if blocking it also makes a four.
		blockingMove := b.ThreatCells(opponent, MakesFive).First()
		if b.ThreatAt(blockingMove, mover) >= MakesFour && *moveBudget > 0 {
			plies = b.searchVCFMove(blockingMove, fromPly, moveBudget)
		}
	case b.ThreatCount(mover, MakesFork) > 0:
		plies = 3
	default:
		plies = b.searchVCFContinuations(fromPly, moveBudget)
	}
	if plies == 0 {
		return 0
	}
	return plies + 2
}

// searchVCFContinuations tries the fours enabled by moves at fromPly or later, and returns the plies to a win, or 0.
func (b *Board) searchVCFContinuations(fromPly int, moveBudget *int) int {
	mover := b.turn
	if !b.CanMakeFour(mover) {
		return 0
	}
	for ply := b.Ply() - 1; ply >= fromPly; ply -= 2 {
		for _, change := range b.PatternChangesAt(ply) {
			oldPatternCode, newPatternCode := change.Old.ForSide(mover), change.New.ForSide(mover)
			newThreatMask := newPatternCode.fourInRowMask()&^oldPatternCode.fourInRowMask() |
				newPatternCode.threeInRowMask()&^oldPatternCode.threeInRowMask()
			if c := game.Cell(change.Cell); newThreatMask != 0 && b.ThreatAt(c, mover) >= MakesFour {
				if plies := b.searchFourIfExtendable(c, moveBudget); plies > 0 {
					return plies
				}
			}
		}
	}
	return 0
}
