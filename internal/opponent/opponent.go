// Package opponent asks a level or an external program for its turn in a game that may have a clock and swap2.
// It adds to the released [player.Player], which takes only a position and returns only a move.
package opponent

import (
	"context"
	"errors"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/player"
)

// A Request asks for one turn: a move, or a step of swap2. It is comparable.
type Request struct {
	Position game.Position
	Swap2    swap2.Opening // Swap2 is the zero value in a game without swap2.
	Clock    Clock         // Clock is the zero value in a game without a clock.
}

// MarkCount returns the number of marks on the board, which is the ply that the methods of [swap2.Opening] take.
func (r Request) MarkCount() int {
	return r.Position.Shape().Cells() - r.Position.Board().Count(game.Empty)
}

// Stage returns the step of swap2 that r asks for, or [swap2.Finished] if it asks for a move.
func (r Request) Stage() swap2.Stage {
	return r.Swap2.Stage(r.MarkCount())
}

// A Response is one turn. Apply Choice first, if it is not empty, and then play each of Cells.
//
// A move has one cell, a proposal three, and [swap2.PlaceTwo] two. A choice of side has none: if the chooser is then to
// move, that move is a request of its own.
type Response struct {
	Choice swap2.Choice
	Cells  []game.Cell
}

// A Competitor is a player that reads its clock and can play swap2: a [Level], or a Gomocup engine.
type Competitor interface {
	player.Player
	// Respond returns a legal turn. It returns an error if the game is over or ctx is canceled.
	Respond(ctx context.Context, request Request) (Response, error)
}

// ErrSwap2Unsupported is the error for a bot on the line protocol in a game with swap2.
var ErrSwap2Unsupported = errors.New("a bot on the line protocol can't play swap2, because that protocol has no way " +
	"to propose an opening or choose a side. Use a level or a Gomocup engine (pbrain-*)")

// CheckSwap2 returns [ErrSwap2Unsupported] if p cannot take part in swap2. It starts no program.
func CheckSwap2(p player.Player) error {
	if _, ok := p.(Competitor); !ok {
		return ErrSwap2Unsupported
	}
	return nil
}

// RequestTurn returns the turn of any player. One that is not a [Competitor] is not told its clock. The caller enforces
// the clock, by canceling ctx.
func RequestTurn(ctx context.Context, p player.Player, request Request) (Response, error) {
	if competitor, ok := p.(Competitor); ok {
		return competitor.Respond(ctx, request)
	}
	if request.Stage() != swap2.Finished {
		return Response{}, ErrSwap2Unsupported
	}
	return NewMoveResponse(p.NextMove(ctx, request.Position))
}

// NewMoveResponse converts the results of NextMove to those of Respond.
func NewMoveResponse(cell game.Cell, err error) (Response, error) {
	if err != nil {
		return Response{}, err
	}
	return Response{Cells: []game.Cell{cell}}, nil
}

// RequestMove implements NextMove for a competitor: it requests a move in a game with no clock and no swap2.
func RequestMove(ctx context.Context, competitor Competitor, p game.Position) (game.Cell, error) {
	response, err := competitor.Respond(ctx, Request{Position: p})
	if err != nil {
		return game.NoCell, err
	}
	return response.Cells[0], nil
}
