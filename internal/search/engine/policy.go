package engine

import (
	"math"
	"slices"

	"example.com/tictactoe/internal/search/threats"
)

// A ScoredMove is a move with its policy logit, in fixed point with scale [ActivationScale].
type ScoredMove struct {
	Cell  int16
	Logit int16
}

// LogitGap returns the logit of best minus that of m.
func (m ScoredMove) LogitGap(bestMove ScoredMove) float32 {
	return float32(int(bestMove.Logit)-int(m.Logit)) / ActivationScale
}

// CandidateMoves returns the moves to search in a position with no four on the board: the defences to a fork threat
// if there is one, and otherwise the cells near a mark.
func CandidateMoves(b *threats.Board) threats.Bitboard {
	if b.FacesForkThreat() {
		return b.DefensiveMoves()
	}
	return b.NearbyCells()
}

// OutputBucket selects the network output for a position: 1 if the side to move faces a fork threat, and otherwise 0.
func OutputBucket(b *threats.Board) int {
	return boolToInt(b.FacesForkThreat())
}

// AppendMoveFeatures appends the policy inputs of each move in cells, from the perspective of the side to move.
func (e *Evaluator) AppendMoveFeatures(cellFeatures []CellFeatures, b *threats.Board,
	cells threats.Bitboard) []CellFeatures {
	mover, opponentMove, ownMove, outputBucket := b.Turn(), b.RecentMove(0), b.RecentMove(1), uint16(OutputBucket(b))
	index, offsetClass := len(cellFeatures), &e.model.offsetClassByDisplacement
	cellFeatures = slices.Grow(cellFeatures, cells.Len())[:index+cells.Len()]
	for c := range cells.All {
		features := &cellFeatures[index]
		e.ExtractCellFeatures(features, c, b.CodesAt(c).RelativeTo(mover))
		opponentOffsetClass := uint16(offsetClass[b.DisplacementBetween(opponentMove, c)])
		ownOffsetClass := uint16(offsetClass[b.DisplacementBetween(ownMove, c)])
		features.ProximityIndex = (outputBucket*OffsetClassCount+opponentOffsetClass)*OffsetClassCount + ownOffsetClass
		features.Cell = int16(c)
		index++
	}
	return cellFeatures
}

// ScoreMoves appends each move in cells with its policy logit, for move ordering.
func (e *Evaluator) ScoreMoves(moves []ScoredMove, b *threats.Board, cells threats.Bitboard) []ScoredMove {
	acc, startIndex := e.updateAccumulator(b), len(moves)
	e.cellFeatures = e.AppendMoveFeatures(e.cellFeatures[:0], b, cells)
	moves = slices.Grow(moves, len(e.cellFeatures))[:startIndex+len(e.cellFeatures)]
	computePolicy(moves[startIndex:], e.cellFeatures, acc.lineActivations, int(b.Turn()), e.model, &acc.output[0])
	return moves
}

// PickBestMove swaps the move with the highest logit to the front and returns it. This is one step of a selection
// sort, which beats a full sort because most nodes search only the first few moves.
func PickBestMove(moves []ScoredMove) ScoredMove {
	i := indexOfMaxLogit(moves)
	moves[0], moves[i] = moves[i], moves[0]
	return moves[0]
}

// indexOfMaxLogit returns the index of the move with the highest logit.
// If it were inlined, its max would compile to a branch, which would often be mispredicted.
//
//go:noinline
func indexOfMaxLogit(moves []ScoredMove) int {
	maxKey := math.MinInt
	for i, m := range moves {
		maxKey = max(maxKey, int(m.Logit)<<16|i)
	}
	return maxKey & 0xffff
}
