package analysis

import (
	"errors"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/swap2"
)

func TestSwap2ReviewJudgesChoicesInsteadOfMarks(t *testing.T) {
	// On 6x6, X can force a win after three of these marks, and after five.
	record, _ := gametest.ParseGame(t, 6, "c3 a1 d3 b3 f6 c4")
	for _, test := range []struct {
		firstChoice, secondChoice swap2.Choice
		expectedChoices           [2]ReviewedChoice
	}{
		{swap2.TakeX, "", [2]ReviewedChoice{{swap2.TakeX, 2, JudgementNone, game.Empty}}},
		{swap2.TakeO, "", [2]ReviewedChoice{{swap2.TakeO, 2, JudgementBlunder, game.X}}},
		{swap2.PlaceTwo, swap2.TakeO, [2]ReviewedChoice{
			{swap2.PlaceTwo, 2, JudgementBlunder, game.X}, {swap2.TakeO, 1, JudgementBlunder, game.X},
		}},
	} {
		opening := swap2.Opening{Opener: game.X, FirstChoice: test.firstChoice, SecondChoice: test.secondChoice}
		review, err := ReviewMoves(t.Context(), game.Start(record.Shape, game.X), record.Moves, opening,
			DefaultReviewCost, nil)
		if err != nil {
			t.Fatal(err)
		}
		var choices [2]ReviewedChoice
		for i, move := range review {
			if move.IsOpeningMark != (i < opening.MarkCount()) || move.IsOpeningMark && move.IsBad() {
				t.Errorf("%+v: move %d has the judgement %q and IsOpeningMark %t",
					opening, i+1, move.Judgement, move.IsOpeningMark)
			}
			if move.Choice != nil {
				choices[(i+1)/swap2.SecondChoicePly] = *move.Choice
			}
		}
		if choices != test.expectedChoices {
			t.Errorf("%+v: got %+v, expected %+v", opening, choices, test.expectedChoices)
		}
		if _, err := NewRetry(review, opening.MarkCount()); !errors.Is(err, ErrOpeningMark) {
			t.Errorf("%+v: got %v for a retry of the last mark, expected %v", opening, err, ErrOpeningMark)
		}
	}
}

func TestChoiceIsJudgedByScoreLoss(t *testing.T) {
	for xScore, expected := range map[float64]Judgement{
		0.9: JudgementNone, 0.4: JudgementNone, 0.35: JudgementMistake, 0.3: JudgementBlunder,
	} {
		move := ReviewedMove{EvalAfter: Evaluation{ExpectedScore: xScore}}
		if move.judgeChoice(swap2.TakeX, 2); move.Choice.Judgement != expected {
			t.Errorf("taking X at %v: got %q, expected %q", xScore, move.Choice.Judgement, expected)
		}
	}
}
