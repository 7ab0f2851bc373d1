package render

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
)

// FormatEvent returns the sentences that tell the client of s about event. The result may be empty.
func (o Options) FormatEvent(s app.Snapshot, event app.Event) []string {
	var sentences []string
	switch event := event.(type) {
	case app.MovePlayed:
		sentences = []string{o.formatMove(s, event), o.formatOverline(event)}
	case app.SideChosen:
		sentences = o.formatSideChosen(s, event)
	case app.OfferDeclined:
		sentences = []string{formatOfferDeclined(s, event)}
	case app.MoveUndone:
		sentences = []string{"Taken back."}
	case app.ResetUndone:
		sentences = []string{formatResetUndone(s, event)}
	case app.MoveRedone:
		sentences = []string{"Put back."}
	case app.GameStarted:
		if s.IsRemoteGame() {
			sentences = []string{"This is a new game."}
		}
	case app.SettingsChanged:
		if s.Role == app.Guest {
			sentences = []string{FormatPlayers(s) + " " + FormatGoal(s.Settings().Shape)}
		}
	case app.PeerJoined:
		sentences = formatPeerJoined(s, event)
	case app.PeerLeft:
		sentences = []string{formatPeerLeft(s, event)}
	case app.GuestNamed:
		sentences = []string{"Your friend's name is " + s.GuestName + "."}
	case app.AutosaveFailed:
		sentences = []string{FormatError(event.Err)}
	case app.SaveFinished:
		sentences = []string{cmp.Or(FormatError(event.Err), FormatSavedPath(event.Path))}
	case app.GameOpened:
		sentences = []string{FormatError(event.Err)}
	case app.RetryFailed:
		sentences = []string{FormatError(event.Err)}
	}
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

// formatMove returns the message that announces a move, or "" for a move of the client's own side.
func (o Options) formatMove(s app.Snapshot, move app.MovePlayed) string {
	// Use the board shape in the event, because another client may have resized the board since the move.
	o.Shape = move.Position.Shape()
	action := "plays "
	if move.IsSwap2Mark {
		action = "places " + o.Marks.Of(move.Position.Board().At(move.Cell)) + " on "
	}
	switch {
	case move.ByComputer:
		return "The computer " + action + o.FormatCell(move.Cell) + "."
	case move.Role != s.Role:
		return formatPeerSentence(s, " "+action+o.FormatCell(move.Cell)+".")
	}
	return ""
}

// formatOverline says why a move didn't win, if it made a row that is too long. Otherwise it returns "".
func (o Options) formatOverline(move app.MovePlayed) string {
	board := move.Position.Board()
	mover := board.At(move.Cell)
	// On the practice board the position has no marks, so mover is Empty.
	if mover == game.Empty || move.Position.Result().Winner() != game.Empty {
		return ""
	}
	if line, isOverline := board.CheckOverline(move.Cell, mover); isOverline {
		return fmt.Sprintf("%s has %d in a row, but only exactly %d wins.",
			o.Marks.Of(mover), line.Len, board.Shape().Connect)
	}
	return ""
}

// formatResetUndone returns the message for an undo that restored a cleared board. It also names the players, if the
// restored game has different ones.
func formatResetUndone(s app.Snapshot, event app.ResetUndone) string {
	previousSnapshot := s
	previousSnapshot.Session = event.Previous
	if playersText := FormatPlayers(s); playersText != FormatPlayers(previousSnapshot) {
		return "Brought back. " + playersText
	}
	return "Brought back."
}
