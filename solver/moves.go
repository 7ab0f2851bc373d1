package solver

import (
	"context"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/lines"
)

// A rootMove is a legal move at the root, and what is proven about the position after it.
type rootMove struct {
	Value
	// symmetricMoves are the moves that are equivalent to this one under a symmetry of the board.
	symmetricMoves      []game.Cell
	childBounds         resultBounds
	disprovenDepthLimit int // The winner is proven to need more than disprovenDepthLimit marks after the move.
}

func (m rootMove) hasDistance() bool {
	return m.Plies != 0
}

// expandSymmetricMoves returns the values of moves and of their symmetric moves, sorted by cell.
func expandSymmetricMoves(moves []rootMove) []Value {
	values := make([]Value, 0, len(moves))
	for _, m := range moves {
		values = append(values, m.Value)
		for _, c := range m.symmetricMoves {
			values = append(values, Value{c, m.Result, m.Plies})
		}
	}
	slices.SortFunc(values, func(a, b Value) int { return int(a.Cell - b.Cell) })
	return values
}

func (s *searchState[W]) analyze(ctx context.Context, p game.Position) Analysis {
	r := s.beginRootSearch(ctx, p)
	defer r.finish()
	moves := r.generateRootMoves()
	r.iterateCostLimit(initialCostLimit, func(costLimit limits.Cost) bool {
		isRootSolved := r.runRootRound(costLimit * 4)
		return r.forEachMove(moves, costLimit, func(worker *rootSearch[W], m *rootMove) bool {
			return worker.findResult(m, costLimit) && worker.findDistance(m, costLimit)
		}) && isRootSolved
	})
	return Analysis{r.resultFromMoves(moves), expandSymmetricMoves(moves)}
}

func (s *searchState[W]) findBestMoves(ctx context.Context, p game.Position) []Value {
	r := s.beginRootSearch(ctx, p)
	defer r.finish()
	switch result := r.proveResult(); result {
	case game.Unknown:
		return nil
	case game.Draw:
		return expandSymmetricMoves(r.findDrawingMoves())
	case game.WinFor(p.Turn()):
		return expandSymmetricMoves(r.findFastestWins())
	default:
		return expandSymmetricMoves(r.findSlowestLosses())
	}
}

// generateRootMoves returns the legal moves, with one representative for each set of symmetric moves. Moves that win
// immediately have their Value set.
func (r *rootSearch[W]) generateRootMoves() []rootMove {
	board, winningMoves := r.position.Board(), r.openLines.Own.Threats()
	boardSymmetries := slices.DeleteFunc(slices.Clone(r.symmetries),
		func(m game.Mirror) bool { return !board.Symmetric(m) })
	moves := make([]rootMove, 0, board.Count(game.Empty))
	var generatedMoves lines.Bitboard[W]
	for _, c := range board.EmptyCells() {
		if generatedMoves.Has(c) {
			continue
		}
		move := rootMove{Cell: c}
		generatedMoves = generatedMoves.With(c)
		if winningMoves.Has(c) {
			move.Value = Value{c, game.WinFor(r.position.Turn()), 1}
		}
		for _, mirror := range boardSymmetries {
			if symmetricCell := mirror[c]; !generatedMoves.Has(symmetricCell) {
				move.symmetricMoves = append(move.symmetricMoves, symmetricCell)
				generatedMoves = generatedMoves.With(symmetricCell)
			}
		}
		moves = append(moves, move)
	}
	return moves
}

// findResult searches for the game result after the root move m within costLimit, and reports whether it is known.
func (r *rootSearch[W]) findResult(m *rootMove, costLimit limits.Cost) bool {
	if m.Result != game.Unknown {
		return true
	}
	// What is proven about the root often implies the result of a move. In the child position, the root's mover is the
	// opponent.
	rootBounds, isProofMove := r.bounds, m.Cell == r.bounds.move || slices.Contains(m.symmetricMoves, r.bounds.move)
	switch {
	case rootBounds.opponentWins == proven: // Every move in a lost position loses.
		m.childBounds.moverWins = proven
	case rootBounds.moverWins == proven && isProofMove:
		m.childBounds.opponentWins = proven
	case rootBounds.moverWins == disproven: // No move wins if the mover has no forced win.
		m.childBounds.opponentWins = disproven
		// The move from the proof of a draw preserves the draw. So does any first move on an empty board: if the first
		// player has no forced win, the second has none against an extra mark.
		if rootBounds.opponentWins == disproven && isProofMove || r.canStealStrategy() {
			m.childBounds.moverWins = disproven
		}
	}
	if !m.childBounds.hasResult() && !r.costMeter.Expired() {
		child, _ := r.position.MakeMove(m.Cell)
		r.runProofRound(child, r.openLines.AfterMove(m.Cell), &m.childBounds, costLimit)
	}
	m.Result = m.childBounds.result(r.position.Turn().Other())
	return m.Result != game.Unknown
}

