package engine

import (
	"math"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/threats"
)

// The Elo lost in self-play on 15x15 when each technique is disabled, with its 95% confidence interval. Each was
// measured with the network that was current when the technique was added.
//
//	late move pruning                  142 ± 32   in 400 games at 3,000 nodes per move
//	futility pruning and razoring       56 ± 32
//	threat extensions                   48 ± 32
//	quiescence search                   54 ± 19   in 1,200 games at 10,000 nodes per move
//	history heuristic                   43 ± 18
//	late move reductions                35 ± 19
//	reduction by distance from beta     42 ± 35   in 300 to 700 games at 2,500 nodes per move
//	margins scaled by uncertainty       27 ± 25
//	extension by uncertainty             9 ± 22   but tuning kept its coefficient well above 0
//	attack extension                    14 ± 12   in 2,400 games at 4,000 nodes per move
//	correction history                   9 ± 12   and 15 ± 11 in 6,000 more games
//
// These gained no Elo in 6,000 games: singular extensions, killer moves and counter-moves, extra reduction at expected
// cut nodes, and an extension where the policy is confident.

// Search parameters, tuned by self-play. Depths, extensions and reductions are in plies. A logit gap is the difference
// between the policy logits of the top move and another move.
const (
	aspirationWidth   = 36  // aspirationWidth is half the width of the first aspiration window.
	rootMoveLimitBase = 7.5 // The root searches rootMoveLimitBase + 2*depth moves.
	rootReduction     = 0.7 // rootReduction is the late move reduction coefficient at the root.

	// defenceDepthCost is the depth consumed by a defence to a fork threat. It is below 1 because there are few.
	defenceDepthCost     = 0.75
	threatMoveExtension  = 0.35 // threatMoveExtension extends a move that makes a four or an open three.
	forcedBlockDepthCost = 0.1  // forcedBlockDepthCost is the depth consumed by the forced block of a four.
	maxThreatExtension   = 1.34 // maxThreatExtension is how far below depth 0 fork threats are still searched.
	// noTTMoveReduction is the internal iterative reduction, at a node with no transposition table move.
	noTTMoveReduction = 0.55
	vcfMoveBudget     = 48 // vcfMoveBudget limits the moves of one VCF search.

	// Reverse futility pruning applies above beta, and razoring below alpha. The margin of each is (base + slope*depth)
	// * uncertainty.
	futilityMarginBase, futilityMarginSlope = 59, 43
	razoringMarginBase, razoringMarginSlope = 230, 135
	// minUncertainty is added to the network's uncertainty output, which can be 0.
	minUncertainty = 0.15

	// The depth is extended by uncertaintyExtension per unit of uncertainty above baselineUncertainty.
	baselineUncertainty, uncertaintyExtension = 0.65, 0.48
	// nearBetaExtension is the depth extension when the static evaluation equals beta.
	nearBetaExtension = 0.27
	// aboveBetaReduction and belowBetaReduction reduce the depth per logit between the static evaluation and beta.
	aboveBetaReduction, belowBetaReduction = 0.62, 0.26

	moveLimitBase, moveLimitSlope = 1.44, 1.8 // Late move pruning searches moveLimitBase + moveLimitSlope*depth moves.
	// A move is pruned if its policy logit is more than logitMarginBase + logitMarginSlope*depth below the top move's.
	logitMarginBase, logitMarginSlope = 1.8, 0.48
	// While every searched move loses, late move pruning allows moveLimitWhenLosing + 2*depth moves.
	moveLimitWhenLosing = 17

	lateMoveReduction, reductionPerLogit, notImprovingReduction = 0.47, 0.45, 0.2
	historyBonus                                                = 43
)

