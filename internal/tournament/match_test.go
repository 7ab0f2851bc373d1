package tournament

import (
	"context"
	"io"
	"runtime"
	"slices"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/gametest/fakebot"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/player"
)

func TestMain(m *testing.M) { fakebot.Main(m) }

func levelSpec(level player.Level) runner.PlayerSpec {
	return runner.PlayerSpec{Name: string(level), Level: level}
}

func fakeBotSpec(behavior string) runner.PlayerSpec {
	return runner.PlayerSpec{Name: behavior, Command: fakebot.Command(behavior)}
}

func newTestMatch(gamesPerPairing int, players ...runner.PlayerSpec) *Match {
	return &Match{
		Players: players, Shape: game.Classic(), GamesPerPairing: gamesPerPairing, Seed: 1,
		Config: runner.Config{MoveTime: time.Hour, ResponseTimeout: time.Minute, Stderr: io.Discard},
	}
}

func playMatch(t *testing.T, match *Match) Results {
	t.Helper()
	results, err := match.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestRoundRobinRanksLevelsByStrength(t *testing.T) {
	results := playMatch(t, newTestMatch(1001,
		levelSpec(player.Random), levelSpec(player.Medium), levelSpec(player.Hard), levelSpec(player.Perfect)))
	if len(results.Pairings) != 6 {
		t.Fatalf("got %d pairings, expected 6", len(results.Pairings))
	}
	for _, p := range results.Pairings {
		if p.Wins[1] <= 2*p.Wins[0] || p.Wins[0]+p.Wins[1]+p.Draws != 1001 || p.ByStarter[0].Games != 501 {
			t.Errorf("got %+v, expected 1001 games with twice as many wins for the higher level", p)
		}
	}
	topStanding := results.Ranking()[0]
	expectedPoints := float64(topStanding.Wins) + float64(3003-topStanding.Wins)/2
	if topStanding.PlayerName != "perfect" || topStanding.Losses != 0 || topStanding.Points != expectedPoints {
		t.Errorf("got the leader %+v, expected perfect with no losses and %v points", topStanding, expectedPoints)
	}
}

func TestSeedReproducesMatchOnAnyCoreCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	playPairings := func(coreCount int, seed uint64) []Pairing {
		runtime.GOMAXPROCS(coreCount)
		match := newTestMatch(301, levelSpec("random"), levelSpec("7"), levelSpec("perfect"))
		match.RandomOpeningMoves, match.Seed = 2, seed
		return playMatch(t, match).Pairings
	}
	expected := playPairings(1, 7)
	if pairings := playPairings(2, 7); !slices.Equal(pairings, expected) {
		t.Errorf("on two cores: got %+v, expected %+v", pairings, expected)
	}
	if slices.Equal(playPairings(2, 8), expected) {
		t.Errorf("seeds 7 and 8 both gave %+v", expected)
	}
}

func TestForfeitCountsAsLoss(t *testing.T) {
	t.Parallel()
	results := playMatch(t, newTestMatch(12, levelSpec("random"), fakeBotSpec(fakebot.Crashes)))
	expected, pairing := GameCounts{Games: 12, Wins: [2]int{12, 0}, Forfeits: [2]int{0, 12}}, results.Pairings[0]
	if pairing.GameCounts != expected || results.Ranking()[1].Losses != 12 || pairing.Elo().High != nil {
		t.Errorf("got %+v, expected %+v and an unbounded Elo", pairing, expected)
	}
}

func TestDisqualifiedPlayersScoreNothingAgainstEachOther(t *testing.T) {
	t.Parallel()
	results := playMatch(t, newTestMatch(8, fakeBotSpec(fakebot.Crashes), fakeBotSpec("not a cell"),
		fakeBotSpec(fakebot.ExitsWithoutAnswer), fakeBotSpec(fakebot.FirstEmptyCell)))
	for _, standing := range results.Ranking() {
		expected := map[string]float64{fakebot.FirstEmptyCell: 24}[standing.PlayerName]
		if standing.Points != expected {
			t.Errorf("got %+v, expected %v points", standing, expected)
		}
	}
}

func TestPlayerThatCannotBeRunIsWithdrawn(t *testing.T) {
	// An invalid level fails with an error that is no protocol violation.
	results := playMatch(t, newTestMatch(4, levelSpec("no level"), levelSpec("random"), levelSpec("none"),
		levelSpec("hard")))
	playedGames, plannedGames := results.Progress()
	ranking, withdrawals := results.Ranking(), results.Withdrawals
	if len(ranking) != 2 || ranking[0].PlayerName != "hard" || ranking[0].Points+ranking[1].Points != 4 ||
		playedGames != 4 || plannedGames != 4 {
		t.Errorf("got %+v after %d of %d games, expected the 4 games of hard and random", ranking, playedGames,
			plannedGames)
	}
	if len(withdrawals) != 2 || withdrawals[0].PlayerName != "no level" || withdrawals[1].PlayerName != "none" {
		t.Errorf("got %+v, expected both invalid players", withdrawals)
	}
}

