package opponent

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/player"
)

// A Level is a difficulty level as a [Competitor]. It is not safe for concurrent use.
type Level struct {
	// Player chooses the moves. Its own move time is replaced at each turn.
	Player   player.Player
	MoveTime time.Duration // MoveTime limits each turn, unless the request's clock overrides it.

	level    player.Level
	rng      *rand.Rand
	overruns overrunTracker
}

// NewLevel is [player.New] for a game that may have a clock and swap2.
func NewLevel(level player.Level, moveTime time.Duration, rng *rand.Rand) *Level {
	if rng == nil {
		rng = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	return &Level{Player: player.New(level, moveTime, rng), MoveTime: moveTime, level: level, rng: rng}
}

// NextMove returns a move in a game with no clock.
func (l *Level) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	return RequestMove(ctx, l, p)
}

// Respond returns the level's turn, within the time that [Request.TimeLimit] gives it.
func (l *Level) Respond(ctx context.Context, request Request) (Response, error) {
	request.Clock = l.overruns.deductMargin(request.Clock)
	startTime, timeLimit := time.Now(), request.TimeLimit(l.MoveTime)
	defer func() { l.overruns.recordTurn(time.Since(startTime), timeLimit) }()
	if request.Stage() == swap2.Finished {
		if searchPlayer, ok := l.Player.(interface{ SetTime(time.Duration) }); ok { // Levels 1 to 4 do not search.
			searchPlayer.SetTime(timeLimit)
		}
		return NewMoveResponse(l.Player.NextMove(ctx, request.Position))
	}
	if err := cmp.Or(request.Position.Check(), swap2.CheckShape(request.Position.Shape())); err != nil {
		return Response{}, err
	}
	response := l.playSwap2Step(ctx, request, timeLimit)
	if err := ctx.Err(); err != nil {
		return Response{}, err
	}
	return response, nil
}
