package gamecheck

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/runner"
)

// An invalidMove is one test of input that the program should reject.
type invalidMove struct {
	criterion CriterionID
	input     string // "" for an occupied cell

	setupMoveCount      int  // setupMoveCount is the number of legal moves that precede the invalid input.
	targetsOwnMark      bool // whether the occupied cell is that of the player to move
	ignoresUndetermined bool // whether an undetermined result is dropped, as when the program exits early
}

func (d *ioFormat) listInvalidMoves() []invalidMove {
	moves := []invalidMove{{criterion: RejectsOccupied, setupMoveCount: 1}}
	if d.hasComputerPlayer {
		moves = append(moves, invalidMove{criterion: RejectsOccupied, setupMoveCount: 1, targetsOwnMark: true})
	} else if !d.hasOneSymbol() {
		moves = append(
			moves,
			invalidMove{criterion: RejectsOccupied, setupMoveCount: 2, targetsOwnMark: true, ignoresUndetermined: true},
		)
	}
	for _, input := range d.moveSyntax.listOutOfRangeMoves() {
		moves = append(moves, invalidMove{criterion: RejectsOutOfRange, input: input, setupMoveCount: 1})
		if d.hasComputerPlayer { // Also test with no setup move: the computer may occupy the wraparound cell.
			moves = append(moves, invalidMove{criterion: RejectsOutOfRange, input: input, ignoresUndetermined: true})
		}
	}
	for _, input := range d.moveSyntax.listNonNumericMoves() {
		moves = append(moves, invalidMove{criterion: RejectsNonNumeric, input: input, setupMoveCount: 1})
	}
	return moves
}

// testInvalidMove sends the invalid move and then a legal move, whose mark shows which player was to move.
func (d *ioFormat) testInvalidMove(s *programSession, move invalidMove) []finding {
	// setupCells excludes the cells that an unchecked index reaches by wraparound, and cell 1, which a program may
	// parse from "10".
	setupCells := []int{d.inputToScreenCell[1], d.inputToScreenCell[5], d.inputToScreenCell[4]}
	r := d.playGame(s, func(b board, _ symbolID, moveIndex int) (int, bool) {
		index := slices.IndexFunc(setupCells, func(cell int) bool { return b[cell] == noSymbol })
		return setupCells[max(0, index)], moveIndex < move.setupMoveCount
	})
	t := invalidMoveTest{ioFormat: d, invalidMove: move, session: s, boardBefore: r.board,
		mover: d.predictMover(r.mover)}
	if r.stopReason != stopStrategyExhausted {
		return t.reportUndetermined()
	}
	t.inputDescription = "a move that is out of range"
	if move.criterion == RejectsNonNumeric {
		t.inputDescription = "a letter in place of a number"
	}
	if move.input == "" {
		owner := t.mover
		if !move.targetsOwnMark && !d.hasOneSymbol() {
			owner = owner.opponent()
		}
		t.input, t.inputDescription = d.formatCell(r.board.listCellsWith(owner)[0]), "a move on an occupied cell"
	} else if s.readsSingleKeys && slices.ContainsFunc(strings.Split(move.input, "\n"), func(line string) bool {
		return len(line) > len(strings.Split(d.formatCell(0), "\n")[0])
	}) {
		return nil // To a program that reads keys, "10" is two inputs.
	}
	return t.run()
}

type invalidMoveTest struct {
	*ioFormat
	invalidMove
	session          *programSession
	boardBefore      board
	mover            symbolID // the player to move, or noSymbol before the first move
	inputDescription string
	hasErrorMessage  bool // whether the program printed a new message after the invalid move
}

func (t invalidMoveTest) reportUndetermined() []finding {
	if t.ignoresUndetermined {
		return nil
	}
	const summary = "the response to invalid input could not be followed"
	return []finding{newUndetermined(t.criterion, summary, t.session.captureEvidence())}
}

func (t invalidMoveTest) reportFailure(summary string) []finding {
	return []finding{newFailure(t.criterion, summary, t.session.captureEvidence())}
}

// reportSkippedTurn reports that the invalid move skipped the player's turn. It fails AlternatesTurns if the program
// detected the invalid move, and otherwise t.criterion.
func (t invalidMoveTest) reportSkippedTurn() []finding {
	summary := t.inputDescription + " costs the player the turn"
	switch {
	case t.hasErrorMessage:
	case t.targetsOwnMark: // A rejection and an overwrite leave the same board.
		return nil
	case t.criterion != RejectsOccupied:
		return t.reportFailure(summary)
	}
	return []finding{newPass(t.criterion), newFailure(AlternatesTurns, summary, t.session.captureEvidence())}
}

