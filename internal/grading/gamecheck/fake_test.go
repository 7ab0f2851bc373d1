package gamecheck

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"example.com/tictactoe/internal/runner"
)

// A fakeTerminal runs a function as a coroutine, in place of a process.
type fakeTerminal struct {
	resume func() (runner.TerminalState, bool)
	stop   func()
	yield  func(runner.TerminalState) bool
	output strings.Builder
	input  string
	isRaw  bool
}

// errTerminalClosed unwinds a fake program.
type errTerminalClosed struct{}

func newFakeStartFunc(program func(*fakeTerminal)) StartFunc {
	return func(context.Context) (Terminal, error) {
		t := &fakeTerminal{}
		t.resume, t.stop = iter.Pull(func(yield func(runner.TerminalState) bool) {
			defer func() {
				if value := recover(); value != nil && value != (errTerminalClosed{}) {
					panic(value)
				}
			}()
			t.yield = yield
			program(t)
		})
		return t, nil
	}
}

func (t *fakeTerminal) Write(text string) {
	if t.input = strings.TrimSuffix(text, "\r"); !t.isRaw {
		t.printf("%s\n", t.input)
	}
}

func (t *fakeTerminal) Read(context.Context, runner.ReadLimits) (runner.Response, error) {
	state, isRunning := t.resume()
	if !isRunning {
		state = runner.StateExited
	}
	defer t.output.Reset()
	return runner.Response{
		Output: strings.ReplaceAll(t.output.String(), "\n", "\r\n"),
		State:  state,
		Crash:  "ValueError",
	}, nil
}

func (t *fakeTerminal) IsRaw() bool { return t.isRaw }
func (t *fakeTerminal) Close()      { t.stop() }

func (t *fakeTerminal) printf(format string, args ...any) {
	fmt.Fprintf(&t.output, format, args...)
}

// suspendInState suspends the fake program in state, until its next input.
func (t *fakeTerminal) suspendInState(state runner.TerminalState) {
	if !t.yield(state) {
		panic(errTerminalClosed{})
	}
}

func (t *fakeTerminal) promptForInput(format string, args ...any) string {
	t.printf(format, args...)
	t.suspendInState(runner.StateReading)
	return t.input
}

// A fakeGame is a student's program. Its zero value is a correct game for two players, with moves 1 to 9.
type fakeGame struct {
	runSetupPrompts   func(t *fakeTerminal, symbols *[2]string) bool // false ends the program
	readMove          func(t *fakeTerminal, symbol string) (cell int, err error)
	renderBoard       func(cells [9]string) string // an empty cell is ""
	winFormat         string                       // a format string that takes the winner's symbol
	tieText           string
	computerTurnOrder string // "", "first" or "second"
	hasRandomComputer bool
	offersPlayAgain   bool
	playsLastMove     bool // whether the program fills the ninth cell without asking
	injectedBug       string
}

func newCellNumberReader(firstIndex int) func(*fakeTerminal, string) (int, error) {
	return func(t *fakeTerminal, symbol string) (int, error) {
		number, err := strconv.Atoi(t.promptForInput("Player %s, your move: ", symbol))
		return number - firstIndex, err
	}
}

// toCellIndex returns the row-major cell index, or -1 if row or column is out of range.
func toCellIndex(row, column int) int {
	if row < 0 || row > 2 || column < 0 || column > 2 {
		return -1
	}
	return 3*row + column
}

func newCoordinatePairReader(prompt, syntax string, firstIndex int) func(*fakeTerminal, string) (int, error) {
	return func(t *fakeTerminal, _ string) (int, error) {
		var row, column int
		_, err := fmt.Sscanf(t.promptForInput("%s", prompt), syntax, &row, &column)
		return toCellIndex(row-firstIndex, column-firstIndex), err
	}
}

// newBoardRenderer returns a function that formats each row with rowFormat, and joins the rows with divider. An empty
// cell is emptyCellText, or its number if that is "".
func newBoardRenderer(rowFormat, divider, emptyCellText string) func([9]string) string {
	return func(cells [9]string) string {
		for i := range cells {
			cells[i] = cmp.Or(cells[i], emptyCellText, strconv.Itoa(i+1))
		}
		var rows []string
		for row := range slices.Chunk(cells[:], 3) {
			rows = append(rows, fmt.Sprintf(rowFormat, row[0], row[1], row[2])+"\n")
		}
		return strings.Join(rows, divider)
	}
}

