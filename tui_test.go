//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestTUIKeyboardGame(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, "tictactoe tui --opponent human --marks A,B")
	term.waitForText("Player one (A), it's your turn.", "q quit")
	term.sendKeys(keyEnter, "Player two (B)")
	term.sendKeys(" ", "That space is already taken!")
	term.sendKeys("k ", "Player one (A)")
	term.sendKeys("v", "W3")
	term.sendKeys("vt", "Play ")
	term.sendKeys("13"+keyDown+"j"+keyEnter, "Player one (A) wins!", "*     A     *", "player one             1")
	term.sendKeys("e", "Move 2 of 5: B plays 2", "turned a draw")
	term.sendKeys(keyRight, "Move 3 of 5", "can force a", "^")
	term.sendKeys("eu", "Taken back.", "player one             0")
	term.sendKeys("r", "wins!")
	term.sendKeys("?", "arrows, hjkl", "the winning line")
	term.sendKeys(" n", "│      5      │")
	term.sendKeys("q")
	term.expectExit(0)
}

func TestTUIReviewAndRetry(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, "tictactoe tui --moves 1,5,9,3,7,4,8")
	term.waitForText("Player one (X) wins!", "player two", "Press a to try")
	term.sendKeys("e", "Move 4 of 7")
	term.sendKeys("p", "How X wins, move 1 of 3", "X's 7 blocks O's diagonal")
	term.sendKeys(keyRight, "move 2 of 3", "O's 4")
	term.sendKeys(keyLeft+keyLeft, "Move 4 of 7")
	term.sendKeys("b", "The better line, move 1", "O's 2")
	term.sendKeys("a", "Try again: O to move", "At move 4")
	term.sendKeys("7", "No. O's 7 turned")
	term.sendKeys("t", "An edge")
	term.sendKeys("6", "Yes, 6 holds")
	term.sendKeys("n", "That side made no")
	term.sendKeys("p", "Player one (X), it's your turn.", "Esc leads back")
	term.sendKeys("4786", "already taken")
	term.sendKeys("23", "The game is a tie.", "player one             1", "ties                   0")
	term.sendKeys(keyEscape, "Move 4 of 7")
	term.sendKeys("e", "Player one (X) wins!", "player one             1")
}

func TestTUIResumesMainLineAfterRetry(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	term := startTerminalIn(t, directory, "tictactoe tui --opponent human")
	term.sendKeys("14253a", "Try again")
	term.sendKeys("p9", "Esc leads back")
	term.sendKeys("q")
	term.expectExit(0)
	startTerminalIn(t, directory, "tictactoe tui").waitForText("Player one (X) wins!", "player one             1")
}

func TestTUIMouseGameWithWideMarks(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, "NO_COLOR=1 tictactoe tui --opponent human --size 19 --marks 字,🐱")
	x, _ := term.findText("o  p  q  r  s")
	_, y := term.findText(" 1 ·")
	for i := range 4 {
		term.sendClick(x+3*i, y, "Player two (🐱)")
		term.sendClick(x+3*i+1, y-1, "Player one (字)")
	}
	term.sendClick(x+12, y, "Player one (字) wins!", "· *字*字*字*字*字*", "·  🐱 🐱 🐱 🐱 ·")
	term.sendKeys(keyCtrlC)
	if term.expectExit(0); regexp.MustCompile(`\[[0-9;]*38;5`).MatchString(term.rawOutput()) {
		t.Error("got color sequences, expected none with NO_COLOR=1")
	}
}

func TestTUIResize(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, "tictactoe tui --opponent human")
	term.sendKeys("1", "▀█▄ ▄█▀")
	term.resizeWindow(20, 6)
	term.waitForText("too")
	term.resizeWindow(40, 20)
	term.waitForText("│[ X ]│  2  │  3  │")
	x, y := term.findText("│  9")
	term.sendClick(x+2, y, "[ O ]")
	term.resizeWindow(120, 40)
	term.waitForText("▀██▄   ▄██▀")
	term.sendSignal(syscall.SIGTERM)
	term.expectExit(0)
}

func TestTUIUndoDuringSearch(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, "tictactoe tui --opponent perfect --size 19 --time 1h --marks X,O")
	for range 5 {
		term.sendKeys(keyEnter, "is thinking")
		term.sendKeys("u", "Your turn", "Taken back.")
	}
	board := term.screenText()
	if strings.Contains(board, "· O") || strings.Contains(board, "(O)") || strings.Contains(board, "[X]") {
		t.Errorf("got a mark after undo, expected an empty board:\n%s", board)
	}
	term.sendKeys(keyEnter, "is thinking")
	term.sendKeys("o"+keyLeft+keyEnter, "The computer plays", "(level 9)")
	term.sendKeys("q")
	term.expectExit(0)
}

