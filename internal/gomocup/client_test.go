package gomocup

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/gametest/fakebot"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/player"
)

// swap2AnswerPrefix begins a behavior whose remainder is the fake engine's answer to SWAP2BOARD.
const swap2AnswerPrefix = "answers swap2 with "

// answerSwap2Board reads the stones of SWAP2BOARD, and answers as behavior says. It returns false, and reads nothing,
// if behavior leaves that to [Serve].
func answerSwap2Board(behavior string, scanner *bufio.Scanner) bool {
	answer, hasFixedAnswer := strings.CutPrefix(behavior, swap2AnswerPrefix)
	if !hasFixedAnswer && behavior != "needs owners in swap2" {
		return false
	}
	stones := ""
	for scanner.Scan() && scanner.Text() != "DONE" {
		stones += scanner.Text() + "\n"
	}
	if !hasFixedAnswer {
		fmt.Fprint(os.Stderr, "SWAP2BOARD\n", stones, "DONE\n")
		answer = map[bool]string{true: "SWAP", false: "ERROR\nERROR\n1,1 2,2 3,3"}[strings.Count(stones, ",") == 6]
	}
	fmt.Println(answer)
	return true
}

// runFakeEngine wraps [Serve] in a faulty behavior, and echoes each command that it accepts to stderr.
func runFakeEngine(behavior string) {
	commandReader, commandWriter := io.Pipe()
	responseReader, responseWriter := io.Pipe()
	var lastMoveNanos atomic.Int64
	go func() {
		for scanner := bufio.NewScanner(os.Stdin); scanner.Scan(); {
			if scanner.Text() == "SWAP2BOARD" && answerSwap2Board(behavior, scanner) {
				continue
			}
			isDroppingInput := behavior == "drops input after move" &&
				time.Since(time.Unix(0, lastMoveNanos.Load())) < 30*time.Millisecond
			if behavior == "no RESTART" && strings.TrimSpace(scanner.Text()) == "RESTART" {
				fmt.Println("UNKNOWN")
			} else if !isDroppingInput && (behavior != "no ABOUT" || scanner.Text() != "ABOUT") {
				fmt.Fprintln(io.MultiWriter(os.Stderr, commandWriter), scanner.Text())
			}
		}
		_ = commandWriter.Close()
	}()
	go func() { responseWriter.CloseWithError(Serve(context.Background(), commandReader, responseWriter)) }()
	for scanner := bufio.NewScanner(responseReader); scanner.Scan(); {
		answer := scanner.Text()
		if _, err := parseCell(game.Sized(20, 20), answer); err == nil {
			lastMoveNanos.Store(time.Now().UnixNano())
			answer = "MESSAGE 1,1\n\ndebug 2,2\r\n" +
				cmp.Or(map[string]string{"occupied cell": "0,0", "error response": "ERROR no"}[behavior], answer)
		}
		fmt.Println(answer)
	}
}

// TestMain lets the test binary run as the fake engine.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "pbrain-fake" {
		runFakeEngine(os.Args[2])
		os.Exit(0)
	}
	fakebot.Main(m)
}

func newFakeClient(behavior string, moveTime time.Duration, stderr io.Writer) *Client {
	spec := runner.PlayerSpec{Name: behavior, Command: []string{os.Args[0], "pbrain-fake", behavior}}
	return NewClient(spec, runner.Config{MoveTime: moveTime, ResponseTimeout: time.Minute, Stderr: stderr})
}

func TestClientPlaysCompleteGames(t *testing.T) {
	t.Parallel()
	for _, behavior := range []string{"conforming", "drops input after move", "no ABOUT"} {
		client, winCount := newFakeClient(behavior, time.Millisecond, io.Discard), 0
		opponent := player.New(player.Random, 0, gametest.NewRand(1))
		players := map[game.Mark]player.Player{game.X: client, game.O: opponent}
		for _, firstMark := range []game.Mark{game.X, game.O, game.X, game.O} {
			p := game.Start(game.Sized(9, 7), firstMark)
			for !p.Over() {
				cell, err := players[p.Turn()].NextMove(t.Context(), p)
				if err != nil {
					t.Fatalf("%s: %v", behavior, err)
				}
				p = gametest.PlayMoves(p, cell)
			}
			if p.Result() == game.XWins {
				winCount++
			}
		}
		if client.Close(); winCount < 3 {
			t.Errorf("%s won %d games of 4, expected at least 3", behavior, winCount)
		}
	}
}

