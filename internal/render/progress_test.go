package render_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/search/limits"
)

// waitForRedraw advances the fake clock of a synctest bubble until a progress line has been redrawn once.
func waitForRedraw() {
	time.Sleep(250 * time.Millisecond)
	synctest.Wait()
}

func TestProgressLineIsErasedBeforeOtherOutput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var output strings.Builder
		progressLine := render.NewProgressLine(&output, true)
		stop := progressLine.Start(func() string { return "Played" })
		waitForRedraw()
		fmt.Fprint(progressLine, "for")
		waitForRedraw() // No status is drawn while the output line is unfinished.
		fmt.Fprintln(progressLine, "feit")
		stop()
		if expected := "\rPlayed (0s)\r             \rforfeit\n"; output.String() != expected {
			t.Errorf("got %q, expected %q", output.String(), expected)
		}
	})
}

func TestProgressLineIsErasedOnStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var output strings.Builder
		stop := render.NewProgressLine(&output, true).Start(func() string { return "Played" })
		waitForRedraw()
		if stop(); !strings.HasSuffix(output.String(), "   \r") {
			t.Errorf("got %q, expected it to end with an erased line", output.String())
		}
	})
}

func TestReviewProgressLineShowsLatestPercent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var output strings.Builder
		onProgress, stop := render.NewProgressLine(&output, true).StartReview()
		for _, spentCost := range []limits.Cost{80, 300} {
			waitForRedraw()
			onProgress(analysis.Progress{SpentCost: spentCost, Budget: 200})
		}
		waitForRedraw()
		stop()
		checkContains(t, output.String(),
			"Reviewing the game: 0%", "Reviewing the game: 40%", "Reviewing the game: 99%")
	})
}
