package app_test

import (
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
)

func (c *testClient) assertRefused(command app.Command) {
	c.t.Helper()
	if _, err := c.Send(command); err == nil {
		c.t.Errorf("%T%+v: got no error, expected a refusal", command, command)
	}
}

func (c *testClient) enableSwap2() {
	c.t.Helper()
	c.send(app.ChangeSettings{Settings: c.poll().Settings().WithChampionshipRules()})
}

func TestGuestResignsOutOfTurn(t *testing.T) {
	t.Parallel()
	_, host, guest := startRemoteGame(t)
	host.startNewGame()
	guest.send(app.Resign{})
	if host.assertEnd(game.XWins, gametree.Resignation); host.snapshot.SelfRequestedNewGame {
		t.Error("the request for a new game outlasted the game")
	}
	host.assertResult(app.Resign{}, game.ErrOver)
	guest.send(app.StartReview{})
}

func TestRemoteDrawNeedsBothSides(t *testing.T) {
	t.Parallel()
	_, host, guest := startRemoteGame(t)
	host.send(app.OfferDraw{})
	host.assertRefused(app.OfferDraw{})
	host.assertRefused(app.DeclineOffer{})
	guest.send(app.DeclineOffer{}, app.OfferDraw{})
	host.playMoves(5) // The host's move declines the guest's offer.
	host.send(app.OfferDraw{})
	host.assertEnd(game.Unknown, "")
	guest.send(app.OfferDraw{})
	host.assertEnd(game.Draw, gametree.Agreement)
}

func TestRemoteUndoNeedsBothSides(t *testing.T) {
	t.Parallel()
	_, host, guest := startRemoteGame(t)
	host.playMoves(1)
	guest.assertResult(app.Undo{}, session.ErrNoUndo)
	host.send(app.Undo{})
	host.assertRefused(app.Undo{})
	guest.playMoves(2) // The guest's move declines the request.
	guest.send(app.Undo{})
	host.assertMoves(1, 2)
	host.send(app.Undo{})
	host.assertMoves(1)
	guest.playMoves(3)
	host.send(app.Undo{})
	guest.send(app.Undo{})
	host.assertMoves()
}

func TestAgreedUndoClosesAnalysis(t *testing.T) {
	t.Parallel()
	_, host, guest := startRemoteGame(t)
	guest.send(app.Resign{}, app.StartReview{}, app.AnalyzePath{}, app.Undo{})
	host.send(app.Undo{})
	if s := guest.poll(); s.IsOver() || s.Analysis.IsOpen || s.Review.IsOpen {
		t.Errorf("got %+v, expected the game to continue with no coaching", s.Coaching)
	}
}

func TestComputerAcceptsDrawUnlessItIsWinning(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		moves          []game.Cell
		expectedResult game.Result
	}{
		{[]game.Cell{5, 1}, game.Draw},
		{[]game.Cell{5, 2}, game.Draw},
		{[]game.Cell{2, 5, 8, 1}, game.Unknown},
	} {
		host := attach(t, newController(t, session.Human, app.Config{}), app.Host)
		host.playMoves(test.moves...)
		host.send(app.ChangeSettings{Settings: host.snapshot.Settings().WithOpponent("random")}, app.OfferDraw{})
		host.waitUntil(func(s app.Snapshot) bool { return !s.IsComputerConsideringDraw() })
		isDeclined := countEvents[app.OfferDeclined](host) == 1
		if result := host.snapshot.Result(); result != test.expectedResult || isDeclined != (result == game.Unknown) {
			t.Errorf("%v: got %s and events %v, expected %s", test.moves, result, host.events, test.expectedResult)
		}
	}
}

func TestComputerOffersDrawOnceWhenNoLineIsLeft(t *testing.T) {
	t.Parallel()
	host := attach(t, newController(t, "random", app.Config{}), app.Host)
	var board game.Board
	requireNoError(t, board.UnmarshalText([]byte("XO.../.XO../..XO./O..X./OX..O 5")))
	board = board.Place(5, game.X).Place(7, game.O).Place(6, game.X).Place(10, game.X).Place(7, game.X)
	host.send(app.ChangeSettings{Settings: host.snapshot.Settings().WithShape(board.Shape())},
		app.SetUpPosition{Position: game.Setup(board, game.O)}, app.CloseAnalysis{})
	for _, expectedOffer := range []session.Offer{{Kind: session.DrawOffer, Side: game.O}, {}} {
		host.waitUntil(func(s app.Snapshot) bool { return !s.IsComputerTurn() })
		if offer := host.snapshot.Offer(); offer != expectedOffer {
			t.Errorf("got %+v, expected %+v", offer, expectedOffer)
		}
		host.playMoves(host.snapshot.Board().EmptyCells()[0])
	}
}

func TestRemoteSwap2TurnsFollowPlayers(t *testing.T) {
	t.Parallel()
	_, host, guest := startRemoteGame(t)
	host.enableSwap2()
	host.playMoves(1)
	guest.assertResult(app.MakeMove{Cell: 2}, app.ErrPeerTurn)
	host.playMoves(2, 3)
	host.assertResult(app.ChooseSide{Choice: swap2.TakeX}, app.ErrPeerTurn)
	guest.assertResult(app.MakeMove{Cell: 4}, session.ErrChoicePending)
	guest.send(app.ChooseSide{Choice: swap2.PlaceTwo})
	guest.playMoves(4, 5)
	host.send(app.ChooseSide{Choice: swap2.TakeO})
	guest.assertResult(app.MakeMove{Cell: 6}, app.ErrPeerTurn)
	host.playMoves(6)
	guest.send(app.Resign{})
	host.assertEnd(game.OWins, gametree.Resignation)
}

func TestComputerCompletesEachSwap2Step(t *testing.T) {
	t.Parallel()
	host := attach(t, newController(t, session.Human, app.Config{}), app.Host)
	host.enableSwap2()
	host.playMoves(113, 1, 114)
	host.assertRefused(app.RequestHint{})
	host.send(app.ChooseSide{Choice: swap2.PlaceTwo})
	host.playMoves(225)
	host.send(app.ChangeSettings{Settings: host.snapshot.Settings().WithOpponent("hard")})
	host.waitUntil(func(s app.Snapshot) bool { return !s.IsComputerThinking() })
	if s := host.snapshot; s.Swap2Stage() != swap2.SecondChoice || s.ComputerErr != nil {
		t.Fatalf("got stage %d and error %v, expected the user's choice", s.Swap2Stage(), s.ComputerErr)
	}
	host.send(app.ChooseSide{Choice: swap2.TakeX})
	host.waitUntil(func(s app.Snapshot) bool { return len(s.Moves()) == 6 })
}

func TestLineProtocolBotIsRefusedSwap2(t *testing.T) {
	t.Parallel()
	host := attach(t, newController(t, "bot", app.Config{Bot: make(scriptedBot)}), app.Host)
	host.assertResult(app.ChangeSettings{Settings: host.snapshot.Settings().WithChampionshipRules()},
		opponent.ErrSwap2Unsupported)
}
