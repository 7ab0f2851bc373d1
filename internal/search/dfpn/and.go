package dfpn

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/threats"
)

// An andNode is the state of an incomplete proof that every defender move loses.
type andNode struct {
	unrefutedMoves threats.Bitboard
	relevanceZone  relevanceZone
	move           game.Cell // move is the defence with the longest refutation so far.
	plies          int16

	// simulationSourceMove is the already refuted defence whose refutation is reused for the other defences (see
	// simulationSource). It is the null move, or else the latest refuted defence that made no four.
	simulationSourceMove game.Cell
	hasSimulationSource  bool

	branches []Branch // branches records the refuted defences, if Tables.Proof is set.
}

// searchAND searches an AND node. Every move must lose, so its proof number is the sum of its children's.
func (s *Search) searchAND(threshold ProofNumber, path searchPath) nodeResult {
	b := &s.board
	mover, opponent := b.Turn(), b.Turn().Other()
	if b.ThreatCount(mover, threats.MakesFive) > 0 || b.EmptyCells().IsEmpty() {
		return nodeResult{proofNumber: infinity}
	}
	storedProofNumber, isHit := s.probeProofNumber(b.Key())
	if storedProofNumber == infinity {
		return nodeResult{proofNumber: infinity}
	}
	initialNodeCount := s.nodeCount
	winningCells, forkCells := *b.ThreatCells(opponent, threats.MakesFive), *b.ThreatCells(opponent, threats.MakesFork)
	if !isHit && winningCells.IsEmpty() && s.findVCF() != game.NoCell {
		return s.storeProofNumber(infinity, initialNodeCount)
	}

	// 1. Find the relevant defences: the block of a four, the defences against an open three, or the relevance zone of
	// the win after a null move.
	var state andNode
	switch {
	case !winningCells.IsEmpty():
		state.move, state.plies = winningCells.First(), 2
		if winningCells.Len() == 1 {
			state.unrefutedMoves = winningCells
		}
		state.relevanceZone.addRequiredCells(winningCells)
	case !forkCells.IsEmpty():
		state.unrefutedMoves, state.move, state.plies = b.DefensiveMoves(), forkCells.First(), 4
	default:
		if proofNumber := s.searchNullMove(&state, threshold, path); proofNumber != 0 {
			return s.storeProofNumber(proofNumber, initialNodeCount)
		}
	}
	if distinctMoves := s.removeSymmetricMoves(state.unrefutedMoves); distinctMoves != state.unrefutedMoves {
		state.unrefutedMoves = distinctMoves
		// Any extra mark would break the symmetry, so the relevance zone includes every empty cell.
		state.relevanceZone.addRequiredCells(b.EmptyCells())
	}

	// 2. Refute each of the relevant defences.
	if proofNumber := s.searchDefenderMoves(&state, threshold, path); proofNumber != 0 {
		return s.storeProofNumber(proofNumber, initialNodeCount)
	}

	// 3. Complete the relevance zone. With extra marks the defender might be able to make a four here, which would be
	// one more move to refute.
	counterThreatCells := counterThreatZone(b)
	state.relevanceZone.union(&counterThreatCells)
	if winningCells.IsEmpty() && !forkCells.IsEmpty() {
		// The defender's unsearched moves lose to the attacker's fork. So the relevance zone includes the fork's cells,
		// and the cells where extra defender marks could combine with such a move to make a four.
		state.relevanceZone.unionShifted(&counterThreatCells, b.EmptyCells())
		for c := range forkCells.All {
			state.relevanceZone.addRequiredCells(b.RequiredCells(c, opponent))
		}
	}
	s.storeProofNumber(0, initialNodeCount)
	proofNodeID := s.appendProofNode(state.branches...)
	return nodeResult{provenWin: provenWin{state.relevanceZone, proofNodeID, int16(state.move), state.plies}}
}

// searchNullMove searches a pass by the defender. If the attacker wins after the pass, it also wins after any move
// outside that win's relevance zone, so only the moves inside the zone remain unrefuted. It returns the scaled proof
// number of the win after the pass, which is 0 once that is proven.
func (s *Search) searchNullMove(state *andNode, threshold ProofNumber, path searchPath) ProofNumber {
	b, costFactor := &s.board, 1+nullMoveCostFactor*fastExp(nullMoveEvalWeight*s.evaluateLogOdds())
	b.MakeMove(game.NoCell)
	nullMoveNode := s.searchOR(threshold/costFactor, path)
	b.UnmakeMove()
	if nullMoveNode.proofNumber != 0 {
		// The factor 1.001 keeps rounding errors from taking the proof number below threshold.
		return min(nullMoveNode.proofNumber*costFactor*1.001, infinity)
	}
	state.hasSimulationSource = true
	state.unrefutedMoves = nullMoveNode.relevanceZone[0].And(b.EmptyCells())
	state.move, state.plies = game.Cell(nullMoveNode.move), nullMoveNode.plies+1
	if state.unrefutedMoves != b.EmptyCells() {
		s.recordBranch(state, game.NoCell, &nullMoveNode.provenWin, true)
		state.relevanceZone.unionShifted(&nullMoveNode.relevanceZone, b.EmptyCells())
	}
	return 0
}

