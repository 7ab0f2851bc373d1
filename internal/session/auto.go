package session

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/player"
)

// DefaultAutoLevel is the level at which [Auto] plays a new user.
const DefaultAutoLevel = 3

// autoLevelState is the state of the opponent Auto, which plays one level higher after a human wins and one lower after
// a human loses. The step is computed from the current result, as the score is, so undoing the result undoes the step.
type autoLevelState struct {
	reachedLevel int // reachedLevel is the level that the user had reached before the current game.
	// gameLevel is the level at which Auto plays the current game. It differs from reachedLevel only for a loaded game.
	gameLevel       int
	isLevelFromSave bool // isLevelFromSave is true for a restored game in which Auto has moved.
	isUnrated       bool // isUnrated is set if Auto didn't play the whole game, or didn't play it at reachedLevel.
}

func newAutoLevelState(level int) autoLevelState {
	return autoLevelState{reachedLevel: level, gameLevel: level}
}

// AutoLevel returns the level at which Auto plays the current game, or would play it.
func (s gameState) AutoLevel() int {
	return s.auto.gameLevel
}

// NextAutoLevel returns the level at which Auto will play the next game.
func (s Session) NextAutoLevel() int {
	switch winner := s.Winner(); {
	case !s.IsRated() || winner == game.Empty:
		return s.auto.reachedLevel
	case s.IsComputerSide(winner):
		return max(s.auto.reachedLevel-1, 1)
	}
	return min(s.auto.reachedLevel+1, len(player.Levels()))
}

// SetReachedAutoLevel sets the Auto difficulty level that the user has reached in other sessions. If a restored game
// began at a different level, it continues at that level and is unrated.
func (s *Session) SetReachedAutoLevel(level int) {
	switch {
	case level == s.NextAutoLevel():
	case s.auto.isLevelFromSave:
		s.auto.reachedLevel, s.auto.isUnrated = level, true
	default:
		s.auto.reachedLevel, s.auto.gameLevel = level, level
	}
}

// IsRated reports whether the result of the current game changes Auto's level.
func (s Session) IsRated() bool {
	return s.settings.Opponent == Auto && !s.auto.isUnrated && !s.IsInVariation() && !s.tree.HasSetup()
}

// hasOpponentMove reports whether the main line has a move of the opponent's side.
func (s gameState) hasOpponentMove() bool {
	return s.mainLineLength() > 1 || s.mainLineLength() == 1 && s.opener() == s.opponentSide
}

// ComputerLevel returns the level that plays the current game. It is valid only if the opponent is a level or Auto.
func (s gameState) ComputerLevel() player.Level {
	if s.settings.Opponent == Auto {
		return player.Levels()[s.auto.gameLevel-1]
	}
	return player.Level(s.settings.Opponent)
}
