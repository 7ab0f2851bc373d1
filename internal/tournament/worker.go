package tournament

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/tictactoe/game"
)

// A worker plays one core's share of a match, with its own instance of each player.
//
// The assignment of games to workers and every random choice depend only on the game's number, never on timing.
// A seed therefore reproduces a match, even between bots that have their own seeded generators.
type worker struct {
	match      *Match
	players    []Player
	randSource rand.PCG
	rng        *rand.Rand
}

func newWorker(match *Match, workerCount int) *worker {
	w := &worker{match: match}
	w.rng = rand.New(&w.randSource)
	for _, spec := range match.Players {
		w.players = append(w.players, NewPlayer(spec, match.playerConfig(workerCount), w.rng))
	}
	return w
}

// playGames plays the games assigned to workerIndex. Two workers get games in the order 0 1 1 0, so that each player
// starts equally often in each worker.
func (w *worker) playGames(ctx context.Context, workerIndex, workerCount int) (err error) {
	for pairingIndex := range w.match.results.Pairings {
		playerIndexes := w.match.results.Pairings[pairingIndex].PlayerIndexes
		for i := 0; i < w.match.GamesPerPairing && err == nil; i++ {
			gameIndex := pairingIndex*w.match.GamesPerPairing + i
			if (gameIndex+gameIndex/workerCount)%workerCount != workerIndex {
				continue
			}
			w.seedStream(-1 - i/2)
			opening := w.generateOpening(i / 2)
			w.seedStream(gameIndex)
			err = cmp.Or(ctx.Err(), w.playGame(Game{
				Record: opening, Number: gameIndex + 1, PlayerIndexes: playerIndexes, FirstMoverIndex: i % 2,
				pairingIndex: pairingIndex, openingIndex: i / 2,
			}))
		}
		w.players[playerIndexes[0]].Close()
		w.players[playerIndexes[1]].Close()
	}
	return err
}

// seedStream selects an independent random stream for streamIndex. The odd multipliers decorrelate adjacent values.
func (w *worker) seedStream(streamIndex int) {
	w.randSource.Seed(w.match.Seed*0x9e3779b97f4a7c15, uint64(streamIndex)*0xd6e8feb86659fd93)
}

// generateOpening returns the opening with the given index. Its random moves are near the centre, where real games
// are played, and never end the game.
func (w *worker) generateOpening(openingIndex int) game.Record {
	match := w.match
	record := game.Record{Shape: match.Shape, Opener: game.X}
	if len(match.Openings) > 0 {
		record.Moves = slices.Clone(match.Openings[openingIndex%len(match.Openings)].Moves)
	}
	position, _ := record.End()
	for moveCount, rejectedCount := 0, 0; moveCount < match.RandomOpeningMoves && rejectedCount < game.MaxCells; {
		randomCoordinate := func(length int) int {
			// The radius of the random opening moves grows as the centre fills up.
			radius := min(3+rejectedCount/4, length/2)
			return length/2 - radius + w.rng.IntN(2*radius+length%2)
		}
		cell := match.Shape.Cell(randomCoordinate(match.Shape.Rows), randomCoordinate(match.Shape.Cols))
		nextPosition, err := position.MakeMove(cell)
		if err != nil || nextPosition.Over() {
			rejectedCount++
			continue
		}
		position, record.Moves = nextPosition, append(record.Moves, cell)
		moveCount, rejectedCount = moveCount+1, 0
	}
	return record
}
