// Package engine chooses moves in positions that the solver cannot prove. It runs a selective alpha-beta search with an
// NNUE evaluation and a policy network for move ordering. Its output is an estimate, never a proven result.
package engine

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/threats"
)

// defaultTableBytes is the maximum size of the transposition table, enough for a few seconds of search.
const defaultTableBytes = 16 << 20

const (
	maxDepth = 99
	// maxMateOrSingleMoveIterations limits the iterations that end in a mate score or have only one root move to
	// search.
	// More than one is allowed, because a deeper iteration can find a faster win or a defence.
	maxMateOrSingleMoveIterations = 4
)

// An Engine keeps its transposition table and histories between searches, which speeds up the next move's search.
// It is not safe for concurrent use. The zero value is ready to use.
type Engine struct {
	Model            *Model    // A nil Model selects DefaultModel.
	MaxBytes         int       // MaxBytes, if nonzero, caps the transposition table below its default size.
	Noise            EvalNoise // Noise randomizes the evaluation, for the lower difficulty levels.
	Cores            int       // With Cores above 1, the search is stronger but nondeterministic.
	UseSoftTimeLimit bool      // UseSoftTimeLimit stops a search before its limits unless the position is unclear.
	// OnProgress, if not nil, is called on the searching goroutine after each iteration, and with the final result.
	OnProgress func(SearchInfo)

	board             threats.Board
	evaluator         Evaluator
	evalCache         evalCache
	transTable        transTable
	helperThreads     []*Engine // helperThreads holds one Engine per Lazy SMP helper thread.
	costMeter         limits.Meter
	nodeCount         int64
	historyScores     [2][threats.CellArraySize]int16 // historyScores is the history heuristic's table.
	correctionHistory correctionHistory
	moveStack         []ScoredMove // moveStack holds the move lists of all nodes on the current path.
	// staticEvals holds the static evaluation of each ply on the current path.
	staticEvals [2*game.MaxCells + 2]Score

	// publishedNodeCount is nodeCount after the last iteration. The main thread reads it while a helper runs.
	publishedNodeCount atomic.Int64
}

// NodeCost is the [limits.Cost] of one search node, before scaling by [threats.Board.CostFactor].
const NodeCost = 32

// Search returns the best move that it finds within searchLimits in an unfinished position. It also stops when ctx
// expires. It does not consider excludedMoves: if they cover every candidate, BestMove is NoCell and Score is a loss.
func (e *Engine) Search(ctx context.Context, p game.Position, searchLimits limits.Limits,
	excludedMoves ...game.Cell) SearchInfo {
	ctx, cancel := searchLimits.Apply(ctx)
	defer cancel()
	e.prepareSearch(ctx, p)
	info := e.searchRootMoves(ctx, p, e.generateRootMovesExcept(excludedMoves), iterationRange{1, maxDepth, nil})
	if e.OnProgress != nil {
		e.OnProgress(info)
	}
	return info
}

// An iterationRange selects the iterations of an iterative deepening search.
type iterationRange struct {
	firstDepth, lastDepth int
	// previousScore is the centre of the first aspiration window; nil selects the static evaluation.
	previousScore *Score
}

// searchRootMoves returns the best of moves, with its principal variation. The board must hold p.
func (e *Engine) searchRootMoves(ctx context.Context, p game.Position, moves []game.Cell,
	iterations iterationRange) SearchInfo {
	var info SearchInfo
	switch {
	case len(moves) == 0:
		return SearchInfo{Score: -mateScore}
	case e.board.ThreatCount(e.board.Turn(), threats.MakesFive) > 0:
		info = SearchInfo{BestMove: moves[0], Score: mateScore - 1, Depth: 1}
	case e.Cores > 1 && len(moves) > 1:
		info = e.searchLazySMP(ctx, p, moves, iterations)
	default:
		info = e.iterativeDeepening(ctx, moves, iterations)
	}
	info.PrincipalVariation = e.extractPrincipalVariation(info.BestMove)
	return info
}

// iterativeDeepening searches moves at each depth of iterations. Each iteration orders the moves for the next,
// and a best move is available whenever the search stops. It does not set PrincipalVariation.
func (e *Engine) iterativeDeepening(ctx context.Context, moves []game.Cell, iterations iterationRange) SearchInfo {
	bestResult := SearchInfo{BestMove: moves[0], Score: e.evaluator.Evaluate(&e.board)}
	if iterations.previousScore != nil {
		bestResult.Score = *iterations.previousScore
	}
	limit, mateOrSingleMoveIterations := newSoftLimit(ctx, bestResult), 0
	for depth := iterations.firstDepth; depth <= iterations.lastDepth; depth++ {
		score, isComplete := e.aspirationSearch(moves, float32(depth), bestResult.Score)
		bestResult.BestMove = moves[0]
		if !isComplete {
			break
		}
		bestResult.Score, bestResult.Depth = score, depth
		e.reportIteration(bestResult)
		if score.IsMate() || len(moves) == 1 {
			mateOrSingleMoveIterations++
		}
		if mateOrSingleMoveIterations == maxMateOrSingleMoveIterations ||
			e.UseSoftTimeLimit && limit.isReachedAfter(ctx, bestResult) {
			break
		}
	}
	bestResult.Nodes = e.nodeCount
	return bestResult
}

