package runner

import (
	"cmp"
	"context"
	"errors"

	"example.com/tictactoe/game"
)

// newBotTrial returns the trial that recognizes a bot: a program that gives a legal move in a position like p.
// On 3x3 a legal move for either side passes, since a bot may be written for only one.
//
// Stdin is closed after the position, so a bot that does not flush still passes and is diagnosed later, and an
// interactive game ends instead of waiting.
func newBotTrial(p game.Position) TrialFunc {
	positions := []game.Position{p}
	if p.Shape() == game.Classic() {
		positions = []game.Position{newTrivialPosition(p.Turn()), newTrivialPosition(p.Turn().Other())}
	}
	return func(ctx context.Context, r *Runner) (firstErr error) {
		for _, position := range positions {
			err := queryOnce(ctx, r, position)
			fault, isFault := errors.AsType[*Fault](err)
			if err == nil || isRetryable(err) {
				return err
			}
			if firstErr = cmp.Or(firstErr, err); !isFault || fault.IsTimeout() {
				break
			}
		}
		return firstErr
	}
}

// queryOnce starts the program, and returns nil if it gives a legal move for p followed by EOF.
func queryOnce(ctx context.Context, r *Runner, p game.Position) error {
	if err := r.Start(ctx, nil); err != nil {
		return err
	}
	defer r.Stop(0)
	return r.RunWithTimeout(ctx, r.ResponseTimeout, nil, func() error {
		r.Send(p.String() + "\n")
		r.process.stdin.Close()
		line, ok := <-r.Lines()
		if !ok {
			return r.WaitForExitFault()
		}
		line.trailingText = "" // Trailing output is allowed in a trial, because a program may print more at EOF.
		_, err := parseAnswer(line, p)
		return err
	})
}
