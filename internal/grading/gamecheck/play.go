package gamecheck

import (
	"fmt"
	"slices"
	"time"

	"example.com/tictactoe/internal/runner"
)

// A stopReason is the reason that a test game stopped.
type stopReason int

const (
	stopUnrecognizedOutput stopReason = iota // the output could not be parsed, so the game is inconclusive
	stopStrategyExhausted                    // the strategy had no further move
	stopGameOver                             // the board has a win or is full
	stopBeforeGameOver                       // the program stopped accepting moves before the game was over
	stopMishandledMove                       // the program mishandled a move
)

// A gameRecord holds the moves, output and outcome of one test game.
type gameRecord struct {
	strategy         moveStrategy
	stopReason       stopReason
	initialBoard     board
	board            board    // the board after the last move
	isBoardDisplayed bool     // whether the program displayed board, rather than it being inferred
	mover            symbolID // who made the last move, or in a game against a computer, the user
	userMoves        []int    // cell indexes, in move order
	turns            []turnRecord
	lastOutput       programOutput // the response to the last move
	evidence         Evidence

	moveFailure              finding  // set with stopMishandledMove
	acceptsMoveAfterGameOver bool     // whether a move after game over was accepted on the same board
	startsNewGame            bool     // whether a move after game over was accepted on a new board
	extraMoveEvidence        Evidence // the evidence including the move after game over
}

// A turnRecord is a user move that the program displayed as expected.
type turnRecord struct {
	prompt   programOutput
	mover    symbolID
	response programOutput
	board    board
}

// A gameDriver plays one test game in a programSession, and records it.
type gameDriver struct {
	*ioFormat
	session *programSession
	record  gameRecord
}

// playGame plays strategy from the first move prompt, until the game ends or the program violates the rules.
func (d *ioFormat) playGame(s *programSession, strategy moveStrategy) gameRecord {
	p := gameDriver{ioFormat: d, session: s,
		record: gameRecord{strategy: strategy, initialBoard: d.parseInitialBoard(s.lastOutput)}}
	r := &p.record
	r.board, r.lastOutput, r.evidence = r.initialBoard, s.lastOutput, s.captureEvidence()
	for s.lastOutput.isWaitingForInput() {
		cell, ok := strategy(r.board, r.mover, len(r.userMoves))
		if !ok {
			r.stopReason = stopStrategyExhausted
			break
		}
		if !p.playMove(cell) {
			break
		}
	}
	return *r
}

// sendLegalMove sends the move for cell on currentBoard.
func (d *ioFormat) sendLegalMove(s *programSession, cell int, currentBoard board) programOutput {
	s.cpuTimeLimit = d.chooseCPUTimeLimit(currentBoard)
	return s.sendMove(d.formatCell(cell))
}

// chooseCPUTimeLimit returns the limit for the response to a move on currentBoard. A computer player that has a cell
// left may search the game tree, or reseed its random numbers from the clock until they select an empty cell.
func (d *ioFormat) chooseCPUTimeLimit(currentBoard board) time.Duration {
	if d.hasComputerPlayer && currentBoard.countMarks() < cellCount-1 {
		return searchCPUTimeLimit
	}
	return defaultCPUTimeLimit
}

// predictMover returns the symbol of the user's next move after one by previousMover, or noSymbol if either is
// possible.
func (d *ioFormat) predictMover(previousMover symbolID) symbolID {
	if previousMover == noSymbol || d.hasComputerPlayer || d.hasOneSymbol() {
		return previousMover
	}
	return previousMover.opponent()
}

