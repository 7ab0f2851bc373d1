package opponent

import (
	"context"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/hybrid"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
)

const (
	scorerMemoryBytes = 16 << 20
	// provenWinScore is the score of a proven win, and bounds every estimate. It is an expected score of over 99%.
	provenWinScore engine.Score = 5 * engine.ScorePerLogit
	// drawOfferCost limits the search that answers a draw offer. It takes about 0.2 s.
	drawOfferCost = 200 * limits.CostPerMillisecond
	// maxDrawAcceptingScore is the largest estimate that counts as no advantage: 53% of the points.
	maxDrawAcceptingScore engine.Score = 25
)

// A scorer reduces a position to one score, from a proof or else from an estimate.
type scorer struct {
	searcher hybrid.Searcher
}

func newScorer() *scorer {
	s := new(scorer)
	s.searcher.SetMemoryLimit(scorerMemoryBytes)
	return s
}

// scorePosition returns the score of the unfinished position p for the side to move, and its result if that is
// proven. A side that is proven to have no forced win gets at most the score of a draw.
func (s *scorer) scorePosition(ctx context.Context, p game.Position, searchLimits limits.Limits,
) (engine.Score, game.Result) {
	result := s.searcher.SolveOrEstimate(ctx, p, searchLimits, hybrid.PlaySolverFraction)
	minScore, maxScore := -provenWinScore, provenWinScore
	switch {
	case result.Result == game.Draw:
		minScore, maxScore = 0, 0
	case result.Result == game.WinFor(p.Turn()):
		minScore = maxScore
	case result.Result == game.WinFor(p.Turn().Other()):
		maxScore = minScore
	case result.CannotWin == p.Turn():
		maxScore = 0
	case result.CannotWin == p.Turn().Other():
		minScore = 0
	}
	return max(minScore, min(result.Estimate.Score, maxScore)), result.Result
}

// AcceptsDraw reports whether the computer, playing side, accepts a draw in the unfinished position p. It accepts if it
// can prove a draw or stands no better. Either side may be to move.
//
// The search has a fixed cost and its own tables, so a repeated offer gets the same answer at every level, and the call
// may run concurrently with the computer's search for a move.
func AcceptsDraw(ctx context.Context, p game.Position, side game.Mark) bool {
	score, _ := newScorer().scorePosition(ctx, p, limits.Limits{Cost: new(drawOfferCost)})
	if side != p.Turn() {
		score = -score
	}
	return score <= maxDrawAcceptingScore
}
