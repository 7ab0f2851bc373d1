// Package dfpn proves wins on large boards with a variant of depth-first proof-number search (df-pn; Nagai, 2002).
//
// Each position has a proof number, an estimate of the remaining cost of its proof, and the search always expands the
// node where that is lowest. This variant has no disproof numbers, so it proves no draws. Threats and relevance zones
// restrict the defences, and simulation shortens their refutations.
//
// or.go searches the OR nodes, where the attacker is to move, and and.go the AND nodes. Both search the board in place,
// restore it before they return, and take a threshold. They return a nodeResult whose proof number is
//
//	0          the attacker wins: the node has the move, the relevance zone, and an upper bound on the plies
//	infinity   the search has abandoned this node, which proves nothing
//	any other  an estimate. It is at least the threshold, unless the cost limit was reached
//
// The engine's policy and evaluation set the initial proof numbers, so they affect how fast a proof is found. They
// never prune a defence: a defence is omitted only if a proof shows that it cannot change the result.
package dfpn

import (
	"math"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/threats"
	"example.com/tictactoe/internal/search/ttable"
)

// A ProofNumber is 0 for a proven win, and otherwise an estimate of the remaining cost of the proof.
type ProofNumber = float32

const infinity ProofNumber = 1e30

// These constants set the initial proof number of an unsearched move, as in df-pn+. Let gap be the policy's distance
// from the best move, and eval the evaluation for the side to move, both in log odds. The initial proof number is
// minInitialProofNumber plus
//
//	for an attack   fourThreatProofNumber (or three, or quiet) * exp(initialPolicyWeight*gap - attackEvalWeight*eval)
//	for a defence   defenceProofNumber * exp(defenceEvalWeight*eval - defencePolicyWeight*gap)
//
// These constants and those in the next block were tuned on won positions from the engine's self-play games.
const (
	minInitialProofNumber                                               = 0.5
	fourThreatProofNumber, threeThreatProofNumber, quietMoveProofNumber = 4, 3, 30
	initialPolicyWeight, attackEvalWeight                               = 0.8, 0.125
	defenceProofNumber                                                  = 2
	defencePolicyWeight, defenceEvalWeight                              = 0.5, 1

	// These moves get a fixed initial proof number instead of one computed from the policy and the evaluation.
	simulationProofNumber = 0.1  // simulationProofNumber is for the attack that won in a similar, proven position.
	killerProofNumber     = 0.15 // killerProofNumber is for a move that the killer heuristic suggests.
	// forcedMoveProofNumber is for the block of a four, or a move whose refutation was evicted from the table.
	forcedMoveProofNumber = 0.01
)

const (
	// An attack's proof number is always multiplied by exp(attackPolicyWeight*gap), where gap is its policy logit's
	// distance from that of the best move.
	attackPolicyWeight = 0.4

	// A win costs about nullMoveCostFactor*exp(nullMoveEvalWeight*eval) times as much as the win after a null move.
	nullMoveCostFactor, nullMoveEvalWeight = 45, 0.3

	// A quiet attack is not searched if its policy logit is more than maxQuietMoveLogitGap below the best move's.
	maxQuietMoveLogitGap = 10
	// An attack's logit gap from the best move saturates at logitGapSaturation, since the policy underrates unusual
	// moves.
	logitGapSaturation = 5
	// rootProofNumberDivisor divides a root move's initial proof number, because a win may start with an unusual move.
	rootProofNumberDivisor = 50
	// failurePenaltyWeight is the fraction of each failed attack's proof number that is added to its parent's.
	failurePenaltyWeight = 0.1
	// onePlusEpsilon is the factor of the 1+ε trick: the search leaves a child only when its proof number exceeds the
	// second best by this factor.
	onePlusEpsilon = 1.7
	// minThresholdRatio is the minimum ratio of a child's threshold to its proof number, to ensure progress.
	minThresholdRatio = 1.01
	// vcfNodeLimit is the node limit of one VCF search. It is 30 times higher in the first two plies.
	vcfNodeLimit = 60
)

// A nodeResult is the proof state of the attacker's win in one position.
type nodeResult struct {
	proofNumber  ProofNumber
	isWinEvicted bool // isWinEvicted is set if the node was proven, but its win was evicted from the table.
	provenWin         // provenWin is valid only if proofNumber is 0.
}

// A provenWin is a proven forced win for the attacker.
type provenWin struct {
	relevanceZone relevanceZone
	proofNodeID   ProofNodeID // proofNodeID is the win's node in the proof tree, if Tables.Proof is set.
	move          int16       // move is the attacker's winning move, or the defence with the longest refutation.
	plies         int16       // plies is an upper bound on the plies to the end of the game.
}

// A childEntry is a move, with the proof number of the position after it.
type childEntry struct {
	cell        game.Cell
	proofNumber ProofNumber
	// policyFactor and isSearched are used only for the attacker's moves. policyFactor multiplies proofNumber, and is
	// higher for moves that the policy ranks lower.
	policyFactor float32
	isSearched   bool
}

// Tables are the transposition tables, which all cores share.
type Tables struct {
	Proof *Proof // Proof, if set before the first search, records every win. It requires a single-threaded search.

	proofNumbers ttable.Table[ProofNumber]
	// wins holds the wins of OR nodes. Its entries are large, so fewer fit; an evicted win is proven again.
	wins         ttable.Table[provenWin]
	busyCounters *ttable.BusyCounters
}

