package tournament

import (
	"cmp"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/runner"
)

// GameCounts are the wins, draws and forfeits of two players. A forfeit also counts as a win for the opponent.
type GameCounts struct {
	Games    int    `json:"games"`
	Wins     [2]int `json:"wins"`
	Draws    int    `json:"draws"`
	Forfeits [2]int `json:"forfeits"`
}

func (c *GameCounts) add(other GameCounts) {
	c.Games, c.Draws = c.Games+other.Games, c.Draws+other.Draws
	for i := range 2 {
		c.Wins[i] += other.Wins[i]
		c.Forfeits[i] += other.Forfeits[i]
	}
}

// Points returns the points of player 0 or 1: 1 for each win and 0.5 for each draw.
func (c GameCounts) Points(index int) float64 {
	return float64(c.Wins[index]) + float64(c.Draws)/2
}

// A Pairing holds the results of all games between two players.
type Pairing struct {
	PlayerIndexes [2]int `json:"-"` // PlayerIndexes are the two players' indexes in Results.Players.
	GameCounts
	ByStarter     [2]GameCounts `json:"byStarter"` // ByStarter splits the counts by the player who moved first.
	DistinctGames int           `json:"distinct"`
	// Pentanomial counts the pairs of games that share an opening, indexed by the first player's half-points in both.
	Pentanomial [5]int `json:"pentanomial"`
	// Terminations and Timeouts, which is how often each player ran out of time, are counted under a clock or swap2.
	Terminations TerminationCounts `json:"terminations,omitzero"`
	Timeouts     [2]int            `json:"timeouts,omitzero"`

	// distinctStartPositionCount is the number of distinct combinations of opening and first player.
	distinctStartPositionCount int
}

// TerminationCounts has the number of games that ended in each way.
type TerminationCounts struct {
	WinningLine int `json:"line"`
	FullBoard   int `json:"full-board"`
	Agreement   int `json:"agreement"`
	Timeout     int `json:"timeout"`
	Forfeit     int `json:"forfeit"`
}

func (p *Pairing) addTermination(g Game) {
	switch {
	case g.Fault != nil:
		p.Terminations.Forfeit++
	case g.Header.Termination == gametree.Timeout:
		p.Terminations.Timeout++
		for _, side := range []game.Mark{game.X, game.O} {
			if g.Header.Clock.HasExpired(side) {
				p.Timeouts[g.IndexOfSide(side)]++
			}
		}
	case g.Header.Termination == gametree.Agreement:
		p.Terminations.Agreement++
	case g.Winner == noWinner:
		p.Terminations.FullBoard++
	default:
		p.Terminations.WinningLine++
	}
}

// HasMostlyDuplicateGames reports whether at least half of the games are duplicates because the players are nearly
// deterministic: each distinct start led to at most two distinct games on average.
func (p Pairing) HasMostlyDuplicateGames() bool {
	return p.DistinctGames <= 2*p.distinctStartPositionCount && 2*p.DistinctGames <= p.Games && p.Games > 0
}

// Results are the pairings of a match.
type Results struct {
	Players         []runner.PlayerSpec
	Pairings        []Pairing
	GamesPerPairing int          // GamesPerPairing is the planned number of games.
	Withdrawals     []Withdrawal // Withdrawals lists players that are in neither Players nor Pairings.

	// unpairedHalfPoints holds the result of each game whose paired game is unfinished, by pairing and opening index.
	unpairedHalfPoints map[[2]int]int
	// seenHashes holds the hashes of whole games and of their openings, to detect duplicates.
	seenHashes map[uint64]bool
}

// A Withdrawal is a player that could not be run, for a reason that is not known to be its own fault.
type Withdrawal struct {
	PlayerName string
	Cause      error
}

// maxSeenHashes bounds the memory of a very long match.
// Beyond it, every game that is not in the set counts as distinct.
const maxSeenHashes = 1 << 20

func newResults(players []runner.PlayerSpec, gamesPerPairing int) Results {
	r := Results{
		Players: players, GamesPerPairing: gamesPerPairing,
		unpairedHalfPoints: map[[2]int]int{}, seenHashes: map[uint64]bool{},
	}
	for i := range players {
		for j := i + 1; j < len(players); j++ {
			r.Pairings = append(r.Pairings, Pairing{PlayerIndexes: [2]int{i, j}})
		}
	}
	return r
}

