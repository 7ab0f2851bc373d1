package web

import (
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
)

// lowTimeThreshold is the remaining time below which a clock is drawn as a warning.
const lowTimeThreshold = 10 * time.Second

type playerState struct {
	Side      game.Mark `json:"side"` // Side is Empty until swap2 has assigned the sides.
	Name      string    `json:"name"`
	Detail    string    `json:"detail"` // Detail is the computer's level, or says that the guest is away.
	WinCount  int       `json:"winCount"`
	IsActive  bool      `json:"isActive"` // IsActive is true for the player who must act, and for the winner.
	Time      string    `json:"time"`     // Time is empty in a game without a clock.
	IsTimeLow bool      `json:"isTimeLow"`
}

func newPlayerState(s app.Snapshot, side game.Mark) playerState {
	player := playerState{
		Name: text.Capitalize(render.FormatPlayerName(s, side)), WinCount: s.Score().X,
		IsActive: !s.IsOver() && s.ActingSide() == side || s.Winner() == side,
		Time:     render.FormatTime(s, side), IsTimeLow: s.Clock().Remaining(side) < lowTimeThreshold,
	}
	if s.Swap2Stage() == swap2.Finished {
		player.Side = side
	}
	if side == game.O {
		player.WinCount = s.Score().O
	}
	if s.IsComputerSide(side) {
		player.Detail = render.FormatCurrentOpponent(s)
	} else if s.IsPeerSide(side) && s.GuestConnectionState != app.Connected {
		player.Detail = "offline"
	}
	return player
}
