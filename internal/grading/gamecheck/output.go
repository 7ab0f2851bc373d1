package gamecheck

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"charm.land/cvt"

	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/runner"
)

// A programOutput is the text that a program printed in response to one input, and its process state afterwards.
type programOutput struct {
	lines        []string // all of the text, including any that the program then cleared from the screen
	screenLines  []string // the emulated screen if the program moves its cursor, or else lines
	state        runner.TerminalState
	crashMessage string
}

func (o programOutput) isWaitingForInput() bool {
	return o.state == runner.StateReading
}

func (o programOutput) text() string {
	return strings.Join(o.lines, "\n")
}

// promptLine returns the last line that has a word, or "".
func (o programOutput) promptLine() string {
	for _, line := range slices.Backward(o.lines) {
		if hasWord(line) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

func (o programOutput) promptKey() string {
	return computeLineKey(o.promptLine())
}

// describeFailure returns a verb phrase that describes a crash, unbounded output or an infinite loop, and otherwise "".
func (o programOutput) describeFailure() string {
	switch o.state {
	case runner.StateCrashed:
		return "crashes (" + o.crashMessage + ")"
	case runner.StateFlooding:
		return "prints without end"
	case runner.StateSpinning:
		return "enters an endless loop"
	default:
		return ""
	}
}

// hasWord reports whether text has an ideograph, or two adjacent letters that are not both marks.
func hasWord(text string) bool {
	var previous rune
	for _, r := range text {
		isMarkPair := strings.ContainsRune("XOxo", r) && strings.ContainsRune("XOxo", previous)
		if unicode.IsLetter(r) && (unicode.IsLetter(previous) && !isMarkPair || unicode.Is(unicode.Han, r)) {
			return true
		}
		previous = r
	}
	return false
}

// computeLineKey normalizes line to a key that is the same on every turn: its lowercase words, without player labels.
// The key of a line without words is its set of punctuation characters.
func computeLineKey(line string) string {
	line = strings.ToLower(line)
	if !hasWord(line) {
		punctuation := slices.DeleteFunc([]rune(line), func(r rune) bool { return r == ' ' || isAlphanumeric(r) })
		slices.Sort(punctuation)
		return string(slices.Compact(punctuation))
	}
	words := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return !hasWord(word) || isPlayerLabel(word)
	}), " ")
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

var (
	escapeSequencePattern = format.LazyRegexp(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(\a|\x1b\\)|[ -/]*[0-~])`)
	// cursorMovePattern matches escape sequences that move the cursor up or to a row. It excludes cursor-home, which
	// only accompanies clearing the screen.
	cursorMovePattern = format.LazyRegexp(`\x1b\[(\d*[AF]|([2-9]|\d\d+)(;\d*)?[Hfd])`)
)

// toPlainText removes escape sequences. Clearing the screen and moving to another row become a line break.
func toPlainText(rawOutput string) string {
	rawOutput = escapeSequencePattern().ReplaceAllStringFunc(runner.RemoveShellErrors(rawOutput),
		func(sequence string) string {
			switch finalByte := sequence[len(sequence)-1]; {
			case sequence == "\x1bc" || sequence == "\x1b[2J" || sequence[1] == '[' &&
				strings.IndexByte("HfdAF", finalByte) >= 0:
				return "\n"
			case sequence == "\x1b[G" || sequence == "\x1b[0G" || sequence == "\x1b[1G":
				return "\r"
			case sequence[1] == '[' && finalByte == 'C':
				columnCount, _ := strconv.Atoi(sequence[2 : len(sequence)-1])
				return strings.Repeat(" ", min(max(columnCount, 1), runner.TerminalColumns))
			}
			return ""
		})
	lines := strings.Split(rawOutput, "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, "\r")
		lines[i] = applyControlCharacters(line[strings.LastIndexByte(line, '\r')+1:])
	}
	return strings.Join(lines, "\n")
}

// applyControlCharacters expands tabs, applies backspaces and drops other control characters. NUL, the value of an
// uninitialized cell, keeps its column.
func applyControlCharacters(line string) string {
	const tabWidth = 8
	var runes []rune
	for _, r := range line {
		switch {
		case r == '\t':
			runes = append(runes, slices.Repeat([]rune{' '}, tabWidth-len(runes)%tabWidth)...)
		case r == '\b':
			runes = runes[:max(0, len(runes)-1)]
		case r == 0:
			runes = append(runes, ' ')
		case !unicode.IsControl(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Me):
			runes = append(runes, r)
		}
	}
	return string(runes)
}

const listRowRegexp = `((?:[^,\[\]]{0,6},){2}[^,\[\]]{0,6})`

var (
	// oneLineBoardPattern matches a board that is printed as one list of nine cells, or as a list of three rows.
	oneLineBoardPattern = format.LazyRegexp(
		`^\s*\[+` + strings.Repeat(listRowRegexp+`\]?, ?\[?`, 2) + listRowRegexp + `,? ?\]+\s*$`)
	// labeledRowPattern matches a row whose letter touches its first cell, so that the two would read as a word.
	labeledRowPattern = format.LazyRegexp(`^\s*([A-Ca-c])([XOxo_.\- ]{3})$`)
)

// normalizeBoardLines rewrites the boards that no gridGeometry matches. A board on one line becomes three lines, and a
// row's label is separated from its cells.
func normalizeBoardLines(lines []string) (result []string) {
	for _, line := range lines {
		match := oneLineBoardPattern().FindStringSubmatch(line)
		if match == nil {
			result = append(result, labeledRowPattern().ReplaceAllString(line, "$1 $2"))
			continue
		}
		for _, row := range match[1:] {
			result = append(result, "| "+strings.ReplaceAll(row, ",", " |")+" |")
		}
	}
	return result
}

// A screenEmulator emulates the terminal of a program that moves its cursor. It creates the emulator lazily, because
// that allocates megabytes.
type screenEmulator struct {
	pendingOutput string
	emulator      *cvt.Emulator
}

// update writes rawOutput to the emulator and returns the screen's lines, or nil if the program has never moved its
// cursor.
func (s *screenEmulator) update(rawOutput string) []string {
	s.pendingOutput += rawOutput
	if s.emulator == nil {
		if !cursorMovePattern().MatchString(rawOutput) {
			return nil
		}
		emulator := cvt.NewEmulator(runner.TerminalColumns, runner.TerminalRows)
		go func() { _, _ = io.Copy(io.Discard, emulator) }() // Unread query responses would block writes.
		s.emulator = emulator
	}
	// A program that leaves the alternate screen as it exits has shown its last board there.
	visibleOutput, _, _ := strings.Cut(s.pendingOutput, "\x1b[?1049l")
	_, _ = s.emulator.WriteString(visibleOutput)
	s.pendingOutput = s.pendingOutput[len(visibleOutput):]
	s.pendingOutput = strings.TrimPrefix(s.pendingOutput, "\x1b[?1049l")
	return strings.Split(toPlainText(s.emulator.String()), "\n")
}

func (s *screenEmulator) close() {
	if s.emulator != nil {
		_ = s.emulator.Close() // Closing the emulator's pipe cannot fail.
	}
}
