package cli

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"golang.org/x/sync/errgroup"

	"example.com/tictactoe/game"
)

// maxPendingJobs limits how many positions are read and searched while an earlier, slower one is still unprinted.
const maxPendingJobs = 1024

// A positionSource calls handlePosition for each of its positions in order, and stops at the first error.
type positionSource func(ctx context.Context, handlePosition func(game.Position) error) error

// A workerFunc returns the output for p. Concurrent calls have different values of workerIndex.
type workerFunc func(ctx context.Context, workerIndex int, p game.Position) string

type positionJob struct {
	position game.Position
	output   chan string // output receives at most one value, and is then closed.
}

// runPipeline processes the positions of source on workerCount goroutines, and writes the outputs to out in input
// order. If ctx is cancelled, it writes the next output that is due and discards the later ones.
func runPipeline(ctx context.Context, out io.Writer, workerCount int, source positionSource, process workerFunc) error {
	workQueue, outputQueue := make(chan positionJob, maxPendingJobs), make(chan positionJob, maxPendingJobs)
	workerGroup, ctx := errgroup.WithContext(ctx)
	// sourceErr is not returned to the errgroup, so that the positions already read are still processed.
	var sourceErr error
	workerGroup.Go(func() error {
		defer close(workQueue)
		defer close(outputQueue)
		sourceErr = source(ctx, func(p game.Position) error {
			job := positionJob{p, make(chan string, 1)}
			select {
			case outputQueue <- job:
				workQueue <- job
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
		return nil
	})
	for workerIndex := range workerCount {
		workerGroup.Go(func() error {
			for job := range workQueue {
				if ctx.Err() == nil {
					job.output <- process(ctx, workerIndex, job.position)
				}
				close(job.output)
			}
			return nil
		})
	}
	workerGroup.Go(func() error {
		buffer := bufio.NewWriter(out)
		for job := range outputQueue {
			// Flush before blocking, because the consumer may be waiting for the buffered output.
			if len(job.output) == 0 && buffer.Flush() != nil {
				break
			}
			_, _ = buffer.WriteString(<-job.output) // The next Flush returns any write error.
			if ctx.Err() != nil || len(outputQueue) == 0 && buffer.Flush() != nil {
				break
			}
		}
		return cmp.Or(buffer.Flush(), ctx.Err())
	})
	return cmp.Or(workerGroup.Wait(), sourceErr)
}
