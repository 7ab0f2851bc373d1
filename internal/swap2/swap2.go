// Package swap2 holds the swap2 opening rule, which removes the advantage of moving first.
//
// The first player places three marks, for both sides in turn. The second player takes a side, or places two more marks
// and lets the first player take a side. Until a side is taken, the first player is identified by the side that has the
// first mark, and the second player by the other. The choice either confirms those sides or swaps them.
package swap2

import (
	"errors"
	"fmt"
	"slices"

	"example.com/tictactoe/game"
)

// The number of marks on the board when the second player chooses, and when the first player does.
const (
	FirstChoicePly  = 3
	SecondChoicePly = 5
)

// minConnect is the shortest winning line that the opening's marks cannot complete.
const minConnect = 4

// CheckShape returns an error if shape is too small for swap2.
func CheckShape(shape game.Shape) error {
	if shape.Connect < minConnect {
		return fmt.Errorf("%s with %s is too small for swap2, which needs at least %d in a row",
			shape.Size(), shape.Goal(), minConnect)
	}
	return nil
}

// A Choice is a player's answer to the marks that the other has placed. The zero value is no choice yet.
type Choice string

// The choices. Their values are the words at the prompt and in saved games.
const (
	TakeX    Choice = "take x"
	TakeO    Choice = "take o"
	PlaceTwo Choice = "place"
)

// Take returns the choice of side.
func Take(side game.Mark) Choice {
	if side == game.X {
		return TakeX
	}
	return TakeO
}

// Side returns the side that the choice takes, or [game.Empty].
func (c Choice) Side() game.Mark {
	switch c {
	case TakeX:
		return game.X
	case TakeO:
		return game.O
	default:
		return game.Empty
	}
}

// A Stage is a step of the opening.
type Stage int

// The stages, in order but for Finished, which is also the stage of a game without swap2.
const (
	Finished     Stage = iota
	PlacingThree       // PlacingThree means that the first player is placing three marks.
	FirstChoice        // FirstChoice means that the second player takes a side or chooses PlaceTwo.
	PlacingTwo         // PlacingTwo means that the second player is placing two more marks.
	SecondChoice       // SecondChoice means that the first player takes a side.
)

// IsChoice reports whether the stage waits for a [Choice], so that no mark may be placed.
func (s Stage) IsChoice() bool {
	return s == FirstChoice || s == SecondChoice
}

// An Opening holds the choices of one game. It is an immutable value, and the zero value is a game without swap2.
// The marks are the game's first moves, so the methods take ply, the number of marks on the board.
type Opening struct {
	Opener       game.Mark // Opener is the side of the first mark, or game.Empty in a game without swap2.
	FirstChoice  Choice    // FirstChoice is the second player's answer to three marks.
	SecondChoice Choice    // SecondChoice is the first player's answer to five marks.
}

// New returns the opening of a game in which the first mark is opener's.
func New(opener game.Mark) Opening {
	return Opening{Opener: opener}
}

// FromChoices is the inverse of [Opening.Choices], for a game with ply marks on the board.
func FromChoices(opener game.Mark, choices []Choice, ply int) (o Opening, err error) {
	o = New(opener)
	for i, choice := range choices {
		choicePly := FirstChoicePly + i*(SecondChoicePly-FirstChoicePly)
		if o, err = o.Choose(choicePly, choice); err != nil {
			return o, fmt.Errorf("choice %d: %w", i+1, err)
		}
		if ply < choicePly {
			return o, fmt.Errorf("choice %d needs %d moves, and the game has %d", i+1, choicePly, ply)
		}
	}
	return o, nil
}

// Choices returns the choices made so far. The slice is nil only in a game without swap2.
func (o Opening) Choices() []Choice {
	if !o.IsEnabled() {
		return nil
	}
	return slices.DeleteFunc([]Choice{o.FirstChoice, o.SecondChoice}, func(choice Choice) bool { return choice == "" })
}

// IsEnabled reports whether the game opens with swap2.
func (o Opening) IsEnabled() bool {
	return o.Opener != game.Empty
}

// Stage returns the step at ply. A game that went past a choice without making it has finished its opening.
func (o Opening) Stage(ply int) Stage {
	switch {
	case !o.IsEnabled():
		return Finished
	case ply < FirstChoicePly:
		return PlacingThree
	case ply == FirstChoicePly && o.FirstChoice == "":
		return FirstChoice
	case ply < SecondChoicePly && o.FirstChoice == PlaceTwo:
		return PlacingTwo
	case ply == SecondChoicePly && o.FirstChoice == PlaceTwo && o.SecondChoice == "":
		return SecondChoice
	}
	return Finished
}

// ActingSide identifies the player who must place a mark or choose at ply. After the opening, that is the side to move.
func (o Opening) ActingSide(ply int, turn game.Mark) game.Mark {
	switch o.Stage(ply) {
	case PlacingThree, SecondChoice:
		return o.Opener
	case FirstChoice, PlacingTwo:
		return o.Opener.Other()
	default:
		return turn
	}
}

// Choose returns the opening after the acting player's choice at ply.
func (o Opening) Choose(ply int, choice Choice) (Opening, error) {
	switch stage := o.Stage(ply); {
	case choice.Side() == game.Empty && choice != PlaceTwo:
		return o, fmt.Errorf("%.20q is not a swap2 choice: expected %s, %s or %s", choice, TakeX, TakeO, PlaceTwo)
	case stage == FirstChoice:
		o.FirstChoice = choice
	case stage != SecondChoice:
		return o, errors.New("there is no side to choose now")
	case choice == PlaceTwo:
		return o, fmt.Errorf("five marks are placed already: %s or %s", TakeX, TakeO)
	default:
		o.SecondChoice = choice
	}
	return o, nil
}

// AreSidesSwapped reports whether the choice gave the opener's side to the second player.
func (o Opening) AreSidesSwapped() bool {
	return o.IsEnabled() && (o.FirstChoice.Side() == o.Opener || o.SecondChoice.Side() == o.Opener.Other())
}

// MarkCount returns how many of the game's first moves are marks of the opening.
func (o Opening) MarkCount() int {
	switch {
	case !o.IsEnabled():
		return 0
	case o.FirstChoice == PlaceTwo:
		return SecondChoicePly
	}
	return FirstChoicePly
}

// KeepChoicesBefore returns the opening without the choices that were made at ply or later.
func (o Opening) KeepChoicesBefore(ply int) Opening {
	if ply <= SecondChoicePly {
		o.SecondChoice = ""
	}
	if ply <= FirstChoicePly {
		o.FirstChoice = ""
	}
	return o
}
