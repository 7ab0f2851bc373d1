// Package player implements the computer's difficulty levels. Each chooses a move for a position on any board size.
package player

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"example.com/tictactoe/game"
)

// A Player chooses moves. It can be reused for any number of games, but is not safe for concurrent use.
type Player interface {
	// NextMove returns a legal move. It returns an error if the game is over or ctx is cancelled.
	NextMove(ctx context.Context, p game.Position) (game.Cell, error)
}

// New returns a player of the given level, which searches for at most moveTime per move. It breaks ties between moves
// with rng, or with a randomly seeded generator if rng is nil.
func New(level Level, moveTime time.Duration, rng *rand.Rand) Player {
	rng = rngOrDefault(rng)
	number := level.Number()
	if number == 0 {
		return invalidLevelPlayer(level)
	}
	switch Levels()[number-1] {
	case Random:
		return randomPlayer{rng}
	case Easy:
		return &easyPlayer{mediumPlayer{rng: rng}}
	case Medium:
		return &mediumPlayer{rng: rng}
	case Hard:
		return &hardPlayer{rng: rng}
	case Perfect:
		return NewMaster(moveTime, rng)
	default:
		return newSkillPlayer(skillConfigs[number], moveTime, rng)
	}
}

func rngOrDefault(rng *rand.Rand) *rand.Rand {
	if rng == nil {
		return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	return rng
}

// invalidLevelPlayer is the Player for an unknown level. Its NextMove always returns an error.
type invalidLevelPlayer Level

func (level invalidLevelPlayer) NextMove(context.Context, game.Position) (game.Cell, error) {
	return game.NoCell, fmt.Errorf("%q is not a level: choose from %s", string(level), LevelChoices)
}

// checkCanMove returns an error if p is invalid or finished, or if ctx is done.
func checkCanMove(ctx context.Context, p game.Position) error {
	return cmp.Or(p.Check(), ctx.Err())
}

// pickRandom returns a uniformly random element of moves.
func pickRandom(rng *rand.Rand, moves []game.Cell) game.Cell {
	return moves[rng.IntN(len(moves))]
}
