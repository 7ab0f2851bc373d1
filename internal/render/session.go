package render

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/player"
)

// Status messages shared by the console and the full-screen front ends.
const (
	InVariationMessage   = "You are playing on from the review, and this game doesn't count."
	LeftVariationMessage = "Back in the game as it was played."
	UndoResetMessage     = "Undo brings back the board that was cleared."
)

// SessionOptions returns the options for a game with settings, without color.
func SessionOptions(settings session.Settings) Options {
	return Options{Shape: settings.Shape, Style: settings.Style, Marks: settings.Marks}
}

// SessionBoardView returns the current board of s.
func SessionBoardView(s session.Session) BoardView {
	view := NewBoardView(s.Position(), s.LastMove())
	view.Board = s.Board()
	return view
}

// FormatPlayers returns a sentence that names the player of each mark.
func FormatPlayers(s app.Snapshot) string {
	marks, opponentSide := s.Settings().Marks, s.OpponentSide()
	if s.Swap2Stage() != swap2.Finished {
		return formatSwap2Players(s)
	}
	switch s.Settings().Opponent {
	case session.None:
		return fmt.Sprintf("This is the practice board: mark any cells with %s.", marks.Of(game.X))
	case session.Guest:
		if s.Role == app.Guest {
			opponentSide = opponentSide.Other()
		}
		return fmt.Sprintf("You are %s, %s is %s.",
			marks.Of(opponentSide.Other()), describePeer(s), marks.Of(opponentSide))
	case session.Human:
		return fmt.Sprintf("Player one is %s, player two is %s.",
			marks.Of(s.PlayerOneSide()), marks.Of(s.PlayerOneSide().Other()))
	default:
		return fmt.Sprintf("You are %s, the computer (%s) is %s.",
			marks.Of(opponentSide.Other()), FormatCurrentOpponent(s), marks.Of(opponentSide))
	}
}

// FormatOpponent returns the opponent's name, as in "hard", or "level 7" if the name is only a number.
func FormatOpponent(opponent session.Opponent) string {
	if string(opponent) == strconv.Itoa(player.Level(opponent).Number()) {
		return "level " + string(opponent)
	}
	return text.Sanitize(string(opponent))
}

// FormatCurrentOpponent is [FormatOpponent] with Auto's level, as in "auto at 4".
func FormatCurrentOpponent(s app.Snapshot) string {
	if s.Settings().Opponent == session.Auto {
		return fmt.Sprint("auto at ", s.AutoLevel())
	}
	return FormatOpponent(s.Settings().Opponent)
}

// FormatGoal returns a description of the win condition for shape.
func FormatGoal(shape game.Shape) string {
	return "It takes " + shape.Goal() + " to win."
}

// FormatPlayerName returns "you", "computer", "player one", "player two", and the guest's name or "friend".
func FormatPlayerName(s app.Snapshot, side game.Mark) string {
	switch {
	case s.IsComputerSide(side):
		return "computer"
	case s.IsPeerSide(side):
		return cmp.Or(getPeerName(s), "friend")
	case s.Settings().Opponent == session.Human:
		return formatPlayerNumber(s, side)
	}
	return "you"
}

// describePlayer is [FormatPlayerName] for use in a sentence, as in "the computer" and "your friend".
func describePlayer(s app.Snapshot, side game.Mark) string {
	switch {
	case s.IsComputerSide(side):
		return "the computer"
	case s.IsPeerSide(side):
		return describePeer(s)
	}
	return FormatPlayerName(s, side)
}

func formatPlayerNumber(s app.Snapshot, side game.Mark) string {
	if side == s.PlayerOneSide() {
		return "player one"
	}
	return "player two"
}

// FormatTurn says which of two humans is to move, or what a human must do in swap2. Otherwise it returns "".
func FormatTurn(s app.Snapshot) string {
	switch side, mark := s.Turn(), s.Settings().Marks.Of(s.Turn()); {
	case s.Swap2Stage() != swap2.Finished:
		return formatSwap2Turn(s)
	case s.IsPeerSide(side):
		return formatPeerSentence(s, "'s turn ("+mark+").")
	case s.IsRemoteGame():
		return fmt.Sprintf("Your turn (%s).", mark)
	case s.Settings().Opponent == session.Human:
		return fmt.Sprintf("%s (%s), it's your turn.", text.Capitalize(formatPlayerNumber(s, side)), mark)
	}
	return ""
}