// search is principal variation search, a form of negamax with alpha-beta pruning. It requires that neither side has
// won and that alpha < beta, and it restores the board. Searching about depth plies ahead, it returns
//
//	score <= alpha         an upper bound on the score of the side to move
//	alpha < score < beta   the exact score
//	beta <= score          a lower bound
//
// The score is meaningless once the meter is exhausted.
func (e *Engine) search(depth float32, alpha, beta Score) Score {
	b := &e.board
	mover, opponent, ply := b.Turn(), b.Turn().Other(), b.Ply()
	if !e.costMeter.Charge(NodeCost*b.CostFactor() - 1) {
		return 0
	}
	e.nodeCount++

	// 1. Handle immediate wins, forced blocks and forks without generating moves.
	switch {
	case b.ThreatCount(mover, threats.MakesFive) > 0:
		return mateScore - Score(ply+1)
	case b.ThreatCount(opponent, threats.MakesFive) > 1:
		return -mateScore + Score(ply+2)
	case b.ThreatCount(opponent, threats.MakesFive) == 1:
		e.staticEvals[ply] = e.staticEvals[max(0, ply-2)]
		blockingMove := b.ThreatCells(opponent, threats.MakesFive).First()
		return e.searchMove(blockingMove, depth-forcedBlockDepthCost, 0, alpha, beta, true)
	case b.ThreatCount(mover, threats.MakesFork) > 0:
		return mateScore - Score(ply+3)
	case mateScore-Score(ply+5) <= alpha:
		return alpha // Mate distance pruning: no win from here is faster than the one already found.
	}
	facesForkThreat, isPVNode := b.FacesForkThreat(), beta-alpha > 1
	if b.ThreatCount(mover, threats.MakesDoubleThree) > 0 && !b.CanMakeFour(opponent) {
		// A move that makes two open threes wins: the opponent can block only one, and the other becomes a fork.
		return mateScore - Score(ply+5)
	}

	// 2. At the horizon, run the quiescence search, which considers only fours.
	if depth <= 0 && (!facesForkThreat || depth <= -maxThreatExtension) {
		return e.searchQuiescence(e.evaluate(), beta)
	}

	// 3. Probe the transposition table for a cutoff, or for the move to search first.
	cachedEntry, ttHit := e.transTable.probe(b.Key())
	ttMove, ttScore := game.NoCell, Score(0)
	if ttHit {
		ttMove, ttScore = game.Cell(cachedEntry.move), adjustMateScore(Score(cachedEntry.score), ply)
		if !isPVNode && (cachedEntry.depth >= depth || ttScore > mateThreshold) &&
			cachedEntry.bound.allowsCutoff(ttScore, beta) {
			return ttScore
		}
	}
	staticEval := e.evaluate()
	e.staticEvals[ply] = staticEval
	if !ttHit {
		if vcfScore := e.searchQuiescence(staticEval, mateScore); vcfScore > mateThreshold {
			return vcfScore
		}
	}
	isEvalDecreasing := ply >= 2 && staticEval < e.staticEvals[ply-2]
	if ttHit && !ttScore.IsMate() && cachedEntry.bound.allowsCutoff(ttScore, staticEval) {
		staticEval = ttScore // The transposition table's bound is more accurate than the static evaluation.
	}

	// 4. Prune if the evaluation is so far outside the window that the remaining depth is unlikely to change that.
	uncertainty, canPrune := minUncertainty+e.probeEvalCache().uncertainty, !isPVNode && !beta.IsMate()
	isFarAboveBeta := !facesForkThreat &&
		staticEval-Score((futilityMarginBase+futilityMarginSlope*depth)*uncertainty) >= beta
	isFarBelowAlpha := staticEval+Score((razoringMarginBase+razoringMarginSlope*max(0, depth))*uncertainty) <= alpha
	if canPrune && (isFarAboveBeta || isFarBelowAlpha) { // Apply reverse futility pruning and razoring.
		return staticEval
	}

	// 5. Search the moves, extending the depth when the outcome is uncertain.
	if ttMove == game.NoCell && depth > 3 { // Apply internal iterative reduction.
		depth -= noTTMoveReduction
	}
	extension := uncertaintyExtension * min(uncertainty-baselineUncertainty, 0.5)
	if canPrune {
		logitsAboveBeta := max(-1.5, min(float32(staticEval-beta)/ScorePerLogit, 1.5))
		extension += nearBetaExtension - max(aboveBetaReduction*logitsAboveBeta, -belowBetaReduction*logitsAboveBeta)
	}
	score, bestMove := e.searchMoves(ttMove, depth+extension, alpha, beta, isEvalDecreasing)
	if !e.costMeter.Exhausted() {
		bound := classifyBound(score, alpha, beta)
		e.transTable.store(b.Key(), ttEntry{int16(bestMove), int16(adjustMateScore(score, -ply)), depth, bound})
		if bound.allowsCutoff(score, e.staticEvals[ply]) {
			e.correctionHistory.update(b, score-e.staticEvals[ply], depth)
		}
	}
	return score
}

// searchQuiescence returns a mate score if it finds a VCF, and otherwise staticEval. It skips the search if staticEval
// reaches beta. Neither side may have a four on the board.
func (e *Engine) searchQuiescence(staticEval, beta Score) Score {
	if b := &e.board; staticEval < beta && b.CanMakeFour(b.Turn()) {
		plies, moveCount := e.probeEvalCache().findVCF(b)
		// A cached result has the same cost, so that a search with a cost limit does not depend on the cache.
		e.costMeter.Charge(moveCount * NodeCost * b.CostFactor() / 2)
		if plies > 0 {
			return mateScore - Score(b.Ply()+plies)
		}
	}
	return staticEval
}

