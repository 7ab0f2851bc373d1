package solver

import (
	"context"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/dfpn"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/lines"
)

// A rootSearch combines two boolean proof goals, "the mover wins" and "the opponent wins", into the result of one
// position. moves.go extends it to the results of the root moves.
//
// It is not known in advance which goal or which search is cheapest, so they are interleaved by iterative deepening on
// cost: each round has twice the cost limit of the previous one, and resumes from the transposition table.
type rootSearch[W lines.Words] struct {
	*searchState[W]
	ctx       context.Context
	position  game.Position
	openLines *lines.Position[W]
	bounds    resultBounds
}

const (
	initialCostLimit limits.Cost = 1 << 12 // initialCostLimit is enough to solve most small positions in one round.

	// A position with at most this many empty cells takes about a millisecond, so its search ignores the context.
	maxTrivialEmptyCells = 12
)

// resultBounds record what is proven about a position: whether each side can force a win.
type resultBounds struct {
	moverWins, opponentWins proofStatus
	move                    game.Cell // move is NoCell, or a move that preserves what is proven for the mover.

	// The proof numbers, from the latest df-pn search of each side's win, and isTilingTried are used only on large
	// boards and exact shapes.
	moverProofNumber, opponentProofNumber dfpn.ProofNumber
	isTilingTried                         bool
}

// result returns the game result that the bounds prove, or Unknown. A draw needs both wins to be disproven.
func (b resultBounds) result(mover game.Mark) game.Result {
	switch {
	case b.moverWins == proven:
		return game.WinFor(mover)
	case b.opponentWins == proven:
		return game.WinFor(mover.Other())
	case b.moverWins == disproven && b.opponentWins == disproven:
		return game.Draw
	}
	return game.Unknown
}

func (b resultBounds) hasResult() bool {
	return b.result(game.X) != game.Unknown
}

// beginRootSearch starts a search of p, which must not be over. If the previous search had the same root, it resumes
// from that search's bounds.
func (s *searchState[W]) beginRootSearch(ctx context.Context, p game.Position) rootSearch[W] {
	if p.Board().Count(game.Empty) <= maxTrivialEmptyCells {
		ctx = context.Background()
	}
	s.costMeter = limits.NewMeter(ctx)
	s.nodeCount++ // The root counts as a searched node.
	r := rootSearch[W]{searchState: s, ctx: ctx, position: p, openLines: s.positionStack.Load(p)}
	if p == s.lastPosition {
		r.bounds = s.lastBounds
	}
	return r
}

func (r *rootSearch[W]) finish() {
	r.lastPosition, r.lastBounds = r.position, r.bounds
	r.publishNodeCount()
}

func (s *searchState[W]) solve(ctx context.Context, p game.Position) Solution {
	r := s.beginRootSearch(ctx, p)
	defer r.finish()
	switch result := r.proveResult(); {
	case result != game.Unknown:
		return Solution{Result: result, Move: r.bounds.move}
	case r.bounds.moverWins == disproven:
		return Solution{CannotWin: p.Turn()}
	case r.bounds.opponentWins == disproven:
		return Solution{CannotWin: p.Turn().Other(), Move: r.bounds.move}
	}
	return Solution{}
}

// iterateCostLimit calls runRound with a doubling costLimit until it reports isDone or the context expires. If every
// search has terminated without a result, the rounds charge no cost, so costLimit soon reaches its maximum and ends the
// loop.
func (r *rootSearch[W]) iterateCostLimit(costLimit limits.Cost, runRound func(limits.Cost) (isDone bool)) {
	for !runRound(costLimit) && !limits.Expired(r.ctx) && costLimit < limits.UnlimitedCost/game.MaxCells {
		costLimit *= 2
	}
}

