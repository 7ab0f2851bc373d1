package solver

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/lines"
)

// orderingWeights define a move ordering: a cell's score is a weighted sum over the mover's and the opponent's lines
// through it. They affect the speed of a proof, and never its result.
type orderingWeights struct {
	ownLines, opponentLines lines.LineWeights
}

// The attacker prefers the most forcing move, and a Maker-Breaker defender the move on the most lines. The weights were
// tuned on hard 6x6 and four-row positions.
var (
	attackerWeights             = &orderingWeights{lines.GeometricWeights(4, 4), lines.GeometricWeights(1.6, 3.3)}
	defenderWeights             = &orderingWeights{lines.GeometricWeights(7, 3.5), lines.GeometricWeights(2, 2)}
	makerBreakerDefenderWeights = &orderingWeights{opponentLines: lines.GeometricWeights(1, 1.5)}
)

// A movePicker yields the moves of a position in descending order of score. The search requests a move only after all
// earlier ones have failed, so a move that is provably no better than one of those is pruned.
type movePicker[W lines.Words] struct {
	position                  *lines.Position[W]
	symmetries                []game.Mirror
	scores                    lines.CellScores[W]
	liveCells, remainingMoves lines.Bitboard[W]
	// pruningRelevanceZone holds the cells that move pruning relied on, which a relevance zone must include.
	pruningRelevanceZone lines.Bitboard[W]
}

func (mp *movePicker[W]) init(p *lines.Position[W], weights *orderingWeights, symmetries []game.Mirror) {
	mp.position, mp.symmetries, mp.liveCells = p, symmetries, p.LiveCells()
	mp.remainingMoves = mp.liveCells
	mp.scores.AddLines(p.Own, &weights.ownLines)
	mp.scores.AddLines(p.Opponent, &weights.opponentLines)
}

// restrictToDefences reports whether the opponent threatens a VCF of at most maxMarks marks. If so, it removes the
// moves that do not interfere with that VCF, since they lose to it.
func (mp *movePicker[W]) restrictToDefences(maxMarks int, costMeter *limits.Meter) bool {
	vcfMove, defences := mp.position.AfterNullMove().FindVCF(maxMarks, costMeter)
	if vcfMove != game.NoCell {
		mp.remainingMoves = mp.remainingMoves.And(defences)
	}
	return vcfMove != game.NoCell
}

// yieldMoves iterates over mp.remainingMoves. The caller may remove moves from that set during the iteration.
func (mp *movePicker[W]) yieldMoves(yield func(game.Cell) bool) {
	for !mp.remainingMoves.IsEmpty() {
		move := mp.scores.BestCell(mp.remainingMoves)
		failedMoves := mp.liveCells.AndNot(mp.remainingMoves)
		mp.remainingMoves = mp.remainingMoves.Without(move)
		if !mp.isDominated(move, failedMoves) && !mp.isSymmetricDuplicate(move, failedMoves) && !yield(move) {
			return
		}
	}
}

// isDominated reports whether one of failedMoves lies on every line through move, for both sides. That move advanced
// and blocked every line that this one would, so swapping the two cells turns any strategy that succeeds after move
// into one that succeeds after the failed move.
func (mp *movePicker[W]) isDominated(move game.Cell, failedMoves lines.Bitboard[W]) bool {
	dominatingMoves := mp.position.Own.IntersectLinesThrough(move, failedMoves)
	dominatingMoves = mp.position.Opponent.IntersectLinesThrough(move, dominatingMoves)
	if dominatingMoves.IsEmpty() {
		return false
	}
	mp.pruningRelevanceZone = mp.pruningRelevanceZone.With(dominatingMoves.First())
	return true
}

// isSymmetricDuplicate reports whether a symmetry of the position maps move to one of failedMoves.
func (mp *movePicker[W]) isSymmetricDuplicate(move game.Cell, failedMoves lines.Bitboard[W]) bool {
	for _, m := range mp.symmetries {
		symmetricCell := m[move]
		if mp.scores[symmetricCell] == mp.scores[move] && failedMoves.Has(symmetricCell) &&
			mp.hasSymmetricScores(m) && mp.position.IsSymmetric(m) {
			mp.pruningRelevanceZone = mp.liveCells
			return true
		}
	}
	return false
}

// hasSymmetricScores is a cheap necessary condition for symmetry under m, which nearly every asymmetric position fails.
func (mp *movePicker[W]) hasSymmetricScores(m game.Mirror) bool {
	for cell := range mp.liveCells.All {
		if mp.scores[m[cell]] != mp.scores[cell] {
			return false
		}
	}
	return true
}
