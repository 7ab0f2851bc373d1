package solver

import (
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/lines"
	"example.com/tictactoe/internal/search/threats"
)

// On an exact shape a side's own mark can be a disadvantage, because it may create an overline. Most of the shortcuts
// in andor.go assume that it cannot; docs/solver.md lists them. It remains true that a mark never helps the other side,
// so:
//
//   - The Maker-Breaker game, with all its shortcuts, still proves draws. An attacker who cannot complete any line
//     cannot complete one of the exact length, and no mark is a disadvantage to a defender who only blocks.
//   - df-pn still proves wins.
//   - All other positions use the plain AND/OR search in this file, on a threats.Board, which excludes fours that would
//     become overlines.

// runExactProofRound is the variant of [rootSearch.runProofRound] for boards on which an overline does not win.
func (r *rootSearch[W]) runExactProofRound(position game.Position, positionBounds *resultBounds,
	costLimit limits.Cost) bool {
	r.loadBoard(position)
	r.costMeter.SetStepLimit(costLimit / 2)
	if positionBounds.moverWins == unknown && positionBounds.opponentWins != proven {
		nodeOutcome := r.searchExactOR(noDepthLimit)
		if positionBounds.moverWins = nodeOutcome.status; nodeOutcome.status == proven {
			positionBounds.move = game.Cell(nodeOutcome.move)
		}
	}
	r.costMeter.SetStepLimit(costLimit / 2)
	if positionBounds.opponentWins == unknown && positionBounds.moverWins != proven {
		nodeOutcome := r.searchExactAND(noDepthLimit)
		if positionBounds.opponentWins = nodeOutcome.status; nodeOutcome.status == disproven {
			positionBounds.move = game.Cell(nodeOutcome.move)
		}
	}
	if !positionBounds.hasResult() {
		r.tryTiling(position, positionBounds)
		r.tryMakerBreaker(position, positionBounds, costLimit)
		r.tryDFPN(position, positionBounds, costLimit)
	}
	return positionBounds.hasResult()
}

// tryMakerBreaker proves that a side cannot win if it cannot complete a line even in the Maker-Breaker game, in which
// its opponent only blocks.
func (r *rootSearch[W]) tryMakerBreaker(position game.Position, positionBounds *resultBounds, costLimit limits.Cost) {
	p := new(lines.Stack[W]).Load(position)
	r.costMeter.SetStepLimit(costLimit)
	if positionBounds.moverWins == unknown && !hasHighPotential(p.Own) &&
		r.searchOR(p.WithoutOpponentLines(), noDiscrepancyLimit).status == disproven {
		positionBounds.moverWins = disproven
	}
	r.costMeter.SetStepLimit(costLimit)
	if positionBounds.opponentWins == unknown && !hasHighPotential(p.Opponent) {
		withoutOwnLines := p.AfterNullMove().WithoutOpponentLines().AfterNullMove()
		if nodeOutcome := r.searchAND(withoutOwnLines, noDiscrepancyLimit); nodeOutcome.status == disproven {
			positionBounds.opponentWins, positionBounds.move = disproven, game.Cell(nodeOutcome.move)
		}
	}
}

// loadBoard loads p into s.board, unless it is already loaded.
func (s *searchState[W]) loadBoard(p game.Position) {
	if s.board == nil {
		s.board = new(threats.Board)
	}
	if s.loadedPosition != p {
		s.board.Load(p)
		s.loadedPosition = p
	}
}

// makeMoveCost is the cost of one move on a threats.Board.
const makeMoveCost = 32

