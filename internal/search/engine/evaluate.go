package engine

import (
	"math"
	"math/bits"
)

// A Score is the value of a position for the side to move: its log odds, multiplied by [ScorePerLogit].
// A mate score encodes a win or loss that the search found, and its magnitude drops by 1 per ply of distance.
type Score int32

// ScorePerLogit is the score for odds of e to 1.
const ScorePerLogit = 200

const (
	mateScore     Score = 30000
	mateThreshold Score = 29000
	maxEvaluation Score = 3000 // Static evaluations are clamped to ±maxEvaluation.
)

// ExpectedScore returns the expected game points for s, from 0 (a loss) to 1 (a win).
func (s Score) ExpectedScore() float64 {
	return 1 / (1 + math.Exp(-float64(s)/ScorePerLogit))
}

// IsMate reports whether s is a mate score for either side. The search is selective, so this is not a proof.
func (s Score) IsMate() bool {
	return s > mateThreshold || s < -mateThreshold
}

// EvalNoise adds a pseudorandom offset in [-Amplitude, Amplitude] to each static evaluation.
// The offset is a function of the position and Seed.
type EvalNoise struct {
	Amplitude Score
	Seed      uint64
}

func (e *Engine) probeEvalCache() *evalCacheEntry {
	return e.evalCache.probe(&e.board, &e.evaluator)
}

// evaluate returns the static evaluation of the current position, with the correction history and the noise applied.
func (e *Engine) evaluate() Score {
	hash := (e.board.Key() ^ e.Noise.Seed) * 0x9e3779b97f4a7c15
	noise, _ := bits.Mul64(hash, uint64(2*e.Noise.Amplitude+1))
	correctedScore := Score(e.probeEvalCache().evaluation) + e.correctionHistory.correctionFor(&e.board)
	return correctedScore + Score(noise) - e.Noise.Amplitude
}
