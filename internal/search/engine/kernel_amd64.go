package engine

import (
	"golang.org/x/sys/cpu"

	"example.com/tictactoe/internal/search/threats"
)

func updateLines(lines [][2]Vector, changes []threats.PatternCodeChange, e *Evaluator) {
	if cpu.X86.HasAVX2 {
		updateLinesAVX2(lines, changes, e)
	} else {
		updateLinesGeneric(lines, changes, e)
	}
}

func poolLines(x, o *Vector, lines [][2]Vector) {
	if cpu.X86.HasAVX2 {
		poolLinesAVX2(x, o, lines)
	} else {
		poolLinesGeneric(x, o, lines)
	}
}

func applyDense(out, in *[2]Vector, layer *Layer[Vector]) {
	if cpu.X86.HasAVX2 {
		applyDenseAVX2(out, in, layer)
	} else {
		applyDenseGeneric(out, in, layer)
	}
}

func computePolicy(moves []ScoredMove, cellFeatures []CellFeatures, lines [][2]Vector, side int, m *Model,
	policyQuery *Vector) {
	if cpu.X86.HasAVX2 {
		computePolicyAVX2(moves, cellFeatures, lines, side, m, policyQuery)
	} else {
		computePolicyGeneric(moves, cellFeatures, lines, side, m, policyQuery)
	}
}

//go:noescape
func updateLinesAVX2(lines [][2]Vector, changes []threats.PatternCodeChange, e *Evaluator)

//go:noescape
func poolLinesAVX2(x, o *Vector, lines [][2]Vector)

//go:noescape
func applyDenseAVX2(out, in *[2]Vector, layer *Layer[Vector])

//go:noescape
func computePolicyAVX2(moves []ScoredMove, cellFeatures []CellFeatures, lines [][2]Vector, side int, m *Model,
	policyQuery *Vector)

//go:noescape
func prefetch(bucket *[2]packedTTEntry)
