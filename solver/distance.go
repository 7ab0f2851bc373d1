package solver

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/lines"
)

// The distance search is the AND/OR search with a depth limit: it decides whether the attacker can force a win with at
// most maxMarks more marks. Iterative deepening on that limit, in moves.go, gives the distance. The search removes each
// line that needs more marks than remain. It uses no relevance zones, because extra attacker marks would make such
// lines relevant again.
//
// Both functions take a position that is not over, and a maxMarks of at least 1. disproven says nothing about longer
// wins, and unknown means that the cost limit was reached.

// keyWithDepthLimit mixes maxMarks into key, so that each depth limit has its own transposition table entry.
func keyWithDepthLimit(key uint64, maxMarks int) uint64 {
	return key + uint64(maxMarks)*0x9e3779b97f4a7c15
}

// searchDistanceOR searches an OR node: the attacker is to move.
func (s *searchState[W]) searchDistanceOR(p *lines.Position[W], maxMarks int) proofStatus {
	threats := p.Opponent.Threats()
	switch {
	case !p.Own.Threats().IsEmpty():
		return proven
	case maxMarks == 1 || threats.Len() > 1:
		return disproven
	case !threats.IsEmpty():
		return s.searchDistanceAND(p.AfterMove(threats.First()), maxMarks-1)
	case !p.Own.Forks().IsEmpty():
		return proven
	case maxMarks == 2:
		return disproven // A win with two marks needs a fork, because the defender blocks a single threat.
	case !s.visitNode(p.LineCount()):
		return unknown
	}

	p = p.CompletableWithin(maxMarks, maxMarks-1)
	key, initialNodeCount := keyWithDepthLimit(p.Key(), maxMarks), s.nodeCount
	if entry, isHit := s.outcomes.Probe(key); isHit {
		return entry.status
	}
	if c, _ := p.FindVCF(maxMarks, &s.costMeter); c != game.NoCell {
		return proven
	}
	if s.searchOR(p, staticAnalysisOnly).status == disproven {
		return disproven // If the attacker has no forced win at all, it has none within maxMarks.
	}
	var moves movePicker[W]
	moves.init(p, attackerWeights, s.symmetries)
	moves.restrictToDefences(maxMarks-1, &s.costMeter)
	nodeVerdict := disproven
	for c := range moves.yieldMoves {
		nodeVerdict = s.searchDistanceAND(p.AfterMove(c), maxMarks-1)
		if nodeVerdict != disproven {
			break
		}
	}
	if nodeVerdict != unknown {
		s.outcomes.Store(key, outcome[W]{status: nodeVerdict}, s.nodeCount-initialNodeCount, s.outcomeTableBytes())
	}
	return nodeVerdict
}

// searchDistanceAND searches an AND node: the defender is to move.
func (s *searchState[W]) searchDistanceAND(p *lines.Position[W], maxMarks int) proofStatus {
	threats := p.Opponent.Threats()
	switch {
	case !p.Own.Threats().IsEmpty():
		return disproven
	case threats.Len() > 1:
		return proven
	case maxMarks == 1:
		return disproven
	case !threats.IsEmpty():
		return s.searchDistanceOR(p.AfterMove(threats.First()), maxMarks)
	case !s.visitNode(p.LineCount()):
		return unknown
	}

	p = p.CompletableWithin(maxMarks, maxMarks)
	if len(p.Opponent) == 0 {
		return disproven
	}
	var moves movePicker[W]
	moves.init(p, defenderWeights, s.symmetries)
	moves.restrictToDefences(maxMarks, &s.costMeter)
	for c := range moves.yieldMoves {
		if nodeVerdict := s.searchDistanceOR(p.AfterMove(c), maxMarks); nodeVerdict != proven {
			return nodeVerdict
		}
	}
	return proven
}
