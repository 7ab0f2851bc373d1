package botcheck

import (
	"context"
	"io"
	"slices"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/runner"
)

// A response is the bot's move in a position. The move is game.NoCell for a fault.
type response struct {
	position game.Position
	move     game.Cell
}

// maxHistoryLength is how many responses of each run are recorded, counted from the first.
const maxHistoryLength = 20_000

func (b *botCheck) appendHistory(entry response) {
	if history := &b.histories[b.runIndex]; len(*history) < maxHistoryLength {
		*history = append(*history, entry)
	}
}

// findHistoryEndingWith returns the responses of the first run that contains entry, up to and including it, or nil.
func (b *botCheck) findHistoryEndingWith(entry response) []response {
	for _, history := range b.histories {
		if i := slices.Index(history, entry); i >= 0 {
			return history[:i+1]
		}
	}
	return nil
}

// dependsOnHistory reports whether a program gives wrongResponse only after the queries that preceded it.
// To rule out randomness, fresh processes must all give one other response to that position alone, and
// replays of the history must all reproduce wrongResponse.
func (b *botCheck) dependsOnHistory(ctx context.Context, wrongResponse response) bool {
	const isolatedQueryCount, replayCount = 4, 3
	// This timeout allows for seven starts of a slow program on a busy machine.
	const timeout = time.Minute
	program, isProgram := b.bot.(*runner.Bot)
	fullHistory := b.findHistoryEndingWith(wrongResponse)
	if !isProgram || len(fullHistory) < 2 {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	config := program.Config
	config.Stderr, config.Warn = io.Discard, nil
	replayQueries := func(history []response) (lastResponse response) {
		bot := &runner.Bot{PlayerSpec: program.PlayerSpec, Config: config}
		defer bot.StopAndRemoveWorkspace(0)
		for i := 0; i < len(history) && ctx.Err() == nil; i++ {
			lastResponse.position = history[i].position
			lastResponse.move, _ = bot.NextMove(ctx, lastResponse.position)
		}
		return lastResponse
	}

	responseWithoutHistory := replayQueries([]response{wrongResponse})
	isConsistent := responseWithoutHistory != wrongResponse
	for i := 1; isConsistent && i < isolatedQueryCount; i++ {
		isConsistent = replayQueries([]response{wrongResponse}) == responseWithoutHistory
	}
	for i := 0; isConsistent && i < replayCount; i++ {
		isConsistent = replayQueries(fullHistory) == wrongResponse
	}
	return isConsistent && ctx.Err() == nil
}
