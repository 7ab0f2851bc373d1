package swap2

import (
	"strings"
	"testing"

	"example.com/tictactoe/game"
)

// playOpening returns the player, 1 or 2, who takes each of the first eight actions, and the opening after them.
func playOpening(t *testing.T, opener game.Mark, choices ...Choice) (string, Opening) {
	t.Helper()
	var actors strings.Builder
	opening, ply, turn := New(opener), 0, opener
	for range 8 {
		if (opening.ActingSide(ply, turn) == opener) != opening.AreSidesSwapped() {
			actors.WriteString("1")
		} else {
			actors.WriteString("2")
		}
		if !opening.Stage(ply).IsChoice() {
			ply, turn = ply+1, turn.Other()
			continue
		}
		var err error
		if opening, err = opening.Choose(ply, choices[0]); err != nil {
			t.Fatal(err)
		}
		choices = choices[1:]
	}
	return actors.String(), opening
}

func TestOrderOfActions(t *testing.T) {
	for _, opener := range []game.Mark{game.X, game.O} {
		takeOpener, takeOther := Take(opener), Take(opener.Other())
		for _, test := range []struct {
			choices           []Choice
			expectedActors    string
			expectedMarkCount int
		}{
			{[]Choice{takeOther}, "11122121", 3},
			{[]Choice{takeOpener}, "11121212", 3},
			{[]Choice{PlaceTwo, takeOpener}, "11122212", 5},
			{[]Choice{PlaceTwo, takeOther}, "11122211", 5},
		} {
			actors, opening := playOpening(t, opener, test.choices...)
			if actors != test.expectedActors || opening.MarkCount() != test.expectedMarkCount {
				t.Errorf("%s opens, %v: got %s and %d marks, expected %s and %d",
					opener, test.choices, actors, opening.MarkCount(), test.expectedActors, test.expectedMarkCount)
			}
		}
	}
}

func TestChooseRejectsChoiceAtWrongStage(t *testing.T) {
	afterPlaceTwo := Opening{Opener: game.X, FirstChoice: PlaceTwo}
	for _, test := range []struct {
		opening Opening
		ply     int
		choice  Choice
	}{
		{Opening{}, 3, TakeX}, {New(game.X), 2, TakeX}, {New(game.X), 3, "pass"}, {afterPlaceTwo, 3, TakeX},
		{afterPlaceTwo, 4, TakeX}, {afterPlaceTwo, 5, PlaceTwo},
	} {
		if opening, err := test.opening.Choose(test.ply, test.choice); err == nil || opening != test.opening {
			t.Errorf("%+v: got %+v, %v, expected an error and no change", test, opening, err)
		}
	}
}

func TestCheckShapeNamesBoard(t *testing.T) {
	if err := CheckShape(game.Classic()); err == nil || !strings.Contains(err.Error(), "3x3") {
		t.Errorf("got %v, expected an error that names 3x3", err)
	}
	if err := CheckShape(game.Sized(4, 4)); err != nil {
		t.Error(err)
	}
}
