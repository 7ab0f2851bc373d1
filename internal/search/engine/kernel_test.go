package engine

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/threats"
)

// fillWithRandomInt16s fills value with random int16 elements in [-maxMagnitude, maxMagnitude].
func fillWithRandomInt16s[T any](t *testing.T, rng *rand.Rand, value T, maxMagnitude int) {
	var data []byte
	for range binary.Size(value) / 2 {
		data = binary.LittleEndian.AppendUint16(data, uint16(rng.IntN(2*maxMagnitude+1)-maxMagnitude))
	}
	if _, err := binary.Decode(data, binary.LittleEndian, value); err != nil {
		t.Fatal(err)
	}
}

func randomCellFeatures(rng *rand.Rand, lineCount int) []CellFeatures {
	cellFeatures := make([]CellFeatures, rng.IntN(6)*rng.IntN(6))
	for i := range cellFeatures {
		features := &cellFeatures[i]
		features.FeatureIndexes = [2]uint16{uint16(rng.IntN(FeatureCount)), uint16(rng.IntN(FeatureCount))}
		features.ProximityIndex = uint16(rng.IntN(len(Weights{}.ProximityEmbedding)))
		features.Cell = int16(rng.IntN(400))
		for d := range features.PatternPairs {
			features.PatternPairs[d] = uint8(rng.IntN(PatternPairCount))
			features.LineIndexes[d] = uint8(rng.IntN(lineCount))
		}
	}
	return cellFeatures
}

// randomChanges returns random changes to the pattern codes of cells, and an evaluator that holds the line indexes of
// those cells.
func randomChanges(rng *rand.Rand, m *Model, lineCount int) ([]threats.PatternCodeChange, *Evaluator) {
	var changes []threats.PatternCodeChange
	e := &Evaluator{model: m}
	for _, features := range randomCellFeatures(rng, lineCount) {
		e.cellLines[features.Cell] = features.LineIndexes
		oldPatternCodes, newPatternCodes := threats.PatternCodes(rng.Uint32()), threats.PatternCodes(rng.Uint32())
		changes = append(changes,
			threats.PatternCodeChange{Cell: uint32(features.Cell), Old: oldPatternCodes, New: newPatternCodes})
	}
	return changes, e
}

func TestSIMDKernelsMatchGeneric(t *testing.T) {
	rng, weights := gametest.NewRand(1), new(Weights)
	fillWithRandomInt16s(t, rng, weights, math.MaxInt16)
	for patternPair := range weights.LineGate {
		if !threats.PatternCode(patternPair).HasTwo() {
			// The network requires zero gate weights if both sides' patterns are below threats.Two.
			weights.LineGate[patternPair] = Vector{}
		}
	}
	m := NewModel(weights)
	for iteration := range 200 {
		lines, in, side := make([][2]Vector, 1+rng.IntN(118)), new([2]Vector), iteration%2
		// The magnitude varies, so that only some iterations have sums that overflow.
		maxMagnitude := []int{100, 2000, math.MaxInt16}[iteration%3]
		fillWithRandomInt16s(t, rng, lines, maxMagnitude)
		fillWithRandomInt16s(t, rng, in, maxMagnitude)
		cellFeatures := randomCellFeatures(rng, len(lines))

		var got, expected [2]Vector
		poolLines(&got[0], &got[1], lines)
		if poolLinesGeneric(&expected[0], &expected[1], lines); got != expected {
			t.Fatalf("poolLines: got %v, expected %v", got, expected)
		}
		applyDense(&got, in, &m.Layers[side])
		if applyDenseGeneric(&expected, in, &m.Layers[side]); got != expected {
			t.Fatalf("applyDense: got %v, expected %v", got, expected)
		}
		gotMoves, expectedMoves := make([]ScoredMove, len(cellFeatures)), make([]ScoredMove, len(cellFeatures))
		computePolicy(gotMoves, cellFeatures, lines, side, m, &in[0])
		computePolicyGeneric(expectedMoves, cellFeatures, lines, side, m, &in[0])
		if !slices.Equal(gotMoves, expectedMoves) {
			t.Fatalf("computePolicy: got %v, expected %v", gotMoves, expectedMoves)
		}
		expectedLines := slices.Clone(lines)
		changes, e := randomChanges(rng, m, len(lines))
		updateLines(lines, changes, e)
		if updateLinesGeneric(expectedLines, changes, e); !slices.Equal(lines, expectedLines) {
			t.Fatalf("updateLines: got %v, expected %v", lines, expectedLines)
		}
	}
}

// The gate weights must be zero for a line on which neither side has a two: updateLinesGeneric skips such lines and the
// SIMD kernels do not, so they agree only then.
func TestDefaultModelGatesAreZeroBelowTwo(t *testing.T) {
	for patternPair, gateWeights := range DefaultModel().LineGate {
		if !threats.PatternCode(patternPair).HasTwo() && gateWeights != (Vector{}) {
			t.Errorf("pattern pair %#02x: got gate %v, expected zeros", patternPair, gateWeights)
		}
	}
}

// BenchmarkUpdateLinesGeneric measures the accumulator update for one move in a middlegame position.
func BenchmarkUpdateLinesGeneric(b *testing.B) {
	var board threats.Board
	var evaluator Evaluator
	board.Load(gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 113, 98, 114, 112, 84, 99, 100, 128))
	evaluator.Reset(DefaultModel(), &board)
	var changesByMove [][]threats.PatternCodeChange
	for c := range board.NearbyCells().All {
		board.MakeMove(c)
		changesByMove = append(changesByMove, slices.Clone(board.PatternChangesAt(1)))
		board.UnmakeMove()
	}
	for i := 0; b.Loop(); i++ {
		updateLinesGeneric(evaluator.accumulators[0].lineActivations, changesByMove[i%len(changesByMove)], &evaluator)
	}
}
