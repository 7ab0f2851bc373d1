package session

import (
	"errors"
	"slices"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
)

// The errors of Undo and Redo.
var (
	ErrNoUndo      = errors.New("there is nothing to undo")
	ErrNoRedo      = errors.New("there is nothing to redo")
	errUndoTimeout = errors.New("the time has run out, and that can't be taken back")
)

// MakeMove plays cell for the side to move. The caller checks who may move.
func (s *Session) MakeMove(cell game.Cell) error {
	return s.takeTurn(func() (err error) {
		switch {
		case s.IsPractice():
			s.practice, err = s.practice.markCell(s.settings.Shape, cell)
		case s.Swap2Stage().IsChoice():
			err = ErrChoicePending
		default:
			s.tree, err = s.tree.Play(cell)
		}
		return err
	})
}

// takeTurn runs action, which is a move or a swap2 choice of the acting player, and applies its effects on the rest of
// the session.
func (s *Session) takeTurn(action func() error) error {
	if s.IsOver() {
		return game.ErrOver
	}
	side, isHumanAction := s.ActingSide(), !s.IsComputerTurn()
	isOpponentAction := side == s.opponentSide
	if err := action(); err != nil {
		return err
	}
	if isHumanAction {
		s.beforeReset = nil
	}
	if isOpponentAction && s.settings.Opponent != Auto {
		s.auto.isUnrated = true
	}
	if s.offer != (Offer{DrawOffer, side}) || s.IsOver() {
		s.offer = Offer{}
	}
	if hasTurnPassed := (s.ActingSide() == s.opponentSide) != isOpponentAction; hasTurnPassed {
		s.setClock(s.Clock().AddIncrement(s.ActingSide().Other()))
	}
	return nil
}

// Undo takes back a human's last action, and the computer's reply with it. It returns no time to the clock.
// If [Session.CanUndoReset] is true, it restores the game and the score from before the reset instead.
func (s *Session) Undo() error {
	if s.CanUndoReset() {
		s.undoReset()
		return nil
	}
	return s.undoUntil(func(earlier Session) bool { return !earlier.IsComputerTurn() })
}

// undoUntil takes back a resignation or an agreed draw. If there is none, it takes back moves and swap2 choices until
// isDone returns true.
func (s *Session) undoUntil(isDone func(earlier Session) bool) error {
	earlier := *s
	earlier.offer = Offer{}
	switch termination := s.tree.Header().Termination; {
	case termination == gametree.Timeout:
		return errUndoTimeout
	case termination != "":
		earlier.tree = s.tree.Reopen()
		*s = earlier
		return nil
	}
	for earlier.ply() > 0 {
		if opening := earlier.Swap2().KeepChoicesBefore(earlier.ply()); opening != earlier.Swap2() {
			earlier.setSwap2(opening)
		} else {
			earlier.seek(earlier.ply() - 1)
		}
		if isDone(earlier) {
			*s = earlier
			return nil
		}
	}
	return ErrNoUndo
}

// Redo replays what Undo took back, with the same reply from the computer. A swap2 choice has to be made again.
func (s *Session) Redo() error {
	if !s.CanRedo() {
		return ErrNoRedo
	}
	s.offer = Offer{}
	s.seek(s.ply() + 1)
	for s.CanRedo() && s.IsComputerTurn() {
		s.seek(s.ply() + 1)
	}
	return nil
}

// CanRedo reports whether [Session.Redo] would succeed.
func (s gameState) CanRedo() bool {
	return s.ply() < s.mainLineLength() && !s.Swap2Stage().IsChoice()
}

// HasUserInput reports whether the current game has a human's move, even an undone one, a setup, a comment or a
// termination. Until then, clearing the board loses nothing.
func (s gameState) HasUserInput() bool {
	return s.hasHumanMove() || s.tree.HasSetup() || s.tree.Comment(nil) != "" || len(s.tree.NextMoves(nil)) > 1 ||
		s.tree.Header().Termination != ""
}

// HasBegun reports whether the current game has user input, or a swap2 proposal that the user may be considering.
func (s gameState) HasBegun() bool {
	return s.HasUserInput() || s.Swap2().IsEnabled() && s.ply() > 0
}

// hasHumanMove reports whether a human has made a swap2 choice or one of the main line's moves.
func (s gameState) hasHumanMove() bool {
	moveCount := s.mainLineLength()
	return moveCount > max(1, s.Swap2().MarkCount()) || s.Swap2().FirstChoice != "" ||
		moveCount > 0 && !s.IsComputerSide(s.opener())
}

func (s gameState) ply() int {
	if s.IsPractice() {
		return s.practice.ply
	}
	return s.tree.Ply()
}

func (s gameState) mainLineLength() int {
	if s.IsPractice() {
		return len(s.practice.mainLine())
	}
	return len(s.tree.MainLine())
}

func (s *Session) seek(ply int) {
	if s.IsPractice() {
		s.practice.ply = ply
	} else {
		s.tree = s.tree.Seek(ply)
	}
}

// SetDate records when the current game began.
func (s *Session) SetDate(date time.Time) {
	header := s.tree.Header()
	header.Date = date.UTC().Truncate(time.Second)
	s.tree = s.tree.WithHeader(header)
}

// RecordReview stores the mistakes that a review of moves found, if moves is a whole game against the computer.
func (s *Session) RecordReview(moves []game.Cell, mistakes gametree.MistakeCounts) {
	if s.IsOver() && s.settings.Opponent.IsComputer() && !s.IsInVariation() && slices.Equal(moves, s.Moves()) {
		header := s.tree.Header()
		header.Mistakes = mistakes
		s.tree = s.tree.WithHeader(header)
	}
}
