package render_test

import (
	"strings"
	"testing"
	"time"
	"unicode"

	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

func TestLabelsHaveNoDigitWhereCellsAreNumbered(t *testing.T) {
	t.Parallel()
	for boardSize, moves := range map[int]string{3: "1,2,3,4,6,7,9", 4: "1,5,2,6,3,7,9,8"} {
		labelCount := 0
		for _, move := range reviewMoves(t, boardSize, moves, analysis.DefaultReviewCost) {
			for _, style := range []session.Style{session.Grid, session.Compact, session.Dashes, session.Words} {
				options := render.Options{Shape: move.PositionBefore.Shape(), Style: style, Marks: style.DefaultMarks()}
				if options.HasAxisLabels() {
					continue
				}
				var labels []string
				for _, annotation := range options.AnnotateVariation(move.Refutation) {
					labels = append(labels, annotation.Text+annotation.Symbol)
				}
				for _, annotation := range options.AnnotateAlternatives(move) {
					labels = append(labels, annotation.Text+annotation.Symbol)
				}
				if labelCount += len(labels); strings.ContainsFunc(strings.Join(labels, ""), unicode.IsDigit) {
					t.Errorf("%v in the style %v: got the labels %q, expected no digit",
						move.PositionBefore, style, labels)
				}
			}
		}
		if labelCount == 0 {
			t.Errorf("%s: got no labels, expected some", moves)
		}
	}
}

func TestHintVariationSaysWhetherItIsContinuousFours(t *testing.T) {
	t.Parallel()
	for moves, isVCF := range map[string]bool{"h8g8i8a3j8a5k9a13k10o1": true, "h8a1i8o1j9a15j10o15": false} {
		_, p := gametest.ParseGame(t, 15, moves)
		hint, err := analysis.NewCoach(time.Minute).Hint(t.Context(), p)
		got := render.DefaultOptions(p.Shape()).FormatHintVariation(hint)
		if err != nil || strings.Contains(got, "by continuous fours") != isVCF {
			t.Errorf("%s: got %q and the error %v, expected continuous fours: %v", moves, got, err, isVCF)
		}
	}
}

func TestHintWithoutReasonGivesLine(t *testing.T) {
	_, p := gametest.ParseGame(t, 19, "181")
	hint, err := analysis.NewCoach(5*time.Millisecond).Hint(t.Context(), p)
	options := render.DefaultOptions(p.Shape())
	if err != nil || len(hint.EstimatedVariation.Moves) != 5 {
		t.Fatalf("got the variation %v and the error %v, expected 5 moves", hint.EstimatedVariation.Moves, err)
	}
	checkContains(t, options.FormatHint(hint),
		"Try "+options.FormatCell(hint.Cell)+". That is", options.FormatVariation(hint.EstimatedVariation))
}
