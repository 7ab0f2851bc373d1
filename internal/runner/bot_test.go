package runner

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/gametest/fakebot"
	"example.com/tictactoe/internal/text"
)

func TestMain(m *testing.M) { fakebot.Main(m) }

func fakeBotSpec(behavior string) PlayerSpec {
	return PlayerSpec{Name: behavior, Command: fakebot.Command(behavior)}
}

func newFakeBot(t *testing.T, behavior string, stderr io.Writer) *Bot {
	bot := &Bot{PlayerSpec: fakeBotSpec(behavior), ResponseTimeout: time.Minute, Stderr: stderr}
	bot.TempDirectory = t.TempDir()
	t.Cleanup(bot.Close)
	return bot
}

func TestAnswersTolerateWhitespaceAndBOM(t *testing.T) {
	for _, behavior := range []string{"9", " 9 \r", "\n\n9\n", "\ufeff9", fakebot.ExitsAfterAnswer} {
		bot := newFakeBot(t, behavior, io.Discard)
		for range 3 {
			if c, err := bot.NextMove(t.Context(), gametest.ParsePosition(t, ".../.X./...")); c != 9 || err != nil {
				t.Errorf("%q: got %v and %v, expected cell 9", behavior, c, err)
			}
		}
	}
}

// These cases mostly sleep, so they run concurrently whatever the value of -parallel. They run apart from the parallel
// tests, whose compilers would use up their timeouts.
func TestTimeoutsAndDiagnosis(t *testing.T) {
	var cases sync.WaitGroup
	defer cases.Wait()
	for name, test := range map[string]func(*testing.T){
		"fault message":  testFaultMessageHasPositionAndCause,
		"batch fallback": testQueryBatchFallsBackIfInputIsLost,
		"slow bot":       testSlowBotIsNotDiagnosedAsSilent,
		"blocked stderr": testBlockedStderrDoesNotCountTowardsTimeout,
	} {
		cases.Go(func() { t.Run(name, test) })
	}
}

func testFaultMessageHasPositionAndCause(t *testing.T) {
	var queries sync.WaitGroup
	defer queries.Wait()
	for behavior, expectedCause := range map[string]string{
		"5":                        "answered 5, but that space is already taken. Choose",
		"0":                        "counted from 1",
		"10":                       "the cells go from 1 to 9",
		"1 2":                      `answered "1 2", which is not a cell number. That looks like a row and a column`,
		"(1, 2)":                   "3 * row + column + 1",
		"None":                     "returned nothing",
		"cell 9":                   "no prompt, and debugging to stderr",
		fakebot.PrintsPrompt:       "like a game for people",
		fakebot.UnflushedOutput:    "keeps its answer in a buffer",
		fakebot.ReadsUntilEOF:      "only at the end of its input",
		fakebot.NeverAnswers:       "read on without an answer",
		fakebot.SkipsFirstLine:     "takes its first line for something else",
		fakebot.GomocupEngine:      "begins with pbrain-",
		fakebot.FloodsStderr:       "gave no answer in",
		fakebot.OrphansChild:       "crashed (exit status 4)",
		"\x1b[2J":                  `answered "\x1b[2J"`,
		"9\n8":                     `more than one line: "9", then "8"`,
		strings.Repeat("\n", 500):  "flooded",
		fakebot.FloodsStdout:       "flooded",
		fakebot.Crashes:            `crashed (exit status 3), saying "IndexError: no such cell"`,
		fakebot.ExitsWithoutAnswer: "ended without an answer",
		fakebot.Hangs:              "gave no answer in",
	} {
		bot := newFakeBot(t, behavior, io.Discard)
		switch behavior {
		case fakebot.Hangs, fakebot.FloodsStderr:
			bot.ResponseTimeout = 200 * time.Millisecond
		}
		queries.Go(func() {
			_, err := bot.NextMove(t.Context(), gametest.ParsePosition(t, ".../.X./..."))
			fault, ok := errors.AsType[*Fault](err)
			if !ok || !strings.Contains(err.Error(), expectedCause) ||
				!strings.Contains(fault.Error(), ".../.X./... O 3") {
				t.Errorf("%.20q: got %v, expected %q", behavior, err, expectedCause)
			}
		})
	}
}

func TestWorkspaceWritesAreIsolatedAndDiscarded(t *testing.T) {
	sourceDirectory := t.TempDir()
	writeFiles(t, sourceDirectory, map[string]string{"book": "..."})
	bots := []*Bot{newFakeBot(t, fakebot.AppendsToFile, io.Discard), newFakeBot(t, fakebot.AppendsToFile, io.Discard)}
	for _, bot := range bots {
		bot.program = &program{command: bot.Command, root: sourceDirectory}
	}
	var answers []game.Cell
	for i, botIndex := range []int{0, 0, 1, 0} {
		if i == 3 {
			bots[botIndex].Close()
		}
		cell, _ := bots[botIndex].NextMove(t.Context(), game.Start(game.Classic(), game.X))
		answers = append(answers, cell)
	}
	original, _ := os.ReadFile(filepath.Join(sourceDirectory, "book"))
	if !slices.Equal(answers, []game.Cell{3, 4, 3, 3}) || len(original) != 3 {
		t.Errorf("got answers %v and original file %q, expected [3 4 3 3] and \"...\"", answers, original)
	}
}

