package web

import (
	"encoding/json/v2"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
)

func TestInvalidRequestsAreRefusedWithTheirCause(t *testing.T) {
	page := openTwoPlayerPage(t, 5)
	for requestJSON, expectedText := range map[string]string{
		`[`:                                 "malformed",
		`{"type":"undo","file":"a.json"}`:   "malformed",
		`{"type":"save"}`:                   `no action "save"`,
		`{"type":"deleteLine"}`:             `no action "deleteLine"`,
		`{"type":"chooseCell","cell":5}`:    "already taken",
		`{"type":"chooseCell","cell":-1}`:   "off the board",
		`{"type":"goToPath","path":[5,99]}`: "off the board",
		`{"type":"importGame"}`:             "it is empty",
		`{"type":"applySettings","settings":{"opponent":"./bot.py"}}`: "not an opponent",
	} {
		if _, err := page.view.Handle([]byte(requestJSON)); err == nil || !strings.Contains(err.Error(), expectedText) {
			t.Errorf("%s: got %v, expected an error with %q", requestJSON, err, expectedText)
		}
	}
}

func TestGuestIsOfferedAndAllowedOnlyAGuestsActions(t *testing.T) {
	controller := newController(t, game.Classic(), session.Guest)
	host, guest := openPage(t, controller, app.Host), openPage(t, controller, app.Guest)
	host.chooseCells(5)
	actions := guest.waitForStatus("Your turn").Actions
	refusedNames := []string{"applySettings", "showGames", "importGame", "hint", "toggleValues", "analyze", "review"}
	for _, name := range refusedNames {
		if _, err := guest.trySend(request{Type: name, Contents: []byte("5")}); err == nil || actions[name] {
			t.Errorf("%s: got the error %v and enabled %t, expected a refusal", name, err, actions[name])
		}
	}
	if turn := host.waitForStatus("friend's turn").Board.Turn; turn != game.Empty {
		t.Errorf("got a host's board that places %s on the guest's turn, expected none", turn)
	}
}

func TestRequestForNewGameIsShownDuringReview(t *testing.T) {
	controller := newController(t, game.Classic(), session.Guest)
	host, guest := openPage(t, controller, app.Host), openPage(t, controller, app.Guest)
	host.chooseCells(5)
	host.runActions("resign", "review")
	guest.runActions("newGame")
	if paragraphs := host.waitForStatus("Move 1 of 1").Paragraphs; !strings.Contains(paragraphs[0], "a new game") {
		t.Errorf("got %q, expected the guest's request first", paragraphs)
	}
}

func TestStonesAreNamedByTheirColors(t *testing.T) {
	page := openPage(t, newController(t, game.Sized(15, 15), session.Human), app.Host)
	if !page.waitForStatus("Player one (Black)").Board.Layout.HasStones {
		t.Error("got marks on 15x15, expected stones")
	}
	var dialog settingsDialog
	requireNoError(t, json.Unmarshal(page.send(request{Type: "getSettings"}), &dialog))
	dialog.Form.Marks[0] = "🐱"
	page.send(request{Type: "applySettings", Settings: dialog.Form})
	if page.waitForStatus("Player one (🐱)").Board.Layout.HasStones {
		t.Error("got stones for custom marks, expected the marks")
	}
}

func TestSettingsSurviveTheForm(t *testing.T) {
	page := openTwoPlayerPage(t)
	for _, settings := range []session.Settings{
		page.view.snapshot.Settings().WithChampionshipRules().WithOpponent(session.Auto),
		page.view.snapshot.Settings().WithShape(game.Shape{Cols: 7, Rows: 4, Connect: 3}),
	} {
		settings.Clock = session.ClockPresets()[2]
		parsedSettings, err := page.view.parseSettings(newSettingsForm(settings))
		if parsedSettings != settings || err != nil {
			t.Errorf("got %+v and %v, expected %+v", parsedSettings, err, settings)
		}
	}
}

func TestMoveListNestsAVariationAtTheMoveThatItReplaces(t *testing.T) {
	page := openTwoPlayerPage(t, 5, 1, 9)
	page.send(request{Type: "goToPath", Path: []game.Cell{5, 2, 3}})
	page.send(request{Type: "setComment", Text: "A comment"})
	expectedMoves := []listedMove{
		{Cell: 5}, {Cell: 1, Variations: [][]listedMove{{{Cell: 2}, {Cell: 3, HasComment: true}}}}, {Cell: 9},
	}
	if moves := page.waitForStatus("Analysis").MoveList.Moves; !reflect.DeepEqual(moves, expectedMoves) {
		t.Errorf("got %+v, expected %+v", moves, expectedMoves)
	}
}

func TestMoveListHasAVariationThatGoesOnAfterAResignation(t *testing.T) {
	page := openTwoPlayerPage(t, 5)
	page.runActions("resign")
	page.send(request{Type: "goToPath", Path: []game.Cell{5, 1}})
	expectedMoves := []listedMove{{Cell: 5}, {Cell: game.NoCell, Variations: [][]listedMove{{{Cell: 1}}}}}
	if moves := page.waitForStatus("Analysis").MoveList.Moves; !reflect.DeepEqual(moves, expectedMoves) {
		t.Errorf("got %+v, expected %+v", moves, expectedMoves)
	}
}

func TestBackRetracesTheScreensOfAReview(t *testing.T) {
	page := openTwoPlayerPage(t, 5, 2, 1, 9, 4, 6, 7)
	page.runActions("review")
	page.waitForStatus("Move 2 of 7: O plays 2, a blunder")
	for action, expectedStatus := range map[string]string{
		"showRefutation": "How X wins", "retry": "Try again", "analyze": "Analysis: X to move",
	} {
		page.runActions(action)
		page.waitForStatus(expectedStatus)
		page.runActions("back")
		page.waitForStatus("Move 2 of 7")
	}
	page.runActions("back")
	page.waitForStatus("wins!")
}

func TestImportedGameJoinsThePastGamesOnlyOnceItChanges(t *testing.T) {
	page := openTwoPlayerPage(t)
	page.send(request{Type: "importGame", Contents: []byte("h8 i9 h9")})
	page.waitForStatus("Player two (White)")
	page.runActions("showGames")
	if games := page.waitForStatus("Your games").Games; games != nil {
		t.Errorf("got the past games %v, expected none", games.GameRows)
	}
	page.runActions("back")
	page.chooseCells(1)
	page.runActions("showGames")
	if games := page.waitForStatus("Your games").Games; games == nil || len(games.GameIDs) != 1 {
		t.Errorf("got the past games %+v, expected one", games)
	}
}

func TestRandomRequestsNeverPanic(t *testing.T) {
	rng, visitedScreens := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	page := openPage(t, newController(t, game.Classic(), "random"), app.Host)
	pickCell := func() game.Cell { return game.Cell(rng.IntN(11)) }
	for range 600 {
		s := page.waitForStatus("")
		visitedScreens[s.Screen] = true
		names := append(slices.Sorted(maps.Keys(s.Actions)), "chooseCell", "chooseCell", "chooseCell")
		_, _ = page.trySend(request{
			Type: names[rng.IntN(len(names))], Cell: pickCell(), Path: []game.Cell{pickCell()}, Size: 3 * rng.IntN(2),
			Side: []game.Mark{game.Empty, game.X, game.O}[rng.IntN(3)], Opponent: "easy", Choice: swap2.TakeX,
		})
	}
	if len(visitedScreens) < 5 {
		t.Errorf("got only the screens %v, expected at least 5", visitedScreens)
	}
}
