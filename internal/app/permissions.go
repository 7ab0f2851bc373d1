package app

import (
	"errors"
	"fmt"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
)

// The errors for a command that is not allowed.
var (
	ErrComputerTurn      = errors.New("it is the computer's turn")
	ErrPeerTurn          = errors.New("it is your friend's turn")
	ErrHostOnly          = errors.New("only the host can do that")
	ErrCoachDisabled     = errors.New("there is no help during a game against a friend")
	ErrUndoDisabled      = errors.New("against a friend, only an undo that you both agree to changes the moves")
	errNoSwap2           = errors.New("there is no side to choose, since this game doesn't open with swap2")
	errHintDuringSwap2   = errors.New("hints begin once the sides are chosen")
	ErrPeerMustAgree     = errors.New("that starts a new game, so your friend has to ask for one first")
	ErrPastGamesDisabled = errors.New("past games can't be opened while the opponent is a guest")
)

// authorize returns why client may not send command now, or nil.
func (c *Controller) authorize(client *Client, command Command) error {
	if !slices.Contains(c.clients, client) {
		return ErrDetached
	}
	return c.snapshot(client).CheckAllowed(command)
}

// CheckAllowed returns why the client of s may not send command in this state, or nil.
func (s Snapshot) CheckAllowed(command Command) error {
	if err := s.CheckAvailable(command); err != nil {
		return err
	}
	switch command := command.(type) {
	case MakeMove, ChooseSide:
		return s.checkOwnTurn()
	case Resign, OfferDraw:
		if s.IsOver() {
			return game.ErrOver
		}
		// An offer would interrupt the computer's search, and so cost it time on the clock.
		if command == (OfferDraw{}) && s.IsComputerTurn() {
			return ErrComputerTurn
		}
	case RequestHint:
		if s.IsOver() {
			return game.ErrOver
		}
		if s.Swap2Stage() != swap2.Finished {
			return errHintDuringSwap2
		}
		return s.checkOwnTurn()
	case StartReview, StartRetry, AnalyzePath:
		return s.checkCoachAllowed()
	case PromoteLine, DeleteLine, SetComment:
		return s.checkAnalysisBoardOpen()
	case PlayFromAnalysis:
		to := s.Settings().WithOpponent(command.Opponent)
		if !to.Opponent.IsComputer() || !slices.Contains(to.AvailableOpponents(), to.Opponent) {
			return fmt.Errorf("%.20q is not a computer opponent", to.Opponent)
		}
		return s.checkAnalysisBoardOpen()
	case ChangeSettings:
		return s.checkSettingsChange(command.Settings)
	}
	return nil
}

// CheckAvailable returns an error if the role, the opponent and the rules exclude every command of that type,
// whatever the position. Front ends use it to list only the commands that can succeed.
func (s Snapshot) CheckAvailable(command Command) error {
	switch command.(type) {
	case Save, ChangeSettings, SetComment:
		if s.Role == Guest {
			return ErrHostOnly
		}
	case Redo, PlayVariation, LeaveVariation, PromoteLine, DeleteLine, SetUpPosition, PlayFromAnalysis:
		if s.IsRemoteGame() {
			return ErrUndoDisabled
		}
	case ListGames, OpenGame, ImportGame:
		if s.IsRemoteGame() {
			return ErrPastGamesDisabled
		}
	case ChooseSide:
		if !s.Swap2().IsEnabled() {
			return errNoSwap2
		}
	case RequestHint, ShowValues:
		if s.IsRemoteGame() {
			return ErrCoachDisabled
		}
	}
	switch command.(type) {
	case Save, RequestHint, ShowValues, StartReview, StartRetry, LeaveVariation, AnalyzePath, SetUpPosition,
		Resign, OfferDraw, DeclineOffer:
		if s.IsPractice() {
			return session.ErrPracticeBoard
		}
	}
	return nil
}

func (s Snapshot) checkOwnTurn() error {
	switch {
	case s.IsComputerTurn():
		return ErrComputerTurn
	case s.IsPeerSide(s.ActingSide()) && !s.IsOver():
		return ErrPeerTurn
	}
	return nil
}

func (s Snapshot) checkAnalysisBoardOpen() error {
	if !s.Analysis.IsOpen {
		return errors.New("the analysis board is not open")
	}
	return nil
}

func (s Snapshot) checkCoachAllowed() error {
	if s.IsRemoteGame() && !s.IsOver() {
		return ErrCoachDisabled
	}
	return nil
}

// checkSettingsChange prevents the host from clearing a game that the guest is playing, could return to, or is
// still looking at. The host can always end the guest's session by choosing another opponent, as by exiting.
func (s Snapshot) checkSettingsChange(to session.Settings) error {
	keepsGuest := s.IsRemoteGame() && to.Opponent == session.Guest
	clearsRemoteGame := keepsGuest && s.PreviewChange(to).NewGame && s.HasUserInput()
	if clearsRemoteGame && !s.PeerRequestedNewGame && (s.GuestConnectionState == Connected || !s.IsOver()) {
		return ErrPeerMustAgree
	}
	return nil
}
