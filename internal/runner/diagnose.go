package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"example.com/tictactoe/game"
)

// A slow bot and one that does not flush are indistinguishable by their output, as are many other faults.
// The diagnosis distinguishes them with probes: extra processes of the program that receive chosen input.

const (
	advicePrintOnlyCellNumber = "Print only the cell number: no prompt, and debugging to stderr"
	adviceUseOneBasedCells    = "It seems to count cells from 0, but they are counted from 1: add 1 to its answer"
	adviceAddInputLoop        = "docs/bots.md has a loop to put around your move function"
	advicePassDirectoryPath   = "If it is in several files, name the directory that holds them"
	adviceRemoveGameLoop      = "Take out any prompt, input() or game loop that runs at the top level: " +
		adviceAddInputLoop
)

// A probeProcess is an extra process of the program, started for a diagnosis.
type probeProcess struct {
	*process
	done chan struct{} // done is closed at the probe's first line of output, or at EOF.
	err  error         // err is valid once done is closed. It is nil for a legal move, errOutputClosed, or a *Fault.
}

// startProbe sends input to a new probe, and parses its answer as a move in p. It returns nil if the start fails.
func (b *Bot) startProbe(input string, p game.Position) *probeProcess {
	process, err := b.workspace.startProcess(b.launch, io.Discard)
	if err != nil {
		return nil
	}
	t := &probeProcess{process: process, done: make(chan struct{})}
	_, _ = io.WriteString(t.stdin, input)
	go func() {
		_, t.err = readAnswer(t.lines, p)
		close(t.done)
	}()
	return t
}

// isSilentFor reports whether the probe neither prints nor exits within duration.
func (t *probeProcess) isSilentFor(ctx context.Context, duration time.Duration) bool {
	return t.waitActiveTime(ctx, duration, t.done)
}

// probeForFault sends input and EOF to a probe, and returns the fault in its answer. It returns nil if the answer is
// legal, or if none arrives within SlowResponseThreshold.
func (b *Bot) probeForFault(ctx context.Context, input string, p game.Position) *Fault {
	t := b.startProbe(input, p)
	if t == nil {
		return nil
	}
	defer t.stop(0)
	t.stdin.Close()
	if t.isSilentFor(ctx, min(SlowResponseThreshold, b.ResponseTimeout)) || ctx.Err() != nil {
		return nil
	}
	fault, _ := errors.AsType[*Fault](t.err)
	return fault
}

// newTrivialPosition returns a 3x3 position that needs almost no search. The cell before each empty one is occupied.
func newTrivialPosition(turn game.Mark) game.Position {
	p, _ := game.ParsePosition(map[game.Mark]string{game.X: "XOX/XOO/OX. X", game.O: "XO./OXX/XO. O"}[turn])
	return p
}

// toTrivialPosition replaces a 3x3 position with a trivial one for the same side. Other boards are unchanged.
func toTrivialPosition(p game.Position) game.Position {
	if p.Shape() == game.Classic() {
		return newTrivialPosition(p.Turn())
	}
	return p
}

// diagnoseNoAnswer examines a program that has not answered yet, and returns a fault if no answer will come.
// Two probes receive a trivial position, and the stdin of the second is closed.
// If only the second responds, the cause is not slowness.
func (b *Bot) diagnoseNoAnswer(ctx context.Context, p game.Position) *Fault {
	const probeDelay = 500 * time.Millisecond
	if !b.process.waitActiveTime(ctx, 2*probeDelay, nil) {
		return nil
	}
	p = toTrivialPosition(p)
	query := p.String() + "\n"
	openStdinProbe := b.startProbe(query, p)
	if openStdinProbe == nil {
		return nil
	}
	defer openStdinProbe.stop(0)
	if !openStdinProbe.isSilentFor(ctx, probeDelay) {
		return nil
	}
	startTime, closedStdinProbe := time.Now(), b.startProbe(query, p)
	if closedStdinProbe == nil {
		return nil
	}
	defer closedStdinProbe.stop(0)
	closedStdinProbe.stdin.Close()
	if closedStdinProbe.isSilentFor(ctx, b.ResponseTimeout) ||
		!openStdinProbe.isSilentFor(ctx, probeDelay+time.Since(startTime)) {
		return nil
	}

	if fault, ok := errors.AsType[*Fault](closedStdinProbe.err); ok && fault.Kind == FaultMalformedOutput {
		return fault
	}
	if errors.Is(closedStdinProbe.err, errOutputClosed) {
		return Faultf(FaultNoOutput, "read on without an answer")
	}
	// Send many queries: their answers overflow any output buffer, whereas a program that reads until EOF stays silent.
	go func() { _, _ = io.WriteString(openStdinProbe.stdin, strings.Repeat(query, 20_000)) }()
	if openStdinProbe.isSilentFor(ctx, 2*probeDelay) {
		return Faultf(FaultBufferedOutput, "answers only at the end of its input").
			withAdvice("Answer each line before reading the next, and flush the output. " +
				"In Python, use for line in sys.stdin, not read() or readlines()")
	}
	return Faultf(FaultBufferedOutput, "keeps its answer in a buffer").
		withAdvice("It must flush its output after each answer: " +
			"print(cell, flush=True), System.out.flush(), std::endl or fflush(stdout)")
}

// addAdvice sets f.Advice. Choosing it may run the program, so the result is cached for each kind of fault.
func (b *Bot) addAdvice(ctx context.Context, f *Fault) {
	if f.Advice != "" {
		return
	}
	if _, isCached := b.adviceByKind[f.Kind]; !isCached {
		if b.adviceByKind == nil {
			b.adviceByKind = map[FaultKind]string{}
		}
		b.adviceByKind[f.Kind] = b.chooseAdvice(ctx, f)
	}
	f.Advice = b.adviceByKind[f.Kind]
}

