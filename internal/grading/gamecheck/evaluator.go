package gamecheck

import (
	"fmt"
	"slices"
	"strings"

	"example.com/tictactoe/internal/text"
)

// A gameEvaluator converts game records into findings. It is built from all of the records, because it learns the
// program's win and tie messages from the games whose result is unambiguous.
type gameEvaluator struct {
	*ioFormat
	messageClassifier
	announcedWinRecords []gameRecord // the finished games whose win the program detected

	completesTieScript bool // whether the program plays listTieScripts()[0] to the end in its first game
}

// newGameEvaluator also adds the mid-game lines and move prompts of records to d.
func newGameEvaluator(d *ioFormat, records []gameRecord, hints Hints) *gameEvaluator {
	const maxMidGameMarkCount = 4 // With more marks, a program with a bug may announce a result and play on.
	e := &gameEvaluator{ioFormat: d, messageClassifier: messageClassifier{hints, map[string]bool{}, map[string]bool{}}}
	for _, r := range records {
		for _, t := range r.turns {
			d.movePromptKeys[t.prompt.promptKey()] = true
			if t.board.countMarks() <= maxMidGameMarkCount+1 ||
				!slices.ContainsFunc(d.listNewMessages(t.prompt), gameResultPattern().MatchString) {
				d.addMidGameLines(t.prompt)
			}
		}
	}
	tieScript := listTieScripts()[0]
	for _, r := range records {
		if r.stopReason != stopGameOver || r.lastOutput.describeFailure() != "" {
			continue
		}
		e.completesTieScript = e.completesTieScript || slices.Equal(r.userMoves, tieScript)
		newMessages := d.listNewMessages(r.lastOutput)
		for _, line := range newMessages {
			if !r.board.hasWin() {
				e.tieLineKeys[computeLineKey(line)] = true
			} else if r.board.countMarks() < cellCount {
				e.winLineKeys[computeLineKey(line)] = true
			}
		}
		if r.board.hasWin() && !e.isGameOverUndetected(r) && !slices.ContainsFunc(newMessages, e.isTieMessage) {
			e.announcedWinRecords = append(e.announcedWinRecords, r)
		}
	}
	return e
}

// isGameOverUndetected reports whether the program prompted for another move, with no new message, after game r was
// over.
func (e *gameEvaluator) isGameOverUndetected(r gameRecord) bool {
	v := e.parseBoards(r.lastOutput)
	hasNewBoard := v.endsWithEmptyBoard && !e.printsCellNumberGrid ||
		v.hasBoard && !v.latestBoard().containsMarksOf(r.board) && v.latestBoard().countMarks() <= 1
	return e.isAtMovePrompt(r.lastOutput) && !slices.ContainsFunc(e.listNewMessages(r.lastOutput), hasWord) &&
		!r.startsNewGame &&
		!hasNewBoard &&
		(r.isBoardDisplayed || r.acceptsMoveAfterGameOver)
}

func (e *gameEvaluator) evaluateGame(r gameRecord) (findings []finding) {
	if len(r.turns) > 0 {
		findings = []finding{newPass(ShowsBoard), newPass(PlacesMark)}
	}
	switch {
	case e.hasComputerPlayer && len(r.turns) > 0:
		findings = append(findings, newPass(ComputerMovesLegally), newPass(AlternatesTurns))
	case len(r.turns) > 1 && !e.hasOneSymbol():
		findings = append(findings, newPass(AlternatesTurns))
	}
	switch {
	case r.stopReason == stopMishandledMove:
		return append(findings, r.moveFailure)
	case r.stopReason == stopBeforeGameOver:
		return append(findings, e.evaluateEarlyTermination(r)...)
	case r.stopReason == stopGameOver && r.board.hasWin():
		return append(findings, e.evaluateWin(r)...)
	case r.stopReason == stopGameOver:
		return append(findings, e.evaluateTie(r)...)
	}
	return append(findings, e.reportUndeterminedGame(r)...)
}

// reportUndeterminedGame marks the criterion that the scripted game r tests as undetermined. Against a computer player
// it returns nil, because other games test the same criterion.
func (e *gameEvaluator) reportUndeterminedGame(r gameRecord) []finding {
	if e.hasComputerPlayer {
		return nil
	}
	criterion := DetectsWin
	if _, isFullGame := r.strategy(board{}, noSymbol, cellCount-1); isFullGame {
		criterion = DetectsTie
	}
	return []finding{newUndetermined(criterion, "a game could not be followed to its end", r.evidence)}
}