// searchExactOR searches an OR node: it decides whether the side to move can force a win with at most maxMarks marks.
// Like searchExactAND, it searches s.board in place and returns an outcome without a zone.
func (s *searchState[W]) searchExactOR(maxMarks int) outcome[W] {
	b := s.board
	mover, opponent, moves := b.Turn(), b.Turn().Other(), b.EmptyCells()
	switch opponentThreatCount := b.ThreatCount(opponent, threats.MakesFive); {
	case b.ThreatCount(mover, threats.MakesFive) > 0:
		return provenOutcome[W](b.ThreatCells(mover, threats.MakesFive).First())
	case maxMarks == 1 || opponentThreatCount > 1:
		return outcome[W]{status: disproven}
	case opponentThreatCount == 1:
		moves = *b.ThreatCells(opponent, threats.MakesFive)
	case b.ThreatCount(mover, threats.MakesFork) > 0:
		return provenOutcome[W](b.ThreatCells(mover, threats.MakesFork).First())
	case maxMarks == 2 || !b.CanWin(mover):
		return outcome[W]{status: disproven}
	}
	if maxMarks != noDepthLimit {
		maxMarks--
	}
	key, initialNodeCount := keyWithDepthLimit(b.Key(), maxMarks), s.nodeCount
	if entry, isHit := s.outcomes.Probe(key); isHit {
		return entry
	}
	nodeOutcome := s.searchExactMoves(moves, disproven, func() outcome[W] { return s.searchExactAND(maxMarks) })
	if nodeOutcome.status != unknown {
		s.outcomes.Store(key, nodeOutcome, s.nodeCount-initialNodeCount, s.outcomeTableBytes())
	}
	return nodeOutcome
}

// searchExactAND searches an AND node: it decides whether the opponent of the side to move can force a win with at most
// maxMarks marks.
func (s *searchState[W]) searchExactAND(maxMarks int) outcome[W] {
	b := s.board
	mover, opponent, moves := b.Turn(), b.Turn().Other(), b.EmptyCells()
	switch opponentThreatCount := b.ThreatCount(opponent, threats.MakesFive); {
	case b.ThreatCount(mover, threats.MakesFive) > 0:
		return disprovenOutcome(b.ThreatCells(mover, threats.MakesFive).First(), lines.Bitboard[W]{})
	case opponentThreatCount > 1:
		return provenOutcome[W](game.NoCell)
	case opponentThreatCount == 1:
		moves = *b.ThreatCells(opponent, threats.MakesFive)
	case maxMarks > 1 && b.FacesForkThreat():
		moves = b.DefensiveMoves()
	case maxMarks <= 2 || !b.CanWin(opponent):
		return outcome[W]{status: disproven}
	}
	return s.searchExactMoves(moves, proven, func() outcome[W] { return s.searchExactOR(maxMarks) })
}

// searchExactMoves makes each of moves, strongest patterns first, and calls searchChild. It stops at the first
// proofStatus other than defaultVerdict, which it returns if there is none.
func (s *searchState[W]) searchExactMoves(moves threats.Bitboard, defaultVerdict proofStatus,
	searchChild func() outcome[W]) outcome[W] {
	b := s.board
	patternScore := func(c game.Cell) (sum int) {
		patternCodes := b.CodesAt(c)
		for direction := range 4 {
			sum += 1<<patternCodes.ForSide(0).PatternAlong(direction) +
				1<<patternCodes.ForSide(1).PatternAlong(direction)
		}
		return sum
	}
	if !s.visitNode(4 * moves.Len()) {
		return outcome[W]{}
	}
	byScoreDescending := func(a, b game.Cell) int { return patternScore(b) - patternScore(a) }
	for _, c := range slices.SortedFunc(moves.All, byScoreDescending) {
		if !s.costMeter.Charge(makeMoveCost * b.CostFactor()) {
			return outcome[W]{}
		}
		b.MakeMove(c)
		nodeOutcome := searchChild()
		b.UnmakeMove()
		if nodeOutcome.status != defaultVerdict {
			return outcome[W]{status: nodeOutcome.status, move: int16(c)}
		}
	}
	return outcome[W]{status: defaultVerdict}
}

// searchExactDistance is the distance search for boards on which an overline does not win. It decides whether, after
// move, winner can force a win with at most maxMarks marks.
func (r *rootSearch[W]) searchExactDistance(move game.Cell, winner game.Mark, maxMarks int) proofStatus {
	r.loadBoard(r.position)
	r.board.MakeMove(move)
	defer r.board.UnmakeMove()
	if winner == r.position.Turn() {
		return r.searchExactAND(maxMarks).status
	}
	return r.searchExactOR(maxMarks).status
}
