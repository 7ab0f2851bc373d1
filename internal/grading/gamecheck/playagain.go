package gamecheck

import (
	"slices"
	"strings"

	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/runner"
)

var (
	playAgainPromptPattern = format.LazyRegexp(
		`(?i)again|another|rematch|replay|restart|new game|more|repeat|keep playing|continue|` +
			`nuevo|otra|novamente|de novo|rejouer|nochmal|lagi`,
	)
	quitPattern = format.LazyRegexp(`(?i)\b(quit|exit|stop|leave)\b`)
)

// testPlayAgain answers the play-again prompt with yes if acceptsNewGame, and otherwise with no. A program may treat an
// unrecognized answer as the opposite one, so the test fails only if every spelling of the answer fails.
func (e *gameEvaluator) testPlayAgain(factory sessionFactory, acceptsNewGame bool) (findings []finding) {
	for spellingIndex := 0; ; spellingIndex++ {
		s := factory.startSession(e.setupAnswers...)
		t := playAgainTest{gameEvaluator: e, session: s}
		result, spellings := t.finishFirstGame(acceptsNewGame)
		if spellings != nil {
			if o := s.sendLine(spellings[spellingIndex]); acceptsNewGame {
				result = t.checkResponseToYes(o)
			} else {
				result = t.checkResponseToNo(o)
			}
		}
		s.close()
		if len(result) == 0 || result[0].status == StatusPass || t.hasSecondGame {
			return result
		}
		if spellingIndex == 0 {
			findings = result
		}
		if spellingIndex+1 >= len(spellings) {
			return findings
		}
	}
}

// A playAgainTest is one run of the program that answers its play-again prompt.
type playAgainTest struct {
	*gameEvaluator
	session       *programSession
	firstGame     gameRecord
	isYesNoPrompt bool // whether the prompt lists its answers, so that a failure is conclusive
	hasSecondGame bool // whether answering yes led to a move prompt
}

func (t *playAgainTest) reportUndetermined() []finding {
	return []finding{
		newUndetermined(PlayAgain, "the offer of another game could not be followed", t.session.captureEvidence()),
	}
}

func (t *playAgainTest) reportFailure(summary string) []finding {
	if !t.isYesNoPrompt && !t.hasSecondGame {
		return t.reportUndetermined()
	}
	return []finding{newFailure(PlayAgain, summary, t.session.captureEvidence())}
}

// finishFirstGame plays one game, and returns the spellings of the answer to the play-again prompt, or findings if
// there is no such prompt.
func (t *playAgainTest) finishFirstGame(acceptsNewGame bool) (_ []finding, spellings []string) {
	strategy := newScriptedStrategy(buildThreeCellScript(listWinningLines()[0], 0))
	if t.hasComputerPlayer {
		strategy = newGameSearchStrategy(scoreLoss, 1)
	} else if index := slices.IndexFunc(t.announcedWinRecords, func(r gameRecord) bool {
		return !r.acceptsMoveAfterGameOver
	}); index >= 0 {
		strategy = t.announcedWinRecords[index].strategy
	}
	r := t.playGame(t.session, strategy)
	t.firstGame = r
	// The last line may repeat a setup prompt, or start with the win message.
	prompt := strings.Join(slices.DeleteFunc(t.listNewMessages(r.lastOutput), t.isWinMessage), " ") + " " +
		r.lastOutput.promptLine()
	t.isYesNoPrompt = yesNoPattern().MatchString(prompt)
	switch {
	case r.lastOutput.state == runner.StateExited &&
		(r.stopReason == stopGameOver || r.stopReason == stopBeforeGameOver),
		r.stopReason == stopGameOver && t.isAtMovePrompt(r.lastOutput) && !t.isGameOverUndetected(r):
		return []finding{newMissingFeatureFailure(PlayAgain, "the program does not offer another game", r.evidence)},
			nil
	case r.stopReason != stopGameOver || !r.lastOutput.isWaitingForInput() || t.isGameOverUndetected(r):
		return []finding{newUndetermined(PlayAgain, "no game could be played to its end", r.evidence)}, nil
	case playAgainPromptPattern().MatchString(prompt):
	case t.isYesNoPrompt && quitPattern().MatchString(r.lastOutput.promptLine()):
		acceptsNewGame = !acceptsNewGame
	default:
		return t.reportUndetermined(), nil
	}
	yes, no := findYesNoSpellings(prompt)
	spellings = []string{no, "n", "N", "no", "No", "2", "0"}
	if acceptsNewGame {
		spellings = []string{yes, "y", "Y", "yes", "Yes", "1", ""}
	}
	return nil, spellings
}

func (t *playAgainTest) checkResponseToNo(o programOutput) []finding {
	switch {
	case o.state == runner.StateExited:
		return []finding{newPass(PlayAgain)}
	case o.describeFailure() != "":
		return t.reportFailure("when another game is declined, the program " + o.describeFailure())
	case t.isYesNoPrompt && t.isAtMovePrompt(o) && t.parseBoards(o).hasBoard:
		return t.reportFailure("another game starts although it is declined")
	}
	return nil // The program may return to a menu.
}

func (t *playAgainTest) checkResponseToYes(o programOutput) []finding {
	s := t.session
	if o.describeFailure() != "" {
		return t.reportFailure("when another game is accepted, the program " + o.describeFailure())
	} else if o.state == runner.StateExited {
		return t.reportFailure("the program ends although another game is accepted")
	}
	for i, prompt := range t.setupPrompts { // The program may repeat its setup prompts.
		if !t.isAtMovePrompt(s.lastOutput) && s.lastOutput.promptKey() == computeLineKey(prompt) {
			s.sendLine(t.setupAnswers[i])
		}
	}
	if t.hasSecondGame = t.isAtMovePrompt(s.lastOutput); !t.hasSecondGame {
		return t.reportUndetermined()
	}
	if v := t.parseBoards(s.lastOutput); v.latestBoard().containsMarksOf(t.firstGame.board) && !v.endsWithEmptyBoard {
		return t.reportFailure("the second game starts with the marks of the first")
	}
	strategy := newGameSearchStrategy(scoreLoss, 1)
	if t.completesTieScript && !t.hasComputerPlayer { // A nine-move game detects a move counter that was not reset.
		strategy = newScriptedStrategy(listTieScripts()[0])
	}
	switch secondGame := t.playGame(s, strategy); {
	case secondGame.stopReason == stopGameOver:
		return []finding{newPass(PlayAgain)}
	case secondGame.stopReason == stopBeforeGameOver && !t.hasComputerPlayer && t.completesTieScript:
		if earlyFindings := t.evaluateEarlyTermination(secondGame); len(earlyFindings) == 1 &&
			earlyFindings[0].status == StatusFail {
			return []finding{newFailure(PlayAgain, "in the second game, "+earlyFindings[0].summary,
				secondGame.evidence)}
		}
	}
	return t.reportUndetermined()
}
