package botcheck

import (
	"context"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/search/threats"
)

// A Loss is a game that the bot loses.
type Loss struct {
	Side   game.Mark
	Review analysis.Review
	// BlunderIndex is the index of the move after which the bot's position stayed lost.
	BlunderIndex int
	// Tactic is the bot's last missed win or block, or nil.
	Tactic *MissedTactic
}

// A MissedTactic is a move that missed a win in one move, or that failed to block the only threat.
type MissedTactic struct {
	MoveIndex int
	// IsWin is true for a missed win, and false for a missed block.
	IsWin       bool
	CorrectMove game.Cell
	// Line is the line that CorrectMove completes or blocks.
	Line game.Line
}

func analyzeLoss(ctx context.Context, side game.Mark, moves []game.Cell) (*Loss, error) {
	record := game.Record{Shape: game.Classic(), Opener: game.X, Moves: moves}
	review, err := analysis.ReviewGame(ctx, record, analysis.DefaultReviewCost, nil)
	if err != nil {
		return nil, err
	}
	loss := Loss{Side: side, Review: review, Tactic: findMissedTactic(review, side)}
	for i, step := range review {
		if step.ChangedResult() {
			loss.BlunderIndex = i
		}
	}
	// The blunder's explanation cites the principal variation. If this game left that variation, use the generic
	// explanation instead.
	blunder, continuation := &review[loss.BlunderIndex], moves[loss.BlunderIndex+1:]
	explanationMoves := blunder.Explanation.ForcedContinuation()
	if len(continuation) < len(explanationMoves) ||
		!slices.Equal(continuation[:len(explanationMoves)], explanationMoves) {
		blunder.Explanation.Kind, blunder.Refutation = analysis.KindDeepLoss, analysis.Variation{}
	}
	return &loss, nil
}

func findMissedTactic(review analysis.Review, side game.Mark) *MissedTactic {
	var board threats.Board
	for i, step := range slices.Backward(review) {
		board.Load(step.PositionBefore)
		forcedMoves := board.ForcedMoves()
		if step.Mover() != side || forcedMoves == nil {
			continue
		}
		if line, isWin := step.PositionBefore.Board().CheckWin(forcedMoves[0], side); isWin {
			return &MissedTactic{MoveIndex: i, IsWin: true, CorrectMove: forcedMoves[0], Line: line}
		}
		if len(forcedMoves) == 1 && forcedMoves[0] != step.Cell {
			line, _ := step.PositionBefore.Board().CheckWin(forcedMoves[0], side.Other())
			return &MissedTactic{MoveIndex: i, CorrectMove: forcedMoves[0], Line: line}
		}
	}
	return nil
}

// Moves returns the moves of the game in order.
func (l *Loss) Moves() []game.Cell {
	moves := make([]game.Cell, len(l.Review))
	for i, step := range l.Review {
		moves[i] = step.Cell
	}
	return moves
}

// PrimaryMistakeIndex returns the index of the move to fix first: the missed tactic if there is one, or the blunder.
func (l *Loss) PrimaryMistakeIndex() int {
	if l.Tactic != nil {
		return l.Tactic.MoveIndex
	}
	return l.BlunderIndex
}

// Fork returns the index of the opponent's last move before the winning one, and the cells that it threatens.
// In a game with no missed tactic, that move is a fork.
func (l *Loss) Fork() (moveIndex int, threatenedCells []game.Cell) {
	moveIndex = len(l.Review) - 3
	var board threats.Board
	board.Load(l.Review[moveIndex].PositionAfter)
	return moveIndex, board.WinningCells(threats.SideOf(l.Side.Other()))
}
