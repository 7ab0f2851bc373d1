package engine

import "example.com/tictactoe/internal/search/threats"

// Every arm64 processor has NEON, so the assembly kernels need no CPU feature detection.

//go:noescape
func updateLines(lines [][2]Vector, changes []threats.PatternCodeChange, e *Evaluator)

//go:noescape
func poolLines(x, o *Vector, lines [][2]Vector)

//go:noescape
func applyDense(out, in *[2]Vector, layer *Layer[Vector])

//go:noescape
func computePolicy(moves []ScoredMove, cellFeatures []CellFeatures, lines [][2]Vector, side int, m *Model,
	policyQuery *Vector)

//go:noescape
func prefetch(bucket *[2]packedTTEntry)
