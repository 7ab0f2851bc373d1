package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	// gamesPerShuffleBuffer is the number of games whose samples are held in memory and shuffled together.
	gamesPerShuffleBuffer = 500
	minibatchSize         = 512
)

// A trainer trains a network on self-play games.
type trainer struct {
	*optimizer
	sampleExtractor *sampleExtractor
	rng             *rand.Rand
}

func newTrainer(initialWeights parameters, rng *rand.Rand) *trainer {
	return &trainer{
		optimizer: newOptimizer(&network{weights: initialWeights}), sampleExtractor: newSampleExtractor(), rng: rng,
	}
}

// train makes epochCount passes over records. The learning rate warms up linearly over the first 5% of training,
// and then decays linearly to 0.
func (t *trainer) train(records []gameRecord, epochCount int, peakLearningRate float32) {
	var epochRecords []gameRecord
	for range epochCount {
		epochRecords = append(epochRecords, records...)
		shuffle(t.rng, epochRecords[len(epochRecords)-len(records):])
	}
	sampleCount := 0
	for startIndex := 0; startIndex < len(epochRecords); startIndex += gamesPerShuffleBuffer {
		games := epochRecords[startIndex:min(startIndex+gamesPerShuffleBuffer, len(epochRecords))]
		samples := t.sampleExtractor.extractSamples(games)
		shuffle(t.rng, samples)
		for i := range samples {
			t.accumulateGradient(&samples[i])
			if sampleCount++; sampleCount%minibatchSize == 0 {
				progress := float32(startIndex+i*len(games)/len(samples)) / float32(len(epochRecords))
				t.applyStep(peakLearningRate * min(20*progress, 1-progress))
			}
		}
	}
}

func shuffle[T any](rng *rand.Rand, elements []T) {
	rng.Shuffle(len(elements), func(i, j int) { elements[i], elements[j] = elements[j], elements[i] })
}

// computeMeanLosses returns the mean losses on records, without updating the weights.
func (t *trainer) computeMeanLosses(records []gameRecord) headLosses {
	var sum headLosses
	valueSampleCount, policySampleCount := 0, 0
	for games := range slices.Chunk(records, gamesPerShuffleBuffer) {
		for _, s := range t.sampleExtractor.extractSamples(games) {
			loss := t.accumulateGradient(&s)
			sum.value, sum.policy = sum.value+loss.value, sum.policy+loss.policy
			valueSampleCount, policySampleCount = valueSampleCount+1, policySampleCount+min(len(s.moves), 1)
		}
	}
	t.gradient = parameters{}
	return headLosses{sum.value / float64(valueSampleCount), sum.policy / float64(policySampleCount)}
}

func (l headLosses) String() string {
	return fmt.Sprintf("%.4f for the evaluation, %.3f for the policy", l.value, l.policy)
}
