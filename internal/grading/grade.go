// Package grading grades one submission or a whole class: it checks identical submissions once, retries the failures
// that may be transient, and ranks the results.
package grading

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/grading/gamecheck"
	"example.com/tictactoe/internal/grading/submission"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/tournament"
)

// A Kind is the type of program that a submission was tested as.
type Kind string

// KindBot is a program that implements the bot protocol.
const KindBot Kind = "bot"

// A Grade is the result of one submission.
type Grade struct {
	// Name, Student and StudentID are copied from the [submission.Submission].
	Name, Student, StudentID string
	Kind                     Kind
	// Entry is the file that was run, relative to the submission, or "".
	Entry           string
	botcheck.Result                   // For an interactive game, only Result.Err is set.
	Game            *gamecheck.Result // Game is nil for a bot.
}

// NewUngraded returns the grade of a submission that could not be run because of err.
func NewUngraded(s submission.Submission, err error) Grade {
	return newGrade(s, "", botcheck.Result{Err: err})
}

func newGrade(s submission.Submission, entry string, result botcheck.Result) Grade {
	return Grade{Name: s.Name, Student: s.Student, StudentID: s.StudentID, Kind: KindBot, Entry: entry, Result: result}
}

// A Grader grades submissions.
type Grader struct {
	Checker *botcheck.Checker
	Config  runner.Config
	// RunTemplate is the command that starts every submission, with {} for its path, or nil.
	RunTemplate []string
	Rubric      *gamecheck.Rubric // If Rubric is not nil, every submission is tested as an interactive game.

	gradedCount            atomic.Int64
	gameCheckSemaphore     chan struct{} // gameCheckSemaphore limits the concurrent checks of interactive games.
	gameCheckSemaphoreOnce sync.Once
}

// GradedCount returns how many submissions have their final grade. It is safe to call while they are being graded.
func (g *Grader) GradedCount() int {
	return int(g.gradedCount.Load())
}

// GradeProgram grades one submission, which spec starts.
func (g *Grader) GradeProgram(ctx context.Context, s submission.Submission, spec runner.PlayerSpec) Grade {
	return g.gradeGroups(ctx, [][]program{{{s, spec}}})[0]
}

// GradeClass grades submissions on all cores, and returns the grades from best to worst.
func (g *Grader) GradeClass(ctx context.Context, submissions []submission.Submission) (grades []Grade) {
	var programs []program
	var paths []string
	for _, s := range submissions {
		if s.Err != nil {
			grades = append(grades, NewUngraded(s, s.Err))
			g.gradedCount.Add(1)
			continue
		}
		programs, paths = append(programs, program{submission: s}), append(paths, s.Path)
	}
	for i, spec := range runner.NewSubmissionSpecs(paths, g.RunTemplate) {
		spec.Name = programs[i].submission.Name
		programs[i].spec = spec
	}
	grades = append(grades, g.gradeGroups(ctx, g.groupIdenticalPrograms(ctx, programs))...)
	slices.SortStableFunc(grades, compareGrades)
	return grades
}

// A program is a submission with the specification that starts it.
type program struct {
	submission submission.Submission
	spec       runner.PlayerSpec
}

func (g *Grader) groupIdenticalPrograms(ctx context.Context, programs []program) (groups [][]program) {
	groupIndexByDigest := map[string]int{}
	for _, p := range programs {
		digest := ""
		if _, hasHints := g.findHints(p.submission); ctx.Err() == nil && !hasHints {
			digest, _ = p.spec.Digest() // A program without a digest is checked by itself.
		}
		if i, ok := groupIndexByDigest[digest]; ok && digest != "" {
			groups[i] = append(groups[i], p)
			continue
		}
		groupIndexByDigest[digest], groups = len(groups), append(groups, []program{p})
	}
	return groups
}

// gradeGroups checks the first program of each group, and gives its result to the whole group.
func (g *Grader) gradeGroups(ctx context.Context, groups [][]program) (grades []Grade) {
	var uncheckedGroups [][]program
	for i, result := range g.checkGroups(ctx, groups) {
		checkedEntry := cmp.Or(result.Entry, groups[i][0].spec.Entry())
		var renamedPrograms []program
		for _, p := range groups[i] {
			entry := cmp.Or(p.spec.Entry(), checkedEntry)
			if p.spec.Entry() == groups[i][0].spec.Entry() { // The check of a game may have chosen another entry point.
				entry = checkedEntry
			}
			if entry != checkedEntry && errorMentionsFile(result.Result, checkedEntry) {
				renamedPrograms = append(renamedPrograms, p)
				continue
			}
			grade := newGrade(p.submission, entry, result.Result)
			grade.Kind, grade.Game = result.Kind, result.Game
			grades = append(grades, grade)
		}
		if renamedPrograms != nil {
			g.gradedCount.Add(-int64(len(renamedPrograms)))
			uncheckedGroups = append(uncheckedGroups, renamedPrograms)
		}
	}
	if uncheckedGroups != nil {
		grades = append(grades, g.gradeGroups(ctx, uncheckedGroups)...)
	}
	return grades
}

