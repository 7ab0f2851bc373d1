package tournament

import (
	"cmp"
	"context"
	"errors"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/swap2"
)

// A Game is one finished game of a match.
type Game struct {
	game.Record
	// Header has the choices of swap2, the clocks, and the result of a game that ended on time or by agreement.
	Header          gametree.Header
	Number          int    // Number is the 1-based number of the game in the whole match.
	PlayerIndexes   [2]int // PlayerIndexes are the two players' indexes in Match.Players.
	FirstMoverIndex int    // FirstMoverIndex is the index in PlayerIndexes of the player who placed the first mark.
	Winner          int    // Winner is the index in PlayerIndexes of the winner, or -1 for a draw.

	Fault             *runner.Fault // Fault is nil unless the loser forfeited.
	LoserDisqualified bool          // LoserDisqualified means that the loser also forfeits all its other games.

	pairingIndex, openingIndex, openingMoveCount int
}

const noWinner = -1

// IndexOfSide returns the index in g.PlayerIndexes of the player who has side.
func (g *Game) IndexOfSide(side game.Mark) int {
	if (side == game.X) != g.Header.Swap2.AreSidesSwapped() {
		return g.FirstMoverIndex
	}
	return 1 - g.FirstMoverIndex
}

// Tree returns the moves of g with its header.
func (g *Game) Tree() gametree.Tree {
	tree, _ := gametree.FromRecord(g.Record) // FromRecord cannot fail, because every move has been checked.
	return tree.WithHeader(g.Header)
}

// actingSide returns the side of the player who must move or choose in position, which is the end of g.Moves.
func (g *Game) actingSide(position game.Position) game.Mark {
	return g.Header.Swap2.ActingSide(len(g.Moves), position.Turn())
}

// applyResponse adds a turn to g, and returns the position after it.
func (g *Game) applyResponse(position game.Position, response opponent.Response) (_ game.Position, err error) {
	header, moverIndex := &g.Header, g.IndexOfSide(g.actingSide(position))
	if response.Choice != "" {
		if header.Swap2, err = header.Swap2.Choose(len(g.Moves), response.Choice); err != nil {
			return position, err
		}
		if header.Swap2.AreSidesSwapped() {
			header.Clock = header.Clock.SwapSides()
		}
	}
	for _, cell := range response.Cells {
		if position, err = position.MakeMove(cell); err != nil {
			return position, err
		}
		g.Moves = append(g.Moves, cell)
	}
	if nextSide := g.actingSide(position); g.IndexOfSide(nextSide) != moverIndex {
		header.Clock = header.Clock.AddIncrement(nextSide.Other())
	}
	return position, nil
}

// playGame plays g from the end of its opening, and records the result unless a player is withdrawn.
func (w *worker) playGame(g Game) error {
	position, err := g.End()
	g.openingMoveCount, g.Winner, g.Header.Clock = len(g.Moves), noWinner, clock.New(w.match.TimeControl)
	if w.match.Swap2 {
		g.Header.Swap2 = swap2.New(g.Opener)
	}
	for i, playerIndex := range g.PlayerIndexes {
		if w.match.faultTrackers[playerIndex].isWithdrawn() {
			return nil
		}
		cause := context.Cause(w.match.faultTrackers[playerIndex].ctx)
		if fault, isDisqualified := errors.AsType[*runner.Fault](cause); isDisqualified {
			g.Fault, g.Winner = fault, 1-i
		}
	}
	for err == nil && g.Fault == nil && g.Header.DeclaredResult == game.Unknown && !position.Over() {
		position, err = w.playTurn(&g, position)
	}
	if _, isWithdrawal := errors.AsType[withdrawalError](err); isWithdrawal {
		return nil
	} else if err != nil {
		return err
	}
	if winner := cmp.Or(position.Result(), g.Header.DeclaredResult).Winner(); winner != game.Empty {
		g.Winner = g.IndexOfSide(winner)
	}
	return w.match.recordGame(g)
}

// playTurn adds the next turn to g, or ends g by agreement, on time or by a fault. It returns the new position.
func (w *worker) playTurn(g *Game, position game.Position) (game.Position, error) {
	header, board := &g.Header, position.Board()
	if w.match.hasTournamentRules() && !board.HasOpenLine(game.X) && !board.HasOpenLine(game.O) {
		header.DeclaredResult, header.Termination = game.Draw, gametree.Agreement
		return position, nil
	}
	side := g.actingSide(position)
	moverIndex := g.IndexOfSide(side)
	tracker := &w.match.faultTrackers[g.PlayerIndexes[moverIndex]]
	response, elapsed, err := w.requestTurn(g.PlayerIndexes[moverIndex], opponent.Request{
		Position: position, Swap2: header.Swap2,
		Clock: opponent.Clock{
			Control: header.Clock.Control, Remaining: header.Clock.Remaining(side),
			OverridesMoveTime: w.match.ClockOverridesMoveTime,
		},
	})
	if header.Clock = header.Clock.Charge(side, elapsed); header.Clock.HasExpired(side) {
		header.DeclaredResult, header.Termination = clock.TimeoutResult(board, side), gametree.Timeout
		return position, nil
	}
	if err == nil {
		tracker.hasMoved.Store(true)
		return g.applyResponse(position, response)
	}
	err = cmp.Or(context.Cause(tracker.ctx), err)
	if fault, isFault := errors.AsType[*runner.Fault](err); isFault {
		g.Fault, g.Winner = fault, 1-moverIndex
		return position, nil
	}
	return position, err
}

// requestTurn queries a player, and returns the time to charge to its clock. After an error that is not the player's
// fault it tries once more, and then withdraws the player.
func (w *worker) requestTurn(playerIndex int, request opponent.Request,
) (response opponent.Response, elapsed time.Duration, err error) {
	const maxAttempts = 2
	tracker := &w.match.faultTrackers[playerIndex]
	for range maxAttempts {
		response, elapsed, err = requestTimedTurn(tracker.ctx, w.players[playerIndex], request)
		_, isFault := errors.AsType[*runner.Fault](err)
		if err == nil || isFault || errors.Is(err, context.DeadlineExceeded) || tracker.ctx.Err() != nil {
			return response, elapsed, err
		}
	}
	tracker.cancel(withdrawalError{err})
	return response, 0, err
}

// requestTimedTurn stops p when its clock expires. Without a clock, the elapsed time is 0.
func requestTimedTurn(ctx context.Context, p Player, request opponent.Request,
) (response opponent.Response, elapsed time.Duration, err error) {
	if !request.Clock.Control.IsEnabled() {
		response, err = opponent.RequestTurn(ctx, p, request)
		return response, 0, err
	}
	if err := prepareForTurn(ctx, p, request); err != nil {
		return response, 0, err
	}
	startTime := time.Now()
	ctx, cancel := context.WithTimeout(ctx, request.Clock.Remaining)
	defer cancel()
	response, err = opponent.RequestTurn(ctx, p, request)
	return response, time.Since(startTime), err
}
