package storage_test

import (
	"os"
	"reflect"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

func TestListGamesFollowsChangesOfFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	oldPath := writeUnindexedAutosave(t, 1, 1, 4, 2, 5, 3)
	s := startSessionAgainst(t, session.Auto).playMoves(1, 4, 2, 5)
	games := newStore().ListGames()
	if len(games) != 2 || games[0].MoveCount != 4 || games[0].Result != game.Unknown || games[0].Level != "medium" ||
		games[1].Result != game.XWins || games[1].Level != "" || games[1].Date.Local().Year() != 2001 {
		t.Fatalf("got %+v", games)
	}
	if cachedGames := newStore().ListGames(); !reflect.DeepEqual(cachedGames, games) {
		t.Errorf("got %+v from the catalog, expected %+v", cachedGames, games)
	}

	s.playMoves(9, 6).RecordReview(s.Moves(), gametree.MistakeCounts{IsReviewed: true, X: 1, O: 2})
	s.SetDate(time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC))
	s.autosave()
	requireNoError(t, os.WriteFile(oldPath, []byte("{"), 0o600))
	games = newStore().ListGames()
	if lostGame := games[1]; !games[0].IsCorrupt || lostGame.Result != game.OWins || lostGame.UserSide != game.X ||
		lostGame.MistakeCount != 1 || lostGame.ReviewedMoveCount != 3 {
		t.Errorf("got %+v", games)
	}
	requireNoError(t, os.Remove(oldPath))
	requireNoError(t, os.WriteFile("state/catalog", []byte("[{"), 0o600))
	if got := newStore().ListGames(); !reflect.DeepEqual(got, games[1:]) {
		t.Errorf("got %+v, expected %+v", got, games[1:])
	}
}

func TestComputeStatistics(t *testing.T) {
	newGame := func(size string, level session.Opponent, result game.Result, mistakeCount int) storage.GameSummary {
		summary := storage.GameSummary{Size: size, Level: level, UserSide: game.O, Result: result}
		if mistakeCount > 0 {
			summary.ReviewedMoveCount, summary.MistakeCount = 10, mistakeCount
		}
		return summary
	}
	got := storage.ComputeStatistics([]storage.GameSummary{
		newGame("15x15", "5", game.OWins, 1), newGame("15x15", "hard", game.XWins, 2),
		newGame("15x15", "5", game.Draw, 3), newGame("15x15", "5", game.OWins, 5), newGame("15x15", "5", game.XWins, 9),
		newGame("3x3", "perfect", game.XWins, 4), newGame("3x3", "perfect", game.Unknown, 0),
		newGame("3x3", "", game.XWins, 0),
	})
	expected := storage.Statistics{
		Results: []storage.LevelResults{
			{Size: "3x3", Level: "perfect", LossCount: 1}, {Size: "15x15", Level: "hard", LossCount: 1},
			{Size: "15x15", Level: "5", WinCount: 2, DrawCount: 1, LossCount: 1},
		},
		MistakeTrends: []storage.MistakeTrend{
			{Size: "3x3", GameCount: 1, LatestMistakeRate: 0.4},
			{Size: "15x15", GameCount: 2, LatestMistakeRate: 0.15, EarlierMistakeRate: 0.4, HasEarlierGames: true},
		},
	}
	if !reflect.DeepEqual(got, expected) {
		t.Errorf("got %+v, expected %+v", got, expected)
	}
}

func BenchmarkListGames10000(b *testing.B) {
	b.Chdir(b.TempDir())
	for i := range 10_000 {
		writeUnindexedAutosave(b, i, 1, 4, 2, 5, 3)
	}
	newStore().ListGames()
	for b.Loop() {
		newStore().ListGames()
	}
}
