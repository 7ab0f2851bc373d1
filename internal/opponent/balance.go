package opponent

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
)

const (
	// promotionRatio is the number of candidates in a rung for each one that is promoted to the next.
	promotionRatio = 5
	// maxCandidates ends the search where each candidate is proven at once, which charges no cost.
	maxCandidates = 4096
)

// rungs lists the searches of successive halving. A candidate that stops at a rung is penalized by its scoreError:
// about how far the deeper searches would move its mean score.
var rungs = [...]struct {
	nodes      limits.Cost
	scoreError float64
}{{150, 70}, {900, 35}, {4500, 18}, {16_000, 0}}

// A candidate is a sequence of marks that may leave a level position.
type candidate struct {
	cells    []game.Cell
	position game.Position // position is the position after cells.

	// The sums are of scoreCount scores of position: one for each iteration of each of its searches.
	scoreSum, squaredScoreSum float64
	scoreCount                int
}

func (c *candidate) addScore(score engine.Score) {
	c.scoreSum += float64(score)
	c.squaredScoreSum += float64(score) * float64(score)
	c.scoreCount++
}

// imbalance is low if the position is level at every depth. The mean of all iterations predicts a stronger engine's
// score better than the last iteration does, and a score that swings between iterations predicts it poorly.
func (c *candidate) imbalance() float64 {
	const varianceWeight = 0.15
	mean := c.scoreSum / float64(c.scoreCount)
	variance := c.squaredScoreSum/float64(c.scoreCount) - mean*mean
	return mean*mean + varianceWeight*variance
}

// A rungQueue holds the candidates that have had the search of one rung and no deeper one, the most level first.
type rungQueue struct {
	candidates    []candidate
	promotedCount int
}

func (q *rungQueue) insert(c candidate) {
	index, _ := slices.BinarySearchFunc(q.candidates, c, func(a, b candidate) int {
		return cmp.Compare(a.imbalance(), b.imbalance())
	})
	q.candidates = slices.Insert(q.candidates, index, c)
}

// canPromote reports whether at most one in promotionRatio of q's candidates would be promoted after one more.
func (q *rungQueue) canPromote() bool {
	return promotionRatio*(q.promotedCount+1) <= len(q.candidates)+q.promotedCount
}

// findBalancedMarks returns markCount moves from p after which neither side is ahead, within the limits of ctx.
//
// It uses asynchronous successive halving: random candidates get a short search, and the most level of each rung a
// longer one. Each search has a fixed cost, so a busy machine tries fewer candidates but judges them as well.
func (s *scorer) findBalancedMarks(ctx context.Context, p game.Position, markCount int, rng *rand.Rand) []game.Cell {
	var queues [len(rungs)]rungQueue
	for range maxCandidates {
		c := generateCandidate(p, markCount, rng)
		for rung := range queues {
			// A proven draw cannot be improved on, and an interrupted search is discarded.
			if s.scoreCandidate(ctx, &c, rungs[rung].nodes*engine.NodeCost) == game.Draw {
				return c.cells
			} else if limits.Expired(ctx) {
				return selectMostLevel(queues, c).cells
			}
			if rung > 0 {
				queues[rung-1].candidates = queues[rung-1].candidates[1:]
				queues[rung-1].promotedCount++
			}
			if queues[rung].insert(c); !queues[rung].canPromote() {
				break
			}
			c = queues[rung].candidates[0]
		}
	}
	return selectMostLevel(queues, candidate{}).cells
}

// selectMostLevel returns the candidate with the least expected squared score, or fallback if queues are empty.
func selectMostLevel(queues [len(rungs)]rungQueue, fallback candidate) candidate {
	bestCandidate, minSquaredScore := fallback, math.Inf(1)
	for rung, queue := range queues {
		if len(queue.candidates) == 0 {
			continue
		}
		c, scoreError := queue.candidates[0], rungs[rung].scoreError
		if squaredScore := c.imbalance() + scoreError*scoreError; squaredScore < minSquaredScore {
			bestCandidate, minSquaredScore = c, squaredScore
		}
	}
	return bestCandidate
}

// scoreCandidate searches the position of c, and adds the score of each iteration to c. It returns the proven result.
func (s *scorer) scoreCandidate(ctx context.Context, c *candidate, maxCost limits.Cost) game.Result {
	s.searcher.Engine.OnProgress = func(info engine.SearchInfo) {
		c.addScore(max(-provenWinScore, min(info.Score, provenWinScore)))
	}
	score, result := s.scorePosition(ctx, c.position, limits.Limits{Cost: &maxCost})
	s.searcher.Engine.OnProgress = nil
	if result != game.Unknown { // A proof replaces the earlier estimates.
		c.scoreSum, c.squaredScoreSum, c.scoreCount = 0, 0, 0
		c.addScore(score)
	}
	return result
}

// generateCandidate returns markCount random moves from p. They cannot end the game on a board that allows swap2.
func generateCandidate(p game.Position, markCount int, rng *rand.Rand) candidate {
	c := candidate{position: p}
	for len(c.cells) < markCount {
		cell := game.Cell(1 + rng.IntN(p.Shape().Cells()))
		if nextPosition, err := c.position.MakeMove(cell); err == nil {
			c.cells, c.position = append(c.cells, cell), nextPosition
		}
	}
	return c
}
