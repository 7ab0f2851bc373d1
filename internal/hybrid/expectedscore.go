package hybrid

import (
	"math"

	"example.com/tictactoe/internal/search/engine"
)

// MinEstimatedScore is the minimum distance of an estimated score from 0 and 1, which denote proven results.
const MinEstimatedScore = 0.01

// humanGameScoreScale scales engine scores down for games between people, who lose an advantage more often than the
// engine does. It is fitted to games of level 7 against itself. Without it, O would count as lost after X's first move.
const humanGameScoreScale = 0.6

// ToExpectedScore converts an engine score to the expected score of the same side, rounded to a whole percent.
func ToExpectedScore(score engine.Score) float64 {
	scaledScore := engine.Score(humanGameScoreScale * float64(score))
	return math.Round(100*max(MinEstimatedScore, min(scaledScore.ExpectedScore(), 1-MinEstimatedScore))) / 100
}
