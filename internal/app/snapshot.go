package app

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
)

// A Snapshot is everything that a front end can show, as one client sees it. It is a copy, and the data that it points
// to is shared between goroutines and must not be modified.
type Snapshot struct {
	session.Session
	Coaching
	Role Role

	ComputerErr error // ComputerErr is why a bot made no move. The bot is not asked again until [RetryComputerMove].
	AutosaveErr error // AutosaveErr is why the last autosave failed.

	// RunningClockSide is the side whose time is running, or game.Empty. A snapshot is sent each time that the clock
	// passes a whole second.
	RunningClockSide game.Mark

	// The invitation, the guest's connection state and the requests for a new game apply only to a remote game.
	Invitation           Invitation
	GuestName            string // GuestName is "" until the guest has sent [SetGuestName].
	GuestConnectionState ConnectionState
	SelfRequestedNewGame bool
	PeerRequestedNewGame bool
}

func (c *Controller) snapshot(client *Client) Snapshot {
	return Snapshot{
		Session: c.session, Coaching: client.coaching, Role: client.role,
		ComputerErr: c.computerState.err, AutosaveErr: c.autosaveErr, RunningClockSide: c.runningClockSide(),
		Invitation: c.remoteState.invitation, GuestConnectionState: c.remoteState.connectionState,
		GuestName:            c.remoteState.guestName,
		SelfRequestedNewGame: c.remoteState.hasRequestedNewGame[client.role],
		PeerRequestedNewGame: c.remoteState.hasRequestedNewGame[client.role.other()],
	}
}

// IsPeerSide reports whether side is played from the other computer.
func (s Snapshot) IsPeerSide(side game.Mark) bool {
	return s.IsRemoteGame() && (side == s.OpponentSide()) == (s.Role == Host)
}

// IsWaitingForGuest reports whether the game is remote and no guest has joined yet.
func (s Snapshot) IsWaitingForGuest() bool {
	return s.IsRemoteGame() && s.GuestConnectionState == NotJoined
}

// IsComputerThinking reports whether the computer is searching for its move.
func (s Snapshot) IsComputerThinking() bool {
	return s.IsComputerTurn() && s.ComputerErr == nil
}

// IsHintPending reports whether a hint is being computed.
func (s Snapshot) IsHintPending() bool {
	return s.HintRequested && s.Hint == nil
}

// AreValuesPending reports whether the values of the moves are being computed.
func (s Snapshot) AreValuesPending() bool {
	return s.MoveValuesShown && s.Values == nil && isCoachable(s.Session)
}

// isCoachable reports whether a human is choosing a move for their own side, so that hints and values apply.
func isCoachable(s session.Session) bool {
	return !s.IsPractice() && !s.IsOver() && !s.IsComputerTurn() && s.Swap2Stage() == swap2.Finished
}
