package render_test

import (
	"strings"
	"testing"

	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/render"
)

// In lostGameWithIgnoredFour, O loses by force after move 2, and ignores a four at move 8.
const lostGameWithIgnoredFour = "h8a1i8a3j8g8k8a5l8"

func TestReviewNamesEveryOversight(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		boardSize int
		moves     string
		expected  []string
	}{
		{15, lostGameWithIgnoredFour, []string{"8. O plays a5  <- ignored X's four: the block was at l8"}},
		{15, "h8a1i8a3j8a5k8a7g8", []string{"<- ignored X's four, though no block stops both g8 and l8"}},
		// This game has more missed wins and blocks than a review has key moves.
		{15, "h8g8i8a1j8a3k8a5o1a7o3a9o5a11o7a13l8", []string{
			"8. O plays a5  <- ", "9. X plays o1  <- ", "10. O plays a7  <- ", "11. X plays o3  <- ",
			"12. O plays a9  <- ", "13. X plays o5  <- ", "14. O plays a11  <- ", "15. X plays o7  <- ",
			"overlooked a win in one at l8", "the block was at l8",
		}},
		{3, "1,2,5,3,9", []string{"4. O plays c1  <- ignored X's threat: the block was at c3"}},
	} {
		review := reviewMoves(t, test.boardSize, test.moves, analysis.DefaultReviewCost/100)
		options := render.DefaultOptions(review[0].PositionBefore.Shape())
		options.UseCoordinates = true
		checkContains(t, options.FormatReview(review), test.expected...)
	}
}

func TestOversightInLostPositionIsNotableButNotBad(t *testing.T) {
	t.Parallel()
	review := reviewMoves(t, 15, lostGameWithIgnoredFour, analysis.DefaultReviewCost/100)
	move, options := review[7], render.DefaultOptions(review[0].PositionBefore.Shape())
	if move.IsBad() || !move.IsNotable() || review[8].IsNotable() || review.DecisiveMoveIndex() == 7 {
		t.Errorf("got the judgement %q and the decisive index %d, expected move 8 to be only notable",
			move.Judgement, review.DecisiveMoveIndex())
	}
	retry, err := analysis.NewRetry(review, 8)
	if err != nil {
		t.Fatal(err)
	}
	for _, sentences := range []string{
		options.FormatEvalAfter(move), options.FormatRetry(retry), options.FormatRetryAnswer(retry),
	} {
		checkContains(t, sentences, "ignored X's four: the block was at 117")
	}
}

func TestBlockOfOpenFourIsNoOversight(t *testing.T) {
	t.Parallel()
	review := reviewMoves(t, 15, "h8a1i8a3j8a5k8g8l8", analysis.DefaultReviewCost/100)
	report := render.DefaultOptions(review[0].PositionBefore.Shape()).FormatReview(review)
	if strings.Contains(report, "ignored") {
		t.Errorf("expected no ignored four in:\n%s", report)
	}
}
