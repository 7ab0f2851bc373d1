package storage_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

// checkRoundTrip exports tree in fileFormat, and checks that importing it gives the same game.
func checkRoundTrip(t *testing.T, fileFormat storage.FileFormat, tree gametree.Tree) {
	t.Helper()
	data, err := storage.Export(fileFormat, tree, nil)
	requireNoError(t, err)
	defaultShape := game.Classic()
	if fileFormat == storage.MoveList {
		defaultShape = tree.Start().Shape()
	}
	var got gametree.Tree
	if fileFormat == storage.JSON {
		got = decode(t, string(data)).Tree()
	} else if got, err = storage.Import(defaultShape, string(data), 0); err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	if got.Start() != tree.Start() || got.Header() != tree.Header() || !reflect.DeepEqual(got.Line(), tree.Line()) {
		t.Fatalf("%s: got %v %v %v, expected %v %v %v",
			data, got.Start(), got.Header(), got.Line(), tree.Start(), tree.Header(), tree.Line())
	}
}

// newRandomTree returns a game that uses, at random, everything that fileFormat can hold.
func newRandomTree(rng *rand.Rand, fileFormat storage.FileFormat) gametree.Tree {
	shape := game.Shape{Cols: 3 + rng.IntN(18), Rows: 5 + rng.IntN(16), Connect: 5, Exact: rng.IntN(2) == 0}
	if rng.IntN(2) == 0 {
		shape.Cols, shape.Rows = shape.Rows, shape.Cols
	}
	if fileFormat != storage.PSQ {
		shape.Connect = 3 + rng.IntN(min(5, max(shape.Cols, shape.Rows)-2))
	}
	board, sides, lineCount := game.NewBoard(shape), []game.Mark{game.X, game.O}, 1
	if fileFormat.HoldsAnnotations() {
		lineCount += rng.IntN(6)
		for range rng.IntN(2) * rng.IntN(7) {
			board = board.Place(game.Cell(1+rng.IntN(shape.Cells())), sides[rng.IntN(2)])
		}
	} else if fileFormat == storage.MoveList {
		sides = sides[:1]
	}
	tree, path := gametree.New(game.Setup(board, sides[rng.IntN(len(sides))])), []game.Cell(nil)
	for range lineCount {
		path = path[:rng.IntN(len(path)+1)]
		position, _ := tree.PositionAt(path)
		for remainingCount := 1 + rng.IntN(40); remainingCount > 0 && !position.Over(); remainingCount-- {
			emptyCells := position.Board().EmptyCells()
			path = append(path, emptyCells[rng.IntN(len(emptyCells))])
			position, _ = position.MakeMove(path[len(path)-1])
		}
		if tree, _ = tree.AddLine(path); fileFormat.HoldsAnnotations() {
			tree, _ = tree.SetComment(path[:rng.IntN(len(path)+1)], newRandomText(rng, " ", "\t", "\n", "\\\n"))
		}
	}
	var header gametree.Header
	if !tree.SeekEnd().Position().Over() {
		header.DeclaredResult = game.Result(rng.IntN(4))
	}
	if fileFormat != storage.MoveList {
		header.PlayerNames = [2]string{newRandomText(rng), newRandomText(rng)}
	}
	if fileFormat.HoldsAnnotations() && rng.IntN(2) == 0 {
		header.Date = time.Date(2027, 1, rng.IntN(365), 0, 0, 0, 0, time.UTC)
	}
	return tree.WithHeader(header).Seek(rng.IntN(5))
}

// newRandomText returns a possibly empty text that is made of SGF's syntax, non-ASCII characters and extraFragments.
func newRandomText(rng *rand.Rand, extraFragments ...string) (text string) {
	fragments := []string{"]", "[", `\`, "(", ")", ":", ";B[aa]", "CA[big5]", `"`, "$1", "表", "é", "A b"}
	fragments = append(fragments, extraFragments...)
	for range rng.IntN(6) {
		text += fragments[rng.IntN(len(fragments))]
	}
	return text
}

func TestExportRoundTrip(t *testing.T) {
	for _, fileFormat := range storage.FileFormats() {
		t.Run(string(fileFormat), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, 2))
			for range 200 {
				checkRoundTrip(t, fileFormat, newRandomTree(rng, fileFormat))
			}
		})
	}
}

func TestExportPSQQuotesNameThatLooksLikeMove(t *testing.T) {
	data, err := storage.Export(storage.PSQ, importTree(t, "(;PB[3,4]PW[1,Renju];B[aa])"), nil)
	requireNoError(t, err)
	tree := importTree(t, string(data))
	if got, expected := fmt.Sprint(tree.Ply(), tree.Header().PlayerNames), `1 ["3,4" "1,Renju"]`; got != expected {
		t.Errorf("got %s, expected %s", got, expected)
	}
}

