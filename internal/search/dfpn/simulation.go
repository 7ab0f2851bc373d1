package dfpn

import (
	"cmp"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/threats"
)

// A simulationSource is a position that was proven earlier and differs from the current one only in the cell of one
// defender mark. Most defences have little effect, so such a position often exists.
//
//	. X X X a      After the defence at a is refuted, the search continues with the defence at b.
//	. . b . .      The source of each position below b is the same position with the mark on a.
//
// If b is outside the relevance zone of the source's win, that win is valid here too and needs no search. Otherwise its
// move is searched first, as in simulation (Kawano, 1996). Deeper wins have smaller zones, so one soon becomes valid.
type simulationSource struct {
	// currentCell is the cell of the differing mark in the current position, or NoCell if this entry is unused.
	currentCell game.Cell
	// sourceCell is the cell of the differing mark in the proven position, or NoCell if the defender passed.
	sourceCell   game.Cell
	hashKeyDelta uint64 // hashKeyDelta is the XOR of the hash keys of the current and the proven position.
}

// A searchPath is the search state that depends on the moves leading to a position.
type searchPath struct {
	key               pathKey
	simulationSources [2]simulationSource // simulationSources is ordered with the most recent first.
}

// withSimulationSource returns the path after the move defence. It adds the position after refutedDefence, an already
// refuted sibling move, as a simulationSource whose wins can be reused.
func (p searchPath) withSimulationSource(b *threats.Board, defence, refutedDefence game.Cell) searchPath {
	copy(p.simulationSources[1:], p.simulationSources[:])
	p.simulationSources[0] = simulationSource{defence, refutedDefence, b.KeyAfter(defence) ^ b.KeyAfter(refutedDefence)}
	return p
}

// probeSimulationSources looks up the simulation sources of an OR node, which are positions that differ from it in one
// defender mark, and removes from p those that are not proven. If a source's win is valid in this position, it returns
// that win and isProven. Otherwise suggestedMove is the move to search first, or NoCell.
func (s *Search) probeSimulationSources(p *searchPath) (simulatedWin provenWin, isProven bool, suggestedMove int16) {
	b, sources := &s.board, p.simulationSources
	p.simulationSources = [len(sources)]simulationSource{}
	provenSources := p.simulationSources[:0]
	for _, source := range sources {
		if source.currentCell == game.NoCell ||
			source.sourceCell != game.NoCell && !b.EmptyCells().Has(source.sourceCell) {
			continue
		}
		entry, isHit := s.probeORNode(b.Key() ^ source.hashKeyDelta)
		if !isHit || entry.proofNumber != 0 {
			continue
		}
		// Removing the defender's mark from sourceCell can only help the attacker, unless that mark created an overline
		// for the defender.
		canRemoveMark := source.sourceCell == game.NoCell || !b.Shape().Exact
		if w := &entry.provenWin; canRemoveMark && !w.relevanceZone[0].Has(source.currentCell) {
			w.relevanceZone.widenForExtraMark(b.CollinearCells(source.currentCell, b.Turn().Other()))
			w.proofNodeID = s.appendProofNode(Branch{Move: source.currentCell, Next: w.proofNodeID, IsSimulated: true,
				SourceCell: source.sourceCell})
			return *w, true, 0
		}
		provenSources = append(provenSources, source)
		suggestedMove = cmp.Or(suggestedMove, entry.move)
	}
	return provenWin{}, false, suggestedMove
}
