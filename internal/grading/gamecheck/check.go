// Package gamecheck tests an unmodified interactive tic-tac-toe program against a rubric.
//
// A check has three phases. Detection searches for the program's I/O format: the answers to its setup prompts, its move
// format and its board layout. Test runs then play games and send invalid input, and yield findings. Last, each
// criterion's shortest failing test is rerun, and the criterion fails only if the failure recurs. A criterion with no
// conclusive finding is undetermined, and never a failure.
package gamecheck

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
)

// maxConcurrentRuns limits the concurrent processes of one tested program. It exceeds a small machine's core count
// because programs also sleep.
const maxConcurrentRuns = 4

// Check grades the interactive program that start launches against rubric.
func Check(ctx context.Context, start StartFunc, rubric *Rubric, hints Hints) *Result {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	c := checker{sessionFactory: sessionFactory{ctx, abort, start, defaultIdleTimeout}, rubric: rubric, hints: hints}
	result := &Result{Rubric: rubric}
	ranker := answerRanker{prefersComputer: rubric.requiresCriterion(ComputerMovesFirst)}
	if c.ioFormat, result.Evidence, result.Err = c.detectIOFormat(ranker, hints); result.Err == nil {
		result.IOFormatDescription, result.HasComputer = c.ioFormat.describe(), c.ioFormat.hasComputerPlayer
		findings := c.runTests()
		result.Criteria = mapConcurrently(rubric.Criteria, func(criterion Criterion) CriterionResult {
			return c.evaluateCriterion(criterion, findings)
		})
		if result.GradePercent() == nil {
			result.Err = errors.New("none of the rubric's required criteria could be determined")
		}
	}
	if ctx.Err() != nil {
		return &Result{Rubric: rubric, Err: context.Cause(ctx)}
	}
	return result
}

// mapConcurrently calls f on each item. A panic in f is raised again in the caller, which can recover from it.
func mapConcurrently[T, R any](items []T, f func(T) R) []R {
	results, panics := make([]R, len(items)), make([]any, len(items))
	var workers errgroup.Group
	workers.SetLimit(maxConcurrentRuns)
	for i, item := range items {
		workers.Go(func() error {
			defer func() { panics[i] = recover() }()
			results[i] = f(item)
			return nil
		})
	}
	_ = workers.Wait() // No worker returns an error.
	if value := cmp.Or(panics...); value != nil {
		panic(value)
	}
	return results
}

// A checker holds the state of one call of Check.
type checker struct {
	sessionFactory
	rubric   *Rubric
	hints    Hints
	ioFormat *ioFormat
}

// A testFunc runs the tested program one or more times, and returns the findings.
type testFunc = func(sessionFactory) []finding

// newFirstMoveTest returns a test that starts the program, answers its setup prompts, and calls f at the first move
// prompt.
func (c *checker) newFirstMoveTest(f func(*programSession) []finding) testFunc {
	return func(d sessionFactory) []finding {
		s := d.startSession(c.ioFormat.setupAnswers...)
		defer s.close()
		return f(s)
	}
}

// runTests plays the games, and then runs the other tests that the rubric needs.
func (c *checker) runTests() []finding {
	records := c.playGames()
	evaluator := newGameEvaluator(c.ioFormat, records, c.hints)
	plannedTests := slices.DeleteFunc(c.listPlannedTests(evaluator), func(t plannedTest) bool {
		return !slices.ContainsFunc(t.criteria, c.rubric.hasCriterion)
	})
	return append(c.evaluateGames(evaluator, records), slices.Concat(mapConcurrently(plannedTests, c.runTest)...)...)
}

// evaluateGames returns the findings of the played games, each with the tests that rerun and shorten it.
func (c *checker) evaluateGames(evaluator *gameEvaluator, records []gameRecord) (findings []finding) {
	isTwoPlayerGame, hasSearchedFalseLine := !c.ioFormat.hasComputerPlayer, false
	for _, r := range records {
		for _, f := range evaluator.evaluateGame(r) {
			f.rerunTest = c.newGameTest(evaluator, r.strategy)
			if isTwoPlayerGame && f.status == StatusFail && r.stopReason == stopBeforeGameOver {
				f.reducedTests = c.listReducedGameTests(evaluator, r)
			}
			findings = append(findings, f)
			if !isTwoPlayerGame || f.summary != tieAsWinSummary || hasSearchedFalseLine {
				continue
			}
			hasSearchedFalseLine = true // The program may treat three other cells as a winning line.
			for _, run := range c.listReducedGameTests(evaluator, r) {
				findings = append(findings, slices.DeleteFunc(c.runTest(plannedTest{run: run}),
					func(reducedFinding finding) bool { return reducedFinding.status != StatusFail })...)
			}
		}
	}
	return findings
}

