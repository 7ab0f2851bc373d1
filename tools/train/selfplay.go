package main

import (
	"context"
	"math/rand/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/threats"
)

// A gameRecord is one self-play game.
type gameRecord struct {
	Shape   game.Shape
	Opening []game.Cell
	Moves   []moveRecord
}

// A moveRecord holds the search result for one position, and the move that was played there.
type moveRecord struct {
	BestMove   game.Cell
	Score      engine.Score
	PlayedMove game.Cell
}

const (
	gamesPerBatch     = 200
	maxGameLength     = 120 // A game is truncated maxGameLength plies after the opening.
	adjudicationPlies = 6   // A game is adjudicated after adjudicationPlies consecutive mate scores.
	// explorationProbability is the probability of playing a non-best move, since most nodes of a search follow one.
	explorationProbability = 0.08
)

// A batchConfig sets the size of a batch and the search limit of its games.
type batchConfig struct{ gameCount, nodesPerMove int }

// A selfPlayGenerator plays the games of one batch.
type selfPlayGenerator struct {
	engine       engine.Engine
	nodesPerMove int
	shape        game.Shape
	rng          *rand.Rand

	board     threats.Board
	evaluator engine.Evaluator
}

// playBatch plays the games of one batch, with the batch index as the random seed.
func playBatch(model *engine.Model, batch int, config batchConfig) []gameRecord {
	rng := rand.New(rand.NewPCG(1, uint64(batch)))
	p := selfPlayGenerator{nodesPerMove: config.nodesPerMove, shape: shapeForBatch(batch), rng: rng}
	p.engine.Model = model
	records := make([]gameRecord, config.gameCount)
	for i := range records {
		records[i] = p.playGame()
	}
	return records
}

// shapeForBatch varies the board shape, because one set of weights serves all shapes. Most batches use 15x15.
func shapeForBatch(batch int) game.Shape {
	switch smallBoardSize := 9 + batch/10%4; batch % 10 {
	case 3:
		return game.Sized(20, 20)
	case 6:
		return game.Shape{Cols: 15, Rows: 15, Connect: 5, Exact: true}
	case 9:
		return game.Sized(smallBoardSize, smallBoardSize)
	}
	return game.Sized(15, 15)
}

func (p *selfPlayGenerator) search(position game.Position) engine.SearchInfo {
	moveLimits := limits.Limits{Cost: new(limits.Cost(p.nodesPerMove) * engine.NodeCost)}
	return p.engine.Search(context.Background(), position, moveLimits)
}

func (p *selfPlayGenerator) playGame() gameRecord {
	opening, position := p.generateOpening()
	r := gameRecord{Shape: p.shape, Opening: opening}
	mateScorePlies := 0
	for !position.Over() && len(r.Moves) < maxGameLength && mateScorePlies < adjudicationPlies {
		info := p.search(position)
		move := moveRecord{BestMove: info.BestMove, Score: info.Score, PlayedMove: info.BestMove}
		if mateScorePlies++; !move.Score.IsMate() {
			mateScorePlies = 0
		}
		if p.board.Load(position); isQuietPosition(&p.board) && p.rng.Float64() < explorationProbability {
			move.PlayedMove = p.pickExplorationMove(move.BestMove)
		}
		r.Moves = append(r.Moves, move)
		position, _ = position.MakeMove(move.PlayedMove)
	}
	return r
}

// isQuietPosition reports whether the search would evaluate the position with the network: neither side has a four, and
// the side to move has no fork.
func isQuietPosition(b *threats.Board) bool {
	return b.ForcedMoves() == nil && b.ThreatCount(b.Turn(), threats.MakesFork) == 0
}

// generateOpening places a few random marks around a random cell. It makes up to four attempts to get a balanced
// position.
func (p *selfPlayGenerator) generateOpening() ([]game.Cell, game.Position) {
	for attempt := 0; ; attempt++ {
		var moves []game.Cell
		position, radius := game.Start(p.shape, game.X), 2+p.rng.IntN(4)
		row, col := 2+p.rng.IntN(p.shape.Rows-4), 2+p.rng.IntN(p.shape.Cols-4)
		randomCoordinateNear := func(centre int) int { return centre - radius + p.rng.IntN(2*radius+1) }
		for markCount := 1 + p.rng.IntN(7); len(moves) < markCount; {
			c := p.shape.Cell(randomCoordinateNear(row), randomCoordinateNear(col))
			if child, err := position.MakeMove(c); err == nil {
				position, moves = child, append(moves, c)
			}
		}
		expectedScore := p.search(position).Score.ExpectedScore()
		if expectedScore > 0.3 && expectedScore < 0.7 || attempt == 3 {
			return moves, position
		}
	}
}

// pickExplorationMove returns a random one of the policy's top 10 moves on p.board, or bestMove if there are none.
func (p *selfPlayGenerator) pickExplorationMove(bestMove game.Cell) game.Cell {
	cells := engine.CandidateMoves(&p.board)
	p.evaluator.Reset(p.engine.Model, &p.board)
	moves := p.evaluator.ScoreMoves(nil, &p.board, cells)
	if len(moves) == 0 {
		return bestMove
	}
	rank := p.rng.IntN(min(len(moves), 10))
	for i := range rank + 1 {
		engine.PickBestMove(moves[i:])
	}
	return game.Cell(moves[rank].Cell)
}
