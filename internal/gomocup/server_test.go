package gomocup

import (
	"math"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/player"
)

const boardWithFourToBlock = "BOARD|1,2,2|2,2,2|3,2,2|4,2,2|0,2,1|DONE|"

// boardWithOverline is a position in which the server makes six in a row by playing 2,0, and blocks a five by playing
// 4,5.
const boardWithOverline = "BOARD|0,0,1|1,0,1|3,0,1|4,0,1|5,0,1|0,5,2|1,5,2|2,5,2|3,5,2|8,8,2|DONE"

// transcripts pairs a client's input with a regular expression for the server's whole output. A bar separates lines.
var transcripts = [][2]string{
	{"ABOUT|END|ABOUT", `name="tictactoe", version="[\d.]+", author="[^"]+"`},
	{"START 20|BEGIN", `OK\|(9|10),(9|10)`},
	{"\ufeffstart  15\r||" + strings.ToLower(boardWithFourToBlock), `OK\|5,2`},
	{"RECTSTART 7,4|" + boardWithFourToBlock + "TAKEBACK 5,2|TURN 5,2", `OK\|5,2\|OK\|ERROR the game is over`},
	{"START 9|" + boardWithFourToBlock + "RESTART|TURN 1,2|TURN 1,2", `OK\|5,2\|OK\|\d,\d\|ERROR .*taken`},
	{"START 9|TURN 1,2|" + boardWithFourToBlock, `OK\|\d,\d\|5,2`},
	{"START 4|BEGIN|START 21|RESTART",
		`ERROR unsupported size.*\|ERROR .*START\|ERROR unsupported size.*\|ERROR .*START`},
	{"START 9|TURN 9,0|TURN x|TAKEBACK 0,0", `OK\|ERROR .*off the board\|ERROR .*not a cell\|ERROR .*no stone.*`},
	{"START 9|BOARD|1,1,3|2,2,1|DONE|X", `OK\|ERROR "1,1,3"[^|]*\|UNKNOWN [^|]*`},
	{"START 15|SWAP2BOARD|DONE", `OK\|\d+,\d+ \d+,\d+ \d+,\d+`},
	{"SWAP2BOARD|DONE|START 9|SWAP2BOARD|1,1|DONE|SWAP2BOARD|1,1|2,2|1,1|DONE|SWAP2BOARD|1,1|2,2|9,1|DONE",
		`ERROR .*START\|OK\|ERROR .*0, 3 or 5 stones\|ERROR .*taken\|ERROR .*off the board`},
	{"START 9|INFO rule 1|BEGIN|INFO rule 4|BEGIN|INFO rule 0|INFO colour blue|BEGIN",
		`OK\|4,4\|ERROR .*renju.*\|\d,\d`},
	{"INFO rule 1|start 9 9|" + boardWithOverline, `OK\|4,5`},
	{"START 9|INFO rule 0|" + boardWithOverline, `OK\|2,0`},
	{"START 9|INFO max_memory 1000|BEGIN", `OK\|ERROR max_memory is 1000 bytes.*`},
}

const messagePattern = `MESSAGE depth (\d+) score (0\.\d\d|win|draw|loss) nodes (\d+) line (\d+,\d+)( \d+,\d+)*\n`

// runServer returns the server's output without the well-formed MESSAGE lines.
func runServer(t *testing.T, input string) string {
	return regexp.MustCompile("(?m)^"+messagePattern).ReplaceAllString(runServerWithMessages(t, input), "")
}

func runServerWithMessages(t *testing.T, input string) string {
	defer debug.SetMemoryLimit(math.MaxInt64)
	var out strings.Builder
	err := Serve(t.Context(), strings.NewReader("INFO timeout_turn 0\n"+strings.ReplaceAll(input, "|", "\n")), &out)
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestServeTranscripts(t *testing.T) {
	for _, transcript := range transcripts {
		input, expected := transcript[0], transcript[1]
		got := strings.ReplaceAll(strings.TrimSpace(runServer(t, input)), "\n", "|")
		if !regexp.MustCompile("^" + expected + "$").MatchString(got) {
			t.Errorf("%q: got %q, expected %q", input, got, expected)
		}
	}
}

func TestLastMessageDescribesMove(t *testing.T) {
	for input, expectedScore := range map[string]string{
		"START 9|" + boardWithOverline:                                 "win",
		"START 9|BOARD|1,2,2|2,2,2|3,2,2|4,2,2|DONE":                   "loss",
		"START 5|INFO timeout_turn 30000|BEGIN":                        "draw",
		"START 20|INFO timeout_turn 300|BOARD|9,9,1|9,10,2|8,8,2|DONE": "0.",
	} {
		output := runServerWithMessages(t, input)
		fields := regexp.MustCompile(`^OK\n(?:` + messagePattern + `)+(\d+,\d+)\n$`).FindStringSubmatch(output)
		if fields == nil || !strings.HasPrefix(fields[2], expectedScore) || fields[4] != fields[6] {
			t.Errorf("%q: got %q, expected a message with the score %s and the move", input, output, expectedScore)
		}
	}
}

func TestMessagesAreRateLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		messages := messageWriter{out: &out, shape: game.Sized(15, 15), lastWriteTime: time.Now()}
		for depth := 1; depth <= 5; depth++ {
			time.Sleep(minMessageInterval / 2)
			messages.reportProgress(
				player.SearchInfo{Depth: depth, EstimatedScore: 0.6, Nodes: 7, Line: []game.Cell{2, 16}})
		}
		messages.flush()
		messages.flush()
		const suffix = " score 0.60 nodes 7 line 1,0 0,1\n"
		expected := "MESSAGE depth 2" + suffix + "MESSAGE depth 4" + suffix + "MESSAGE depth 5" + suffix
		if out.String() != expected {
			t.Errorf("got %q, expected %q", out.String(), expected)
		}
	})
}

