package main

import (
	"math"

	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/threats"
)

type (
	vector     [engine.VectorWidth]float32
	parameters = engine.Parameters[vector]
	layer      = engine.Layer[vector]
)

// A network is the floating-point version of the engine's network, with backpropagation.
type network struct {
	weights, gradient parameters

	// activations holds the forward pass of the current sample, and activationGradients the gradient of the loss with
	// respect to each of its values.
	activations, activationGradients layerValues
	cellVectors                      [threats.CellArraySize][2]vector
	moveVectors                      [threats.CellArraySize]vector // moveVectors holds each move's vector after relu.
	softmaxBuffer                    [threats.CellArraySize]float32
}

type layerValues struct {
	lines                        [128][2]vector
	perspectives, hidden, output [2]vector
}

// The weights of the policy loss and the uncertainty loss, relative to the value loss.
const policyLossWeight, uncertaintyLossWeight = 0.15, 0.1

// headLosses holds the cross-entropy of the value head and that of the policy head.
type headLosses struct{ value, policy float64 }

// accumulateGradient runs the forward and backward passes for s, adds to n.gradient, and returns the losses.
func (n *network) accumulateGradient(s *sample) (loss headLosses) {
	n.activationGradients = layerValues{}
	logit := float64(n.forward(s))
	loss.value = math.Log1p(math.Exp(logit)) - float64(s.valueTarget)*logit
	n.activationGradients.output[1][s.outputBucket] = float32(1/(1+math.Exp(-logit))) - s.valueTarget
	uncertaintyIndex := engine.UncertaintyIndex + s.outputBucket
	uncertaintyError := n.activations.output[1][uncertaintyIndex] - uncertaintyTarget(logit, s.searchLogit)
	n.activationGradients.output[1][uncertaintyIndex] = uncertaintyLossWeight * uncertaintyError
	if s.moves != nil {
		loss.policy = n.accumulatePolicyGradient(s.moves)
	}
	w, g, activations, activationGradients := &n.weights, &n.gradient, &n.activations, &n.activationGradients
	backwardDense(&w.Layers[1], &g.Layers[1], &activations.hidden,
		&activationGradients.hidden, &activationGradients.output)
	backwardDense(&w.Layers[0], &g.Layers[0], &activations.perspectives,
		&activationGradients.perspectives, &activationGradients.hidden)
	n.backwardLines(s.lineCount)
	n.backwardCells(s.cells)
	return loss
}

// uncertaintyTarget returns the training target of the uncertainty output: the absolute difference between the static
// evaluation and the search score, in logits.
func uncertaintyTarget(staticLogit, searchLogit float64) float32 {
	const maxLogit = 4 // Beyond ±maxLogit the game is decided, so differences are ignored.
	clamp := func(x float64) float64 { return max(-maxLogit, min(x, maxLogit)) }
	return float32(min(math.Abs(clamp(staticLogit)-clamp(searchLogit)), engine.MaxUncertainty))
}

// hasTrainableGate reports whether the network's gate for a line can be nonzero, which requires that either side's
// pattern on it is at least [threats.Two].
func hasTrainableGate(patternPair uint8) bool {
	return threats.PatternCode(patternPair).HasTwo()
}

// forward computes the activations for s, and returns the evaluation as a logit for the side to move.
func (n *network) forward(s *sample) float32 {
	w, lines := &n.weights, n.activations.lines[:s.lineCount]
	for l := range lines {
		lines[l][0], lines[l][1] = w.LineBias, w.LineBias
	}
	for c := range s.cells {
		features, cell := &s.cells[c], &n.cellVectors[c]
		ownEmbedding := &w.CellEmbedding[features.FeatureIndexes[0]]
		opponentEmbedding := &w.CellEmbedding[features.FeatureIndexes[1]]
		cell[0].setSum(&ownEmbedding[0], &opponentEmbedding[1])
		cell[1].setSum(&opponentEmbedding[0], &ownEmbedding[1])
		for d, patternPair := range features.PatternPairs {
			if line := &lines[features.LineIndexes[d]]; hasTrainableGate(patternPair) {
				line[0].addProduct(&cell[0], &w.LineGate[patternPair])
				line[1].addProduct(&cell[1], &w.LineGate[engine.SwapPairSides(patternPair)])
			}
		}
	}
	n.activations.perspectives = [2]vector{}
	var reluOutput vector
	for l := range lines {
		for side := range 2 {
			reluOutput.setMaskedByPositive(&lines[l][side], &lines[l][side])
			n.activations.perspectives[side].add(&reluOutput)
		}
	}
	forwardDense(&w.Layers[0], &n.activations.perspectives, &n.activations.hidden)
	forwardDense(&w.Layers[1], &n.activations.hidden, &n.activations.output)
	return n.activations.output[1][s.outputBucket]
}

// forwardDense applies a dense layer to relu(in).
func forwardDense(w *layer, in, out *[2]vector) {
	*out = w.Bias
	for row := range w.Matrix {
		x := max(0, in[row/engine.VectorWidth][row%engine.VectorWidth])
		out[0].addScaled(&w.Matrix[row][0], x)
		out[1].addScaled(&w.Matrix[row][1], x)
	}
}

