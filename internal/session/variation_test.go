package session_test

import (
	"reflect"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
)

func TestVariationChangesNeitherMainLineNorScoreNorLevel(t *testing.T) {
	s := newSession(t, session.Auto, session.You)
	playMoves(t, s, 1, 5, 9, 3, 2, 7)
	gameID := s.GameID()
	requireNoError(t, s.StartVariation(cells{1, 5, 9, 3, 7}, game.X))
	playMoves(t, s, 4, 8)
	assertScore(t, s, session.Score{O: 1})
	if s.GameID() == gameID || s.SaveData().PreviousScore != (session.Score{}) || s.NextAutoLevel() != 3 {
		t.Errorf("the variation is saved as %+v, and leads to level %d", s.SaveData(), s.NextAutoLevel())
	}
	expected := gametree.Line{
		Moves: cells{1, 5, 9, 3, 2, 7}, Variations: []gametree.Line{{Ply: 4, Moves: cells{7, 4, 8}}},
	}
	if got := s.MainLine().SaveData(); !reflect.DeepEqual(got.MainLine, expected) || got.UndoneCount != 0 {
		t.Errorf("got %+v, expected %v", got, expected)
	}

	sessionAfterLeave := *s
	if requireNoError(t, sessionAfterLeave.LeaveVariation()); sessionAfterLeave.GameID() != gameID ||
		sessionAfterLeave.LeaveVariation() == nil {
		t.Errorf("it came back as %+v", sessionAfterLeave.SaveData())
	}
	assertMoves(t, &sessionAfterLeave, expected.Moves...)

	if s.NewGame(); s.AutoLevel() != 2 || s.IsInVariation() {
		t.Errorf("the next game is at level %d", s.AutoLevel())
	}
	assertScore(t, s, session.Score{O: 1})
}

func TestScoreFollowsPlayersWhoSwapSidesInVariation(t *testing.T) {
	for opponent, expected := range map[session.Opponent]session.Score{session.Human: {X: 1}, "hard": {O: 1}} {
		s := newSession(t, opponent, session.You)
		playMoves(t, s, 1, 4, 2, 5, 3)
		requireNoError(t, s.StartVariation(cells{1}, game.O))
		assertScore(t, s, expected)
	}
}

func TestOpponentChosenInVariationStaysForNextGame(t *testing.T) {
	s := newSession(t, session.Human, session.You)
	playMoves(t, s, 1, 4, 2, 5, 3)
	requireNoError(t, s.StartVariation(cells{1}, game.O))
	changeOpponent(t, s, "hard")
	if s.NewGame(); s.Settings().Opponent != "hard" || s.IsInVariation() || len(s.Moves()) > 0 {
		t.Errorf("it goes on against %s, after %v", s.Settings().Opponent, s.Moves())
	}
}

func TestLeaveVariationKeepsUndoneMovesUndone(t *testing.T) {
	s := newSession(t, session.Human, session.You)
	playMoves(t, s, 1, 4, 2)
	requireNoError(t, s.Undo())
	requireNoError(t, s.StartVariation(cells{1, 5}, game.O))
	requireNoError(t, s.LeaveVariation())
	assertMoves(t, s, 1, 4)
	requireNoError(t, s.Redo())
	assertMoves(t, s, 1, 4, 2)
}

func TestVariationPastEndOfUnfinishedGameMakesItUnrated(t *testing.T) {
	s := newSession(t, session.Auto, session.You)
	playMoves(t, s, 1, 4)
	requireNoError(t, s.StartVariation(xWinsMoves(), game.O))
	requireNoError(t, s.LeaveVariation())
	assertMoves(t, s, 1, 4)
	for range 2 {
		requireNoError(t, s.Redo())
	}
	if !s.IsOver() || s.NextAutoLevel() != 3 {
		t.Errorf("got moves %v and next level %d", s.Moves(), s.NextAutoLevel())
	}
}
