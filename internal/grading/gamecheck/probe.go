package gamecheck

import (
	"slices"
	"strings"

	"example.com/tictactoe/internal/runner"
)

// A probeRun records one run of the program in which moves were sent to test a candidate move format.
type probeRun struct {
	setupOutputs               []programOutput
	inputCells                 []int // indexes in the move format's cell order
	moveOutputs                []programOutput
	screens                    [][]tokenizedLine // the tokenized screen of each of moveOutputs
	secondCoordinatePromptKeys []string          // for each move, the key of the prompt before its last line
}

// probeMoveFormat tests whether moves in format, sent after answers, put marks on a 3x3 board. If not, it returns nil
// and the extra search steps to charge.
//
// Each run starts with different cells, because a program may exit after two moves or a computer may take a cell.
// The center comes first, since every symmetry fixes it: a format that is off by one fails at once.
func (d sessionFactory) probeMoveFormat(
	answers []string, format moveFormat,
) (_ *ioFormat, evidence Evidence, stepPenalty int) {
	probe := formatProbe{setupAnswers: answers, moveSyntax: format, candidateMappings: listSymmetries()}
	for i, cellOrder := range [][]int{
		{4, 5, 1, 6, 8, 2, 3, 7, 0}, {7, 0, 5, 2, 3, 1, 6, 8, 4}, {2, 3, 7, 8, 1, 0, 5, 6, 4},
		{8, 1, 3, 0, 6, 5, 7, 2, 4},
	} {
		s := d.startSession()
		isDone := probe.executeProbeRun(s, cellOrder)
		if s.close(); i == 0 {
			evidence = s.captureEvidence()
		}
		switch state := s.lastOutput.state; {
		case isDone && slices.ContainsFunc(probe.probeRuns[0].screens, probe.showsLargerBoard):
			return nil, evidence, timeoutStepPenalty
		case isDone:
			return probe.buildIOFormat(), evidence, 0
		case state == runner.StateSpinning || state == runner.StateStalled:
			return nil, evidence, timeoutStepPenalty
		case state == runner.StateFlooding:
			stepPenalty += floodStepPenalty
		}
		// A computer that moves first may have taken the center, and an occupied cell may end the program.
		if probe.bestLayout.coversAllRowsAndColumns && len(probe.candidateMappings) == 0 ||
			probe.bestLayout.changedCellCount == 0 && (i > 0 || !probe.mayHaveInitialMark()) {
			break
		}
		stepPenalty++
	}
	return nil, evidence, stepPenalty
}

// A formatProbe accumulates the probe runs of one candidate move format.
type formatProbe struct {
	ioFormat
	probeRuns         []*probeRun
	bestLayout        scoredLayout
	candidateMappings []cellPermutation // the permutations that are consistent with probeRuns
}

func (probe *formatProbe) mayHaveInitialMark() bool {
	firstMoveOutput := probe.probeRuns[0].setupOutputs[len(probe.setupAnswers)]
	return slices.ContainsFunc(
		firstMoveOutput.screenLines,
		func(line string) bool { return !hasWord(line) && strings.ContainsAny(line, "XOxo") },
	)
}

// executeProbeRun sends moves, preferring cells early in cellOrder, and reports whether the I/O format is now
// determined.
func (probe *formatProbe) executeProbeRun(s *programSession, cellOrder []int) bool {
	const maxMoveCount, maxMovesWithoutMark, minConfirmedCells = 5, 3, 3
	currentRun := &probeRun{setupOutputs: []programOutput{s.lastOutput}}
	for _, answer := range probe.setupAnswers {
		currentRun.setupOutputs = append(currentRun.setupOutputs, s.sendLine(answer))
	}
	probe.probeRuns = append(probe.probeRuns, currentRun)
	s.cpuTimeLimit = probeCPUTimeLimit
	var displayedBoard board
	for s.lastOutput.isWaitingForInput() && len(currentRun.inputCells) < maxMoveCount && !displayedBoard.isGameOver() {
		cell := probe.chooseCell(cellOrder, currentRun.inputCells, displayedBoard)
		lines := strings.Split(probe.moveSyntax.formatMove(cell), "\n")
		for _, line := range lines[:len(lines)-1] {
			s.sendLine(line)
		}
		currentRun.secondCoordinatePromptKeys = append(currentRun.secondCoordinatePromptKeys, s.lastOutput.promptKey())
		o := s.sendLine(lines[len(lines)-1])
		if o.state == runner.StateFlooding {
			break
		}
		currentRun.inputCells, currentRun.moveOutputs =
			append(currentRun.inputCells, cell), append(currentRun.moveOutputs, o)
		currentRun.screens = append(currentRun.screens, tokenizeLines(o.screenLines))

		var runs [][][]tokenizedLine
		for _, run := range probe.probeRuns {
			runs = append(runs, run.screens)
		}
		if probe.bestLayout = inferLayout(runs); probe.bestLayout.changedCellCount == 0 {
			if len(currentRun.inputCells) >= maxMovesWithoutMark {
				break
			}
			continue
		}
		probe.boardLayout = probe.bestLayout.boardLayout
		if v := probe.parseBoards(o); v.hasBoard {
			displayedBoard = v.latestBoard()
		}
		probe.candidateMappings = slices.DeleteFunc(
			listSymmetries(),
			func(mapping cellPermutation) bool { return probe.countConfirmedCells(mapping) < 0 },
		)
		if probe.bestLayout.coversAllRowsAndColumns && len(probe.candidateMappings) <= 1 {
			if len(probe.candidateMappings) == 0 ||
				probe.countConfirmedCells(probe.candidateMappings[0]) >= minConfirmedCells {
				return len(probe.candidateMappings) == 1
			}
		}
	}
	return false
}