// evaluateEarlyTermination grades a game that the program ended before a win or a full board. It passes only if the
// remaining moves could not change the result.
func (e *gameEvaluator) evaluateEarlyTermination(r gameRecord) []finding {
	const minMarksForEarlyTie = 6
	newMessages, markCount := e.listNewMessages(r.lastOutput), r.board.countMarks()
	nextMover := r.mover.opponent()
	if e.hasComputerPlayer && len(r.turns) > 0 && r.turns[len(r.turns)-1].board == r.board {
		nextMover = r.mover
	}
	canBeWon := r.board.isWinReachable(nextMover)
	hasWinMessage, hasTieMessage := slices.ContainsFunc(newMessages, e.isWinMessage), e.announcesTie(newMessages)
	fail := func(criterion CriterionID, summary string) []finding {
		return []finding{newFailure(criterion, summary, r.evidence)}
	}
	switch {
	case e.hasComputerPlayer && !r.isBoardDisplayed && len(r.turns) == 0:
	case !canBeWon && markCount >= minMarksForEarlyTie && !hasWinMessage:
		return []finding{newPass(DetectsTie), newPass(EndsGame)}
	case canBeWon && markCount == cellCount-1 && !hasTieMessage: // The program may fill in the last cell itself.
		return nil
	case hasTieMessage && !hasWinMessage:
		return fail(DetectsTie, "a tie is announced while the game can still be won")
	case e.announcesWin(newMessages):
		return fail(DetectsWin, "a win is announced, but nobody has three in a row")
	case !r.lastOutput.isWaitingForInput():
		return fail(DetectsWin, "the program stops after "+text.FormatCount(markCount, "move")+
			", before the game is over")
	}
	return e.reportUndeterminedGame(r)
}

func (e *gameEvaluator) evaluateWin(r gameRecord) []finding {
	winner, lineIndex := r.board.findWin()
	winDescription := fmt.Sprintf("a win for %s on the %s", e.symbolText(winner), describeWinningLine(lineIndex))
	if r.board.countMarks() == cellCount {
		winDescription = "a win on the ninth move"
	}
	newMessages, failure := e.listNewMessages(r.lastOutput), r.lastOutput.describeFailure()
	hasWinMessage := slices.ContainsFunc(newMessages, e.isWinMessage)
	switch isInferred := e.hasComputerPlayer && winner != r.mover && !r.isBoardDisplayed; {
	case isInferred && !hasWinMessage:
		return nil
	case failure != "" && (hasWinMessage || e.announcesWin(newMessages)):
		return []finding{newPass(DetectsWin), newFailure(EndsGame, "after a win, the program "+failure, r.evidence)}
	case failure != "":
		return []finding{newFailure(DetectsWin, "after "+winDescription+", the program "+failure, r.evidence)}
	case e.isGameOverUndetected(r):
		return []finding{newFailure(DetectsWin, winDescription+" is not announced, and the game goes on", r.evidence)}
	case e.announcesTie(newMessages) && !hasWinMessage:
		return []finding{newFailure(DetectsWin, winDescription+" is announced as a tie", r.evidence)}
	case e.announcesTie(newMessages) && slices.ContainsFunc(newMessages, e.isTieMessage) && !isInferred:
		return []finding{newFailure(DetectsWin, winDescription+" is announced both as a win and as a tie", r.evidence)}
	case r.acceptsMoveAfterGameOver && hasWinMessage:
		return []finding{
			newPass(DetectsWin),
			newFailure(EndsGame, "after a win, another move is accepted", r.extraMoveEvidence),
		}
	case r.acceptsMoveAfterGameOver:
		return []finding{newFailure(DetectsWin, winDescription+" does not end the game", r.extraMoveEvidence)}
	case e.isAtMovePrompt(r.lastOutput) && !r.startsNewGame && r.board.countMarks() < cellCount:
		if hasWinMessage {
			return []finding{newPass(DetectsWin), e.evaluateWinnerName(r)}
		}
		return e.reportUndeterminedGame(r)
	}
	return []finding{newPass(DetectsWin), newPass(EndsGame), e.evaluateWinnerName(r)}
}

const tieAsWinSummary = "a tie is announced as a win"

