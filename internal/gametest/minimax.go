// Package gametest provides test fixtures: a reference minimax search, and generators of positions.
package gametest

import (
	"maps"
	"slices"

	"example.com/tictactoe/game"
)

// A Score is the minimax value of a position for the side to move: 0 for a draw, WinScore minus the plies to the end
// for a win, and the negation of that for a loss.
type Score int

// WinScore is greater than the number of plies in any game.
const WinScore Score = 1000

// Result returns the game result that s denotes, where s is the score of side.
func (s Score) Result(side game.Mark) game.Result {
	switch {
	case s > 0:
		return game.WinFor(side)
	case s < 0:
		return game.WinFor(side.Other())
	}
	return game.Draw
}

// Plies returns the number of plies to the end of the game, or 0 for a draw.
func (s Score) Plies() int {
	if s == 0 {
		return 0
	}
	return int(WinScore - max(s, -s))
}

// Minimax is the reference search. It searches every move, without pruning, and caches the move scores of each queried
// position. Its time and memory grow as 3^n for n empty cells, so it suits up to about 13 of them.
type Minimax map[cacheKey]map[game.Cell]Score

type cacheKey struct {
	board game.Board
	turn  game.Mark
}

// BestScore returns the score of the best move for turn, or 0 on a full board. The board need not be reachable in a
// game.
func (m Minimax) BestScore(board game.Board, turn game.Mark) Score {
	if board.Count(game.Empty) == 0 {
		return 0
	}
	return slices.Max(slices.Collect(maps.Values(m.moveScores(board, turn))))
}

// MoveScore returns the score of the move c for turn.
func (m Minimax) MoveScore(board game.Board, turn game.Mark, c game.Cell) Score {
	return m.moveScores(board, turn)[c]
}

func (m Minimax) moveScores(board game.Board, turn game.Mark) map[game.Cell]Score {
	key := cacheKey{board, turn}
	if m[key] == nil {
		m[key] = map[game.Cell]Score{}
		s := newSubtreeSearch(board, turn)
		for i, c := range s.emptyCells {
			m[key][c] = s.moveScore(subtreeNode{}, i)
		}
	}
	return m[key]
}

// A subtreeSearch is a memoized minimax of the positions below one root. It identifies a move by its index in
// emptyCells, so that both of its caches are slices.
type subtreeSearch struct {
	rootBoard  game.Board
	sides      [2]game.Mark // sides holds the side to move at the root, and its opponent.
	emptyCells []game.Cell
	powersOf3  []int
	scores     []cacheEntry[int16] // scores caches each position's score by subtreeNode.key.
	// winningMoves caches the results of findWinningMoves by side, and by that side's entry in subtreeNode.moveMasks.
	winningMoves [2][]cacheEntry[uint16]
}

type cacheEntry[T any] struct {
	value T
	isSet bool
}

// A subtreeNode is a position below the root.
type subtreeNode struct {
	side      int       // side is the index in subtreeSearch.sides of the side to move.
	moveMasks [2]uint16 // moveMasks has a mask per side, in which bit i is set if that side has played move i.
	// key is a base-3 number: digit i is 0 if move i is unplayed, and otherwise 1 + the side that played it.
	key int
}

func newSubtreeSearch(board game.Board, turn game.Mark) *subtreeSearch {
	s := &subtreeSearch{rootBoard: board, sides: [2]game.Mark{turn, turn.Other()}, emptyCells: board.EmptyCells()}
	keyCount := 1
	for range s.emptyCells {
		s.powersOf3 = append(s.powersOf3, keyCount)
		keyCount *= 3
	}
	s.scores = make([]cacheEntry[int16], keyCount)
	for side := range s.winningMoves {
		s.winningMoves[side] = make([]cacheEntry[uint16], 1<<len(s.emptyCells))
	}
	return s
}

func (s *subtreeSearch) bestScore(node subtreeNode) Score {
	entry := &s.scores[node.key]
	if !entry.isSet {
		for i := range s.emptyCells {
			if (node.moveMasks[0]|node.moveMasks[1])&(1<<i) != 0 {
				continue
			}
			if score := int16(s.moveScore(node, i)); !entry.isSet || score > entry.value {
				*entry = cacheEntry[int16]{score, true}
			}
		}
	}
	return Score(entry.value) // A full board has the score 0.
}

func (s *subtreeSearch) moveScore(node subtreeNode, moveIndex int) Score {
	if s.findWinningMoves(node)&(1<<moveIndex) != 0 {
		return WinScore - 1
	}
	child := subtreeNode{1 - node.side, node.moveMasks, node.key + (1+node.side)*s.powersOf3[moveIndex]}
	child.moveMasks[node.side] |= 1 << moveIndex
	switch replyScore := s.bestScore(child); {
	case replyScore > 0:
		return -replyScore + 1
	case replyScore < 0:
		return -replyScore - 1
	}
	return 0
}

// findWinningMoves returns the mask of the moves that would complete a line for the side to move, whether or not their
// cells are still empty. That depends only on the marks of that side.
func (s *subtreeSearch) findWinningMoves(node subtreeNode) uint16 {
	mark, moveMask := s.sides[node.side], node.moveMasks[node.side]
	entry := &s.winningMoves[node.side][moveMask]
	if !entry.isSet {
		board := s.rootBoard
		for i, c := range s.emptyCells {
			if moveMask&(1<<i) != 0 {
				board = board.Place(c, mark)
			}
		}
		for i, c := range s.emptyCells {
			if _, isWin := board.CheckWin(c, mark); isWin {
				entry.value |= 1 << i
			}
		}
		entry.isSet = true
	}
	return entry.value
}
