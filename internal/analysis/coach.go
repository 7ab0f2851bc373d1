package analysis

import (
	"context"
	"math/rand/v2"
	"runtime"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/hybrid"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/player"
	"example.com/tictactoe/solver"
)

// coachMemoryBytes limits the total size of a Coach's transposition tables.
const coachMemoryBytes = 128 << 20

// A Coach computes hints and position analyses within a time limit. It is not safe for concurrent use.
type Coach struct {
	timeLimit         time.Duration
	masterLevelPlayer *player.Master
	analyzer          Analyzer
}

// NewCoach returns a Coach that spends at most timeLimit on a position.
func NewCoach(timeLimit time.Duration) *Coach {
	// The coach has its own random source. If it shared the game's, requesting a hint would change a seeded game.
	c := &Coach{timeLimit: timeLimit, masterLevelPlayer: player.NewMaster(timeLimit, rand.New(rand.NewPCG(1, 1)))}
	c.masterLevelPlayer.LimitMemory(coachMemoryBytes / 2)
	c.analyzer.SetMemoryLimit(coachMemoryBytes / 2)
	return c
}

// Analyze is [Analyzer.Analyze] within the coach's time limit.
func (c *Coach) Analyze(ctx context.Context, p game.Position) PositionAnalysis {
	ctx, cancel := context.WithTimeout(ctx, c.timeLimit)
	defer cancel()
	return c.analyzer.Analyze(ctx, p)
}

// A Hint is a best move and its explanation.
type Hint struct {
	Explanation
	WinningVariation   Variation // WinningVariation is empty unless the move is proven to win.
	EstimatedVariation Variation // EstimatedVariation is empty unless the result of the move is unproven.

	// IsOnlyDrawingMove and the reply counts are set only if the move draws and at most maxEmptyCellsToCountReplies
	// cells are empty.
	IsOnlyDrawingMove bool // IsOnlyDrawingMove means that there are other legal moves, and all of them lose.
	ReplyCount        int  // ReplyCount is the number of the opponent's legal replies.
	LosingReplyCount  int  // LosingReplyCount is the number of replies after which the opponent loses.
}

// maxEmptyCellsToCountReplies is the largest number of empty cells for which a hint counts the losing replies.
// Counting then takes about a millisecond, so it needs no timeout.
const maxEmptyCellsToCountReplies = 12

// Hint returns a best move in p. It returns [game.ErrOver] if the game is over, and the error of ctx if ctx is done.
func (c *Coach) Hint(ctx context.Context, p game.Position) (Hint, error) {
	if p.Over() {
		return Hint{}, game.ErrOver
	}
	analyzer, startTime := &c.analyzer, time.Now()
	bestMove, err := c.chooseMove(ctx, p)
	if err != nil {
		return Hint{}, err
	}
	hint := Hint{Explanation: analyzer.explainer.Explain(p, bestMove.Result, bestMove)[0]}
	switch emptyCount := p.Board().Count(game.Empty); {
	case bestMove.Result == game.WinFor(p.Turn()):
		variationCtx, cancel := context.WithDeadline(ctx, startTime.Add(c.timeLimit))
		defer cancel()
		hint.WinningVariation = analyzer.findWinStartingWith(variationCtx, p, hint.Explanation)
	case bestMove.Result == game.Unknown:
		hint.EstimatedVariation = analyzer.estimateVariation(p, bestMove.Cell)
	case bestMove.Result == game.Draw && emptyCount <= maxEmptyCellsToCountReplies:
		hint.IsOnlyDrawingMove = len(analyzer.Solver.Best(ctx, p)) == 1 && emptyCount > 1
		nextPosition, _ := p.MakeMove(bestMove.Cell)
		for _, reply := range analyzer.Solver.Analyze(ctx, nextPosition).Moves {
			hint.ReplyCount++
			if reply.Result == game.WinFor(p.Turn()) {
				hint.LosingReplyCount++
			}
		}
	}
	return hint, ctx.Err()
}

// chooseMove returns the move of a hint. It leaves a tenth of the time limit for the winning variation.
func (c *Coach) chooseMove(ctx context.Context, p game.Position) (solver.Value, error) {
	moveTime := c.timeLimit / 10 * 9
	if p.Board().Count(game.Empty) <= solver.SmallBoard {
		c.masterLevelPlayer.SetTime(moveTime)
		return c.masterLevelPlayer.Choose(ctx, p) // Unlike BestMoves, Choose also ranks the drawing moves.
	}
	c.analyzer.SetCores(runtime.GOMAXPROCS(0))
	defer c.analyzer.SetCores(1)
	return c.analyzer.BestMoves(ctx, p, limits.Limits{MoveTime: &moveTime}, hybrid.AnalysisSolverFraction)[0], ctx.Err()
}
