package solver

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/lines"
)

// cellDegrees classify cells by their degree, the number of attacker lines through them: cellsByMaxDegree[n] contains
// the cells of degree 1 to n+1. Cells on a defender line are excluded.
type cellDegrees[W lines.Words] struct {
	cellsByMaxDegree [3]lines.Bitboard[W]
}

func computeDegrees[W lines.Words](p *lines.Position[W]) cellDegrees[W] {
	var cellsOn1OrMoreLines, cellsOn2OrMoreLines, cellsOn3OrMoreLines, cellsOn4OrMoreLines lines.Bitboard[W]
	for i := range p.Own {
		cells := p.Own[i].Cells
		cellsOn4OrMoreLines = cellsOn4OrMoreLines.Or(cellsOn3OrMoreLines.And(cells))
		cellsOn3OrMoreLines = cellsOn3OrMoreLines.Or(cellsOn2OrMoreLines.And(cells))
		cellsOn2OrMoreLines = cellsOn2OrMoreLines.Or(cellsOn1OrMoreLines.And(cells))
		cellsOn1OrMoreLines = cellsOn1OrMoreLines.Or(cells)
	}
	cellsOn1OrMoreLines = cellsOn1OrMoreLines.AndNot(p.Opponent.Cells())
	return cellDegrees[W]{[3]lines.Bitboard[W]{
		cellsOn1OrMoreLines.AndNot(cellsOn2OrMoreLines),
		cellsOn1OrMoreLines.AndNot(cellsOn3OrMoreLines),
		cellsOn1OrMoreLines.AndNot(cellsOn4OrMoreLines),
	}}
}

// removeLinesWithTwinCells removes the attacker lines that contain twins: two cells that lie on exactly the same lines.
// The defender answers either twin with the other, as in a pairing strategy, which blocks all of those lines and
// concedes no cell of another line. Removing lines can create new twins, so it iterates. It returns the simplified
// position, the twins, and the degrees in that position.
func removeLinesWithTwinCells[W lines.Words](
	p *lines.Position[W],
) (*lines.Position[W], lines.Bitboard[W], cellDegrees[W]) {
	var allTwinCells lines.Bitboard[W]
	for {
		degrees := computeDegrees(p)
		var twinCells lines.Bitboard[W]
		for i := range p.Own {
			// A cell that is on n+1 consecutive lines, and on at most n+1 lines in total, is on no other line.
			commonCells := p.Own[i].Cells
			if !commonCells.And(twinCells).IsEmpty() {
				continue
			}
			for n := 0; n < len(degrees.cellsByMaxDegree) && i+n < len(p.Own); n++ {
				commonCells = commonCells.And(p.Own[i+n].Cells)
				if twinCandidates := commonCells.And(degrees.cellsByMaxDegree[n]); twinCandidates.Len() >= 2 {
					firstTwinCell := twinCandidates.First()
					twinCells = twinCells.With(firstTwinCell).With(twinCandidates.Without(firstTwinCell).First())
					break
				}
			}
		}
		if twinCells.IsEmpty() {
			return p, allTwinCells, degrees
		}
		p, allTwinCells = p.WithBlockedCells(twinCells), allTwinCells.Or(twinCells)
	}
}

// findThreatWithDeadReply returns a threat whose forced reply is a dead cell, one on no other line, or NoCell. Playing
// it immediately costs the attacker nothing: the attacker gains a mark and keeps the turn, and the defender gets a cell
// that is useless to both sides.
func findThreatWithDeadReply[W lines.Words](p *lines.Position[W], degrees cellDegrees[W]) (threat, reply game.Cell) {
	for i := range p.Own {
		if line := &p.Own[i]; line.EmptyCount == 2 {
			if reply := line.Cells.And(degrees.cellsByMaxDegree[0]).First(); reply != game.NoCell {
				return line.Cells.Without(reply).First(), reply
			}
		}
	}
	return game.NoCell, game.NoCell
}
