package session

import (
	"errors"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
)

var (
	errOfferPending = errors.New("you have asked already, and the other side has not answered")
	errNoOffer      = errors.New("there is no offer to decline")
)

// An OfferKind is what an [Offer] proposes.
type OfferKind int

// The kinds of offer.
const (
	NoOffer OfferKind = iota
	DrawOffer
	UndoRequest
)

// An Offer is a proposal that takes effect once the other side makes it too. The zero value is none.
// It expires when the other side moves, and an UndoRequest also when its own side does.
type Offer struct {
	Kind OfferKind
	Side game.Mark // Side is the side that made the offer.
}

// Offer returns the offer that is waiting for an answer.
func (s gameState) Offer() Offer {
	return s.offer
}

// IsComputerConsideringDraw reports whether the computer has been offered a draw, and has not answered yet.
func (s gameState) IsComputerConsideringDraw() bool {
	return s.offer.Kind == DrawOffer && s.IsComputerSide(s.offer.Side.Other())
}

// OfferDraw offers a draw for side, or accepts the other side's offer.
func (s *Session) OfferDraw(side game.Mark) error {
	switch {
	case s.IsOver():
		return game.ErrOver
	case s.offer == Offer{DrawOffer, side}:
		return errOfferPending
	case s.offer == Offer{DrawOffer, side.Other()}:
		s.terminate(game.Draw, gametree.Agreement)
	default:
		s.offer = Offer{DrawOffer, side}
	}
	return nil
}

// RequestUndo asks to take back the last move of side, or accepts the other side's request.
func (s *Session) RequestUndo(side game.Mark) error {
	switch s.offer {
	case Offer{UndoRequest, side}:
		return errOfferPending
	case Offer{UndoRequest, side.Other()}:
		return s.undoLastMoveOf(side.Other())
	}
	trialSession := *s
	if err := trialSession.undoLastMoveOf(side); err != nil {
		return err
	}
	s.offer = Offer{UndoRequest, side}
	return nil
}

// undoLastMoveOf takes back the last action of the player who has side, and everything after it.
func (s *Session) undoLastMoveOf(side game.Mark) error {
	isOpponent := side == s.opponentSide
	return s.undoUntil(func(earlier Session) bool {
		return (earlier.ActingSide() == earlier.opponentSide) == isOpponent
	})
}

// DeclineOffer rejects the offer that the other side has made to side.
func (s *Session) DeclineOffer(side game.Mark) error {
	if s.offer.Side != side.Other() {
		return errNoOffer
	}
	s.offer = Offer{}
	return nil
}

// Resign ends the game as a loss for side.
func (s *Session) Resign(side game.Mark) error {
	if s.IsOver() {
		return game.ErrOver
	}
	s.terminate(game.WinFor(side.Other()), gametree.Resignation)
	return nil
}

func (s *Session) terminate(result game.Result, termination gametree.Termination) {
	s.tree, s.offer, s.beforeReset = s.tree.Terminate(result, termination), Offer{}, nil
}
