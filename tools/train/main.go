// Train improves the engine's weights by self-play, in two alternating steps:
//
//	go run ./tools/train play -first 0 -batches 500 games
//	GOEXPERIMENT=simd go run ./tools/train learn games/*
//
// The play command generates self-play games and writes them to a directory. It resumes after an interruption.
// The learn command trains the current weights on those games, and overwrites the engine's weights.bin.
// Both are seeded, and searches are limited by nodes, never by time. A batch's index is its seed, so use new indexes
// for each round. Keep new weights only if they win a match against the old ones.
package main

import (
	"encoding/binary"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/google/renameio/v2/maybe"

	"example.com/tictactoe/internal/search/engine"
)

func main() {
	commands := map[string]func(flags *flag.FlagSet, args []string) error{"play": runPlay, "learn": runLearn}
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		log.Fatal("usage: train play [flags] DIRECTORY, or train learn [flags] FILE...")
	}
	if err := commands[os.Args[1]](flag.NewFlagSet(os.Args[1], flag.ContinueOnError), os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func runPlay(flags *flag.FlagSet, args []string) error {
	firstBatch := flags.Int("first", 0, "index of the first batch, which is also its random seed")
	batchCount := flags.Int("batches", 500, "number of batches, of 200 games each")
	nodesPerMove := flags.Int("nodes", 2000, "node limit per move")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 1 {
		return fmt.Errorf("expected 1 output directory, got %d arguments", flags.NArg())
	}
	config := batchConfig{gameCount: gamesPerBatch, nodesPerMove: *nodesPerMove}
	return generateBatches(flags.Arg(0), *firstBatch, *firstBatch+*batchCount, config)
}

// validationGameCount is the number of games that are held out of training to measure the loss.
const validationGameCount = 10 * gamesPerBatch

func runLearn(flags *flag.FlagSet, args []string) error {
	outputPath := flags.String("out", "internal/search/engine/weights.bin", "output file for the weights")
	epochCount := flags.Int("epochs", 3, "number of passes over the games")
	learningRate := flags.Float64("rate", 0.02, "peak learning rate")
	fromScratch := flags.Bool("from-scratch", false, "start from random weights, as a new architecture requires")
	if err := flags.Parse(args); err != nil {
		return err
	}
	records, err := readGames(flags.Args())
	if err != nil {
		return err
	}
	if len(records) <= validationGameCount {
		return fmt.Errorf("got %d games, expected more than the %d for validation", len(records), validationGameCount)
	}

	rng := rand.New(rand.NewPCG(1, 1))
	initialWeights := randomParameters(rng)
	if !*fromScratch {
		initialWeights = dequantize(&engine.DefaultModel().Weights)
	}
	t, trainingCount := newTrainer(initialWeights, rng), len(records)-validationGameCount
	log.Print("validation cross-entropy before: ", t.computeMeanLosses(records[trainingCount:]))
	t.train(records[:trainingCount], *epochCount, float32(*learningRate))
	log.Print("validation cross-entropy after:  ", t.computeMeanLosses(records[trainingCount:]))

	data, err := binary.Append(nil, binary.LittleEndian, quantize(t.weights))
	if err != nil {
		return err
	}
	return maybe.WriteFile(*outputPath, data, 0o666)
}