// errorMentionsFile reports whether the result's error names a file. That name may be the cause, as when random.py
// imports random, so the error does not apply to a copy of the file under another name.
func errorMentionsFile(result botcheck.Result, entry string) bool {
	stem := strings.TrimSuffix(path.Base(entry), path.Ext(entry))
	if fault := result.Fault(); fault != nil {
		return strings.Contains(fault.Problem, stem) || strings.Contains(fault.Advice, path.Base(entry))
	}
	return result.Verdict() == botcheck.VerdictUngraded && strings.Contains(result.Err.Error(), stem)
}

// checkGroups returns the result of the first program of each group.
//
// A bot may time out, or find the disk full, only because other bots are running. So concurrent checks get a third of
// the response timeout, and a check that fails in such a way is repeated at the end, by itself and with
// the full timeout.
func (g *Grader) checkGroups(ctx context.Context, groups [][]program) []Grade {
	// checksPerCore exceeds 1 because a check is idle for up to a second between the runs of its bot.
	const checksPerCore = 8
	results, needsRetry := make([]Grade, len(groups)), make([]bool, len(groups))
	isConcurrent, concurrentConfig := min(tournament.MaxConcurrency(), len(groups)) > 1, g.Config
	if isConcurrent {
		concurrentConfig.ResponseTimeout = max(g.Config.ResponseTimeout/3,
			min(g.Config.ResponseTimeout, runner.SlowResponseThreshold))
	}
	var workers errgroup.Group
	workers.SetLimit(checksPerCore * tournament.MaxConcurrency())
	for i, group := range groups {
		workers.Go(func() error {
			results[i] = g.checkProgram(ctx, group[0], concurrentConfig)
			if needsRetry[i] = isRetryable(results[i].Result, isConcurrent); !needsRetry[i] {
				g.gradedCount.Add(int64(len(group)))
			}
			return nil
		})
	}
	_ = workers.Wait() // Errors are recorded in the results.
	for i, group := range groups {
		if needsRetry[i] {
			results[i] = g.checkProgram(ctx, group[0], g.Config)
			g.gradedCount.Add(int64(len(group)))
		}
	}
	g.recheckFaultsAsGames(ctx, groups, results)
	return results
}

func (g *Grader) checkProgram(ctx context.Context, p program, config runner.Config) Grade {
	return recoverAsUngraded(p, func() Grade { return g.checkAsBotOrGame(ctx, p, config) })
}

// recoverAsUngraded turns a panic in check into an ungraded result, so that the other submissions are still graded.
func recoverAsUngraded(p program, check func() Grade) (grade Grade) {
	defer func() {
		if panicValue := recover(); panicValue != nil {
			grade = NewUngraded(p.submission, fmt.Errorf("internal error in tictactoe: %v", panicValue))
		}
	}()
	return check()
}

func isRetryable(result botcheck.Result, wasConcurrent bool) bool {
	if fault := result.Fault(); fault != nil {
		return wasConcurrent && fault.Kind == runner.FaultTimeout
	}
	environmentErr, ok := errors.AsType[*runner.EnvironmentError](result.Err)
	return ok && environmentErr.IsRetryable
}

// compareGrades orders by verdict, then by descending grade, then by name.
func compareGrades(a, b Grade) int {
	verdictOrder := []botcheck.Verdict{
		botcheck.VerdictUnbeaten, botcheck.VerdictBeatable, VerdictPassed, VerdictFailed, botcheck.VerdictFault,
		botcheck.VerdictUngraded, botcheck.VerdictInterrupted,
	}
	return cmp.Or(
		slices.Index(verdictOrder, a.Verdict())-slices.Index(verdictOrder, b.Verdict()),
		cmp.Compare(*cmp.Or(b.GradePercent(), new(0.0)), *cmp.Or(a.GradePercent(), new(0.0))),
		strings.Compare(a.Name, b.Name))
}
