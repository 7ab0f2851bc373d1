package analysis

import (
	"maps"
	"reflect"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

// The functions in this file verify results by brute force, using only package game and a reference minimax search.

// isExplanationCorrect reports whether every claim in e, the explanation of a proven move in p, is true.
func isExplanationCorrect(minimax gametest.Minimax, p game.Position, e Explanation) bool {
	const forkScore = gametest.WinScore - 3
	mover, opponent, boardBefore := p.Turn(), p.Turn().Other(), p.Board()
	boardAfter := boardBefore.Place(e.Cell, mover)
	score, moverThreats := minimax.MoveScore(boardBefore, mover, e.Cell), boardAfter.Threats(mover)
	if e.Result != score.Result(mover) || e.Plies != score.Plies() ||
		e.Kind != KindImmediateWin && !areEffectsCorrect(p, e) {
		return false
	}
	isBlock := slices.Contains(boardBefore.Threats(opponent), e.Cell)
	if isBlock != completesLine(boardBefore, e.BlockedLine, e.Cell, opponent) {
		return false
	}

	switch e.Kind {
	case KindImmediateWin:
		return completesLine(boardBefore, e.WinningLine, e.Cell, mover)
	case KindAllowsWin:
		return completesLine(boardAfter, e.WinningLine, e.KeyCell, opponent)
	case KindFork:
		return len(moverThreats) > 1 && slices.Equal(e.ThreatCells, moverThreats) && score == forkScore
	case KindForcesOpponentFork, KindAllowsFork:
		isForcedBlock := slices.Equal(moverThreats, []game.Cell{e.KeyCell})
		return isForcedBlock == (e.Kind == KindForcesOpponentFork) &&
			slices.Equal(e.ThreatCells, boardAfter.Place(e.KeyCell, opponent).Threats(opponent)) &&
			minimax.MoveScore(boardAfter, opponent, e.KeyCell) == forkScore
	case KindAllowsThreatThenFork:
		boardAfterThreat := boardAfter.Place(e.KeyCell, opponent)
		return len(boardAfterThreat.Threats(mover)) == 0 &&
			slices.Equal(boardAfterThreat.Threats(opponent), []game.Cell{e.ReplyCell}) &&
			minimax.MoveScore(boardAfterThreat.Place(e.ReplyCell, mover), opponent, e.ForkCell) == forkScore
	case KindDeepLoss:
		return score < 0
	case KindForcingWin:
		return score > 0 && slices.Equal(moverThreats, []game.Cell{e.KeyCell}) && (e.ForkCell == game.NoCell ||
			minimax.MoveScore(boardAfter.Place(e.KeyCell, opponent), mover, e.ForkCell) == forkScore)
	case KindQuietWin:
		return score > 0
	case KindMissesWin:
		return score < minimax.BestScore(boardBefore, mover) &&
			minimax.MoveScore(boardBefore, mover, e.WinningAlternative) > 0 &&
			(e.KeyCell == game.NoCell && score == 0 || slices.Contains(boardBefore.Threats(mover), e.KeyCell))
	case KindBlock:
		return e.BlockedLine.Len > 0
	case KindPreventsFork:
		return slices.Contains(findForkCells(boardBefore, opponent), e.KeyCell) &&
			len(findForkCells(boardAfter, opponent)) == 0 &&
			slices.Equal(e.ThreatCells, boardBefore.Place(e.KeyCell, opponent).Threats(opponent))
	case KindDelaysFork:
		replyCells := slices.DeleteFunc([]game.Cell{e.ReplyCell}, func(c game.Cell) bool { return c == game.NoCell })
		return slices.Contains(findForkCells(boardAfter, opponent), e.KeyCell) && len(moverThreats) == 1 &&
			slices.Equal(e.ThreatCells, moverThreats) && e.KeyCell != moverThreats[0] &&
			slices.Equal(boardAfter.Place(moverThreats[0], opponent).Threats(opponent), replyCells)
	case KindHoldsDraw:
		return score == 0
	default:
		return false
	}
}

// completesLine reports whether a mark of side on cell fills line, and line is long enough to win.
func completesLine(board game.Board, line game.Line, cell game.Cell, side game.Mark) bool {
	boardAfter := board.Place(cell, side)
	return board.At(cell) == game.Empty && line.Len >= board.Shape().Connect && slices.Contains(line.Cells(), cell) &&
		!slices.ContainsFunc(line.Cells(), func(c game.Cell) bool { return boardAfter.At(c) != side })
}

// findForkCells returns the cells on which side would have two or more threats to win.
func findForkCells(board game.Board, side game.Mark) []game.Cell {
	return slices.DeleteFunc(board.EmptyCells(), func(c game.Cell) bool {
		return len(board.Place(c, side).Threats(side)) < 2
	})
}

// isHintCorrect reports whether hint is an optimal move in p, with a correct variation or correct reply counts.
func isHintCorrect(minimax gametest.Minimax, p game.Position, hint Hint) bool {
	bestScore, nextPosition := minimax.BestScore(p.Board(), p.Turn()), gametest.PlayMoves(p, hint.Cell)
	if minimax.MoveScore(p.Board(), p.Turn(), hint.Cell) != bestScore {
		return false
	}
	if bestScore != 0 {
		return bestScore < 0 || len(hint.WinningVariation.Moves) == bestScore.Plies() &&
			gametest.PlayMoves(p, hint.WinningVariation.Moves...).Result() == game.WinFor(p.Turn())
	}
	countLosingMoves := func(p game.Position) int {
		return len(slices.DeleteFunc(p.Board().EmptyCells(), func(c game.Cell) bool {
			return minimax.MoveScore(p.Board(), p.Turn(), c) >= 0
		}))
	}
	return hint.ReplyCount == nextPosition.Board().Count(game.Empty) &&
		hint.LosingReplyCount == countLosingMoves(nextPosition) &&
		hint.IsOnlyDrawingMove == (hint.ReplyCount > 0 && countLosingMoves(p) == hint.ReplyCount)
}

// areEffectsCorrect reports whether e.Effects agrees with an examination of every line through e.Cell.
func areEffectsCorrect(p game.Position, e Explanation) bool {
	mover, opponent, boardBefore := p.Turn(), p.Turn().Other(), p.Board()
	boardAfter := boardBefore.Place(e.Cell, mover)
	// maxMarkCounts and cellsByStep are indexed by Line.Step, which identifies a direction. maxMarkCounts includes only
	// the lines that the side can still complete.
	maxMarkCounts, cellsByStep := map[game.Mark]map[int]int{mover: {}, opponent: {}}, map[int][]game.Cell{}
	for line := range p.Shape().Lines() {
		if offset := int(e.Cell - line.First); offset%line.Step != 0 || offset < 0 || offset/line.Step >= line.Len {
			continue
		}
		markCounts := map[game.Mark]int{}
		for _, c := range line.Cells() {
			markCounts[boardBefore.At(c)]++
		}
		for side := range maxMarkCounts {
			if markCounts[side.Other()] == 0 {
				maxMarkCounts[side][line.Step] = max(maxMarkCounts[side][line.Step], markCounts[side])
			}
		}
		cellsByStep[line.Step] = append(cellsByStep[line.Step], line.Cells()...)
	}

	expected, threatMarkCount, alignedMarkCount, obstructedMarkCount := e.Effects, 0, 0, 0
	expected.OpenLineCount, expected.MakesFour, expected.OpenThreeCount = len(maxMarkCounts[mover]), false, 0
	for step, markCount := range maxMarkCounts[mover] {
		switch {
		case markCount >= p.Shape().Connect-2:
			expected.MakesFour = true
			threatMarkCount += markCount
		case markCount == p.Shape().Connect-3 && threatensForkAlong(boardAfter, cellsByStep[step], e.Cell):
			expected.OpenThreeCount++
			threatMarkCount += markCount
		default:
			alignedMarkCount += markCount
		}
	}
	for _, markCount := range maxMarkCounts[opponent] {
		obstructedMarkCount = max(obstructedMarkCount, markCount)
	}
	if boardBefore.Threats(opponent) == nil {
		expected.PreventsAllForks = len(findForkCells(boardBefore, opponent)) > 0 &&
			len(findForkCells(boardAfter, opponent)) == 0
	}
	collinearCells := slices.Concat(slices.Collect(maps.Values(cellsByStep))...)
	areCollinearMarks := func(cells []game.Cell, expectedCount int, side game.Mark) bool {
		return len(cells) == expectedCount && !slices.ContainsFunc(cells, func(c game.Cell) bool {
			return boardBefore.At(c) != side || !slices.Contains(collinearCells, c)
		})
	}
	return reflect.DeepEqual(e.Effects, expected) && areCollinearMarks(e.ThreatMarks, threatMarkCount, mover) &&
		areCollinearMarks(e.OwnCollinearMarks, alignedMarkCount, mover) &&
		areCollinearMarks(e.BlockedOpponentMarks, obstructedMarkCount, opponent)
}

// threatensForkAlong reports whether the side that owns moveCell can, with one more mark among lineCells, make two
// threats within lineCells whose lines both include moveCell.
func threatensForkAlong(board game.Board, lineCells []game.Cell, moveCell game.Cell) bool {
	side, lineOnlyBoard := board.At(moveCell), game.NewBoard(board.Shape())
	lineCells = slices.Compact(slices.Sorted(slices.Values(lineCells)))
	for _, c := range lineCells {
		lineOnlyBoard = lineOnlyBoard.Place(c, board.At(c))
	}
	return slices.ContainsFunc(lineCells, func(forkCell game.Cell) bool {
		boardAfterFork := lineOnlyBoard.Place(forkCell, side)
		threatCells := slices.DeleteFunc(boardAfterFork.Threats(side), func(c game.Cell) bool {
			line, _ := boardAfterFork.CheckWin(c, side)
			return !slices.Contains(lineCells, c) || !slices.Contains(line.Cells(), moveCell)
		})
		return lineOnlyBoard.At(forkCell) == game.Empty && len(threatCells) > 1
	})
}

// canMakeOpenFour reports whether side has a fork with two threats in the same direction.
func canMakeOpenFour(board game.Board, side game.Mark) bool {
	return slices.ContainsFunc(findForkCells(board, side), func(forkCell game.Cell) bool {
		boardAfterFork := board.Place(forkCell, side)
		threatCountByStep := map[int]int{}
		for _, threatCell := range boardAfterFork.Threats(side) {
			line, _ := boardAfterFork.CheckWin(threatCell, side)
			if threatCountByStep[line.Step]++; threatCountByStep[line.Step] > 1 {
				return true
			}
		}
		return false
	})
}
