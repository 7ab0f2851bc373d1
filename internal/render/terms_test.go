package render_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/solver"
)

const referenceSide = 9

// A referenceBoard detects gomoku patterns, such as an open three, by brute force. It shares no code with the packages
// under test.
type referenceBoard struct {
	marks   [referenceSide][referenceSide]game.Mark
	isExact bool
}

type point struct{ row, col int }

func listDirections() []point { return []point{{0, 1}, {1, 0}, {1, 1}, {1, -1}} }

func (p point) add(direction point, count int) point {
	return point{p.row + count*direction.row, p.col + count*direction.col}
}

func (b *referenceBoard) hasMarkAt(p point, mark game.Mark) bool {
	return min(p.row, p.col) >= 0 && max(p.row, p.col) < referenceSide && b.marks[p.row][p.col] == mark
}

func (b *referenceBoard) withMark(p point, mark game.Mark) *referenceBoard {
	nextBoard := *b
	nextBoard.marks[p.row][p.col] = mark
	return &nextBoard
}

// countAdjacentMarks returns the number of marks of side next to p, before it and after it along direction.
func (b *referenceBoard) countAdjacentMarks(p, direction point, side game.Mark) (countBefore, countAfter int) {
	for b.hasMarkAt(p.add(direction, -countBefore-1), side) {
		countBefore++
	}
	for b.hasMarkAt(p.add(direction, countAfter+1), side) {
		countAfter++
	}
	return countBefore, countAfter
}

func (b *referenceBoard) winsInDirection(p, direction point, side game.Mark) bool {
	countBefore, countAfter := b.countAdjacentMarks(p, direction, side)
	return b.hasMarkAt(p, game.Empty) && (countBefore+countAfter == 4 || countBefore+countAfter > 4 && !b.isExact)
}

// filterEmptyPoints returns the empty points that satisfy predicate.
func (b *referenceBoard) filterEmptyPoints(predicate func(point) bool) (points []point) {
	for i := range referenceSide * referenceSide {
		if p := (point{i / referenceSide, i % referenceSide}); b.hasMarkAt(p, game.Empty) && predicate(p) {
			points = append(points, p)
		}
	}
	return points
}

func (b *referenceBoard) findWins(side game.Mark) []point {
	return b.filterEmptyPoints(func(p point) bool {
		return slices.ContainsFunc(listDirections(), func(d point) bool { return b.winsInDirection(p, d, side) })
	})
}

// isInOpenFour reports whether the mark on p is one of four adjacent marks with a winning point at each end.
func (b *referenceBoard) isInOpenFour(p, direction point, side game.Mark) bool {
	countBefore, countAfter := b.countAdjacentMarks(p, direction, side)
	return countBefore+countAfter == 3 && b.winsInDirection(p.add(direction, -countBefore-1), direction, side) &&
		b.winsInDirection(p.add(direction, countAfter+1), direction, side)
}

// countThreats counts the fours and open threes that a move of side on p makes. Two winning points at the ends of an
// open four count as two fours, and a line with a four has no open three.
func (b *referenceBoard) countThreats(p point, side game.Mark) (fourCount, openThreeCount int, isOpenFour bool) {
	boardAfter := b.withMark(p, side)
	for _, direction := range listDirections() {
		winCount, hasOpenThree := 0, false
		for offset := -4; offset <= 4; offset++ {
			if q := p.add(direction, offset); boardAfter.hasMarkAt(q, game.Empty) {
				countBefore, countAfter := boardAfter.countAdjacentMarks(q, direction, side)
				if boardAfter.winsInDirection(q, direction, side) && -countAfter <= offset && offset <= countBefore {
					winCount++
				}
				hasOpenThree = hasOpenThree || boardAfter.withMark(q, side).isInOpenFour(p, direction, side)
			}
		}
		if fourCount += winCount; winCount == 0 && hasOpenThree {
			openThreeCount++
		}
		isOpenFour = isOpenFour || boardAfter.isInOpenFour(p, direction, side)
	}
	return fourCount, openThreeCount, isOpenFour
}

// hasMove reports whether side has a move whose threats satisfy predicate.
func (b *referenceBoard) hasMove(side game.Mark,
	predicate func(fourCount, openThreeCount int, isOpenFour bool) bool,
) bool {
	return b.filterEmptyPoints(func(p point) bool { return predicate(b.countThreats(p, side)) }) != nil
}

func (b *referenceBoard) hasOpenThree(side game.Mark) bool {
	return b.hasMove(side, func(_, _ int, isOpenFour bool) bool { return isOpenFour })
}

// winsByFours reports whether the attacker, who has just moved, has a four and wins by further fours after the block.
func (b *referenceBoard) winsByFours(attacker game.Mark, maxFourCount int) bool {
	winningPoints := b.findWins(attacker)
	if len(winningPoints) == 0 || b.findWins(attacker.Other()) != nil {
		return false
	}
	return len(winningPoints) > 1 || b.withMark(winningPoints[0], attacker.Other()).hasVCF(attacker, maxFourCount-1)
}

// hasVCF reports whether attacker, who is to move, wins with at most maxFourCount continuous fours.
func (b *referenceBoard) hasVCF(attacker game.Mark, maxFourCount int) bool {
	isFour := func(p point) bool { fourCount, _, _ := b.countThreats(p, attacker); return fourCount > 0 }
	return maxFourCount > 0 && slices.ContainsFunc(b.filterEmptyPoints(isFour), func(p point) bool {
		return b.withMark(p, attacker).winsByFours(attacker, maxFourCount)
	})
}