// SetBusyCounters switches the tables to concurrent access, or to single-threaded access if busyCounters is nil.
func (t *Tables) SetBusyCounters(busyCounters *ttable.BusyCounters) {
	t.busyCounters = busyCounters
	t.proofNumbers.Concurrent, t.wins.Concurrent = busyCounters != nil, busyCounters != nil
}

// A Search is the state of one search thread.
type Search struct {
	*Tables
	MaxBytes int // MaxBytes is the memory limit of the transposition tables.
	// ChargeCost is called for each node, and stops the search by returning false.
	ChargeCost func(cost int) (isAllowed bool)

	board     threats.Board
	evaluator engine.Evaluator
	nodeCount int64
	// attackerHashSalt is XORed into keys, to separate the entries for X attacking and for O attacking.
	attackerHashSalt uint64
	children         []childEntry // children is a stack with the children of every node on the current path.
	scoredMoves      []engine.ScoredMove
	killerMoves      [1 << 14]int16 // killerMoves holds, for each pathKey, the move that won most recently.
}

// nodeCost is the cost of one node, before scaling by the board's CostFactor.
const nodeCost = 100

// Prove searches for a win of attacker in position, which must not be over, until the win is proven or abandoned, or
// ChargeCost returns false. If the proof number is 0, the move is the attacker's winning move, or the defence with the
// longest refutation.
func (s *Search) Prove(position game.Position, attacker game.Mark) (ProofNumber, game.Cell) {
	root := s.searchRoot(position, attacker)
	if s.Proof != nil && root.proofNumber == 0 {
		s.Proof.Root = root.proofNodeID
	}
	return root.proofNumber, game.Cell(root.move)
}

func (s *Search) searchRoot(position game.Position, attacker game.Mark) nodeResult {
	s.attackerHashSalt = uint64(threats.SideOf(attacker)) * 0xa0761d6478bd642f
	s.board.Load(position)
	s.evaluator.Reset(engine.DefaultModel(), &s.board)
	rootPath := searchPath{key: pathKey(s.board.Key())}
	if position.Turn() == attacker {
		return s.searchOR(infinity, rootPath)
	}
	return s.searchAND(infinity, rootPath)
}

// visitNode counts a node, and reports whether the cost limit allows it to be searched.
func (s *Search) visitNode() bool {
	s.nodeCount++
	return s.ChargeCost(nodeCost * s.board.CostFactor())
}

func (s *Search) probeProofNumber(key uint64) (proofNumber ProofNumber, isHit bool) {
	return s.proofNumbers.Probe(key ^ s.attackerHashSalt)
}

// probeORNode is probeProofNumber for an OR node, and also returns its win. If the win has been evicted from the table,
// the proof number is forcedMoveProofNumber.
func (s *Search) probeORNode(key uint64) (entry nodeResult, isHit bool) {
	if entry.proofNumber, isHit = s.probeProofNumber(key); isHit && entry.proofNumber == 0 {
		var hasWin bool
		if entry.provenWin, hasWin = s.wins.Probe(key ^ s.attackerHashSalt); !hasWin {
			entry.proofNumber, entry.isWinEvicted = forcedMoveProofNumber, true
		}
	}
	return entry, isHit
}

// storeProofNumber stores proofNumber for the current position, and returns it as a nodeResult. The nodes searched
// since initialNodeCount are the entry's replacement priority.
func (s *Search) storeProofNumber(proofNumber ProofNumber, initialNodeCount int64) nodeResult {
	s.proofNumbers.Store(s.board.Key()^s.attackerHashSalt, proofNumber, s.nodeCount-initialNodeCount, s.MaxBytes/7*4)
	return nodeResult{proofNumber: proofNumber}
}

// storeWin is storeProofNumber for a proven OR node, and also stores its win.
func (s *Search) storeWin(w provenWin, initialNodeCount int64) nodeResult {
	s.wins.Store(s.board.Key()^s.attackerHashSalt, w, s.nodeCount-initialNodeCount, s.MaxBytes/7*3)
	s.storeProofNumber(0, initialNodeCount)
	return nodeResult{provenWin: w}
}

// findVCF returns the first move of a VCF for the side to move, or NoCell if a short search finds none.
func (s *Search) findVCF() game.Cell {
	remainingNodes := vcfNodeLimit
	if s.board.Ply() < 2 {
		remainingNodes *= 30
	}
	c, _ := s.board.FindVCF(&remainingNodes)
	return c
}

// removeSymmetricMoves keeps one of each set of moves that are equivalent under a symmetry of the position. It checks
// only openings, since later positions are rarely symmetric.
func (s *Search) removeSymmetricMoves(moves threats.Bitboard) threats.Bitboard {
	const maxMarks = 3
	b := &s.board
	if b.Shape().Cells()-b.EmptyCells().Len() > maxMarks {
		return moves
	}
	for _, m := range b.Shape().Mirrors() {
		if !b.IsSymmetric(m) {
			continue
		}
		for c := range moves.All {
			if m[c] < c && moves.Has(m[c]) {
				moves = moves.Without(c)
			}
		}
	}
	return moves
}

// evaluateLogOdds returns the evaluation for the side to move in log odds.
func (s *Search) evaluateLogOdds() float32 {
	return float32(s.evaluator.Evaluate(&s.board)) / engine.ScorePerLogit
}

// fastExp approximates e to the power x, by writing x into the exponent bits of a float.
func fastExp(x float32) float32 {
	return math.Float32frombits(uint32(int32(max(-30, min(x, 30))*((1<<23)/math.Ln2)) + 127<<23))
}