// proveResult returns the result of the root, or Unknown if the context expires. It leaves a move that preserves the
// result in r.bounds.move.
func (r *rootSearch[W]) proveResult() game.Result {
	r.iterateCostLimit(initialCostLimit, func(costLimit limits.Cost) bool {
		if r.solver.Cores > 1 && costLimit >= minParallelCostLimit {
			r.proveInParallel(costLimit)
			return true
		}
		return r.runRootRound(costLimit)
	})
	return r.bounds.result(r.position.Turn())
}

// runRootRound runs one round of proveResult, and reports whether the result is known.
func (r *rootSearch[W]) runRootRound(costLimit limits.Cost) bool {
	if r.canStealStrategy() {
		// Strategy stealing: if the second player had a forced win, the first could play anywhere and then follow that
		// strategy with an extra mark. So the second player has no forced win.
		r.bounds.opponentWins = disproven
	}
	if !r.runProofRound(r.position, r.openLines, &r.bounds, costLimit) {
		return false
	}
	if r.bounds.move == game.NoCell {
		r.bounds.move = r.pickFallbackMove()
	}
	return true
}

// canStealStrategy reports whether strategy stealing applies: the board is empty, and an extra mark is never a
// disadvantage, which is false on an exact shape.
func (r *rootSearch[W]) canStealStrategy() bool {
	shape := r.position.Shape()
	return r.position.Board().Count(game.Empty) == shape.Cells() && !shape.Exact
}

// pickFallbackMove returns a move when the proof specifies none: a forced block, or else the highest-scoring move among
// those that defend against the opponent's VCF.
func (r *rootSearch[W]) pickFallbackMove() game.Cell {
	if blockingMoves := r.openLines.Opponent.Threats(); !blockingMoves.IsEmpty() {
		return blockingMoves.First()
	}
	var moves movePicker[W]
	moves.init(r.openLines, defenderWeights, nil)
	r.costMeter.SetStepLimit(initialCostLimit)
	moves.restrictToDefences(noDepthLimit, &r.costMeter)
	if c := moves.scores.BestCell(moves.remainingMoves); c != game.NoCell {
		return c
	}
	return r.position.Board().EmptyCells()[0]
}

// runProofRound searches each undecided proof goal of position, which must not be over, within costLimit. It updates
// positionBounds, and reports whether the result is known. p is position as open lines, and is unused on an exact
// shape.
func (r *rootSearch[W]) runProofRound(position game.Position, p *lines.Position[W], positionBounds *resultBounds,
	costLimit limits.Cost) bool {
	if position.Shape().Exact {
		return r.runExactProofRound(position, positionBounds, costLimit)
	}
	isLargeBoard := position.Board().Count(game.Empty) > SmallBoard && !hasImmediateResult(p)
	if isLargeBoard {
		r.tryTiling(position, positionBounds)
		r.tryDFPN(position, positionBounds, costLimit)
		costLimit /= 2
	}
	// On a large board where the attacker's potential is high, the AND/OR search could never refute every attack, so it
	// is skipped.
	if positionBounds.moverWins == unknown && positionBounds.opponentWins != proven &&
		(!isLargeBoard || !hasHighPotential(p.Own)) {
		nodeOutcome := r.runFullAndLimitedSearch(r.searchOR, p, p.Own, costLimit)
		positionBounds.moverWins = nodeOutcome.status
		if nodeOutcome.status == proven {
			positionBounds.move = game.Cell(nodeOutcome.move)
		}
	}
	if positionBounds.opponentWins == unknown && positionBounds.moverWins != proven &&
		(!isLargeBoard || !hasHighPotential(p.Opponent)) {
		nodeOutcome := r.runFullAndLimitedSearch(r.searchAND, p, p.Opponent, costLimit)
		positionBounds.opponentWins = nodeOutcome.status
		if nodeOutcome.status == disproven {
			positionBounds.move = game.Cell(nodeOutcome.move)
		}
	}
	return positionBounds.hasResult()
}

// hasImmediateResult reports whether threats or forks decide p without a search. Initializing df-pn would take far
// longer.
func hasImmediateResult[W lines.Words](p *lines.Position[W]) bool {
	return !p.Own.Threats().IsEmpty() || p.Opponent.Threats().Len() > 1 || !p.SafeForks().IsEmpty()
}

