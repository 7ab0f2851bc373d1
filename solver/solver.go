// Package solver proves the result of a position with best play, and the distance to a win.
//
// Every result comes from a search, and is a proof: whatever is unproven when the context ends is [game.Unknown].
// docs/solver.md explains the method.
//
// To read the code, start with root.go, which schedules the searches. andor.go has the AND/OR search for small boards
// and draws, package dfpn proves wins on large boards, and distance.go finds the distance to a win.
package solver

import (
	"context"
	"sync/atomic"

	"example.com/tictactoe/game"
)

// defaultMaxBytes is the memory limit of the transposition tables if Solver.MaxBytes is 0.
const defaultMaxBytes = 128 << 20

// SmallBoard is the maximum number of empty cells for which only the AND/OR search runs. With more empty cells, df-pn
// also searches for wins.
const SmallBoard = 64

// A Solver caches its proofs in transposition tables, of up to 128 MB by default, so related positions are solved
// faster. The zero value is ready to use. It searches one position at a time: only Searched may be called concurrently.
type Solver struct {
	// MaxBytes is the memory limit of the transposition tables. 0 means 128 MB.
	MaxBytes int
	// Cores is the number of cores that a long search may use. 0 means one.
	Cores int

	searcher      searcher
	shape         game.Shape
	searchedCount atomic.Int64
}

// A Solution is the result of a position with best play.
type Solution struct {
	Result game.Result
	// Move preserves the result. If the result is unknown, Move is NoCell or a move that is proven not to lose.
	Move game.Cell
	// CannotWin is Empty, unless the result is unknown and one side was proven to have no forced win.
	CannotWin game.Mark
}

// A Value is the result of one move with best play.
type Value struct {
	Cell   game.Cell
	Result game.Result
	// Plies is the number of moves to the end of the game, including this one, when the winner minimizes it and the
	// loser maximizes it. It is 0 for a draw, and if the distance is not proven.
	Plies int
}

// An Analysis is the result of a position, and of each of its legal moves in order.
type Analysis struct {
	Result game.Result
	Moves  []Value
}

// Solve returns the result of p, and a move that preserves it.
func (s *Solver) Solve(ctx context.Context, p game.Position) Solution {
	if p.Check() != nil {
		return Solution{Result: p.Result()}
	}
	return s.searcherFor(p.Shape()).solve(ctx, p)
}

// Analyze returns the result and the distance of every legal move.
func (s *Solver) Analyze(ctx context.Context, p game.Position) Analysis {
	if p.Check() != nil {
		return Analysis{Result: p.Result()}
	}
	return s.searcherFor(p.Shape()).analyze(ctx, p)
}

// Best returns the optimal moves: the fastest wins, all drawing moves, or the slowest losses. If ctx ends first, it
// returns the best moves found so far, and nil only if the result is unknown. Directly after Solve on the same
// position, it reuses that proof.
func (s *Solver) Best(ctx context.Context, p game.Position) []Value {
	if p.Check() != nil {
		return nil
	}
	return s.searcherFor(p.Shape()).findBestMoves(ctx, p)
}

// Line returns a variation from the won position p to the end of the game. The winner's moves preserve the win, and the
// loser plays the strongest defence found. It returns nil if neither side can force a win, or if ctx ends first.
func (s *Solver) Line(ctx context.Context, p game.Position) (moves []game.Cell) {
	for !p.Over() {
		solution := s.Solve(ctx, p)
		if solution.Result.Winner() == game.Empty {
			return nil
		}
		moves = append(moves, solution.Move)
		p, _ = p.MakeMove(solution.Move)
	}
	return moves
}

// Forget clears all cached proofs, so that s returns the same answers as a new Solver.
func (s *Solver) Forget() {
	if s.searcher != nil {
		s.searcher.reset()
	}
}

// Searched returns the total number of nodes that s has searched. During a search it is updated in batches.
func (s *Solver) Searched() int64 {
	return s.searchedCount.Load()
}
