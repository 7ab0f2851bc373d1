package runner

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"example.com/tictactoe/game"
)

const (
	// MaxBatchSize is the maximum number of positions for [Bot.QueryBatch]. The line reader buffers that many answers,
	// so a program never blocks on its output while its input is being written.
	MaxBatchSize = 2000
	// probeBatchSize is the size of a program's first batch, which tests whether it supports batches.
	probeBatchSize = 4
)

// CanQueryBatch reports whether the program is running, and is not known to lose input that arrives early.
func (b *Bot) CanQueryBatch() bool {
	return b.IsRunning() && (b.supportsBatches || !b.hasProbedBatch)
}

// QueryBatch pipelines queries of positions that the program has answered quickly before, which is many times faster
// than [Bot.NextMove]. It returns the moves for a prefix of positions, and an error applies to the next position.
// It returns no moves and no error for a program that does not support batches.
func (b *Bot) QueryBatch(ctx context.Context, positions []game.Position) (moves []game.Cell, err error) {
	if !b.CanQueryBatch() || len(positions) < 2 {
		return nil, nil
	}
	timeout := b.ResponseTimeout + time.Second
	if !b.hasProbedBatch {
		timeout, positions = time.Second/2, positions[:min(len(positions), probeBatchSize)]
	}
	err = b.RunWithTimeout(ctx, timeout, nil, func() (err error) {
		moves, err = b.exchangeBatch(positions)
		return err
	})
	isBotAtFault := b.supportsBatches && !errors.Is(err, errOutputClosed)
	b.hasProbedBatch, b.supportsBatches = true, err == nil
	switch {
	case err == nil:
		return moves, nil
	case isBotAtFault:
		moves = moves[:min(len(moves), len(positions)-1)] // The timeout can expire just as the last answer arrives.
		return moves, b.handleFailure(ctx, positions[len(moves)], err)
	}
	b.Stop(0)
	return nil, ctx.Err()
}

func (b *Bot) exchangeBatch(positions []game.Position) (moves []game.Cell, err error) {
	var input strings.Builder
	var inputLine string
	for i, position := range positions {
		if i == 0 || position != positions[i-1] {
			inputLine = position.String() + "\n"
		}
		input.WriteString(inputLine)
	}
	defer b.process.stdout.expectLines(0)
	b.process.stdout.expectLines(len(positions))
	b.Send(input.String())
	for i, position := range positions {
		line, ok := <-b.Lines()
		if !ok {
			return moves, cmp.Or(b.process.wait(), errOutputClosed)
		}
		if i < len(positions)-1 {
			// Text after this line is expected: it is the remaining answers of the batch.
			line.trailingText = ""
		}
		move, err := parseAnswer(line, position)
		if err != nil {
			return moves, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}
