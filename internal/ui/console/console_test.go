package console_test

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/internal/ui/console"
)

// The transcripts of the dialog are in testdata/dialog, in the root of the repository.

func runDialog(t testing.TB, shape game.Shape, opponent session.Opponent, input string, out io.Writer) {
	s, err := session.New(session.Settings{
		Shape: shape, Opponent: opponent, First: session.Alternate,
		Style: session.Grid, Marks: session.Grid.DefaultMarks(),
	})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	// A hint returns once it has its proof, so MoveTime only has to allow for the race detector on a busy machine.
	controller := app.New(ctx, s, app.Config{MoveTime: 20 * time.Second})
	defer controller.Close()
	client, initialSnapshot := controller.Attach(app.Host)
	if err := console.Run(ctx, client, initialSnapshot,
		console.Terminal{In: strings.NewReader(input), Out: out}); err != nil {
		t.Fatal(err)
	}
}

func FuzzAnyInputEndsWithGoodbyeAndPrintsOnlyText(f *testing.F) {
	for _, seed := range []string{
		"5\nhint\nundo\nredo\nreview\nnew\nhelp\n",
		"1\n2\n3\n4\n5\n6\n7\nundo\nopponent human\nredo\n8\n9\ny\n",
		"opponent none\n5\n5\nundo\nredo\nhint\nopponent perfect\n5\n",
		"marks\n\x1b\n🐱\n\xff\nn\nmarks\nno\n",
		"save\nsave \x1b[2J\nsave \"a b\"\nsave tictactoe-1.json\nx\ny\n",
		"5\nretry 1\n2\nplay\nreview\nretry 2\nplay\nsize 4\nundo\nback\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if strings.ContainsAny(input, `/\:`) {
			t.Skip("a save could write outside the test's directory")
		}
		t.Chdir(t.TempDir())
		var out strings.Builder
		runDialog(t, game.Classic(), "random", input, &out)
		if got := out.String(); !strings.HasSuffix(got, "Goodbye!\n") || text.Sanitize(got) != got {
			t.Errorf("%q gave %q", input, got)
		}
	})
}

func BenchmarkGame(b *testing.B) {
	for b.Loop() {
		runDialog(b, game.Classic(), "random", "1\n2\n3\n4\n5\n6\n7\n8\n9\n", io.Discard)
	}
}

func TestHintAnnotatesOnlyNextBoard(t *testing.T) {
	printLastBoard := func(hintCommand string) string {
		var out strings.Builder
		runDialog(t, game.Sized(15, 15), session.Human, "h8\na1\ni8\na15\nh9\no1\n"+hintCommand+"o15\n", &out)
		if hintCommand != "" && !strings.Contains(out.String(), "For example") {
			t.Fatalf("the hint has no line:\n%s", out.String())
		}
		boards := strings.Split(out.String(), "What is your move? ")
		return boards[len(boards)-2]
	}
	if got, expected := printLastBoard("hint\n"), printLastBoard(""); got != expected {
		t.Errorf("the hint is still there:\n%s", got)
	}
}

func TestUndoResetNamesPlayersOnlyIfTheyChange(t *testing.T) {
	for input, expected := range map[string]string{
		"5\nnew\nundo\n": "Brought back.\n",
		"1\n4\n2\n5\n3\ny\nopponent perfect\nundo\n": "Brought back. Player one is X, player two is O.\n",
	} {
		var out strings.Builder
		if runDialog(t, game.Classic(), session.Human, input, &out); !strings.Contains(out.String(), expected) {
			t.Errorf("got no %q in\n%s", expected, out.String())
		}
	}
}