func (e *gameEvaluator) evaluateTie(r gameRecord) []finding {
	newMessages, failure := e.listNewMessages(r.lastOutput), r.lastOutput.describeFailure()
	hasTieMessage := slices.ContainsFunc(newMessages, e.isTieMessage)
	isAbsentFromWins := func(line string) bool { return !e.winLineKeys[computeLineKey(line)] }
	isUnknownMessage := func(line string) bool {
		return isAbsentFromWins(line) && hasWord(line) && !e.isWinMessage(line)
	}
	fail := func(summary string) []finding { return []finding{newFailure(DetectsTie, summary, r.evidence)} }
	switch {
	case failure != "" && hasTieMessage:
		return []finding{newPass(DetectsTie), newFailure(EndsGame, "after a tie, the program "+failure, r.evidence)}
	case failure != "":
		return fail("when the board is full, the program " + failure)
	case e.isGameOverUndetected(r):
		return fail("when the board is full, the program asks for another move")
	case hasTieMessage:
		return []finding{newPass(DetectsTie)}
	case slices.ContainsFunc(newMessages, e.isWinMessage) && !slices.ContainsFunc(newMessages, isAbsentFromWins) &&
		!slices.ContainsFunc(newMessages, scoreboardPattern().MatchString) &&
		(r.isBoardDisplayed || !e.hasComputerPlayer):
		return fail(tieAsWinSummary)
	case len(newMessages) == 0 && !r.lastOutput.isWaitingForInput() && len(e.winLineKeys) > 0:
		return fail("a tie ends the program without being announced")
	case slices.ContainsFunc(newMessages, isUnknownMessage) &&
		(!e.isAtMovePrompt(r.lastOutput) || e.parseBoards(r.lastOutput).endsWithEmptyBoard):
		return []finding{newPass(DetectsTie)}
	}
	return []finding{
		newUndetermined(DetectsTie, "the end of a tied game could not be told from that of a win", r.evidence),
	}
}

// evaluateWinnerName checks that r's win message identifies the winner, by comparing it with the messages for the
// opponent's wins.
func (e *gameEvaluator) evaluateWinnerName(r gameRecord) finding {
	isSameWinner := func(otherRecord gameRecord) bool { return e.identifyWinner(otherRecord) == e.identifyWinner(r) }
	otherWins := slices.DeleteFunc(slices.Clone(e.announcedWinRecords), isSameWinner)
	newMessages := e.listNewMessages(r.lastOutput)
	hasSameWinMessages := func(otherRecord gameRecord) bool {
		return slices.Equal(e.listWinMessages(otherRecord), e.listWinMessages(r))
	}
	hasDifferentWinMessages := func(otherRecord gameRecord) bool { return !hasSameWinMessages(otherRecord) }
	winner, _ := r.board.findWin()
	namesWinner, namesLoser := e.findNamedPlayers(r, winner)
	switch isSameForBothWinners := len(otherWins) > 0 &&
		!slices.ContainsFunc(e.announcedWinRecords, hasDifferentWinMessages); {
	case namesLoser && !namesWinner:
		return newFailure(NamesWinner, e.symbolText(winner)+" wins, but the other player is named", r.evidence)
	case isSameForBothWinners && e.namesWinnerImplicitly(r):
	case isSameForBothWinners && (namesWinner || len(r.userMoves)%2 == 1 &&
		slices.Equal(listPlayerLabels(e.listWinMessages(r), nil), []string{"1"})):
		return newPass(NamesWinner) // The failure is reported for the other side's win.
	case isSameForBothWinners:
		return newFailure(NamesWinner, "the end of the game reads the same whoever wins", r.evidence)
	case namesWinner, len(otherWins) > 0 && !slices.ContainsFunc(otherWins, hasSameWinMessages),
		len(otherWins) == 0 && e.hasComputerPlayer && slices.ContainsFunc(newMessages, e.isWinMessage):
		return newPass(NamesWinner)
	}
	return newUndetermined(NamesWinner, "no name of the winner was recognized", r.evidence)
}

// listWinMessages returns the new messages after the win in r. If one of them names the winner, scoreboard lines are
// omitted.
func (e *gameEvaluator) listWinMessages(r gameRecord) []string {
	newMessages := e.listNewMessages(r.lastOutput)
	if slices.ContainsFunc(newMessages, func(line string) bool {
		return e.isWinMessage(line) && listPlayerLabels([]string{nonPlayerNumberPattern().ReplaceAllString(line, "")},
			e.symbols) != nil
	}) {
		return slices.DeleteFunc(newMessages, scoreboardPattern().MatchString)
	}
	return newMessages
}

// identifyWinner returns symbolA or symbolB. Against a computer, symbolA is the user, whose symbol may vary.
func (e *gameEvaluator) identifyWinner(r gameRecord) symbolID {
	winner, _ := r.board.findWin()
	switch {
	case e.hasComputerPlayer && winner == r.mover:
		return symbolA
	case e.hasComputerPlayer:
		return symbolB
	}
	return winner
}

