package analysis

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/swap2"
)

// A ReviewedChoice is a player's answer to the opening marks of swap2, with its judgement.
type ReviewedChoice struct {
	Choice       swap2.Choice
	PlayerNumber int // PlayerNumber is 1 for the player who placed the first three marks, and 2 for the other.
	Judgement    Judgement
	BetterSide   game.Mark // BetterSide is the side to have taken. It is Empty unless the choice is bad.
}

// IsBad reports whether the choice is a mistake or a blunder.
func (c ReviewedChoice) IsBad() bool {
	return c.Judgement != JudgementNone
}

// judgeChoices sets the Choice of each mark of r after which opening has one.
func (r Review) judgeChoices(opening swap2.Opening) {
	if len(r) >= swap2.FirstChoicePly && opening.FirstChoice != "" {
		r[swap2.FirstChoicePly-1].judgeChoice(opening.FirstChoice, 2)
	}
	if len(r) >= swap2.SecondChoicePly && opening.SecondChoice != "" {
		r[swap2.SecondChoicePly-1].judgeChoice(opening.SecondChoice, 1)
	}
}

// judgeChoice judges the choice that followed m by the expected score that it gave up, with the thresholds of a move.
// Placing two marks is worth a level game at best, because the other player then takes the better side.
func (m *ReviewedMove) judgeChoice(choice swap2.Choice, playerNumber int) {
	m.Choice = &ReviewedChoice{Choice: choice, PlayerNumber: playerNumber}
	betterSide, chosenScore := m.EvalAfter.Leader(), drawScore
	if betterSide == game.Empty {
		return
	}
	if choice != swap2.PlaceTwo {
		chosenScore = m.EvalAfter.ExpectedScoreFor(choice.Side())
	}
	switch scoreLoss := roundToPercent(m.EvalAfter.ExpectedScoreFor(betterSide) - chosenScore); {
	case scoreLoss >= blunderThreshold:
		m.Choice.Judgement, m.Choice.BetterSide = JudgementBlunder, betterSide
	case scoreLoss >= mistakeThreshold:
		m.Choice.Judgement, m.Choice.BetterSide = JudgementMistake, betterSide
	}
}