func TestClientSendsLimitsThenOnlyMoves(t *testing.T) {
	var commandLog strings.Builder
	client := newFakeClient("conforming", 7*time.Millisecond, &commandLog)
	p := gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 2, 16, 33)
	cell, err := client.NextMove(t.Context(), p)
	if err == nil {
		_, err = client.NextMove(t.Context(), gametest.PlayMoves(p, cell, 224))
	}
	client.Close()
	for _, expected := range []string{"START 15\nINFO timeout_turn 7\n", "BOARD\n2,2,2\n0,1,1\n1,0,2\nDONE\n",
		"TURN 13,14\nEND\n"} {
		if err != nil || !strings.Contains(commandLog.String(), expected) {
			t.Errorf("%q lacks %q (%v)", commandLog.String(), expected, err)
		}
	}
}

func TestClientSendsClockBeforeEachMove(t *testing.T) {
	var commandLog strings.Builder
	client := newFakeClient("conforming", 7*time.Millisecond, &commandLog)
	request := opponent.Request{Position: game.Start(game.Shape{Cols: 5, Rows: 5, Connect: 5}, game.X)}
	control := clock.Control{Initial: time.Hour, Increment: time.Second}
	request.Clock = opponent.Clock{Control: control, Remaining: time.Hour}
	response, err := client.Respond(t.Context(), request)
	if err == nil {
		request.Position = gametest.PlayMoves(request.Position, response.Cells...)
		request.Position = gametest.PlayMoves(request.Position, request.Position.Board().EmptyCells()[0])
		request.Clock.Remaining, request.Clock.OverridesMoveTime = 2000*time.Second, true
		_, err = client.Respond(t.Context(), request)
	}
	client.Close()
	// The time that the engine takes to become ready is deducted from time_left.
	expected := `(?s)timeout_turn 7\nINFO timeout_match 3600000\nINFO time_left 35\d{5}\n.*BEGIN\n.*` +
		`timeout_turn 19\d{5}\nINFO timeout_match 3600000\nINFO time_left 19\d{5}\nINFO time_increment 1000\nTURN`
	if err != nil || !regexp.MustCompile(expected).MatchString(commandLog.String()) {
		t.Errorf("got the commands %q (%v), expected %q", commandLog.String(), err, expected)
	}
}

func TestClientRestartsProcessIfRestartIsUnknown(t *testing.T) {
	var commandLog strings.Builder
	client := newFakeClient("no RESTART", time.Millisecond, &commandLog)
	emptyPosition := game.Start(game.Sized(15, 15), game.X)
	firstMove, _ := client.NextMove(t.Context(), emptyPosition)
	secondMove, err := client.NextMove(t.Context(), emptyPosition)
	if client.Close(); err != nil || secondMove != firstMove || strings.Count(commandLog.String(), "START 15") != 2 {
		t.Errorf("got moves %v and %v (%v) for commands %q, expected equal moves and two STARTs",
			firstMove, secondMove, err, commandLog.String())
	}
}

func TestClientReportsEngineFaults(t *testing.T) {
	for behavior, expected := range map[string]string{
		"occupied cell": "not a free cell", "error response": `"ERROR no"`,
	} {
		client := newFakeClient(behavior, 0, io.Discard)
		_, err := client.NextMove(t.Context(), gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 1))
		if client.Close(); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: got %v, expected %q", behavior, err, expected)
		}
	}
}

func TestCheckBoardIgnoresStartupFault(t *testing.T) {
	missingEngine := runner.PlayerSpec{Name: "gone", Command: []string{"pbrain-gone"}}
	config := runner.Config{TempDirectory: t.TempDir()}
	if err := CheckBoard(t.Context(), missingEngine, game.Sized(15, 15), config); err != nil {
		t.Errorf("got %v, expected nil", err)
	}
}