// playMove plays cell, and reports whether the game continues.
func (p *gameDriver) playMove(cell int) bool {
	r, prompt, boardBefore := &p.record, p.session.lastOutput, p.record.board
	o := p.sendLegalMove(p.session, cell, boardBefore)
	v, mover := p.parseBoards(o), p.predictMover(r.mover)
	if mover == noSymbol {
		if mover = v.latestBoard()[cell]; len(v.nonEmptyBoards) > 1 && v.nonEmptyBoards[0][cell] != noSymbol {
			mover = v.nonEmptyBoards[0][cell]
		}
	}
	expected := boardBefore.withMark(cell, mover)
	isMarkDisplayed := mover != noSymbol && v.latestBoard().containsMarksOf(expected)
	switch {
	case o.state == runner.StateStalled:
		return false
	case !isMarkDisplayed && len(r.userMoves) > 0 && p.mayShowGameOver(prompt) &&
		(!v.latestBoard().containsMarksOf(boardBefore) || v.latestBoard() == boardBefore):
		r.stopReason = stopBeforeGameOver // The record still describes the previous move.
		return false
	}
	r.userMoves, r.mover, r.lastOutput, r.evidence = append(r.userMoves, cell), mover, o, p.session.captureEvidence()
	r.board, r.isBoardDisplayed = expected, isMarkDisplayed
	switch {
	case !isMarkDisplayed && mover != noSymbol && !expected.containsMarksOf(v.latestBoard()) &&
		v.latestBoard().countMarks() >= max(2, boardBefore.countMarks()):
		p.diagnoseMissingMark(cell, boardBefore, v)
	case mover != noSymbol && expected.isGameOver() && (isMarkDisplayed || !p.isAtMovePrompt(o) ||
		len(v.nonEmptyBoards) == 0 && (v.endsWithEmptyBoard || len(p.listNewMessages(o)) > 0)):
		p.recordGameOver()
	case isMarkDisplayed && p.hasComputerPlayer:
		return p.checkComputerMove(prompt, v.latestBoard())
	case isMarkDisplayed && expected.countMarks() == cellCount-1 &&
		v.latestBoard() == expected.withMark(expected.listCellsWith(noSymbol)[0], p.predictMover(mover)):
		r.board = v.latestBoard() // The program has played the only remaining move.
		p.recordGameOver()
	case isMarkDisplayed && v.latestBoard() != expected:
		p.recordMoveFailure(PlacesMark, "one move marks more than one cell")
	case isMarkDisplayed:
		return p.recordTurn(prompt)
	case o.describeFailure() != "" && p.hasComputerPlayer && len(r.turns) > 0:
		p.recordMoveFailure(ComputerMovesLegally, "after a legal move, the program "+o.describeFailure())
	case o.describeFailure() != "":
		p.recordMoveFailure(PlacesMark, "after a legal move, the program "+o.describeFailure())
	case !o.isWaitingForInput() || !p.isAtMovePrompt(o) && len(p.listNewMessages(o)) > 0 &&
		v.latestBoard() != boardBefore ||
		v.endsWithEmptyBoard && len(v.nonEmptyBoards) == 0 && boardBefore != board{}:
		p.inferFinalBoard()
	case p.isAtMovePrompt(prompt):
		p.diagnoseMissingMark(cell, boardBefore, v)
	}
	return false
}

// mayShowGameOver reports whether o could be the end of a game, in which case the next output is not a response to a
// move.
func (p *gameDriver) mayShowGameOver(o programOutput) bool {
	return !p.isAtMovePrompt(o) || p.parseBoards(o).endsWithEmptyBoard && !p.printsCellNumberGrid ||
		slices.ContainsFunc(p.listNewMessages(o), gameResultPattern().MatchString)
}

func (p *gameDriver) recordMoveFailure(criterion CriterionID, summary string) {
	p.record.stopReason, p.record.moveFailure =
		stopMishandledMove, newFailure(criterion, summary, p.session.captureEvidence())
}

