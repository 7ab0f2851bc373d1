package engine

import (
	"math"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/threats"
)

// The network's inner loops. Each has an AVX2 version for amd64 and a NEON version for arm64. The generic versions here
// are the specification and the fallback for other processors. A test checks that all versions agree.

// multiplyRounded multiplies x by a weight with scale WeightScale, and rounds to the nearest integer.
func multiplyRounded(x, weight int16) int16 {
	return int16((int32(x)*int32(weight) + WeightScale/2) >> 15)
}

// addSaturating returns a+b, clamped to the range of int16.
func addSaturating(a, b int16) int16 {
	return int16(max(math.MinInt16, min(int32(a)+int32(b), math.MaxInt16)))
}

// updateLinesGeneric subtracts each changed cell's old embedding from the accumulators of its four board lines, and
// adds the new one.
func updateLinesGeneric(lines [][2]Vector, changes []threats.PatternCodeChange, e *Evaluator) {
	accumulateCell := func(c game.Cell, patternCodes threats.PatternCodes, sign int16) {
		var features CellFeatures
		e.ExtractCellFeatures(&features, c, patternCodes)
		for side := range 2 {
			ownEmbedding := &e.model.CellEmbedding[features.FeatureIndexes[side]][0]
			opponentEmbedding := &e.model.CellEmbedding[features.FeatureIndexes[1-side]][1]
			for d, patternPair := range features.PatternPairs {
				if !threats.PatternCode(patternPair).HasTwo() {
					continue // The gate weights are zero if both sides' patterns are below threats.Two.
				}
				lineActivation := &lines[features.LineIndexes[d]][side]
				for i, gateWeight := range &e.model.sideGates[patternPair][side] {
					lineActivation[i] += sign * multiplyRounded(ownEmbedding[i]+opponentEmbedding[i], gateWeight)
				}
			}
		}
	}
	for _, change := range changes {
		accumulateCell(game.Cell(change.Cell), change.Old, -1)
		accumulateCell(game.Cell(change.Cell), change.New, 1)
	}
}

// poolLinesGeneric sums the activations of all board lines after ReLU, into x for X's perspective and o for O's.
func poolLinesGeneric(x, o *Vector, lines [][2]Vector) {
	*x, *o = Vector{}, Vector{}
	for l := range lines {
		for i := range VectorWidth {
			x[i] = addSaturating(x[i], max(0, lines[l][0][i]))
			o[i] = addSaturating(o[i], max(0, lines[l][1][i]))
		}
	}
}

// applyDenseGeneric applies ReLU to the input vectors, and then the dense layer.
func applyDenseGeneric(out, in *[2]Vector, layer *Layer[Vector]) {
	*out = layer.Bias
	for row := range layer.Matrix {
		x := max(0, in[row/VectorWidth][row%VectorWidth])
		for vectorIndex := range out {
			for i, weight := range &layer.Matrix[row][vectorIndex] {
				out[vectorIndex][i] = addSaturating(out[vectorIndex][i], multiplyRounded(x, weight))
			}
		}
	}
}

// computePolicyGeneric writes the policy logit of each cell to moves, using the lines from the perspective of side.
func computePolicyGeneric(moves []ScoredMove, cellFeatures []CellFeatures, lines [][2]Vector, side int, m *Model,
	policyQuery *Vector) {
	for moveIndex, features := range cellFeatures {
		var logit int32
		for i := range VectorWidth {
			x := m.MoveEmbedding[features.FeatureIndexes[0]][0][i] + m.MoveEmbedding[features.FeatureIndexes[1]][1][i]
			x += m.ProximityEmbedding[features.ProximityIndex][i]
			for d, patternPair := range features.PatternPairs {
				x += multiplyRounded(lines[features.LineIndexes[d]][side][i], m.MoveGate[patternPair][i])
			}
			logit += int32(max(0, x)) * int32(policyQuery[i])
		}
		// The right shift divides the logit by ActivationScale, rounding down.
		moves[moveIndex] = ScoredMove{Cell: features.Cell, Logit: int16(logit >> 9)}
	}
}
