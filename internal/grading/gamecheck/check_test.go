package gamecheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"example.com/tictactoe/internal/runner"
)

func checkProgram(t *testing.T, program func(*fakeTerminal), rubricName string, hints Hints) *Result {
	t.Helper()
	rubric, err := LoadRubric(rubricName)
	if err != nil {
		t.Fatal(err)
	}
	return Check(t.Context(), newFakeStartFunc(program), rubric, hints)
}

// formatUnpassedCriteria returns the IDs of the failed criteria, with their inputs, and of the undetermined criteria,
// with "?".
func formatUnpassedCriteria(result *Result) string {
	if result.Err != nil {
		return "ungraded"
	}
	var problems []string
	for _, c := range result.ListCriteria(StatusFail) {
		problems = append(problems, fmt.Sprintf("%s (%s)", c.ID, strings.Join(c.Inputs, ",")))
	}
	for _, c := range result.ListCriteria(StatusUndetermined) {
		problems = append(problems, string(c.ID)+"?")
	}
	return strings.Join(problems, " ")
}

func findCriterion(result *Result, id CriterionID) CriterionResult {
	return result.Criteria[slices.IndexFunc(result.Criteria, func(c CriterionResult) bool { return c.ID == id })]
}

func TestCorrectGamesPassInEveryIOFormat(t *testing.T) {
	const cellNumberDescription = "Two players. Moves are 1 to 9, with 1 at the top left."
	renderWithBars := newBoardRenderer(" %s | %s | %s", "---+---+---\n", " ")
	for name, test := range map[string]struct {
		game                fakeGame
		expectedDescription string
	}{
		"numbered cells": {fakeGame{offersPlayAgain: true}, cellNumberDescription},
		"from zero": {fakeGame{readMove: newCellNumberReader(0), renderBoard: renderWithBars},
			"Two players. Moves are 0 to 8, with 0 at the top left."},
		"keypad": {fakeGame{renderBoard: func(c [9]string) string {
			return renderWithBars([9]string(slices.Concat(c[6:], c[3:6], c[:3])))
		}}, "Two players. Moves are 1 to 9, with 7 at the top left."},
		"pair with no hint of its origin": {fakeGame{readMove: newCoordinatePairReader("Row and column: ", "%d %d", 0),
			renderBoard: renderWithBars},
			`Two players. Moves are "row column", counted from 0.`},
		"pair with a comma, as a list": {
			fakeGame{readMove: newCoordinatePairReader("Move (row,col): ", "%d,%d", 1),
				renderBoard: newBoardRenderer("['%s', '%s', '%s']", "", " ")},
			`Two players. Moves are "row,column", counted from 1.`},
		"column then row": {fakeGame{renderBoard: newBoardRenderer("%s %s %s", "", "-"), readMove: func(t *fakeTerminal,
			_ string) (int, error) {
			column, columnErr := strconv.Atoi(t.promptForInput("Column: "))
			row, rowErr := strconv.Atoi(t.promptForInput("Row: "))
			return toCellIndex(row-1, column-1), errors.Join(columnErr, rowErr)
		}}, "Two players. Moves are a column and then a row, counted from 1."},
		"a1 with blank cells and no separators": {fakeGame{
			renderBoard: func(c [9]string) string {
				return fmt.Sprintf("  1 2 3\na %1s %1s %1s\nb %1s %1s %1s\nc %1s %1s %1s\n",
					c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8])
			},
			readMove: func(t *fakeTerminal, _ string) (int, error) {
				move := t.promptForInput("Cell: ") + "  "
				return toCellIndex(int(move[0])-'a', int(move[1])-'1'), nil
			}}, `Two players. Moves are a row and a column, as in "a1".`},
		"rows five lines tall": {fakeGame{renderBoard: newBoardRenderer(
			"     |     |\n     |     |\n  %s  |  %s  |  %s\n     |     |\n_____|_____|_____", "", " ")},
			cellNumberDescription},
		"color, clearing and a legend": {fakeGame{renderBoard: func(c [9]string) string {
			return "\x1b[2J\x1b[H" + newBoardRenderer("\x1b[31m%s\x1b[0m|%s|%s", "-----\n", " ")(c) +
				"\n1|2|3\n-----\n4|5|6\n-----\n7|8|9\n"
		}}, cellNumberDescription},
		"cursor addressing": {fakeGame{renderBoard: func(c [9]string) (screen string) {
			for i, cell := range slices.Backward(c[:]) {
				screen += fmt.Sprintf("\x1b[%d;%dH[%1s]", 2+i/3, 1+3*(i%3), cell)
			}
			return screen + "\x1b[6;1H\x1b[J"
		}}, cellNumberDescription},
		"single keys and emoji": {fakeGame{renderBoard: newBoardRenderer("%s │ %s │ %s", "", "⬜"),
			runSetupPrompts: func(t *fakeTerminal, symbols *[2]string) bool {
				t.isRaw, *symbols = true, [2]string{"❌", "⭕️"}
				return true
			}}, cellNumberDescription},
		"emoji between the cells": {fakeGame{
			renderBoard: func(c [9]string) string {
				const divider = "🟦🟦🟦🟦🟦🟦🟦\n"
				for i := range c {
					c[i] = cmp.Or(c[i], fmt.Sprintf("%d\ufe0f\u20e3 ", i+1))
				}
				return divider + newBoardRenderer("🟦%s🟦%s🟦%s🟦", divider, "")(c) + divider
			},
			runSetupPrompts: func(_ *fakeTerminal, symbols *[2]string) bool {
				*symbols = [2]string{"❌", "🟢"}
				return true
			}}, cellNumberDescription},
		"board on one line": {fakeGame{renderBoard: func(c [9]string) string {
			return "['" + strings.Join(c[:], "', '") + "']\n"
		}}, cellNumberDescription},
		"null for an empty cell": {fakeGame{renderBoard: newBoardRenderer("%s | %s | %s", "", "null")},
			cellNumberDescription},
		"same question for each player": {fakeGame{runSetupPrompts: func(t *fakeTerminal, _ *[2]string) bool {
			return t.promptForInput("First player?\nType 'robot' or 'human'\n") == "human" &&
				t.promptForInput("Second player?\nType 'robot' or 'human'\n") == "human"
		}}, cellNumberDescription},
		"mode chosen by a word": {fakeGame{runSetupPrompts: func(t *fakeTerminal, _ *[2]string) bool {
			return t.promptForInput("Would you like a computer or a friend? ") == "friend"
		}}, cellNumberDescription},
		"ninth move played by the program": {fakeGame{playsLastMove: true}, cellNumberDescription},
		"row labels that touch the cells": {fakeGame{renderBoard: func(c [9]string) string {
			return fmt.Sprintf("A%1s%1s%1s\nB%1s%1s%1s\nC%1s%1s%1s\n",
				c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8])
		}}, cellNumberDescription},
		"unevenly spaced rows": {fakeGame{renderBoard: func(c [9]string) string {
			rows := strings.SplitAfter(newBoardRenderer(" %s | %s | %s", "", "")(c), "\n")
			return rows[0] + "   |   |\n-----\n" + rows[1] + "   |   |\n-----\n   |   |\n" + rows[2]
		}}, cellNumberDescription},
		"border like a row": {fakeGame{renderBoard: func(c [9]string) string {
			return "# # # # #\n" + newBoardRenderer("# %s %s %s #", "", " ")(c) + "# # # # #\n"
		}}, cellNumberDescription},
		"boards as close as their rows": {fakeGame{computerTurnOrder: "second",
			renderBoard: newBoardRenderer("-------\n%s | %s | %s |", "", "")},
			"One player against the computer. Moves are 1 to 9, with 1 at the top left."},
		"symbols of any letter": {fakeGame{runSetupPrompts: func(t *fakeTerminal, symbols *[2]string) bool {
			symbols[0] = t.promptForInput("Player 1, choose your symbol (a letter): ")
			symbols[1] = t.promptForInput("Player 2, choose your symbol (a letter): ")
			return true
		}}, cellNumberDescription},
		"two options in a sentence": {fakeGame{runSetupPrompts: func(t *fakeTerminal, _ *[2]string) bool {
			return t.promptForInput("Press g to start and q to quit: ") == "g"
		}}, cellNumberDescription},
		"menu that a wrong answer leads back to": {fakeGame{runSetupPrompts: func(t *fakeTerminal, _ *[2]string) bool {
			for t.promptForInput("Modes:\n1. Two players\nChoice: ") != "1" ||
				t.promptForInput("[1] Two players. Agreed? ") != "y" {
				t.printf("From the top.\n")
			}
			return true
		}}, cellNumberDescription},
		"menu that loops on a letter": {fakeGame{runSetupPrompts: func(t *fakeTerminal, _ *[2]string) bool {
			var number int
			if _, err := fmt.Sscan(t.promptForInput("Koko? "), &number); err != nil {
				t.suspendInState(runner.StateSpinning)
			}
			return number == 3
		}}, cellNumberDescription},
		"menu, names and a pause": {fakeGame{runSetupPrompts: func(t *fakeTerminal, _ *[2]string) bool {
			return t.promptForInput("1. Rules\n2. Quit\n3. Two players\nChoice: ") == "3" &&
				t.promptForInput("Name 1: ") != t.promptForInput("Name 2: ") &&
				t.promptForInput("Press Enter to start") == ""
		}}, cellNumberDescription},
		"unknown language": {fakeGame{winFormat: "%s voitti!", tieText: "Tasapeli.",
			runSetupPrompts: func(t *fakeTerminal,
				_ *[2]string) bool {
				return len(t.promptForInput("Kuka olet? ")) > 2
			}}, cellNumberDescription},
		"scoreboard": {fakeGame{
			winFormat: "%s takes it.\nX wins: 1\nTies: 0", tieText: "Level.\nX wins: 0\nTies: 1"},
			cellNumberDescription},
		"blank lines around each board": {fakeGame{computerTurnOrder: "second", renderBoard: func(c [9]string) string {
			return "\n" + newBoardRenderer("%s %s %s", "", "-")(c) + "\n"
		}}, "One player against the computer. Moves are 1 to 9, with 1 at the top left."},
		"computer second": {fakeGame{computerTurnOrder: "second"},
			"One player against the computer. Moves are 1 to 9, with 1 at the top left."},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := checkProgram(t, test.game.run, DefaultRubricName, Hints{})
			if problems := formatUnpassedCriteria(result); problems != "" ||
				result.IOFormatDescription != test.expectedDescription {
				t.Errorf(
					"got %q with problems %q, expected %q with none",
					result.IOFormatDescription,
					problems,
					test.expectedDescription,
				)
			}
		})
	}
}