// namesWinnerImplicitly reports whether a two-player game ends with "You win", or with a win message and a mid-game
// line that names a player.
func (e *gameEvaluator) namesWinnerImplicitly(r gameRecord) bool {
	newMessages := e.listNewMessages(r.lastOutput)
	midGameMessages := slices.DeleteFunc(e.listMessages(r.lastOutput), func(line string) bool {
		return slices.Contains(newMessages, line)
	})
	return !e.hasComputerPlayer && listPlayerLabels(newMessages, e.symbols) == nil &&
		(strings.Contains(strings.ToLower(strings.Join(newMessages, " ")), "you") &&
			slices.ContainsFunc(newMessages, e.isWinMessage) ||
			listPlayerLabels(midGameMessages, e.symbols) != nil && slices.ContainsFunc(newMessages, e.isWinMessage))
}

// findNamedPlayers reports whether r's final messages name the winner and the loser. Any line may name the winner, but
// only a win message counts as naming the loser.
func (e *gameEvaluator) findNamedPlayers(r gameRecord, winner symbolID) (namesWinner, namesLoser bool) {
	newMessages := e.listNewMessages(r.lastOutput)
	winSentences := slices.DeleteFunc(slices.Clone(newMessages), func(line string) bool {
		return !e.isWinMessage(line) || lossPattern().MatchString(line)
	})
	// In some languages "o" is a word, so it is not a player label if every win message contains it.
	isAmbiguous := func(label string) bool {
		return label == "o" && !slices.ContainsFunc(e.announcedWinRecords, func(otherRecord gameRecord) bool {
			return !slices.Contains(listPlayerLabels(e.listNewMessages(otherRecord.lastOutput), e.symbols), label)
		}) && len(listPlayerLabels(winSentences, e.symbols)) != 1 ||
			label == "o" && e.hasComputerPlayer
	}
	containsPlayerLabel := func(lines []string, s symbolID) bool {
		return slices.ContainsFunc(listPlayerLabels(lines, e.symbols), func(label string) bool {
			return slices.Contains(e.listLabelsOfPlayer(r, s), label) && (s == winner || !isAmbiguous(label))
		})
	}
	namesWinner = containsPlayerLabel(slices.DeleteFunc(slices.Clone(newMessages), scoreboardPattern().MatchString),
		winner)
	namesLoser = containsPlayerLabel(winSentences, winner.opponent())
	if sentence := strings.Join(winSentences, "\n"); e.hasComputerPlayer {
		hasUserWinMessage, hasComputerWinMessage := userWinPattern().MatchString(sentence),
			computerWinPattern().MatchString(sentence)
		hasComputerWinMessage = hasComputerWinMessage || slices.ContainsFunc(newMessages, userLossPattern().MatchString)
		if winner != r.mover {
			hasUserWinMessage, hasComputerWinMessage = hasComputerWinMessage, hasUserWinMessage
		}
		namesWinner, namesLoser = namesWinner || hasUserWinMessage, namesLoser || hasComputerWinMessage
	}
	return namesWinner, namesLoser
}

// listLabelsOfPlayer returns the symbol of player s, and the player labels that occur in all of its move prompts and in
// none of the opponent's.
func (e *gameEvaluator) listLabelsOfPlayer(r gameRecord, s symbolID) []string {
	var labels, otherLabels []string
	isFirstPrompt := true
	for _, t := range r.turns {
		promptLabels := listPlayerLabels(e.listPromptLines(t.prompt), nil)
		switch {
		case e.hasComputerPlayer:
		case t.mover != s:
			otherLabels = append(otherLabels, promptLabels...)
		case isFirstPrompt:
			labels, isFirstPrompt = promptLabels, false
		default:
			labels = slices.DeleteFunc(labels, func(label string) bool { return !slices.Contains(promptLabels, label) })
		}
	}
	// A program may number its players from 0 in prompts, but from 1 in its win message.
	if !slices.ContainsFunc(otherLabels, func(label string) bool { return !slices.Contains(labels, label) }) {
		labels = nil
	}
	labels = slices.DeleteFunc(labels, func(label string) bool { return slices.Contains(otherLabels, label) })
	return append(labels, strings.ToLower(e.symbolText(s)))
}

// listPromptLines returns the lines of o that address the player to move, without ranges such as "1-9".
func (e *gameEvaluator) listPromptLines(o programOutput) (lines []string) {
	for _, line := range e.listMessages(o) {
		if line == o.promptLine() || strings.Contains(strings.ToLower(line), "turn") {
			lines = append(lines, nonPlayerNumberPattern().ReplaceAllString(line, ""))
		}
	}
	return lines
}
