package analysis

import (
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/threats"
	"example.com/tictactoe/solver"
)

// An ExplanationKind classifies a move by its most important consequence.
type ExplanationKind int

// A move has the first kind that applies. Each comment names the fields of [Explanation] that the kind sets.
const (
	// KindImmediateWin is a move that completes WinningLine.
	KindImmediateWin ExplanationKind = iota
	// KindAllowsWin is a move that lets the opponent complete WinningLine at KeyCell.
	KindAllowsWin
	// KindFork is a move that threatens to win on two or more ThreatCells.
	KindFork
	// KindForcesOpponentFork is a threat whose forced block at KeyCell is a fork on ThreatCells.
	KindForcesOpponentFork
	// KindAllowsFork is a move that lets the opponent fork at KeyCell, threatening ThreatCells.
	KindAllowsFork
	// KindAllowsThreatThenFork is a move that lets the opponent make a threat at KeyCell, and fork at ForkCell after
	// the forced block at ReplyCell.
	KindAllowsThreatThenFork
	// KindDeepLoss is a move that is proven to lose to a longer sequence than the kinds above cover.
	KindDeepLoss
	// KindForcingWin is a winning move that forces a block at KeyCell. ForkCell is the fork that follows, if any.
	KindForcingWin
	// KindQuietWin is a winning move that makes no immediate threat.
	KindQuietWin
	// KindMissesWin is a move that passes up an immediate win at KeyCell. If KeyCell is NoCell, it passes up a longer
	// win, such as WinningAlternative.
	KindMissesWin
	// KindBlock is a move that only blocks BlockedLine.
	KindBlock
	// KindPreventsFork is a move that leaves the opponent no fork. Before it, KeyCell was a fork on ThreatCells.
	KindPreventsFork
	// KindDelaysFork is a single threat, on ThreatCells, that postpones the opponent's fork at KeyCell. ReplyCell is
	// the cell that the opponent's block threatens, if any.
	KindDelaysFork
	// KindHoldsDraw is a move that is proven to draw.
	KindHoldsDraw
	// KindUnproven is a move with no proven result, of which only the Effects are known.
	KindUnproven
)

// An Explanation holds the value of one move and the tactical facts behind that value.
// A cell field that its Kind does not set is NoCell.
type Explanation struct {
	solver.Value
	Effects
	Kind  ExplanationKind
	Mover game.Mark
	// EstimatedScore is the mover's expected score, or nil if the move is proven or was not estimated.
	EstimatedScore *float64
	// BlockedLine is the opponent's immediate threat that the move blocks. Its Len is 0 if there is none.
	BlockedLine    game.Line
	IsFarFromMarks bool // IsFarFromMarks means that no mark is near the cell.

	// Only [Analyzer.Analyze] sets EstimatedLine and EstimatedDepth, together with EstimatedScore.
	EstimatedLine  []game.Cell // EstimatedLine is this move, followed by the replies that the engine expects.
	EstimatedDepth int         // EstimatedDepth is the depth of the engine's search, in plies.

	// LeadsToVCF is set for KindForcingWin and KindDeepLoss if the winner has a win by continuous fours.
	LeadsToVCF bool
	// AllowsFourThree is set for KindAllowsThreatThenFork if the opponent's move on KeyCell makes a four and an open
	// three.
	AllowsFourThree bool

	WinningLine                  game.Line
	ThreatCells                  []game.Cell
	KeyCell, ReplyCell, ForkCell game.Cell
	// WinningAlternative is the fastest win among the moves that were explained together, or NoCell.
	WinningAlternative game.Cell
}

// ForcedContinuation returns the moves of both sides that follow this one in the forced win that e describes,
// or nil if e describes none.
func (e Explanation) ForcedContinuation() []game.Cell {
	switch e.Kind {
	case KindAllowsWin, KindForcesOpponentFork, KindAllowsFork, KindAllowsThreatThenFork, KindForcingWin:
		isUnset := func(c game.Cell) bool { return c == game.NoCell }
		return slices.DeleteFunc([]game.Cell{e.KeyCell, e.ReplyCell, e.ForkCell}, isUnset)
	default:
		return nil
	}
}

