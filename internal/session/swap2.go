package session

import (
	"errors"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/swap2"
)

// ErrChoicePending is returned for a move while swap2 waits for a choice of side.
var ErrChoicePending = errors.New("a side has to be chosen before the next move")

// Swap2 returns the opening of the current game, which is the zero value in a game without swap2.
func (s gameState) Swap2() swap2.Opening {
	return s.tree.Header().Swap2
}

// Swap2Stage returns the step of the opening that the game is waiting for.
func (s gameState) Swap2Stage() swap2.Stage {
	if s.IsOver() {
		return swap2.Finished
	}
	return s.Swap2().Stage(s.ply())
}

// ActingSide returns the side of the player who must act. Except during swap2, that is the side to move.
func (s gameState) ActingSide() game.Mark {
	return s.Swap2().ActingSide(s.ply(), s.Turn())
}

// PlayerOneSide returns the side of player one, who begins every game as X but may end up with O under swap2.
func (s gameState) PlayerOneSide() game.Mark {
	if s.Swap2().AreSidesSwapped() {
		return game.O
	}
	return game.X
}

// ChooseSide makes the swap2 choice of the acting player. The caller checks who may choose.
func (s *Session) ChooseSide(choice swap2.Choice) error {
	return s.takeTurn(func() error {
		opening, err := s.Swap2().Choose(s.ply(), choice)
		s.setSwap2(opening)
		return err
	})
}

// setSwap2 replaces the opening. If that swaps the sides, each player's score, name and time follow that player.
func (s *gameState) setSwap2(opening swap2.Opening) {
	header := s.tree.Header()
	if opening.AreSidesSwapped() != header.Swap2.AreSidesSwapped() {
		s.opponentSide, s.previousScore, s.offer = s.opponentSide.Other(), s.previousScore.swapSides(), Offer{}
		header.PlayerNames = [2]string{header.PlayerNames[1], header.PlayerNames[0]}
		header.Clock = header.Clock.SwapSides()
	}
	header.Swap2 = opening
	s.tree = s.tree.WithHeader(header)
}

// applySwap2Setting makes the current game open with swap2 if the settings say so, and it is not too late for that.
func (s *gameState) applySwap2Setting() {
	if s.settings.Swap2 && !s.Swap2().IsEnabled() && !s.IsPractice() && !s.tree.HasSetup() &&
		s.mainLineLength() <= swap2.FirstChoicePly {
		s.setSwap2(swap2.New(s.opener()))
	}
}