// searchDefenderMoves refutes state.unrefutedMoves, highest proof number first, since that move is the most likely to
// show that the attack fails. It returns the proof number of the remaining moves, which is 0 once all are refuted.
func (s *Search) searchDefenderMoves(state *andNode, threshold ProofNumber, path searchPath) ProofNumber {
	b, firstChildIndex := &s.board, len(s.children)
	defer func() { s.children = s.children[:firstChildIndex] }()
	s.expandDefences(state)
	busyCounters := s.busyCounters
	if state.unrefutedMoves.Len() == 1 {
		busyCounters = nil // A single move cannot be divided among workers.
	}
	for moves := s.children[firstChildIndex:]; !state.unrefutedMoves.IsEmpty(); {
		var selectedChild *childEntry
		var proofNumberSum, maxPriority ProofNumber
		for i := range moves {
			if m := &moves[i]; state.unrefutedMoves.Has(m.cell) {
				priority := m.proofNumber
				if busyCounters.IsBusy(b.KeyAfter(m.cell)) {
					priority /= 1000 // Another worker is searching this child, so defer it.
				}
				proofNumberSum += m.proofNumber
				if selectedChild == nil || priority > maxPriority {
					selectedChild, maxPriority = m, priority
				}
			}
		}
		// If only one defence remains and its proof number is low, it is searched once even if that exceeds threshold.
		isLowCostForcedMove := state.unrefutedMoves.Len() == 1 && selectedChild.proofNumber <= 1+defenceProofNumber
		if proofNumberSum >= threshold && !isLowCostForcedMove || !s.visitNode() {
			return min(proofNumberSum, infinity)
		}
		childPath := path
		if state.hasSimulationSource {
			childPath = path.withSimulationSource(b, selectedChild.cell, state.simulationSourceMove)
		}
		childThreshold := max(selectedChild.proofNumber*minThresholdRatio,
			threshold-(proofNumberSum-selectedChild.proofNumber))
		b.MakeMove(selectedChild.cell)
		busyCounters.Add(b.Key(), 1)
		childNode := s.searchOR(childThreshold, childPath)
		busyCounters.Add(b.Key(), -1)
		b.UnmakeMove()
		selectedChild.proofNumber = childNode.proofNumber
		if childNode.proofNumber == 0 {
			s.addRefutation(state, selectedChild.cell, &childNode.provenWin)
		} else if proofNumberSum >= threshold {
			// The only defence was searched once despite exceeding threshold, and is not searched again.
			return childNode.proofNumber
		}
	}
	return 0
}

// expandDefences appends the defender's unrefuted moves to s.children, except those whose refutation is in the table.
func (s *Search) expandDefences(state *andNode) {
	b, eval := &s.board, float32(0)
	s.scoredMoves = s.scoredMoves[:0]
	if state.unrefutedMoves.Len() > 1 {
		s.scoredMoves = s.evaluator.ScoreMoves(s.scoredMoves, b, state.unrefutedMoves)
		engine.PickBestMove(s.scoredMoves)
		eval = defenceEvalWeight * s.evaluateLogOdds()
	} else if onlyMove := state.unrefutedMoves.First(); onlyMove != game.NoCell {
		s.scoredMoves = append(s.scoredMoves, engine.ScoredMove{Cell: int16(onlyMove)})
	}
	for _, m := range s.scoredMoves {
		c := game.Cell(m.Cell)
		entry, isHit := s.probeORNode(b.KeyAfter(c))
		if !isHit {
			logitGap := m.LogitGap(s.scoredMoves[0])
			entry.proofNumber = minInitialProofNumber + defenceProofNumber*fastExp(eval-defencePolicyWeight*logitGap)
		} else if entry.proofNumber == 0 {
			s.addRefutation(state, c, &entry.provenWin)
			continue
		}
		s.children = append(s.children, childEntry{cell: c, proofNumber: entry.proofNumber})
	}
}

// addRefutation updates state with win, the refutation of the defence c.
func (s *Search) addRefutation(state *andNode, c game.Cell, win *provenWin) {
	z := &win.relevanceZone
	state.relevanceZone.union(z)
	isSourceNullMove := state.hasSimulationSource && state.simulationSourceMove == game.NoCell
	if !isSourceNullMove && s.board.ThreatAt(c, s.board.Turn()) < threats.MakesFour {
		state.simulationSourceMove, state.hasSimulationSource = c, true
	}
	if win.plies+1 >= state.plies {
		state.move, state.plies = c, win.plies+1
	}
	// The attacker's win after the defence c would survive a second defender mark outside its relevance zone, so it
	// also refutes a defence on that second cell alone. Relying on this widens the AND node's zone, which is not
	// worthwhile for only a few moves. It is unsound on an exact shape, where the mark on c may have turned one of the
	// defender's own lines into an overline.
	const maxMovesToSearch = 4
	state.unrefutedMoves = state.unrefutedMoves.Without(c)
	refutesOutsideZone := state.unrefutedMoves.AndNot(z[0]).Len() > maxMovesToSearch && !s.board.Shape().Exact
	s.recordBranch(state, c, win, refutesOutsideZone)
	if refutesOutsideZone {
		state.unrefutedMoves = state.unrefutedMoves.And(z[0])
		state.relevanceZone.unionShifted(z, s.board.EmptyCells())
	}
}
