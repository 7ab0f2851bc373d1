package analysis

import (
	"math"

	"example.com/tictactoe/game"
)

// An Evaluation is the proven result or the estimated score of a position.
type Evaluation struct {
	Result game.Result // Result is the result with best play, or Unknown if it is not proven.

	// ExpectedScore is X's expected points, where a win counts 1, a draw 0.5 and a loss 0. It is exact if Result is
	// proven, and otherwise an estimate rounded to a whole percent.
	ExpectedScore float64
}

const (
	drawScore = 0.5
	// lossScoreThreshold is the highest expected score at which a position counts as lost.
	lossScoreThreshold = 0.1
)

// provenEvaluation returns the evaluation of a position with the given result. An Unknown result scores as a draw.
func provenEvaluation(result game.Result) Evaluation {
	switch result {
	case game.XWins:
		return Evaluation{Result: result, ExpectedScore: 1}
	case game.OWins:
		return Evaluation{Result: result, ExpectedScore: 0}
	default:
		return Evaluation{Result: result, ExpectedScore: drawScore}
	}
}

// estimatedEvaluation returns the evaluation of an unproven position in which side has expectedScore.
func estimatedEvaluation(side game.Mark, expectedScore float64) Evaluation {
	return Evaluation{ExpectedScore: convertScorePerspective(side, expectedScore)}
}

func roundToPercent(fraction float64) float64 {
	return math.Round(100*fraction) / 100
}

// convertScorePerspective converts the expected score of side to that of X. It is its own inverse.
func convertScorePerspective(side game.Mark, expectedScore float64) float64 {
	if side == game.X {
		return expectedScore
	}
	return roundToPercent(1 - expectedScore)
}

// ExpectedScoreFor returns the expected score of side.
func (e Evaluation) ExpectedScoreFor(side game.Mark) float64 {
	return convertScorePerspective(side, e.ExpectedScore)
}

// IsLostFor reports whether side is proven to lose, or has an estimated score of at most 10%.
func (e Evaluation) IsLostFor(side game.Mark) bool {
	return e.ExpectedScoreFor(side) <= lossScoreThreshold
}

// IsProven reports whether the result with best play is known.
func (e Evaluation) IsProven() bool {
	return e.Result != game.Unknown
}

// Leader returns the side whose expected score exceeds 60%, or Empty if the game is approximately level.
func (e Evaluation) Leader() game.Mark {
	const minScoreAdvantage = 0.1
	switch {
	case e.ExpectedScore > drawScore+minScoreAdvantage:
		return game.X
	case e.ExpectedScore < drawScore-minScoreAdvantage:
		return game.O
	}
	return game.Empty
}
