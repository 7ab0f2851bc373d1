package storage_test

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

// readFixture returns a save file written by a past release. Never edit those files: every later release must open
// them.
func readFixture(t testing.TB, version string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/version-" + version + ".json")
	requireNoError(t, err)
	return strings.ReplaceAll(string(data), "\r", "")
}

func decode(t *testing.T, data string) session.Session {
	t.Helper()
	s, err := storage.Decode([]byte(data))
	requireNoError(t, err)
	return s
}

func assertSaveData(t *testing.T, s session.Session, expected session.SaveData) {
	t.Helper()
	if got := s.SaveData(); !reflect.DeepEqual(got, expected) {
		t.Errorf("got %+v, expected %+v", got, expected)
	}
}

func versionOneData() session.SaveData {
	return session.SaveData{
		Settings: session.Settings{
			Shape: game.Shape{Cols: 5, Rows: 4, Connect: 3}, Opponent: "hard", First: session.Alternate,
			Style: session.Compact, Marks: session.Marks{"🐱", "é"},
		},
		OpponentSide: game.O, PreviousScore: session.Score{X: 2, O: 1, Ties: 4}, AutoLevel: 3,
		Opener: game.O, MainLine: gametree.Line{Moves: cells{8, 1, 13}},
	}
}

func TestDecodeVersionOneInEachEncoding(t *testing.T) {
	savedJSON := readFixture(t, "1")
	utf16JSON, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(savedJSON)
	requireNoError(t, err)
	for _, data := range []string{savedJSON, "\ufeff" + strings.ReplaceAll(savedJSON, "\n", "\r\n") + "\r\n",
		utf16JSON} {
		s := decode(t, data)
		assertSaveData(t, s, versionOneData())
		if got := s.Position().String(); got != "X..../..O../..O../..... X 3" {
			t.Errorf("got position %s", got)
		}
	}
}

func TestDecodeVersionOneWithComputerFirstAgainstHuman(t *testing.T) {
	expected := versionOneData()
	expected.Settings.Opponent, expected.Settings.First = session.Human, session.You
	data := strings.NewReplacer(`"hard"`, `"human"`, `"alternate"`, `"computer"`).Replace(readFixture(t, "1"))
	assertSaveData(t, decode(t, data), expected)
}

func TestDecodeVersionTwo(t *testing.T) {
	assertSaveData(t, decode(t, readFixture(t, "2")), session.SaveData{
		Settings: session.Settings{
			Shape: game.Sized(15, 15), Opponent: session.Auto, First: session.You,
			Style: session.Dashes, Marks: session.Marks{"x", "o"},
		},
		OpponentSide: game.O, PreviousScore: session.Score{X: 5, O: 1}, AutoLevel: 7,
		Opener: game.X, MainLine: gametree.Line{Moves: cells{113, 97}},
	})
}

func TestDecodeVersionThree(t *testing.T) {
	s := decode(t, readFixture(t, "3"))
	assertSaveData(t, s, session.SaveData{
		Settings: session.Settings{
			Shape: game.Shape{Cols: 4, Rows: 4, Connect: 3, Exact: true}, Opponent: session.Auto, First: session.You,
			Style: session.Grid, Marks: session.Marks{"X", "O"},
		},
		OpponentSide: game.O, PreviousScore: session.Score{X: 2, Ties: 1}, AutoLevel: 5, IsUnrated: true,
		Opener: game.X, UndoneCount: 2,
		SetupBoard: game.NewBoard(s.Settings().Shape).Place(4, game.X).Place(5, game.O).Place(9, game.O),
		Header: gametree.Header{
			PlayerNames: [2]string{"Ana", "Zoë"}, Date: time.Date(2027, 1, 4, 15, 30, 12, 0, time.UTC),
			DeclaredResult: game.OWins, Mistakes: gametree.MistakeCounts{IsReviewed: true, O: 2},
		},
		MainLine: gametree.Line{
			Moves: cells{6, 8, 11, 16}, Comments: map[int]string{0: "A problem", 3: "Too slow"},
			Variations: []gametree.Line{
				{Ply: 1, Moves: cells{2, 12, 14}, Variations: []gametree.Line{{Ply: 2, Moves: cells{11}}}},
				{Ply: 1, Moves: cells{3}, Comments: map[int]string{2: "Better"}},
			},
		},
	})
	if got := s.Position().String(); got != "...X/OX.O/O.../.... X =3" {
		t.Errorf("got position %s", got)
	}
}

func TestEncodeNeverNamesProgramOrGuest(t *testing.T) {
	for _, opponent := range []session.Opponent{"./bot.py", session.Guest} {
		settings := twoPlayerSettings().WithOpponent(opponent)
		settings.BotName = "./bot.py"
		s, err := session.New(settings)
		requireNoError(t, err)
		if got := decode(t, string(storage.Encode(s))).Settings(); got != twoPlayerSettings() {
			t.Errorf("a game against %s was saved with %+v", opponent, got)
		}
	}
}