func (t invalidMoveTest) run() []finding {
	s, prompt := t.session, t.session.lastOutput
	s.cpuTimeLimit = min(t.chooseCPUTimeLimit(t.boardBefore), probeCPUTimeLimit)
	firstLine, secondLine, hasSecondLine := strings.Cut(t.input, "\n")
	o := s.sendLine(firstLine)
	if hasSecondLine && t.isSecondCoordinatePrompt(o) {
		o = s.sendLine(secondLine)
	}
	v, evidence := t.parseBoards(o), s.captureEvidence()
	t.hasErrorMessage = slices.ContainsFunc(t.listNewMessages(o), hasWord)
	switch boardAfter := v.latestBoard(); {
	case o.describeFailure() != "":
		return t.reportFailure(fmt.Sprintf("after %s, the program %s", t.inputDescription, o.describeFailure()))
	case len(v.nonEmptyBoards) > 0 && boardAfter != t.boardBefore &&
		boardAfter.countMarks() >= t.boardBefore.countMarks():
		return t.reportBoardChange(boardAfter)
	case o.state == runner.StateStalled:
		return t.reportUndetermined()
	case t.isDocumentedCommand(prompt) && (!t.isAtMovePrompt(o) || v.hasBoard && boardAfter != t.boardBefore):
		const summary = "the program offers such input as a command"
		return []finding{{criterion: t.criterion, status: StatusNotApplicable, summary: summary}}
	case !o.isWaitingForInput():
		return t.reportFailure(t.inputDescription + " ends the program")
	case t.criterion == RejectsOccupied && t.hasOneSymbol() && v.hasBoard && len(t.listNewMessages(o)) == 0:
		// With one symbol, overwriting the cell leaves the board unchanged, so only a message shows a rejection.
		return []finding{
			newMissingFeatureFailure(t.criterion, "a move on an occupied cell gets the same response as a legal move",
				evidence),
		}
	}
	findings := t.playLegalMove()
	if t.criterion == RejectsOutOfRange && len(findings) > 0 && findings[0].status == StatusPass {
		if !v.hasBoard {
			return append(findings, newFailure(RepeatsBoard, "the board is not shown again after "+t.inputDescription,
				evidence))
		}
		return append(findings, newPass(RepeatsBoard))
	}
	return findings
}

// isSecondCoordinatePrompt reports whether o is the normal prompt for a move's second coordinate, with no error message
// before it.
func (t invalidMoveTest) isSecondCoordinatePrompt(o programOutput) bool {
	return o.isWaitingForInput() && t.secondCoordinatePromptKeys[o.promptKey()] && !t.parseBoards(o).hasBoard &&
		(!t.isAtMovePrompt(o) || len(t.listMessages(o)) <= 1)
}

var anyKeyPattern = format.LazyRegexp(
	`(?i)any(thing)? (other|else|key|letter|char)|(other|another) (key|number)|non-?(numer|digit)`,
)

// isDocumentedCommand reports whether the program may have offered the input as a command, as in "0 to quit".
func (t invalidMoveTest) isDocumentedCommand(prompt programOutput) bool {
	text := prompt.text()
	for _, o := range t.setupOutputs {
		text += "\n" + o.text()
	}
	hasCommand := func(token string) bool {
		return regexp.MustCompile(`(?im)(^|[^\w-])` + regexp.QuoteMeta(token) + `\b.*\pL{3}|\pL{3}.*[^\w-]` +
			regexp.QuoteMeta(token) + `\b`).
			MatchString(text)
	}
	tokens := slices.DeleteFunc(
		strings.FieldsFunc(t.input, func(r rune) bool { return strings.ContainsRune(" ,\n", r) }),
		func(token string) bool {
			return slices.ContainsFunc(t.moveSyntax.axes, func(a coordinateAxis) bool {
				return slices.Contains(a.labels, token)
			})
		},
	)
	return t.criterion != RejectsOccupied &&
		(anyKeyPattern().MatchString(text) || slices.ContainsFunc(tokens, hasCommand))
}

func (t invalidMoveTest) reportBoardChange(boardAfter board) []finding {
	isComputerMark := func(cell int) bool {
		return t.hasComputerPlayer && t.mover != noSymbol && boardAfter[cell] == t.mover.opponent()
	}
	switch changedCells := boardAfter.listChangedCells(t.boardBefore); {
	case t.hasComputerPlayer && t.boardBefore == board{} && boardAfter.countMarks() == 1:
		// The mark may be the computer's first move, which was not displayed earlier.
		return t.reportUndetermined()
	case !boardAfter.containsMarksOf(t.boardBefore):
		return t.reportFailure(t.inputDescription + " overwrites a mark")
	case len(changedCells) == 1 && isComputerMark(changedCells[0]):
		return t.reportSkippedTurn()
	}
	return t.reportFailure(t.inputDescription + " marks a cell")
}

// playLegalMove sends a legal move one line at a time until a mark appears. The program may have kept one coordinate of
// the invalid move, so the mark may be on a different cell.
func (t invalidMoveTest) playLegalMove() []finding {
	s := t.session
	var cells []int
	for _, inputCell := range []int{4, 0, 8, 2, 6} {
		if cell := t.inputToScreenCell[inputCell]; t.boardBefore[cell] == noSymbol {
			cells = append(cells, cell)
		}
	}
	for _, cell := range cells[:2] {
		for line := range strings.SplitSeq(t.formatCell(cell), "\n") {
			o := s.sendLine(line)
			if v := t.parseBoards(o); len(v.nonEmptyBoards) > 0 && v.latestBoard() != t.boardBefore {
				return t.checkNextBoard(v.latestBoard())
			} else if !o.isWaitingForInput() {
				return t.reportUndetermined()
			}
		}
	}
	return t.reportUndetermined()
}

func (t invalidMoveTest) checkNextBoard(boardAfter board) []finding {
	changedCells, expectedCount := boardAfter.listChangedCells(t.boardBefore), 1
	if t.hasComputerPlayer {
		expectedCount = 2
	}
	hasMoverMark := slices.ContainsFunc(changedCells, func(cell int) bool { return boardAfter[cell] == t.mover })
	switch {
	case t.criterion == RejectsOccupied && !t.hasComputerPlayer && !boardAfter.containsMarksOf(t.boardBefore) &&
		boardAfter.countMarks() > t.boardBefore.countMarks():
		return t.reportFailure(t.inputDescription + " overwrites a mark")
	case t.mover == noSymbol || !boardAfter.containsMarksOf(t.boardBefore):
	case len(changedCells) == expectedCount && hasMoverMark:
		return []finding{newPass(t.criterion)}
	case !t.hasComputerPlayer && len(changedCells) == 1:
		return t.reportSkippedTurn()
	}
	return t.reportUndetermined()
}
