package analysis

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/solver"
)

// runLive returns the last report on p. It cancels the analysis once shouldStop accepts a report, and checks that every
// report is consistent.
func runLive(t *testing.T, analyzer *LiveAnalyzer, p game.Position, shouldStop func(LiveReport) bool) LiveReport {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var lastReport LiveReport
	analyzer.Run(ctx, p, func(report LiveReport) {
		checkLiveReport(t, p, report)
		if lastReport = report; shouldStop != nil && shouldStop(report) {
			cancel()
		}
	})
	if ctx.Err() == context.DeadlineExceeded || lastReport.Lines == nil {
		t.Fatalf("%v: timed out or returned without a report; the last report is %+v", p, lastReport)
	}
	return lastReport
}

func checkLiveReport(t *testing.T, p game.Position, report LiveReport) {
	t.Helper()
	if report.Position != p || len(report.Lines) == 0 || len(report.Lines) > 3 {
		t.Errorf("%v: got %d lines for %v, expected 1 to 3", p, len(report.Lines), report.Position)
	}
	var firstMoves []game.Cell
	for i, line := range report.Lines {
		position, score := p, line.Evaluation.ExpectedScoreFor(p.Turn())
		for _, cell := range line.Moves {
			var err error
			if position, err = position.MakeMove(cell); err != nil {
				t.Errorf("%v: line %v: %v", p, line.Moves, err)
			}
		}
		isProven, violation := line.Evaluation.IsProven(), ""
		switch {
		case line.Explanation.Cell != line.Moves[0] || line.Explanation.Result != line.Evaluation.Result:
			violation = "the explanation is not that of the first move"
		case slices.Contains(firstMoves, line.Moves[0]):
			violation = "an earlier line has the same first move"
		case isProven != (line.Depth == 0) || !isProven && (score == 0 || score == 1):
			violation = "an estimate looks like a proof, or the reverse"
		case isProven && position.Over() && position.Result() != line.Evaluation.Result:
			violation = "the line ends in another result"
		case score > report.Evaluation.ExpectedScoreFor(p.Turn()):
			violation = "the line scores more than the position"
		case i > 0 && score > report.Lines[i-1].Evaluation.ExpectedScoreFor(p.Turn()):
			violation = "the line scores more than the previous line"
		}
		if violation != "" {
			t.Errorf("%v: line %+v: %s", p, line, violation)
		}
		firstMoves = append(firstMoves, line.Moves[0])
	}
}

func TestLiveAnalysisMatchesSolverOnRandomSetups(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(3, 4))
	var analyzer LiveAnalyzer
	for i := range 12 {
		board := game.NewBoard(game.Sized(3+i%2, 3+i%2))
		for _, index := range rng.Perm(board.Shape().Cells())[:3+3*(i%2)] {
			board = board.Place(game.Cell(index+1), []game.Mark{game.X, game.O}[rng.IntN(2)])
		}
		p := game.Setup(board, game.O)
		if p.Over() {
			continue
		}
		report, expected := runLive(t, &analyzer, p, nil), new(solver.Solver).Analyze(t.Context(), p)
		bestMoves := new(solver.Solver).Best(t.Context(), p)
		isBestMoveFirst := slices.Contains(bestMoves, report.Lines[0].Explanation.Value)
		if report.Evaluation.Result != expected.Result || !isBestMoveFirst {
			t.Errorf("%v: got %+v, expected %v by one of %v", p, report, expected.Result, bestMoves)
		}
		for _, line := range report.Lines {
			if !slices.Contains(expected.Moves, line.Explanation.Value) {
				t.Errorf("%v: got %v, expected one of %v", p, line.Explanation.Value, expected.Moves)
			}
		}
	}
}

func TestLiveAnalysisDeepensUntilCancelled(t *testing.T) {
	t.Parallel()
	_, p := gametest.ParseGame(t, 15, "h8i9g9")
	report := runLive(t, new(LiveAnalyzer), p, func(r LiveReport) bool { return r.Depth >= 6 })
	if len(report.Lines) != 3 || report.Evaluation.IsProven() || report.Nodes == 0 || len(report.Lines[0].Moves) < 3 {
		t.Errorf("got %+v, expected three estimated lines with continuations", report)
	}
}

func TestLiveAnalysisFindsFastestWin(t *testing.T) {
	t.Parallel()
	_, p := gametest.ParseGame(t, 15, "h8a1i8a3j8a7")
	report := runLive(t, new(LiveAnalyzer), p, func(r LiveReport) bool {
		return r.Lines[0].Explanation.Plies > 0 && len(r.Lines[0].Moves) == r.Lines[0].Explanation.Plies
	})
	if report.Evaluation.Result != game.XWins || len(report.Lines[0].Moves) != 3 {
		t.Errorf("got %+v, expected a win for X in 3 plies", report)
	}
}

func TestLiveAnalysisEndsInLostPosition(t *testing.T) {
	t.Parallel()
	_, p := gametest.ParseGame(t, 15, "h8a1i8a3j8a7k8")
	if report := runLive(t, new(LiveAnalyzer), p, nil); report.Evaluation.Result != game.XWins {
		t.Errorf("got %+v, expected a win for X", report)
	}
}

func TestLiveAnalysisOfFinishedGame(t *testing.T) {
	_, p := gametest.ParseGame(t, 3, "1 4 2 5 3")
	new(LiveAnalyzer).Run(t.Context(), p, func(r LiveReport) { t.Errorf("got the report %+v, expected none", r) })
}