// exportRecord returns record in the save format, as a game between two people.
func exportRecord(t testing.TB, record game.Record) []byte {
	t.Helper()
	tree, err := gametree.FromRecord(record)
	requireNoError(t, err)
	encodedGame, err := storage.Export(storage.JSON, tree, nil)
	requireNoError(t, err)
	return encodedGame
}

func TestExportWithoutSessionGivesUserNextMove(t *testing.T) {
	for _, moves := range []cells{{5}, {5, 1}} {
		record := game.Record{Shape: game.Classic(), Opener: game.O, Moves: moves}
		s := decode(t, string(exportRecord(t, record)))
		finalPosition, _ := record.End()
		if s.Position() != finalPosition || !slices.Equal(s.Moves(), moves) || s.OpponentSide() == s.Turn() {
			t.Errorf("%v was saved as %+v", record, s.SaveData())
		}
	}
}

// A corruptionCase replaces oldText with newText in a valid file. The error must contain expectedMessage.
type corruptionCase struct{ oldText, newText, expectedMessage string }

func versionOneCorruptions() []corruptionCase {
	return []corruptionCase{
		{`"version": 1`, `"version": 4`, "newer"},
		{`"version": 1`, `"version": 2`, "autoLevel"},
		{`"version": 1`, `"version": 2, "autoLevel": 11`, "autoLevel"},
		{`"version": 1,`, ``, "version"},
		{`"tictactoe"`, `"chess"`, "not a saved game"},
		{`"5x4"`, `"50x4"`, "size"},
		{`"connect": 3`, `"connect": 9`, "connect"},
		{`"connect": 3`, `"connect": "3"`, "connect"},
		{`"hard"`, `"\u001b[2J"`, "opponent"},
		{`"hard"`, `"guest"`, "opponent"},
		{`"🐱"`, `"\u001b"`, "control"},
		{`"🐱"`, `"é"`, "different"},
		{`"🐱"`, "\"\xe9\"", "UTF-8"},
		{`"🐱",`, ``, "two"},
		{`"ties": 4`, `"ties": -4`, "score"},
		{`"opener": "O"`, `"opener": "."`, "opener"},
		{`13`, `8`, "move 3, on cell 8: that space is already taken"},
		{`13`, `21`, "off the board"},
		{`13`, `13, 2, 3, 4`, "over"},
		{`13`, `13,`, "corrupt"},
		{`"moves"`, `"mvoes"`, "mvoes"},
		{`"moves"`, `"moves": [], "moves"`, "duplicate"},
		{",\n    \"ties\": 4", ``, "score"},
	}
}

func assertDecodeFails(t *testing.T, data, expectedMessage string) {
	t.Helper()
	if _, err := storage.Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), expectedMessage) {
		t.Errorf("got %v, expected %q", err, expectedMessage)
	}
}

func TestDecodeCorruptFileNamesCause(t *testing.T) {
	savedJSON := readFixture(t, "1")
	for _, c := range versionOneCorruptions() {
		assertDecodeFails(t, strings.Replace(savedJSON, c.oldText, c.newText, 1), c.expectedMessage)
	}
	for length := 1; length < len(strings.TrimSpace(savedJSON)); length += 7 {
		assertDecodeFails(t, savedJSON[:length], "truncated")
	}
	assertDecodeFails(t, "", "empty")
	for _, c := range []corruptionCase{
		{`"undone": 2`, `"undone": 5`, `"undone", 5 is not a count from 0 to 4`},
		{`"undone": 2`, `"undone": -1`, `"undone"`},
		{`"ply": 2, `, ``, `needs a "ply"`},
		{`"ply": 2`, `"ply": 4`, "ply 4"},
		{`[11]`, `[6]`, "move 3, on cell 6"},
		{`[3]`, `[2]`, "same move"},
		{`[5, 9]`, `[5, 4]`, `"start", cell 4 is listed twice`},
		{`[5, 9]`, `[5, 17]`, `"start", cell 17`},
		{`"3": "Too`, `"5": "Too`, "comment on move 5"},
		{`"2": "Better`, `"1": "Better`, "comment on move 1"},
		{`"O": 2}`, `"O": 3}`, `"mistakes", each count must be from 0 to 2`},
		{`15:30:12Z`, `noon`, `"date"`},
	} {
		assertDecodeFails(t, strings.Replace(readFixture(t, "3"), c.oldText, c.newText, 1), c.expectedMessage)
	}
}

func FuzzDecodeEncodeRoundTrip(f *testing.F) {
	f.Add(readFixture(f, "1"))
	f.Add(readFixture(f, "3"))
	for _, c := range versionOneCorruptions() {
		f.Add(strings.Replace(readFixture(f, "1"), c.oldText, c.newText, 1))
	}
	f.Fuzz(func(t *testing.T, data string) {
		if s, err := storage.Decode([]byte(data)); err == nil {
			assertSaveData(t, decode(t, string(storage.Encode(s))), s.SaveData())
		}
	})
}
