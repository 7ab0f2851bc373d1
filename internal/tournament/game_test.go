package tournament

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametest/fakebot"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/player"
)

// A scriptedPlayer takes a second for each of its responses. When they run out, it waits until it is stopped.
type scriptedPlayer struct {
	Player
	responses      []opponent.Response
	remainingTimes []time.Duration // remainingTimes has the player's clock at each request.
}

func (s *scriptedPlayer) Respond(ctx context.Context, request opponent.Request) (opponent.Response, error) {
	s.remainingTimes = append(s.remainingTimes, request.Clock.Remaining)
	if len(s.responses) == 0 {
		<-ctx.Done()
		return opponent.Response{}, ctx.Err()
	}
	time.Sleep(time.Second)
	response := s.responses[0]
	s.responses = s.responses[1:]
	return response, nil
}

func newMoveScript(cells ...game.Cell) *scriptedPlayer {
	script := new(scriptedPlayer)
	for _, cell := range cells {
		script.responses = append(script.responses, opponent.Response{Cells: []game.Cell{cell}})
	}
	return script
}

// playScriptedGame plays one game at 1m+10s on a fake clock. firstPlayer starts.
func playScriptedGame(t *testing.T, shape game.Shape, usesSwap2 bool, firstPlayer, secondPlayer Player,
) (g Game, pairing Pairing) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		match := newTestMatch(1, levelSpec(player.Random), levelSpec(player.Random))
		match.Swap2, match.TimeControl = usesSwap2, clock.Control{Initial: time.Minute, Increment: 10 * time.Second}
		match.results = newResults(match.Players, 1)
		match.faultTrackers = []faultTracker{{ctx: t.Context()}, {ctx: t.Context()}}
		match.OnGameEnd = func(finishedGame Game) error {
			g = finishedGame
			return nil
		}
		w := worker{match: match, players: []Player{firstPlayer, secondPlayer}}
		if err := w.playGame(Game{Shape: shape, Opener: game.X, PlayerIndexes: [2]int{0, 1}}); err != nil {
			t.Fatal(err)
		}
		pairing = match.results.Pairings[0]
	})
	return g, pairing
}

func TestGameEndsOnTimeOrByAgreement(t *testing.T) {
	for _, test := range []struct {
		name                string
		xMoves, oMoves      []game.Cell
		expectedTermination gametree.Termination
		expectedWinner      int
		expectedTimeouts    [2]int
	}{
		{"O hangs", []game.Cell{5}, nil, gametree.Timeout, 0, [2]int{0, 1}},
		{
			"X hangs, and O has no line", []game.Cell{1, 5, 6, 8}, []game.Cell{2, 3, 7, 4},
			gametree.Timeout, noWinner, [2]int{1, 0},
		},
		{
			"neither has a line", []game.Cell{1, 5, 6, 8}, []game.Cell{2, 3, 9, 4},
			gametree.Agreement, noWinner, [2]int{},
		},
	} {
		g, pairing := playScriptedGame(t, game.Classic(), false,
			newMoveScript(test.xMoves...), newMoveScript(test.oMoves...))
		if termination := g.Tree().Termination(); termination != test.expectedTermination || g.Fault != nil ||
			g.Winner != test.expectedWinner || pairing.Timeouts != test.expectedTimeouts {
			t.Errorf("got %q, the winner %d and the timeouts %v, expected %+v",
				termination, g.Winner, pairing.Timeouts, test)
		}
	}
}

func TestPlayersKeepTheirClocksThroughSwap2(t *testing.T) {
	proposal := opponent.Response{Cells: []game.Cell{1, 20, 40}}
	placeTwo := opponent.Response{Choice: swap2.PlaceTwo, Cells: []game.Cell{60, 80}}
	takeX, takeO := opponent.Response{Choice: swap2.TakeX}, opponent.Response{Choice: swap2.TakeO}
	move := opponent.Response{Cells: []game.Cell{100}}
	for _, test := range []struct {
		firstScript, secondScript []opponent.Response
		// expected has each player's clock at each request, the index of X, and the winner on time.
		expected string
	}{
		{[]opponent.Response{proposal, move}, []opponent.Response{takeX}, "[1m0s 1m9s] [1m0s 1m9s] 1 0"},
		{[]opponent.Response{proposal}, []opponent.Response{takeO, move}, "[1m0s 1m9s] [1m0s 59s] 0 1"},
		{[]opponent.Response{proposal, takeX}, []opponent.Response{placeTwo}, "[1m0s 1m9s] [1m0s 1m9s] 0 0"},
		{[]opponent.Response{proposal, takeO, move}, []opponent.Response{placeTwo}, "[1m0s 1m9s 1m8s] [1m0s 1m9s] 1 0"},
	} {
		firstPlayer := &scriptedPlayer{responses: test.firstScript}
		secondPlayer := &scriptedPlayer{responses: test.secondScript}
		g, _ := playScriptedGame(t, game.Sized(15, 15), true, firstPlayer, secondPlayer)
		got := fmt.Sprint(firstPlayer.remainingTimes, secondPlayer.remainingTimes, g.IndexOfSide(game.X), g.Winner)
		if got != test.expected {
			t.Errorf("%+v: got %s, expected %s", g.Header.Swap2, got, test.expected)
		}
	}
}

func TestFaultUnderClockIsForfeit(t *testing.T) {
	match := newTestMatch(2, levelSpec(player.Perfect), fakeBotSpec(fakebot.Crashes))
	match.TimeControl = clock.Control{Initial: time.Hour}
	if pairing := playMatch(t, match).Pairings[0]; pairing.Terminations != (TerminationCounts{Forfeit: 2}) {
		t.Errorf("got %+v, expected two forfeits", pairing)
	}
}

func TestMatchWithoutClockOrSwap2PlaysToFullBoard(t *testing.T) {
	match := newTestMatch(4, levelSpec(player.Perfect), levelSpec(player.Perfect))
	match.OnGameEnd = func(g Game) error {
		if len(g.Moves) != match.Shape.Cells() {
			t.Errorf("got the moves %v, expected a full board", g.Moves)
		}
		return nil
	}
	if pairing := playMatch(t, match).Pairings[0]; pairing.Terminations != (TerminationCounts{}) {
		t.Errorf("got %+v, expected no counts", pairing.Terminations)
	}
}
