package tournament

import "math"

// An Elo is the rating of a pairing's first player minus that of its second, with a 95% confidence interval.
// An unbounded value, as after only wins, is nil.
type Elo struct {
	Difference *int `json:"difference"`
	Low        *int `json:"low"`
	High       *int `json:"high"`
}

// minDistinctGames is the number of distinct games that a repetitive pairing needs for a confidence interval.
const minDistinctGames = 10

// Elo estimates the difference from the pentanomial distribution of game pairs, as fastchess does: the two games of
// a pair share an opening, so they are not independent. An unpaired game counts only toward the mean.
// Duplicate games do not narrow the interval.
func (p Pairing) Elo() Elo {
	const z = 1.96
	if p.Wins[0]+p.Wins[1]+p.Draws == 0 {
		return Elo{}
	}
	meanScore := p.Points(0) / float64(p.Games)
	var pairCount, squaredDeviationSum float64
	for halfPoints, count := range p.Pentanomial {
		deviation := float64(halfPoints)/4 - meanScore
		pairCount += float64(count)
		squaredDeviationSum += float64(count) * deviation * deviation
	}
	if pairCount == 0 || p.HasMostlyDuplicateGames() && p.DistinctGames < minDistinctGames {
		return Elo{Difference: scoreToElo(meanScore)}
	}
	variance := squaredDeviationSum / pairCount
	if p.HasMostlyDuplicateGames() {
		pairCount = float64(p.DistinctGames) / 2
	}
	margin := z * math.Sqrt(variance/pairCount)
	// If nearly all pairs have the same score, the sample variance approaches zero. Each bound therefore allows at
	// least for a result that never occurred, at the upper Wilson limit of its probability.
	unobservedResultProbability := z * z / (2*pairCount + z*z)
	return Elo{
		Difference: scoreToElo(meanScore),
		Low:        scoreToElo(meanScore - max(margin, unobservedResultProbability*meanScore)),
		High:       scoreToElo(meanScore + max(margin, unobservedResultProbability*(1-meanScore))),
	}
}

// scoreToElo converts a mean score to a logistic Elo difference. It returns nil unless 0 < score < 1.
func scoreToElo(score float64) *int {
	if score > 1e-12 && score < 1-1e-12 {
		return new(int(math.Round(400 * math.Log10(score/(1-score)))))
	}
	return nil
}
