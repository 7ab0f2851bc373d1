package web

import (
	"cmp"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
)

// A promptState is what waits for a player's answer: an offer, a request for a new game, or a step of swap2.
type promptState struct {
	Text         string        `json:"text"`
	Swap2Choices []swap2Choice `json:"swap2Choices"`
}

type swap2Choice struct {
	Choice swap2.Choice `json:"choice"`
	Label  string       `json:"label"`
}

func newPromptState(s app.Snapshot, options render.Options) promptState {
	prompt := promptState{Text: cmp.Or(render.FormatOffer(s), render.FormatNewGameRequest(s))}
	if s.IsOver() {
		return prompt
	}
	prompt.Text = cmp.Or(prompt.Text, render.FormatSwap2Step(s))
	if s.CheckAllowed(app.ChooseSide{}) == nil {
		for _, choice := range render.Swap2Choices(s) {
			label := text.Capitalize(options.FormatSwap2Choice(choice))
			prompt.Swap2Choices = append(prompt.Swap2Choices, swap2Choice{choice, label})
		}
	}
	return prompt
}

// promptActions returns the answers to the current promptState.
func (v *View) promptActions() actionMap {
	s := v.snapshot
	actions := actionMap{"chooseSide": {command: app.ChooseSide{}, run: func(r request) error {
		return v.send(app.ChooseSide{Choice: r.Choice})
	}}}
	switch {
	case s.CanAnswerOffer() && s.Offer().Kind == session.UndoRequest:
		actions["acceptUndo"] = action{command: app.Undo{}}
		actions["decline"] = action{command: app.DeclineOffer{}}
	case s.CanAnswerOffer():
		actions["acceptDraw"] = action{command: app.OfferDraw{}}
		actions["decline"] = action{command: app.DeclineOffer{}}
	case s.PeerRequestedNewGame && s.Offer().Kind == session.NoOffer:
		actions["acceptNewGame"] = action{command: app.NewGame{PreviousGameID: s.GameID()}}
	}
	return actions
}
