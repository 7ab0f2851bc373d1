package analysis

import (
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/threats"
)

// Effects are the patterns that a move creates and blocks, regardless of its result.
// A line count includes at most one line per direction.
type Effects struct {
	MakesFour      bool // MakesFour means that the move threatens to win on the next move.
	MakesOpenFour  bool // MakesOpenFour is never set unless the winning line length is five.
	OpenThreeCount int  // OpenThreeCount is the number of lines along which the move threatens a fork.
	// ThreatMarks are the mover's other marks in the fours and open threes that the move makes.
	ThreatMarks []game.Cell
	// OwnCollinearMarks are the mover's marks on the cell's other lines that can still be completed.
	OwnCollinearMarks []game.Cell
	// BlockedOpponentMarks are the opponent's marks on the completable line through the cell that has the most of them.
	BlockedOpponentMarks []game.Cell
	// OpenLineCount is the number of lines through the cell that the mover can still complete.
	OpenLineCount int

	// PreventsAllForks means that the opponent could fork before the move, but not after it.
	PreventsAllForks bool
	// OpponentOpenThree holds the opponent's marks in a line that could become an open four before the move.
	OpponentOpenThree []game.Cell
	// PreventedDoubleThreat is the opponent's four-three or double three on the cell.
	PreventedDoubleThreat threats.Threat

	// HasInitiative is set if the opponent must answer the move's threat, and has no answer that leaves it a threat.
	HasInitiative bool
}

// MakesThreat reports whether the move makes a four or an open three, which the opponent must answer.
func (e Effects) MakesThreat() bool {
	return e.MakesFour || e.OpenThreeCount > 0
}

// MakesFourThree reports whether the move makes a four along one line and an open three along another.
func (e Effects) MakesFourThree() bool {
	return e.MakesFour && e.OpenThreeCount > 0
}

// computeEffects returns the effects of a move on cell, which must not win at once. threatBoard must hold p.
func computeEffects(p game.Position, threatBoard *threats.Board, cell game.Cell) Effects {
	board, mover, opponent := p.Board(), threatBoard.Turn(), threatBoard.Turn().Other()
	e := computeOwnEffects(board, threatBoard.CodesAt(cell).ForSide(mover), cell, p.Turn())
	for direction := range threats.Directions {
		if marks := findMarksOnLine(board, cell, direction,
			p.Turn().Other()); len(marks) > len(e.BlockedOpponentMarks) {
			e.BlockedOpponentMarks = marks
		}
	}
	opponentPatterns := threatBoard.CodesAt(cell).ForSide(opponent)
	if threat := opponentPatterns.Threat(); threat == threats.MakesFourThree || threat == threats.MakesDoubleThree {
		preventedEffects := computeOwnEffects(board, opponentPatterns, cell, p.Turn().Other())
		if preventedEffects.MakesFourThree() || preventedEffects.OpenThreeCount > 1 {
			e.PreventedDoubleThreat = threat
		}
	}

	opponentCanFork := threatBoard.FacesForkThreat()
	for forkCell := range threatBoard.ThreatCells(opponent, threats.MakesFork).All {
		if marks := findOpenThree(board, forkCell, p.Turn().Other()); marks != nil {
			e.OpponentOpenThree = marks
		}
	}
	if opponentCanFork || e.MakesThreat() {
		threatBoard.MakeMove(cell)
		e.PreventsAllForks = opponentCanFork && threatBoard.ThreatCount(opponent, threats.MakesFork) == 0
		e.HasInitiative = e.MakesThreat() && hasInitiative(threatBoard)
		threatBoard.UnmakeMove()
	}
	return e
}

// computeOwnEffects returns the effects of a move of side on the lines of that side.
// patterns must be those of side at cell.
func computeOwnEffects(board game.Board, patterns threats.PatternCode, cell game.Cell, side game.Mark) (e Effects) {
	for direction := range threats.Directions {
		pattern := patterns.PatternAlong(direction)
		if pattern == threats.Dead {
			continue
		}
		e.OpenLineCount++
		ownMarks, isOpenThree := findMarksOnLine(board, cell, direction, side), pattern >= threats.OpenThree
		if isOpenThree && pattern < threats.Four && board.Shape().Connect == gomokuWinLength {
			if marks := findOpenFourMarks(board, cell, direction, side, 2); marks != nil {
				ownMarks = marks
			} else {
				isOpenThree = false
			}
		}
		switch {
		case pattern >= threats.Four:
			e.MakesFour, e.ThreatMarks = true, append(e.ThreatMarks, ownMarks...)
		case isOpenThree:
			e.OpenThreeCount, e.ThreatMarks = e.OpenThreeCount+1, append(e.ThreatMarks, ownMarks...)
		default:
			e.OwnCollinearMarks = append(e.OwnCollinearMarks, ownMarks...)
		}
	}
	e.MakesOpenFour = e.MakesFour && findOpenThree(board, cell, side) != nil
	return e
}

// findMarksOnLine returns the marks of side on its line with the most marks through emptyCell along
// threats.Directions[direction]. It ignores the lines that side cannot complete.
func findMarksOnLine(board game.Board, emptyCell game.Cell, direction int, side game.Mark) (bestMarks []game.Cell) {
	shape, step := board.Shape(), threats.Directions[direction]
	row, col := shape.Locate(emptyCell)
	var marks []game.Cell
	for startOffset := 1 - shape.Connect; startOffset <= 0; startOffset++ {
		isOpen := true
		marks = marks[:0]
		for i := startOffset; isOpen && i < startOffset+shape.Connect; i++ {
			cell := shape.Cell(row+i*step.Down, col+i*step.Right)
			isOpen = cell != game.NoCell && board.At(cell) != side.Other()
			if isOpen && board.At(cell) == side {
				marks = append(marks, cell)
			}
		}
		line := game.Line{Step: step.Down*shape.Cols + step.Right, Len: shape.Connect}
		line.First = emptyCell + game.Cell(startOffset*line.Step)
		if isOpen && len(marks) > len(bestMarks) && !board.Spoils(line, side) {
			bestMarks = slices.Clone(marks)
		}
	}
	return bestMarks
}
