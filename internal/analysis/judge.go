package analysis

import (
	"cmp"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/hybrid"
)

// A Judgement is the severity of the error in a move. Its values appear in the JSON output of a review.
type Judgement string

// The judgements, in order of severity.
const (
	JudgementNone    Judgement = ""
	JudgementMistake Judgement = "mistake"
	JudgementBlunder Judgement = "blunder"
)

// The minimum loss of expected score for each judgement.
const (
	mistakeThreshold = 0.25
	blunderThreshold = 0.4
)

// A Review is the moves of a game in playing order, each with its judgement.
type Review []ReviewedMove

// A ReviewedMove is one move of a reviewed game.
type ReviewedMove struct {
	Cell                          game.Cell
	PositionBefore, PositionAfter game.Position
	EvalBefore, EvalAfter         Evaluation
	Judgement                     Judgement

	// Explanation, Alternatives and both variations are set only for a bad move, except that a [Retry] attempt always
	// has an Explanation.
	Explanation          Explanation
	Alternatives         []Explanation // Alternatives are the better moves, the best first.
	AlternativeVariation Variation     // AlternativeVariation starts at PositionBefore with Alternatives[0].
	Refutation           Variation     // Refutation is the opponent's best line from PositionAfter.

	// IsOpeningMark is set for a mark of swap2's opening, which is not judged, because its aim is a level position.
	IsOpeningMark bool
	Choice        *ReviewedChoice // Choice is the swap2 choice that followed this mark, or nil.

	// baselineResult is what another move in this position is judged against: the verified alternative if this move is
	// bad, and otherwise this move.
	baselineResult searchResult
}

// Mover returns the side that played the move.
func (m ReviewedMove) Mover() game.Mark {
	return m.PositionBefore.Turn()
}

// IsBad reports whether the move is a mistake or a blunder.
func (m ReviewedMove) IsBad() bool {
	return m.Judgement != JudgementNone
}

// IsProven reports whether the game result is proven both before and after the move.
func (m ReviewedMove) IsProven() bool {
	return m.EvalBefore.IsProven() && m.EvalAfter.IsProven()
}

// ChangedResult reports whether the move is proven to have given away a win or a draw.
func (m ReviewedMove) ChangedResult() bool {
	return m.IsProven() && m.EvalBefore.Result != m.EvalAfter.Result
}

// AlternativeEval returns the evaluation after the better move that the review verified. The move must be bad.
func (m ReviewedMove) AlternativeEval() Evaluation {
	return m.baselineResult.evalAfterBestMove
}

// judgeAgainst sets m.Judgement and m.EvalBefore by comparing m.EvalAfter with baselineResult, the best known result
// for m.PositionBefore.
//
// It maintains two invariants that keep a review consistent. A position is at least as good as the move played in it,
// so a side never leaves a lost position by its own move. And a position becomes lost, or stops being won, only by a
// bad move.
func (m *ReviewedMove) judgeAgainst(baselineResult searchResult) {
	mover := m.Mover()
	playedScore := max(m.EvalAfter.ExpectedScoreFor(mover), hybrid.MinEstimatedScore)
	m.EvalBefore = estimatedEvaluation(mover,
		max(baselineResult.evalAfterBestMove.ExpectedScoreFor(mover), playedScore))
	if baselineResult.result != game.Unknown {
		m.EvalBefore = provenEvaluation(baselineResult.result)
	}
	switch {
	case baselineResult.isVerifiedAlternative && baselineResult.bestMove == game.NoCell:
		// The played move was the only legal one, so it cannot be a mistake.
	case m.ChangedResult() || m.scoreLoss() >= blunderThreshold:
		m.Judgement = JudgementBlunder
	case m.scoreLoss() >= mistakeThreshold || m.crossesLossThreshold() && m.reducesOddsBeyondNoise() ||
		m.missesImmediateWin():
		m.Judgement = JudgementMistake
	}
	if m.IsBad() {
		m.baselineResult = baselineResult
		return
	}
	m.baselineResult = searchResult{
		result: baselineResult.result, bestMove: m.Cell, evalAfterBestMove: m.EvalAfter,
		costLimit: baselineResult.costLimit,
	}
	// The estimate after the move replaces the estimate before it if a small difference between them crosses the
	// threshold of a lost position, or if both searches evaluated the same move, since the later search is deeper.
	if !m.EvalBefore.IsProven() && (m.crossesLossThreshold() || baselineResult.bestMove == m.Cell) {
		m.EvalBefore = estimatedEvaluation(mover, playedScore)
	}
}

