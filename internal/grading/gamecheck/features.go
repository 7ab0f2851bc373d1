package gamecheck

import (
	"slices"
	"strings"
	"time"

	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/runner"
)

// testInitialMoves returns findings about the setup output and the user's first two moves.
func (d *ioFormat) testInitialMoves(s *programSession) (findings []finding) {
	firstMoveOutput, evidence := s.lastOutput, s.captureEvidence()
	addFinding := func(criterion CriterionID, isMet bool, summary string) {
		if isMet {
			findings = append(findings, newPass(criterion))
		} else {
			findings = append(findings, newMissingFeatureFailure(criterion, summary, evidence))
		}
	}
	var setupGrids []tokenGrid
	for _, o := range d.setupOutputs {
		for _, match := range d.findGrids(tokenizeLines(o.screenLines), d.symbols) {
			setupGrids = append(setupGrids, match.grid)
		}
	}
	isNumbered := slices.ContainsFunc(setupGrids, func(grid tokenGrid) bool {
		return grid.countDistinctTokens() == cellCount &&
			strings.Trim(strings.Join(grid[:], ""), "123456789"+strings.Join(d.symbols, "")) == ""
	})
	// A grid of cell numbers may be printed in a different layout from the board.
	hasNumberGrid := func(o programOutput) bool { return cellNumberGridPattern().MatchString(o.text()) }
	if !isNumbered && slices.ContainsFunc(d.setupOutputs, hasNumberGrid) {
		findings = append(findings,
			newUndetermined(NumbersCells, "the numbers 1 to 9 are not on the board itself", evidence))
	} else {
		addFinding(NumbersCells, isNumbered, "no board with its cells numbered 1 to 9 is shown before the first move")
	}

	r := d.playGame(s, newGameSearchStrategy(scoreTie, 4).limitMoveCount(2))
	if len(r.turns) == 0 {
		return findings
	}
	first := r.turns[0]
	hasInitialComputerMark := first.board.countMarks() == 3
	addFinding(ComputerMovesFirst, d.hasComputerPlayer && hasInitialComputerMark,
		"the user is asked for the first move")
	evidence = r.evidence
	if !d.hasComputerPlayer {
		addFinding(ComputerMovesLegally, false, "there is no computer player")
		addFinding(ComputerVaries, false, "there is no computer player")
	}
	if d.hasOneSymbol() && len(r.turns) > 1 {
		addFinding(AlternatesTurns, false, "every move is marked with "+d.symbolText(symbolA))
	}
	addFinding(ComputerPlaysX, d.hasComputerPlayer && d.symbolText(first.mover.opponent()) == "X",
		"the computer does not play x")
	showsBothMoves := slices.ContainsFunc(
		d.parseBoards(first.response).nonEmptyBoards,
		func(b board) bool { return b != first.board },
	)
	addFinding(ShowsEveryMove, !d.hasComputerPlayer ||
		showsBothMoves && (!hasInitialComputerMark || d.parseInitialBoard(firstMoveOutput) != board{}),
		"the board is not shown after each of the user's and the computer's moves")
	grid, _ := selectGrid(d.findGrids(tokenizeLines(first.response.screenLines), d.symbols), d.symbols)
	addFinding(ShowsDashes, slices.Contains(grid[:], "-"), `an empty cell is not shown as "-"`)
	return findings
}

var cellNumberGridPattern = format.LazyRegexp(`(?s)1\W+2\W+3\W+4\W+5\W+6\W+7\W+8\W+9|7\W+8\W+9\W+4\W+5\W+6\W+1\W+2\W+3`)

// limitMoveCount returns a strategy that stops after moveCount moves.
func (strategy moveStrategy) limitMoveCount(moveCount int) moveStrategy {
	return func(b board, user symbolID, moveIndex int) (int, bool) {
		cell, ok := strategy(b, user, moveIndex)
		return cell, ok && moveIndex < moveCount
	}
}

func (d *ioFormat) testExitCommand(s *programSession) []finding {
	s.cpuTimeLimit = defaultCPUTimeLimit
	o := s.sendLine("exit")
	switch evidence := s.captureEvidence(); {
	case o.describeFailure() != "":
		return []finding{newMissingFeatureFailure(ExitCommand, `after "exit", the program `+o.describeFailure(),
			evidence)}
	case o.state == runner.StateExited && o.promptLine() == "":
		return []finding{newFailure(ExitCommand, `"exit" ends the program without a goodbye message`, evidence)}
	case o.state == runner.StateExited:
		return []finding{newPass(ExitCommand)}
	case d.isAtMovePrompt(o) || o.isWaitingForInput() && invalidInputMessagePattern().MatchString(o.text()):
		return []finding{newMissingFeatureFailure(ExitCommand, `"exit" does not end the program`, evidence)}
	default:
		return []finding{newUndetermined(ExitCommand, `the response to "exit" was not understood`, evidence)}
	}
}

// testCustomMarks answers each symbol prompt first with the invalid "AB", and then with the custom symbol "A" or "B".
func (d *ioFormat) testCustomMarks(factory sessionFactory) []finding {
	s := factory.startSession()
	defer s.close()
	reportMissingFeature := func(summary string) []finding {
		return []finding{newMissingFeatureFailure(CustomMarks, summary, s.captureEvidence())}
	}
	customFormat := *d
	customFormat.symbols = slices.Clone(d.symbols)
	customSymbols := []string{"A", "B"}
	for i, answer := range d.setupAnswers {
		index := slices.Index(d.symbols, strings.ToUpper(answer))
		if index < 0 || !symbolPromptPattern().MatchString(d.setupPrompts[i]) {
			s.sendLine(answer)
			continue
		}
		symbolPrompt := s.lastOutput.promptLine()
		switch o := s.sendLine("AB"); {
		case o.describeFailure() != "":
			return reportMissingFeature("after a mark of two characters, the program " + o.describeFailure())
		case o.promptLine() != symbolPrompt && (d.parseBoards(o).hasBoard || i+1 < len(d.setupPrompts) &&
			o.promptLine() == d.setupPrompts[i+1]):
			return reportMissingFeature("a mark of two characters is accepted")
		}
		customFormat.symbols[index] = customSymbols[index]
		s.sendLine(customSymbols[index])
	}
	if slices.Equal(customFormat.symbols, d.symbols) {
		return reportMissingFeature("the program does not ask for a mark")
	}
	if r := customFormat.playGame(s, newGameSearchStrategy(scoreTie, 4).limitMoveCount(2)); len(r.turns) < 2 {
		return []finding{newUndetermined(CustomMarks, "the chosen marks were not seen on the board", r.evidence)}
	}
	return []finding{newPass(CustomMarks)}
}

// testComputerVaries plays the same moves in runs that start in different seconds, since the time is the usual seed.
func (d *ioFormat) testComputerVaries(factory sessionFactory) []finding {
	const runCount, runInterval = 4, 1100 * time.Millisecond
	var first gameRecord
	for i := range runCount {
		s := factory.startSession(d.setupAnswers...)
		r := d.playGame(s, newGameSearchStrategy(scoreLoss, 1))
		s.close()
		switch {
		case len(r.turns) == 0:
			return []finding{newUndetermined(ComputerVaries, "a game could not be followed", r.evidence)}
		case i == 0:
			first = r
		case r.initialBoard != first.initialBoard || r.board != first.board:
			return []finding{newPass(ComputerVaries)}
		}
		select {
		case <-time.After(runInterval * time.Duration(min(i, 1))):
		case <-factory.ctx.Done():
		}
	}
	return []finding{newFailure(ComputerVaries, "the computer makes the same moves in every run", first.evidence)}
}
