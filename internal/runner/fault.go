package runner

import (
	"fmt"

	"example.com/tictactoe/game"
)

// A Fault is a protocol violation by a program.
type Fault struct {
	Position game.Position // Position is the position that was queried.
	Kind     FaultKind
	Problem  string // Problem is a predicate that completes "the bot ...".
	Advice   string // Advice says how to fix the fault, or is "".

	answer         string // answer is the line that the program printed.
	stderrSummary  string // stderrSummary is the line of stderr that best explains a crash.
	compilerOutput string
}

func (f *Fault) Error() string {
	message := fmt.Sprintf("given %q, the bot %s", f.Position, f.Problem)
	if f.Kind == FaultStartup {
		message = "the bot " + f.Problem
	}
	if f.Advice != "" {
		message += ". " + f.Advice
	}
	return message
}

// A FaultKind classifies a [Fault].
type FaultKind int

// The kinds of fault.
const (
	FaultStartup FaultKind = iota // FaultStartup means that the program could not be found, built or started.
	// FaultUnsupportedBoard means that an engine rejected the board size or the rules.
	FaultUnsupportedBoard
	FaultExited  // FaultExited means that the program crashed or exited without answering.
	FaultTimeout // FaultTimeout means that no answer arrived within the timeout.
	// FaultBufferedOutput means that the answer arrives only after stdin is closed.
	FaultBufferedOutput
	FaultNoOutput        // FaultNoOutput means that the program consumes its input and never answers.
	FaultMalformedOutput // FaultMalformedOutput means that the answer is not a single cell.
	FaultIllegalMove     // FaultIllegalMove means that the cell is occupied or out of range.
)

// IsTimeout reports whether the fault was detected by waiting, so that reproducing it takes seconds.
func (f *Fault) IsTimeout() bool {
	return f.Kind == FaultTimeout || f.Kind == FaultBufferedOutput || f.Kind == FaultNoOutput
}

// Faultf returns a fault whose Problem is formatted as by [fmt.Sprintf].
func Faultf(kind FaultKind, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Problem: fmt.Sprintf(format, args...)}
}

func (f *Fault) withAdvice(advice string) *Fault {
	f.Advice = advice
	return f
}
