package dfpn

import (
	"math"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/threats"
)

// searchOR searches an OR node. One winning move is enough, so its proof number is approximately the minimum of its
// children's.
func (s *Search) searchOR(threshold ProofNumber, path searchPath) nodeResult {
	b := &s.board
	mover, opponent := b.Turn(), b.Turn().Other()
	switch {
	case b.ThreatCount(mover, threats.MakesFive) > 0:
		winningMove := b.ThreatCells(mover, threats.MakesFive).First()
		return nodeResult{provenWin: s.prependMove(winningMove, provenWin{proofNodeID: NoProofNode})}
	case b.ThreatCount(opponent, threats.MakesFive) > 1:
		return nodeResult{proofNumber: infinity}
	}
	entry, isHit := s.probeORNode(b.Key())
	if isHit && (entry.proofNumber == 0 || entry.proofNumber == infinity) {
		return entry
	}
	simulatedWin, isProven, suggestedMove := s.probeSimulationSources(&path)
	if isProven {
		return s.storeWin(simulatedWin, s.nodeCount)
	}

	firstChildIndex := len(s.children)
	defer func() { s.children = s.children[:firstChildIndex] }()
	s.expandAttacks(threshold, path.key, suggestedMove, isHit && !entry.isWinEvicted)
	return s.searchAttackerMoves(s.children[firstChildIndex:], threshold, path)
}

// searchAttackerMoves is the move loop of searchOR.
func (s *Search) searchAttackerMoves(moves []childEntry, threshold ProofNumber, path searchPath) nodeResult {
	b, initialNodeCount := &s.board, s.nodeCount
	isForced := b.ThreatCount(b.Turn().Other(), threats.MakesFive) == 1
	for len(moves) > 0 {
		bestChild, secondBestProofNumber := selectMostProvingChild(moves)
		penalty := failurePenalty(moves, bestChild.proofNumber)
		proofNumber := min(bestChild.proofNumber*bestChild.policyFactor+penalty, infinity)
		if bestChild.proofNumber != 0 && (proofNumber >= threshold || !s.visitNode()) {
			return s.storeProofNumber(proofNumber, initialNodeCount)
		}
		childPath := path
		if !isForced {
			childPath.key = path.key.withAttack(bestChild.cell)
		}
		// Search the best child until the second best is clearly better, or this node reaches its own threshold.
		childThreshold := min(threshold-penalty, secondBestProofNumber*onePlusEpsilon) / bestChild.policyFactor
		b.MakeMove(bestChild.cell)
		childNode := s.searchAND(max(childThreshold, bestChild.proofNumber*minThresholdRatio), childPath)
		b.UnmakeMove()
		bestChild.proofNumber, bestChild.isSearched = childNode.proofNumber, true
		if childNode.proofNumber == 0 {
			if killerMove := int16(bestChild.cell); !isForced {
				*s.killerTableEntry(path.key) = killerMove
				*s.killerTableEntry(path.key.withLastDefence(b.RecentMove(0))) = killerMove
			}
			return s.storeWin(s.prependMove(bestChild.cell, childNode.provenWin), initialNodeCount)
		}
	}
	return s.storeProofNumber(infinity, initialNodeCount)
}

// prependMove returns the win that consists of c followed by childWin. If c ends the game, childWin has 0 plies.
func (s *Search) prependMove(c game.Cell, childWin provenWin) provenWin {
	childWin.relevanceZone.addRequiredCells(threats.Bitboard{}.With(c))
	return provenWin{childWin.relevanceZone, s.appendProofNode(Branch{Move: c, Next: childWin.proofNodeID}),
		int16(c), childWin.plies + 1}
}

// selectMostProvingChild returns the child with the lowest product of proofNumber and policyFactor, and the second
// lowest product.
func selectMostProvingChild(moves []childEntry) (bestChild *childEntry, secondBestProofNumber ProofNumber) {
	lowestProofNumber := ProofNumber(math.MaxFloat32)
	bestChild, secondBestProofNumber = &moves[0], infinity
	for i := range moves {
		weightedProofNumber := moves[i].proofNumber * moves[i].policyFactor
		if weightedProofNumber < lowestProofNumber {
			secondBestProofNumber = min(secondBestProofNumber, lowestProofNumber)
			bestChild, lowestProofNumber = &moves[i], weightedProofNumber
		} else if weightedProofNumber < secondBestProofNumber {
			secondBestProofNumber = weightedProofNumber
		}
	}
	return bestChild, secondBestProofNumber
}