func TestThirdTimeoutDisqualifies(t *testing.T) {
	t.Parallel()
	match := newTestMatch(200, levelSpec("random"), levelSpec("easy"), fakeBotSpec(fakebot.HangsInSomeGames))
	match.Config.ResponseTimeout = time.Second
	toleratedFaults := 0
	match.OnGameEnd = func(g Game) error {
		if g.Fault != nil && !g.LoserDisqualified {
			toleratedFaults++
		}
		return nil
	}
	results := playMatch(t, match)
	if playedGames, plannedGames := results.Progress(); toleratedFaults != 2 || playedGames != plannedGames {
		t.Errorf("got %d timeouts before disqualification in %d games, expected 2 in %d",
			toleratedFaults, playedGames, plannedGames)
	}
	if standing := results.Ranking()[2]; standing.Forfeits != 400 {
		t.Errorf("got %+v, expected all 400 games to be forfeited", standing)
	}
}

func TestDuplicateGamesGiveNoEloInterval(t *testing.T) {
	t.Parallel()
	bot := fakeBotSpec(fakebot.FirstEmptyCell)
	pairing := playMatch(t, newTestMatch(100, bot, bot)).Pairings[0]
	if pairing.DistinctGames != 2 || !pairing.HasMostlyDuplicateGames() || pairing.Elo().Low != nil {
		t.Errorf("deterministic players: got %+v, expected 2 distinct games and no interval", pairing)
	}
	pairing = playMatch(t, newTestMatch(3000, levelSpec("hard"), levelSpec("medium"))).Pairings[0]
	if pairing.DistinctGames > 1500 || pairing.HasMostlyDuplicateGames() || pairing.Elo().Low == nil {
		t.Errorf("randomized players: got %+v, expected an interval despite chance duplicates", pairing)
	}
}

func TestCanceledMatchReturnsPartialResults(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	match := newTestMatch(1000, levelSpec("random"), levelSpec("easy"), levelSpec("hard"))
	match.OnGameEnd = func(Game) error { cancel(); return nil }
	results, err := match.Play(ctx)
	if playedGames, plannedGames := results.Progress(); err == nil || playedGames == 0 || playedGames >= 1000 ||
		plannedGames != 3000 {
		t.Errorf("got %d of %d games and error %v, expected a few of 3000 and an error", playedGames, plannedGames, err)
	}
}

func TestRandomOpeningsVaryAndNeverEndTheGame(t *testing.T) {
	for shape, moveCount := range map[game.Shape]int{game.Classic(): 5, game.Sized(4, 19): 30, game.Sized(15, 15): 80} {
		w := worker{match: &Match{Shape: shape, RandomOpeningMoves: moveCount}, rng: gametest.NewRand(1)}
		positions := map[game.Position]bool{}
		for range 50 {
			position, _ := w.generateOpening(0).End()
			positions[position] = true
			if position.Over() || position.Board().Count(game.Empty) != shape.Cells()-moveCount {
				t.Errorf("got %v, expected an unfinished game of %d moves", position, moveCount)
			}
		}
		if len(positions) < 40 {
			t.Errorf("%v: got %d distinct openings, expected at least 40", shape, len(positions))
		}
	}
}

func TestRandomOpeningsArePlayedFromBothSides(t *testing.T) {
	t.Parallel()
	for seed := range uint64(5) {
		match := newTestMatch(40, fakeBotSpec(fakebot.FirstEmptyCell), fakeBotSpec(fakebot.FirstEmptyCell))
		match.RandomOpeningMoves, match.Seed = 3, seed
		if wins := playMatch(t, match).Pairings[0].Wins; wins[0] != wins[1] || wins[0] < 10 {
			t.Errorf("identical bots: got wins %v, expected equal counts of at least 10", wins)
		}
	}
}

func TestConcurrentPlayersShareTheMemoryLimit(t *testing.T) {
	if memoryBytes := newTestMatch(100).playerConfig(16).MemoryBytes; memoryBytes == 0 || 32*memoryBytes > 256<<20 {
		t.Errorf("got %d bytes for each of 32 players, expected at most 256 MB in total", memoryBytes)
	}
}

func TestRankingBreaksTiesByForfeits(t *testing.T) {
	results := newResults([]runner.PlayerSpec{levelSpec("easy"), levelSpec("hard")}, 2)
	results.Pairings[0].GameCounts = GameCounts{Games: 2, Wins: [2]int{1, 1}, Forfeits: [2]int{1, 0}}
	if ranking := results.Ranking(); ranking[0].PlayerIndex != 1 {
		t.Errorf("got %+v, expected the player without a forfeit first", ranking)
	}
}

func BenchmarkRandomMatch(b *testing.B) {
	if _, err := newTestMatch(b.N, levelSpec(player.Random), levelSpec(player.Random)).Play(b.Context()); err != nil {
		b.Fatal(err)
	}
}
