package main

import (
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/threats"
)

// An adamState holds the moment estimates of the Adam optimizer (Kingma and Ba, 2015) for one vector of weights.
type adamState struct{ momentum, variance vector }

// computeDirection updates the moments with gradient, and sets direction to the normalized ascent direction, whose
// elements are mostly within ±1. varianceFloors bounds the step of a weight that rarely has a gradient.
func (a *adamState) computeDirection(direction, gradient, varianceFloors *vector) {
	direction.setScaled(gradient, 0.01)
	a.variance.setScaled(&a.variance, 0.99)
	a.variance.addProduct(direction, gradient)
	a.variance.addScaled(varianceFloors, 0.01)
	a.momentum.setScaled(&a.momentum, 0.9)
	a.momentum.addScaled(gradient, 0.1)
	// A tiny offset keeps the momentum from becoming denormal, which is slow.
	a.momentum.addScaled(varianceFloors, 1e-20)
	direction.setDividedBySqrt(&a.momentum, &a.variance)
}

// groupFeaturesByPattern returns, for each pattern and each pair of patterns, the features that contain it. A group
// shares its updates, so that a rare feature learns from similar ones.
func groupFeaturesByPattern() [][]int {
	groups := make([][]int, threats.PatternCount*(1+threats.PatternCount))
	for f, patterns := range engine.ListFeatures() {
		for i, a := range patterns {
			if a < threats.Two {
				break // Patterns below threats.Two are too common to be informative.
			}
			groups[a] = append(groups[a], f)
			for _, b := range patterns[i+1:] {
				pairIndex := threats.PatternCount*(1+int(a)) + int(b)
				groups[pairIndex] = append(groups[pairIndex], f)
			}
		}
	}
	return groups
}

const (
	varianceFloor            = 0.01
	weightDecay              = 0.02 // weightDecay is decoupled from the gradient, as in AdamW.
	groupLearningRateScale   = 0.35 // groupLearningRateScale is the learning rate multiplier for a feature group.
	featureLearningRateScale = 0.1  // featureLearningRateScale is the learning rate multiplier for a single feature.
)

// An optimizer updates a network's weights by gradient descent with Adam.
type optimizer struct {
	*network
	adamStates         engine.Parameters[adamState]
	learningRateScales engine.Parameters[float32]
	varianceFloors     vector

	featureGroups                            [][]int
	cellGroupAdamStates, moveGroupAdamStates [][2]adamState
}

func newOptimizer(n *network) *optimizer {
	o := &optimizer{network: n, featureGroups: groupFeaturesByPattern()}
	o.cellGroupAdamStates = make([][2]adamState, len(o.featureGroups))
	o.moveGroupAdamStates = make([][2]adamState, len(o.featureGroups))
	for i := range o.varianceFloors {
		o.varianceFloors[i] = varianceFloor
	}
	for v := range flattenParameters(&o.learningRateScales) {
		flattenParameters(&o.learningRateScales)[v] = 1
	}
	for f := range engine.FeatureCount {
		o.learningRateScales.CellEmbedding[f] = [2]float32{featureLearningRateScale, featureLearningRateScale}
		o.learningRateScales.MoveEmbedding[f] = [2]float32{featureLearningRateScale, featureLearningRateScale}
	}
	return o
}

// applyStep updates the weights with the accumulated gradient, and then clears the gradient.
func (o *optimizer) applyStep(learningRate float32) {
	groupLearningRate := learningRate * groupLearningRateScale
	o.applyGroupStep(&o.weights.CellEmbedding, &o.gradient.CellEmbedding, o.cellGroupAdamStates, groupLearningRate)
	o.applyGroupStep(&o.weights.MoveEmbedding, &o.gradient.MoveEmbedding, o.moveGroupAdamStates, groupLearningRate)
	weights, gradient := flattenParameters(&o.weights), flattenParameters(&o.gradient)
	adamStates, learningRateScales := flattenParameters(&o.adamStates), flattenParameters(&o.learningRateScales)
	var direction vector
	for v := range weights {
		adamStates[v].computeDirection(&direction, &gradient[v], &o.varianceFloors)
		direction.addScaled(&weights[v], weightDecay)
		weights[v].addScaled(&direction, -learningRate*learningRateScales[v])
	}
	clear(gradient)
	clampWeights(&o.weights)
}

// applyGroupStep applies one shared update to all features of each feature group.
func (o *optimizer) applyGroupStep(weights, gradient *[engine.FeatureCount][2]vector, adamStates [][2]adamState,
	learningRate float32) {
	for groupIndex, features := range o.featureGroups {
		for side := range 2 {
			var sum, direction vector
			for _, f := range features {
				sum.add(&gradient[f][side])
			}
			adamStates[groupIndex][side].computeDirection(&direction, &sum, &o.varianceFloors)
			for _, f := range features {
				weights[f][side].addScaled(&direction, -learningRate)
			}
		}
	}
}
