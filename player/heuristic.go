package player

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/lines"
	"example.com/tictactoe/internal/search/threats"
)

// This file has levels 2 to 4, which play by heuristics and look ahead no further than a fork.

// isLargeBoard reports whether the board is at least 7x7, where the heuristic levels play only near existing marks.
func isLargeBoard(shape game.Shape) bool {
	return min(shape.Cols, shape.Rows) >= 7
}

// easyPlayer plays as mediumPlayer does, but ignores the opponent's marks with probability ignoreOpponentProbability.
type easyPlayer struct {
	mediumPlayer
}

const ignoreOpponentProbability = 0.25

func (e *easyPlayer) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	if checkCanMove(ctx, p) != nil || e.rng.Float64() >= ignoreOpponentProbability {
		return e.mediumPlayer.NextMove(ctx, p)
	}
	e.board.Load(p)
	switch winningCells := e.board.WinningCells(e.board.Turn()); {
	case winningCells != nil:
		return pickRandom(e.rng, winningCells), nil
	case !isLargeBoard(p.Shape()):
		return randomPlayer{e.rng}.NextMove(ctx, p)
	}
	ownLines := lines.NewPosition(p).WithoutOpponentLines()
	return pickRandom(e.rng, filterByLineScore(ownLines, cellsNearMarks(p.Board()), lowScoreThreshold)), nil
}

// mediumPlayer plays forced moves. Otherwise it plays randomly, or on a large board by fork defences and line scores.
type mediumPlayer struct {
	rng   *rand.Rand
	board threats.Board
}

func (m *mediumPlayer) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	if err := checkCanMove(ctx, p); err != nil {
		return game.NoCell, err
	}
	m.board.Load(p)
	cells := m.board.ForcedMoves()
	if cells == nil && !isLargeBoard(p.Shape()) {
		return randomPlayer{m.rng}.NextMove(ctx, p)
	}
	if cells == nil {
		cells = findForkDefences(&m.board)
	}
	if cells == nil {
		cells = filterByScore(p, cellsNearMarks(p.Board()), lowScoreThreshold)
	}
	return pickRandom(m.rng, cells), nil
}

// hardPlayer prefers forced moves, then forks, then fork defences, and chooses among them by line scores.
type hardPlayer struct {
	rng   *rand.Rand
	board threats.Board
}

func (h *hardPlayer) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	if err := checkCanMove(ctx, p); err != nil {
		return game.NoCell, err
	}
	h.board.Load(p)
	cells := h.board.ForcedMoves()
	if cells == nil {
		cells = h.board.ForkCells(h.board.Turn())
	}
	if cells == nil {
		cells = findForkDefences(&h.board)
	}
	listCandidates, threshold := game.Board.EmptyCells, mediumScoreThreshold
	if isLargeBoard(p.Shape()) {
		listCandidates, threshold = cellsNearMarks, highScoreThreshold
	}
	if cells == nil {
		cells = listCandidates(p.Board())
	}
	return pickRandom(h.rng, filterByScore(p, cells, threshold)), nil
}

// cellsNearMarks returns the empty cells within two steps of a mark, or the centre if the board is empty.
func cellsNearMarks(board game.Board) []game.Cell {
	shape := board.Shape()
	var nearbyCells lines.Bitboard[lines.MaxWords]
	for c := game.Cell(1); int(c) <= shape.Cells(); c++ {
		if board.At(c) == game.Empty {
			continue
		}
		row, col := shape.Locate(c)
		for rowOffset := -2; rowOffset <= 2; rowOffset++ {
			for colOffset := -2; colOffset <= 2; colOffset++ {
				neighbour := shape.Cell(row+rowOffset, col+colOffset)
				if neighbour != game.NoCell && board.At(neighbour) == game.Empty {
					nearbyCells = nearbyCells.With(neighbour)
				}
			}
		}
	}
	if nearbyCells.IsEmpty() {
		return []game.Cell{shape.Centre()}
	}
	return slices.Collect(nearbyCells.All)
}

// findForkDefences returns the moves that remove all of the opponent's forks or, if there are none, the counter-threats
// that delay them.
func findForkDefences(b *threats.Board) []game.Cell {
	blockingMoves, counterThreats := b.ForkDefences()
	if blockingMoves != nil {
		return blockingMoves
	}
	return counterThreats
}

// lineWeights score a cell by the lines through it: each mark on a line multiplies its weight by 4.
var lineWeights = lines.GeometricWeights(1, 4)

// A scoreThreshold is the minimum score of a playable cell, in percent of the best cell's score.
// A lower threshold makes a level's play more varied.
type scoreThreshold int32

const (
	lowScoreThreshold    scoreThreshold = 60
	mediumScoreThreshold scoreThreshold = 75
	highScoreThreshold   scoreThreshold = 88
	maxScoreThreshold    scoreThreshold = 100
)

// filterByScore returns the cells whose line score is at least threshold percent of the best. It modifies cells.
func filterByScore(p game.Position, cells []game.Cell, threshold scoreThreshold) []game.Cell {
	return filterByLineScore(lines.NewPosition(p), cells, threshold)
}

// filterByLineScore is filterByScore for an explicit set of open lines.
func filterByLineScore(openLines *lines.WidePosition, cells []game.Cell, threshold scoreThreshold) []game.Cell {
	var scores lines.CellScores[lines.MaxWords]
	scores.AddLines(openLines.Own, &lineWeights)
	scores.AddLines(openLines.Opponent, &lineWeights)
	var bestScore int32
	for _, c := range cells {
		bestScore = max(bestScore, scores[c])
	}
	return slices.DeleteFunc(cells, func(c game.Cell) bool { return scores[c] < bestScore/100*int32(threshold) })
}
