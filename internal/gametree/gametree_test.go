package gametree_test

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/gametree"
)

type cells = []game.Cell

func startPosition() game.Position {
	return game.Start(game.Classic(), game.X)
}

func playMoves(t *testing.T, tree gametree.Tree, moves ...game.Cell) gametree.Tree {
	t.Helper()
	for _, move := range moves {
		var err error
		if tree, err = tree.Play(move); err != nil {
			t.Fatal(err)
		}
	}
	return tree
}

func TestWithoutAnnotationsKeepsMainLineCursorAndHeader(t *testing.T) {
	tree, err := gametree.FromLine(game.Start(game.Classic(), game.X), gametree.Line{
		Moves: []game.Cell{5, 1}, Comments: map[int]string{0: "game", 2: "move"},
		Variations: []gametree.Line{{Ply: 1, Moves: []game.Cell{2}}},
	}, gametree.Header{})
	if err != nil {
		t.Fatal(err)
	}
	header := gametree.Header{DeclaredResult: game.Draw}
	tree = tree.WithHeader(header).Seek(1).WithoutAnnotations()
	line := tree.Line()
	hasAnnotations := line.Comments != nil || line.Variations != nil
	if len(line.Moves) != 2 || hasAnnotations || tree.Ply() != 1 || tree.Header() != header {
		t.Errorf("got %v at ply %d with %v, expected only moves 5 and 1 at ply 1 with %v",
			line, tree.Ply(), tree.Header(), header)
	}
}

func TestPlayAfterUndoKeepsOldLineAsVariation(t *testing.T) {
	originalTree := playMoves(t, gametree.New(startPosition()), 1, 2, 3, 4)
	tree := playMoves(t, playMoves(t, originalTree.Seek(3), 9).Seek(1), 5)
	expected := gametree.Line{Moves: cells{1, 5}, Variations: []gametree.Line{
		{Ply: 1, Moves: cells{2, 3, 9}, Variations: []gametree.Line{{Ply: 3, Moves: cells{4}}}},
	}}
	if got := tree.Line(); !reflect.DeepEqual(got, expected) {
		t.Errorf("got %v, expected %v", got, expected)
	}
	if got := originalTree.Line(); !reflect.DeepEqual(got, gametree.Line{Moves: cells{1, 2, 3, 4}}) {
		t.Errorf("the original tree changed to %v", got)
	}
}

func TestPlayExistingMoveKeepsItsContinuation(t *testing.T) {
	tree := playMoves(t, gametree.New(startPosition()), 1, 2, 3)
	tree = playMoves(t, playMoves(t, tree.Seek(1), 5).Seek(1), 2)
	if !slices.Equal(tree.Moves(), cells{1, 2}) || !slices.Equal(tree.MainLine(), cells{1, 2, 3}) {
		t.Errorf("got moves %v on main line %v", tree.Moves(), tree.MainLine())
	}
}

func TestIllegalMoveLeavesTreeUnchanged(t *testing.T) {
	tree := playMoves(t, gametree.New(startPosition()), 1)
	if got, err := tree.Play(1); !errors.Is(err, game.ErrTaken) || got != tree {
		t.Errorf("Play: got %v and %v", got.Line(), err)
	}
	if got, err := tree.PlayLine(cells{2, 2}); !errors.Is(err, game.ErrTaken) || got != tree {
		t.Errorf("PlayLine: got %v and %v", got.Line(), err)
	}
}

// collectPaths adds the move list of every node of line to paths.
func collectPaths(paths map[string]bool, prefix cells, line gametree.Line) {
	moves := slices.Concat(prefix[:line.Ply], line.Moves)
	for ply := line.Ply; ply < len(moves); ply++ {
		paths[fmt.Sprint(moves[:ply+1])] = true
	}
	for _, variation := range line.Variations {
		collectPaths(paths, moves, variation)
	}
}

