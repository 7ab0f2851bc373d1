package runner

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/internal/format"
)

// The size of a program's terminal, in cells. It is large so that no board wraps or scrolls.
const (
	TerminalColumns = 160
	TerminalRows    = 60
)

// maxResponseBytes is the output for one input above which a program counts as flooding its terminal.
const maxResponseBytes = 256 << 10

// A TerminalState is the state of a program on a pseudo-terminal when [Terminal.Read] returns.
type TerminalState int

// The values of TerminalState. A program can receive more input only in StateReading.
const (
	StateReading  TerminalState = iota // The program is blocked reading its terminal.
	StateExited                        // The program exited, with any status.
	StateCrashed                       // A signal, uncaught exception or sandbox limit terminated the program.
	StateFlooding                      // The program printed more than maxResponseBytes.
	StateSpinning                      // The program used ReadLimits.CPUTime without reading input.
	StateStalled                       // The program neither used CPU time nor read input, which is inconclusive.
)

// A Response is a program's output up to a TerminalState.
type Response struct {
	Output string // Output includes escape sequences and the terminal's echo of the input.
	State  TerminalState
	Crash  string // Crash is a one-line cause of the crash, in StateCrashed.
}

// ReadLimits bound one [Terminal.Read].
type ReadLimits struct {
	CPUTime time.Duration
	// QuietPeriod is the time without output after which the program is assumed to be blocked on input, on a system
	// that does not report blocked reads.
	QuietPeriod time.Duration
}

// An inputWaitEvidence is the strength of the evidence that a process tree is blocked on terminal input.
type inputWaitEvidence int

const (
	inputWaitUnknown  inputWaitEvidence = iota // The system does not report blocked reads.
	inputWaitNone                              // The process tree is running or sleeping.
	inputWaitPossible                          // A thread polls with a timeout, or polls unidentified descriptors.
	inputWaitLikely                            // One thread is blocked on the terminal, but a timer may wake another.
	inputWaitCertain                           // The process is blocked on the terminal, and has read all input.
)

// A Terminal is one execution of a program on a pseudo-terminal, in a workspace of its own.
type Terminal struct {
	device    *terminalDevice
	workspace *workspace

	hasInput, hasOutput bool // These are set at the first input and the first output of the execution.
}

// StartTerminal starts the program on a new pseudo-terminal. It is safe for concurrent use, and fails as
// [Runner.Start] does. Among several candidates for the entry point, it chooses the one that prompts for input.
func (r *Runner) StartTerminal(ctx context.Context) (*Terminal, error) {
	files, launch := r.files, r.launch
	if !r.isTrial {
		var err error
		if files, launch, err = r.program.prepare(ctx, r.Config, runInteractiveTrial); err != nil {
			return nil, err
		}
	}
	w, err := newWorkspace(r.program.submission, files, r.Config)
	if err != nil {
		return nil, err
	}
	launch.environment = append(slices.Clone(launch.environment), "TERM=xterm", "PYTHONUTF8=1")
	device, err := w.startOnTerminal(launch)
	if err != nil {
		w.remove()
		return nil, w.describeStartError(launch, err)
	}
	return &Terminal{device: device, workspace: w}, nil
}

// Write sends text to the terminal. A write error means that the program has exited, which [Terminal.Read] reports.
func (t *Terminal) Write(text string) {
	t.hasInput = true
	t.device.write(text)
}

// IsRaw reports whether the program receives each key at once, rather than a line at a time.
func (t *Terminal) IsRaw() bool {
	return t.device.isRaw()
}

// Close kills the process tree and removes the workspace.
func (t *Terminal) Close() {
	t.device.close()
	t.workspace.remove()
}

