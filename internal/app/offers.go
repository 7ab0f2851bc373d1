package app

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
)

// Resign ends the game as a loss for the sender. Of two people at one keyboard, the one whose turn it is resigns.
type Resign struct{}

func (Resign) execute(c *Controller, sender *Client) error {
	return c.session.Resign(c.snapshot(sender).OwnSide())
}

// OfferDraw offers a draw, or accepts the other side's offer. The computer answers in the background.
type OfferDraw struct{}

func (OfferDraw) execute(c *Controller, sender *Client) error {
	return c.session.OfferDraw(c.snapshot(sender).answeringSide())
}

// DeclineOffer rejects the other side's offer of a draw, or its request to undo. A move rejects it too.
type DeclineOffer struct{}

func (DeclineOffer) execute(c *Controller, sender *Client) error {
	offer := c.session.Offer()
	if err := c.session.DeclineOffer(c.snapshot(sender).answeringSide()); err != nil {
		return err
	}
	c.broadcast(OfferDeclined{Kind: offer.Kind, Role: sender.role})
	return nil
}

// OwnSide returns the side that the client plays. Between two people at one keyboard, it is the acting side.
func (s Snapshot) OwnSide() game.Mark {
	switch {
	case s.Settings().Opponent == session.Human:
		return s.ActingSide()
	case s.Role == Guest:
		return s.OpponentSide()
	}
	return s.OpponentSide().Other()
}

// answeringSide is OwnSide, except that at one keyboard an offer is answered by the player who did not make it.
func (s Snapshot) answeringSide() game.Mark {
	if offer := s.Offer(); offer.Kind != session.NoOffer && s.Settings().Opponent == session.Human {
		return offer.Side.Other()
	}
	return s.OwnSide()
}

// CanAnswerOffer reports whether an offer is waiting for the client to accept or decline it.
func (s Snapshot) CanAnswerOffer() bool {
	return s.Offer().Side == s.answeringSide().Other()
}