func TestEachBugFailsItsCriterionWithTheShortestInput(t *testing.T) {
	for bug, expected := range map[string]string{
		"overwrites":              "rejects-occupied (2,2)",
		"index wraps":             "rejects-out-of-range (0)",
		"letter crashes":          "rejects-non-numeric (k)",
		"letter floods":           "rejects-non-numeric (k)",
		"letter loops":            "rejects-non-numeric (k)",
		"lost turn":               "alternates-turns (2,2,5)",
		"missing line":            "detects-win (1,3,2,5,4,7)",
		"ninth-move win is a tie": "detects-win (1,2,4,3,6,5,8,9,7)",
		"wrong winner":            "names-winner (1,4,2,5,3)",
		"X always wins":           "names-winner (4,1,5,2,7,3)",
		"no tie":                  "detects-tie (1,3,2,4,5,8,6,9,7)",
		"plays on":                "ends-game (1,4,2,5,3,6)",
		"board is kept":           "play-again (1,4,2,5,3,Y)",
		"wrong cell":              "places-mark (7,1,8,2,9)",
	} {
		t.Run(bug, func(t *testing.T) {
			t.Parallel()
			result := checkProgram(t, fakeGame{injectedBug: bug, offersPlayAgain: true}.run, DefaultRubricName, Hints{})
			if problems := formatUnpassedCriteria(
				result,
			); !strings.HasPrefix(problems, expected) ||
				len(result.ListCriteria(StatusFail)) != 1 {
				t.Errorf("got %q, expected only the failure %q", problems, expected)
			}
		})
	}
}