func testQueryBatchFallsBackIfInputIsLost(t *testing.T) {
	for behavior, expected := range map[string]int{
		fakebot.FirstEmptyCell: probeBatchSize, fakebot.DiscardsReadAhead: 0, fakebot.ExitsAfterAnswer: 0,
	} {
		bot, p := newFakeBot(t, behavior, io.Discard), game.Start(game.Classic(), game.X)
		_, _ = bot.NextMove(t.Context(), p)
		answers, err := bot.QueryBatch(t.Context(), slices.Repeat([]game.Position{p}, MaxBatchSize))
		_, nextMoveErr := bot.NextMove(t.Context(), p)
		if len(answers) != expected || err != nil || nextMoveErr != nil {
			t.Errorf("%s: got %d answers and errors %v, %v; expected %d answers",
				behavior, len(answers), err, nextMoveErr, expected)
		}
	}
}

func TestStderrIsSanitized(t *testing.T) {
	var stderr strings.Builder
	bot := newFakeBot(t, fakebot.EscapeCodesOnStderr, &stderr)
	_, err := bot.NextMove(t.Context(), gametest.ParsePosition(t, ".../.X./..."))
	if bot.Close(); err != nil || stderr.String() != "\ufffd[2Jthinking\n" {
		t.Errorf("got stderr %q and error %v, expected the escape character replaced", stderr.String(), err)
	}
}

func TestStderrLinesAreLabelled(t *testing.T) {
	var stderr strings.Builder
	bot := newFakeBot(t, fakebot.Crashes, &stderr)
	bot.Name, bot.LabelStderr = "ana\x1b", true
	_, _ = bot.NextMove(t.Context(), game.Start(game.Classic(), game.X))
	if expected := "ana\ufffd: IndexError: no such cell\nana\ufffd:   at choose\n"; stderr.String() != expected {
		t.Errorf("got %q, expected %q", stderr.String(), expected)
	}

	stderr.Reset()
	labeler := newLineLabeler(&stderr, "ben")
	for _, fragment := range []string{"a", "b\nc"} {
		_, _ = labeler.Write([]byte(fragment))
	}
	beforeFlush := stderr.String()
	if labeler.flush(); beforeFlush != "ben: ab\n" || stderr.String() != "ben: ab\nben: c\n" {
		t.Errorf("got %q and then %q, expected only whole lines", beforeFlush, stderr.String())
	}
}

func TestAdviceForZeroBasedCells(t *testing.T) {
	bot := newFakeBot(t, fakebot.ZeroBasedCell, io.Discard)
	_, err := bot.NextMove(t.Context(), gametest.ParsePosition(t, ".../.../.X."))
	if err == nil || !strings.Contains(err.Error(), "add 1") {
		t.Errorf("got %v, expected the advice to add 1", err)
	}
}

func testSlowBotIsNotDiagnosedAsSilent(t *testing.T) {
	bot := newFakeBot(t, fakebot.SlowOnEmptyBoard, io.Discard)
	if c, err := bot.NextMove(t.Context(), game.Start(game.Classic(), game.X)); c != 1 || err != nil {
		t.Errorf("got %v and %v, expected cell 1", c, err)
	}
}

func TestRestartedBotIsWarnedOnce(t *testing.T) {
	var warnings []string
	bot := newFakeBot(t, fakebot.ExitsAfterAnswer, io.Discard)
	bot.Warn = func(warning string) { warnings = append(warnings, warning) }
	for range 3 {
		_, _ = bot.NextMove(t.Context(), game.Start(game.Classic(), game.X))
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], "loop") {
		t.Errorf("got %q, expected one warning about a loop", warnings)
	}
}

// A blockingWriter blocks every write until it is closed, as a pager does.
type blockingWriter chan struct{}

func (p blockingWriter) Write(b []byte) (int, error) {
	<-p
	return len(b), nil
}

func testBlockedStderrDoesNotCountTowardsTimeout(t *testing.T) {
	stderr := make(blockingWriter)
	bot := newFakeBot(t, fakebot.VerboseStderr, stderr)
	bot.ResponseTimeout = 2 * time.Second
	time.AfterFunc(bot.ResponseTimeout+time.Second, func() { close(stderr) })
	if _, err := bot.NextMove(t.Context(), game.Start(game.Classic(), game.X)); err != nil {
		t.Error(err)
	}
}

func FuzzReadAnswer(f *testing.F) {
	for _, seed := range []string{"9\n", "5\n", "\r\n 1 \r\n", "1\n2\n", "\x1b[2J\n",
		"99999999999999999999\n", "\xff", ""} {
		f.Add(seed)
	}
	p := gametest.ParsePosition(f, ".../.X./...")
	f.Fuzz(func(t *testing.T, output string) {
		cell, err := readAnswer(readLines(strings.NewReader(output), t.Context().Done()), p)
		if _, moveErr := p.MakeMove(cell); err == nil && moveErr != nil {
			t.Errorf("%q was parsed as the illegal move %v", output, cell)
		}
		if err != nil && (len(err.Error()) > 1000 || text.Sanitize(err.Error()) != err.Error()) {
			t.Errorf("%q gave an overlong or unsanitized message: %q", output, err)
		}
	})
}