// backwardDense backpropagates outputDelta through a dense layer, and adds to gradient and inputDelta.
func backwardDense(w, gradient *layer, in, inputDelta, outputDelta *[2]vector) {
	for vectorIndex := range outputDelta {
		gradient.Bias[vectorIndex].add(&outputDelta[vectorIndex])
		for row := range w.Matrix {
			if x := in[row/engine.VectorWidth][row%engine.VectorWidth]; x > 0 {
				gradient.Matrix[row][vectorIndex].addScaled(&outputDelta[vectorIndex], x)
				inputDelta[row/engine.VectorWidth][row%engine.VectorWidth] +=
					w.Matrix[row][vectorIndex].dot(&outputDelta[vectorIndex])
			}
		}
	}
}

func (n *network) backwardLines(lineCount int) {
	var pooledDelta vector
	for l := range lineCount {
		for side := range 2 {
			pooledDelta.setMaskedByPositive(&n.activationGradients.perspectives[side], &n.activations.lines[l][side])
			n.activationGradients.lines[l][side].add(&pooledDelta)
			n.gradient.LineBias.add(&n.activationGradients.lines[l][side])
		}
	}
}

func (n *network) backwardCells(cells []engine.CellFeatures) {
	w, g := &n.weights, &n.gradient
	var delta [2]vector
	for c := range cells {
		features, cell := &cells[c], &n.cellVectors[c]
		delta = [2]vector{}
		for d, patternPair := range features.PatternPairs {
			if hasTrainableGate(patternPair) {
				line := &n.activationGradients.lines[features.LineIndexes[d]]
				swappedPair := engine.SwapPairSides(patternPair)
				delta[0].addProduct(&line[0], &w.LineGate[patternPair])
				delta[1].addProduct(&line[1], &w.LineGate[swappedPair])
				g.LineGate[patternPair].addProduct(&line[0], &cell[0])
				g.LineGate[swappedPair].addProduct(&line[1], &cell[1])
			}
		}
		for side, feature := range features.FeatureIndexes {
			g.CellEmbedding[feature][0].add(&delta[side])
			g.CellEmbedding[feature][1].add(&delta[1-side])
		}
	}
}

// computeLogit returns the policy logit of a move and sets its move vector. It requires a preceding forward call.
func (n *network) computeLogit(features *engine.CellFeatures, move *vector) float32 {
	w := &n.weights
	move.setSum(&w.MoveEmbedding[features.FeatureIndexes[0]][0], &w.MoveEmbedding[features.FeatureIndexes[1]][1])
	move.add(&w.ProximityEmbedding[features.ProximityIndex])
	for d, patternPair := range features.PatternPairs {
		move.addProduct(&n.activations.lines[features.LineIndexes[d]][0], &w.MoveGate[patternPair])
	}
	move.setMaskedByPositive(move, move)
	return move.dot(&n.activations.output[0])
}

// accumulatePolicyGradient backpropagates the softmax cross-entropy of the policy. The target is the first move.
func (n *network) accumulatePolicyGradient(cellFeatures []engine.CellFeatures) (loss float64) {
	w, g, softmaxTerms := &n.weights, &n.gradient, n.softmaxBuffer[:len(cellFeatures)]
	maxLogit, softmaxSum := float32(-math.MaxFloat32), float32(0)
	for m := range cellFeatures {
		if softmaxTerms[m] = n.computeLogit(&cellFeatures[m], &n.moveVectors[m]); softmaxTerms[m] > maxLogit {
			maxLogit = softmaxTerms[m]
		}
	}
	loss = float64(maxLogit - softmaxTerms[0])
	for m := range softmaxTerms {
		softmaxTerms[m] = float32(math.Exp(float64(max(softmaxTerms[m]-maxLogit, -20))))
		softmaxSum += softmaxTerms[m]
	}
	softmaxTerms[0] -= softmaxSum
	var delta vector
	for m := range cellFeatures {
		const minProbability = 1e-4
		features, logitDelta := &cellFeatures[m], softmaxTerms[m]/softmaxSum
		if m > 0 && logitDelta < minProbability {
			continue
		}
		n.activationGradients.output[0].addScaled(&n.moveVectors[m], policyLossWeight*logitDelta)
		delta.setScaled(&n.activations.output[0], policyLossWeight*logitDelta)
		delta.setMaskedByPositive(&delta, &n.moveVectors[m])
		g.ProximityEmbedding[features.ProximityIndex].add(&delta)
		g.MoveEmbedding[features.FeatureIndexes[0]][0].add(&delta)
		g.MoveEmbedding[features.FeatureIndexes[1]][1].add(&delta)
		for d, patternPair := range features.PatternPairs {
			g.MoveGate[patternPair].addProduct(&delta, &n.activations.lines[features.LineIndexes[d]][0])
			n.activationGradients.lines[features.LineIndexes[d]][0].addProduct(&delta, &w.MoveGate[patternPair])
		}
	}
	return loss + math.Log(float64(softmaxSum))
}
