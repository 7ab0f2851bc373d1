package dfpn

import (
	"slices"

	"example.com/tictactoe/game"
)

// A Proof is the proof tree of a win, for an independent checker to verify. Transpositions share nodes. A search
// records one only if Tables.Proof is set.
type Proof struct {
	Root  ProofNodeID
	Nodes [][]Branch // Nodes holds each proof node's branches, indexed by ProofNodeID.
}

// A ProofNodeID identifies a node of a proof tree. An attacker's node has one branch. A defender's node has
// one branch for each move that was searched.
type ProofNodeID uint32

// A Branch is a move and the proof node that follows it. A Move of NoCell is the defender's null move.
type Branch struct {
	Move game.Cell
	Next ProofNodeID
	// RefutesMovesOutsideZone means that the win after this defence also refutes the defences outside its relevance
	// zone.
	RefutesMovesOutsideZone bool
	// IsSimulated means that the attacker makes no move in this proof node, because the proof reuses the win of a
	// nearly identical position. Next is the root node of that win. In that position the defender's mark on cell Move
	// is on SourceCell instead, or is absent if SourceCell is NoCell.
	IsSimulated bool
	SourceCell  game.Cell
}

// NoProofNode is the value of Branch.Next for a move that ends the game.
const NoProofNode = ^ProofNodeID(0)

// recordBranch adds a branch to an AND node, if s.Proof is set.
func (s *Search) recordBranch(state *andNode, move game.Cell, w *provenWin, refutesOutsideZone bool) {
	if s.Proof != nil {
		state.branches = append(state.branches,
			Branch{Move: move, Next: w.proofNodeID, RefutesMovesOutsideZone: refutesOutsideZone})
	}
}

// appendProofNode appends a node to s.Proof and returns its ID, or returns NoProofNode if s.Proof is nil.
func (s *Search) appendProofNode(branches ...Branch) ProofNodeID {
	if s.Proof == nil {
		return NoProofNode
	}
	s.Proof.Nodes = append(s.Proof.Nodes, slices.Clone(branches))
	return ProofNodeID(len(s.Proof.Nodes) - 1)
}