func (r Results) addGame(g Game) {
	pairing, counts := &r.Pairings[g.pairingIndex], GameCounts{Games: 1}
	if g.Winner == noWinner {
		counts.Draws = 1
	} else {
		counts.Wins[g.Winner] = 1
	}
	if g.Fault != nil {
		counts.Forfeits[1-g.Winner] = 1
	}
	pairing.add(counts)
	pairing.ByStarter[g.FirstMoverIndex].add(counts)

	pairKey, halfPoints := [2]int{g.pairingIndex, g.openingIndex}, 2*counts.Wins[0]+counts.Draws
	if pairedGameHalfPoints, ok := r.unpairedHalfPoints[pairKey]; ok {
		pairing.Pentanomial[halfPoints+pairedGameHalfPoints]++
		delete(r.unpairedHalfPoints, pairKey)
	} else {
		r.unpairedHalfPoints[pairKey] = halfPoints
	}

	const hashMultiplier = 0x9e3779b97f4a7c15
	hash := uint64(2*g.pairingIndex+g.FirstMoverIndex+1) * hashMultiplier
	for i := 0; ; i++ {
		if i == g.openingMoveCount && r.insertHash(^hash) {
			pairing.distinctStartPositionCount++
		}
		if i == len(g.Moves) {
			break
		}
		hash = (hash ^ hash>>29 + uint64(g.Moves[i])) * hashMultiplier
	}
	if r.insertHash(hash) {
		pairing.DistinctGames++
	}
}

// insertHash adds hash to the set of seen hashes, and reports whether it was absent.
func (r Results) insertHash(hash uint64) bool {
	wasSeen := r.seenHashes[hash]
	if len(r.seenHashes) < maxSeenHashes {
		r.seenHashes[hash] = true
	}
	return !wasSeen
}

// forfeitDisqualified turns every game of a disqualified player into a forfeit, so that its later opponents gain no
// advantage over its earlier ones. In a two-player match the results stand, unless both players are disqualified.
func (r Results) forfeitDisqualified(isDisqualified func(playerIndex int) bool) {
	for i := range r.Pairings {
		pairing := &r.Pairings[i]
		mustForfeit := [2]bool{isDisqualified(pairing.PlayerIndexes[0]), isDisqualified(pairing.PlayerIndexes[1])}
		if mustForfeit == [2]bool{} || len(r.Players) == 2 && mustForfeit[0] != mustForfeit[1] {
			continue
		}
		for _, counts := range []*GameCounts{&pairing.GameCounts, &pairing.ByStarter[0], &pairing.ByStarter[1]} {
			*counts = GameCounts{Games: counts.Games}
			for j := range mustForfeit {
				if mustForfeit[j] {
					counts.Forfeits[j] = counts.Games
				} else {
					counts.Wins[j] = counts.Games
				}
			}
		}
		pairing.Pentanomial = [5]int{0: pairing.Wins[1] / 2, 4: pairing.Wins[0] / 2}
		if pairing.Terminations != (TerminationCounts{}) {
			pairing.Terminations, pairing.Timeouts = TerminationCounts{Forfeit: pairing.Games}, [2]int{}
		}
	}
}

// withoutPlayer returns the results with a player and all its games removed.
func (r Results) withoutPlayer(playerIndex int, cause error) Results {
	r.Withdrawals = slices.Insert(r.Withdrawals, 0, Withdrawal{r.Players[playerIndex].Name, cause})
	r.Players = slices.Delete(slices.Clone(r.Players), playerIndex, playerIndex+1)
	r.Pairings = slices.DeleteFunc(slices.Clone(r.Pairings), func(p Pairing) bool {
		return slices.Contains(p.PlayerIndexes[:], playerIndex)
	})
	for i := range r.Pairings {
		for j, otherIndex := range r.Pairings[i].PlayerIndexes {
			if otherIndex > playerIndex {
				r.Pairings[i].PlayerIndexes[j]--
			}
		}
	}
	return r
}

// IsRoundRobin reports whether the match began with more than two players.
func (r Results) IsRoundRobin() bool {
	return len(r.Players)+len(r.Withdrawals) > 2
}

// Progress returns the numbers of finished and planned games over all pairings.
func (r Results) Progress() (playedGames, plannedGames int) {
	for _, pairing := range r.Pairings {
		playedGames += pairing.Games
	}
	return playedGames, r.GamesPerPairing * len(r.Pairings)
}

// A Standing is one player's total against all opponents. Losses includes Forfeits.
type Standing struct {
	PlayerIndex int     `json:"-"`
	PlayerName  string  `json:"player"`
	Points      float64 `json:"points"`
	Wins        int     `json:"wins"`
	Draws       int     `json:"draws"`
	Losses      int     `json:"losses"`
	Forfeits    int     `json:"forfeits"`
}

// Ranking returns the standings by descending points, and then by ascending forfeits.
func (r Results) Ranking() []Standing {
	ranking := make([]Standing, len(r.Players))
	for _, pairing := range r.Pairings {
		for i, playerIndex := range pairing.PlayerIndexes {
			standing := &ranking[playerIndex]
			standing.PlayerIndex, standing.PlayerName = playerIndex, r.Players[playerIndex].Name
			standing.Points += pairing.Points(i)
			standing.Wins += pairing.Wins[i]
			standing.Draws += pairing.Draws
			standing.Losses += pairing.Games - pairing.Wins[i] - pairing.Draws
			standing.Forfeits += pairing.Forfeits[i]
		}
	}
	slices.SortStableFunc(ranking, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), a.Forfeits-b.Forfeits)
	})
	return ranking
}
