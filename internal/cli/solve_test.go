package cli

import (
	"runtime"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/solver"
)

func TestSolutionJSONOmitsMoveOfPartialProof(t *testing.T) {
	partialProof := solver.Solution{CannotWin: game.O, Move: 5}
	got := formatJSONLine(newSolutionJSON(game.Start(game.Classic(), game.X), partialProof, nil))
	if expected := `{"position":".../.../... X 3","result":"unknown","cannotWin":"O"}` + "\n"; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

func TestNewAnalyzersDividesCoresAndMemory(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	for _, isBatch := range []bool{false, true} {
		analyzers, coreCount, totalBytes := newAnalyzers(isBatch), 0, 0
		for i := range analyzers {
			coreCount += max(1, analyzers[i].Solver.Cores)
			totalBytes += analyzers[i].Solver.MaxBytes
		}
		if coreCount != 8 || totalBytes == 0 || totalBytes > 256<<20 {
			t.Errorf("isBatch %v: got %d cores and %d bytes, expected 8 cores and at most 256 MiB",
				isBatch, coreCount, totalBytes)
		}
	}
}
