package solver

import "example.com/tictactoe/internal/search/lines"

// erdosSelfridgePotential returns the Erdős-Selfridge potential: the sum of 1/2 for each line that needs one mark, 1/4
// for each that needs two, and so on. That is the expected number of lines that the attacker completes if each empty
// cell goes to a random side. It only selects which search runs, through the two heuristics below, whose thresholds are
// empirical.
func erdosSelfridgePotential[W lines.Words](openLines lines.Lines[W]) float64 {
	const fixedPointOne = 1 << 32
	var sum uint64
	for i := range openLines {
		sum += fixedPointOne >> (openLines[i].EmptyCount & 31)
	}
	return float64(sum) / fixedPointOne
}

// hasHighPotential reports whether the attacker has so many open lines that a search for a blocking strategy is very
// unlikely to succeed.
func hasHighPotential[W lines.Words](openLines lines.Lines[W]) bool {
	return len(openLines) > 64 && erdosSelfridgePotential(openLines) > 5
}

// hasLowPotential reports whether the attacker's potential per live cell is low enough that the defender probably wins
// the Maker-Breaker game.
func hasLowPotential[W lines.Words](openLines lines.Lines[W]) bool {
	return erdosSelfridgePotential(openLines) < 0.06*float64(openLines.Cells().Len())
}
