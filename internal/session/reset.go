package session

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/swap2"
)

// A resetSnapshot lets Undo restore a game after a new game or a change of settings has cleared the board.
type resetSnapshot struct {
	gameState
	settingsAfterReset Settings
}

// A SettingsChangeEffect says what a change of settings resets.
type SettingsChangeEffect struct {
	NewGame, NewScore, DisconnectsGuest bool
}

// PreviewChange returns what [Session.ChangeSettings] would reset.
//
// A score is between two players, so it is reset when the opponent changes.
// A finished game is part of that score, and is cleared with it.
func (s Session) PreviewChange(newSettings Settings) SettingsChangeEffect {
	oldSettings := s.settings
	togglesPractice := (newSettings.Opponent == None) != s.IsPractice()
	togglesGuest := (newSettings.Opponent == Guest) != s.IsRemoteGame()
	changesOpponent := newSettings.Opponent != oldSettings.Opponent
	changesStart := newSettings.Shape != oldSettings.Shape ||
		newSettings.Clock != oldSettings.Clock || newSettings.Swap2 != oldSettings.Swap2 ||
		newSettings.First != oldSettings.WithOpponent(newSettings.Opponent).First
	return SettingsChangeEffect{
		NewGame:  togglesPractice || togglesGuest || changesStart || changesOpponent && s.IsOver(),
		NewScore: changesOpponent, DisconnectsGuest: togglesGuest && s.IsRemoteGame(),
	}
}

// ChangeSettings continues the session with other settings, if they pass [Settings.Check].
func (s *Session) ChangeSettings(newSettings Settings) error {
	if err := newSettings.Check(); err != nil {
		return err
	}
	if s.PreviewChange(newSettings).NewGame {
		*s = s.MainLine() // Leave any variation first, so that the new game replaces the real game.
	}
	effect := s.PreviewChange(newSettings)
	if effect.NewGame {
		s.prepareReset(newSettings)
	}
	if s.settings = newSettings; effect.NewScore {
		s.offer = Offer{} // An offer doesn't pass to another opponent.
	}
	switch {
	case effect.NewGame && (effect.NewScore || !s.IsRemoteGame() && s.Score() == Score{}):
		s.startFirstGame() // The sides are reassigned, except against a guest, where both players keep their marks.
	case effect.NewGame:
		s.startNextGame()
	case effect.NewScore:
		s.previousScore = Score{}
	}
	return nil
}

// NewGame clears the board. A finished game stays in the score; an unfinished one scores nothing.
func (s *Session) NewGame() {
	if s.IsInVariation() { // Return to the real game, but keep any settings that were changed in the variation.
		chosenSettings := s.settings
		*s = s.MainLine()
		_ = s.ChangeSettings(chosenSettings) // These settings have been validated before, so the change cannot fail.
	}
	s.prepareReset(s.settings)
	s.startNextGame()
}

// prepareReset records the current game for Undo, and applies its result to Auto's level and the tie streak.
func (s *Session) prepareReset(settingsAfterReset Settings) {
	if s.HasUserInput() {
		s.beforeReset = &resetSnapshot{s.gameState, settingsAfterReset}
	}
	s.auto, s.previousTieStreak = newAutoLevelState(s.NextAutoLevel()), s.TieStreak()
}

// CanUndoReset reports whether Undo would restore a board that was cleared.
func (s Session) CanUndoReset() bool {
	return s.beforeReset != nil && !s.IsRemoteGame() && !s.beforeReset.IsRemoteGame()
}

// undoReset restores the game that was cleared. An opponent or marks that were chosen after the reset stay.
func (s *Session) undoReset() {
	chosenSettings, snapshot := s.settings, s.beforeReset
	s.gameState, s.beforeReset = snapshot.gameState, nil
	newSettings := s.settings
	if chosenSettings.Opponent != snapshot.settingsAfterReset.Opponent {
		newSettings = newSettings.WithOpponent(chosenSettings.Opponent)
	}
	// The new opponent is not valid for the restored game, so keep the previous opponent.
	if s.PreviewChange(newSettings).NewGame {
		newSettings = s.settings
	}
	if chosenSettings.Marks != snapshot.settingsAfterReset.Marks {
		newSettings.Marks = chosenSettings.Marks
	}
	// Each field of the settings has been validated before, so the change cannot fail.
	_ = s.ChangeSettings(newSettings)
}

// startFirstGame starts a game with the score reset, and makes the player who opens it player one.
func (s *Session) startFirstGame() {
	s.previousScore, s.opponentSide = Score{}, game.O
	if s.settings.First == Computer {
		s.opponentSide = game.X
	}
	s.startGame(game.X)
}

func (s *Session) startNextGame() {
	openingSide := s.opener()
	s.previousScore = s.Score()
	wasOver := s.IsOver()
	s.setSwap2(swap2.Opening{}) // The players return to the sides that they began the game with.
	switch firstPlayer := s.settings.First; {
	case s.IsPractice():
		openingSide = game.X
	case firstPlayer == Computer:
		openingSide = s.opponentSide
	case firstPlayer == You && (s.settings.Opponent.IsComputer() || s.IsRemoteGame()):
		openingSide = s.opponentSide.Other()
	case firstPlayer == You:
		openingSide = game.X
	case wasOver:
		openingSide = openingSide.Other()
	}
	s.startGame(openingSide)
}

func (s *Session) startGame(openingSide game.Mark) {
	s.gameID = s.allocateGameID()
	s.tree, s.practice = gametree.New(game.Start(s.settings.Shape, openingSide)), practiceHistory{}
	s.offer = Offer{}
	s.applyClockSetting()
	s.applySwap2Setting()
}