// A plannedTest is a test that is run if the rubric has any of its criteria.
type plannedTest struct {
	criteria     []CriterionID
	run          testFunc
	reducedTests []testFunc
}

func (c *checker) runTest(t plannedTest) []finding {
	findings := t.run(c.sessionFactory)
	for i := range findings {
		findings[i].rerunTest, findings[i].reducedTests = t.run, t.reducedTests
	}
	return findings
}

// listPlannedTests returns the tests other than the games of playGames.
func (c *checker) listPlannedTests(evaluator *gameEvaluator) []plannedTest {
	d := c.ioFormat
	tests := []plannedTest{
		{criteria: listCriterionIDs(), run: c.newFirstMoveTest(d.testInitialMoves)},
		{criteria: []CriterionID{ExitCommand}, run: c.newFirstMoveTest(d.testExitCommand)},
		{criteria: []CriterionID{CustomMarks}, run: d.testCustomMarks},
	}
	if d.hasComputerPlayer {
		tests = append(tests, plannedTest{criteria: []CriterionID{ComputerVaries}, run: d.testComputerVaries})
	}
	for _, acceptsNewGame := range []bool{true, false} {
		run := func(factory sessionFactory) []finding { return evaluator.testPlayAgain(factory, acceptsNewGame) }
		tests = append(tests, plannedTest{criteria: []CriterionID{PlayAgain}, run: run})
	}
	newInvalidMoveTest := func(move invalidMove) testFunc {
		return c.newFirstMoveTest(func(s *programSession) []finding { return d.testInvalidMove(s, move) })
	}
	for _, move := range d.listInvalidMoves() {
		test := plannedTest{criteria: []CriterionID{move.criterion}, run: newInvalidMoveTest(move)}
		if move.criterion == RejectsOutOfRange {
			test.criteria = append(test.criteria, RepeatsBoard)
		}
		if move.setupMoveCount = 0; move.criterion != RejectsOccupied {
			test.reducedTests = []testFunc{newInvalidMoveTest(move)}
		}
		tests = append(tests, test)
	}
	return tests
}

// playGames plays the scripted games, or the adaptive strategies if the program has a computer player. If no game ends
// in a tie, a loss or a ninth-move win, as can happen against a random computer, it plays more games with that
// objective.
func (c *checker) playGames() []gameRecord {
	playInNewSession := func(strategy moveStrategy) gameRecord {
		s := c.startSession(c.ioFormat.setupAnswers...)
		defer s.close()
		return c.ioFormat.playGame(s, strategy)
	}
	if !c.ioFormat.hasComputerPlayer {
		var strategies []moveStrategy
		for _, script := range listGameScripts(c.ioFormat.hasOneSymbol()) {
			strategies = append(strategies, newScriptedStrategy(script))
		}
		return mapConcurrently(strategies, playInNewSession)
	}
	records := mapConcurrently(listAdaptiveStrategies(), playInNewSession)
	for firstCell := range cellCount {
		objectives := []objectiveFunc{scoreTie, scoreLoss}
		if firstCell%3 == 0 { // A strong computer never allows a ninth-move win, so limit the attempts.
			objectives = append(objectives, scoreNinthMoveWin)
		}
		for _, objective := range objectives {
			if !slices.ContainsFunc(records, func(r gameRecord) bool {
				return r.stopReason == stopGameOver && objective(r.board.normalizeToUser(r.mover)) == 1
			}) {
				records = append(records, playInNewSession(newGameSearchStrategy(objective, firstCell)))
			}
		}
	}
	return records
}