func TestExportNamesLosses(t *testing.T) {
	for _, test := range []struct {
		fileFormat       storage.FileFormat
		record, expected string
	}{
		{storage.PSQ, "a1", "[the rule of 3 in a row] false"},
		{storage.PSQ, "(;AB[aa]C[a])", "[the setup the comments] false"},
		{storage.PSQ, "(;(;B[aa])(;B[bb]))", "[the variations] true"},
		{storage.MoveList, "(;W[aa])", "[the fact that O moved first] false"},
		{storage.MoveList, "(;(;B[aa]C[a])(;B[bb]))", "[the variations the comments] true"},
	} {
		_, err := storage.Export(test.fileFormat, importTree(t, test.record), nil)
		lossErr, ok := errors.AsType[*storage.LossError](err)
		if !ok || fmt.Sprint(lossErr.Losses, lossErr.IsMainLineWritable) != test.expected {
			t.Errorf("%q as %s: got %#v, expected %s", test.record, test.fileFormat, err, test.expected)
		}
	}
}

func TestExportNamesPlayersAfterOpponent(t *testing.T) {
	for _, test := range []struct {
		opponent         session.Opponent
		first            session.FirstPlayer
		record, expected string
	}{
		{"7", session.You, "a1b2", "PB[Human]PW[tictactoe level 7]"},
		{session.Auto, session.Computer, "a1b2", "PB[tictactoe level 3]PW[Human]"},
		{"bot.py", session.You, "a1b2", "PB[Human]PW[bot.py]"},
		{session.Guest, session.You, "a1b2", "PB[Host]PW[Guest]"},
		{session.Human, session.You, "a1b2", "PB[Player 1]PW[Player 2]"},
		{"7", session.You, "(;PW[Bob];B[aa])", "]PW[Bob]\n"},
	} {
		tree, settings := importTree(t, test.record), startSession(t).Settings()
		settings.Shape, settings.BotName = tree.Start().Shape(), "bot.py"
		settings.Opponent, settings.First = test.opponent, test.first
		s, err := session.FromTree(settings, tree)
		requireNoError(t, err)
		if data, err := storage.Export(storage.SGF, tree, &s); !strings.Contains(string(data), test.expected) {
			t.Errorf("got %s and error %v, expected %s", data, err, test.expected)
		}
	}
}

func assertFileContains(t *testing.T, path, expected string) {
	t.Helper()
	if data, err := os.ReadFile(path); !strings.Contains(string(data), expected) {
		t.Errorf("%s: got %q and error %v, expected it to contain %q", path, data, err, expected)
	}
}

func TestSaveSelectsFormatByExtension(t *testing.T) {
	t.Chdir(t.TempDir())
	s := startSession(t, 5, 1).undoMoves(1)
	for path, expected := range map[string]string{"g.SGF": ";B[bb];W[ac])", "g.txt": "b2a1\n", "g.sav": `"undone": 1`} {
		s.assertSave(path, false, path, nil)
		assertFileContains(t, path, expected)
	}
	if _, err := s.store.Save(s.Session, "g.psq", false); err == nil || !strings.Contains(err.Error(), "3 in a row") {
		t.Errorf("got error %v, expected one that names the rule", err)
	}
	if _, err := os.Stat("g.psq"); err == nil {
		t.Error("got a file g.psq after an error")
	}
}

func TestSaveReplacesOnlyOwnExportSilently(t *testing.T) {
	t.Chdir(t.TempDir())
	firstSession, secondSession := startSession(t, 5), startSession(t, 9)
	for _, path := range []string{"g.sgf", "g.txt"} {
		firstSession.assertSave(path, false, path, nil)
		firstSession.assertSave(path, false, path, nil)
		secondSession.assertSave(path, false, path, storage.ErrOtherGame)
		secondSession.assertSave(path, true, path, nil)
		firstSession.assertSave(path, false, path, storage.ErrOtherGame)
	}
	for path, contents := range map[string]string{
		"notes.txt": "Buy milk.", "collection.sgf": "(;B[aa])(;B[bb])", "go.sgf": "(;GM[1]SZ[19])",
		"g.json": "(;B[aa])",
	} {
		requireNoError(t, os.WriteFile(path, []byte(contents), 0o600))
		if _, err := firstSession.store.Save(firstSession.Session, path, true); err == nil {
			t.Errorf("%s: got no error, expected a refusal to replace it", path)
		}
		assertFileContains(t, path, contents)
	}
}

func TestSaveWithoutPathNeverWritesToExport(t *testing.T) {
	t.Chdir(t.TempDir())
	s := startSession(t, 5)
	s.assertSave("g.sgf", false, "g.sgf", nil)
	s.assertSave("", false, "tictactoe-1.json", nil)
	s.assertSave("g.sgf", false, "g.sgf", nil)
	s.assertSave("", false, "tictactoe-1.json", nil)

	requireNoError(t, os.WriteFile("old.sgf", storage.Encode(s.Session), 0o600))
	loadSession(t, "old.sgf").assertSave("", false, "tictactoe-2.json", nil)
}
