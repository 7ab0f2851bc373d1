package engine

import (
	"encoding/binary"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/threats"
)

// An Evaluator runs the network (see [Parameters]) on the positions of one board. It keeps a stack of accumulators for
// the current search path, and updates it lazily from the cells whose pattern codes changed.
type Evaluator struct {
	model *Model
	// cellLines holds the indexes of the four lines through each cell, ordered as in PatternPairs.
	cellLines    [threats.CellArraySize][4]uint8
	accumulators []accumulator
	cellFeatures []CellFeatures // cellFeatures is a scratch buffer for the input of computePolicy.
}

// An accumulator holds the network's activations for one position.
type accumulator struct {
	ply             int
	key             uint64
	lineActivations [][2]Vector // lineActivations has one element per board line, for X's perspective and O's.
	output          [2]Vector   // output holds the policy query vector and the value vector.
}

// CellFeatures are the network's inputs for one empty cell.
type CellFeatures struct {
	FeatureIndexes [2]uint16
	PatternPairs   [4]uint8
	LineIndexes    [4]uint8 // LineIndexes holds the index of the board line of each pattern pair.

	ProximityIndex uint16 // ProximityIndex indexes Parameters.ProximityEmbedding. It is set only for a move.
	Cell           int16
}

// Reset computes the root accumulator for model m. Call it after each [threats.Board.Load] of b.
func (e *Evaluator) Reset(m *Model, b *threats.Board) {
	var patternChanges []threats.PatternCodeChange
	for c := range b.EmptyCells().All {
		e.cellLines[c] = b.LinesThrough(c)
		patternChanges = append(patternChanges, threats.PatternCodeChange{Cell: uint32(c), New: b.CodesAt(c)})
	}
	e.model, e.accumulators = m, e.accumulators[:0]
	root := e.pushAccumulator(b)
	for range b.LineCount() {
		root.lineActivations = append(root.lineActivations, [2]Vector{m.LineBias, m.LineBias})
	}
	updateLines(root.lineActivations, patternChanges, e)
	e.computeOutput(root, b.Turn())
}

// Evaluate returns the static evaluation of the current position of b.
func (e *Evaluator) Evaluate(b *threats.Board) Score {
	value := e.updateAccumulator(b).output[1][OutputBucket(b)]
	return max(-maxEvaluation, min(Score(value)*ScorePerLogit/ActivationScale, maxEvaluation))
}

// Uncertainty returns the predicted difference between the static evaluation and a search score, in logits.
// It is high in positions with many tactical threats.
func (e *Evaluator) Uncertainty(b *threats.Board) float32 {
	uncertainty := e.updateAccumulator(b).output[1][UncertaintyIndex+OutputBucket(b)]
	return float32(max(0, min(uncertainty, MaxUncertainty*ActivationScale))) / ActivationScale
}

// updateAccumulator returns the accumulator of the current position of b. It computes it incrementally from the nearest
// ancestor position that has one.
func (e *Evaluator) updateAccumulator(b *threats.Board) *accumulator {
	ancestorIndex := len(e.accumulators) - 1
	for e.accumulators[ancestorIndex].ply > b.Ply() ||
		e.accumulators[ancestorIndex].key != b.KeyAt(e.accumulators[ancestorIndex].ply) {
		ancestorIndex--
	}
	if e.accumulators = e.accumulators[:ancestorIndex+1]; e.accumulators[ancestorIndex].ply == b.Ply() {
		return &e.accumulators[ancestorIndex]
	}
	acc := e.pushAccumulator(b)
	acc.lineActivations = append(acc.lineActivations, e.accumulators[ancestorIndex].lineActivations...)
	updateLines(acc.lineActivations, b.PatternChangesSince(e.accumulators[ancestorIndex].ply), e)
	e.computeOutput(acc, b.Turn())
	return acc
}

// pushAccumulator pushes an empty NNUE accumulator on the stack. It reuses the buffer of the previous accumulator at
// that stack index.
func (e *Evaluator) pushAccumulator(b *threats.Board) *accumulator {
	e.accumulators = slices.Grow(e.accumulators, 1)[:len(e.accumulators)+1]
	acc := &e.accumulators[len(e.accumulators)-1]
	acc.ply, acc.key, acc.lineActivations = b.Ply(), b.Key(), acc.lineActivations[:0]
	return acc
}

// computeOutput runs the network's dense layers on the line activations in acc, and stores the result in acc.output.
func (e *Evaluator) computeOutput(acc *accumulator, turn threats.Side) {
	var pooledActivations, hiddenActivations [2]Vector
	poolLines(&pooledActivations[turn&1], &pooledActivations[turn.Other()&1], acc.lineActivations)
	applyDense(&hiddenActivations, &pooledActivations, &e.model.Layers[0])
	applyDense(&acc.output, &hiddenActivations, &e.model.Layers[1])
}

// ExtractCellFeatures sets the features of cell c from its pattern codes, except ProximityIndex and Cell.
func (e *Evaluator) ExtractCellFeatures(features *CellFeatures, c game.Cell, patternCodes threats.PatternCodes) {
	features.FeatureIndexes[0] = e.model.featureByCode[uint16(patternCodes)]
	features.FeatureIndexes[1] = e.model.featureByCode[patternCodes>>16]
	features.LineIndexes = e.cellLines[uint(c)%threats.CellArraySize]
	binary.LittleEndian.PutUint32(features.PatternPairs[:], patternCodes.PatternPairs())
}
