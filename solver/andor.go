package solver

import (
	"math"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/lines"
)

// The AND/OR search decides one proposition: the attacker can force a win. It is a depth-first search over the open
// lines, equivalent to alpha-beta with only two values. searchOR searches an OR node, where one winning move is enough,
// and searchAND an AND node, where every move must lose.
//
// Every search function in this file takes a position that is not over, and a discrepancy limit. It returns
//
//	proven     the attacker can force a win. At an OR node, move is a winning move
//	disproven  the attacker cannot, even if it were given a mark on every empty cell outside relevanceZone.
//	           At an AND node, move is a sufficient defence; NoCell means that any move is
//	unknown    the cost limit or the discrepancy limit was reached, which says nothing about the position

// A proofStatus is the truth value of the proposition "the attacker can force a win".
type proofStatus uint8

const (
	unknown proofStatus = iota
	proven
	disproven
)

// An outcome is a proofStatus with the move and the relevance zone that support it. The zero value is unknown.
type outcome[W lines.Words] struct {
	status proofStatus
	// discrepancyLimit is the limit that was insufficient, for an unknown outcome in the transposition table.
	discrepancyLimit discrepancies
	move             int16
	// relevanceZone holds the cells where extra attacker marks could refute the defence.
	relevanceZone lines.Bitboard[W]
}

func provenOutcome[W lines.Words](c game.Cell) outcome[W] {
	return outcome[W]{status: proven, move: int16(c)}
}

func disprovenOutcome[W lines.Words](c game.Cell, relevanceZone lines.Bitboard[W]) outcome[W] {
	return outcome[W]{status: disproven, move: int16(c), relevanceZone: relevanceZone}
}

// discrepancies measure how far the attacker may deviate from the move ordering along one path. Limited discrepancy
// search (Harvey and Ginsberg) finds short wins with well-ordered moves early. Here the first move in the ordering
// costs 1, the second 2, and so on.
type discrepancies int16

const (
	// staticAnalysisOnly is the limit that allows static analysis only: no move is searched.
	staticAnalysisOnly discrepancies = -1
	// quietMovePenalty is the extra cost of an attacking move that threatens no VCF.
	quietMovePenalty   discrepancies = 3
	noDiscrepancyLimit discrepancies = math.MaxInt16 // noDiscrepancyLimit exceeds the total of any search path.
)

// isUnlimited reports whether d derives from noDiscrepancyLimit, which the search decrements like any other limit.
func (d discrepancies) isUnlimited() bool {
	return d > noDiscrepancyLimit/2
}

// noDepthLimit is a limit on the attacker's marks that exceeds the length of any win.
const noDepthLimit = game.MaxCells

// searchOR searches an OR node: the attacker is to move.
func (s *searchState[W]) searchOR(p *lines.Position[W], discrepancyLimit discrepancies) outcome[W] {
	// 1. A threat or a fork decides the position, or forces the move.
	if c := p.Own.Threats().First(); c != game.NoCell {
		return provenOutcome[W](c)
	}
	if threats := p.Opponent.Threats(); !threats.IsEmpty() {
		return s.searchForcedBlock(p, threats, discrepancyLimit)
	}
	if c := p.Own.Forks().First(); c != game.NoCell {
		return provenOutcome[W](c)
	}
	if hasHighPotential(p.Own) {
		return s.searchQuietOR(p, discrepancyLimit)
	}

	// 2. Without a threat or a fork, simplify the position before searching it.
	s.costMeter.Charge(p.LineCount() * s.longLineExtraCost())
	p, twinCells, degrees := removeLinesWithTwinCells(p)
	var nodeOutcome outcome[W]
	if threat, reply := findThreatWithDeadReply(p, degrees); threat != game.NoCell {
		nodeOutcome = s.searchOR(p.AfterMove(threat).AfterMove(reply), discrepancyLimit)
		nodeOutcome.move, nodeOutcome.relevanceZone = int16(threat), nodeOutcome.relevanceZone.With(threat).With(reply)
	} else {
		nodeOutcome = s.searchMakerBreakerFirst(p, discrepancyLimit)
	}
	nodeOutcome.relevanceZone = nodeOutcome.relevanceZone.Or(twinCells)
	return nodeOutcome
}