// Read collects output until the program reaches a TerminalState. It fails with an [*EnvironmentError] or the
// context's error. A busy loop is detected by CPU time, so that the result does not depend on the machine's load.
func (t *Terminal) Read(ctx context.Context, limits ReadLimits) (Response, error) {
	const minPollInterval, maxPollInterval = 400 * time.Microsecond, 25 * time.Millisecond
	const cpuSampleInterval, stallMargin = 200 * time.Millisecond, 30 * time.Second
	var output []byte
	startTime := time.Now()
	lastOutputTime, cpuSampleTime, initialCPUTime := startTime, startTime, time.Duration(-1)
	for ctx.Err() == nil {
		time.Sleep(min(max(minPollInterval, time.Since(lastOutputTime)/2), maxPollInterval))
		// The state is sampled before the output is drained, so that no output that precedes it is missed.
		hasExited, waitEvidence := t.device.hasExited(), t.device.detectInputWait()
		previousLength := len(output)
		if output = t.device.appendOutput(output); len(output) > previousLength {
			t.hasOutput, lastOutputTime = true, time.Now()
		}
		quietTime := time.Since(lastOutputTime)
		switch {
		case len(output) > maxResponseBytes:
			return Response{Output: string(output), State: StateFlooding}, nil
		case hasExited:
			return t.classifyExit(t.workspace.trimPaths(string(output)))
		case waitEvidence == inputWaitCertain, quietTime > t.chooseQuietPeriod(waitEvidence, output, limits):
			return Response{Output: string(output)}, nil
		case time.Since(startTime) > 8*limits.CPUTime+stallMargin:
			return Response{Output: string(output), State: StateStalled}, nil
		case time.Since(cpuSampleTime) > cpuSampleInterval:
			cpuSampleTime = time.Now()
			if cpuTime := t.device.measureCPUTime(); initialCPUTime < 0 {
				initialCPUTime = cpuTime
			} else if cpuTime-initialCPUTime > limits.CPUTime {
				return Response{Output: string(output), State: StateSpinning}, nil
			}
		}
	}
	return Response{}, ctx.Err()
}

// chooseQuietPeriod returns the time without output after which the program is assumed to be reading.
func (t *Terminal) chooseQuietPeriod(waitEvidence inputWaitEvidence, output []byte, limits ReadLimits) time.Duration {
	switch {
	case waitEvidence == inputWaitNone:
		return time.Hour
	case waitEvidence == inputWaitLikely && t.hasOutput && bytes.IndexByte(output, '\n') < len(output)-1:
		return -1
	case waitEvidence == inputWaitLikely:
		return limits.QuietPeriod
	case !t.hasOutput: // The program's runtime may still be starting.
		return SlowResponseThreshold
	case waitEvidence == inputWaitPossible || t.hasInput && isOnlyEcho(output):
		return max(limits.QuietPeriod, 2500*time.Millisecond) // This exceeds a typical sleep between messages.
	case len(output) == 0 || output[len(output)-1] == '\n': // A prompt usually does not end with a newline.
		return 3 * limits.QuietPeriod
	}
	return limits.QuietPeriod
}

// isOnlyEcho reports whether output has no text after its first line, which is the terminal's echo of the input.
// A program that has not responded at all is more likely to be waiting for a core than for more input.
func isOnlyEcho(output []byte) bool {
	_, response, _ := strings.Cut(ansi.Strip(string(output)), "\n")
	return strings.TrimSpace(response) == ""
}

var (
	// An exit status alone does not show a crash, since programs also call exit(1) after a normal game.
	uncaughtErrorPattern = format.LazyRegexp(`(?m)Traceback \(most recent call last\)|Exception in thread "|` +
		`^goroutine \d+ \[|^Node\.js v\d|panicked at |^\w*(Syntax|Indentation|Tab)Error|^Error: `)
	// Programs written for Windows run these shell commands through system(), and work without them.
	windowsCommandPattern = format.LazyRegexp(
		`(?im)sh: (line )?(\d+: )?(cls|pause|color|title|mode|chcp)\b.*not found\r?\n`,
	)
)

// RemoveShellErrors removes from output the shell's errors about Windows commands, such as cls.
func RemoveShellErrors(output string) string {
	if !strings.Contains(output, "not found") {
		return output
	}
	return windowsCommandPattern().ReplaceAllString(output, "")
}

func (t *Terminal) classifyExit(output string) (Response, error) {
	exit := t.device.describeExit()
	response := Response{Output: output, State: StateCrashed, Crash: exit.status}
	recorder := stderrRecorder{tail: []byte(strings.ReplaceAll(ansi.Strip(RemoveShellErrors(output)), "\r", ""))}
	switch {
	case exit.violation != "":
		response.Crash = "exceeded the sandbox's limit of " + exit.violation
		return response, nil
	case exit.isSuccess:
		return Response{Output: output, State: StateExited}, nil
	case exit.status == "signal: killed":
		return response, retryableErrorf("the program was killed from outside")
	}
	summary := recorder.summarizeCrash()
	if cause := t.workspace.findEnvironmentCause(string(recorder.tail), summary); cause != nil {
		return response, cause
	}
	if uncaughtErrorPattern().MatchString(output) {
		response.Crash = summary
	} else if !exit.isSignal {
		return Response{Output: output, State: StateExited}, nil
	}
	return response, nil
}

// An exitDescription describes the termination of a program on a terminal.
type exitDescription struct {
	status    string
	isSuccess bool
	isSignal  bool   // isSignal is set after a fatal signal or, on Windows, an unhandled exception.
	violation string // violation is the sandbox limit that the program exceeded, or "".
}
