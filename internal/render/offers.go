package render

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
)

// FormatTermination says why the main line of tree ended, if the board doesn't show it. Otherwise it returns "".
func (o Options) FormatTermination(tree gametree.Tree) string {
	loser := tree.Result().Winner().Other()
	switch termination := tree.Termination(); {
	case termination == gametree.Resignation:
		return o.Marks.Of(loser) + " resigned."
	case termination == gametree.Agreement:
		return "The players agreed to a draw."
	case termination != gametree.Timeout:
		return ""
	case tree.Result() == game.Draw:
		return "The time ran out, but the other side has no line left to complete."
	}
	return o.Marks.Of(loser) + " ran out of time."
}

// FormatOffer says which offer is waiting for an answer, if any is.
func FormatOffer(s app.Snapshot) string {
	offer := s.Offer()
	switch name := text.Capitalize(describePlayer(s, offer.Side)); {
	case offer.Kind == session.NoOffer:
		return ""
	case s.IsComputerConsideringDraw():
		return "The computer is considering your offer of a draw…"
	case !s.CanAnswerOffer() && offer.Kind == session.DrawOffer:
		return "You have offered a draw."
	case !s.CanAnswerOffer():
		return "You have asked to take back your move."
	case offer.Kind == session.UndoRequest:
		return name + " asks to take back a move."
	case s.IsComputerSide(offer.Side):
		return "Neither side has a line left, so the computer offers a draw."
	default:
		return name + " offers a draw."
	}
}

// FormatOfferPrompt is [FormatOffer], followed by how to answer. drawAction and undoAction accept the two kinds of
// offer, as in "type draw".
func FormatOfferPrompt(s app.Snapshot, drawAction, undoAction string) string {
	if !s.CanAnswerOffer() {
		return FormatOffer(s)
	}
	action, answerer := drawAction, ""
	if s.Offer().Kind == session.UndoRequest {
		action = undoAction
	}
	if s.Settings().Opponent == session.Human {
		answerer = FormatPlayerName(s, s.Offer().Side.Other()) + ", "
	}
	return FormatOffer(s) + " " + text.Capitalize(answerer+action) + " to accept, or play on."
}

func formatOfferDeclined(s app.Snapshot, event app.OfferDeclined) string {
	switch {
	case event.ByComputer:
		return "The computer declines the draw."
	case event.Role == s.Role:
		return "The offer is declined."
	case event.Kind == session.UndoRequest:
		return formatPeerSentence(s, " wants the move to stand.")
	}
	return formatPeerSentence(s, " declines the draw.")
}
