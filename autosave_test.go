//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/storage"
)

func TestAutosaveResumesAcrossFrontEnds(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	term := startTerminalIn(t, directory, "tictactoe tui --opponent human --marks A,B")
	term.sendKeys("14253"+keyEnter+"q", "")
	term.expectExit(0)

	term = startTerminalIn(t, directory, "tictactoe tui")
	term.waitForText("Player one (A)", "player one             1")
	term.sendKeys("1s", "Saved to tictactoe-1.json")
	term.sendKeys("2345q")
	if term.expectExit(0); strings.Contains(term.screenText(), "Saved") {
		t.Errorf("got \"Saved\", although the file has only 1 of the 5 moves:\n%s", term.screenText())
	}
	term.waitForText("This game (3x3, 5 moves) is autosaved", "--resume")

	term = startTerminalIn(t, directory, "tictactoe")
	term.waitForText("1  |  2  |  3", "You are X")
	term.sendKeys("exit"+keyEnter, "An earlier game (3x3, 5 moves) is autosaved", "Goodbye!")
	term = startTerminalIn(t, directory, "tictactoe --resume")
	term.sendKeys("6"+keyEnter, "B  |  A  |  B")
	term.sendKeys(keyCtrlC)
	term.waitForExit()

	term = startTerminalIn(t, directory, "tictactoe tui")
	term.sendKeys("7s", "Player one (A) wins!", "player one             2")
	term.sendKeys("q", "Saved to tictactoe-2.json. Give that name")
	if term.expectExit(0); strings.Contains(term.screenText(), "--resume") {
		t.Errorf("got a --resume hint, although the game is finished:\n%s", term.screenText())
	}
}

