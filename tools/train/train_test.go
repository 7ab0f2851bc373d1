package main

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/threats"
)

var testGames = sync.OnceValue(func() []gameRecord {
	return playBatch(engine.DefaultModel(), 0, batchConfig{gameCount: 120, nodesPerMove: 60})
})

func TestQuantizedNetworkMatchesFloat(t *testing.T) {
	n, s := network{weights: dequantize(&engine.DefaultModel().Weights)}, newSampleExtractor()
	if *quantize(n.weights) != engine.DefaultModel().Weights {
		t.Error("quantize(dequantize(weights)) differs from weights")
	}
	var b threats.Board
	errorsByOutput := map[string][]float64{}
	var evaluator engine.Evaluator
	for _, r := range testGames()[:20] {
		b.Load(game.Start(r.Shape, game.X))
		evaluator.Reset(engine.DefaultModel(), &b)
		for _, c := range r.Opening {
			b.MakeMove(c)
		}
		samples := s.extractSamples([]gameRecord{r})
		for _, move := range r.Moves[:len(r.Moves)-1] {
			if isQuietPosition(&b) {
				recordErrors(errorsByOutput, &n, &samples[0], &evaluator, &b)
				samples = samples[1:]
			}
			b.MakeMove(move.PlayedMove)
		}
	}
	for _, outputName := range []string{"evaluation", "uncertainty", "logit"} {
		sortedErrors := slices.Sorted(slices.Values(errorsByOutput[outputName]))
		medianError, maxError := sortedErrors[len(sortedErrors)/2], sortedErrors[len(sortedErrors)-1]
		if medianError > 0.05 || maxError > 1 {
			t.Errorf("%s: got median error %.3f and maximum %.3f, expected at most 0.05 and 1",
				outputName, medianError, maxError)
		}
	}
}

// recordErrors appends the absolute differences between the quantized and the floating-point outputs for one position.
func recordErrors(errorsByOutput map[string][]float64, n *network, s *sample, e *engine.Evaluator, b *threats.Board) {
	recordError := func(outputName string, got, expected float32) {
		errorsByOutput[outputName] = append(errorsByOutput[outputName], math.Abs(float64(got-expected)))
	}
	recordError("evaluation", float32(e.Evaluate(b))/engine.ScorePerLogit, max(-15, min(n.forward(s), 15)))
	uncertainty := n.activations.output[1][engine.UncertaintyIndex+s.outputBucket]
	recordError("uncertainty", e.Uncertainty(b), max(0, min(uncertainty, engine.MaxUncertainty)))
	for _, features := range s.moves {
		move := e.ScoreMoves(nil, b, threats.Bitboard{}.With(game.Cell(features.Cell)))[0]
		recordError("logit", float32(move.Logit)/engine.ActivationScale, n.computeLogit(&features, new(vector)))
	}
}

func TestGradientMatchesFiniteDifference(t *testing.T) {
	n := network{weights: dequantize(&engine.DefaultModel().Weights)}
	// The returned losses exclude the uncertainty loss, so zero the weights of the uncertainty output.
	clear(n.weights.Layers[1].Bias[1][engine.UncertaintyIndex:])
	for row := range n.weights.Layers[1].Matrix {
		clear(n.weights.Layers[1].Matrix[row][1][engine.UncertaintyIndex:])
	}
	for i := range n.weights.LineBias {
		n.weights.LineBias[i] -= 0.01 // Shift empty lines away from 0, where relu has no derivative.
	}
	samples := newSampleExtractor().extractSamples(testGames()[:5])
	computeLoss := func() (sum float64) {
		for i := range samples {
			l := n.accumulateGradient(&samples[i])
			sum += l.value + policyLossWeight*l.policy
		}
		return sum
	}
	computeLoss()
	gradient := n.gradient
	features, g := samples[0].moves[0], &gradient
	for name, v := range map[string]*vector{
		"own cell":      &g.CellEmbedding[features.FeatureIndexes[0]][0],
		"opponent cell": &g.CellEmbedding[features.FeatureIndexes[1]][1],
		"gate":          &g.LineGate[slices.Max(features.PatternPairs[:])],
		"line bias":     &g.LineBias,
		"matrix":        &g.Layers[0].Matrix[0][0],
		"own move":      &g.MoveEmbedding[features.FeatureIndexes[0]][0],
		"opponent move": &g.MoveEmbedding[features.FeatureIndexes[1]][1],
		"move gate":     &g.MoveGate[features.PatternPairs[0]],
		"proximity":     &g.ProximityEmbedding[features.ProximityIndex],
		"policy query":  &g.Layers[1].Bias[0],
	} {
		const epsilon = 0.001
		index := 0
		for &flattenParameters(g)[index] != v {
			index++
		}
		gradientNorm := float32(math.Sqrt(float64(v.dot(v))))
		weights := &flattenParameters(&n.weights)[index]
		weights.addScaled(v, epsilon/gradientNorm)
		lossAtPlusEpsilon := computeLoss()
		weights.addScaled(v, -2*epsilon/gradientNorm)
		finiteDifference := (lossAtPlusEpsilon - computeLoss()) / (2 * epsilon)
		weights.addScaled(v, epsilon/gradientNorm)
		if !(math.Abs(finiteDifference/float64(gradientNorm)-1) < 0.1) {
			t.Errorf("%s: got finite difference %v, expected %v", name, finiteDifference, gradientNorm)
		}
	}
}

func TestTrainFromRandomWeights(t *testing.T) {
	rng, games := gametest.NewRand(1), testGames()
	networkTrainer := newTrainer(randomParameters(rng), rng)
	initialLosses := networkTrainer.computeMeanLosses(games[100:])
	networkTrainer.train(games[:100], 3, 0.02)
	finalLosses := networkTrainer.computeMeanLosses(games[100:])
	if finalLosses.value > 0.95*initialLosses.value || finalLosses.policy > 0.8*initialLosses.policy {
		t.Errorf("got losses of %v, expected 5%% and 20%% below %v", finalLosses, initialLosses)
	}
}

func TestGenerateBatchesResumes(t *testing.T) {
	directory, config := t.TempDir(), batchConfig{gameCount: 10, nodesPerMove: 5}
	existingPath, newPath := filepath.Join(directory, "games-00000.gob"), filepath.Join(directory, "games-00001.gob")
	if err := os.WriteFile(existingPath, []byte("existing batch"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := generateBatches(directory, 0, 2, config); err != nil {
		t.Fatal(err)
	}
	if contents, _ := os.ReadFile(existingPath); string(contents) != "existing batch" {
		t.Error("the existing batch file was overwritten")
	}
	got, err := readGames([]string{newPath})
	if err != nil || !reflect.DeepEqual(got, playBatch(engine.DefaultModel(), 1, config)) {
		t.Errorf("the new batch file differs from a replay of batch 1 (error: %v)", err)
	}
}

func TestReadGamesRejectsFileWithoutMoves(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.gob")
	if err := writeGames(path, []gameRecord{{Shape: game.Sized(15, 15)}}); err != nil {
		t.Fatal(err)
	}
	if _, err := readGames([]string{path}); err == nil || !strings.Contains(err.Error(), "no moves") {
		t.Errorf("got error %v, expected one that reports no moves", err)
	}
}
