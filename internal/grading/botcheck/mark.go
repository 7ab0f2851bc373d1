package botcheck

import "math"

// A GradeRange is the confidence interval of a grade that is estimated from a sample of the bot's moves.
type GradeRange struct {
	Low, High float64
}

// computeGradePercent returns the grade for a verdict and the fraction of optimal moves. It rounds down to one decimal
// place, so that 100 means no mistake.
func computeGradePercent(verdict Verdict, optimalFraction float64) float64 {
	const beatableBotGradeScale, minUnbeatenPercent = 85, 90
	// maxBeatablePercent is below the full scale, because a bot that can lose has made a mistake.
	const maxBeatablePercent = 84.9
	var percent float64
	switch verdict {
	case VerdictUnbeaten:
		percent = minUnbeatenPercent + (100-minUnbeatenPercent)*optimalFraction
	case VerdictBeatable:
		percent = min(beatableBotGradeScale*optimalFraction, maxBeatablePercent)
	default:
	}
	return math.Floor(10*percent+1e-9) / 10
}

// estimateGradeRange returns the grades at the ends of a 95% confidence interval for the fraction of optimal moves.
// If the queries were too few to exclude a loss, the range extends down to the grade of a beatable bot.
// It returns nil unless the grade is estimated from a sample of moves.
func (b *botCheck) estimateGradeRange(result Result) *GradeRange {
	if result.Err != nil || !result.IsNondeterministic && !result.HasInsufficientSamples() {
		return nil
	}
	fraction, margin := result.OptimalMoveRate.fraction(), b.estimateMargin()
	lowVerdict := result.Verdict()
	if result.RecommendedTries() > 0 {
		lowVerdict = VerdictBeatable
	}
	return &GradeRange{
		Low:  computeGradePercent(lowVerdict, max(0, fraction-margin)),
		High: computeGradePercent(result.Verdict(), min(1, fraction+margin)),
	}
}

// estimateMargin returns the half-width of the 95% confidence interval for the fraction of optimal moves, by a
// jackknife over the bot's runs. Runs are independent, whereas the queries within one may all follow from one seed.
func (b *botCheck) estimateMargin() float64 {
	// tQuantiles holds the 97.5% quantiles of Student's t distribution, indexed by run count.
	tQuantiles := [maxRunCount + 1]float64{2: 12.71, 3: 4.30, 4: 3.18, 5: 2.78}
	fractions, mean := make([]float64, b.runIndex+1), 0.0
	runCount := float64(len(fractions))
	for i := range fractions {
		fractions[i] = b.optimalFractionWithoutRun(i)
		mean += fractions[i] / runCount
	}
	variance := 0.0
	for _, fraction := range fractions {
		variance += (fraction - mean) * (fraction - mean) * (runCount - 1) / runCount
	}
	return tQuantiles[len(fractions)] * math.Sqrt(variance)
}

// optimalFractionWithoutRun recomputes the reachable positions and the fraction of optimal moves from the other runs.
func (b *botCheck) optimalFractionWithoutRun(runIndex int) float64 {
	var samples []*positionSample
	for _, side := range b.sideChecks {
		t, _ := b.graph.traverseGames(side.mark, func(node *positionNode) (*positionSample, error) {
			return b.samplesByNode[node].withoutRun(runIndex), nil
		})
		samples = append(samples, t.samples...)
	}
	return computeOptimalMoveRate(samples).fraction()
}
