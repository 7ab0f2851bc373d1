package gomocup

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/swap2"
)

// newSwap2Request returns the request for the step of swap2 after marks, on 15x15.
func newSwap2Request(marks ...game.Cell) opponent.Request {
	opening := swap2.New(game.X)
	if len(marks) > swap2.FirstChoicePly {
		opening.FirstChoice = swap2.PlaceTwo
	}
	p := gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), marks...)
	return opponent.Request{Position: p, Swap2: opening}
}

func TestClientConvertsSwap2Answers(t *testing.T) {
	t.Parallel()
	threeMarks, fiveMarks := []game.Cell{1, 2, 3}, []game.Cell{1, 2, 3, 4, 5}
	for _, test := range []struct {
		marks            []game.Cell
		answer, expected string
	}{
		{nil, "0,1 1, 1  2,1", "{ [16 17 18]} <nil>"},
		{threeMarks, "swap", "{take x []} <nil>"},
		{threeMarks, "0,1", "{take o []} <nil>"},
		{threeMarks, "0,1 1,1", "{place [16 17]} <nil>"},
		{fiveMarks, "SWAP", "{take x []} <nil>"},
		{fiveMarks[:4], "SWAP", "{ ["}, // The fifth mark is requested as a move.
		{nil, "SWAP", "which takes three cells"},
		{fiveMarks, "0,1 1,1", "which takes SWAP or one cell"},
		{threeMarks, "0,1 0,1", "0,1 is not a free cell"},
		{threeMarks, "UNKNOWN", "can't play swap2"},
		{threeMarks, "ERROR", "can't play swap2"},
	} {
		client := newFakeClient(swap2AnswerPrefix+test.answer, time.Millisecond, io.Discard)
		got := fmt.Sprint(client.Respond(t.Context(), newSwap2Request(test.marks...)))
		if client.Close(); !strings.Contains(got, test.expected) {
			t.Errorf("%v, answered with %q: got %q, expected %q", test.marks, test.answer, got, test.expected)
		}
	}
}

func TestClientReturnsMoveThatTookSideWithoutQuery(t *testing.T) {
	var commandLog strings.Builder
	client := newFakeClient(swap2AnswerPrefix+"7,7", time.Millisecond, &commandLog)
	request := newSwap2Request(1, 2, 3)
	choice, choiceErr := client.Respond(t.Context(), request)
	request.Swap2.FirstChoice = choice.Choice
	move, moveErr := client.Respond(t.Context(), request)
	client.Close()
	if got := fmt.Sprint(move.Cells, choiceErr, moveErr); got != "[113] <nil> <nil>" {
		t.Errorf("got %s, expected the cell 113", got)
	}
	if expected := "INFO rule 0\nEND\n"; !strings.HasSuffix(commandLog.String(), expected) {
		t.Errorf("got the commands %q, expected them to end with %q", commandLog.String(), expected)
	}
}

func TestClientAddsOwnersOnlyIfEngineRejectsStones(t *testing.T) {
	for behavior, expected := range map[string]string{
		"conforming":            "SWAP2BOARD\n2,0\n1,0\n0,0\nDONE\n",
		"needs owners in swap2": "SWAP2BOARD\n2,0,2\n1,0,1\n0,0,2\nDONE\n",
	} {
		var commandLog strings.Builder
		client := newFakeClient(behavior, time.Millisecond, &commandLog)
		response, err := client.Respond(t.Context(), newSwap2Request(1, 2, 3))
		if client.Close(); err != nil || response.Choice == "" || !strings.Contains(commandLog.String(), expected) {
			t.Errorf("%s: got %+v (%v) after %q, expected a choice after %q",
				behavior, response, err, commandLog.String(), expected)
		}
	}
}

func TestClientSendsWholeBoardAfterItsProposal(t *testing.T) {
	var commandLog strings.Builder
	client := newFakeClient(swap2AnswerPrefix+"0,0 1,0 2,0", time.Millisecond, &commandLog)
	request := newSwap2Request()
	proposal, err := client.Respond(t.Context(), request)
	if err == nil {
		_, err = client.NextMove(t.Context(), gametest.PlayMoves(request.Position, append(proposal.Cells, 113)...))
	}
	if client.Close(); err != nil || !regexp.MustCompile(`(?s)RESTART\n.*\nBOARD\n`).MatchString(commandLog.String()) {
		t.Errorf("got the commands %q (%v), expected RESTART and BOARD", commandLog.String(), err)
	}
}

func TestServerKeepsItsSideAfterSwap2Answer(t *testing.T) {
	for _, test := range []struct{ name, commands, expected string }{
		// The stones on row 4 give their side a large advantage.
		{"swaps", "SWAP2BOARD|3,4|0,0|4,4|8,8|5,4|DONE|INFO timeout_turn 30000|TURN 0,8",
			`OK\nSWAP\n(MESSAGE .*\n)*.*score win.*\n[26],4\n`},
		{"stays", "SWAP2BOARD|0,0|3,4|8,8|4,4|0,8|DONE", `OK\n(MESSAGE .*\n)+\d,\d\n`},
	} {
		got := runServerWithMessages(t, "START 9|INFO timeout_turn 300|"+test.commands)
		if !regexp.MustCompile("^" + test.expected + "$").MatchString(got) {
			t.Errorf("%s: got %q, expected %q", test.name, got, test.expected)
		}
	}
}