// scoreLoss returns the expected score that the mover lost by the move.
func (m ReviewedMove) scoreLoss() float64 {
	return roundToPercent(m.EvalBefore.ExpectedScoreFor(m.Mover()) - m.EvalAfter.ExpectedScoreFor(m.Mover()))
}

// crossesLossThreshold reports whether the move changes [Evaluation.IsLostFor] for either side.
func (m ReviewedMove) crossesLossThreshold() bool {
	return m.EvalBefore.IsLostFor(game.X) != m.EvalAfter.IsLostFor(game.X) ||
		m.EvalBefore.IsLostFor(game.O) != m.EvalAfter.IsLostFor(game.O)
}

// reducesOddsBeyondNoise reports whether the move reduces the mover's odds by more than the noise in the estimates
// could.
func (m ReviewedMove) reducesOddsBeyondNoise() bool {
	const maxNoiseFactor = 2.5
	moverOdds := func(e Evaluation) float64 {
		return e.ExpectedScoreFor(m.Mover()) / e.ExpectedScoreFor(m.Mover().Other())
	}
	return maxNoiseFactor*moverOdds(m.EvalAfter) < moverOdds(m.EvalBefore)
}

// missesImmediateWin reports whether the mover could have completed a line and did not.
func (m ReviewedMove) missesImmediateWin() bool {
	mover := m.Mover()
	return m.EvalBefore.Result.Winner() == mover && m.PositionAfter.Result().Winner() != mover &&
		m.PositionBefore.Board().Threats(mover) != nil
}

func (r Review) badMoveIndexes() (indexes []int) {
	for i, move := range r {
		if move.IsBad() {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// DecisiveMoveIndex returns the index of the move that decided the game, or -1 if there is none. That is the worst move
// of the side that is behind at the end, among its moves since it last recovered. In a level game it is the worst move
// of either side. Of equally bad moves, the last one is chosen.
func (r Review) DecisiveMoveIndex() int {
	if len(r) == 0 {
		return -1
	}
	const minRecoveryScore = 0.35
	leadingSide, decisiveIndex := r[len(r)-1].EvalAfter.Leader(), -1
	for i, move := range r {
		isMistakeByLeader := move.IsBad() && move.Mover() == leadingSide &&
			!move.EvalAfter.IsLostFor(leadingSide.Other())
		switch {
		case leadingSide != game.Empty && (isMistakeByLeader ||
			move.EvalAfter.ExpectedScoreFor(leadingSide.Other()) >= minRecoveryScore):
			decisiveIndex = -1
		case !move.IsBad() || move.Mover() == leadingSide:
		case decisiveIndex < 0 || move.scoreLoss() >= r[decisiveIndex].scoreLoss():
			decisiveIndex = i
		}
	}
	return decisiveIndex
}

// KeyMoveIndexes returns the indexes of at most three bad moves: the decisive move first, if there is one, and then the
// other moves with the largest score loss, in playing order.
func (r Review) KeyMoveIndexes() (keyIndexes []int) {
	const maxKeyMoves = 3
	decisiveIndex := r.DecisiveMoveIndex()
	if decisiveIndex >= 0 {
		keyIndexes = append(keyIndexes, decisiveIndex)
	}
	otherIndexes := slices.DeleteFunc(r.badMoveIndexes(), func(i int) bool { return i == decisiveIndex })
	slices.SortStableFunc(otherIndexes, func(a, b int) int { return cmp.Compare(r[b].scoreLoss(), r[a].scoreLoss()) })
	otherIndexes = otherIndexes[:min(len(otherIndexes), maxKeyMoves-len(keyIndexes))]
	slices.Sort(otherIndexes)
	return append(keyIndexes, otherIndexes...)
}
