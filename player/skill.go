package player

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
)

// A skillConfig defines one of levels 5 to 9, which play as [Perfect] with the three limits below.
type skillConfig struct {
	// heuristicMoveProbability is the probability of choosing a move as [Hard] does, without a search.
	heuristicMoveProbability float64
	// maxNodes limits the search for every other move. Unlike a time limit, it is the same on every machine.
	maxNodes limits.Cost
	// noiseAmplitude is the maximum random evaluation error, which makes the level sometimes prefer a weaker move.
	noiseAmplitude engine.Score
}

// skillConfigs is indexed by level. It was tuned with tools/ladder until each level scored about 80% against the
// level below.
var skillConfigs = [...]skillConfig{
	5: {heuristicMoveProbability: 0.53, maxNodes: 200, noiseAmplitude: 100},
	6: {heuristicMoveProbability: 0.28, maxNodes: 450, noiseAmplitude: 80},
	7: {heuristicMoveProbability: 0.14, maxNodes: 1200, noiseAmplitude: 55},
	8: {heuristicMoveProbability: 0.05, maxNodes: 4000, noiseAmplitude: 35},
	9: {heuristicMoveProbability: 0.005, maxNodes: 18000, noiseAmplitude: 17},
}

// A skillPlayer plays the level that its skillConfig defines.
type skillPlayer struct {
	skillConfig
	rng             *rand.Rand
	heuristicPlayer hardPlayer
	searchPlayer    Master
}

func newSkillPlayer(config skillConfig, moveTime time.Duration, rng *rand.Rand) *skillPlayer {
	return &skillPlayer{
		skillConfig:     config,
		rng:             rng,
		heuristicPlayer: hardPlayer{rng: rng},
		searchPlayer:    Master{moveTime: moveTime, maxCost: new(config.maxNodes * engine.NodeCost), rng: rng},
	}
}

func (s *skillPlayer) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	if s.rng.Float64() < s.heuristicMoveProbability {
		return s.heuristicPlayer.NextMove(ctx, p)
	}
	// Clearing the tables makes the move a function of the position and the random seed alone.
	s.searchPlayer.searcher.Reset()
	s.searchPlayer.searcher.Engine.Noise = engine.EvalNoise{Amplitude: s.noiseAmplitude, Seed: s.rng.Uint64()}
	return s.searchPlayer.NextMove(ctx, p)
}

// SetTime sets the maximum search time per move, as [Master.SetTime] does. Package opponent calls it under a clock.
func (s *skillPlayer) SetTime(moveTime time.Duration) {
	s.searchPlayer.SetTime(moveTime)
}