func TestTUISettingsPage(t *testing.T) {
	t.Parallel()
	const keypadEnter = "\x1bOM"
	term := startTerminal(t, "tictactoe tui --opponent human")
	term.sendKeys("5o"+keyUp+keyUp+"5", "empty cell")
	term.sendKeys("q"+strings.Repeat(keyUp, 8)+keyLeft, "five in a row", "This starts a new game.")
	term.sendKeys(keyDown+keyRight+keypadEnter, "16x15, 5 in a row", "Player one (q)", "Undo brings back")
	term.sendKeys("u", "3x3, 3 in a row", "Player two (O)", "Brought back.")
	term.sendKeys("q")
	term.expectExit(0)
}

func TestTUIComputerWinUpdatesScore(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, "tictactoe tui --opponent human")
	term.sendKeys("14259o"+keyLeft+keyLeft+keyEnter, "Player two (O) wins! The computer won.")
	term.sendKeys(keyEnter, "Your turn", "computer (perfect)     1")
}

func TestTUIAutoLevelPersistsAcrossRuns(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	writeAlmostWonAutoGame(t, directory)
	term := startTerminalIn(t, directory, "tictactoe tui --load almost-won.json")
	term.sendKeys("3", "(auto at 3)", "goes up to level")
	term.sendKeys(keyEnter + "q")
	term.expectExit(0)
	startTerminalIn(t, directory, "tictactoe tui").waitForText("(auto at 4)")
}

// The program is a session leader here, as under tmux. No shell could send SIGCONT, so Ctrl-Z must not leave it
// suspended.
func TestTUICtrlZWithoutJobControl(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, "tictactoe tui --opponent human")
	term.sendKeys(keyCtrlZ)
	term.waitUntil("the alternate screen to be entered again", func() bool {
		return strings.Count(term.rawOutput(), ansi.SetModeAltScreenSaveCursor) > 1
	})
	term.sendKeys("5", "Player two")
	term.sendKeys(keyCtrlC)
	term.expectExit(0)
}

func TestConsoleColorFollowsEnvironment(t *testing.T) {
	t.Parallel()
	for variable, expectColor := range map[string]bool{"": true, "NO_COLOR=yes": false, "TERM=dumb": false} {
		term := startTerminal(t, variable+" tictactoe")
		term.sendKeys("5"+keyEnter, "The computer plays")
		term.sendKeys(keyCtrlD, "Goodbye!")
		if term.expectExit(0); strings.Contains(term.rawOutput(), "\x1b") != expectColor {
			t.Errorf("environment %q: got %q, expected color: %t", variable, term.rawOutput(), expectColor)
		}
	}
}

func TestLongCommandsShowProgressAndStopOnCtrlC(t *testing.T) {
	t.Parallel()
	for command, expected := range map[string]struct{ progress, summary string }{
		"solve --size 19 --time 0":                  {"Searching", "unknown"},
		"analyze --size 19 --time 0":                {"Searching", "estimated % of the points"},
		"match perfect perfect --size 19 --time 1h": {"Played 0 of 100", "in all"},
		"check --json --bot-time 1h -- sleep 3600":  {"Checking", `"verdict":"interrupted"`},
	} {
		term := startTerminal(t, "tictactoe "+command)
		term.waitForText(expected.progress)
		term.sendKeys(keyCtrlC, expected.summary, "interrupted")
		term.expectExit(1)
	}
}

func TestTUIRetriesBotAfterIllegalMove(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	script := filepath.Join(directory, "bot.sh")
	writeBot := func(move string) {
		if err := os.WriteFile(script, []byte("while read p; do echo "+move+"; done"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	writeBot("5")
	term := startTerminalIn(t, directory, "tictactoe tui --opponent", "sh bot.sh")
	term.sendKeys("5", "The bot made no move", "answered 5")
	writeBot("1")
	term.sendKeys(keyEnter, "The computer plays 1", "(sh bot.sh)")
	term.sendKeys("q")
	term.expectExit(0)
}

func TestTUIAnalysisOnLargeBoard(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, "tictactoe tui --opponent human --size 20 --time 200ms --moves h8i9")
	x, y := term.findText("a b c d")
	term.sendKeys("v", "estimated")
	if newX, newY := term.findText("a b c d"); newX != x || newY != y {
		t.Errorf("got the board at %d,%d, expected it to stay at %d,%d:\n%s", newX, newY, x, y, term.screenText())
	}
	term = startTerminal(t, "tictactoe tui --opponent human --size 15 --time 5s --moves h8a1i8o1j9a15j10o15")
	term.sendKeys("t", "Play ", "The numbers show", " 1", " 5")
}

func TestCtrlCDuringBotMoveIsNotBotFault(t *testing.T) {
	t.Parallel()
	term := startTerminalIn(t, t.TempDir(), "tictactoe --opponent", "sleep 3600")
	term.sendKeys("5"+keyEnter, "4  |  X  |  6")
	term.sendKeys(keyCtrlC, "interrupted")
	if term.expectExit(1); strings.Contains(term.screenText(), "made no move") {
		t.Errorf("the interrupt was reported as a bot fault:\n%s", term.screenText())
	}
}
