package tui

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
)

func (m *model) formatStatus() string {
	s := m.snapshot
	switch {
	case s.Role == app.Host && s.GuestConnectionState.IsOffline():
		return render.FormatRejoinInstructions(s)
	case s.ComputerErr != nil:
		return render.FormatStatus(s) + " Enter asks it again."
	}
	return render.FormatStatus(s)
}

// formatPanel returns the paragraphs of the panel, the most important first.
func (m *model) formatPanel() []string {
	s, options := m.snapshot, m.options()
	paragraphs := append([]string{
		m.message, render.FormatOfferPrompt(s, "press d", "press u"), render.FormatNewGameRequest(s),
		render.FormatClockPause(s),
	}, m.formatHintOrInstructions()...)
	paragraphs = append(paragraphs, options.FormatValues(s, m.cursor)...)
	// The guest's panel always has this advice, because the last frame stays on screen after a lost connection.
	if s.Role == app.Guest {
		paragraphs = append(paragraphs, "If the connection drops, run reset to restore your terminal.")
	}
	return append(paragraphs, m.startupWarning, render.FormatError(s.AutosaveErr))
}

// formatHintOrInstructions returns the paragraphs about the hint, or else about what the user can do next.
func (m *model) formatHintOrInstructions() []string {
	s, options := m.snapshot, m.options()
	switch coaching := options.FormatCoaching(s); {
	case coaching != nil:
		return coaching
	case s.Swap2Stage() != swap2.Finished:
		return m.formatSwap2Panel()
	case s.IsInVariation():
		return []string{render.VariationMessage + " Esc leads back."}
	case s.IsOver():
		paragraphs := []string{
			render.FormatAutoLevelChange(s), render.FormatLargerBoardOffer(s, "press o"),
			"Press Enter for a new game, e to review this one, or w to analyze it.",
		}
		if loser := s.Winner().Other(); s.Winner() != game.Empty && !s.IsComputerSide(loser) && !s.IsPeerSide(loser) {
			paragraphs = append(paragraphs, "Press a to try the losing move again.")
		}
		return paragraphs
	case s.CanUndoReset():
		return []string{render.UndoResetMessage}
	case len(s.Moves()) < 2 && !s.MoveValuesShown:
		inputMethods := []string{"the arrows and Enter", "a click", "its number"}
		if options.HasAxisLabels() {
			inputMethods[2] = "its name, such as " + options.FormatCell(options.Shape.Centre())
		}
		return []string{"Pick a cell with " + text.JoinList(inputMethods, "or") + "."}
	}
	return nil
}
