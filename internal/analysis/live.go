package analysis

import (
	"context"
	"runtime"
	"time"

	"example.com/tictactoe/game"
)

const (
	liveLineCount     = 3
	minReportInterval = 100 * time.Millisecond
	// liveSolverBytes limits the solver's transposition tables. The engine's table has at most 16 MB, and nothing else
	// grows with the duration of an analysis.
	liveSolverBytes = 64 << 20
)

// An EngineLine is a candidate move and its expected continuation.
type EngineLine struct {
	Moves       []game.Cell // Moves is the candidate move, then the replies of both sides.
	Evaluation  Evaluation  // Evaluation is for the position after Moves[0], and is proven where a proof exists.
	Depth       int         // Depth is the depth of the engine's estimate in plies, or 0 if Evaluation is proven.
	Explanation Explanation // Explanation explains Moves[0].
}

// A LiveReport is the state of a continuous analysis. It is immutable.
type LiveReport struct {
	Position   game.Position
	Evaluation Evaluation
	Depth      int          // Depth is the depth of the engine's last complete iteration, or 0 if there was none.
	Nodes      int64        // Nodes counts the nodes of the engine and the solver in Position.
	Lines      []EngineLine // Lines has one to three lines, best first.
}

// A LiveAnalyzer analyzes a position continuously, on all cores. It keeps its transposition tables between positions.
// It is not safe for concurrent use. The zero value is ready to use.
type LiveAnalyzer struct {
	analyzer Analyzer
	shape    game.Shape // shape is the board shape of the previously analyzed position.
}

// Run analyzes p until ctx is done or no search can improve the last report. It calls report on the calling goroutine,
// at most ten times a second, while the search continues. If p is over, Run returns without a report.
func (a *LiveAnalyzer) Run(ctx context.Context, p game.Position, report func(LiveReport)) {
	if p.Check() != nil {
		return
	}
	if p.Shape() != a.shape {
		a.shape = p.Shape()
		a.analyzer.Engine.Reset()
	}
	a.analyzer.Solver.MaxBytes = liveSolverBytes
	a.analyzer.SetCores(runtime.GOMAXPROCS(0))

	latestReport := make(chan LiveReport, 1)
	go func() {
		defer close(latestReport)
		newLiveSearch(&a.analyzer, p, func(r LiveReport) {
			select {
			case <-latestReport: // Discard an undelivered report, which r supersedes.
			default:
			}
			latestReport <- r
		}).run(ctx)
	}()
	for r := range latestReport {
		if ctx.Err() == nil {
			report(r)
		}
		select {
		case <-ctx.Done():
		case <-time.After(minReportInterval):
		}
	}
}