// hasInitiative reports whether attacker, who has just moved, has a threat, and no reply both answers it and leaves the
// defender with a four or an open three.
func (b *referenceBoard) hasInitiative(attacker game.Mark) bool {
	defender := attacker.Other()
	isCounterattack := func(p point) bool {
		boardAfter := b.withMark(p, defender)
		fourCount, openThreeCount, _ := b.countThreats(p, defender)
		return fourCount+openThreeCount > 0 && boardAfter.findWins(attacker) == nil &&
			(fourCount > 0 || b.findWins(attacker) != nil ||
				!boardAfter.hasMove(attacker, func(fourCount, _ int, _ bool) bool { return fourCount > 1 }))
	}
	return (b.findWins(attacker) != nil || b.hasOpenThree(attacker)) && b.findWins(defender) == nil &&
		!b.hasOpenThree(defender) && b.filterEmptyPoints(isCounterattack) == nil
}

// newTermChecks maps each phrase that has a gomoku term to a predicate that verifies it for the move of X on p.
func newTermChecks(boardBefore *referenceBoard, p point) map[string]func() bool {
	const maxFourCount = 8
	boardAfter := boardBefore.withMark(p, game.X)
	fourCount, threeCount, isOpenFour := boardBefore.countThreats(p, game.X)
	preventedFourCount, preventedThreeCount, _ := boardBefore.countThreats(p, game.O)
	isFourThree := func(fourCount, threeCount int, _ bool) bool { return fourCount == 1 && threeCount > 0 }
	isDoubleFour := func(fourCount, _ int, isOpenFour bool) bool { return fourCount > 1 && !isOpenFour }
	ignoresFour := func() bool {
		winningPoints := boardBefore.findWins(game.O)
		return winningPoints != nil && !slices.Contains(winningPoints, p)
	}
	return map[string]func() bool{
		"makes a four ":             func() bool { return fourCount > 0 },
		"makes a four-three":        func() bool { return fourCount > 0 && threeCount > 0 },
		"makes an open four,":       func() bool { return isOpenFour },
		"makes a double four":       func() bool { return isDoubleFour(fourCount, 0, isOpenFour) },
		"makes an open three":       func() bool { return threeCount == 1 },
		"makes a double three":      func() bool { return threeCount > 1 },
		"makes no four or open":     func() bool { return fourCount+threeCount == 0 },
		"O would make a four-three": func() bool { return isFourThree(preventedFourCount, preventedThreeCount, false) },
		"would make a double three": func() bool { return preventedThreeCount > 1 },
		"blocks O's four":           func() bool { return slices.Contains(boardBefore.findWins(game.O), p) },
		"ignores O's four":          ignoresFour,
		"stops O's open three": func() bool {
			return boardBefore.hasOpenThree(game.O) &&
				!boardAfter.hasOpenThree(game.O)
		},
		"leaves O's open three":     func() bool { return boardAfter.hasOpenThree(game.O) },
		"lets O make a double four": func() bool { return boardAfter.hasMove(game.O, isDoubleFour) },
		"lets O make a four-three":  func() bool { return boardAfter.hasMove(game.O, isFourThree) },
		"X has the initiative":      func() bool { return boardAfter.hasInitiative(game.X) },

		"leads to a win by continuous fours": func() bool { return boardAfter.winsByFours(game.X, maxFourCount) },
		"gives O a win by continuous fours":  func() bool { return boardAfter.hasVCF(game.O, maxFourCount) },
		"lets O win by continuous fours":     func() bool { return boardAfter.hasVCF(game.O, 2) },
		"lines up with":                      func() bool { return false },
		"starts ":                            func() bool { return false },
		"gets in the way":                    func() bool { return false },
	}
}

func TestGomokuTermsAreTrueOfRandomPositions(t *testing.T) {
	t.Parallel()
	const positionCount, minPhraseCount = 400, 19
	rng, countByPhrase := rand.New(rand.NewPCG(5, 6)), map[string]int{}
	var explainer analysis.Explainer
	for i := range positionCount {
		shape := game.Shape{Cols: referenceSide, Rows: referenceSide, Connect: 5, Exact: i%3 == 0}
		reference, board := &referenceBoard{isExact: shape.Exact}, game.NewBoard(shape)
		for j := range 12 + rng.IntN(22) {
			p, mark := point{rng.IntN(referenceSide), rng.IntN(referenceSide)}, []game.Mark{game.X, game.O}[j%2]
			reference, board = reference.withMark(p, mark), board.Place(shape.Cell(p.row, p.col), mark)
		}
		position := game.Setup(board, game.X)
		if position.Over() {
			continue
		}
		for _, p := range reference.filterEmptyPoints(func(point) bool { return rng.IntN(4) == 0 }) {
			// The move's result only selects which sentence is formatted: a gomoku term in it must be true of the board
			// for any result.
			for _, result := range []game.Result{game.Unknown, game.XWins, game.OWins} {
				move := solver.Value{Cell: shape.Cell(p.row, p.col), Result: result}
				sentence := render.DefaultOptions(shape).FormatExplanation(explainer.Explain(position, result, move)[0])
				for phrase, isTrue := range newTermChecks(reference, p) {
					if !strings.Contains(sentence, phrase) {
						continue
					}
					if countByPhrase[phrase]++; !isTrue() {
						t.Fatalf("%v, cell %v: %q is false in %q", position, move.Cell, phrase, sentence)
					}
				}
			}
		}
	}
	if len(countByPhrase) < minPhraseCount {
		t.Errorf("got the phrases %v, expected %d different ones", countByPhrase, minPhraseCount)
	}
}
