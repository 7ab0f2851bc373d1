package grading

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/grading/gamecheck"
	"example.com/tictactoe/internal/grading/submission"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/tournament"
)

// KindGame is an interactive game.
const KindGame Kind = "game"

// The verdicts of a game that has a grade.
const (
	VerdictPassed botcheck.Verdict = "passed"
	VerdictFailed botcheck.Verdict = "failed"
)

// Verdict classifies the grade.
func (g Grade) Verdict() botcheck.Verdict {
	switch {
	case g.Game == nil || g.Err != nil:
		return g.Result.Verdict()
	case len(g.Game.ListCriteria(gamecheck.StatusFail)) > 0:
		return VerdictFailed
	}
	return VerdictPassed
}

// GradePercent returns the student's grade from 0 to 100, or nil if there is none.
func (g Grade) GradePercent() *float64 {
	if g.Game != nil {
		return g.Game.GradePercent()
	}
	return g.Result.GradePercent()
}

// checkAsBotOrGame detects whether a program is a bot or an interactive game, and checks it as that. The source code
// decides which is tried first, so that detection adds no time in the usual cases.
func (g *Grader) checkAsBotOrGame(ctx context.Context, p program, config runner.Config) Grade {
	if g.Rubric != nil {
		return g.checkGame(ctx, p, newGameRunner(p, config))
	}
	sourceKind := p.spec.ClassifySource()
	tryAsGame := sync.OnceValues(func() (*Grade, bool) { return g.tryAsGame(ctx, p, config, sourceKind) })
	if sourceKind == runner.SourceInteractive {
		if gameGrade, isGame := tryAsGame(); isGame {
			return *gameGrade
		}
	}

	stderr := &deferredWriter{destination: config.Stderr, isBot: func() bool { return g.Checker.PositionCount() > 0 }}
	defer stderr.flushAndStopBuffering()
	botConfig := config
	botConfig.Stderr = stderr
	result := g.Checker.CheckSpec(ctx, p.spec, botConfig)
	botGrade := newGrade(p.submission, p.spec.Entry(), result)
	if result.PositionCount > 0 || sourceKind == runner.SourceBot || p.spec.IsEngine() || isRetryable(result, false) {
		return botGrade
	}
	isStartupFault := result.Fault() != nil && result.Fault().Kind == runner.FaultStartup
	if isStartupFault && sourceKind != runner.SourceInteractive {
		return botGrade
	}
	gameGrade, isGame := tryAsGame()
	if gameGrade == nil || !isGame && sourceKind == runner.SourceUnknown && ctx.Err() == nil {
		return botGrade
	}
	if !isStartupFault { // After a startup fault, stderr holds the compiler's output.
		stderr.discard()
	}
	return *gameGrade
}

// tryAsGame checks a program as an interactive game. grade is nil if the program's first output rules that out.
// isGame reports that its output, regardless of its source code, shows it to be a game.
func (g *Grader) tryAsGame(
	ctx context.Context, p program, config runner.Config, sourceKind runner.SourceKind,
) (grade *Grade, isGame bool) {
	config.Stderr = io.Discard // If the program does not compile, the bot check prints the compiler's output.
	r := newGameRunner(p, config)
	classification := gamecheck.Classify(ctx, newStartFunc(r))
	if classification == gamecheck.FollowsBotProtocol ||
		classification == gamecheck.NoPrompt && sourceKind != runner.SourceInteractive {
		return nil, false
	}
	grade = new(g.checkGame(ctx, p, r))
	return grade, classification == gamecheck.ProbableGame || grade.Game.IOFormatDescription != ""
}

// recheckFaultsAsGames replaces the result of each group that failed as a bot without an answer, if the class has at
// least as many games as bots. Such a program is then probably a game too, and must not get a bot's grade of 0.
func (g *Grader) recheckFaultsAsGames(ctx context.Context, groups [][]program, results []Grade) {
	gameCount, botCount := 0, 0
	for i, result := range results {
		if result.Kind == KindGame {
			gameCount += len(groups[i])
		} else if result.PositionCount > 0 {
			botCount += len(groups[i])
		}
	}
	if gameCount == 0 || gameCount < botCount {
		return
	}
	var workers sync.WaitGroup
	for i, group := range groups {
		if p := group[0]; results[i].Fault() != nil && results[i].PositionCount == 0 {
			check := func() Grade { return g.checkGame(ctx, p, newGameRunner(p, g.Config)) }
			workers.Go(func() { results[i] = recoverAsUngraded(p, check) })
		}
	}
	workers.Wait()
}

