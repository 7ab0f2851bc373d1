package render

import (
	"slices"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/text"
)

// AnnotateWithReview returns tree with review, which must be of its whole main line, as comments and variations.
// Each bad move gets its explanation, the better line and the refutation. The main line does not change.
func AnnotateWithReview(tree gametree.Tree, review analysis.Review) gametree.Tree {
	options := DefaultOptions(tree.Start().Shape())
	options.UseCoordinates = true // Comments use coordinates, because other programs do not number the cells.
	mainLine := tree.MainLine()
	tree = addReviewComment(tree, nil, FormatReviewSummary(review))
	for i, move := range review {
		if move.Choice != nil {
			tree = addReviewComment(tree, mainLine[:i+1], options.FormatEvalAfter(move))
		}
		if !move.IsBad() {
			continue
		}
		tree = addReviewComment(tree, mainLine[:i+1], text.Capitalize(string(move.Judgement))+". "+
			options.FormatMistake(move)+" "+options.FormatAlternative(move))
		tree = addReviewLine(tree, mainLine[:i], move.AlternativeVariation.Moves,
			options.FormatVariationCaption(move, move.AlternativeVariation))
		tree = addReviewLine(tree, mainLine[:i+1], move.Refutation.Moves,
			options.FormatVariationCaption(move, move.Refutation))
	}
	return tree
}

// addReviewLine adds moves after path as a variation, with caption on its first move that is not on the main line.
// Moves that continue past the end of the main line would lengthen the game, so they become a comment instead.
func addReviewLine(tree gametree.Tree, path, moves []game.Cell, caption string) gametree.Tree {
	line, sharedCount := slices.Concat(path, moves), len(path)
	for sharedCount < len(line) && tree.IsOnMainLine(line[:sharedCount+1]) {
		sharedCount++
	}
	switch sharedCount {
	case len(line):
		return tree
	case len(tree.MainLine()):
		cellNames := make([]string, len(moves))
		for i, cell := range moves {
			cellNames[i] = tree.Start().Shape().Coordinates(cell)
		}
		return addReviewComment(tree, path, caption+": "+strings.Join(cellNames, " ")+".")
	}
	tree, _ = tree.AddLine(line) // AddLine cannot fail, because the review's lines are legal.
	return addReviewComment(tree, line[:sharedCount+1], caption+".")
}

// addReviewComment appends comment to the one at path, unless an earlier review has already added it.
func addReviewComment(tree gametree.Tree, path []game.Cell, comment string) gametree.Tree {
	comment = strings.ReplaceAll(comment, text.NBSP, " ")
	if oldComment := tree.Comment(path); !strings.Contains(oldComment, comment) {
		tree, _ = tree.SetComment(path, format.JoinComments(oldComment, comment))
	}
	return tree
}
