package lines

import "example.com/tictactoe/game"

// LineWeights holds the heuristic weight of a line, indexed by its number of empty cells.
type LineWeights [game.MaxSide + 1]int32

// GeometricWeights returns weights that are divided by factor for each additional empty cell.
// A line with two empty cells weighs scale * 2^20, so scale balances these weights against another set.
func GeometricWeights(scale, factor float64) LineWeights {
	var weights LineWeights
	weight := scale * factor * (1 << 20)
	for emptyCount := 1; emptyCount < len(weights); emptyCount++ {
		weights[emptyCount] = max(1, int32(weight))
		weight /= factor
	}
	return weights
}

// CellScores holds, for each cell, the total weight of the lines through it.
type CellScores[W Words] [game.MaxCells + 1]int32

// AddLines adds the weight of each line to the scores of its empty cells.
func (s *CellScores[W]) AddLines(ls Lines[W], weights *LineWeights) {
	for i := range ls {
		weight := weights[ls[i].EmptyCount]
		for c := range ls[i].Cells.All {
			s[c] += weight
		}
	}
}

// BestCell returns the candidate with the highest score, or NoCell if candidates is empty.
func (s *CellScores[W]) BestCell(candidates Bitboard[W]) game.Cell {
	bestCell, bestScore := game.NoCell, int32(-1)
	for c := range candidates.All {
		if s[c] > bestScore {
			bestCell, bestScore = c, s[c]
		}
	}
	return bestCell
}