func TestRandomEditsLoseNoLineAndRoundTrip(t *testing.T) {
	rng := gametest.NewRand(1)
	for range 50 {
		tree, playedPaths := gametree.New(startPosition()), map[string]bool{}
		for range 60 {
			if rng.IntN(4) == 0 {
				tree = tree.Seek(rng.IntN(12) - 1)
			} else if nextTree, err := tree.Play(game.Cell(1 + rng.IntN(9))); err == nil {
				tree = nextTree
				playedPaths[fmt.Sprint(tree.Moves())] = true
			}
			if finalPosition, _ := (game.Record{Shape: game.Classic(),
				Moves: tree.Moves()}).End(); finalPosition != tree.Position() {
				t.Fatalf("moves %v lead to %v, but the position is %v", tree.Moves(), finalPosition, tree.Position())
			}
		}
		storedPaths := map[string]bool{}
		if collectPaths(storedPaths, nil, tree.Line()); !maps.Equal(storedPaths, playedPaths) {
			t.Fatalf("the tree has %v, expected %v", storedPaths, playedPaths)
		}
		importedTree, err := gametree.FromLine(startPosition(), tree.Line(), gametree.Header{})
		if err != nil || !reflect.DeepEqual(importedTree.Seek(tree.Ply()), tree) {
			t.Fatalf("%v was imported as %v, %v", tree.Line(), importedTree.Line(), err)
		}
	}
}

func TestFromLineRejectsInvalidVariations(t *testing.T) {
	for _, test := range []struct {
		variation gametree.Line
		cause     string
	}{
		{gametree.Line{Ply: 2, Moves: cells{3}}, "ply 2, the line that it branches from has no move"},
		{gametree.Line{Ply: -1, Moves: cells{3}}, "has no move at that ply"},
		{gametree.Line{Ply: 1}, "has no moves"},
		{gametree.Line{Ply: 1, Moves: cells{2}}, "same move"},
		{gametree.Line{Ply: 1, Moves: cells{3, 1}}, "move 3, on cell 1"},
	} {
		line := gametree.Line{Moves: cells{1, 2}, Variations: []gametree.Line{test.variation}}
		_, err := gametree.FromLine(startPosition(), line, gametree.Header{})
		if err == nil || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("%v: got %v, expected %q", test.variation, err, test.cause)
		}
	}
}

func mustEdit(t *testing.T) func(gametree.Tree, error) gametree.Tree {
	return func(tree gametree.Tree, err error) gametree.Tree {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return tree
	}
}

func TestEditsByPathLeaveMainLineAndCursor(t *testing.T) {
	mustSucceed := mustEdit(t)
	originalTree := playMoves(t, gametree.New(startPosition()), 1, 2, 3)
	tree := mustSucceed(mustSucceed(originalTree.AddLine(cells{1, 5, 9})).AddLine(cells{1, 7}))
	tree = mustSucceed(mustSucceed(tree.SetComment(cells{1, 5}, "better")).SetComment(nil, "a test"))
	expected := gametree.Line{Moves: cells{1, 2, 3}, Comments: map[int]string{0: "a test"}, Variations: []gametree.Line{
		{Ply: 1, Moves: cells{5, 9}, Comments: map[int]string{2: "better"}}, {Ply: 1, Moves: cells{7}},
	}}
	importedTree := mustSucceed(gametree.FromLine(startPosition(), expected, gametree.Header{}))
	if !reflect.DeepEqual(tree, importedTree) ||
		!reflect.DeepEqual(tree.Line(), expected) || len(originalTree.NextMoves(cells{1})) != 1 {
		t.Errorf("got %v at ply %d, expected %v", tree.Line(), tree.Ply(), expected)
	}
	if treeAfterDelete := mustSucceed(tree.Delete(cells{1, 5})); !slices.Equal(treeAfterDelete.NextMoves(cells{1}),
		cells{2, 7}) ||
		treeAfterDelete.Ply() != 3 || len(tree.NextMoves(cells{1})) != 3 {
		t.Errorf("deleting a variation gave %v", treeAfterDelete.Line())
	}
	if treeAfterDelete := mustSucceed(tree.Delete(cells{1, 2})); !slices.Equal(treeAfterDelete.MainLine(),
		cells{1, 5, 9}) ||
		treeAfterDelete.Ply() != 1 {
		t.Errorf("deleting a main-line move gave %v at ply %d", treeAfterDelete.Line(), treeAfterDelete.Ply())
	}
	for _, path := range []cells{nil, {4}} {
		if _, err := tree.Delete(path); !errors.Is(err, gametree.ErrNoSuchPath) {
			t.Errorf("deleting %v: got %v", path, err)
		}
	}
}

func TestDeclaredResultLastsUntilMainLineChanges(t *testing.T) {
	tree := playMoves(t, gametree.New(startPosition()), 1, 2).WithHeader(gametree.Header{DeclaredResult: game.OWins})
	if result := mustEdit(t)(tree.AddLine(cells{5})).Seek(0).Result(); result != game.OWins {
		t.Errorf("after a variation, got %v", result)
	}
	if result := playMoves(t, tree, 3).Result(); result != game.Unknown {
		t.Errorf("after another move, got %v", result)
	}
}