// recordTurn records a turn that does not end the game, and reports whether the program is waiting for input.
func (p *gameDriver) recordTurn(prompt programOutput) bool {
	r := &p.record
	r.turns = append(r.turns, turnRecord{prompt, r.mover, r.lastOutput, r.board})
	if failure := r.lastOutput.describeFailure(); failure != "" {
		p.recordMoveFailure(PlacesMark, "after a legal move, the program "+failure)
	} else if !r.lastOutput.isWaitingForInput() {
		r.stopReason = stopBeforeGameOver
	}
	return r.lastOutput.isWaitingForInput()
}

// checkComputerMove validates the computer's move after a user move that did not end the game, and reports whether the
// game continues.
func (p *gameDriver) checkComputerMove(prompt programOutput, boardAfter board) bool {
	r := &p.record
	newCells := boardAfter.listChangedCells(r.board)
	switch {
	case len(newCells) == 1 && boardAfter[newCells[0]] != r.mover:
		if r.board = boardAfter; !boardAfter.isGameOver() {
			return p.recordTurn(prompt)
		}
		p.recordGameOver()
	case len(r.turns) == 0 && r.initialBoard == board{} && len(newCells) == 2:
		// The computer's first move was not displayed.
		r.board = boardAfter
		return p.recordTurn(prompt)
	case len(newCells) == 2 && boardAfter.countMarks() == cellCount &&
		boardAfter[newCells[0]] != boardAfter[newCells[1]]:
		r.board = boardAfter // The program has played the user's only remaining move.
		p.recordGameOver()
	case len(newCells) > 0:
		p.recordMoveFailure(ComputerMovesLegally, "the computer's reply is not one mark of its own")
	case r.lastOutput.describeFailure() != "":
		p.recordMoveFailure(ComputerMovesLegally, "on the computer's turn, the program "+r.lastOutput.describeFailure())
	case p.mayShowGameOver(r.lastOutput):
		p.inferFinalBoard()
	default:
		p.diagnoseMissingComputerMove()
	}
	return false
}

// diagnoseMissingComputerMove plays another move, to distinguish a computer that skips its turn from one whose move is
// displayed late.
func (p *gameDriver) diagnoseMissingComputerMove() {
	r := &p.record
	evidence, cells := p.session.captureEvidence(), r.board.listCellsWith(noSymbol)
	for _, cell := range cells {
		if expected := r.board.withMark(cell, r.mover); !expected.hasWin() {
			boardAfter := p.parseBoards(p.sendLegalMove(p.session, cell, r.board)).latestBoard()
			if len(r.turns) > 0 && boardAfter.containsMarksOf(expected) &&
				boardAfter.countMarks() <= expected.countMarks()+1 {
				r.stopReason = stopMishandledMove
				r.moveFailure = newFailure(ComputerMovesLegally, "the computer skips its turn", evidence)
			}
			return
		}
	}
}

// inferFinalBoard handles a program that ends the game without displaying the last move.
func (p *gameDriver) inferFinalBoard() {
	r := &p.record
	r.stopReason = stopBeforeGameOver
	if r.mover == noSymbol {
		r.stopReason = stopUnrecognizedOutput
	} else if cells := r.board.listCellsWith(noSymbol); p.hasComputerPlayer {
		for _, cell := range cells {
			if boardAfter := r.board.withMark(cell, r.mover.opponent()); boardAfter.isGameOver() {
				r.board, r.isBoardDisplayed, r.stopReason = boardAfter, false, stopGameOver
				return
			}
		}
	}
}

