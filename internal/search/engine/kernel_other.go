//go:build !amd64 && !arm64

package engine

import "example.com/tictactoe/internal/search/threats"

func updateLines(lines [][2]Vector, changes []threats.PatternCodeChange, e *Evaluator) {
	updateLinesGeneric(lines, changes, e)
}

func poolLines(x, o *Vector, lines [][2]Vector) {
	poolLinesGeneric(x, o, lines)
}

func applyDense(out, in *[2]Vector, layer *Layer[Vector]) {
	applyDenseGeneric(out, in, layer)
}

func computePolicy(moves []ScoredMove, cellFeatures []CellFeatures, lines [][2]Vector, side int, m *Model,
	policyQuery *Vector) {
	computePolicyGeneric(moves, cellFeatures, lines, side, m, policyQuery)
}

// prefetch does nothing on architectures without an assembly version. It is only a cache hint.
func prefetch(*[2]packedTTEntry) {}