func (g fakeGame) run(t *fakeTerminal) {
	if g.readMove == nil {
		g.readMove = newCellNumberReader(1)
	}
	if g.renderBoard == nil {
		g.renderBoard = newBoardRenderer(" %s | %s | %s", "---+---+---\n", "")
	}
	symbols := [2]string{"X", "O"}
	if g.runSetupPrompts != nil && !g.runSetupPrompts(t, &symbols) {
		return
	}
	var cells [9]string
	for g.playRound(t, symbols, &cells) && g.offersPlayAgain &&
		t.promptForInput("Play again? (Y = yes, N = no) ") == "Y" {
		if g.injectedBug != "board is kept" {
			cells = [9]string{}
		}
	}
}

// playRound reports whether the round ended normally.
func (g fakeGame) playRound(t *fakeTerminal, symbols [2]string, cells *[9]string) bool {
	t.printf("%s", g.renderBoard(*cells))
	for turn := 0; g.injectedBug != "exits after two moves" || turn < 2; {
		symbol := symbols[turn%2]
		var cell int
		var ok bool
		if g.computerTurnOrder == []string{"first", "second"}[turn%2] {
			if !slices.Contains(cells[:], "") {
				t.suspendInState(runner.StateSpinning)
			}
			cell = g.chooseComputerCell(*cells)
		} else if turn == 8 && g.playsLastMove {
			cell = slices.Index(cells[:], "")
		} else if cell, ok = g.readValidCell(t, symbol, *cells); !ok {
			if g.injectedBug == "lost turn" {
				turn++
			}
			continue
		}
		if cell == 8 && g.injectedBug == "wrong cell" {
			cell = 7
		}
		cells[cell] = symbol
		t.printf("%s", g.renderBoard(*cells))
		isFull := !slices.Contains(cells[:], "")
		if g.hasWon(*cells, symbol) && (!isFull || g.injectedBug != "ninth-move win is a tie") {
			switch g.injectedBug {
			case "wrong winner":
				symbol = symbols[1-turn%2]
			case "X always wins":
				symbol = symbols[0]
			}
			if t.printf(cmp.Or(g.winFormat, "%s wins!")+"\n", symbol); g.injectedBug != "plays on" {
				return true
			}
		} else if isFull && g.injectedBug != "no tie" {
			t.printf("%s\n", cmp.Or(g.tieText, "It's a tie."))
			return true
		}
		if g.injectedBug != "one symbol" {
			turn++
		}
	}
	return false
}

func (g fakeGame) readValidCell(t *fakeTerminal, symbol string, cells [9]string) (cell int, ok bool) {
	cell, err := g.readMove(t, symbol)
	switch {
	case err != nil && g.injectedBug == "letter crashes":
		t.suspendInState(runner.StateCrashed)
	case err != nil && g.injectedBug == "letter floods":
		t.suspendInState(runner.StateFlooding)
	case err != nil && g.injectedBug == "letter loops":
		t.suspendInState(runner.StateSpinning)
	case err == nil && cell == -1 && g.injectedBug == "index wraps":
		return 8, true
	case err == nil && 0 <= cell && cell < 9 && (cells[cell] == "" || g.injectedBug == "overwrites"):
		return cell, true
	}
	t.printf("Not allowed.\n")
	return 0, false
}

func (g fakeGame) chooseComputerCell(cells [9]string) int {
	cell := 0
	if g.hasRandomComputer {
		cell = rand.IntN(9)
	}
	for cells[cell] != "" && (g.injectedBug != "computer overwrites" || cell != 2) {
		cell = (cell + 1) % 9
	}
	return cell
}

func (g fakeGame) hasWon(cells [9]string, symbol string) bool {
	lines := []string{"012", "345", "678", "036", "147", "258", "048", "246"}
	if g.injectedBug == "missing line" && symbol == "O" {
		lines = lines[:7]
	} else if g.injectedBug == "false line" {
		lines = append(lines, "157")
	}
	return slices.ContainsFunc(lines, func(line string) bool {
		return !strings.ContainsFunc(line, func(digit rune) bool { return cells[digit-'0'] != symbol })
	})
}
