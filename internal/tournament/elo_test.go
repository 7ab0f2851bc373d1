package tournament

import (
	"encoding/json"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest/fakebot"
	"example.com/tictactoe/internal/runner"
)

func encodeElo(t *testing.T, pairing Pairing) string {
	t.Helper()
	encodedElo, err := json.Marshal(pairing.Elo())
	if err != nil {
		t.Fatal(err)
	}
	return string(encodedElo)
}

// newPairing returns the pairing with pairCounts[i] pairs of distinct games in which the first player scored i
// half-points. A pair of two half-points is a win and a loss.
func newPairing(pairCounts [5]int) Pairing {
	results := newResults(make([]runner.PlayerSpec, 2), 0)
	winnersByHalfPoints := [5][2]int{{1, 1}, {1, noWinner}, {0, 1}, {noWinner, 0}, {0, 0}}
	openingIndex := 0
	for halfPoints, count := range pairCounts {
		for range count {
			openingIndex++
			for starter, winner := range winnersByHalfPoints[halfPoints] {
				results.addGame(Game{
					Record: game.Record{Moves: []game.Cell{game.Cell(openingIndex)}}, openingMoveCount: 1,
					FirstMoverIndex: starter, Winner: winner, openingIndex: openingIndex,
				})
			}
		}
	}
	return results.Pairings[0]
}

func TestEloIntervalIsPentanomial(t *testing.T) {
	for expected, pairCounts := range map[string][5]int{
		// Treated as 200 independent games instead of 100 pairs, the first case would give an Elo interval of -13 to
		// +83.
		`{"difference":35,"low":10,"high":60}`:       {2, 0, 86, 0, 12},
		`{"difference":70,"low":13,"high":133}`:      {4, 6, 17, 12, 11},
		`{"difference":0,"low":-13,"high":13}`:       {2: 50},
		`{"difference":3,"low":-10,"high":16}`:       {2: 49, 3: 1},
		`{"difference":null,"low":566,"high":null}`:  {4: 50},
		`{"difference":null,"low":null,"high":-566}`: {0: 50},
		`{"difference":null,"low":null,"high":null}`: {},
	} {
		pairing := newPairing(pairCounts)
		if elo := encodeElo(t, pairing); elo != expected || pairing.Pentanomial != pairCounts {
			t.Errorf("got %v and %s, expected %v and %s", pairing.Pentanomial, elo, pairCounts, expected)
		}
	}
}

func TestDuplicateGamesDoNotNarrowEloInterval(t *testing.T) {
	expected := encodeElo(t, newPairing([5]int{1, 0, 4, 0, 5}))
	pairing := newPairing([5]int{10, 0, 40, 0, 50})
	pairing.DistinctGames = 20
	if elo := encodeElo(t, pairing); elo != expected {
		t.Errorf("20 games played 10 times each: got %s, expected %s", elo, expected)
	}
}

func TestPentanomialPairsTheGamesOfOneOpening(t *testing.T) {
	t.Parallel()
	bot := fakeBotSpec(fakebot.FirstEmptyCell)
	match := newTestMatch(41, bot, bot)
	match.RandomOpeningMoves = 3
	if pairCounts := playMatch(t, match).Pairings[0].Pentanomial; pairCounts != [5]int{2: 20} {
		t.Errorf("identical bots: got %v, expected 20 level pairs", pairCounts)
	}
}
