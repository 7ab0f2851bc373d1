package web

import (
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

// state is everything that the page draws. assets/types.d.ts declares the same fields for the page's code.
type state struct {
	Screen     string          `json:"screen"`
	Actions    map[string]bool `json:"actions"`
	Title      string          `json:"title"` // Title names the board and its rule.
	Status     string          `json:"status"`
	Message    message         `json:"message"`
	Paragraphs []string        `json:"paragraphs"`
	Warnings   []string        `json:"warnings"`
	// IsBusy is true while a search is running whose result will replace Status or Paragraphs.
	IsBusy bool `json:"isBusy"`

	Board    *boardState    `json:"board,omitzero"`
	MoveList *moveListState `json:"moveList,omitzero"`
	Game     *gameState     `json:"game,omitzero"`
	Review   *reviewState   `json:"review,omitzero"`
	Analysis *analysisState `json:"analysis,omitzero"`
	Games    *gamesState    `json:"games,omitzero"`

	Invitation *invitationState `json:"invitation,omitzero"`
	Guest      *guestState      `json:"guest,omitzero"`
}

// A message is the text of the latest events. It lasts until the next action.
type message struct {
	ID   int    `json:"id"` // ID differs between two messages with the same text, so that both are announced.
	Text string `json:"text"`
}

func (v *View) newState() state {
	shape := v.snapshot.Settings().Shape
	s := state{
		Actions: v.listOfferedActions(), Title: render.FormatShape(shape), Message: v.message,
		Invitation: newInvitationState(v.snapshot), Guest: newGuestState(v.snapshot),
		Warnings: removeEmpty([]string{v.startupWarning, render.FormatError(v.snapshot.AutosaveErr)}),
	}
	v.currentScreen().fillState(v, &s)
	if s.Game == nil { // The game screen has the request in its prompt.
		s.Paragraphs = append([]string{render.FormatNewGameRequest(v.snapshot)}, s.Paragraphs...)
	}
	s.Paragraphs = removeEmpty(s.Paragraphs)
	return s
}

func removeEmpty(paragraphs []string) []string {
	return slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" })
}

// hasStones reports whether the board is drawn with black and white stones on intersections.
func (v *View) hasStones() bool {
	settings := v.snapshot.Settings()
	sideShownAsX, areXAndO := settings.Marks.SideShownAsX()
	return render.UsesGomokuLayout(settings.Shape) && areXAndO && sideShownAsX == game.X
}

// displaySnapshot returns the snapshot for package render, so that its sentences name stones by their colors.
func (v *View) displaySnapshot() app.Snapshot {
	s := v.snapshot
	if v.hasStones() {
		s.Session = s.WithMarkNames(session.Marks{"Black", "White"})
	}
	return s
}

// renderOptions returns options that name cells by the axis labels, which every board but 3x3 has on the page.
func (v *View) renderOptions() render.Options {
	options := render.SessionOptions(v.displaySnapshot().Settings())
	options.Style = session.Dashes
	return options
}
