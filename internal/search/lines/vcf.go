package lines

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/limits"
)

// FindVCF searches for a victory by continuous fours (VCF) for the side to move, using at most maxMarks of its marks:
// every move is a threat, so every reply is forced. It returns the first move, or NoCell. A reported win is proven;
// NoCell proves nothing. Package threats implements the same search for its own board representation.
//
// The same sequence still wins if the opponent has one extra mark outside relevanceZone. The zone holds the cells that
// the sequence uses, and those that would give the opponent a threat at some point in the sequence.
func (p *Position[W]) FindVCF(maxMarks int, costMeter *limits.Meter) (firstMove game.Cell, relevanceZone Bitboard[W]) {
	if c := p.Own.Threats().First(); c != game.NoCell {
		return c, relevanceZone.With(c).Or(p.Opponent.Threats())
	}
	return p.continueVCF(p.Own.CellsNeedingAtMost(2), maxMarks, costMeter)
}

// continueVCF is FindVCF for a position with no immediate win, with the first move restricted to candidates. Each later
// move must be a threat that the previous move enabled, which avoids searching every permutation of unrelated threats.
func (p *Position[W]) continueVCF(candidates Bitboard[W], maxMarks int,
	costMeter *limits.Meter) (firstMove game.Cell, relevanceZone Bitboard[W]) {
	if maxMarks < 2 || candidates.IsEmpty() || !costMeter.Charge(p.LineCount()) {
		return game.NoCell, relevanceZone
	}
	var deferredThreats Bitboard[W] // deferredThreats are the candidate moves that a forced block has postponed.
	switch forcedBlockMoves := p.Opponent.Threats(); forcedBlockMoves.Len() {
	case 0:
	case 1:
		deferredThreats = candidates.AndNot(forcedBlockMoves)
		candidates = forcedBlockMoves.And(p.Own.CellsNeedingAtMost(2))
	default:
		return game.NoCell, relevanceZone
	}

	if c := p.Own.Forks().And(candidates).First(); c != game.NoCell {
		return c, p.Own.CellsThrough(c, 2).With(c).Or(p.Opponent.CellsNeedingAtMost(2))
	}
	for c := range candidates.All {
		nextThreatMoves := p.Own.CellsThrough(c, 3).Or(deferredThreats)
		if nextThreatMoves.IsEmpty() || maxMarks == 2 {
			continue
		}
		reply := p.Own.CellsThrough(c, 2).First()
		if reply == game.NoCell {
			continue
		}
		nextMove, childZone := p.AfterMove(c).AfterMove(reply).continueVCF(nextThreatMoves.Without(reply),
			maxMarks-1, costMeter)
		if nextMove != game.NoCell {
			return c, childZone.With(c).With(reply).Or(p.Opponent.CellsNeedingAtMost(2))
		}
	}
	return game.NoCell, relevanceZone
}

// SafeForks returns the moves that create two threats and leave the opponent with none. They win on the next move.
func (p *Position[W]) SafeForks() Bitboard[W] {
	switch forcedBlockMoves := p.Opponent.Threats(); forcedBlockMoves.Len() {
	case 0:
		return p.Own.Forks()
	case 1:
		return p.Own.Forks().And(forcedBlockMoves)
	default:
		return Bitboard[W]{}
	}
}
