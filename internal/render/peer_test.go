package render

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
)

func TestGuestNameReplacesFriendOnlyForHost(t *testing.T) {
	s, err := session.New(session.Settings{
		Shape: game.Classic(), Opponent: session.Guest, First: session.You, Marks: session.Grid.DefaultMarks(),
	})
	if err != nil {
		t.Fatal(err)
	}
	for role, expectedText := range map[app.Role]string{
		app.Host:  "You are X, 100% Ana is O. Score: you 0, 100% Ana 0, ties 0. 100% Ana would like a new game.",
		app.Guest: "You are O, your friend is X. Score: friend 0, you 0, ties 0. Your friend would like a new game.",
	} {
		snapshot := app.Snapshot{Session: s, Role: role, GuestName: "100% Ana", PeerRequestedNewGame: true}
		gotText := FormatPlayers(snapshot) + " " + FormatScore(snapshot) + " " + FormatNewGameRequest(snapshot)
		if gotText != expectedText {
			t.Errorf("got %q, expected %q", gotText, expectedText)
		}
	}
}
