package format_test

import (
	"testing"

	"example.com/tictactoe/internal/format"
)

const playOKTags = "[Event \"?\"]\n[Black \"ann\"]\n\n"

func TestPlayOKMoves(t *testing.T) {
	checkValidGames(t, []gameTest{
		{"tags only", playOKTags, "15x15 exact"},
		{"several lines", playOKTags + "1. c12 D1\r\n2. o15 *\r\n", "15x15 3,12 4,1 15,15 exact"},
		{"size from GameType", "[gametype \"61,19,0\"]\n1. s19", "19x19 19,19 exact"},
		{"size in another tag", "[Round \"61,19\"]\n1. c3", "15x15 3,3 exact"},
		{"result", playOKTags + "1. c3 d4 1-0", "15x15 3,3 4,4 exact black-wins"},
		{"colour choice and pass", playOKTags + "1. a1 b2 2. c3 white 3. -- d4 1-0",
			"15x15 1,1 2,2 3,3 4,4 exact black-wins"},
		{"colour swap", playOKTags + "1. a1 b2 2. c3 black 3. d4 1-0", "15x15 1,1 2,2 3,3 4,4 exact white-wins"},
	})
}

func TestPlayOKErrors(t *testing.T) {
	checkInvalidGames(t, []gameTest{
		{"another game", "[GameType \"30,8\"]\n1. c3", `GameType "30,8" is not supported`},
		{"no size", "[GameType \"61\"]\n1. c3", `GameType "61" is not supported`},
		{"first malformed move", playOKTags + "1. c3 dd 2. e?", `move 2, "dd", is malformed`},
	})
}

func TestPlayOKTagAfterMovesStartsNextGame(t *testing.T) {
	games := format.ParseGames("[GameType \"61,9\"]\n1. a1 ?? 1-0\n" + playOKTags + "1. b2")
	if len(games) != 2 || games[0].Err == nil || games[1].Err != nil || formatGame(games[1]) != "15x15 2,2 exact" {
		t.Errorf("got %v, expected an invalid game and then 15x15 2,2 exact", games)
	}
}
