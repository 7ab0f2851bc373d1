package analysis

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/threats"
)

// This file decides where the gomoku terms, such as "open three" and "VCF", apply in an explanation.

// gomokuWinLength is the length of the winning line for which "four" and "open three" have their usual meaning.
const gomokuWinLength = 5

// vcfMoveBudget limits the search for a win by continuous fours in an explanation.
const vcfMoveBudget = 400

// findOpenFourMarks looks for an open four of side through emptyCell along threats.Directions[direction]: four adjacent
// cells, with a winning cell at each end. It returns the marks of side in the first one that has markCount of them, and
// no mark of the opponent. So a move on emptyCell makes an open four if markCount is 3, and an open three if it is 2.
//
// The patterns of package threats are less strict: they also count the two fours of X.XXX.X as an open four.
func findOpenFourMarks(board game.Board, emptyCell game.Cell, direction int, side game.Mark,
	markCount int,
) []game.Cell {
	const fourLength = gomokuWinLength - 1
	shape, step := board.Shape(), threats.Directions[direction]
	row, col := shape.Locate(emptyCell)
	cellAt := func(offset int) game.Cell { return shape.Cell(row+offset*step.Down, col+offset*step.Right) }
	hasMarkAt := func(offset int, mark game.Mark) bool {
		return cellAt(offset) != game.NoCell && board.At(cellAt(offset)) == mark
	}
	for firstOffset := 1 - fourLength; firstOffset <= 0; firstOffset++ {
		lastOffset := firstOffset + fourLength - 1
		makesOverline := shape.Exact && (hasMarkAt(firstOffset-2, side) || hasMarkAt(lastOffset+2, side))
		isOpen := hasMarkAt(firstOffset-1, game.Empty) && hasMarkAt(lastOffset+1, game.Empty) && !makesOverline
		var marks []game.Cell
		for offset := firstOffset; isOpen && offset <= lastOffset; offset++ {
			if isOpen = !hasMarkAt(offset, side.Other()); hasMarkAt(offset, side) {
				marks = append(marks, cellAt(offset))
			}
		}
		if isOpen && len(marks) == markCount {
			return marks
		}
	}
	return nil
}

// findOpenThree returns the three marks that a move of side on emptyCell extends to an open four. It returns nil if the
// move makes no open four, or the winning line length is not five.
func findOpenThree(board game.Board, emptyCell game.Cell, side game.Mark) []game.Cell {
	if board.Shape().Connect != gomokuWinLength {
		return nil
	}
	for direction := range threats.Directions {
		if marks := findOpenFourMarks(board, emptyCell, direction, side, 3); marks != nil {
			return marks
		}
	}
	return nil
}

// hasInitiative reports whether the side to move on b must answer a threat, and has no answer that leaves it with a
// four or an open three of its own.
func hasInitiative(b *threats.Board) bool {
	defender := b.Turn()
	defensiveMoves := b.DefensiveMoves()
	switch attacker := defender.Other(); {
	case b.ThreatCount(defender, threats.MakesFive)+b.ThreatCount(defender, threats.MakesFork) > 0:
		return false
	case b.ThreatCount(attacker, threats.MakesFive) > 0:
		defensiveMoves = *b.ThreatCells(attacker, threats.MakesFive)
	case !b.FacesForkThreat():
		return false
	}
	for cell := range defensiveMoves.All {
		if b.ThreatAt(cell, defender) != threats.NoThreat {
			return false
		}
	}
	return true
}

// hasVCF reports whether the side to move on b is found to have a win by continuous fours. If expectedPlies is
// positive, the win must have that length, so that it is the win whose distance the explanation gives.
func hasVCF(b *threats.Board, expectedPlies int) bool {
	if b.ForcedMoves() != nil {
		return false
	}
	firstMove, plies := b.FindVCF(new(vcfMoveBudget))
	return firstMove != game.NoCell && (expectedPlies <= 0 || plies == expectedPlies)
}

// IsVCF reports whether v is a win by continuous fours: a forced win with at least two fours, in which every move of
// the winner but the last makes one, and the loser blocks each that it can.
func (v Variation) IsVCF() bool {
	const minPlies = 5
	if !v.IsForcedWin || len(v.Explanations) < minPlies {
		return false
	}
	for i := 0; i < len(v.Explanations)-1; i += 2 {
		attackerMove, defenderMove := v.Explanations[i], v.Explanations[i+1]
		if !attackerMove.MakesFour || attackerMove.Kind != KindFork && defenderMove.BlockedLine.Len == 0 {
			return false
		}
	}
	return true
}
