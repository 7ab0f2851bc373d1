package storage_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/internal/swap2"
)

// applyRandomAction tries one action on s. An action that is refused changes nothing.
func applyRandomAction(rng *rand.Rand, s *session.Session) {
	cell, side := game.Cell(1+rng.IntN(25)), []game.Mark{game.X, game.O}[rng.IntN(2)]
	actions := []func() error{
		func() error { return s.ChooseSide(swap2.Take(side)) },
		func() error { return s.ChooseSide(swap2.PlaceTwo) },
		func() error { return s.OfferDraw(side) },
		func() error { return s.Resign(side) },
		func() error { return s.AddLine(append(s.Moves(), cell)) },
		func() error { return s.DeleteLine(s.Moves()) },
		func() error { return s.StartVariation(s.Moves()[:rng.IntN(len(s.Moves())+1)], side) },
		func() error { s.NewGame(); return nil },
		s.Undo, s.Undo, s.Redo, s.LeaveVariation,
	}
	switch index := rng.IntN(3 * len(actions)); {
	case index < len(actions):
		_ = actions[index]()
	case index%4 == 0 && !s.IsOver() && s.Clock().Control.IsEnabled():
		s.ChargeClock(time.Duration(rng.IntN(30_000)) * time.Millisecond)
	default:
		_ = s.MakeMove(cell)
	}
}

func TestRandomTimedSwap2GamesRoundTrip(t *testing.T) {
	t.Parallel()
	rng, terminations := rand.New(rand.NewPCG(1, 2)), map[gametree.Termination]bool{}
	settings := twoPlayerSettings().WithShape(game.Sized(5, 5))
	settings.Swap2, settings.First = true, session.Alternate
	settings.Clock = clock.Control{Initial: time.Minute, Increment: 500 * time.Millisecond}
	s, err := session.New(settings)
	requireNoError(t, err)
	for range 1500 {
		applyRandomAction(rng, &s)
		terminations[s.Tree().Termination()] = true
		restored := decode(t, string(storage.Encode(s)))
		if assertSaveData(t, restored, s.SaveData()); restored.Result() != s.Result() || t.Failed() {
			t.Fatalf("got %s, expected %s, for %s", restored.Result(), s.Result(), storage.Encode(s))
		}

		tree := s.Tree()
		sgf, err := storage.Export(storage.SGF, tree, nil)
		requireNoError(t, err)
		imported := importTree(t, string(sgf))
		if !reflect.DeepEqual(imported.Line(), tree.Line()) || imported.Result() != tree.Result() ||
			imported.Header().Swap2 != tree.Header().Swap2 ||
			tree.Result() != game.Draw && imported.Termination() != tree.Termination() {
			t.Fatalf("got %+v %+v from %s, expected %+v", imported.Header(), imported.Line(), sgf, tree.Header())
		}
	}
	if !terminations[gametree.Resignation] || !terminations[gametree.Timeout] || !terminations[gametree.Agreement] {
		t.Errorf("got only the terminations %v", terminations)
	}
}

func TestTimedSwap2FixtureOpensAndExports(t *testing.T) {
	s := decode(t, readFixture(t, "3-swap2"))
	expectedClock := clock.Clock{
		Control:    clock.Control{Initial: 5 * time.Minute, Increment: 3 * time.Second},
		RemainingX: 281500 * time.Millisecond,
	}
	if s.Clock() != expectedClock || s.Score() != (session.Score{X: 3, O: 1}) || s.PlayerOneSide() != game.O {
		t.Errorf("got %+v, expected a swapped game that O lost on time", s.SaveData())
	}
	sgf, err := storage.Export(storage.SGF, s.Tree(), &s)
	requireNoError(t, err)
	const expected = "PB[Player 2]PW[Player 1]RE[B+T]ON[swap2, place, take o]TM[300]OT[3 fischer]"
	if !strings.Contains(string(sgf), expected) {
		t.Errorf("got %s, expected %s in it", sgf, expected)
	}
}

func TestDecodeCorruptRulesNamesCause(t *testing.T) {
	savedJSON := readFixture(t, "3-swap2")
	for _, c := range []corruptionCase{
		{`"5m+3s"`, `"5+3"`, `in "clock", "5+3"`},
		{`"clock": "5m+3s",`, ``, `no "clock"`},
		{`281500`, `-1`, `"timeLeftMs"`},
		{`"X": 281500, `, ``, `"timeLeftMs"`},
		{`"timeout"`, `"forfeit"`, `"termination"`},
		{`"timeout"`, `"agreement"`, `agreement can't have the "result" X`},
		{`"result": "X",`, ``, `needs a "result"`},
		{`"take o"`, `"pass"`, `choice 2: "pass"`},
		{`"place"`, `"take x"`, `choice 2`},
		{`"moves": [113`, `"undone": 3, "moves": [113`, `choice 2 needs 5 moves`},
		{`"connect": 5`, `"connect": 3`, `too small for swap2`},
	} {
		assertDecodeFails(t, strings.Replace(savedJSON, c.oldText, c.newText, 1), c.expectedMessage)
	}
}

func TestMoveListRefusesGameThatOOpened(t *testing.T) {
	tree, _ := gametree.New(game.Start(game.Classic(), game.O)).Play(5)
	if moveList, err := storage.FormatMoveList(tree); err == nil {
		t.Errorf("got %q, expected an error", moveList)
	}
}
