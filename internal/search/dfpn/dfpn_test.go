package dfpn_test

import (
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/dfpn"
	"example.com/tictactoe/solver"
)

func newSearch() *dfpn.Search {
	return &dfpn.Search{Tables: new(dfpn.Tables), MaxBytes: 1 << 24}
}

// searchNodes runs df-pn alone for at most maxNodes nodes, and returns the proof number of attacker's win.
func searchNodes(s *dfpn.Search, position game.Position, attacker game.Mark, maxNodes int) dfpn.ProofNumber {
	s.ChargeCost = func(int) bool { maxNodes--; return maxNodes >= 0 }
	proofNumber, _ := s.Prove(position, attacker)
	return proofNumber
}

// proveWithinNodes reports whether df-pn proves attacker's win within maxNodes nodes.
func proveWithinNodes(s *dfpn.Search, position game.Position, attacker game.Mark, maxNodes int) bool {
	return searchNodes(s, position, attacker, maxNodes) == 0
}

// On small boards the solver's AND/OR search gives the exact result. It must confirm every win, both as it is and with
// extra defender marks outside the win's relevance zone.
func TestWinsAndRelevanceZonesAreSound(t *testing.T) {
	for _, shape := range []game.Shape{{Cols: 6, Rows: 5, Connect: 4}, {Cols: 7, Rows: 6, Connect: 4},
		{Cols: 7, Rows: 7, Connect: 5}} {
		t.Run(shape.Size(), func(t *testing.T) {
			t.Parallel()
			rng, referenceSolver, search, extraMarkCount := gametest.NewRand(1), new(solver.Solver), newSearch(), 0
			for range 1500 {
				position := gametest.RandomQuietPosition(rng, shape, shape.Cells()/(7-shape.Connect)+rng.IntN(4))
				attacker := []game.Mark{position.Turn(), position.Turn().Other()}[rng.IntN(2)]
				if !proveWithinNodes(search, position, attacker, 500) {
					continue
				}
				z := search.ZoneOf(position, attacker)
				for trial := range 12 {
					board := position.Board()
					for _, zoneCells := range z[:min(trial, 1+trial%3)] {
						if outsideCells := slices.DeleteFunc(board.EmptyCells(), zoneCells.Has); len(outsideCells) > 0 {
							board = board.Place(outsideCells[rng.IntN(len(outsideCells))], attacker.Other())
							extraMarkCount++
						}
					}
					extraMarksPosition := game.Setup(board, position.Turn())
					if !extraMarksPosition.Over() &&
						referenceSolver.Solve(t.Context(), extraMarksPosition).Result != game.WinFor(attacker) {
						t.Fatalf("%v: df-pn proved a win for %v, which fails with extra marks outside its zone: %v",
							position, attacker, extraMarksPosition)
					}
				}
			}
			if extraMarkCount < 500 {
				t.Errorf("tested %d extra marks, expected at least 500", extraMarkCount)
			}
		})
	}
}

// The search removes symmetric moves only in openings.
func TestOpeningWinsMatchMinimax(t *testing.T) {
	search, minimax, winCount := newSearch(), gametest.Minimax{}, 0
	for _, position := range gametest.AllClassicPositions()[:400] {
		for _, attacker := range []game.Mark{game.X, game.O} {
			if !position.Over() && proveWithinNodes(search, position, attacker, 1000) {
				winCount++
				score := minimax.BestScore(position.Board(), position.Turn())
				if score.Result(position.Turn()) != game.WinFor(attacker) {
					t.Errorf("%v: df-pn proved a win for %v, which minimax contradicts", position, attacker)
				}
			}
		}
	}
	if winCount < 100 {
		t.Errorf("got %d wins, expected at least 100", winCount)
	}
}
