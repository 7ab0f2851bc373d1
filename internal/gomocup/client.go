package gomocup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/swap2"
)

// A Client is a player backed by an external Gomocup engine. Unlike a bot, an engine retains the game state.
type Client struct {
	runner.Runner

	shape            game.Shape    // shape is the board size and rule that the engine accepted.
	enginePosition   game.Position // enginePosition is the position after the engine's last move.
	aboutResponse    string        // aboutResponse is the engine's response to the ABOUT command.
	hasAboutTimedOut bool          // hasAboutTimedOut is set once an ABOUT command has timed out.

	// needsRestart is set after a step of swap2 other than a move, since engines differ in the board that they keep.
	needsRestart bool
	// pendingMove is the move with which the engine took its side in swap2, until it is requested.
	pendingMove game.Cell
	// needsSwap2Owners is set once the engine has rejected the stones of SWAP2BOARD without their owners.
	needsSwap2Owners bool
}

// NewClient returns the player for an engine. It starts the program on demand.
func NewClient(spec runner.PlayerSpec, config runner.Config) *Client {
	config.Warn = nil // An engine is expected to use its move time, so slow moves get no warning.
	return &Client{PlayerSpec: spec, Config: config}
}

// CheckBoard returns an error if spec is an engine that rejects shape. It ignores other faults, which games report.
func CheckBoard(ctx context.Context, spec runner.PlayerSpec, shape game.Shape, config runner.Config) error {
	if !spec.IsEngine() {
		return nil
	}
	config.ResponseTimeout, config.Stderr = min(config.ResponseTimeout, runner.SlowResponseThreshold), io.Discard
	client := NewClient(spec, config)
	defer client.Close()
	fault, ok := errors.AsType[*runner.Fault](client.ensureStarted(ctx, shape))
	if ok && fault.Kind == runner.FaultUnsupportedBoard {
		advice := "Try --size 15"
		if shape.Connect != 5 {
			advice = "Play it with --size 15 --connect 5"
		} else if shape.Size() == "15x15" {
			advice = "Try --size 20"
		}
		return fmt.Errorf("%s %s. %s", spec.Name, fault.Problem, advice)
	}
	return nil
}

// maxEngineMemoryBytes is the limit in Gomocup tournaments.
const maxEngineMemoryBytes = 350 << 20

// NextMove returns a move in a game with no clock. It fails as [Client.Respond] does.
func (c *Client) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	return opponent.RequestMove(ctx, c, p)
}

// Respond queries the engine. It fails with a [*runner.Fault], a [*runner.EnvironmentError] or the context's error.
func (c *Client) Respond(ctx context.Context, request opponent.Request) (response opponent.Response, err error) {
	if c.hasPendingMove(request) {
		response.Cells, c.pendingMove = []game.Cell{c.pendingMove}, game.NoCell
		return response, nil
	}
	startTime := time.Now()
	if err := c.Prepare(ctx, request); err != nil {
		return response, err
	}
	request.Clock.Remaining -= time.Since(startTime)
	err = c.RunWithTimeout(ctx, c.turnTimeout(request.Clock)+c.ResponseTimeout, nil, func() error {
		if isSwap2BoardRequest(request) {
			response, err = c.querySwap2Step(request)
		} else {
			response, err = opponent.NewMoveResponse(c.queryMove(request))
		}
		return err
	})
	if errors.Is(err, errSwap2StonesRejected) {
		c.needsSwap2Owners = true
		c.Close() // A restart discards the rest of the engine's answer.
		return c.Respond(ctx, request)
	}
	return response, c.handleFailure(ctx, request.Position, err)
}

// Prepare starts the engine and waits until it is ready for request. [Client.Respond] calls it too, so call it only to
// keep that time off the engine's clock. It fails as Respond does.
func (c *Client) Prepare(ctx context.Context, request opponent.Request) error {
	if c.hasPendingMove(request) {
		return nil
	}
	c.pendingMove = game.NoCell
	return c.handleFailure(ctx, request.Position, c.syncPosition(ctx, request.Position))
}

// hasPendingMove reports whether request asks for the move with which the engine has taken its side.
func (c *Client) hasPendingMove(request opponent.Request) bool {
	return c.pendingMove != game.NoCell && c.IsRunning() && request.Stage() == swap2.Finished &&
		findMoveBetweenPositions(request.Position, c.enginePosition) == c.pendingMove
}

// handleFailure stops the engine unless err is nil, and adds p to err if it is a fault.
func (c *Client) handleFailure(ctx context.Context, p game.Position, err error) error {
	if err == nil {
		return nil
	}
	c.StopAndRemoveWorkspace(0)
	if fault, ok := errors.AsType[*runner.Fault](err); ok {
		fault.Position = p
	}
	return cmp.Or(ctx.Err(), err)
}

