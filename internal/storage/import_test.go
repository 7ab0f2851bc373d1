package storage_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/storage"
)

func importTree(t *testing.T, record string) gametree.Tree {
	t.Helper()
	tree, err := storage.Import(game.Classic(), record, 0)
	requireNoError(t, err)
	return tree
}

// loadRecord writes contents to a file, and returns what [storage.Store.Load] decodes from it.
func loadRecord(t *testing.T, contents string) (string, error) {
	t.Helper()
	requireNoError(t, os.WriteFile("record", []byte(contents), 0o600))
	_, record, err := newStore().Load("record")
	return record, err
}

func TestImportKeepsVariationsAndComments(t *testing.T) {
	tree := importTree(t, "(;SZ[5]C[root];B[ae](;W[be]C[main];C[more](;B[ce])(;B[de]))(;W[ce])(;W[be];B[ee]C[late]))")
	const expected = "{0 [1 2 3] map[0:root 2:main\n\nmore] [{1 [3] map[] []} {2 [4] map[] []} {2 [5] map[3:late] []}]}"
	if got := fmt.Sprint(tree.Line()); got != expected || tree.Ply() != 3 {
		t.Errorf("got %q at ply %d, expected %q at ply 3", got, tree.Ply(), expected)
	}
}

func TestImportCutsInvalidVariationWithComment(t *testing.T) {
	for variation, expectedCause := range map[string]string{
		";W[cc];W[dd]":  "move 3, W[dd], is out of turn",
		";W[cc];B[aa]":  "move 3, B[aa]: that space is already taken",
		";W[cc];B[zz]":  "move 3, B[zz]: that is off the board",
		";W[cc];AB[dd]": "AB[dd] changes the setup",
	} {
		tree := importTree(t, "(;B[aa](;W[bb])("+variation+";W[ee]))")
		line := tree.Line().Variations[0]
		if len(line.Moves) != 1 || !strings.Contains(line.Comments[2], "not imported: "+expectedCause) {
			t.Errorf("%s: got %v, expected one move, and a comment with %q", variation, line, expectedCause)
		}
	}
	line := importTree(t, "(;(;AB[aa];W[bb])(;W[cc]))").Line()
	if line.Variations != nil || !strings.Contains(line.Comments[0], "another setup") {
		t.Errorf("got %v, expected no variation, and a comment about another setup", line)
	}
}

func TestImportDeclaresResultOnlyForUnfinishedGame(t *testing.T) {
	for record, expected := range map[string]game.Result{
		"(;RE[W+R];B[aa])": game.OWins, "(;RE[0];B[aa])": game.Draw, "a1 b2 1-0": game.XWins, "a1 b2": game.Unknown,
		"a1a2b1b2c1 1-0": game.Unknown, "Piskvorky 9x9\n1,1,0\na\nb\n-1\n1,Standard": game.Unknown,
	} {
		if got := importTree(t, record).Header().DeclaredResult; got != expected {
			t.Errorf("%q: got %v, expected %v", record, got, expected)
		}
	}
	for _, records := range []string{"a1 1-0\nb2 0-1", "(;RE[B+];B[aa])(;RE[W+];B[bb])"} {
		if tree, err := storage.Import(game.Classic(), records, 2); err != nil || tree.Result() != game.OWins {
			t.Errorf("%q: got error %v, or another result than the win for O of game 2", records, err)
		}
	}
}

func TestImportSanitizesText(t *testing.T) {
	tree := importTree(t, "(;PB[ Ann\n\x1b[2JLee]C[a\x1b\\]0;b\a\xff])")
	got := tree.Header().PlayerNames[0] + "|" + tree.Comment(nil)
	if expected := "Ann \ufffd[2JLee|a\ufffd]0;b\ufffd\ufffd"; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

func TestLoadDecodesDeclaredCharset(t *testing.T) {
	t.Chdir(t.TempDir())
	for contents, expected := range map[string]string{
		"(;CA[Shift_JIS]C[\x95\\];B[aa])":      "表", // This Shift JIS character's second byte equals a backslash.
		"(;C[\xa6]]CA[big5];B[aa])":            "因", // This Big5 character's second byte equals a closing bracket.
		"(;CA[gb2312]C[\xba\xda];B[aa])":       "黑",
		"(;CA[ISO-8859-1]C[caf\xe9];B[aa])":    "café",
		"(;CA[windows-1251]C[\xe4\xe0];B[aa])": "да",
		"(;CA[UTF-8]C[表];B[aa])":               "表",
		"(;C[表];B[aa])":                        "表",
		"\ufeff(;CA[Shift_JIS]C[表];B[aa])":     "表",
		"(;CA[unheard-of]C[ASCII];B[aa])":      "ASCII",
	} {
		record, err := loadRecord(t, contents)
		requireNoError(t, err)
		if tree := importTree(t, record); tree.Comment(nil) != expected || tree.Ply() != 1 {
			t.Errorf("%q: got %v, expected the comment %q and one move", contents, tree.Line(), expected)
		}
	}
}

func TestLoadErrorNamesCharsetOrDatabase(t *testing.T) {
	t.Chdir(t.TempDir())
	for expected, contents := range map[string]string{
		"CA[unheard-of]": "(;CA[unheard-of]C[\xe9])", "RIF": "<database>" + strings.Repeat(" ", 1<<20),
	} {
		if _, err := loadRecord(t, contents); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got error %v, expected one with %q", err, expected)
		}
	}
}

// FuzzImport checks that any text either fails to import, or gives a game that survives a round trip through SGF.
func FuzzImport(f *testing.F) {
	for _, record := range []string{
		`(;SZ[7:9]RU[1]PB[a]DT[2026-01-02]RE[0]AB[aa:bb]AE[ab]PL[W]C[x\]](;W[cc];B[dd])(;W[dd];W[ee]))`,
		"Piskvorky 9x9, 0:0, 1\n1,1,5\na\nb\n-1\n1,Standard", "a\nb\n1,1,0\n0", "9\n9\n1\n2 2", "1. a1 b2 1-0",
		"https://www.playok.com/p/?g=gm+h8#1", "[Black \"a\"]\n1. h8 black",
	} {
		f.Add(record, 0)
	}
	f.Fuzz(func(t *testing.T, record string, gameNumber int) {
		if tree, err := storage.Import(game.Classic(), record, gameNumber); err == nil {
			checkRoundTrip(t, storage.SGF, tree)
		}
	})
}