// MovesToWin returns the number of marks that the winner still places, or 0 if the distance is unknown.
func (e Explanation) MovesToWin() int {
	return (e.Plies + 1) / 2
}

// An Explainer computes the explanations of moves. The zero value is ready to use.
type Explainer struct {
	threatBoard threats.Board
}

// Explain returns an explanation for each of moves, which must be legal in p. positionResult is the result of p with
// best play, or Unknown.
func (x *Explainer) Explain(p game.Position, positionResult game.Result, moves ...solver.Value) []Explanation {
	if len(moves) == 0 {
		return nil
	}
	b := &x.threatBoard
	b.Load(p)
	moverWinningCells, opponentForkCells := b.WinningCells(b.Turn()), b.ForkCells(b.Turn().Other())
	explanations := make([]Explanation, len(moves))
	for i, move := range moves {
		e := &explanations[i]
		e.Value, e.Mover, e.IsFarFromMarks = move, p.Turn(), !b.NearbyCells().Has(move.Cell)
		e.BlockedLine, _ = p.Board().CheckWin(move.Cell, e.Mover.Other())
		if line, isWin := p.Board().CheckWin(move.Cell, e.Mover); isWin {
			e.Kind, e.WinningLine = KindImmediateWin, line
			continue
		}
		e.Effects = computeEffects(p, b, move.Cell)
		b.MakeMove(move.Cell)
		if !e.classifyByTactics(p.Board(), b, moverWinningCells) {
			e.classifyByResult(b, moverWinningCells, opponentForkCells, positionResult)
		}
		e.classifyGomokuWin(p.Board(), b)
		b.UnmakeMove()
		if e.Kind == KindPreventsFork {
			e.ThreatCells = b.WinningCellsAfter(e.KeyCell, b.Turn().Other())
		}
	}
	if bestMove := slices.MinFunc(explanations, compareBestFirst); bestMove.Result.Winner() == p.Turn() {
		for i := range explanations {
			explanations[i].WinningAlternative = bestMove.Cell
		}
	}
	return explanations
}

// classifyGomokuWin sets e.OpponentOpenThree, e.AllowsFourThree or e.LeadsToVCF, depending on e.Kind, to identify the
// gomoku pattern of the forced win. b holds the position after the move.
func (e *Explanation) classifyGomokuWin(boardBefore game.Board, b *threats.Board) {
	switch opponent := e.Mover.Other(); e.Kind {
	case KindAllowsFork: // The move may have blocked a different open three from the one with which the opponent wins.
		e.OpponentOpenThree = findOpenThree(boardBefore.Place(e.Cell, e.Mover), e.KeyCell, opponent)
	case KindAllowsThreatThenFork:
		patterns := b.CodesAt(e.KeyCell).ForSide(b.Turn())
		opponentThreatEffects := computeOwnEffects(boardBefore.Place(e.Cell, e.Mover), patterns, e.KeyCell, opponent)
		e.AllowsFourThree = opponentThreatEffects.MakesFourThree()
	case KindDeepLoss:
		e.LeadsToVCF = hasVCF(b, e.Plies-1)
	case KindForcingWin:
		b.MakeMove(e.KeyCell)
		e.LeadsToVCF = hasVCF(b, e.Plies-2)
		b.UnmakeMove()
	default:
	}
}

