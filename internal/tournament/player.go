package tournament

import (
	"context"
	"math/rand/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gomocup"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/player"
)

// A Player is a built-in level or an external program. Close releases its process or search tables, and the next
// call of NextMove creates them again.
type Player interface {
	player.Player
	Close()
}

// NewPlayer returns the player that spec describes. A built-in level uses rng to break ties between moves.
func NewPlayer(spec runner.PlayerSpec, config runner.Config, rng *rand.Rand) Player {
	switch {
	case spec.Command == nil:
		return &builtinPlayer{level: spec.Level, config: config, rng: rng}
	case spec.IsEngine():
		return gomocup.NewClient(spec, config)
	}
	return &runner.Bot{PlayerSpec: spec, Config: config}
}

// prepareForTurn keeps the start-up of an external program off its clock. The line protocol has no handshake, so a bot
// that is not running is given one untimed query, whose answer is discarded.
func prepareForTurn(ctx context.Context, p Player, request opponent.Request) (err error) {
	switch program := p.(type) {
	case *gomocup.Client:
		err = program.Prepare(ctx, request)
	case *runner.Bot:
		if !program.IsRunning() {
			_, err = program.NextMove(ctx, request.Position)
		}
	}
	return err
}

// A builtinPlayer is a difficulty level whose search tables are allocated on its first move.
type builtinPlayer struct {
	level      player.Level
	config     runner.Config
	rng        *rand.Rand
	competitor *opponent.Level
}

func (b *builtinPlayer) NextMove(ctx context.Context, position game.Position) (game.Cell, error) {
	return opponent.RequestMove(ctx, b, position)
}

func (b *builtinPlayer) Respond(ctx context.Context, request opponent.Request) (opponent.Response, error) {
	if b.competitor == nil {
		b.competitor = opponent.NewLevel(b.level, b.config.MoveTime, b.rng)
		if searchPlayer, ok := b.competitor.Player.(*player.Master); ok {
			searchPlayer.LimitMemory(b.config.MemoryBytes)
			searchPlayer.SetCores(1) // Each player gets one core, because the other cores run other games.
		}
	}
	return b.competitor.Respond(ctx, request)
}

func (b *builtinPlayer) Close() {
	b.competitor = nil
}