// Close sends END, and kills the engine if it does not exit within a second.
func (c *Client) Close() {
	if c.IsRunning() {
		c.sendLines("END")
	}
	c.StopAndRemoveWorkspace(time.Second)
}

// syncPosition ensures that the engine is running, and has either the position one move before p or an empty board.
func (c *Client) syncPosition(ctx context.Context, p game.Position) error {
	if err := c.ensureStarted(ctx, p.Shape()); err != nil || c.enginePosition == (game.Position{}) {
		return err
	}
	err := c.RunWithTimeout(ctx, c.ResponseTimeout, nil, func() error {
		if c.waitUntilReady(); !c.needsRestart && findMoveBetweenPositions(c.enginePosition, p) != game.NoCell {
			return nil
		}
		c.sendLines("RESTART")
		c.forgetGame()
		return c.expectOK(runner.FaultUnsupportedBoard, "can't restart")
	})
	fault, ok := errors.AsType[*runner.Fault](err)
	if ok && !fault.IsTimeout() && c.enginePosition == (game.Position{}) {
		c.Close() // Engines need not support RESTART. The protocol's fallback is to restart the process.
		return c.ensureStarted(ctx, p.Shape())
	}
	return err
}

// ensureStarted starts the engine with shape, unless it is already running with it.
func (c *Client) ensureStarted(ctx context.Context, shape game.Shape) (err error) {
	if c.IsRunning() && c.shape == shape {
		return nil
	}
	c.Close()
	if shape.Connect != 5 {
		return runner.Faultf(runner.FaultUnsupportedBoard, "plays only five in a row, not %d", shape.Connect)
	}
	if err := c.Start(ctx, nil); err != nil {
		return err
	}
	c.shape = shape
	c.forgetGame()
	return c.RunWithTimeout(ctx, c.ResponseTimeout, nil, func() error {
		if shape.Cols == shape.Rows {
			c.sendLines(fmt.Sprint("START ", shape.Cols))
		} else {
			c.sendLines(fmt.Sprintf("RECTSTART %d,%d", shape.Cols, shape.Rows))
		}
		return c.expectOK(runner.FaultUnsupportedBoard, "can't play on "+shape.Size())
	})
}

// forgetGame records that the engine has an empty board.
func (c *Client) forgetGame() {
	c.enginePosition, c.needsRestart, c.pendingMove = game.Position{}, false, game.NoCell
}

// expectOK waits for OK, skipping any start-up banner. ERROR or UNKNOWN gives a fault with kind and problem.
func (c *Client) expectOK(kind runner.FaultKind, problem string) error {
	for line := range c.readResponses {
		if hasAnyPrefix(line, "OK") {
			return nil
		} else if hasAnyPrefix(line, "ERROR", "UNKNOWN") {
			return runner.Faultf(kind, "%s: it says %.80q", problem, line)
		}
	}
	return c.WaitForExitFault()
}

// readResponses yields the engine's lines, except MESSAGE and DEBUG lines.
func (c *Client) readResponses(yield func(string) bool) {
	for line := range c.Lines() {
		if !isLogLine(line) && !yield(line.Text) {
			return
		}
	}
}

func isLogLine(line runner.Line) bool {
	return line.ExceedsLimit || hasAnyPrefix(line.Text, "MESSAGE", "DEBUG")
}

// readAnswers yields the engine's responses, except those to ABOUT.
func (c *Client) readAnswers(yield func(string) bool) {
	for line := range c.readResponses {
		if c.hasAboutTimedOut && c.aboutResponse == "" && !c.isAnswer(line) {
			c.aboutResponse = line // The line is the engine's delayed response to ABOUT.
		} else if line != c.aboutResponse && !yield(line) {
			return
		}
	}
}

// isAnswer reports whether line has the form of an answer to a request for a turn.
func (c *Client) isAnswer(line string) bool {
	_, err := parseCells(c.shape, line)
	return !errors.Is(err, game.ErrNotCell) || hasAnyPrefix(line, "ERROR", "SUGGEST ", swapAnswer)
}

// turnTimeout returns the value of INFO timeout_turn.
func (c *Client) turnTimeout(engineClock opponent.Clock) time.Duration {
	if engineClock.Control.IsEnabled() && engineClock.OverridesMoveTime {
		return max(0, engineClock.Remaining)
	}
	return c.MoveTime
}