// classifyByTactics sets e.Kind if the move allows an immediate win or leads to a fork by either side, and reports
// whether it did. b holds the position after the move. moverWinningCells are the mover's winning cells before the move.
func (e *Explanation) classifyByTactics(boardBefore game.Board, b *threats.Board, moverWinningCells []game.Cell) bool {
	opponent := b.Turn()
	moverThreats := b.WinningCells(opponent.Other())
	switch opponentWin, opponentFork := firstOrNoCell(b.WinningCells(opponent)), b.SafeFork(); {
	case opponentWin != game.NoCell:
		e.Kind, e.KeyCell = KindAllowsWin, opponentWin
		e.WinningLine, _ = boardBefore.CheckWin(opponentWin, e.Mover.Other())
	case len(moverThreats) > 1 && moverWinningCells == nil:
		e.Kind, e.ThreatCells = KindFork, moverThreats
	case opponentFork != game.NoCell:
		e.Kind, e.KeyCell, e.ThreatCells = KindAllowsFork, opponentFork, b.WinningCellsAfter(opponentFork, opponent)
		if moverThreats != nil {
			e.Kind = KindForcesOpponentFork
		}
	default:
		return false
	}
	return true
}

// classifyByResult sets e.Kind from the proven result of the move and from the threats that the move prevents. b holds
// the position after the move. moverWinningCells and opponentForkCells are the winning and forking cells before the
// move.
func (e *Explanation) classifyByResult(b *threats.Board, moverWinningCells, opponentForkCells []game.Cell,
	positionResult game.Result,
) {
	opponent := b.Turn()
	moverThreats, winner := b.WinningCells(opponent.Other()), e.Result.Winner()
	switch {
	case winner == e.Mover.Other():
		e.classifyLoss(b)
	case moverWinningCells != nil:
		e.Kind, e.KeyCell = KindMissesWin, moverWinningCells[0]
	case winner == e.Mover && moverThreats != nil:
		e.Kind, e.KeyCell, e.ForkCell = KindForcingWin, moverThreats[0], findForkAfterBlock(b, moverThreats[0])
	case winner == e.Mover:
		e.Kind = KindQuietWin
	case positionResult.Winner() == e.Mover && e.Result == game.Draw:
		e.Kind = KindMissesWin
	case e.BlockedLine.Len > 0:
		e.Kind = KindBlock
	case e.PreventsAllForks && slices.Contains(opponentForkCells, e.Cell):
		e.Kind, e.KeyCell = KindPreventsFork, e.Cell
	case e.PreventsAllForks:
		e.Kind, e.KeyCell = KindPreventsFork, opponentForkCells[0]
	case opponentForkCells != nil:
		e.Kind, e.KeyCell, e.ThreatCells = KindDelaysFork, firstOrNoCell(b.ForkCells(opponent)), moverThreats
		e.ReplyCell = firstOrNoCell(b.WinningCellsAfter(moverThreats[0], opponent))
	case e.Result == game.Draw:
		e.Kind = KindHoldsDraw
	default:
		e.Kind = KindUnproven
	}
}

// classifyLoss sets e.Kind for a losing move. It looks for the most common pattern, in which the opponent makes a
// threat and forks after the forced block. b holds the position after the move.
func (e *Explanation) classifyLoss(b *threats.Board) {
	e.Kind = KindDeepLoss
	opponent := b.Turn()
	for threatCell := range b.FourCells(opponent).All {
		b.MakeMove(threatCell)
		blockCell, forkCell := firstOrNoCell(b.WinningCells(opponent)), game.NoCell
		if b.WinningCells(opponent.Other()) == nil { // A mover that has a winning cell would win instead of blocking.
			forkCell = findForkAfterBlock(b, blockCell)
		}
		b.UnmakeMove()
		if forkCell != game.NoCell {
			e.Kind, e.KeyCell, e.ReplyCell, e.ForkCell = KindAllowsThreatThenFork, threatCell, blockCell, forkCell
			return
		}
	}
}

// findForkAfterBlock returns a winning fork for the attacker after the side to move plays blockCell, or NoCell.
func findForkAfterBlock(b *threats.Board, blockCell game.Cell) game.Cell {
	b.MakeMove(blockCell)
	defer b.UnmakeMove()
	return b.SafeFork()
}

func firstOrNoCell(cells []game.Cell) game.Cell {
	if len(cells) == 0 {
		return game.NoCell
	}
	return cells[0]
}
