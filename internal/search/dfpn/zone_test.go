package dfpn

import (
	"math"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/threats"
)

// ZoneOf exports the relevance zone of a win that Prove has found to the external test package.
func (s *Search) ZoneOf(position game.Position, attacker game.Mark) [3]threats.Bitboard {
	s.ChargeCost = func(int) bool { return true }
	return s.searchRoot(position, attacker).relevanceZone
}

func TestNaNProofNumberIsNotAProof(t *testing.T) {
	// X has no short win, but the table contains NaN for each defence, as a faulty evaluation could produce.
	position := gametest.PlayMoves(game.Start(game.Sized(9, 9), game.X), 1)
	remainingNodes := 100
	s := Search{Tables: new(Tables), MaxBytes: 1 << 20}
	s.ChargeCost = func(int) bool { remainingNodes--; return remainingNodes > 0 }
	s.board.Load(position)
	for c := range s.board.EmptyCells().All {
		s.proofNumbers.Store(s.board.KeyAfter(c), ProofNumber(math.NaN()), 1, s.MaxBytes)
	}
	var state andNode
	state.unrefutedMoves = s.board.EmptyCells()
	s.evaluator.Reset(engine.DefaultModel(), &s.board)
	if proofNumber := s.searchDefenderMoves(&state, infinity, searchPath{}); proofNumber == 0 {
		t.Error("got proof number 0, expected NaN entries not to count as refutations")
	}
}

func TestSharedRefutationShiftsRelevanceZone(t *testing.T) {
	s := Search{Tables: new(Tables), MaxBytes: 1 << 20}
	s.board.Load(game.Start(game.Sized(9, 9), game.X))
	firstCell := threats.Bitboard{}.With(1)
	z := relevanceZone{firstCell, firstCell.With(2), firstCell.With(2).With(3)}
	state := andNode{unrefutedMoves: s.board.EmptyCells()}
	s.addRefutation(&state, 1, &provenWin{relevanceZone: z})
	if expected := (relevanceZone{z[1], z[2], s.board.EmptyCells()}); state.relevanceZone != expected {
		t.Errorf("got %v, expected the shifted zone %v", state.relevanceZone, expected)
	}
}
