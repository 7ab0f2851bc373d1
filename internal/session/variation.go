package session

import (
	"errors"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/swap2"
)

var errNotInVariation = errors.New("you are not playing on from a review, so there is nothing to go back to")

// StartVariation continues the current game from moves, which are counted from its start, with the human playing
// humanSide. The real game is suspended meanwhile, so the variation changes neither its main line, nor the score,
// nor Auto's level. It has no clock, and skips any steps of swap2 that are left.
func (s *Session) StartVariation(moves []game.Cell, humanSide game.Mark) error {
	tree, err := s.tree.PlayLine(moves)
	if err != nil {
		return err
	}
	if !s.IsInVariation() {
		s.beforeVariation = new(s.gameState)
	}
	header := tree.Reopen().Header()
	if header.Clock = (clock.Clock{}); header.Swap2.Stage(len(moves)) != swap2.Finished {
		header.Swap2 = swap2.Opening{}
	}
	s.gameID, s.tree, s.beforeReset, s.offer = s.allocateGameID(), tree.WithHeader(header), nil, Offer{}
	s.previousScore, s.opponentSide = s.beforeVariation.totalScore(), humanSide.Other()
	if s.opponentSide != s.beforeVariation.opponentSide && s.settings.Opponent.IsComputer() {
		// The players have swapped sides, so their win counts are swapped too.
		s.previousScore = s.previousScore.swapSides()
	}
	return nil
}

// IsInVariation reports whether a variation is being played.
func (s Session) IsInVariation() bool {
	return s.beforeVariation != nil
}

// MainLine returns the session as [Session.LeaveVariation] would leave it: at the real game, whose tree has gained the
// moves of the variation.
func (s Session) MainLine() Session {
	if !s.IsInVariation() {
		return s
	}
	realGame := *s.beforeVariation
	tree := s.tree.RestoreMainLine(realGame.tree)
	// If the variation lengthened the main line, Redo can replay moves that Auto didn't choose, so the game is unrated.
	if len(tree.MainLine()) > realGame.mainLineLength() {
		realGame.auto.isUnrated = true
	}
	realGame.tree = tree
	return Session{gameState: realGame, lastGameID: s.lastGameID}
}

// LeaveVariation returns to the real game.
func (s *Session) LeaveVariation() error {
	if !s.IsInVariation() {
		return errNotInVariation
	}
	*s = s.MainLine()
	return nil
}
