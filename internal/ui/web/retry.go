package web

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
)

// The retryScreen lets the user look for a better move in the reviewed game.
type retryScreen struct{}

func (retryScreen) fillState(v *View, s *state) {
	retry := v.snapshot.Retry
	originalMove := retry.Exercise.OriginalMove()
	v.setBoardPage(s, v.renderOptions().NewRetryPage(retry), originalMove.Mover())
	s.Screen, s.IsBusy = "retry", retry.PendingMove != game.NoCell
	if retry.AnswerShown && len(originalMove.Alternatives) > 0 {
		s.Board.BestMove = originalMove.Alternatives[0].Cell
	}
}

func (retryScreen) actions(v *View) actionMap {
	exercise := v.snapshot.Retry.Exercise
	_, hasNextMistake := exercise.Next()
	return actionMap{
		"back":             {command: app.CloseRetry{}},
		"analyze":          v.newAnalyzeAction(exercise.Moves()),
		"showAnswer":       {command: app.ClearAttempt{ShowAnswer: true}},
		"retryNextMistake": {command: app.NextMistake{}, isDisabled: !hasNextMistake},
		"chooseCell": {run: func(r request) error {
			return v.send(app.ClearAttempt{}, app.TryMove{Cell: r.Cell})
		}},
		"playVariation": {command: app.PlayVariation{}, run: func(request) error {
			if !v.snapshot.IsInVariation() {
				v.variationOriginIndex = v.reviewIndex
			}
			return v.send(app.PlayVariation{})
		}},
	}
}
