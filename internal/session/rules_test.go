package session_test

import (
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
)

func newSwap2Session(t *testing.T, opponent session.Opponent, firstPlayer session.FirstPlayer) *session.Session {
	t.Helper()
	s := newSession(t, opponent, firstPlayer)
	settings := s.Settings().WithChampionshipRules()
	settings.Clock = clock.Control{Initial: time.Minute, Increment: time.Second}
	requireNoError(t, s.ChangeSettings(settings))
	return s
}

func TestScoreAndTimeFollowPlayersWhenSidesSwap(t *testing.T) {
	s := newSwap2Session(t, "hard", session.You)
	requireNoError(t, s.Resign(game.O))
	s.NewGame()
	s.ChargeClock(10 * time.Second)
	playMoves(t, s, 1, 2, 3)
	s.ChargeClock(20 * time.Second)
	requireNoError(t, s.ChooseSide(swap2.TakeX))
	assertScore(t, s, session.Score{O: 1})
	// Each player has gained one increment: the user for three marks, and the computer for its choice.
	if c := s.Clock(); s.OpponentSide() != game.X || c.RemainingO != 51*time.Second || c.RemainingX != 41*time.Second {
		t.Errorf("got the computer as %s and %+v, expected X with 41 s against 51 s", s.OpponentSide(), c)
	}
	requireNoError(t, s.Resign(game.O))
	s.NewGame()
	if assertScore(t, s, session.Score{X: 1, O: 1}); s.OpponentSide() != game.O || s.IsComputerTurn() {
		t.Errorf("got the computer as %s, expected the user to open as X again", s.OpponentSide())
	}
}

func TestIncrementIsAddedOnceForChoiceAndMove(t *testing.T) {
	s := newSwap2Session(t, session.Human, session.You)
	playMoves(t, s, 1, 2, 3)
	requireNoError(t, s.ChooseSide(swap2.TakeO))
	playMoves(t, s, 4)
	if c := s.Clock(); c.RemainingX != 61*time.Second || c.RemainingO != 61*time.Second {
		t.Errorf("got %+v, expected 61 s each", c)
	}
}

func TestUndoStepsBackThroughSwap2(t *testing.T) {
	s := newSwap2Session(t, "hard", session.Computer)
	playMoves(t, s, 1, 2, 3)
	if s.HasUserInput() || !s.HasBegun() || s.Undo() == nil {
		t.Error("the computer's proposal counts as the user's input, or as nothing to save")
	}
	requireNoError(t, s.ChooseSide(swap2.TakeX))
	playMoves(t, s, 4, 5, 6)
	requireNoError(t, s.Undo())
	assertMoves(t, s, 1, 2, 3, 4)
	requireNoError(t, s.Undo())
	if assertMoves(t, s, 1, 2, 3); s.Swap2Stage() != swap2.FirstChoice || s.OpponentSide() != game.X || s.CanRedo() {
		t.Errorf("got stage %d with the computer as %s, expected the user's choice", s.Swap2Stage(), s.OpponentSide())
	}
}

func TestResignationLowersAutoLevelUntilUndone(t *testing.T) {
	s := newSession(t, session.Auto, session.You)
	playMoves(t, s, 5, 1)
	requireNoError(t, s.Resign(game.X))
	if assertScore(t, s, session.Score{O: 1}); s.NextAutoLevel() != session.DefaultAutoLevel-1 {
		t.Errorf("got level %d, expected one lower", s.NextAutoLevel())
	}
	requireNoError(t, s.Undo())
	assertMoves(t, s, 5, 1)
	assertScore(t, s, session.Score{})
}

func TestResignationSurvivesAnalysisAndVariation(t *testing.T) {
	s := newSession(t, session.Human, session.You)
	playMoves(t, s, 5, 1, 9)
	requireNoError(t, s.Undo())
	requireNoError(t, s.Resign(game.X))
	requireNoError(t, s.AddLine(cells{5, 1, 9, 3}))
	requireNoError(t, s.StartVariation(cells{5, 1}, game.X))
	playMoves(t, s, 2, 8)
	requireNoError(t, s.LeaveVariation())
	assertMoves(t, s, 5, 1)
	if assertScore(t, s, session.Score{O: 1}); s.Tree().CountMovesAfter(cells{5, 1}) != 4 || s.CanRedo() {
		t.Errorf("got %+v, expected four moves in variations after the end", s.Tree().Line())
	}
	requireNoError(t, s.PromoteLine(cells{5, 1, 9}))
	assertScore(t, s, session.Score{})
}

func TestSmallBoardTurnsSwap2Off(t *testing.T) {
	settings := newSwap2Session(t, session.Human, session.You).Settings()
	if settings.WithShape(game.Classic()).Swap2 || !settings.WithShape(game.Sized(9, 9)).Swap2 {
		t.Error("expected swap2 to be off on 3x3 and on on 9x9")
	}
}