func TestUnwritableAutosaveDirectoryWarnsOnce(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	if err := os.WriteFile(filepath.Join(directory, "tictactoe"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	term := startTerminalIn(t, directory, "tictactoe --opponent human")
	term.sendKeys("1\r2\r3\rsave\rexit\r", "Saved to", "Goodbye!")
	term.expectExit(0)
	if strings.Count(term.rawOutput(), "can't be autosaved") != 1 || strings.Contains(term.rawOutput(), "--resume") {
		t.Errorf("got %q, expected one autosave warning and no --resume hint", term.rawOutput())
	}
}

// The program is killed at a random time after a move is typed. The autosave must hold at least all earlier moves.
func TestKillLosesAtMostOneMove(t *testing.T) {
	t.Parallel()
	frontEnds := []struct{ command, moveSuffix string }{{"tictactoe", keyEnter}, {"tictactoe tui", ""}}
	signals := []syscall.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGHUP}
	rng := gametest.NewRand(1)
	for i := range 24 {
		frontEnd, sig := frontEnds[i%len(frontEnds)], signals[i%len(signals)]
		moves := []game.Cell{1, 2, 3, 5, 4, 6, 8}[:2+rng.IntN(6)]
		killDelay := time.Duration(rng.IntN(3000)) * time.Microsecond
		t.Run(fmt.Sprint(frontEnd.command, " ", sig), func(t *testing.T) {
			t.Parallel()
			directory := t.TempDir()
			term := startTerminalIn(t, directory, frontEnd.command+" --opponent human")
			turnPrompts := []string{"(X), it's", "(O), it's"}
			for ply, cell := range moves {
				term.waitUntil(turnPrompts[ply%2], func() bool {
					screen := term.screenText()
					return strings.LastIndex(screen, turnPrompts[ply%2]) >
						strings.LastIndex(screen, turnPrompts[(ply+1)%2])
				})
				term.sendKeys(fmt.Sprint(cell, frontEnd.moveSuffix))
			}
			time.Sleep(killDelay)
			term.sendSignal(sig)
			term.waitForExit()
			checkAutosaveAfterKill(t, filepath.Join(directory, "tictactoe"), moves)
		})
	}
}

// checkAutosaveAfterKill checks that directory holds one autosave, with all of moves or all but the last, and that the
// next autosave removes any temporary file that the killed process left.
func checkAutosaveAfterKill(t *testing.T, directory string, moves []game.Cell) {
	t.Helper()
	store := storage.Store{AutosaveDirectory: directory}
	s, err := store.Resume()
	requireNoError(t, err)
	if got := s.Moves(); !slices.Equal(got, moves) && !slices.Equal(got, moves[:len(moves)-1]) {
		t.Errorf("got moves %v, expected %v with or without the last", got, moves)
	}
	if autosaves, _ := filepath.Glob(filepath.Join(directory, "*.json")); len(autosaves) != 1 {
		t.Errorf("got autosaves %v, expected exactly one", autosaves)
	}
	store.BeginAutosave(s)
	requireNoError(t, s.Undo()) // Undo changes the game, because Autosave does not write an unchanged one.
	requireNoError(t, store.Autosave(s))
	if temporaryFiles, _ := filepath.Glob(filepath.Join(directory, ".*")); temporaryFiles != nil {
		t.Errorf("got temporary files %v after the next autosave, expected none", temporaryFiles)
	}
}

// writeAlmostWonAutoGame writes almost-won.json: a game against auto at level 3, which the user wins with cell 3.
func writeAlmostWonAutoGame(t *testing.T, directory string) {
	tree, err := gametree.New(game.Start(game.Classic(), game.X)).PlayLine([]game.Cell{1, 4, 2, 5})
	requireNoError(t, err)
	encoded, err := storage.Export(storage.JSON, tree, nil)
	requireNoError(t, err)
	encoded = bytes.Replace(encoded, []byte("human"), []byte("auto"), 1)
	requireNoError(t, os.WriteFile(filepath.Join(directory, "almost-won.json"), encoded, 0o600))
}

func TestAutoStartsAtLevelReachedInEarlierRun(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	writeAlmostWonAutoGame(t, directory)
	term := startTerminalIn(t, directory, "tictactoe --load almost-won.json")
	term.sendKeys("3\rn\r", "goes up to level 4", "Goodbye!")
	term = startTerminalIn(t, directory, "tictactoe --opponent auto --moves 1,4,2,5,3")
	term.sendKeys("y\rexit\r", "(auto at 4)", "stays at level 4", "Goodbye!")
	startTerminalIn(t, directory, "tictactoe tui --opponent auto").waitForText("(auto at 4)")
}

func TestUndoneAndRetriedMovesSurviveExit(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	term := startTerminalIn(t, directory, "tictactoe --opponent human")
	term.sendKeys("1\r2\r5\r9\rretry 2\r5\rplay\r9\r3\rexit\r", "This game (3x3, 4 moves) is autosaved", "Goodbye!")
	term = startTerminalIn(t, directory, "tictactoe --resume")
	term.sendKeys("undo\rundo\rundo\rundo\rexit\r", "This game (3x3, 0 moves)", "Goodbye!")
	term = startTerminalIn(t, directory, "tictactoe --resume")
	term.sendKeys("redo\rredo\r", "X  |  O  |  3")
	term.sendKeys("undo\r5\rredo\rredo\r", "X  |  2  |  O", "7  |  8  |  X")
}

func TestPastGamesAreListedReviewedAndReopened(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	startTerminalIn(t, directory, "tictactoe games").waitForText("no autosaved games")
	term := startTerminalIn(t, directory, "tictactoe --opponent perfect")
	term.sendKeys("1\r2\r4\rreview\ry\r5\rexit\r", "Goodbye!")
	term.expectExit(0)

	startTerminalIn(t, directory, "tictactoe games").waitForText("unfinished", "perfect    lost", "33% of your moves")
	startTerminalIn(t, directory, "tictactoe games --json").waitForText(`{"file":`, `"moveCount":6`)
	startTerminalIn(t, directory, "tictactoe review").waitForText("4. O plays 3")

	term = startTerminalIn(t, directory, "tictactoe tui --opponent human")
	term.sendKeys("g", "Your games: 1 of 2")
	term.sendKeys("\t", "losses", "33% of your moves")
	term.sendKeys("\tj"+keyEnter, "Move 5 of 6")
	term.sendKeys("eg", "Your games: 1 of 2")
	term.sendKeys(keyEnter, "Your turn", "computer (perfect)")
	term.sendKeys("uq", "This game (3x3, 0 moves)")
	if paths, _ := filepath.Glob(filepath.Join(directory, "tictactoe", "*.json")); len(paths) != 2 {
		t.Errorf("got autosaves %v, expected two", paths)
	}
}
