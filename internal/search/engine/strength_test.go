package engine_test

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/player"
)

// A moveFunc chooses a move in an unfinished position.
type moveFunc func(game.Position) game.Cell

func newEngineMoveFunc(t *testing.T, e *engine.Engine, maxNodes int64) moveFunc {
	return func(p game.Position) game.Cell { return e.Search(t.Context(), p, nodeLimit(maxNodes)).BestMove }
}

// checkMatchScore fails the test unless players[0] scores at least minScore, as a fraction of gameCount games against
// players[1]. Each seeded opening is played from both sides. The match stops as soon as that score is reached.
func checkMatchScore(t *testing.T, shape game.Shape, gameCount int, minScore float64, players ...moveFunc) {
	t.Helper()
	points, requiredPoints := 0.0, minScore*float64(gameCount)
	for i := 0; i < gameCount && points < requiredPoints; i++ {
		p := game.Start(shape, game.X)
		for _, index := range gametest.NewRand(uint64(i / 2)).Perm(49)[:3] {
			p = gametest.PlayMoves(p, shape.Cell(shape.Rows/2-3+index/7, shape.Cols/2-3+index%7))
		}
		testedSide := []game.Mark{p.Turn(), p.Turn().Other()}[i%2]
		for turn := i; !p.Over(); turn++ {
			p = gametest.PlayMoves(p, players[turn%2](p))
		}
		points += map[game.Result]float64{game.WinFor(testedSide): 1, game.Draw: 0.5}[p.Result()]
	}
	if points < requiredPoints {
		t.Errorf("%v: got %.1f points in %d games, expected at least %.1f", shape, points, gameCount, requiredPoints)
	}
}

func TestEngineBeatsHardPlayerOnEveryShape(t *testing.T) {
	t.Parallel()
	for shape, minScore := range map[game.Shape]float64{
		shape15x15: 0.9, game.Sized(20, 20): 0.9, game.Sized(9, 9): 0.7, {Cols: 16, Rows: 14, Connect: 6}: 0.5,
	} {
		hardPlayer := player.New(player.Hard, 0, gametest.NewRand(1))
		chooseHardMove := func(p game.Position) game.Cell {
			c, _ := hardPlayer.NextMove(t.Context(), p)
			return c
		}
		checkMatchScore(t, shape, 20, minScore, newEngineMoveFunc(t, new(engine.Engine), 500), chooseHardMove)
	}
}

func TestHigherNodeLimitIsStronger(t *testing.T) {
	t.Parallel()
	checkMatchScore(t, shape15x15, 30, 0.7,
		newEngineMoveFunc(t, new(engine.Engine), 1500), newEngineMoveFunc(t, new(engine.Engine), 100))
}

// Both threads share one cost limit, so together they can only match the strength of one. With -race, this test also
// checks concurrent access to the transposition table.
func TestLazySMPKeepsPlayingStrength(t *testing.T) {
	t.Parallel()
	checkMatchScore(t, shape15x15, 16, 0.6,
		newEngineMoveFunc(t, &engine.Engine{Cores: 2}, 4000), newEngineMoveFunc(t, new(engine.Engine), 100))
}

func TestValueHeadAddsStrength(t *testing.T) {
	t.Parallel()
	policyOnlyWeights := engine.DefaultModel().Weights
	for row := range policyOnlyWeights.Layers[1].Matrix {
		policyOnlyWeights.Layers[1].Matrix[row][1] = engine.Vector{}
	}
	policyOnlyEngine := &engine.Engine{Model: engine.NewModel(&policyOnlyWeights)}
	checkMatchScore(t, shape15x15, 30, 0.65,
		newEngineMoveFunc(t, new(engine.Engine), 1000), newEngineMoveFunc(t, policyOnlyEngine, 1000))
}