func TestFalseWinIsReducedToThreeCells(t *testing.T) {
	result := checkProgram(t, fakeGame{injectedBug: "false line"}.run, DefaultRubricName, Hints{})
	if problems := formatUnpassedCriteria(result); !strings.HasPrefix(problems, "detects-win (2,1,6,3,8)") {
		t.Errorf("got %q, expected detects-win to fail in five moves", problems)
	}
}

func TestBugsAgainstComputer(t *testing.T) {
	for bug, expected := range map[string]CriterionID{
		"computer overwrites": ComputerMovesLegally, "lost turn": AlternatesTurns, "wrong winner": NamesWinner,
		"no tie": DetectsTie, "overwrites": RejectsOccupied,
	} {
		t.Run(bug, func(t *testing.T) {
			t.Parallel()
			result := checkProgram(t, fakeGame{injectedBug: bug, computerTurnOrder: "second"}.run, DefaultRubricName,
				Hints{})
			if failures := result.ListCriteria(StatusFail); len(failures) != 1 || failures[0].ID != expected {
				t.Errorf("got %q, expected only %s to fail", formatUnpassedCriteria(result), expected)
			}
		})
	}
}

func TestPhrasesAreLearnedInAnUnknownLanguage(t *testing.T) {
	game := fakeGame{winFormat: "%s voitti!", tieText: "Tasapeli.", injectedBug: "ninth-move win is a tie"}
	result := checkProgram(t, game.run, DefaultRubricName, Hints{})
	if c := findCriterion(result, DetectsWin); c.Summary != "a win on the ninth move is announced as a tie" ||
		!strings.HasSuffix(c.Transcript, "Tasapeli.\n") || *result.GradePercent() != 77.8 {
		t.Errorf("got %+v with the grade %v, expected the ninth-move failure and 77.8", c, *result.GradePercent())
	}
}