// diagnoseMissingMark determines which criterion fails when the mark of a legal move on cell is not displayed.
func (p *gameDriver) diagnoseMissingMark(cell int, boardBefore board, v displayedBoards) {
	r, boardAfter := &p.record, v.latestBoard()
	changedCells := boardAfter.listChangedCells(boardBefore)
	switch {
	case !v.hasBoard || boardAfter == boardBefore:
		p.diagnoseIgnoredMove(cell, boardBefore)
	case p.hasComputerPlayer && r.mover != noSymbol && slices.ContainsFunc(changedCells, func(changedCell int) bool {
		return r.board[changedCell] == r.mover && boardAfter[changedCell] == r.mover.opponent()
	}) && (changedCells[0] != cell || len(changedCells) > 1 || slices.Contains(v.nonEmptyBoards, r.board)):
		p.recordMoveFailure(ComputerMovesLegally, "the computer moves onto an occupied cell")
	case p.hasComputerPlayer && len(r.turns) > 0 && boardAfter[cell] == r.mover.opponent() && len(changedCells) == 1:
		p.recordMoveFailure(ComputerMovesLegally, "the computer moves onto an occupied cell")
	case !p.hasComputerPlayer && len(changedCells) == 1 && changedCells[0] == cell:
		p.recordMoveFailure(AlternatesTurns, "one player moves twice in a row")
	case boardAfter.containsMarksOf(boardBefore) && boardAfter[cell] == noSymbol &&
		(len(changedCells) == 1) != p.hasComputerPlayer:
		p.recordMoveFailure(PlacesMark, fmt.Sprintf("the move %q marks the wrong cell", p.formatCell(cell)))
	case !p.hasComputerPlayer && len(changedCells) == 1 && boardBefore[changedCells[0]] != noSymbol &&
		boardAfter[changedCells[0]] != noSymbol:
		p.recordMoveFailure(PlacesMark, fmt.Sprintf("the move %q marks the wrong cell", p.formatCell(cell)))
	}
}

// diagnoseIgnoredMove plays another cell, to distinguish a rejected move from one that was accepted but not displayed.
func (p *gameDriver) diagnoseIgnoredMove(cell int, boardBefore board) {
	r := &p.record
	evidence, otherCells := p.session.captureEvidence(), r.board.withMark(cell, symbolA).listCellsWith(noSymbol)
	if len(otherCells) == 0 {
		p.recordGameOver()
		return
	}
	boardAfter := p.parseBoards(p.sendLegalMove(p.session, otherCells[len(otherCells)-1], boardBefore)).latestBoard()
	switch {
	case !boardAfter.containsMarksOf(boardBefore) || boardAfter[otherCells[len(otherCells)-1]] == noSymbol ||
		p.hasComputerPlayer &&
			boardAfter[cell] != noSymbol:
	case boardAfter[cell] == noSymbol && (boardBefore != board{} || !p.hasComputerPlayer):
		summary := fmt.Sprintf("the legal move %q is not accepted", p.formatCell(cell))
		r.stopReason, r.moveFailure = stopMishandledMove, newFailure(PlacesMark, summary, evidence)
	case r.board.isGameOver():
		r.stopReason, r.acceptsMoveAfterGameOver, r.extraMoveEvidence = stopGameOver, true, p.session.captureEvidence()
	case boardAfter[cell] != noSymbol:
		r.stopReason, r.moveFailure = stopMishandledMove,
			newFailure(ShowsBoard, "the board is not shown after a move", evidence)
	}
}

// recordGameOver records that the game is over, and tests whether the program accepts another move.
func (p *gameDriver) recordGameOver() {
	r := &p.record
	r.stopReason = stopGameOver
	cells := r.board.listCellsWith(noSymbol)
	if !p.isAtMovePrompt(r.lastOutput) || len(cells) == 0 {
		return
	}
	if displayedBoard := p.parseBoards(r.lastOutput).latestBoard(); displayedBoard.containsMarksOf(r.board) &&
		len(displayedBoard.listCellsWith(noSymbol)) > 0 {
		cells = displayedBoard.listCellsWith(noSymbol)
	}
	boardAfter := p.parseBoards(p.sendLegalMove(p.session, cells[0], r.board)).latestBoard()
	r.acceptsMoveAfterGameOver = boardAfter[cells[0]] != noSymbol && boardAfter.containsMarksOf(r.board)
	r.startsNewGame = boardAfter[cells[0]] != noSymbol && !r.acceptsMoveAfterGameOver
	r.extraMoveEvidence = p.session.captureEvidence()
}
