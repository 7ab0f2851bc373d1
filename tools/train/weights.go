package main

import (
	"math"
	"math/rand/v2"
	"unsafe"

	"example.com/tictactoe/internal/search/engine"
)

// flattenParameters returns a slice that aliases all vectors of p, in field order.
func flattenParameters[Vector any](p *engine.Parameters[Vector]) []Vector {
	return unsafe.Slice(&p.CellEmbedding[0][0], unsafe.Sizeof(*p)/unsafe.Sizeof(p.CellEmbedding[0][0]))
}

// listGateAndMatrixVectors returns the gate and matrix vectors of the network's weights, whose elements must stay
// between -1 and 1.
func listGateAndMatrixVectors(p *parameters) (vectors []*vector) {
	for patternPair := range engine.PatternPairCount {
		vectors = append(vectors, &p.LineGate[patternPair], &p.MoveGate[patternPair])
	}
	for i := range p.Layers {
		for row := range p.Layers[i].Matrix {
			vectors = append(vectors, &p.Layers[i].Matrix[row][0], &p.Layers[i].Matrix[row][1])
		}
	}
	return vectors
}

// clampWeights clamps p to the ranges that the engine's quantized weights require.
func clampWeights(p *parameters) {
	const maxMagnitude = float32(engine.WeightScale-1) / engine.WeightScale
	for _, v := range listGateAndMatrixVectors(p) {
		for i, x := range v {
			v[i] = max(-maxMagnitude, min(x, maxMagnitude))
		}
	}
	for i, x := range p.LineBias {
		p.LineBias[i] = min(x, 0)
	}
}

// scaleGateAndMatrixVectors multiplies the gate and matrix vectors of the network's weights by factor.
func scaleGateAndMatrixVectors(p *parameters, factor float32) {
	for _, v := range listGateAndMatrixVectors(p) {
		for i := range v {
			v[i] *= factor
		}
	}
}

// quantize converts p to the engine's fixed-point weights.
func quantize(p parameters) *engine.Weights {
	var w engine.Parameters[engine.Vector]
	scaleGateAndMatrixVectors(&p, engine.WeightScale/engine.ActivationScale)
	for v, sourceVector := range flattenParameters(&p) {
		for i, x := range sourceVector {
			flattenParameters(&w)[v][i] = int16(math.Round(float64(x * engine.ActivationScale)))
		}
	}
	return (*engine.Weights)(&w)
}

// dequantize converts the engine's fixed-point weights to floating point.
func dequantize(w *engine.Weights) (p parameters) {
	for v, sourceVector := range flattenParameters((*engine.Parameters[engine.Vector])(w)) {
		for i, x := range sourceVector {
			flattenParameters(&p)[v][i] = float32(x) / engine.ActivationScale
		}
	}
	scaleGateAndMatrixVectors(&p, float32(engine.ActivationScale)/engine.WeightScale)
	return p
}

// randomParameters returns initial weights. They are random to break the symmetry between the elements of a vector.
func randomParameters(rng *rand.Rand) (p parameters) {
	randomVector := func(stdDev float64) (v vector) {
		for i := range v {
			v[i] = float32(stdDev * rng.NormFloat64())
		}
		return v
	}
	for _, v := range listGateAndMatrixVectors(&p) {
		*v = randomVector(0.15)
	}
	for patternPair := range p.LineGate {
		if p.LineGate[patternPair] = (vector{}); hasTrainableGate(uint8(patternPair)) {
			p.LineGate[patternPair] = randomVector(0.2)
		}
	}
	for _, embeddingTable := range [][][2]vector{p.CellEmbedding[:], p.MoveEmbedding[:]} {
		for _, features := range groupFeaturesByPattern() {
			groupOffset := [2]vector{randomVector(0.025), randomVector(0.025)}
			for _, f := range features {
				embeddingTable[f][0].add(&groupOffset[0])
				embeddingTable[f][1].add(&groupOffset[1])
			}
		}
	}
	clampWeights(&p)
	return p
}
