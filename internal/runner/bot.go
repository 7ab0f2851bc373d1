package runner

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"example.com/tictactoe/game"
)

// A Bot is a player backed by a program that implements the bot protocol. It starts the program on demand.
type Bot struct {
	Runner

	hasAnswered     bool // hasAnswered is set once the program has given a legal move.
	adviceByKind    map[FaultKind]string
	supportsBatches bool // supportsBatches is set if the program answers every line when several arrive at once.
	hasProbedBatch  bool // hasProbedBatch is set once supportsBatches has been tested.
}

// errOutputClosed reports EOF on a program's stdout.
var errOutputClosed = errors.New("stdout is closed")

// NextMove queries the program. It fails with a [*Fault], an [*EnvironmentError] or the context's error.
func (b *Bot) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	cell, err := b.query(ctx, p)
	if err == nil {
		b.hasAnswered = true
		return cell, nil
	}
	return game.NoCell, b.handleFailure(ctx, p, err)
}

// handleFailure stops the program, and adds the position and advice to err if it is a fault.
func (b *Bot) handleFailure(ctx context.Context, p game.Position, err error) error {
	b.Stop(0) // The program's answers may be out of sync with the queries, so the next query starts a new process.
	defer b.StopAndRemoveWorkspace(0)
	if fault, ok := errors.AsType[*Fault](err); ok && ctx.Err() == nil {
		fault.Position = p
		b.addAdvice(ctx, fault)
	}
	return cmp.Or(ctx.Err(), err)
}

// Close kills the program's process tree, after a short grace period in which it may exit.
func (b *Bot) Close() {
	b.StopAndRemoveWorkspace(100 * time.Millisecond)
}

// query returns the program's move. It restarts a program that has exited with status 0 since its last answer.
func (b *Bot) query(ctx context.Context, p game.Position) (cell game.Cell, err error) {
	isNewProcess := !b.IsRunning()
	if isNewProcess {
		if err := b.Start(ctx, newBotTrial(p)); err != nil {
			return game.NoCell, err
		}
	}
	var diagnose diagnoseFunc
	// A silent program is diagnosed only if the timeout is long: otherwise the load of the extra diagnostic processes
	// could itself cause the timeout.
	if !b.hasAnswered && b.ResponseTimeout >= SlowResponseThreshold {
		diagnose = func(ctx context.Context) *Fault { return b.diagnoseNoAnswer(ctx, p) }
	}
	err = b.RunWithTimeout(ctx, b.ResponseTimeout, diagnose, func() error {
		b.Send(p.String() + "\n")
		if cell, err = readAnswer(b.Lines(), p); errors.Is(err, errOutputClosed) {
			return cmp.Or(b.process.wait(), err)
		}
		return err
	})
	switch {
	case !errors.Is(err, errOutputClosed):
		return cell, err
	case isNewProcess:
		return game.NoCell, Faultf(FaultExited, "ended without an answer")
	}
	b.Stop(0)
	if cell, err = b.query(ctx, p); err == nil {
		b.warnOnce("exits after an answer, and restarting it is slow. Make it loop until the end of its input")
	}
	return cell, err
}

// readAnswer blocks until the next line, and parses it as a move in p.
func readAnswer(lines <-chan Line, p game.Position) (game.Cell, error) {
	line, ok := <-lines
	if !ok {
		return game.NoCell, errOutputClosed
	}
	return parseAnswer(line, p)
}

// parseAnswer accepts only a cell number. A row and a column such as "1 2" could be 0-based or 1-based.
func parseAnswer(line Line, p game.Position) (game.Cell, error) {
	cellNumber, parseErr := strconv.Atoi(line.Text)
	_, moveErr := p.MakeMove(game.Cell(cellNumber))
	var fault *Fault
	switch {
	case line.ExceedsLimit:
		fault = Faultf(FaultMalformedOutput, "flooded its output: an answer is one short line")
	case line.trailingText != "":
		fault = Faultf(FaultMalformedOutput, "printed more than one line: %.40q, then %.40q",
			line.Text, line.trailingText)
	case parseErr != nil:
		fault = Faultf(FaultMalformedOutput, "answered %.40q, which is not a cell number", line.Text)
	case moveErr != nil:
		fault = Faultf(FaultIllegalMove, "answered %d, but %v", cellNumber, moveErr)
	default:
		return game.Cell(cellNumber), nil
	}
	fault.answer = line.Text
	return game.NoCell, fault
}
