package gamecheck

import (
	"slices"
)

// A moveStrategy chooses the user's next cell. user is the user's symbol against a computer, or noSymbol if it is not
// yet known. moveIndex counts the user's moves. ok is false if there is no move to make.
type moveStrategy func(b board, user symbolID, moveIndex int) (cell int, ok bool)

// newScriptedStrategy returns a strategy that plays cells in order.
func newScriptedStrategy(cells []int) moveStrategy {
	return func(b board, _ symbolID, moveIndex int) (int, bool) {
		if moveIndex >= len(cells) || b[cells[moveIndex]] != noSymbol {
			return 0, false
		}
		return cells[moveIndex], true
	}
}

// buildThreeCellScript returns the moves of a shortest two-player game in which player playerIndex (0 moves first)
// marks cells in order, and the opponent completes no line.
func buildThreeCellScript(cells [3]int, playerIndex int) []int {
	var freeCells []int
	for cell := range cellCount {
		if !slices.Contains(cells[:], cell) {
			freeCells = append(freeCells, cell)
		}
	}
	opponentCells := []int{freeCells[0], freeCells[1], freeCells[2]}
	if slices.Contains(new(listWinningLines())[:], [3]int(opponentCells)) {
		opponentCells[2] = freeCells[3]
	}
	if playerIndex == 0 {
		return []int{cells[0], opponentCells[0], cells[1], opponentCells[1], cells[2]}
	}
	return []int{opponentCells[0], cells[0], opponentCells[1], cells[1], opponentCells[2], cells[2]}
}

// listTieScripts returns the move lists of tied games. Together they cover every three cells that one player can hold
// in a tie, so a program that mistakes such cells for a winning line ends one of the games early.
func listTieScripts() (scripts [][]int) {
	var tiedBoards []board
	for mask := range 1 << cellCount {
		var b board
		for cell := range b {
			b[cell] = symbolB - symbolID(mask>>cell&1)
		}
		if len(b.listCellsWith(symbolA)) == 5 && !b.hasWin() {
			tiedBoards = append(tiedBoards, b)
		}
	}
	isCovered := map[[3]int]bool{}
	listUncoveredTriples := func(b board) (triples [][3]int) {
		for i := range cellCount {
			for j := range i {
				for k := range j {
					if triple := [3]int{i, j, k}; b[i] == b[j] && b[j] == b[k] && !isCovered[triple] {
						triples = append(triples, triple)
					}
				}
			}
		}
		return triples
	}
	for {
		best := slices.MaxFunc(tiedBoards, func(a, b board) int {
			return len(listUncoveredTriples(a)) - len(listUncoveredTriples(b))
		})
		if listUncoveredTriples(best) == nil {
			return scripts
		}
		for _, triple := range listUncoveredTriples(best) {
			isCovered[triple] = true
		}
		var script []int
		for i := range cellCount {
			script = append(script, best.listCellsWith(symbolA + symbolID(i%2))[i/2])
		}
		scripts = append(scripts, script)
	}
}

// listGameScripts returns the move lists of the test games for a program without a computer player.
func listGameScripts(hasOneSymbol bool) (scripts [][]int) {
	for _, line := range listWinningLines() {
		if hasOneSymbol {
			scripts = append(scripts, line[:])
		} else {
			scripts = append(scripts, buildThreeCellScript(line, 0), buildThreeCellScript(line, 1))
		}
	}
	if hasOneSymbol {
		return scripts
	}
	ninthMoveWins := [][]int{{0, 1, 3, 2, 5, 4, 7, 8, 6}, {0, 1, 2, 3, 4, 6, 7, 5, 8}}
	return slices.Concat(scripts, ninthMoveWins, listTieScripts())
}

// An objectiveFunc scores the final board of a game against a computer from 0 to 1. The user is symbolA.
type objectiveFunc func(b board) float64

func boolToFloat(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func scoreTie(b board) float64 {
	return boolToFloat(!b.hasWin())
}

func scoreLoss(b board) float64 {
	winner, _ := b.findWin()
	return boolToFloat(winner == symbolB)
}

func scoreNinthMoveWin(b board) float64 {
	return boolToFloat(b.hasWin() && b.countMarks() == cellCount)
}

// newLineWinObjective returns an objective that scores 1 for a user win on line lineIndex, and 0.2 for any other user
// win.
func newLineWinObjective(lineIndex int) objectiveFunc {
	return func(b board) float64 {
		winner, index := b.findWin()
		return boolToFloat(winner == symbolA) * (0.2 + 0.8*boolToFloat(index == lineIndex))
	}
}

// newGameSearchStrategy returns a strategy that maximizes objective by game-tree search. Of cells with equal values it
// selects the first from firstCell on.
func newGameSearchStrategy(objective objectiveFunc, firstCell int) moveStrategy {
	return func(b board, user symbolID, _ int) (bestCell int, ok bool) {
		b = b.normalizeToUser(user)
		if b == (board{}) { // Every objective is reachable from any first move, and varied games test more.
			return firstCell, true
		}
		// Each call has its own cache, because concurrent reruns of a failure share the strategy.
		search, bestValue := gameTreeSearch{objective, map[board]float64{}}, -1.0
		for i := range cellCount {
			if cell := (firstCell + i) % cellCount; b[cell] == noSymbol {
				if value := search.evaluate(b.withMark(cell, symbolA), symbolB); value > bestValue+1e-9 {
					bestCell, bestValue = cell, value
				}
			}
		}
		return bestCell, bestValue >= 0
	}
}

// A gameTreeSearch evaluates the descendants of one board, so the number of marks determines the player to move.
type gameTreeSearch struct {
	objective    objectiveFunc
	valueByBoard map[board]float64
}

// evaluate returns the value of b for the user. The computer may be random or perfect, so the value of its turn is
// halfway between the mean and the minimum of its moves' values.
func (s gameTreeSearch) evaluate(b board, mover symbolID) float64 {
	if b.isGameOver() {
		return s.objective(b)
	}
	value, ok := s.valueByBoard[b]
	if !ok {
		cells, minValue, maxValue, sum := b.listCellsWith(noSymbol), 1.0, 0.0, 0.0
		for _, cell := range cells {
			childValue := s.evaluate(b.withMark(cell, mover), mover.opponent())
			minValue, maxValue, sum = min(minValue, childValue), max(maxValue, childValue), sum+childValue
		}
		if value = maxValue; mover == symbolB {
			value = (minValue + sum/float64(len(cells))) / 2
		}
		s.valueByBoard[b] = value
	}
	return value
}

// listAdaptiveStrategies returns the strategy of each test game against a computer player.
func listAdaptiveStrategies() (strategies []moveStrategy) {
	for i, line := range listWinningLines() {
		strategies = append(strategies, newGameSearchStrategy(newLineWinObjective(i), line[i%3]))
	}
	for _, firstCell := range []int{1, 3, 8} {
		strategies = append(strategies, newGameSearchStrategy(scoreLoss, firstCell))
	}
	return append(strategies, newGameSearchStrategy(scoreTie, 4), newGameSearchStrategy(scoreTie, 0),
		newGameSearchStrategy(scoreNinthMoveWin, 7))
}