// searchForcedBlock is searchOR for a position in which the defender has the given threats and the attacker has none.
func (s *searchState[W]) searchForcedBlock(p *lines.Position[W], threats lines.Bitboard[W],
	discrepancyLimit discrepancies) outcome[W] {
	nodeOutcome := outcome[W]{status: disproven} // The attacker cannot block two threats at once.
	if blockingMove := threats.First(); threats.Len() == 1 {
		if discrepancyLimit == staticAnalysisOnly {
			return outcome[W]{}
		}
		// The defender can play its threats in any order, and without the transposition table each order would be
		// searched. The key is complemented to distinguish this AND node from the OR node with the same lines.
		child := p.AfterMove(blockingMove)
		nodeOutcome = s.probeOrSearch(child, ^child.Key(), discrepancyLimit, func(bool) outcome[W] {
			return s.searchAND(child, discrepancyLimit)
		})
		nodeOutcome.move = int16(blockingMove)
	}
	if nodeOutcome.status == disproven {
		// A threat is forcing only if the attacker has no immediate win. So the relevance zone includes the threats,
		// and two cells of each attacker line: then no marks outside the zone can turn one of those lines into a
		// threat.
		nodeOutcome.relevanceZone = nodeOutcome.relevanceZone.Or(threats)
		for i := range p.Own {
			for cells := p.Own[i].Cells; cells.And(nodeOutcome.relevanceZone).Len() < 2; {
				cellOutsideZone := cells.AndNot(nodeOutcome.relevanceZone).First()
				nodeOutcome.relevanceZone = nodeOutcome.relevanceZone.With(cellOutsideZone)
			}
		}
	}
	return nodeOutcome
}

// searchMakerBreakerFirst is searchQuietOR, preceded by a search of the Maker-Breaker game, in which the defender can
// block but never win. A defence that succeeds there also succeeds when the defender has lines of its own, and that
// game is far smaller, since more cells are twins or dominated. But an attacker's win there proves nothing:
// counter-threats may still refute it.
func (s *searchState[W]) searchMakerBreakerFirst(p *lines.Position[W], discrepancyLimit discrepancies) outcome[W] {
	if len(p.Opponent) == 0 {
		return s.searchQuietOR(p, discrepancyLimit)
	}
	makerBreakerLimit := staticAnalysisOnly
	if hasLowPotential(p.Own) {
		makerBreakerLimit = discrepancyLimit
	}
	switch nodeOutcome := s.searchOR(p.WithoutOpponentLines(), makerBreakerLimit); {
	case nodeOutcome.status == disproven:
		return nodeOutcome
	// A search limit that was insufficient for the Maker-Breaker game, in which the defender only blocks, is also
	// insufficient for the full game.
	case nodeOutcome.status == unknown && makerBreakerLimit == discrepancyLimit:
		return nodeOutcome
	}
	return s.searchQuietOR(p, discrepancyLimit)
}

// searchQuietOR is searchOR for a position in which neither side has a threat.
func (s *searchState[W]) searchQuietOR(p *lines.Position[W], discrepancyLimit discrepancies) outcome[W] {
	return s.probeOrSearch(p, p.Key(), discrepancyLimit, func(isFirstVisit bool) outcome[W] {
		if isFirstVisit && len(p.Opponent) == 0 {
			relevanceZone, hasPairing := s.pairingFinder.findPairing(p.Own)
			if s.costMeter.Charge(s.pairingFinder.searchCost); hasPairing {
				return disprovenOutcome(game.NoCell, relevanceZone)
			}
		}
		if discrepancyLimit == staticAnalysisOnly {
			return outcome[W]{}
		}
		return s.searchAttackerMoves(p, discrepancyLimit)
	})
}

// probeOrSearch returns the outcome of searchNode. It uses the transposition table entry if that is decided, or was
// searched with at least discrepancyLimit. Otherwise it calls searchNode and stores the outcome. Every deep recursion
// calls it, so it also counts the nodes and checks the cost limit.
func (s *searchState[W]) probeOrSearch(p *lines.Position[W], key uint64, discrepancyLimit discrepancies,
	searchNode func(isFirstVisit bool) outcome[W]) outcome[W] {
	if !s.visitNode(p.LineCount()) {
		return outcome[W]{}
	}
	initialNodeCount := s.nodeCount
	entry, isHit := s.outcomes.Probe(key)
	if isHit && (entry.status != unknown || entry.discrepancyLimit >= discrepancyLimit) {
		return entry
	}
	nodeOutcome := searchNode(!isHit)
	if nodeOutcome.status != unknown || !s.costMeter.Exhausted() {
		nodeOutcome.discrepancyLimit = discrepancyLimit
		s.outcomes.Store(key, nodeOutcome, s.nodeCount-initialNodeCount, s.outcomeTableBytes())
	}
	return nodeOutcome
}