func (c *checker) newGameTest(evaluator *gameEvaluator, strategy moveStrategy) testFunc {
	return c.newFirstMoveTest(func(s *programSession) []finding {
		return evaluator.evaluateGame(c.ioFormat.playGame(s, strategy))
	})
}

// listReducedGameTests returns tests that minimize the prematurely ended game r. In each, r's last mover marks only
// three of its cells in r.
func (c *checker) listReducedGameTests(evaluator *gameEvaluator, r gameRecord) (tests []testFunc) {
	lastIndex := len(r.userMoves) - 1
	for first := lastIndex % 2; first < lastIndex && lastIndex > 5; first += 2 {
		for second := first + 2; second < lastIndex; second += 2 {
			script := buildThreeCellScript([3]int{r.userMoves[first], r.userMoves[second], r.userMoves[lastIndex]},
				lastIndex%2)
			tests = append(tests, c.newGameTest(evaluator, newScriptedStrategy(script)))
		}
	}
	return tests
}

// evaluateCriterion combines the findings for criterion into one result.
func (c *checker) evaluateCriterion(criterion Criterion, allFindings []finding) CriterionResult {
	const maxConfirmationAttempts = 3
	findingsByStatus := map[Status][]finding{}
	for _, f := range allFindings {
		if f.criterion == criterion.ID {
			findingsByStatus[f.status] = append(findingsByStatus[f.status], f)
		}
	}
	toCriterionResult := func(f finding) CriterionResult {
		return CriterionResult{criterion, f.status, f.summary, f.evidence}
	}
	failures := findingsByStatus[StatusFail]
	slices.SortStableFunc(failures, func(a, b finding) int { return len(a.evidence.Inputs) - len(b.evidence.Inputs) })
	for _, failure := range failures[:min(len(failures), maxConfirmationAttempts)] {
		if failure.isMissingFeature && (criterion.IsOptional || criterion.IsExtraCredit) {
			return CriterionResult{Criterion: criterion, Status: StatusNotApplicable, Summary: failure.summary}
		}
		if confirmedFailure, ok := c.confirmFailure(failure); ok {
			return toCriterionResult(confirmedFailure)
		}
	}
	switch {
	case failures != nil:
		summary := "in one run but not in the next, " + failures[0].summary
		return toCriterionResult(newUndetermined(criterion.ID, summary, failures[0].evidence))
	case findingsByStatus[StatusUndetermined] != nil:
		return toCriterionResult(findingsByStatus[StatusUndetermined][0])
	case findingsByStatus[StatusPass] != nil:
		return toCriterionResult(newPass(criterion.ID))
	case findingsByStatus[StatusNotApplicable] != nil:
		return toCriterionResult(findingsByStatus[StatusNotApplicable][0])
	}
	return toCriterionResult(newUndetermined(criterion.ID, "no run got far enough to test it", Evidence{}))
}

// confirmFailure reruns failure's test and its reduced tests, and returns the shortest failure that occurs in two runs.
// A computer player's moves may be random, so against one the rerun is attempted several times.
func (c *checker) confirmFailure(failure finding) (finding, bool) {
	const attemptsAgainstComputer = 12
	confirmationFactory := c.sessionFactory
	confirmationFactory.idleTimeout = confirmationIdleTimeout
	reproduce := func(run testFunc) (finding, bool) {
		findings := run(confirmationFactory)
		index := slices.IndexFunc(findings, func(f finding) bool {
			return f.status == StatusFail && f.criterion == failure.criterion
		})
		if index < 0 {
			return finding{}, false
		}
		return findings[index], true
	}
	for _, run := range failure.reducedTests {
		if reducedFinding, ok := reproduce(run); ok &&
			len(reducedFinding.evidence.Inputs) < len(failure.evidence.Inputs) {
			// If it fails in the same way, it confirms the longer run. Otherwise it needs a confirmation of its own.
			if reducedFinding.summary == failure.summary {
				return reducedFinding, true
			} else if _, ok := reproduce(run); ok {
				return reducedFinding, true
			}
		}
	}
	for attempt := 0; attempt == 0 || c.ioFormat.hasComputerPlayer && attempt < attemptsAgainstComputer; attempt++ {
		if _, ok := reproduce(failure.rerunTest); ok {
			return failure, true
		}
	}
	return failure, false
}
