package session_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
)

type cells = []game.Cell

func newSession(t *testing.T, opponent session.Opponent, firstPlayer session.FirstPlayer) *session.Session {
	t.Helper()
	s, err := session.New(session.Settings{
		Shape: game.Classic(), Opponent: opponent, First: firstPlayer,
		Style: session.Grid, Marks: session.Grid.DefaultMarks(),
	})
	requireNoError(t, err)
	return &s
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func playMoves(t *testing.T, s *session.Session, moves ...game.Cell) {
	t.Helper()
	for _, move := range moves {
		requireNoError(t, s.MakeMove(move))
	}
}

func changeOpponent(t *testing.T, s *session.Session, opponent session.Opponent) {
	t.Helper()
	requireNoError(t, s.ChangeSettings(s.Settings().WithOpponent(opponent)))
}

func assertMoves(t *testing.T, s *session.Session, expected ...game.Cell) {
	t.Helper()
	if !slices.Equal(s.Moves(), expected) {
		t.Errorf("got moves %v, expected %v", s.Moves(), expected)
	}
}

func assertScore(t *testing.T, s *session.Session, expected session.Score) {
	t.Helper()
	if s.Score() != expected {
		t.Errorf("got score %+v, expected %+v", s.Score(), expected)
	}
}

func TestUndoAndRedoStopAtHumanTurn(t *testing.T) {
	s := newSession(t, "random", session.Computer)
	playMoves(t, s, 1, 4, 2, 5, 3)
	assertScore(t, s, session.Score{X: 1})
	requireNoError(t, s.Undo())
	assertMoves(t, s, 1, 4, 2)
	assertScore(t, s, session.Score{})
	requireNoError(t, s.Undo())
	if err := s.Undo(); !errors.Is(err, session.ErrNoUndo) {
		t.Errorf("undoing the computer's opening: got %v", err)
	}
	assertMoves(t, s, 1)
	requireNoError(t, s.Redo())
	assertMoves(t, s, 1, 4, 2)
	playMoves(t, s, 3)
	if err := s.Redo(); !errors.Is(err, session.ErrNoRedo) {
		t.Errorf("redo after a new move: got %v", err)
	}
}

func TestCopyIsUnaffectedByLaterChanges(t *testing.T) {
	for _, opponent := range []session.Opponent{session.Human, session.None} {
		s := newSession(t, opponent, session.You)
		playMoves(t, s, 1, 2, 3)
		snapshot := *s
		requireNoError(t, s.Undo())
		playMoves(t, s, 9)
		assertMoves(t, s, 1, 2, 9)
		assertMoves(t, &snapshot, 1, 2, 3)
	}
}

func TestAlternateSwapsOpenerOnlyAfterFinishedGame(t *testing.T) {
	s := newSession(t, "random", session.Alternate)
	playMoves(t, s, 5)
	if s.NewGame(); s.Turn() != game.X || s.Score() != (session.Score{}) {
		t.Errorf("after an abandoned game: %v, %v", s.Position(), s.Score())
	}
	playMoves(t, s, 1, 4, 2, 5, 3)
	if s.NewGame(); !s.IsComputerTurn() || s.Turn() != game.O || s.Score() != (session.Score{X: 1}) {
		t.Errorf("after a finished game: %v, %v", s.Position(), s.Score())
	}
}

func TestUndoRestoresClearedBoard(t *testing.T) {
	for name, clearBoard := range map[string]func(*session.Session){
		"new":                    (*session.Session).NewGame,
		"new, twice":             func(s *session.Session) { s.NewGame(); s.NewGame() },
		"the computer's opening": func(s *session.Session) { s.NewGame(); playMoves(t, s, 9) },
		"practice":               func(s *session.Session) { changeOpponent(t, s, session.None) },
		"another board": func(s *session.Session) {
			requireNoError(t, s.ChangeSettings(s.Settings().WithShape(game.Sized(15, 15))))
		},
	} {
		s := newSession(t, "hard", session.Computer)
		playMoves(t, s, 1, 4, 2, 5, 3)
		s.NewGame()
		playMoves(t, s, 5, 1, 2)
		originalSession := *s
		if clearBoard(s); s.GameID() == originalSession.GameID() || s.HasUserInput() {
			t.Errorf("%s didn't clear the board", name)
		}
		requireNoError(t, s.Undo())
		if !reflect.DeepEqual(s.SaveData(), originalSession.SaveData()) || s.GameID() != originalSession.GameID() {
			t.Errorf("after %s, undo gave %+v", name, s.SaveData())
		}
	}
}

func TestHumanMoveDiscardsResetSnapshot(t *testing.T) {
	s := newSession(t, session.Human, session.You)
	playMoves(t, s, 1, 2)
	s.NewGame()
	playMoves(t, s, 5)
	requireNoError(t, s.Undo())
	if err := s.Undo(); !errors.Is(err, session.ErrNoUndo) {
		t.Errorf("got %v and the moves %v", err, s.Moves())
	}
}

func TestScoreIsResetWhenOpponentChanges(t *testing.T) {
	s := newSession(t, session.Human, session.You)
	playMoves(t, s, 1, 4, 2, 5, 3)
	changeOpponent(t, s, "perfect")
	assertScore(t, s, session.Score{})
	playMoves(t, s, 1, 4, 2, 5, 3)
	s.NewGame()
	playMoves(t, s, 5, 1)
	changeOpponent(t, s, "perfect")
	assertScore(t, s, session.Score{X: 1})
	for _, opponent := range []session.Opponent{"hard", session.Auto, session.Human} {
		changedSession := *s
		changeOpponent(t, &changedSession, opponent)
		assertScore(t, &changedSession, session.Score{})
		assertMoves(t, &changedSession, 5, 1)
	}
}

func TestComputerFirstRequiresComputerOpponent(t *testing.T) {
	s := newSession(t, "random", session.Computer)
	playMoves(t, s, 5, 1)
	invalidSettings := s.Settings()
	if invalidSettings.Opponent = session.Human; s.ChangeSettings(invalidSettings) == nil {
		t.Error("the settings were accepted")
	}
	if firstPlayer := s.Settings().WithOpponent("hard").First; firstPlayer != session.Computer {
		t.Errorf("against another level, %s is first", firstPlayer)
	}
	changeOpponent(t, s, session.Human)
	assertMoves(t, s, 5, 1)
	if s.NewGame(); s.Settings().First != session.You || s.Turn() != game.X {
		t.Errorf("%s is first, and %v opens", s.Settings().First, s.Turn())
	}
}

func TestChangingFirstPlayerStartsNewGame(t *testing.T) {
	s := newSession(t, "random", session.You)
	settings := s.Settings()
	settings.First = session.Computer
	if requireNoError(t, s.ChangeSettings(settings)); !s.IsComputerTurn() {
		t.Error("the computer doesn't start")
	}
}

func TestPlayersOfRemoteGameKeepTheirSides(t *testing.T) {
	originalSession := newSession(t, session.Guest, session.You)
	playMoves(t, originalSession, 5)
	s, err := session.FromTree(originalSession.Settings(), originalSession.Tree())
	requireNoError(t, err)
	requireNoError(t, s.ChangeSettings(s.Settings().WithShape(game.Sized(4, 4))))
	if s.OpponentSide() != game.X || s.Turn() != game.O || s.CanUndoReset() {
		t.Errorf("the guest is %v, %v opens, and CanUndoReset is %v", s.OpponentSide(), s.Turn(), s.CanUndoReset())
	}
}

func TestUndoResetKeepsSettingsChosenSince(t *testing.T) {
	s := newSession(t, "random", session.You)
	playMoves(t, s, 5, 1)
	s.NewGame()
	chosenSettings := s.Settings().WithOpponent("perfect")
	chosenSettings.Marks = session.Marks{"A", "B"}
	requireNoError(t, s.ChangeSettings(chosenSettings))
	if requireNoError(t, s.Undo()); s.Settings() != chosenSettings {
		t.Errorf("got %+v, expected %+v", s.Settings(), chosenSettings)
	}
	assertMoves(t, s, 5, 1)
}

func TestUndoResetOfFinishedGameRestoresItsOpponent(t *testing.T) {
	s := newSession(t, session.Human, session.You)
	playMoves(t, s, 1, 4, 2, 5, 3)
	s.NewGame()
	changeOpponent(t, s, "perfect") // The previous game's loss must not count in the score against the new opponent.
	if requireNoError(t, s.Undo()); !s.IsOver() || s.Settings().Opponent != session.Human {
		t.Errorf("got %v against %s", s.Position(), s.Settings().Opponent)
	}
}
