package gamecheck

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/runner"
)

// A Terminal is one execution of the program under test. [runner.Terminal] implements it.
type Terminal interface {
	Write(text string)
	Read(context.Context, runner.ReadLimits) (runner.Response, error)
	IsRaw() bool
	Close()
}

// A StartFunc starts the program under test. It must be safe for concurrent use.
type StartFunc func(context.Context) (Terminal, error)

// The CPU time limits and idle timeouts for one response of the tested program.
const (
	searchCPUTimeLimit  = 20 * time.Second // for runtime startup, or a full game-tree search
	probeCPUTimeLimit   = 5 * time.Second  // for responses where an infinite loop is likelier than a search
	defaultCPUTimeLimit = 2 * time.Second
	// A game often loops on the bot position that Classify sends, whereas a bot needs no search for it.
	classificationCPUTimeLimit = 500 * time.Millisecond
	classificationTimeout      = 3 * time.Second
	defaultIdleTimeout         = 150 * time.Millisecond
	// A failure is confirmed with a longer idle timeout, so that a sleep mistaken for a prompt causes no false failure.
	confirmationIdleTimeout = time.Second
)

// A sessionFactory starts sessions of one tested program.
type sessionFactory struct {
	ctx          context.Context //nolint:containedctx // A sessionFactory lives for one call of Check.
	cancelCheck  context.CancelCauseFunc
	startProgram StartFunc
	idleTimeout  time.Duration
}

// A programSession is one run of the tested program, with its input and its transcript.
type programSession struct {
	sessionFactory
	terminal        Terminal // nil if the start failed
	screen          screenEmulator
	cpuTimeLimit    time.Duration // the CPU time limit for the next response
	inputs          []string
	transcript      strings.Builder
	lastOutput      programOutput
	readsSingleKeys bool  // whether the program has acted on a key without Enter
	err             error // why lastOutput.state is StateStalled, if the cause is known
}

// startSession starts the program, and sends each of answers as a line. The caller must close the session.
func (d sessionFactory) startSession(answers ...string) *programSession {
	s := &programSession{sessionFactory: d, cpuTimeLimit: searchCPUTimeLimit,
		lastOutput: programOutput{state: runner.StateStalled}}
	if terminal, err := d.startProgram(d.ctx); err != nil {
		d.cancelCheck(err)
	} else {
		s.terminal = terminal
		s.lastOutput = s.skipPausePrompts(s.recordResponse(s.readResponse(), ""))
	}
	for _, answer := range answers {
		s.sendLine(answer)
	}
	return s
}

func (s *programSession) close() {
	if s.terminal != nil {
		s.terminal.Close()
	}
	s.screen.close()
}

// readResponse returns the program's next response. An environment error is not the program's fault, so it is reported
// as StateStalled.
func (s *programSession) readResponse() runner.Response {
	response, err := s.terminal.Read(s.ctx, runner.ReadLimits{CPUTime: s.cpuTimeLimit, QuietPeriod: s.idleTimeout})
	if err != nil {
		if environmentErr, ok := errors.AsType[*runner.EnvironmentError](err); !ok || environmentErr.IsRetryable {
			s.cancelCheck(err)
		}
		s.err, response.State = err, runner.StateStalled
	}
	return response
}

// sendLine sends line and returns the response. It does nothing if the program is not waiting for input.
func (s *programSession) sendLine(line string) programOutput {
	if s.lastOutput.isWaitingForInput() {
		s.lastOutput = s.skipPausePrompts(s.typeLine(line))
	}
	return s.lastOutput
}

// typeLine writes line and then Enter, which it omits if the program reads single keys.
func (s *programSession) typeLine(line string) programOutput {
	s.inputs = append(s.inputs, line)
	if line == "" || !s.terminal.IsRaw() {
		s.terminal.Write(line + "\r")
		return s.recordResponse(s.readResponse(), line)
	}
	s.terminal.Write(line)
	response := s.readResponse()
	echo := toPlainText(response.Output)
	if response.State == runner.StateReading && !strings.Contains(echo, "\n") && strings.HasSuffix(echo, line) {
		s.terminal.Write("\r") // The program has a line editor.
		keystrokeOutput := response.Output
		response = s.readResponse()
		response.Output = keystrokeOutput + response.Output
	} else {
		s.readsSingleKeys = true
	}
	return s.recordResponse(response, line)
}

// recordResponse appends response to the transcript, and returns it without the echo of input.
func (s *programSession) recordResponse(response runner.Response, input string) programOutput {
	const maxFloodBytes = 1000
	if response.State == runner.StateFlooding {
		response.Output = response.Output[:min(len(response.Output), maxFloodBytes)] + "\n(and so on)\n"
	}
	lines := strings.Split(toPlainText(response.Output), "\n")
	if len(s.inputs) > 0 {
		if len(lines) > 1 && strings.HasSuffix(strings.TrimSpace(lines[0]), input) &&
			(!s.readsSingleKeys || lines[0] == input) {
			lines = lines[1:]
		}
		s.transcript.WriteString(input + "\n")
	}
	s.transcript.WriteString(strings.Join(lines, "\n"))
	lines = normalizeBoardLines(lines)
	result := programOutput{
		lines:        lines,
		screenLines:  s.screen.update(response.Output),
		state:        response.State,
		crashMessage: response.Crash,
	}
	if result.screenLines == nil {
		result.screenLines = lines
	}
	return result
}

var (
	pausePromptPattern = format.LazyRegexp(
		`(?i)\b(press|hit|tap|pres+ion[ea]|pulsa|pulse|aperte|appuyez|drücke)\w*\W+` +
			`(\w+\W+){0,2}(enter|return|any\s*(key|button|thing)|tecla|entrée|touche)|\b(enter|` +
			`any key) to (continue|start|begin)`)
	choicePromptPattern = format.LazyRegexp(`(?i)\b(or|and|then|else|otherwise|after|play again|other|default)\b|\d`)
)

// skipPausePrompts sends Enter at prompts such as "Press Enter to continue", and returns the concatenated output.
func (s *programSession) skipPausePrompts(result programOutput) programOutput {
	const maxPauseCount = 6
	for latestOutput, i := result, 0; i < maxPauseCount && latestOutput.isWaitingForInput(); i++ {
		if prompt := latestOutput.promptLine(); !pausePromptPattern().MatchString(prompt) ||
			choicePromptPattern().MatchString(prompt) {
			break
		}
		latestOutput = s.typeLine("")
		result = programOutput{
			lines:       slices.Concat(result.lines, latestOutput.lines),
			screenLines: slices.Concat(result.screenLines, latestOutput.screenLines),
			state:       latestOutput.state, crashMessage: latestOutput.crashMessage,
		}
	}
	return result
}

// sendMove types the lines of a move, which "\n" separates, and returns the response to the last.
func (s *programSession) sendMove(move string) programOutput {
	for line := range strings.SplitSeq(move, "\n") {
		s.sendLine(line)
	}
	return s.lastOutput
}

// Evidence is the input lines that reproduce a finding, and the terminal transcript of that run.
type Evidence struct {
	Inputs     []string // one for each line typed
	Transcript string
}

func (s *programSession) captureEvidence() Evidence {
	return Evidence{Inputs: slices.Clone(s.inputs), Transcript: s.transcript.String()}
}