// computeTurnTimeLimit returns the longest search that l allows in a quiet position.
func computeTurnTimeLimit(l searchLimits) time.Duration {
	p := gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 1)
	return opponent.Request{Position: p, Clock: l.matchClock()}.TimeLimit(l.computeMoveTime())
}

func TestMoveTimeRespectsLimits(t *testing.T) {
	for infoCommands, maxMoveTime := range map[string]time.Duration{
		"TIMEOUT_TURN 100": 100 * time.Millisecond,
		"TIMEOUT_TURN 30000|TIMEOUT_MATCH 0|TIME_LEFT 2147483647": 30 * time.Second,
		"TIMEOUT_TURN 30000|TIMEOUT_MATCH 20000":                  2200 * time.Millisecond,
		"TIMEOUT_MATCH 900000|TIME_LEFT 2000":                     25 * time.Millisecond,
		"TIME_LEFT -5":                                            0,
	} {
		l := searchLimits{turnTimeout: defaultTurnTimeout}
		for info := range strings.SplitSeq(infoCommands, "|") {
			l.applyInfo(info)
		}
		if got := computeTurnTimeLimit(l); got > maxMoveTime*999/1000 || got < maxMoveTime*3/4 {
			t.Errorf("%s: got a move time of %v, expected just under %v", infoCommands, got, maxMoveTime)
		}
	}
}

func TestTimeLeftBeforeStartIsKept(t *testing.T) {
	l := searchLimits{turnTimeout: time.Minute}
	l.applyInfo("TIME_LEFT 2000")
	if l.resetMatchClock(); computeTurnTimeLimit(l) > time.Second/2 {
		t.Errorf("got a move time of %v, expected at most 500ms", computeTurnTimeLimit(l))
	}
}

func TestEndCancelsSearch(t *testing.T) {
	if got := runServer(t, "START 20|INFO timeout_turn 30000|BOARD|9,9,1|9,10,2|DONE|END"); got != "OK\n" {
		t.Errorf("got %q, expected only OK", got)
	}
}

func TestSearchTimeIsDeductedFromMatchClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := searchLimits{turnTimeout: time.Minute}
		l.applyInfo("TIMEOUT_MATCH 20000")
		stopClock, err := l.apply(new(player.Master))
		time.Sleep(18 * time.Second)
		if stopClock(); err != nil || computeTurnTimeLimit(l) > time.Second/2 {
			t.Errorf("with 2 s left, got a move time of %v (%v), expected at most 500ms", computeTurnTimeLimit(l), err)
		}
	})
}

func FuzzServe(f *testing.F) {
	for _, transcript := range transcripts {
		f.Add(transcript[0])
	}
	f.Fuzz(func(t *testing.T, input string) {
		if strings.Contains(strings.ToUpper(input), "TIMEOUT_TURN") {
			t.Skip("an arbitrary turn timeout could run for days")
		}
		got := runServer(t, input)
		if text.Sanitize(got) != got ||
			!regexp.MustCompile(`^((OK|ERROR .+|UNKNOWN .+|name=.+|SWAP|\d+,\d+( \d+,\d+)*)\n)*$`).MatchString(got) {
			t.Errorf("%q gave the invalid output %q", input, got)
		}
	})
}

func TestStartResetsMatchClock(t *testing.T) {
	var s server
	s.limits.applyInfo("TIMEOUT_MATCH 20000")
	s.limits.timeLeft = 5 * time.Millisecond // Simulate the match clock at the end of a previous game.
	if err := s.startGame("15"); err != nil || s.limits.timeLeft != 20*time.Second {
		t.Errorf("got %v left and error %v, expected 20s", s.limits.timeLeft, err)
	}
}