// A searchFunc is searchOR or searchAND.
type searchFunc[W lines.Words] func(*lines.Position[W], discrepancies) outcome[W]

// runFullAndLimitedSearch returns the outcome of searchNode for p. It divides costLimit between a full search, which is
// the only one that can prove a large draw, and limited discrepancy searches with increasing limits, which find wins
// that the full search would reach late.
func (r *rootSearch[W]) runFullAndLimitedSearch(searchNode searchFunc[W], p *lines.Position[W],
	attackerLines lines.Lines[W], costLimit limits.Cost) outcome[W] {
	fullSearchCostLimit, discrepancySearchCostLimit := costLimit, costLimit/4
	switch {
	case hasHighPotential(attackerLines): // A win is likelier than a draw, so favour the limited discrepancy search.
		fullSearchCostLimit, discrepancySearchCostLimit = discrepancySearchCostLimit, fullSearchCostLimit
	case hasLowPotential(attackerLines): // A win is very unlikely, so reduce the limited discrepancy search.
		discrepancySearchCostLimit /= 8
	}
	r.costMeter.SetStepLimit(fullSearchCostLimit)
	nodeOutcome := searchNode(p, noDiscrepancyLimit)
	r.costMeter.SetStepLimit(discrepancySearchCostLimit)
	discrepancyLimit := discrepancies(0)
	for nodeOutcome.status == unknown && !discrepancyLimit.isUnlimited() && !r.costMeter.Exhausted() {
		nodeOutcome = searchNode(p, discrepancyLimit)
		discrepancyLimit += 1 + discrepancyLimit/8
	}
	return nodeOutcome
}

// tryTiling proves that a side cannot win if the Hales-Jewett pairing, a periodic tiling of cell pairs, blocks all of
// its lines.
func (r *rootSearch[W]) tryTiling(position game.Position, positionBounds *resultBounds) {
	if position.Shape().Connect <= tilePeriod || positionBounds.isTilingTried {
		return
	}
	positionBounds.isTilingTried = true
	if halesJewettTile().blocksAllLines(position.Board(), position.Turn()) {
		positionBounds.moverWins = disproven
	}
	if halesJewettTile().blocksAllLines(position.Board(), position.Turn().Other()) {
		positionBounds.opponentWins = disproven
	}
}

// tryDFPN runs df-pn on each side's win that is still undecided.
func (r *rootSearch[W]) tryDFPN(position game.Position, positionBounds *resultBounds, costLimit limits.Cost) {
	if r.dfpn == nil {
		r.dfpn = &dfpn.Search{Tables: &r.dfpnTables, ChargeCost: r.visitNode}
	}
	r.dfpn.MaxBytes = r.solver.totalTableBytes() - r.outcomeTableBytes()
	tryProveWin := func(side game.Mark, winVerdict *proofStatus, proofNumber *dfpn.ProofNumber,
		otherProofNumber dfpn.ProofNumber) {
		if *winVerdict != unknown || positionBounds.hasResult() {
			return
		}
		r.costMeter.SetStepLimit(costLimit)
		// If both sides' wins are undecided, the one with a much higher proof number gets a lower cost limit.
		if positionBounds.moverWins == positionBounds.opponentWins && *proofNumber > 4*otherProofNumber {
			r.costMeter.SetStepLimit(costLimit / 16)
		}
		var move game.Cell
		*proofNumber, move = r.dfpn.Prove(position, side)
		if *proofNumber == 0 {
			*winVerdict, positionBounds.move = proven, move
		}
	}
	tryProveWin(position.Turn(), &positionBounds.moverWins, &positionBounds.moverProofNumber,
		positionBounds.opponentProofNumber)
	tryProveWin(position.Turn().Other(), &positionBounds.opponentWins, &positionBounds.opponentProofNumber,
		positionBounds.moverProofNumber)
}