func (b *Bot) chooseAdvice(ctx context.Context, f *Fault) string {
	switch {
	case b.program.scope != scopeDirectory &&
		(strings.Contains(f.Problem, "undefined reference") || strings.Contains(f.Problem, "cannot find symbol")):
		return advicePassDirectoryPath
	case f.Kind == FaultStartup:
		return ""
	case !b.hasAnswered && b.isCS50Project():
		return "It looks like a project of CS50's Introduction to AI. " +
			"Start it with examples/bots/python/cs50.py, as docs/bots.md shows"
	case !b.hasAnswered && f.Kind != FaultIllegalMove && b.respondsAsEngine(ctx, f):
		return "It is a Gomocup engine. To use that protocol, give it a name that begins with pbrain-"
	case f.answer == "None" || f.answer == "null" || f.answer == "undefined":
		return "Its move function returned nothing for that position: look for a path with no return"
	case f.Kind == FaultIllegalMove && b.usesZeroBasedCells(ctx, f):
		return adviceUseOneBasedCells
	case f.Kind == FaultIllegalMove:
		return "Choose one of the cells marked with a dot, counted from 1, row by row"
	case regexp.MustCompile(`^[(\[]?\s*\d+\s*[, ]\s*\d+\s*[)\]]?$`).MatchString(f.answer):
		return "That looks like a row and a column. If they count from 0, print " +
			strconv.Itoa(f.Position.Shape().Cols) + " * row + column + 1"
	case !b.hasAnswered && b.printsBeforeInput(ctx, f.Position):
		return "It prints before it is asked, like a game for people. " + b.describeInputCall() + adviceRemoveGameLoop
	case !b.hasAnswered && f.Kind == FaultNoOutput && b.skipsFirstLine(ctx, f.Position):
		return "It takes its first line for something else. " + b.describeInputCall() + adviceRemoveGameLoop
	case f.Kind == FaultNoOutput:
		return "Print a cell number for each line, and flush the output"
	case f.Kind == FaultMalformedOutput:
		return advicePrintOnlyCellNumber
	case b.hasAnswered || f.stderrSummary != "" && !strings.Contains(f.stderrSummary, f.Position.Board().String()):
		return "" // The program's own error message is more specific than any advice, unless it quotes the input line.
	}
	return b.describeInputCall() + "A bot reads lines like that one, and prints a cell number for each: " +
		adviceAddInputLoop
}

// respondsAsEngine reports whether the program answers the Gomocup START command.
func (b *Bot) respondsAsEngine(ctx context.Context, f *Fault) bool {
	probeFault := b.probeForFault(ctx, "START 15\r\n", f.Position)
	return probeFault != nil && regexp.MustCompile(`^(OK$|MESSAGE |DEBUG )`).MatchString(probeFault.answer) &&
		!strings.HasPrefix(f.answer, "DEBUG")
}

// skipsFirstLine reports whether the program discards its first input line, by testing whether it answers a position
// that is preceded by another line.
func (b *Bot) skipsFirstLine(ctx context.Context, p game.Position) bool {
	p = toTrivialPosition(p)
	t := b.startProbe(strings.Repeat(p.String()+"\n", 2), p)
	if t == nil {
		return false
	}
	defer t.stop(0)
	t.stdin.Close()
	return !t.isSilentFor(ctx, min(SlowResponseThreshold, b.ResponseTimeout)) && ctx.Err() == nil && t.err == nil
}

// describeInputCall returns a sentence that locates the first interactive input() call of a Python bot, or "".
func (b *Bot) describeInputCall() string {
	inputCallPattern := regexp.MustCompile(`(?m)^(\w[^#\n]*\b)?input\(|^[^#\n]*\binput\(\s*f?["']`)
	if entry := b.Entry(); detectLanguage(entry) == python {
		source := readSource(b.program.resolvePath(entry))
		if matchIndex := inputCallPattern.FindIndex(source); matchIndex != nil {
			lineNumber := 1 + bytes.Count(source[:matchIndex[0]], []byte("\n"))
			return fmt.Sprintf("Line %d of %s calls input(). ", lineNumber, entry)
		}
	}
	return ""
}

// isCS50Project reports whether the bot is a CS50 AI tictactoe.py that is run without the adapter.
func (b *Bot) isCS50Project() bool {
	if len(b.program.command) > 2 || detectLanguage(b.Entry()) != python {
		return false
	}
	source := readSource(b.program.resolvePath(b.Entry()))
	return regexp.MustCompile(`(?s)def initial_state\(.*def minimax\(`).Match(source) &&
		!bytes.Contains(source, []byte("stdin"))
}

func (b *Bot) printsBeforeInput(ctx context.Context, p game.Position) bool {
	fault := b.probeForFault(ctx, "", p)
	return fault != nil && fault.Kind == FaultMalformedOutput
}

// usesZeroBasedCells reports whether the answer plus 1 is a legal move, both in f and in a trivial position.
func (b *Bot) usesZeroBasedCells(ctx context.Context, f *Fault) bool {
	isOffByOne := func(f *Fault, p game.Position) bool {
		n, _ := strconv.Atoi(f.answer)
		_, err := p.MakeMove(game.Cell(n + 1))
		return f.Kind == FaultIllegalMove && err == nil
	}
	if f.answer == "0" || !isOffByOne(f, f.Position) {
		return f.answer == "0"
	}
	p := toTrivialPosition(f.Position)
	probeFault := b.probeForFault(ctx, p.String()+"\n", p)
	return probeFault != nil && isOffByOne(probeFault, p)
}