// findDistance searches within costLimit for the distance to the end of the game after the root move m, whose result
// must be known. It reports whether the distance is known, or m is a draw.
func (r *rootSearch[W]) findDistance(m *rootMove, costLimit limits.Cost) bool {
	r.costMeter.SetStepLimit(costLimit)
	for m.Result != game.Draw && !m.hasDistance() {
		if !r.searchMoveAtNextDepth(m, m.Result) {
			return false
		}
	}
	return true
}

// searchMoveAtNextDepth runs one iteration of iterative deepening: it decides whether m leads to winResult within
// m.disprovenDepthLimit+1 marks of the winner, and if so sets m.Value. It returns false if the cost limit was reached
// first.
func (r *rootSearch[W]) searchMoveAtNextDepth(m *rootMove, winResult game.Result) bool {
	if r.costMeter.Expired() {
		return false
	}
	maxMarks := m.disprovenDepthLimit + 1
	searchDistance, plies := r.searchDistanceOR, 2*maxMarks
	if winResult.Winner() == r.position.Turn() {
		searchDistance, plies = r.searchDistanceAND, 2*maxMarks+1
	}
	r.costMeter.Charge(r.openLines.LineCount())
	var childVerdict proofStatus
	if r.position.Shape().Exact {
		childVerdict = r.searchExactDistance(m.Cell, winResult.Winner(), maxMarks)
	} else {
		childVerdict = searchDistance(r.openLines.AfterMove(m.Cell), maxMarks)
	}
	switch childVerdict {
	case proven:
		m.Result, m.Plies = winResult, plies
	case disproven:
		m.disprovenDepthLimit = maxMarks
	case unknown:
		return false
	}
	return true
}

// searchAllAtNextDepth calls searchMoveAtNextDepth on every move, and returns false if the context expired first.
func (r *rootSearch[W]) searchAllAtNextDepth(moves []rootMove, winResult game.Result) bool {
	r.costMeter.SetStepLimit(limits.UnlimitedCost)
	for i := range moves {
		if !r.searchMoveAtNextDepth(&moves[i], winResult) {
			return false
		}
	}
	return true
}

// resultFromMoves returns the result of the root. The results of moves may determine it before the root's own search
// does.
func (r *rootSearch[W]) resultFromMoves(moves []rootMove) game.Result {
	mover := r.position.Turn()
	if r.bounds.hasResult() {
		return r.bounds.result(mover)
	}
	for _, result := range []game.Result{game.WinFor(mover), game.Unknown, game.Draw} {
		if slices.ContainsFunc(moves, func(m rootMove) bool { return m.Result == result }) {
			return result
		}
	}
	return game.WinFor(mover.Other())
}

// findDrawingMoves returns the moves that preserve the draw at a drawn root. If the context expires, it returns those
// proven so far, which are at least one.
func (r *rootSearch[W]) findDrawingMoves() []rootMove {
	moves := r.generateRootMoves()
	r.iterateCostLimit(initialCostLimit, func(costLimit limits.Cost) bool {
		return r.forEachMove(moves, costLimit, func(worker *rootSearch[W], m *rootMove) bool {
			return worker.findResult(m, costLimit)
		})
	})
	return slices.DeleteFunc(moves, func(m rootMove) bool { return m.Result != game.Draw })
}

// findFastestWins returns the moves with the shortest distance at a won root. If the context expires first, it returns
// the move from the proof.
func (r *rootSearch[W]) findFastestWins() []rootMove {
	moves, winResult := r.generateRootMoves(), game.WinFor(r.position.Turn())
	for !slices.ContainsFunc(moves, rootMove.hasDistance) {
		if !r.searchAllAtNextDepth(moves, winResult) && !slices.ContainsFunc(moves, rootMove.hasDistance) {
			return []rootMove{{Cell: r.bounds.move, Result: winResult}}
		}
	}
	return slices.DeleteFunc(moves, func(m rootMove) bool { return !m.hasDistance() })
}

// findSlowestLosses returns the moves with the longest distance at a lost root. If the context expires, it returns,
// without a distance, the moves whose loss has not been found within the depth searched so far.
func (r *rootSearch[W]) findSlowestLosses() []rootMove {
	moves, lossResult := r.generateRootMoves(), game.WinFor(r.position.Turn().Other())
	for i := range moves {
		moves[i].Result = lossResult
	}
	for {
		r.searchAllAtNextDepth(moves, lossResult)
		slowerMoves := slices.DeleteFunc(slices.Clone(moves), rootMove.hasDistance)
		if len(slowerMoves) == 0 {
			return moves
		}
		moves = slowerMoves
		if r.costMeter.Expired() {
			return moves
		}
	}
}