// FormatGameEnd says how a finished game ended, with the wording that the course assignments specify.
func FormatGameEnd(s app.Snapshot) string {
	winner := s.Winner()
	if winner == game.Empty {
		return "The game is a tie."
	}
	return fmt.Sprintf("%s (%s) wins!", text.Capitalize(formatPlayerNumber(s, winner)), s.Settings().Marks.Of(winner))
}

// FormatWinner says who won a game against the computer or a guest. For any other game it returns "".
func FormatWinner(s app.Snapshot) string {
	switch winner := s.Winner(); {
	case winner == game.Empty || s.Settings().Opponent == session.Human:
		return ""
	case s.IsPeerSide(winner):
		return formatPeerSentence(s, " won.")
	case s.IsComputerSide(winner):
		return "The computer won."
	}
	return "You won."
}

// FormatScore returns the score as a sentence.
func FormatScore(s app.Snapshot) string {
	score := s.Score()
	return fmt.Sprintf("Score: %s %d, %s %d, ties %d.",
		FormatPlayerName(s, game.X), score.X, FormatPlayerName(s, game.O), score.O, score.Ties)
}

// FormatAutoLevelChange says how a finished game changes Auto's level. Against any other opponent it returns "".
func FormatAutoLevelChange(s app.Snapshot) string {
	switch nextLevel := s.NextAutoLevel(); {
	case s.Settings().Opponent != session.Auto || !s.IsOver():
		return ""
	case !s.IsRated() && nextLevel != s.AutoLevel():
		return fmt.Sprintf("The next game is at level %d.", nextLevel)
	case nextLevel > s.AutoLevel():
		return fmt.Sprintf("The computer goes up to level %d.", nextLevel)
	case nextLevel < s.AutoLevel():
		return fmt.Sprintf("The computer goes down to level %d.", nextLevel)
	}
	return fmt.Sprintf("The computer stays at level %d.", s.AutoLevel())
}

// FormatLargerBoardOffer suggests a larger board after every third tie in a row on 3x3 against the computer.
// instructionText tells the user how to select one. At any other time it returns "".
func FormatLargerBoardOffer(s app.Snapshot, instructionText string) string {
	const tiesPerLargerBoardOffer = 3
	tieStreak, settings := s.TieStreak(), s.Settings()
	if tieStreak == 0 || tieStreak%tiesPerLargerBoardOffer != 0 || !settings.Shape.IsClassic() ||
		!settings.Opponent.IsComputer() {
		return ""
	}
	return fmt.Sprintf("That is %d ties in a row. For a larger board, %s.", tieStreak, instructionText)
}

// FormatNewGameRequest says which side of a remote game is waiting for the other to agree to a new game, if any is.
func FormatNewGameRequest(s app.Snapshot) string {
	switch {
	case s.SelfRequestedNewGame:
		return "A new game starts when " + describePeer(s) + " wants one too."
	case s.PeerRequestedNewGame:
		return formatPeerSentence(s, " would like a new game.")
	}
	return ""
}

// FormatComputerError says why a bot made no move.
func FormatComputerError(s app.Snapshot) string {
	return text.Sanitize(fmt.Sprintf("%s made no move: %v.", s.Settings().Opponent, s.ComputerErr))
}

// FormatError returns err as a sentence for the player, or "" if it is nil.
func FormatError(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, game.ErrTaken):
		return "That space is already taken!"
	}
	return text.Sanitize(text.Capitalize(err.Error())) + "."
}

// FormatSavedPath says where a game was saved.
func FormatSavedPath(path string) string {
	return "Saved to " + text.Sanitize(path) + "."
}

// FormatResumeHint returns a line that says how to continue the resumable game of summary, or "" if there is none.
// After a failed autosave, that game is out of date, so the line is a warning instead.
func FormatResumeHint(s app.Snapshot, summary app.ExitSummary) string {
	resumable := summary.Resumable
	switch {
	case s.AutosaveErr != nil && summary.SavedPath == "":
		return "The last moves are not autosaved.\n"
	case s.AutosaveErr != nil || resumable == nil:
		return ""
	}
	sentenceSubject, resumeFlags := "An earlier game", "--resume"
	if resumable.IsCurrentGame {
		sentenceSubject = "This game"
		if s.MainLine().Settings().IsOpponentBot() || s.IsRemoteGame() {
			resumeFlags += " and the same --opponent"
		}
	}
	return fmt.Sprintf("%s (%s, %s) is autosaved. To go on with it, start with %s.\n", sentenceSubject,
		resumable.Session.Settings().Shape.Size(), text.FormatCount(len(resumable.Session.Moves()), "move"),
		resumeFlags)
}
