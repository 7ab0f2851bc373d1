package render_test

import (
	"errors"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

func newSnapshot(t *testing.T, opponent session.Opponent, moves ...game.Cell) *app.Snapshot {
	s, err := session.New(session.Settings{
		Shape: game.Classic(), Opponent: opponent, First: session.You,
		Style: session.Grid, Marks: session.Grid.DefaultMarks(),
	})
	if err != nil {
		t.Fatal(err)
	}
	snapshot := &app.Snapshot{Session: s}
	playSessionMoves(t, snapshot, moves...)
	return snapshot
}

func playSessionMoves(t *testing.T, s *app.Snapshot, moves ...game.Cell) {
	for _, cell := range moves {
		if err := s.MakeMove(cell); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLargerBoardIsOfferedAfterEveryThirdTieInARow(t *testing.T) {
	for _, opponent := range []session.Opponent{session.Auto, session.Human} {
		s := newSnapshot(t, opponent)
		for i, result := range "TTWTTTTTT" {
			if result == 'T' {
				playSessionMoves(t, s, 1, 2, 3, 5, 4, 6, 8, 7, 9)
			} else {
				playSessionMoves(t, s, 1, 4, 2, 5, 3)
			}
			isExpected := opponent == session.Auto && (i == 5 || i == 8)
			if largerBoardOffer := render.FormatLargerBoardOffer(*s,
				"press o"); (largerBoardOffer != "") != isExpected {
				t.Errorf("after game %d against %s, got %q", i+1, opponent, largerBoardOffer)
			}
			s.NewGame()
		}
	}
}

func TestUnratedLossIsNotAnnouncedAsStepUp(t *testing.T) {
	s := newSnapshot(t, session.Auto, 1, 4, 2, 5, 9, 6)
	s.Session, _ = session.Restore(s.SaveData())
	s.SetReachedAutoLevel(7)
	if got, expected := render.FormatAutoLevelChange(*s), "The next game is at level 7."; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

func TestResumeHintAdmitsFailedAutosave(t *testing.T) {
	s := newSnapshot(t, session.Human, 1, 2)
	s.AutosaveErr = errors.New("no space left on device")
	summary := app.ExitSummary{Resumable: &storage.ResumableGame{Session: s.Session}}
	if got, expected := render.FormatResumeHint(*s, summary), "The last moves are not autosaved.\n"; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
	if got := render.FormatResumeHint(*s, app.ExitSummary{SavedPath: "game.json"}); got != "" {
		t.Errorf("after a save, got %q", got)
	}
}