// sendTimeLimits sends the time for the next turn, and the engine's clock.
func (c *Client) sendTimeLimits(engineClock opponent.Clock) {
	timeLeft := time.Duration(math.MaxInt32) * time.Millisecond // This is the protocol's value for no limit.
	if engineClock.Control.IsEnabled() {
		timeLeft = max(0, engineClock.Remaining)
	}
	c.sendLines(fmt.Sprint("INFO timeout_turn ", c.turnTimeout(engineClock).Milliseconds()),
		fmt.Sprint("INFO timeout_match ", engineClock.Control.Initial.Milliseconds()),
		fmt.Sprint("INFO time_left ", timeLeft.Milliseconds()))
	if increment := engineClock.Control.Increment; increment > 0 {
		c.sendLines(fmt.Sprint("INFO time_increment ", increment.Milliseconds()))
	}
}

// sendLimitsAndRule sends every INFO command that precedes a whole board.
func (c *Client) sendLimitsAndRule(engineClock opponent.Clock) {
	c.sendTimeLimits(engineClock)
	c.sendLines(fmt.Sprint("INFO max_memory ", maxEngineMemoryBytes), fmt.Sprint("INFO rule ", encodeRule(c.shape)))
}

// queryMove sends the last move if the engine has the preceding position, and otherwise the whole board.
func (c *Client) queryMove(request opponent.Request) (game.Cell, error) {
	p := request.Position
	if lastMove := findMoveBetweenPositions(c.enginePosition, p); lastMove != game.NoCell {
		if request.Clock.Control.IsEnabled() {
			c.sendTimeLimits(request.Clock)
		}
		c.sendLines("TURN " + formatCell(c.shape, lastMove))
	} else if c.sendLimitsAndRule(request.Clock); request.MarkCount() == 0 {
		c.sendLines("BEGIN")
	} else {
		c.sendLines(slices.Concat([]string{"BOARD"}, formatStones(p, true), []string{"DONE"})...)
	}

	for line := range c.readAnswers {
		suggestion, isSuggestion := strings.CutPrefix(strings.ToUpper(line), "SUGGEST ")
		cell, err := parseCell(c.shape, suggestion)
		if errors.Is(err, game.ErrNotCell) {
			return game.NoCell, runner.Faultf(runner.FaultMalformedOutput,
				"answered %.80q, which is not a move", line)
		}
		if c.enginePosition, err = p.MakeMove(cell); err != nil {
			return game.NoCell, runner.Faultf(runner.FaultIllegalMove,
				"answered %.20q, but that is not a free cell", line)
		}
		if !isSuggestion {
			return cell, nil
		}
		c.sendLines("PLAY " + suggestion)
	}
	return game.NoCell, c.WaitForExitFault()
}

// waitUntilReady sends ABOUT until the engine responds. Some engines drop input that arrives just after their move.
func (c *Client) waitUntilReady() {
	const maxAttempts, retryInterval = 25, 20 * time.Millisecond
	for attempt := 0; attempt < maxAttempts && !c.hasAboutTimedOut; attempt++ {
		c.sendLines("ABOUT")
		for timeout := time.After(retryInterval); timeout != nil; {
			select {
			case line := <-c.Lines():
				if !isLogLine(line) {
					c.aboutResponse = line.Text
					return
				}
			case <-timeout:
				timeout = nil
			}
		}
	}
	c.hasAboutTimedOut = true
}

func (c *Client) sendLines(lines ...string) {
	c.Send(strings.Join(lines, "\r\n") + "\r\n")
}

func hasAnyPrefix(line string, prefixes ...string) bool {
	line = strings.ToUpper(line)
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
}

// findMoveBetweenPositions returns the move that leads from one position to another, or NoCell.
func findMoveBetweenPositions(fromPosition, to game.Position) game.Cell {
	if fromPosition.Shape() == to.Shape() {
		for _, cell := range fromPosition.Board().EmptyCells() {
			if to.Board().At(cell) == game.Empty {
				continue
			}
			if nextPosition, _ := fromPosition.MakeMove(cell); nextPosition == to {
				return cell
			}
		}
	}
	return game.NoCell
}

// formatStones returns a line for each stone of p, ending in its owner if withOwners is set: 1 for the side to move,
// and 2 for the other. The owners alternate, as in a game, which SWAP2BOARD and some engines require.
func formatStones(p game.Position, withOwners bool) (lines []string) {
	var stones [2][]string // stones[0] lists the engine's stones, and stones[1] the opponent's.
	for cell := game.Cell(1); int(cell) <= p.Shape().Cells(); cell++ {
		if owner := slices.Index([]game.Mark{p.Turn(), p.Turn().Other()}, p.Board().At(cell)); owner >= 0 {
			line := formatCell(p.Shape(), cell)
			if withOwners {
				line += fmt.Sprint(",", owner+1)
			}
			stones[owner] = append(stones[owner], line)
		}
	}
	for i := max(len(stones[0]), len(stones[1])) - 1; i >= 0; i-- {
		for _, ownerStones := range stones {
			if i < len(ownerStones) {
				lines = append(lines, ownerStones[i])
			}
		}
	}
	return lines
}
