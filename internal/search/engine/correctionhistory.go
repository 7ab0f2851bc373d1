package engine

import "example.com/tictactoe/internal/search/threats"

// A correctionHistory tracks the static evaluation's recent error after each move, because an error that recurs after
// a move is likely in other positions after the same move. It is indexed by the move's age (the last move or the one
// before), by the side to move, and by the move's cell.
type correctionHistory [2][2][threats.CellArraySize]float32

const (
	// evalCorrectionWeight is the fraction of each history entry that is added to the evaluation.
	evalCorrectionWeight = 0.45
	evalCorrectionDecay  = 0.3
	maxEvalCorrection    = 200
	// Evaluation errors are clamped to maxEvalError, since larger ones are tactical and not systematic.
	maxEvalError = 300
)

func (c *correctionHistory) entryFor(b *threats.Board, pliesAgo int) *float32 {
	return &c[pliesAgo][b.Turn()&1][uint(b.RecentMove(pliesAgo))%threats.CellArraySize]
}

// correctionFor returns the correction to add to the static evaluation of b.
func (c *correctionHistory) correctionFor(b *threats.Board) Score {
	return Score(evalCorrectionWeight * (*c.entryFor(b, 0) + *c.entryFor(b, 1)))
}

// update records evalError, the search score minus the static evaluation. A deeper search has a higher learning rate.
func (c *correctionHistory) update(b *threats.Board, evalError Score, depth float32) {
	learningRate := min(1+max(0, depth), 8) / 32
	clampedError := float32(max(-maxEvalError, min(evalError, maxEvalError)))
	for pliesAgo := range c {
		evalCorrection := c.entryFor(b, pliesAgo)
		*evalCorrection += learningRate * (clampedError - evalCorrectionDecay**evalCorrection)
		*evalCorrection = max(-maxEvalCorrection, min(*evalCorrection, maxEvalCorrection))
	}
}
