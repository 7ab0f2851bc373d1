package render_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

// newEstimatedReview returns a synthetic 15x15 review without bad moves, given X's estimated score after each move.
func newEstimatedReview(scoresAfterMove ...float64) (review analysis.Review) {
	p, evalBefore := game.Start(game.Sized(15, 15), game.X), analysis.Evaluation{ExpectedScore: 0.5}
	for i, score := range scoresAfterMove {
		cell, evalAfter := game.Cell(2*i+1), analysis.Evaluation{ExpectedScore: score}
		nextPosition := gametest.PlayMoves(p, cell)
		review = append(review, analysis.ReviewedMove{
			Cell: cell, PositionBefore: p, PositionAfter: nextPosition, EvalBefore: evalBefore, EvalAfter: evalAfter,
		})
		p, evalBefore = nextPosition, evalAfter
	}
	return review
}

func TestFormatEvalGraph(t *testing.T) {
	lines := render.DefaultOptions(game.Sized(15, 15)).FormatEvalGraph(newEstimatedReview(0.5, 1, 0.25), 5, 1)
	if got, expected := strings.Join(lines, "|"), "O  █|   █|  ██|X ███|   ^"; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

func TestEvalGraphLabelsHaveColorOfOwnArea(t *testing.T) {
	options := render.DefaultOptions(game.Sized(15, 15))
	options.Color = true
	lines := options.FormatEvalGraph(newEstimatedReview(0.5), 3, -1)
	const barStyle = "38;5;167;48;5;24m" // The bars, which are X's share, have the color 167 on a background of 24.
	checkContains(t, lines[0], "48;5;24mO ", barStyle+" ")
	checkContains(t, lines[3], "48;5;167mX ", barStyle+"█")
}

func TestWordsStyleReplacesGraphWithSentences(t *testing.T) {
	options := render.DefaultOptions(game.Sized(15, 15))
	options.Style = session.Words
	report := options.FormatReview(newEstimatedReview(0.5, 1, 0.25))
	checkContains(t, report, "X was ahead after move 2. O was ahead after", "by estimate")
	if strings.Contains(report, "█") {
		t.Errorf("expected no graph in:\n%s", report)
	}
}

func TestFormatReviewNamesDecisiveMoveOfUnfinishedGame(t *testing.T) {
	review := newEstimatedReview(0.5, 0.6, 0.6, 0.8, 0.8, 0.88, 0.88, 0.92)
	review[5].Judgement, review[5].Explanation.Kind = analysis.JudgementMistake, analysis.KindUnproven
	review[5].Alternatives = []analysis.Explanation{{Cell: 113, Mover: game.O, Kind: analysis.KindUnproven}}
	options := render.DefaultOptions(game.Sized(15, 15))
	options.Style = session.Words
	checkContains(t, options.FormatReview(review),
		"Move 6 has done the most to decide the game so far: it was a mistake.",
		"O's 11 took O's estimated share of the points from 20% to 12%.",
		"about level from move 1 to 3. X was ahead from move 4 to 8.")
}

func TestFormatMistakeNamesOverlookedThreatOn15x15(t *testing.T) {
	t.Parallel()
	for moves, expected := range map[string]string{
		"h8g8i8g7j8g6k8i9l8": "ignores X's four",
		"h8i7i8i9j8a1g8":     "leaves X's open three (113, 114 and 115)",
		"h8a1i8a3j8a5k8g8b2": "misses the win",
	} {
		var mistakes []string
		for _, move := range reviewMoves(t, 15, moves, analysis.DefaultReviewCost/100) {
			if move.IsBad() {
				mistakes = append(mistakes, render.DefaultOptions(game.Sized(15, 15)).FormatMistake(move))
			}
			for _, variation := range []analysis.Variation{move.AlternativeVariation, move.Refutation} {
				result := variation.PositionAfter(len(variation.Moves)).Result()
				if variation.IsForcedWin && result.Winner() != variation.Start.Turn() {
					t.Errorf("%s: the forced win %v ends with the result %v", moves, variation.Moves, result)
				}
			}
		}
		checkContains(t, strings.Join(mistakes, "\n"), expected)
	}
}

func TestLongWinIsTruncatedAndReportFits80Columns(t *testing.T) {
	t.Parallel()
	review := reviewMoves(t, 15, "h8j6i9j10j8h10i8g8i7", analysis.DefaultReviewCost/25)
	options := render.Options{Shape: game.Sized(15, 15), Style: session.Dashes, Marks: session.Marks{"x", "o"}}
	variation, _ := render.SelectMainVariation(review[8])
	if count := len(options.AnnotateVariation(variation)); len(variation.Moves) < 9 || count < 3 || count > 7 {
		t.Errorf("got %d annotations for %v, expected 3 to 7 for a win of at least 9 moves", count, variation.Moves)
	}
	checkContains(t, options.FormatVariation(variation), "moves later completes the")
	for line := range strings.SplitSeq(options.FormatReview(review), "\n") {
		if width := utf8.RuneCountInString(line); width > 80 {
			t.Errorf("%q: got the width %d, expected at most 80", line, width)
		}
	}
}

func TestFormatReviewSummaryCountsProvenMoves(t *testing.T) {
	review, draw := newEstimatedReview(0.5, 0.5, 0.5), analysis.Evaluation{Result: game.Draw, ExpectedScore: 0.5}
	review[0].Judgement = analysis.JudgementMistake
	for i, expected := range []string{
		"0 blunders and 1 mistake. Of the 3 moves, 1 was judged by proof and the rest by estimate.",
		"0 blunders and 1 mistake. Of the 3 moves, 2 were judged by proof and the rest by estimate.",
		"0 blunders and 1 mistake. Every move was judged by proof.",
	} {
		review[i].EvalBefore, review[i].EvalAfter = draw, draw
		if got := render.FormatReviewSummary(review); got != expected {
			t.Errorf("got %q, expected %q", got, expected)
		}
	}
}
