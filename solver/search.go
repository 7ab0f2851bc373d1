package solver

import (
	"context"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/dfpn"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/lines"
	"example.com/tictactoe/internal/search/threats"
	"example.com/tictactoe/internal/search/ttable"
)

// A searcher is a [searchState] of any bitboard width.
type searcher interface {
	solve(context.Context, game.Position) Solution
	analyze(context.Context, game.Position) Analysis
	findBestMoves(context.Context, game.Position) []Value
	reset()
}

// searcherFor returns the searcher with the narrowest bitboard that fits shape. A new shape gets a new searcher.
func (s *Solver) searcherFor(shape game.Shape) searcher {
	if shape == s.shape {
		return s.searcher
	}
	s.shape = shape
	switch cellCount := shape.Cells(); {
	case cellCount <= 64:
		s.searcher = newSearch[[1]uint64](s)
	case cellCount <= 128:
		s.searcher = newSearch[[2]uint64](s)
	case cellCount <= 256:
		s.searcher = newSearch[[4]uint64](s)
	default:
		s.searcher = newSearch[lines.MaxWords](s)
	}
	return s.searcher
}

// A searchState is the state of one search thread, for one board shape.
type searchState[W lines.Words] struct {
	*transpositionTables[W]
	solver         *Solver
	symmetries     []game.Mirror
	workers        []*searchState[W] // workers has one search per core, allocated on first use.
	dfpn           *dfpn.Search      // dfpn searches large boards, and is allocated on first use.
	board          *threats.Board    // board is used for exact shapes, and is allocated on first use.
	loadedPosition game.Position     // loadedPosition is the position that board holds.

	positionStack      lines.Stack[W]
	pairingFinder      pairingFinder[W]
	costMeter          limits.Meter
	nodeCount          int64
	publishedNodeCount int64 // publishedNodeCount is the part of nodeCount that has been added to solver.searchedCount.

	// The root of the previous search and what was proven about it, so that a search of the same root can resume.
	lastPosition game.Position
	lastBounds   resultBounds
}

// transpositionTables are shared by all cores.
type transpositionTables[W lines.Words] struct {
	outcomes     ttable.Table[outcome[W]] // The outcomes table is shared by the AND/OR search and the distance search.
	dfpnTables   dfpn.Tables
	busyCounters *ttable.BusyCounters // busyCounters is nil in a single-threaded search.
}

func newSearch[W lines.Words](s *Solver) *searchState[W] {
	return &searchState[W]{transpositionTables: new(transpositionTables[W]), solver: s, symmetries: s.shape.Mirrors()}
}

func (s *searchState[W]) reset() {
	*s.transpositionTables, s.workers, s.lastPosition = transpositionTables[W]{}, nil, game.Position{}
	s.pairingFinder = pairingFinder[W]{}
	if s.dfpn != nil {
		s.dfpn.ClearKillers()
	}
}

// outcomeTableBytes returns the memory limit of the outcomes table. On a large board df-pn gets the remainder.
func (s *searchState[W]) outcomeTableBytes() int {
	if s.solver.shape.Cells() > SmallBoard {
		return s.solver.totalTableBytes() / 8
	}
	return s.solver.totalTableBytes()
}

func (s *Solver) totalTableBytes() int {
	if s.MaxBytes <= 0 {
		return defaultMaxBytes
	}
	return s.MaxBytes
}

// visitNode counts a node, charges cost to the meter, and reports whether the limits allow the node to be searched.
func (s *searchState[W]) visitNode(cost int) bool {
	s.nodeCount++
	if s.nodeCount%1024 == 0 {
		s.publishNodeCount()
	}
	return s.costMeter.Charge(cost)
}

// longLineExtraCost returns the extra search cost of simplifying one line that is longer than five cells. The cost that
// visitNode charges covers only lines of up to five.
func (s *searchState[W]) longLineExtraCost() int {
	return 4 * max(0, s.solver.shape.Connect-5)
}

// publishNodeCount adds the nodes searched since the last call to the count that Solver.Searched returns.
func (s *searchState[W]) publishNodeCount() {
	s.solver.searchedCount.Add(s.nodeCount - s.publishedNodeCount)
	s.publishedNodeCount = s.nodeCount
}
