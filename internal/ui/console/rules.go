package console

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
)

// offerDraw waits for the computer's answer, if the computer is the opponent.
func (d *dialog) offerDraw(ctx context.Context, _ string) error {
	d.addError(d.send(app.OfferDraw{}))
	return d.waitWhile(ctx, app.Snapshot.IsComputerConsideringDraw)
}

// takeSide makes the swap2 choice of a side, which argument names by its mark, or else as x or o.
func (d *dialog) takeSide(_ context.Context, argument string) error {
	marks := d.snapshot.Settings().Marks
	names := []string{marks.Of(game.X), marks.Of(game.O), "x", "o"}
	index := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, argument) })
	if index < 0 {
		d.addMessage(fmt.Sprintf("Please type take %s or take %s.", names[0], names[1]))
		return nil
	}
	d.addError(d.send(app.ChooseSide{Choice: swap2.Take([]game.Mark{game.X, game.O}[index%2])}))
	return nil
}

// formatChoicePrompt returns the prompt that lists the words for the current swap2 choice.
func (d *dialog) formatChoicePrompt() string {
	var answers []string
	for _, choice := range render.Swap2Choices(d.snapshot) {
		answer := string(choice)
		if side := choice.Side(); side != game.Empty {
			answer = "take " + d.snapshot.Settings().Marks.Of(side)
		}
		answers = append(answers, answer)
	}
	return "Your choice (" + text.JoinList(answers, "or") + ")? "
}

// addPendingRequests queues the messages about what one side has asked of the other.
func (d *dialog) addPendingRequests() {
	d.addMessage(render.FormatNewGameRequest(d.snapshot))
	d.addParagraph(render.FormatOfferPrompt(d.snapshot, "type draw", "type undo"))
}
