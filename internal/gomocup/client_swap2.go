package gomocup

import (
	"errors"
	"slices"
	"strings"

	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/swap2"
)

// errSwap2StonesRejected means that an engine answered ERROR to stones in the protocol's form, "X,Y". Rapfi 0.44 does
// that, because it requires the "X,Y,OWNER" of BOARD.
var errSwap2StonesRejected = errors.New("the engine rejected the stones of SWAP2BOARD")

// isSwap2BoardRequest reports whether SWAP2BOARD can express request. It cannot ask for the rest of the marks that
// someone else began to place, so those are requested as moves.
func isSwap2BoardRequest(request opponent.Request) bool {
	stage := request.Stage()
	return stage.IsChoice() || stage == swap2.PlacingThree && request.MarkCount() == 0
}

// querySwap2Step sends SWAP2BOARD, and returns the engine's proposal or choice.
func (c *Client) querySwap2Step(request opponent.Request) (opponent.Response, error) {
	stones := formatStones(request.Position, c.needsSwap2Owners)
	c.sendLimitsAndRule(request.Clock)
	c.sendLines(slices.Concat([]string{"SWAP2BOARD"}, stones, []string{"DONE"})...)
	for line := range c.readAnswers {
		switch {
		case hasAnyPrefix(line, "ERROR") && stones != nil && !c.needsSwap2Owners:
			return opponent.Response{}, errSwap2StonesRejected
		case hasAnyPrefix(line, "ERROR", "UNKNOWN"):
			return opponent.Response{}, runner.Faultf(runner.FaultUnsupportedBoard,
				"can't play swap2: to SWAP2BOARD it says %.80q", line)
		}
		return c.applySwap2Answer(request, line)
	}
	return opponent.Response{}, c.WaitForExitFault()
}

// applySwap2Answer converts the engine's answer to SWAP2BOARD to a response, and records the engine's new state.
func (c *Client) applySwap2Answer(request opponent.Request, answer string) (response opponent.Response, err error) {
	p, stage := request.Position, request.Stage()
	cells, _ := parseCells(c.shape, answer) // After an error there are no cells, which no case accepts.
	c.enginePosition, c.needsRestart = p, true
	switch {
	case stage == swap2.PlacingThree && len(cells) == swap2.FirstChoicePly:
		response.Cells = cells
	case stage.IsChoice() && strings.EqualFold(answer, swapAnswer):
		response.Choice = swap2.Take(p.Turn().Other())
	case stage.IsChoice() && len(cells) == 1:
		response.Choice, c.pendingMove, c.needsRestart = swap2.Take(p.Turn()), cells[0], false
	case stage == swap2.FirstChoice && len(cells) == swap2.SecondChoicePly-swap2.FirstChoicePly:
		response.Choice, response.Cells = swap2.PlaceTwo, cells
	default:
		expectedAnswers := map[swap2.Stage]string{
			swap2.PlacingThree: "three cells", swap2.FirstChoice: "SWAP, one cell or two",
			swap2.SecondChoice: "SWAP or one cell",
		}
		return response, runner.Faultf(runner.FaultMalformedOutput, "answered %.80q to SWAP2BOARD, which takes %s",
			answer, expectedAnswers[stage])
	}
	for _, cell := range cells {
		if c.enginePosition, err = c.enginePosition.MakeMove(cell); err != nil {
			return opponent.Response{}, runner.Faultf(runner.FaultIllegalMove,
				"answered %.40q, but %s is not a free cell", answer, formatCell(c.shape, cell))
		}
	}
	return response, nil
}
