package session

import (
	"cmp"
	"errors"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
)

var errPracticeHasNoGame = errors.New("the practice board holds no game")

// SaveData is the persistent part of a session.
type SaveData struct {
	Settings      Settings
	OpponentSide  game.Mark
	PreviousScore Score // PreviousScore excludes the current game, so that loading can't count that game twice.
	AutoLevel     int
	// IsUnrated means that the opponent is Auto, but the result of this game doesn't change its level.
	IsUnrated  bool
	Opener     game.Mark
	SetupBoard game.Board // SetupBoard has the marks of the start position. It is zero if there are none.
	Header     gametree.Header
	MainLine   gametree.Line
	// Termination says how MainLine ended. Restore ignores it, since it follows from MainLine and Header.
	Termination gametree.Termination
	UndoneCount int // UndoneCount is how many moves at the end of MainLine have been undone.
}

// SaveData returns the current game. A variation that is being played becomes the main line of a game with no score.
func (s Session) SaveData() SaveData {
	data := SaveData{
		Settings: s.settings, OpponentSide: s.opponentSide, PreviousScore: s.previousScore, AutoLevel: s.auto.gameLevel,
		Opener: s.opener(), MainLine: s.tree.Line(), UndoneCount: s.mainLineLength() - s.ply(),
		Termination: s.tree.Termination(),
	}
	if data.Header = s.tree.Header(); s.tree.HasSetup() {
		data.SetupBoard = s.tree.Start().Board()
	}
	data.IsUnrated = s.settings.Opponent == Auto && !s.IsRated()
	if s.IsPractice() {
		data.MainLine.Moves = s.practice.mainLine()
	}
	if s.IsInVariation() {
		data.PreviousScore = Score{}
	}
	return data
}

// Restore is the inverse of [Session.SaveData]. It checks the settings and every move.
func Restore(data SaveData) (Session, error) {
	s, err := New(data.Settings)
	if err != nil {
		return s, err
	}
	s.opponentSide, s.previousScore, s.auto = data.OpponentSide, data.PreviousScore, newAutoLevelState(data.AutoLevel)
	if s.IsPractice() {
		for i, cell := range data.MainLine.Moves {
			if err := s.MakeMove(cell); err != nil {
				return Session{}, game.MoveError(i, cell, err)
			}
		}
	} else {
		start := game.Setup(cmp.Or(data.SetupBoard, s.Board()), data.Opener)
		if s.tree, err = gametree.FromLine(start, data.MainLine, data.Header); err != nil {
			return Session{}, err
		}
	}
	s.auto.isUnrated = data.IsUnrated || data.Settings.Opponent != Auto && s.hasOpponentMove()
	s.auto.isLevelFromSave = data.Settings.Opponent == Auto && s.hasOpponentMove()
	s.seek(max(0, s.ply()-data.UndoneCount))
	return s, nil
}

// OverrideSettings replaces the settings of a restored session, and keeps its game and score. It ignores the new Shape,
// and returns an error if newSettings would switch to or from the practice board.
func (s *Session) OverrideSettings(newSettings Settings) error {
	if (newSettings.Opponent == None) != s.IsPractice() {
		return errPracticeHasNoGame
	}
	newSettings.Shape = s.settings.Shape
	if err := newSettings.Check(); err != nil {
		return err
	}
	oldSettings := s.settings
	if s.settings = newSettings; newSettings.Clock != oldSettings.Clock {
		s.applyClockSetting()
	}
	if newSettings.Swap2 != oldSettings.Swap2 {
		s.applySwap2Setting()
	}
	return nil
}

// FromTree starts a session that continues tree, which has the shape of settings.
// The player that settings.First names acts next, even if the record says that a side resigned or ran out of time.
func FromTree(settings Settings, tree gametree.Tree) (Session, error) {
	if settings.Opponent == None {
		return Session{}, errPracticeHasNoGame
	}
	s, err := New(settings)
	if err != nil {
		return s, err
	}
	header := tree.Header()
	header.Termination = ""
	s.tree = tree.WithHeader(header)
	s.applyClockSetting()
	s.applySwap2Setting()
	if s.opponentSide = s.ActingSide(); settings.First != Computer {
		s.opponentSide = s.opponentSide.Other()
	}
	s.auto.isUnrated = s.hasOpponentMove()
	return s, nil
}

// SwitchTo replaces the current game, the settings and the score with those of restoredSession. It keeps
// Settings.BotName and the Auto difficulty level that the user has reached.
func (s *Session) SwitchTo(restoredSession Session) {
	restoredSession.SetReachedAutoLevel(s.MainLine().NextAutoLevel())
	restoredSession.settings.BotName, restoredSession.gameID = s.settings.BotName, s.allocateGameID()
	*s = Session{gameState: restoredSession.gameState, lastGameID: s.lastGameID}
}