// searchMoves is the move loop of search. It searches ttMove first, then the other moves by policy logit plus history
// score. It returns the score as search does, and the move that raised alpha, or ttMove if none did.
func (e *Engine) searchMoves(ttMove game.Cell, depth float32, alpha, beta Score,
	isEvalDecreasing bool) (bestScore Score, bestMove game.Cell) {
	b := &e.board
	cells, facesForkThreat := CandidateMoves(b), b.FacesForkThreat()
	if cells.IsEmpty() && !facesForkThreat {
		return 0, game.NoCell // The board is full, so the game is drawn.
	}
	childDepth, searchedCount := depth-1, 0
	if facesForkThreat {
		childDepth = depth - defenceDepthCost
	}
	// If the fork threat has no defence, the game ends in 4 plies: any move, the fork, a block and the five.
	bestScore, bestMove = -mateScore+Score(b.Ply()+4), ttMove
	if ttMove != game.NoCell && cells.Has(ttMove) {
		cells.Toggle(ttMove)
		bestScore, searchedCount = e.searchMove(ttMove, childDepth+e.moveExtension(ttMove), 0, alpha, beta, true), 1
		if bestScore >= beta {
			e.updateHistory(ttMove, depth)
			return bestScore, bestMove
		}
	}

	stackBase := len(e.moveStack)
	e.moveStack = e.evaluator.ScoreMoves(e.moveStack, b, cells)
	defer func() { e.moveStack = e.moveStack[:stackBase] }()
	moves, history := e.moveStack[stackBase:], &e.historyScores[b.Turn()&1]
	for i := range moves {
		moves[i].Logit += history[uint(moves[i].Cell)%threats.CellArraySize]
	}
	for i := range moves {
		// Late move pruning skips moves with a high index or a low policy logit, unless every searched move loses.
		// The other moves get a late move reduction.
		allMovesLose, remainingDepth := bestScore <= -mateThreshold, max(0, depth)
		isLateMove := float32(searchedCount) >= moveLimitBase+moveLimitSlope*remainingDepth
		if isLateMove && !allMovesLose || float32(searchedCount) >= moveLimitWhenLosing+2*remainingDepth {
			break
		}
		m := PickBestMove(moves[i:])
		logitsBelowBest := m.LogitGap(moves[0])
		exceedsLogitMargin := logitsBelowBest > logitMarginBase+logitMarginSlope*remainingDepth
		if exceedsLogitMargin && !allMovesLose {
			break
		}
		reduction := lateMoveReduction*approximateLog(int(remainingDepth)+1)*approximateLog(searchedCount+1) +
			reductionPerLogit*logitsBelowBest
		if isEvalDecreasing && beta-alpha == 1 {
			reduction += notImprovingReduction
		}
		c := game.Cell(m.Cell)
		moveDepth := childDepth + e.moveExtension(c)
		score := e.searchMove(c, moveDepth, reduction, max(alpha, bestScore), beta, searchedCount == 0)
		searchedCount++
		if score > max(alpha, bestScore) {
			bestMove = c
		}
		bestScore = max(bestScore, score)
		if bestScore >= beta {
			e.updateHistory(c, depth)
			for _, failedMove := range moves[:i] {
				e.updateHistory(game.Cell(failedMove.Cell), -max(0, depth))
			}
			break
		}
	}
	return bestScore, bestMove
}

// moveExtension returns the depth extension of move c, which is nonzero if c creates a threat.
func (e *Engine) moveExtension(c game.Cell) float32 {
	return threatMoveExtension * float32(boolToInt(e.board.ThreatAt(c, e.board.Turn()) != threats.NoThreat))
}

// searchMove returns the score of the non-winning move c, with the same bounds as search. Every move but the first is
// expected to fail low, so it gets a null window and the reduction, and is re-searched only if it beats alpha.
func (e *Engine) searchMove(c game.Cell, depth, reduction float32, alpha, beta Score,
	isFirstMove bool) (score Score) {
	// The child node may probe the transposition table, so prefetch its bucket during MakeMove.
	if depth > -maxThreatExtension {
		prefetch(e.transTable.bucket(e.board.KeyAfter(c)))
	}
	e.board.MakeMove(c)
	if !isFirstMove {
		score = -e.search(depth-reduction, -alpha-1, -alpha)
		if score > alpha && reduction > 0.5 && depth > 0 {
			score = -e.search(depth, -alpha-1, -alpha)
		}
	}
	if isFirstMove || score > alpha && score < beta {
		score = -e.search(depth, -beta, -alpha)
	}
	e.board.UnmakeMove()
	return score
}

// updateHistory updates the history heuristic, which orders a move earlier if it caused cutoffs at other nodes. A
// negative depth applies a penalty. History gravity scales the bonus down as the entry approaches maxHistory.
func (e *Engine) updateHistory(c game.Cell, depth float32) {
	const maxHistory = 2 * ActivationScale
	historyScore := &e.historyScores[e.board.Turn()&1][uint(c)%threats.CellArraySize]
	bonus := max(-maxHistory/2, min(int(historyBonus*depth), maxHistory/2))
	*historyScore += int16(bonus - int(*historyScore)*max(bonus, -bonus)/maxHistory)
}

// approximateLog approximates the natural logarithm of a positive n from the bit pattern of its float32 value.
func approximateLog(n int) float32 {
	return float32(math.Float32bits(float32(n))-math.Float32bits(1)) * (math.Ln2 / (1 << 23))
}

// boolToInt returns 1 for true and 0 for false. It compiles to branchless code.
func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}
