package app

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
)

// A Command is a request from a client. The controller executes it after permissions.go has allowed it.
type Command interface {
	execute(c *Controller, sender *Client) error
}

// MakeMove plays a cell for the sender.
type MakeMove struct{ Cell game.Cell }

func (command MakeMove) execute(c *Controller, sender *Client) error {
	if err := c.playMove(MovePlayed{Cell: command.Cell, Role: sender.role}); err != nil {
		return err
	}
	c.remoteState.hasRequestedNewGame[sender.role] = false
	return nil
}

// playMove plays move.Cell, and broadcasts move with its other fields filled in.
func (c *Controller) playMove(move MovePlayed) error {
	move.IsSwap2Mark = c.session.Swap2Stage() != swap2.Finished
	if err := c.session.MakeMove(move.Cell); err != nil {
		return err
	}
	move.Position = c.session.Position()
	c.broadcast(move)
	return nil
}

// ChooseSide makes the sender's swap2 choice.
type ChooseSide struct{ Choice swap2.Choice }

func (command ChooseSide) execute(c *Controller, sender *Client) error {
	return c.chooseSide(SideChosen{Choice: command.Choice, Role: sender.role})
}

func (c *Controller) chooseSide(event SideChosen) error {
	if err := c.session.ChooseSide(event.Choice); err != nil {
		return err
	}
	c.broadcast(event)
	return nil
}

// Undo takes back the last move, or restores a board that was just cleared. In a remote game, it asks the other side
// to let the sender take back a move, or accepts that request.
type Undo struct{}

func (Undo) execute(c *Controller, sender *Client) (err error) {
	previousSession := c.session
	if c.session.IsRemoteGame() {
		err = c.session.RequestUndo(c.snapshot(sender).OwnSide())
	} else {
		err = c.session.Undo()
	}
	switch {
	case err != nil || c.session.Offer().Kind == session.UndoRequest:
	case previousSession.CanUndoReset():
		c.broadcast(ResetUndone{previousSession})
	default:
		c.broadcast(MoveUndone{})
	}
	return err
}

// Redo replays what [Undo] took back.
type Redo struct{}

func (Redo) execute(c *Controller, _ *Client) error {
	if err := c.session.Redo(); err != nil {
		return err
	}
	c.broadcast(MoveRedone{})
	return nil
}

// NewGame clears the board. In a remote game, that happens once both sides have sent it.
type NewGame struct {
	// PreviousGameID is the game that the sender displayed. If another game has started since, the command does
	// nothing.
	PreviousGameID session.GameID
}

func (command NewGame) execute(c *Controller, sender *Client) error {
	if command.PreviousGameID != c.session.GameID() {
		return nil
	}
	if c.session.IsRemoteGame() && !c.remoteState.hasRequestedNewGame[sender.role.other()] {
		c.remoteState.hasRequestedNewGame[sender.role] = true
		c.broadcast(NewGameRequested{})
		return nil
	}
	c.session.NewGame()
	c.announceNewGame()
	return nil
}

// withdrawNewGameRequestsAtGameEnd lets both sides of a remote game see how it ended before another starts.
func (c *Controller) withdrawNewGameRequestsAtGameEnd() {
	isOver := c.session.IsOver()
	if isOver && !c.remoteState.wasGameOver {
		c.remoteState.hasRequestedNewGame = [2]bool{}
	}
	c.remoteState.wasGameOver = isOver
}

func (c *Controller) announceNewGame() {
	c.remoteState.hasRequestedNewGame = [2]bool{}
	c.broadcast(GameStarted{})
}

// ChangeSettings replaces the settings, which may reset the game or the score: see [session.Session.PreviewChange].
type ChangeSettings struct{ Settings session.Settings }

func (command ChangeSettings) execute(c *Controller, _ *Client) error {
	if err := c.config.CheckOpponent(command.Settings); err != nil {
		return err
	}
	previousSession := c.session
	if err := c.session.ChangeSettings(command.Settings); err != nil {
		return err
	}
	if c.session.IsRemoteGame() && !previousSession.IsRemoteGame() {
		if err := c.startGuestSession(); err != nil {
			c.session = previousSession
			return err
		}
	}
	if c.session.GameID() != previousSession.GameID() {
		c.announceNewGame()
	}
	if c.session.Settings() != previousSession.Settings() {
		c.broadcast(SettingsChanged{})
	}
	return nil
}

// LeaveVariation returns to the real game after [PlayVariation].
type LeaveVariation struct{}

func (LeaveVariation) execute(c *Controller, _ *Client) error {
	return c.session.LeaveVariation()
}
