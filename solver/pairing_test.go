package solver

import (
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/lines"
)

// hasPairing is the exhaustive reference search for a pairing of openLines that uses only availableCells.
func hasPairing(openLines lines.Lines[singleWord], availableCells smallBitboard) bool {
	if len(openLines) == 0 {
		return true
	}
	usableCells := func(l lines.Line[singleWord]) smallBitboard { return l.Cells.And(availableCells) }
	candidateCells := usableCells(slices.MinFunc(openLines, func(a, b lines.Line[singleWord]) int {
		return usableCells(a).Len() - usableCells(b).Len()
	}))
	for a := range candidateCells.All {
		candidateCells = candidateCells.Without(a)
		for b := range candidateCells.All {
			isCovered := func(l lines.Line[singleWord]) bool { return l.Cells.Has(a) && l.Cells.Has(b) }
			uncoveredLines := slices.DeleteFunc(slices.Clone(openLines), isCovered)
			if hasPairing(uncoveredLines, availableCells.Without(a).Without(b)) {
				return true
			}
		}
	}
	return false
}

// One pairingFinder handles all the positions, as in a search, so each auction starts from the previous one's state.
func TestPairingFinderIsSoundAndNearlyComplete(t *testing.T) {
	var finder pairingFinder[singleWord]
	rng, shape := gametest.NewRand(3), game.Shape{Cols: 6, Rows: 6, Connect: 5}
	referencePairingCount, foundPairingCount := 0, 0
	for range 400 {
		p := gametest.RandomQuietPosition(rng, shape, 4)
		openLines := new(lines.Stack[singleWord]).Load(p).Own
		if hasPairing(openLines, openLines.Cells()) {
			referencePairingCount++
		}
		if cells, ok := finder.findPairing(openLines); ok {
			if foundPairingCount++; !hasPairing(openLines, cells) {
				t.Fatalf("%v: got cells %v, which contain no pairing", p, cells)
			}
		}
	}
	if referencePairingCount < 100 || foundPairingCount < referencePairingCount*95/100 {
		t.Errorf("found %d of %d pairings, expected 95%% of at least 100", foundPairingCount, referencePairingCount)
	}
}

func TestPairingUsesLastCell(t *testing.T) {
	var p pairingFinder[lines.MaxWords]
	cellPair := lines.Bitboard[lines.MaxWords]{}.With(game.MaxCells - 1).With(game.MaxCells)
	cells, ok := p.findPairing(lines.Lines[lines.MaxWords]{{Cells: cellPair, EmptyCount: 2}})
	if !ok || cells != cellPair {
		t.Errorf("got %v and %v, expected %v and true", cells, ok, cellPair)
	}
}