func TestComputerFirstRubric(t *testing.T) {
	for isRandom, expected := range map[bool]Status{true: StatusPass, false: StatusFail} {
		synctest.Test(t, func(t *testing.T) { // The test of computer-varies waits for the clock to change.
			game := fakeGame{
				computerTurnOrder: "first",
				hasRandomComputer: isRandom,
				offersPlayAgain:   true,
				renderBoard:       newBoardRenderer("%s %s %s", "", "-"),
			}
			result := checkProgram(t, game.run, "computer-first", Hints{})
			failures := slices.DeleteFunc(
				result.ListCriteria(StatusFail),
				func(c CriterionResult) bool { return c.ID == ComputerVaries },
			)
			if result.Err != nil || len(failures) > 0 || findCriterion(result, ComputerVaries).Status != expected {
				t.Errorf(
					"random %v: got %q, expected computer-varies to %s and no other failure",
					isRandom,
					formatUnpassedCriteria(result),
					expected,
				)
			}
		})
	}
}

func TestRubricsGradeOnlyTheirOwnCriteria(t *testing.T) {
	for _, test := range []struct{ rubricName, bug, expected string }{
		{"two-players", "exits after two moves", ""},
		{"two-players", "letter crashes", ""},
		{"two-players", "one symbol", "alternates-turns (5,6)"},
		{"console-lab", "one symbol", "repeats-board (2,10) exit-command (exit)"},
		{"full-game", "exits after two moves", "detects-win (1,4) names-winner? detects-tie? ends-game?"},
	} {
		result := checkProgram(t, fakeGame{injectedBug: test.bug}.run, test.rubricName, Hints{})
		if problems := formatUnpassedCriteria(result); problems != test.expected {
			t.Errorf("%s, %s: got %q, expected %q", test.rubricName, test.bug, problems, test.expected)
		}
	}
}

func TestFailureThatDoesNotRecurIsUndetermined(t *testing.T) {
	var hasCrashed atomic.Bool
	game := fakeGame{readMove: func(t *fakeTerminal, symbol string) (int, error) {
		cell, err := newCellNumberReader(1)(t, symbol)
		if err != nil && !hasCrashed.Swap(true) {
			t.suspendInState(runner.StateCrashed)
		}
		return cell, err
	}}
	result := checkProgram(t, game.run, DefaultRubricName, Hints{})
	if problems := formatUnpassedCriteria(result); problems != "rejects-non-numeric?" || *result.GradePercent() != 100 {
		t.Errorf("got %q, expected only rejects-non-numeric to be undetermined, at no cost", problems)
	}
}

func TestDocumentedCommandIsNotInvalidInput(t *testing.T) {
	game := fakeGame{readMove: func(t *fakeTerminal, _ string) (int, error) {
		number, err := strconv.Atoi(t.promptForInput("Your move (1-9, or 0 to quit): "))
		if err == nil && number == 0 {
			t.suspendInState(runner.StateExited)
		}
		return number - 1, err
	}}
	if problems := formatUnpassedCriteria(checkProgram(t, game.run, DefaultRubricName, Hints{})); problems != "" {
		t.Errorf("got %q, expected no problem", problems)
	}
}