// searchAttackerMoves is the move loop of searchQuietOR. It ends when one move wins or all moves are refuted.
func (s *searchState[W]) searchAttackerMoves(p *lines.Position[W], discrepancyLimit discrepancies) outcome[W] {
	if c, _ := p.FindVCF(noDepthLimit, &s.costMeter); c != game.NoCell {
		return provenOutcome[W](c)
	}
	var moves movePicker[W]
	moves.init(p, attackerWeights, s.symmetries)
	combinedOutcome := outcome[W]{status: disproven}
	if moves.restrictToDefences(noDepthLimit, &s.costMeter) {
		// Any extra attacker mark might refute the defender's VCF, so the relevance zone is all live cells.
		combinedOutcome.relevanceZone = moves.liveCells
	}
	for c, child := range s.deferBusyMoves(&moves) {
		discrepancyLimit--
		if discrepancyLimit < 0 || s.costMeter.Exhausted() {
			return outcome[W]{}
		}
		switch nodeOutcome := s.searchAND(child, discrepancyLimit); nodeOutcome.status {
		case proven:
			return provenOutcome[W](c)
		case disproven:
			// The defence that refutes the attacker's move c also refutes every move outside its relevance zone: the
			// defender plays as if c had been played.
			moves.remainingMoves = moves.remainingMoves.And(nodeOutcome.relevanceZone)
			combinedOutcome.relevanceZone = combinedOutcome.relevanceZone.Or(nodeOutcome.relevanceZone)
		case unknown:
			combinedOutcome.status = unknown
		}
	}
	combinedOutcome.relevanceZone = combinedOutcome.relevanceZone.Or(moves.pruningRelevanceZone)
	return combinedOutcome
}

// searchAND searches an AND node: the defender is to move.
func (s *searchState[W]) searchAND(p *lines.Position[W], discrepancyLimit discrepancies) outcome[W] {
	if c := p.Own.Threats().First(); c != game.NoCell {
		return disprovenOutcome(c, p.LiveCells())
	}
	switch threats := p.Opponent.Threats(); threats.Len() {
	case 0:
		return s.searchDefenderMoves(p, discrepancyLimit)
	case 1:
		return s.searchDefenderMove(p, threats.First(), discrepancyLimit)
	default:
		return provenOutcome[W](game.NoCell)
	}
}

// searchDefenderMoves is searchAND for a position in which neither side has a threat. It ends at the first move that is
// not proven to lose.
func (s *searchState[W]) searchDefenderMoves(p *lines.Position[W], discrepancyLimit discrepancies) outcome[W] {
	if len(p.Opponent) == 0 {
		return outcome[W]{status: disproven}
	}
	if c, _ := p.FindVCF(noDepthLimit, &s.costMeter); c != game.NoCell {
		return disprovenOutcome(c, p.LiveCells())
	}
	var moves movePicker[W]
	if len(p.Own) > 0 {
		moves.init(p, defenderWeights, s.symmetries)
	} else {
		moves.init(p, makerBreakerDefenderWeights, s.symmetries)
		if discrepancyLimit.isUnlimited() {
			if nodeOutcome := s.findStaticDefence(&moves); nodeOutcome.status == disproven {
				return nodeOutcome
			}
		}
	}

	if !moves.restrictToDefences(noDepthLimit, &s.costMeter) {
		discrepancyLimit -= quietMovePenalty
		if discrepancyLimit < 0 {
			return outcome[W]{}
		}
	}
	for c := range moves.yieldMoves {
		if nodeOutcome := s.searchDefenderMove(p, c, discrepancyLimit); nodeOutcome.status != proven {
			return nodeOutcome
		}
	}
	return provenOutcome[W](game.NoCell)
}

// findStaticDefence tests the highest-scoring moves for one that is a sufficient defence by static analysis alone. That
// avoids searching a move that only ranks higher in the ordering.
func (s *searchState[W]) findStaticDefence(moves *movePicker[W]) outcome[W] {
	const maxCandidates = 8
	for i, candidates := 0, moves.remainingMoves; i < maxCandidates && !candidates.IsEmpty(); i++ {
		c := moves.scores.BestCell(candidates)
		nodeOutcome := s.searchDefenderMove(moves.position, c, staticAnalysisOnly)
		if nodeOutcome.status == disproven {
			return nodeOutcome
		}
		candidates = candidates.Without(c)
	}
	return outcome[W]{}
}

// searchDefenderMove is searchAND restricted to the move c, which must not win immediately.
func (s *searchState[W]) searchDefenderMove(p *lines.Position[W], c game.Cell,
	discrepancyLimit discrepancies) outcome[W] {
	nodeOutcome := s.searchOR(p.AfterMove(c), discrepancyLimit)
	nodeOutcome.move, nodeOutcome.relevanceZone = int16(c), nodeOutcome.relevanceZone.With(c)
	return nodeOutcome
}
