package dfpn_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/dfpn"
)

func newRecordingSearch() *dfpn.Search {
	s := newSearch()
	s.Proof = new(dfpn.Proof)
	return s
}

// randomClusteredPosition returns a position with markCount marks near the centre, so that both sides have open lines.
func randomClusteredPosition(rng *rand.Rand, shape game.Shape, markCount int) game.Position {
	const windowSize = 7
	p := game.Start(shape, game.X)
	for _, i := range rng.Perm(windowSize * windowSize)[:markCount] {
		p, _ = p.MakeMove(shape.Cell((shape.Rows-windowSize)/2+i/windowSize, (shape.Cols-windowSize)/2+i%windowSize))
	}
	return p
}

// proveWithEarlyCutoff searches up to 5000 nodes for a win. It stops after 500 if the proof number is still high,
// because such a position is almost never proven, and only proofs give the checker something to verify.
func proveWithEarlyCutoff(s *dfpn.Search, position game.Position, attacker game.Mark) bool {
	const cutoffProofNumber = 500
	proofNumber := searchNodes(s, position, attacker, 500)
	return proofNumber == 0 || proofNumber < cutoffProofNumber && proveWithinNodes(s, position, attacker, 4500)
}

func TestCheckerAcceptsProofsOfRandomPositions(t *testing.T) {
	for shape, positionCount := range map[game.Shape]int{
		game.Sized(15, 15): 250, game.Sized(9, 9): 250, {Cols: 8, Rows: 7, Connect: 4}: 250,
		{Cols: 12, Rows: 11, Connect: 6}:              100,
		{Cols: 10, Rows: 10, Connect: 5, Exact: true}: 250, {Cols: 7, Rows: 7, Connect: 4, Exact: true}: 250,
	} {
		t.Run(shape.Size(), func(t *testing.T) {
			t.Parallel()
			rng, s, proofCount := gametest.NewRand(2), newRecordingSearch(), 0
			for range positionCount {
				position := randomClusteredPosition(rng, shape, (shape.Connect-3)*(2+rng.IntN(7)))
				winner := []game.Mark{position.Turn(), position.Turn(), position.Turn().Other()}[rng.IntN(3)]
				if position.Over() || !proveWithEarlyCutoff(s, position, winner) {
					continue
				}
				proofCount++
				if err := checkProof(s.Proof, position, winner); err != nil {
					t.Fatalf("%v: the proof of a win for %v is invalid: %v", position, winner, err)
				}
			}
			if proofCount < positionCount/20 {
				t.Errorf("got %d proofs, expected at least %d", proofCount, positionCount/20)
			}
		})
	}
}

// This win needs several quiet moves, each with dozens of defences. The table is small, so that wins are evicted and
// must be proven again.
func TestCheckerVerifiesLongProofWithEvictionAndSimulation(t *testing.T) {
	t.Parallel()
	position, s := gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 113, 115, 129, 128), newRecordingSearch()
	s.MaxBytes = 1 << 19 // The table has capacity for about a thousand wins.
	if !proveWithinNodes(s, position, game.X, 400_000) || len(s.Proof.Nodes) < 5000 {
		t.Fatalf("got %d steps, expected a complete proof of at least 5000", len(s.Proof.Nodes))
	}
	if err := checkProof(s.Proof, position, game.X); err != nil {
		t.Fatal(err)
	}
	simulatedCount := 0
	for _, proofNode := range s.Proof.Nodes {
		if len(proofNode) == 1 && proofNode[0].IsSimulated && proofNode[0].SourceCell != game.NoCell {
			simulatedCount++
			// Corrupt the proof node: the position whose win it reuses now lacks a defender mark, so that win does not
			// refute the defence on the mark's cell.
			proofNode[0].SourceCell = game.NoCell
		}
	}
	if simulatedCount < 20 || checkProof(s.Proof, position, game.X) == nil {
		t.Errorf("corrupted %d simulated steps, expected at least 20 and an error from checkProof", simulatedCount)
	}
}

var proveEmptyBoard = flag.Bool("whole", false, "prove the empty 15x15 board, and check the proof")

func TestCheckerAcceptsProofOfFiveInARow(t *testing.T) {
	if !*proveEmptyBoard {
		t.Skip("takes minutes and gigabytes: run with -whole -timeout 1h")
	}
	s, position := newRecordingSearch(), game.Start(game.Sized(15, 15), game.X)
	s.MaxBytes = 1 << 30
	if !proveWithinNodes(s, position, game.X, math.MaxInt32) {
		t.Fatal("got no proof within the node limit")
	}
	t.Logf("the search wrote %d steps", len(s.Proof.Nodes))
	if err := checkProof(s.Proof, position, game.X); err != nil {
		t.Error(err)
	}
}

func TestCheckerRejectsIncompleteProof(t *testing.T) {
	position := gametest.PlayMoves(game.Start(game.Sized(15, 15), game.X), 113, 1, 114, 15, 128, 211)
	s := newRecordingSearch()
	if !proveWithinNodes(s, position, game.X, 5000) || checkProof(s.Proof, position, game.X) != nil {
		t.Fatal("got no valid proof to corrupt")
	}
	defenderNodeID := s.Proof.Nodes[s.Proof.Root][0].Next
	branches := s.Proof.Nodes[defenderNodeID]
	s.Proof.Nodes[defenderNodeID] = branches[1:]
	if checkProof(s.Proof, position, game.X) == nil {
		t.Error("got no error for a proof that omits a defence")
	}
	s.Proof.Nodes[defenderNodeID] = branches
	positionWithFours := game.Setup(position.Board().Place(2, game.O).Place(3, game.O), game.X)
	if checkProof(s.Proof, positionWithFours, game.X) == nil {
		t.Error("got no error for a proof that ignores the defender's fours")
	}
}