func newGameRunner(p program, config runner.Config) *runner.Runner {
	return &runner.Runner{PlayerSpec: p.spec.AsInteractive(), Config: config}
}

func newStartFunc(r *runner.Runner) gamecheck.StartFunc {
	return func(ctx context.Context) (gamecheck.Terminal, error) {
		terminal, err := r.StartTerminal(ctx)
		if fault, ok := errors.AsType[*runner.Fault](err); ok { // The program may need another compiler: no grade.
			return nil, errors.New("the program " + fault.Problem)
		} else if err != nil {
			return nil, err
		}
		return terminal, nil
	}
}

// checkGame checks p, which r starts, against g.Rubric or else the default rubric.
func (g *Grader) checkGame(ctx context.Context, p program, r *runner.Runner) Grade {
	rubric := g.Rubric
	if rubric == nil {
		rubric = gamecheck.LoadDefaultRubric()
	}
	g.gameCheckSemaphoreOnce.Do(func() { g.gameCheckSemaphore = make(chan struct{}, 1+tournament.MaxConcurrency()) })
	g.gameCheckSemaphore <- struct{}{}
	defer func() { <-g.gameCheckSemaphore }()
	var result *gamecheck.Result
	if r.Command == nil {
		result = &gamecheck.Result{Rubric: rubric, Err: errors.New("a level is not an interactive program")}
	} else {
		hints, _ := g.findHints(p.submission)
		result = gamecheck.Check(ctx, newStartFunc(r), rubric, hints)
	}
	grade := newGrade(p.submission, r.Entry(), botcheck.Result{Err: result.Err})
	grade.Kind, grade.Game = KindGame, result
	return grade
}

// listHintKeys returns the keys under which a rubric can have hints for s, the most specific first.
func listHintKeys(s submission.Submission) []string {
	name := path.Clean(filepath.ToSlash(s.Name))
	return []string{s.Name, name, s.StudentID, s.Student, path.Base(name)}
}

// ListUnusedHintKeys returns the keys of the rubric's hints that match none of submissions.
func (g *Grader) ListUnusedHintKeys(submissions []submission.Submission) []string {
	if g.Rubric == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(g.Rubric.HintsByName)), func(key string) bool {
		return slices.ContainsFunc(
			submissions,
			func(s submission.Submission) bool { return slices.Contains(listHintKeys(s), key) },
		)
	})
}

func (g *Grader) findHints(s submission.Submission) (hints gamecheck.Hints, ok bool) {
	if g.Rubric == nil {
		return hints, false
	}
	return g.Rubric.FindHints(listHintKeys(s)...)
}

// A deferredWriter buffers a program's stderr until it has answered as a bot. For an interactive game the buffer is
// discarded, because it holds only error messages about the bot protocol's input.
type deferredWriter struct {
	destination io.Writer
	isBot       func() bool

	mu        sync.Mutex
	buffer    bytes.Buffer
	isFlushed bool
}

func (w *deferredWriter) Write(p []byte) (int, error) {
	const maxBufferBytes = 16 << 10
	w.mu.Lock()
	isBuffered := !w.isFlushed && !w.isBot() && w.buffer.Len()+len(p) <= maxBufferBytes
	if isBuffered {
		w.buffer.Write(p)
	}
	w.mu.Unlock()
	if isBuffered {
		return len(p), nil
	}
	w.flushAndStopBuffering()
	return w.destination.Write(p)
}

// flushAndStopBuffering writes the buffer to destination, and makes later writes unbuffered.
func (w *deferredWriter) flushAndStopBuffering() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.isFlushed = true
	_, _ = w.buffer.WriteTo(w.destination) // Our own stderr may be closed.
}

func (w *deferredWriter) discard() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.buffer.Reset()
}