// chooseCell returns the first cell of cellOrder that is not in typedCells, preferring one that is empty on
// displayedBoard.
func (probe *formatProbe) chooseCell(cellOrder, typedCells []int, displayedBoard board) int {
	cells := slices.DeleteFunc(slices.Clone(cellOrder), func(cell int) bool {
		return slices.Contains(typedCells, cell)
	})
	isEmpty := func(cell int) bool {
		return len(probe.candidateMappings) == 0 || displayedBoard[probe.candidateMappings[0][cell]] == noSymbol
	}
	return cells[max(0, slices.IndexFunc(cells, isEmpty))]
}

// A confirmedMove is a move of a probe run whose mark appeared on the displayed board.
type confirmedMove struct {
	probeRun                *probeRun
	moveIndex               int
	boardBefore, boardAfter board
}

// listConfirmedMoves returns the moves that marked the cell that mapping predicts. ok is false if any did not.
func (probe *formatProbe) listConfirmedMoves(mapping cellPermutation) (moves []confirmedMove, ok bool) {
	for _, run := range probe.probeRuns {
		boardBefore := probe.parseBoards(run.setupOutputs[len(probe.setupAnswers)]).latestBoard()
		userSymbol := noSymbol
		for i, o := range run.moveOutputs {
			v, cell := probe.parseBoards(o), mapping[run.inputCells[i]]
			boardAfter := v.latestBoard()
			if i == 0 && (boardBefore.countMarks() > 1 || v.hasBoard && !boardAfter.containsMarksOf(boardBefore)) {
				boardBefore = board{}
			}
			if !v.hasBoard && boardBefore[cell] != noSymbol {
				continue
			}
			if !v.hasBoard || boardBefore.isGameOver() || !boardAfter.containsMarksOf(boardBefore) {
				break
			}
			if boardBefore[cell] == noSymbol {
				newCells := boardAfter.listChangedCells(boardBefore)
				hasComputerMove := len(newCells) == 2 && boardAfter[newCells[0]] != boardAfter[newCells[1]]
				if boardAfter[cell] == noSymbol || len(newCells) > 1 && !hasComputerMove && i > 0 ||
					len(newCells) > 3 ||
					hasComputerMove && userSymbol != noSymbol && boardAfter[cell] != userSymbol {
					return nil, false
				}
				if hasComputerMove {
					userSymbol = boardAfter[cell]
				}
				moves = append(moves, confirmedMove{run, i, boardBefore, boardAfter})
			}
			boardBefore = boardAfter
		}
	}
	return moves, true
}

// countConfirmedCells returns the number of distinct cells that confirm mapping, or -1 if any move contradicts it.
func (probe *formatProbe) countConfirmedCells(mapping cellPermutation) int {
	moves, ok := probe.listConfirmedMoves(mapping)
	if !ok {
		return -1
	}
	isConfirmed := map[int]bool{}
	for _, move := range moves {
		isConfirmed[move.probeRun.inputCells[move.moveIndex]] = true
	}
	return len(isConfirmed)
}

// buildIOFormat returns the detected I/O format, or nil if the program read the last setup answer as a move.
func (probe *formatProbe) buildIOFormat() *ioFormat {
	const maxMidGameMarkCount = 4 // With more marks, a response may announce a result.
	d := &probe.ioFormat
	d.inputToScreenCell, d.setupOutputs = probe.candidateMappings[0], probe.probeRuns[0].setupOutputs
	d.firstMoveOutput = d.setupOutputs[len(d.setupAnswers)]
	d.movePromptKeys, d.secondCoordinatePromptKeys, d.midGameLineKeys =
		map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, o := range d.setupOutputs {
		d.addMidGameLines(o)
	}
	moves, _ := probe.listConfirmedMoves(d.inputToScreenCell)
	for _, move := range moves {
		previousOutput, o := move.probeRun.setupOutputs[len(d.setupAnswers)], move.probeRun.moveOutputs[move.moveIndex]
		if move.moveIndex > 0 {
			previousOutput = move.probeRun.moveOutputs[move.moveIndex-1]
		}
		d.movePromptKeys[previousOutput.promptKey()] = true
		d.addMidGameLines(previousOutput)
		if d.moveSyntax.separator == "\n" {
			d.secondCoordinatePromptKeys[move.probeRun.secondCoordinatePromptKeys[move.moveIndex]] = true
		}
		d.hasComputerPlayer = d.hasComputerPlayer ||
			move.moveIndex > 0 && move.boardAfter.countMarks() == move.boardBefore.countMarks()+2
		d.printsCellNumberGrid = d.printsCellNumberGrid ||
			move.boardAfter.countMarks() <= maxMidGameMarkCount && d.parseBoards(o).endsWithEmptyBoard
	}
	if firstMove := moves[0]; !d.hasComputerPlayer && firstMove.moveIndex == 0 &&
		firstMove.boardAfter.countMarks() > 1 {
		return nil
	}
	return d
}