// Reset clears the transposition table and all histories, so that the next search equals that of a new Engine.
func (e *Engine) Reset() {
	e.transTable = transTable{buckets: e.transTable.buckets[:0]}
	e.historyScores, e.helperThreads = [2][threats.CellArraySize]int16{}, nil
	e.correctionHistory = correctionHistory{}
	clear(e.staticEvals[:])
}

func (e *Engine) prepareSearch(ctx context.Context, p game.Position) {
	if e.Model == nil {
		e.Model = DefaultModel()
	}
	e.transTable.resize(e.chooseTableBytes(limits.RemainingCost(ctx)))
	e.transTable.age++
	for _, helperThread := range e.helperThreads {
		helperThread.publishedNodeCount.Store(0)
	}
	e.prepareThread(ctx, p)
}

// prepareThread initializes the per-thread state for a search of p.
func (e *Engine) prepareThread(ctx context.Context, p game.Position) {
	e.board.Load(p)
	e.evaluator.Reset(e.Model, &e.board)
	e.evalCache.prepare(e.Model, p.Shape())
	e.costMeter, e.nodeCount = limits.NewMeter(ctx), 0
	for side := range e.historyScores {
		for c := range e.historyScores[side] {
			e.historyScores[side][c] /= 2
		}
	}
}

// chooseTableBytes returns the transposition table size for a search limited to maxCost. A larger table than the search
// can fill only takes longer to clear. Resizing empties the table, so the size is rounded up to a power of two and
// shrinks only if MaxBytes requires it.
func (e *Engine) chooseTableBytes(maxCost limits.Cost) int {
	const bytesPerNode = 64
	nodeCount := min(max(maxCost, 0)/NodeCost, defaultTableBytes)
	requiredBytes := max(1<<bits.Len(uint(nodeCount*bytesPerNode)), e.transTable.sizeBytes())
	return min(requiredBytes, cmp.Or(e.MaxBytes, defaultTableBytes), defaultTableBytes)
}

// generateRootMovesExcept returns the root moves that are not in excludedMoves, which can be none.
func (e *Engine) generateRootMovesExcept(excludedMoves []game.Cell) []game.Cell {
	return slices.DeleteFunc(e.generateRootMoves(), func(c game.Cell) bool { return slices.Contains(excludedMoves, c) })
}

// generateRootMoves returns at least one move, ordered by the policy.
func (e *Engine) generateRootMoves() []game.Cell {
	b := &e.board
	for _, side := range []threats.Side{b.Turn(), b.Turn().Other()} {
		if c := b.ThreatCells(side, threats.MakesFive).First(); c != game.NoCell {
			return []game.Cell{c}
		}
	}
	shape := b.Shape()
	if b.EmptyCells().Len() == shape.Cells() {
		return []game.Cell{shape.Centre()}
	}
	cells := CandidateMoves(b)
	if cells.IsEmpty() { // No move stops all of the opponent's forks, so block one of them.
		cells = *b.ThreatCells(b.Turn().Other(), threats.MakesFork)
	}
	scoredMoves := e.evaluator.ScoreMoves(nil, b, cells)
	moves := make([]game.Cell, len(scoredMoves))
	for i := range moves {
		moves[i] = game.Cell(PickBestMove(scoredMoves[i:]).Cell)
	}
	return moves
}

// aspirationSearch returns the exact score of the root at depth, unless a limit interrupts it. It starts with a narrow
// aspiration window around previousScore, and widens the window after each fail low or fail high.
func (e *Engine) aspirationSearch(moves []game.Cell, depth float32,
	previousScore Score) (score Score, isComplete bool) {
	alpha, beta, windowMargin := -mateScore, mateScore, Score(aspirationWidth)
	if depth > 3 && !previousScore.IsMate() {
		alpha, beta = previousScore-windowMargin, previousScore+windowMargin
	}
	for ; ; windowMargin *= 3 {
		score = e.searchRoot(moves, depth, alpha, beta)
		switch {
		case e.costMeter.Exhausted():
			return 0, false
		case score <= alpha:
			alpha = max(score-windowMargin, -mateScore)
		case score >= beta:
			beta = min(score+windowMargin, mateScore)
		default:
			return score, true
		}
	}
}

// searchRoot is [Engine.search] for the root, with the same meaning of the score. It moves each new best move to the
// front, so moves[0] is the best move so far even if a limit interrupts it.
func (e *Engine) searchRoot(moves []game.Cell, depth float32, alpha, beta Score) Score {
	bestScore := -mateScore
	for i, c := range moves {
		reduction := rootReduction * approximateLog(int(depth)) * approximateLog(i+1)
		if bestScore > -mateThreshold && float32(i) > rootMoveLimitBase+2*depth {
			break
		}
		score := e.searchMove(c, depth-1, reduction, max(alpha, bestScore), beta, i == 0)
		if e.costMeter.Exhausted() {
			break
		}
		if score > max(alpha, bestScore) {
			copy(moves[1:], moves[:i])
			moves[0] = c
		}
		bestScore = max(bestScore, score)
		if bestScore >= beta {
			break
		}
	}
	return bestScore
}