func TestHintsMakeUnrecognizedProgramGradable(t *testing.T) {
	moves := strings.Fields("nw n ne w c e sw s se")
	game := fakeGame{
		winFormat: "%s zork", tieText: "X blorb",
		runSetupPrompts: func(t *fakeTerminal, _ *[2]string) bool { return t.promptForInput("Password: ") == "open" },
		readMove: func(t *fakeTerminal, _ string) (int, error) {
			return slices.Index(moves, t.promptForInput("Where? ")), nil
		},
	}
	if result := checkProgram(
		t,
		game.run,
		DefaultRubricName,
		Hints{},
	); result.Err == nil ||
		result.GradePercent() != nil ||
		!strings.Contains(result.Transcript, "Password:") {
		t.Errorf("without hints: got %+v, expected no grade, and the transcript", result)
	}
	hints := Hints{Answers: []string{"open"}, Moves: moves, WinPhrases: []string{"blorb"}, TiePhrases: []string{"zork"}}
	if problems := formatUnpassedCriteria(
		checkProgram(t, game.run, DefaultRubricName, hints),
	); !strings.HasPrefix(
		problems,
		"detects-win (open,nw,",
	) {
		t.Errorf("with the phrases swapped: got %q, expected detects-win to fail", problems)
	}
	hints.WinPhrases, hints.TiePhrases = hints.TiePhrases, hints.WinPhrases
	if problems := formatUnpassedCriteria(
		checkProgram(t, game.run, DefaultRubricName, hints),
	); problems != "rejects-out-of-range?" {
		t.Errorf("with hints: got %q, expected only rejects-out-of-range to be undetermined", problems)
	}
}

func TestCellNamesAreReadFromLegend(t *testing.T) {
	const legend = "nw | n | ne\nw | c | e\nsw | s | se\n"
	game := fakeGame{readMove: func(t *fakeTerminal, _ string) (int, error) {
		return slices.Index(strings.Fields(strings.ReplaceAll(legend, "|", "")), t.promptForInput(legend+"Move: ")), nil
	}, renderBoard: newBoardRenderer("[%s][%s][%s]", "", " ")}
	result := checkProgram(t, game.run, DefaultRubricName, Hints{})
	if problems := formatUnpassedCriteria(result); problems != "rejects-out-of-range?" {
		t.Errorf("got %q, expected only rejects-out-of-range to be undetermined", problems)
	}
}

func TestLargerBoardIsUngraded(t *testing.T) {
	for _, rowFormat := range []string{"%d %s %s %s . .\n", "%d | %s | %s | %s | . | . |\n"} {
		game := fakeGame{readMove: newCoordinatePairReader("Row and column: ", "%d %d", 1),
			renderBoard: func(c [9]string) (screen string) {
				cells := append(c[:], make([]string, 6)...)
				for row := range 5 {
					screen += fmt.Sprintf(rowFormat, row+1,
						cmp.Or(cells[3*row], "."), cmp.Or(cells[3*row+1], "."), cmp.Or(cells[3*row+2], "."))
				}
				return screen
			}}
		if result := checkProgram(t, game.run, DefaultRubricName, Hints{}); result.Err == nil {
			t.Errorf("%q: got the grade %v, expected none", rowFormat, *result.GradePercent())
		}
	}
}

func TestStartErrorIsUngraded(t *testing.T) {
	rubric, _ := LoadRubric(DefaultRubricName)
	expected := errors.New("the disk is full")
	var startCount atomic.Int64
	result := Check(t.Context(), func(ctx context.Context) (Terminal, error) {
		if startCount.Add(1) > 10 {
			return nil, expected
		}
		return newFakeStartFunc(fakeGame{}.run)(ctx)
	}, rubric, Hints{})
	if !errors.Is(result.Err, expected) || result.Criteria != nil {
		t.Errorf("got %+v, expected only the error %q", result, expected)
	}
}

func TestClassify(t *testing.T) {
	for name, test := range map[string]struct {
		program  func(*fakeTerminal)
		expected Classification
	}{
		"game":       {fakeGame{}.run, ProbableGame},
		"silent bot": {func(t *fakeTerminal) { t.promptForInput("") }, NoPrompt},
		"bot with a prompt": {func(t *fakeTerminal) {
			t.promptForInput("Tic-tac-toe player ready: ")
			t.promptForInput("9\nPosition: ")
		}, FollowsBotProtocol},
		"unknown prompt": {func(t *fakeTerminal) { t.promptForInput("Siirto: ") }, PossibleGame},
	} {
		if classification := Classify(t.Context(), newFakeStartFunc(test.program)); classification != test.expected {
			t.Errorf("%s: got %d, expected %d", name, classification, test.expected)
		}
	}
}
