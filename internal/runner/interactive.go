package runner

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"

	"example.com/tictactoe/internal/format"
)

// AsInteractive returns the spec with which to run the program on a terminal. It has its own entry point and build.
func (s PlayerSpec) AsInteractive() PlayerSpec {
	if p := s.program; p != nil {
		s.program = &program{programSource: p.programSource, isInteractive: true}
	}
	return s
}

// runInteractiveTrial is the trial that recognizes an interactive program: one that prints, and then waits for input.
func runInteractiveTrial(ctx context.Context, r *Runner) error {
	terminal, err := r.StartTerminal(ctx)
	if err != nil {
		return err
	}
	defer terminal.Close()
	response, err := terminal.Read(ctx, ReadLimits{CPUTime: r.ResponseTimeout, QuietPeriod: time.Second})
	if err == nil && (response.State != StateReading || strings.TrimSpace(response.Output) == "") {
		fault := Faultf(FaultExited, "shows no prompt")
		fault.stderrSummary = response.Crash
		return fault
	}
	return err
}

// A SourceKind is the kind of program that a submission's source code indicates.
type SourceKind int

// The values of SourceKind.
const (
	SourceUnknown SourceKind = iota // There is no source code, or it is inconclusive.
	// SourceBot means that an entry point is named as a bot, or splits its input at the slashes of a position. Any
	// interactive game in the submission is then unused code or a front end.
	SourceBot
	SourceWithoutPositions // The source code reads stdin and parses no position, but prints at most one message.
	SourceInteractive      // The source code reads stdin, parses no position and prints several messages.
)

var (
	positionSplitPattern = format.LazyRegexp(`(?i)(split|replace\w*)\(\s*["']/["']|[!=]= *["']/["']|\(/\\//`)
	// printedMessagePattern matches an output call whose string literal has two words, in any natural language.
	printedMessagePattern = format.LazyRegexp(
		`(?i)\b(print\w*|puts|cout|input|log|question|prompt)\b.*?["'\x60][^"'\x60\n]*(\pL\pL \pL\pL|\p{Han})`)
)

// ClassifySource inspects the program's source code, without building or running it.
func (s PlayerSpec) ClassifySource() SourceKind {
	const minMessageCount = 2 // A bot may have one prompt by mistake.
	p := s.program
	if p == nil || p.validationErr != nil {
		return SourceUnknown
	}
	var files manifest
	if p.scope == scopeDirectory {
		files, _ = p.scan("") // After an error there are no files, and starting the program reports it.
	}
	set, _ := p.listCandidates(files)
	if slices.ContainsFunc(set.candidates, func(f *sourceFile) bool {
		source := readSource(p.resolvePath(f.path))
		// Some games return a slash for "no winner", and then compare with it.
		return f.isNamedBot() ||
			f.isLikelyBot() && positionSplitPattern().Match(source) && !bytes.Contains(source, []byte("return '/'"))
	}) {
		return SourceBot
	}
	if slices.ContainsFunc(set.sources, (*sourceFile).isLikelyBot) ||
		!slices.ContainsFunc(set.sources, func(f *sourceFile) bool { return f.readsStdin }) {
		return SourceUnknown
	}
	messageCount := 0
	for _, f := range set.sources {
		messageCount += len(printedMessagePattern().FindAllIndex(readSource(p.resolvePath(f.path)), minMessageCount))
		if messageCount >= minMessageCount {
			return SourceInteractive
		}
	}
	return SourceWithoutPositions
}