// failurePenalty returns the term that an OR node adds to its best child's proof number. It grows with each move that
// was searched without success, so that the search eventually leaves a node that has many moves and no win.
func failurePenalty(moves []childEntry, lowestProofNumber ProofNumber) ProofNumber {
	penalty := ProofNumber(1)
	for i := range moves {
		if moves[i].isSearched {
			penalty += failurePenaltyWeight * min(moves[i].proofNumber, lowestProofNumber)
		}
	}
	return penalty
}

// expandAttacks appends the attacker's moves to s.children: a forced block, the first move of a VCF, or else all
// plausible moves. suggestedMove is the move that won in a similar, proven position.
//
// isRevisit means that this node was searched before, so it is known to have no VCF, and the table has the proof
// numbers of the moves that were searched. On a first visit the table has too few children to be worth probing.
func (s *Search) expandAttacks(threshold ProofNumber, key pathKey, suggestedMove int16, isRevisit bool) {
	b := &s.board
	mover := b.Turn()
	// addChild reports whether the move's proof number exceeds threshold by too much for it to be searched now.
	addChild := func(c game.Cell, estimate ProofNumber, policyFactor float32) (isFarAboveThreshold bool) {
		move := childEntry{cell: c, proofNumber: estimate, policyFactor: policyFactor}
		isFarAboveThreshold = estimate*policyFactor >= 4*threshold
		if isRevisit && !isFarAboveThreshold {
			if storedProofNumber, isHit := s.probeProofNumber(b.KeyAfter(c)); isHit {
				move.proofNumber, move.isSearched = storedProofNumber, true
			}
		}
		s.children = append(s.children, move)
		return isFarAboveThreshold
	}
	if blockingMove := b.ThreatCells(mover.Other(), threats.MakesFive).First(); blockingMove != game.NoCell {
		addChild(blockingMove, forcedMoveProofNumber, 1)
		return
	}
	if !isRevisit || b.ThreatCount(mover, threats.MakesFork) > 0 {
		if c := s.findVCF(); c != game.NoCell {
			addChild(c, 0, 1) // A proof number of 0 makes the search follow the VCF immediately and record its proof.
			return
		}
	}

	cells := s.removeSymmetricMoves(engine.CandidateMoves(b))
	if shape := b.Shape(); b.EmptyCells().Len() == shape.Cells() {
		cells = cells.With(shape.Centre())
	}
	s.scoredMoves = s.evaluator.ScoreMoves(s.scoredMoves[:0], b, cells)
	if len(s.scoredMoves) == 0 {
		return
	}
	bestMove := engine.PickBestMove(s.scoredMoves)
	evalFactor, maxLogitGap := fastExp(-attackEvalWeight*s.evaluateLogOdds()), float32(maxQuietMoveLogitGap)
	counterMove, killerMove := *s.killerTableEntry(key.withLastDefence(b.RecentMove(0))), *s.killerTableEntry(key)
	for _, m := range s.scoredMoves {
		c, logitGap := game.Cell(m.Cell), m.LogitGap(bestMove)
		threat, estimate := b.ThreatAt(c, mover), ProofNumber(quietMoveProofNumber)
		switch {
		case m.Cell == suggestedMove:
			addChild(c, simulationProofNumber, 1)
			continue
		case m.Cell == counterMove:
			addChild(c, killerProofNumber, 1)
			continue
		case m.Cell == killerMove:
			addChild(c, 2*killerProofNumber, 1)
			continue
		case threat >= threats.MakesFour:
			estimate = fourThreatProofNumber
		case threat >= threats.MakesThree:
			estimate = threeThreatProofNumber
		case logitGap > maxLogitGap && b.Ply() > 0:
			continue
		}
		if b.Ply() == 0 {
			estimate /= rootProofNumberDivisor
		}
		saturatedLogitGap := logitGap / (1 + logitGap/logitGapSaturation)
		estimate = minInitialProofNumber + estimate*evalFactor*fastExp(initialPolicyWeight*saturatedLogitGap)
		isFarAboveThreshold := addChild(c, estimate, fastExp(attackPolicyWeight*saturatedLogitGap))
		if isFarAboveThreshold && threat == threats.NoThreat {
			// Skip quiet moves with a lower policy logit, since their estimated proof numbers are even higher.
			maxLogitGap = logitGap
		}
	}
}
