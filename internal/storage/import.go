package storage

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
)

// decodeRecord converts another program's file to UTF-8, from the charset that its byte order mark or its SGF property
// CA declares. A file with neither is returned unchanged.
func decodeRecord(data []byte) (string, error) {
	charset := encoding.Nop
	if name := format.DeclaredCharset(string(data)); name != "" {
		if declaredCharset, err := htmlindex.Get(name); err == nil {
			charset = declaredCharset
		} else if slices.Max(data) >= utf8.RuneSelf {
			return "", fmt.Errorf("CA[%.30s] is not a known charset: convert the file, and write CA[UTF-8]", name)
		}
	}
	decodedBytes, _, err := transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), data)
	return string(decodedBytes), err
}

// Import parses a record as [game.Shape.ParseGame] does, with its variations, comments, names, date and result.
// The cursor is at the end of the main line.
func Import(defaultShape game.Shape, record string, gameNumber int) (gametree.Tree, error) {
	start, mainLine, err := defaultShape.ParseGame(record, gameNumber)
	if err != nil {
		return gametree.Tree{}, err
	}
	tree, err := gametree.New(start).PlayLine(mainLine)
	if err != nil {
		return gametree.Tree{}, err
	}
	parsedGame := format.ParseAnnotations(record, gameNumber)
	header := gametree.Header{Date: parsedGame.Date, Swap2: importOpening(parsedGame.OpeningName, tree)}
	for i, name := range parsedGame.PlayerNames {
		header.PlayerNames[i] = sanitizeName(name)
	}
	if index := slices.Index(formatResults[:], parsedGame.Result); index >= 0 && !tree.SeekEnd().Position().Over() {
		header.DeclaredResult = game.Result(index)
		for termination, cause := range formatWinCauses {
			if cause == parsedGame.WinCause {
				header.Termination = termination
			}
		}
	}
	// The header comes first, so that a declared result keeps the variations from lengthening the main line.
	if tree = tree.WithHeader(header); parsedGame.Root != nil {
		tree = importNode(tree, nil, parsedGame.Root)
	}
	return tree, nil
}

// importOpening is the inverse of formatOpeningName. Any other name is a game without swap2.
func importOpening(name string, tree gametree.Tree) swap2.Opening {
	parts := strings.Split(name, ", ")
	if parts[0] != swap2OpeningName || tree.HasSetup() {
		return swap2.Opening{}
	}
	choices := []swap2.Choice{}
	for _, part := range parts[1:] {
		choices = append(choices, swap2.Choice(part))
	}
	opening, err := validateSwap2(choices, tree.Start().Shape(), tree.Start().Turn(), tree.Ply())
	if err != nil {
		return swap2.Opening{}
	}
	return opening
}

// formatWinCauses maps the terminations that a record can declare to their equivalents in package format.
var formatWinCauses = map[gametree.Termination]format.WinCause{
	gametree.Resignation: format.ByResignation, gametree.Timeout: format.OnTime,
}

// formatResults maps each [game.Result] to its equivalent in package format.
var formatResults = [...]format.Result{
	game.Unknown: format.NoResult, game.XWins: format.BlackWins, game.OWins: format.WhiteWins, game.Draw: format.Draw,
}

// importNode adds the comment of node and all lines after it to tree, which must have path, the moves up to node.
// A variation is cut before its first invalid move, and a comment there gives the cause.
func importNode(tree gametree.Tree, path []game.Cell, node *format.Node) gametree.Tree {
	paragraphs := []string{node.Comment}
	for _, child := range node.Children {
		cell := tree.Start().Shape().Cell(child.Move.Row-1, child.Move.Col-1)
		childPath, err := append(slices.Clone(path), cell), child.Err
		if err == nil {
			tree, err = addLastMove(tree, childPath, child.Move)
		}
		if err != nil {
			paragraphs = append(paragraphs, fmt.Sprintf("A variation from here was not imported: %v.", err))
			continue
		}
		tree = importNode(tree, childPath, child)
	}
	if comment := format.JoinComments(paragraphs...); comment != "" {
		// An earlier branch with the same moves may have left a comment at path.
		tree, _ = tree.SetComment(path, format.JoinComments(tree.Comment(path), text.Sanitize(comment)))
	}
	return tree
}

// addLastMove adds path to tree, which must have all of it but the last move. An error quotes the text of lastMove.
func addLastMove(tree gametree.Tree, path []game.Cell, lastMove format.Move) (gametree.Tree, error) {
	position, _ := tree.PositionAt(path[:len(path)-1])
	if _, err := position.MakeMove(path[len(path)-1]); err != nil {
		return tree, fmt.Errorf("move %d, %s: %w", len(path), lastMove.Text, err)
	}
	return tree.AddLine(path)
}

// sanitizeName returns name as one line that is safe to print.
func sanitizeName(name string) string {
	return text.Sanitize(strings.Join(strings.Fields(name), " "))
}
