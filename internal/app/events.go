package app

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/internal/swap2"
)

// An Event reports something that happened. Package render turns it into text.
type Event interface {
	isEvent()
}

// Events about the game, which every client receives.
type (
	// MovePlayed reports a move of a human or of the computer.
	MovePlayed struct {
		Cell        game.Cell
		Position    game.Position // Position is the position after the move.
		ByComputer  bool
		Role        Role // Role identifies the human who moved, unless ByComputer is set.
		IsSwap2Mark bool // IsSwap2Mark is set for a mark of the opening, which may be either side's.
	}
	// SideChosen reports a swap2 choice.
	SideChosen struct {
		Choice     swap2.Choice
		ByComputer bool
		Role       Role // Role identifies the human who chose, unless ByComputer is set.
	}
	// OfferDeclined reports that an offer was rejected by other means than a move.
	OfferDeclined struct {
		Kind       session.OfferKind
		ByComputer bool
		Role       Role // Role identifies the human who declined, unless ByComputer is set.
	}
	// MoveUndone reports an [Undo] of a move.
	MoveUndone struct{}
	// ResetUndone reports an [Undo] that restored a cleared board.
	ResetUndone struct {
		Previous session.Session // Previous is the session before the undo, which may have had other players.
	}
	// MoveRedone reports a [Redo].
	MoveRedone struct{}
	// GameStarted reports that the board was cleared for a new game.
	GameStarted struct{}
	// SettingsChanged reports a [ChangeSettings] that changed something.
	SettingsChanged struct{}
	// NewGameRequested reports that one side of a remote game is waiting for the other to agree to a new game.
	NewGameRequested struct{}
)

// Events that only hosts receive.
type (
	// PeerJoined reports that a guest has attached.
	PeerJoined struct{ Previous ConnectionState }
	// PeerLeft reports that the guest has detached.
	PeerLeft struct{ ConnectionState ConnectionState }
	// AutosaveFailed reports a failed autosave, unless the previous one failed too.
	AutosaveFailed struct{ Err error }
)

// Events that only the sender of a command receives.
type (
	// SaveFinished reports the result of a [Save]. Err wraps storage.ErrOtherGame if Overwrite would succeed.
	SaveFinished struct {
		Path string
		Err  error
	}
	// GamesListed is the answer to [ListGames].
	GamesListed struct {
		Games      []storage.GameSummary
		Statistics storage.Statistics
	}
	// GameOpened reports the result of an [OpenGame] or an [ImportGame].
	GameOpened struct{ Err error }
	// HintReady reports that the snapshot has the hint that was requested.
	HintReady struct{ Cell game.Cell }
	// RetryFailed reports that the review has no move that matches a [StartRetry].
	RetryFailed struct{ Err error }
)

func (MovePlayed) isEvent()       {}
func (SideChosen) isEvent()       {}
func (OfferDeclined) isEvent()    {}
func (MoveUndone) isEvent()       {}
func (ResetUndone) isEvent()      {}
func (MoveRedone) isEvent()       {}
func (GameStarted) isEvent()      {}
func (SettingsChanged) isEvent()  {}
func (NewGameRequested) isEvent() {}
func (PeerJoined) isEvent()       {}
func (PeerLeft) isEvent()         {}
func (AutosaveFailed) isEvent()   {}
func (SaveFinished) isEvent()     {}
func (HintReady) isEvent()        {}
func (RetryFailed) isEvent()      {}
func (GamesListed) isEvent()      {}
func (GameOpened) isEvent()       {}
