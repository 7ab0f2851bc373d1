package engine

import (
	_ "embed" // The go:embed directive for weights.bin needs this import.
	"encoding/binary"
	"math/bits"
	"sync"

	"example.com/tictactoe/internal/search/threats"
)

// The dimensions and fixed-point scales of the network.
const (
	VectorWidth = 16 // VectorWidth is the number of int16 elements per vector, which fills one AVX2 register.
	// FeatureCount is the number of input features. Each is a multiset of a cell's four line patterns, so it ignores
	// which direction has which pattern.
	FeatureCount = 3876
	// PatternPairCount is the number of combinations of both sides' patterns along one line. A pair has the first
	// side's pattern in its low four bits.
	PatternPairCount = 256
	OffsetClassCount = 16 // OffsetClassCount is the number of classes of the offset between two cells.

	// UncertaintyIndex is the index of the first uncertainty in the network's value output. That vector holds one
	// evaluation per [OutputBucket], followed by one uncertainty per bucket.
	UncertaintyIndex = 2
	MaxUncertainty   = 2 // MaxUncertainty is the upper bound of the predicted evaluation error, in logits.

	ActivationScale = 512 // ActivationScale is the fixed-point representation of 1 in activations.
	// WeightScale is the fixed-point representation of 1 in gates and matrices, whose elements are between -1 and 1.
	WeightScale = 1 << 15
)

// Parameters are the trainable parameters of the network, generic over the vector type. The network evaluates a
// position and scores its moves. Below, relu(x) is max(0, x), and * is the element-wise product.
//
// The board is encoded once from each side's perspective. An empty cell has one feature per side: the four patterns
// that a mark of that side would create there. Each row, column and diagonal accumulates its cells, gated by both
// sides' patterns along that line:
//
//	cell        = CellEmbedding[own feature][0] + CellEmbedding[opponent's feature][1]
//	line        = LineBias + sum over its cells of cell * LineGate[pattern pair along the line]
//	perspective = sum over all lines of relu(line)
//
// The per-line nonlinearity lets the network detect strong cells that support each other. A move changes a few dozen
// cells and only those are accumulated again, which makes this an efficiently updatable neural network (NNUE).
// Two dense layers follow:
//
//	hidden             = Layers[0](perspective of the side to move, perspective of the opponent)
//	policyQuery, value = Layers[1](relu(hidden))
//
// value holds the evaluation and its uncertainty. The policy head scores each move against policyQuery:
//
//	move  = MoveEmbedding[own feature][0] + MoveEmbedding[opponent's feature][1]
//	        + ProximityEmbedding[output bucket, offsets from the last two moves]
//	        + sum over its four lines of line * MoveGate[pattern pair along the line]
//	logit = dot product of relu(move) and policyQuery
type Parameters[Vector any] struct {
	CellEmbedding [FeatureCount][2]Vector
	// LineGate is zero for a line unless either side's pattern on it is at least [threats.Two].
	LineGate [PatternPairCount]Vector
	// LineBias is at most 0, so that an empty line adds nothing on any board size.
	LineBias Vector
	Layers   [2]Layer[Vector]

	MoveEmbedding      [FeatureCount][2]Vector
	MoveGate           [PatternPairCount]Vector
	ProximityEmbedding [2 * OffsetClassCount * OffsetClassCount]Vector
}

// A Layer is a dense layer with two vectors of input and two of output. Matrix has one row per input element.
type Layer[Vector any] struct {
	Matrix [2 * VectorWidth][2]Vector
	Bias   [2]Vector
}

// A Vector is the quantized vector type that the engine computes with.
type Vector = [VectorWidth]int16

// Weights are the quantized parameters. tools/train writes them to weights.bin, little-endian and in field order.
type Weights Parameters[Vector]

// A Model holds weights and the lookup tables that inference needs.
type Model struct {
	Weights
	_ Vector // This padding aligns each sideGates entry to a cache line.
	// sideGates holds each LineGate vector from X's perspective and from O's.
	sideGates [PatternPairCount][2]Vector
	// featureByCode holds the feature index of each threats.PatternCode.
	featureByCode             [1 << 16]uint16
	offsetClassByDisplacement [threats.DisplacementCount]uint8
}

//go:embed weights.bin
var embeddedWeights []byte

// DefaultModel returns the embedded trained model. It is decoded on first use, so a 3x3 game never loads it.
var DefaultModel = sync.OnceValue(func() *Model {
	var weights Weights
	if _, err := binary.Decode(embeddedWeights, binary.LittleEndian, &weights); err != nil {
		panic("weights.bin does not match type Weights (regenerate it with tools/train): " + err.Error())
	}
	return NewModel(&weights)
})

// ListFeatures returns the four patterns of each feature, strongest first, in order of feature index.
func ListFeatures() (features [][4]threats.Pattern) {
	for a := range threats.Pattern(threats.PatternCount) {
		for b := range a + 1 {
			for c := range b + 1 {
				for d := range c + 1 {
					features = append(features, [4]threats.Pattern{a, b, c, d})
				}
			}
		}
	}
	return features
}

// SwapPairSides returns a pattern pair from the other side's perspective.
func SwapPairSides(patternPair uint8) uint8 {
	return bits.RotateLeft8(patternPair, 4)
}

// NewModel copies weights and builds the lookup tables.
func NewModel(weights *Weights) *Model {
	m := &Model{Weights: *weights}
	for patternPair := range m.sideGates {
		m.sideGates[patternPair] = [2]Vector{
			weights.LineGate[patternPair], weights.LineGate[SwapPairSides(uint8(patternPair))],
		}
	}
	for featureIndex, patterns := range ListFeatures() {
		sortedPatternCode := int(patterns[0])<<12 | int(patterns[1])<<8 | int(patterns[2])<<4 | int(patterns[3])
		m.featureByCode[sortedPatternCode] = uint16(featureIndex)
	}
	for patternCode := range m.featureByCode {
		a, b, c, d := patternCode&15, patternCode>>4&15, patternCode>>8&15, patternCode>>12
		a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d) // A sorting network orders the four patterns.
		a, b, c, d = min(a, c), min(b, d), max(a, c), max(b, d)
		m.featureByCode[patternCode] = m.featureByCode[d<<12|max(b, c)<<8|min(b, c)<<4|a]
	}
	// An offset class buckets the offset between two cells by its longer and its shorter component, each up to 4.
	// Larger offsets have class 0.
	for down := -4; down <= 4; down++ {
		for right := -4; right <= 4; right++ {
			rows, cols := max(down, -down), max(right, -right)
			maxAxisDistance, minAxisDistance := max(rows, cols), min(rows, cols)
			m.offsetClassByDisplacement[threats.Displacement(down, right)] =
				uint8(maxAxisDistance*(maxAxisDistance+1)/2 + minAxisDistance)
		}
	}
	return m
}
