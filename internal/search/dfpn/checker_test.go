package dfpn_test

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/dfpn"
)

// The checker accepts a proof only if it follows from the rules. It has its own board and hashing, uses no pattern
// tables, and trusts no zone from the search: it recomputes the zones from the leaves up.

// A cellSet is a bitset of 0-based cell indices.
type cellSet [(game.MaxCells + 63) / 64]uint64

func (s *cellSet) add(c int)      { s[c/64] |= 1 << (c % 64) }
func (s *cellSet) toggle(c int)   { s[c/64] ^= 1 << (c % 64) }
func (s *cellSet) has(c int) bool { return s[c/64]>>(c%64)&1 != 0 }

func (s *cellSet) union(t *cellSet) {
	for i := range s {
		s[i] |= t[i]
	}
}

// A relevanceZone specifies which extra defender marks leave the attacker's win valid: the first outside set 0, the
// second outside set 1, the third outside set 2, and any further ones outside set 3.
type relevanceZone [4]cellSet

// addRequiredCell adds a cell that the attacker's win requires to every set of the relevance zone.
func (z *relevanceZone) addRequiredCell(c int) {
	for i := range z {
		z[i].add(c)
	}
}

// intersect returns the cells that are in both sets.
func (s *cellSet) intersect(t *cellSet) *cellSet {
	intersection := *s
	for i := range intersection {
		intersection[i] &= t[i]
	}
	return &intersection
}

// union adds childZone to the relevance zone z. childZone belongs to a win in a child position, in which extraMarkCount
// of the extra defender marks are already on the board.
func (z *relevanceZone) union(childZone *relevanceZone, extraMarkCount int) {
	for i := range z {
		z[i].union(&childZone[min(i+extraMarkCount, len(z)-1)])
	}
}

const attacker, defender = 0, 1

// A line is one possible winning line, with each side's number of marks on it.
type line struct {
	cells      []int
	endCells   []int // On an exact shape, endCells are the cells directly beyond the line's two ends.
	cellSet    cellSet
	markCounts [2]int
}

type proofChecker struct {
	proof       *dfpn.Proof
	shape       game.Shape
	board       []byte // board holds 0 for an empty cell, and otherwise the side plus 1.
	lines       []line
	linesByCell [][]*line // linesByCell lists the lines through each cell.
	emptyCells  cellSet

	seed          maphash.Seed
	verifiedNodes map[dfpn.ProofNodeID]*verifiedNode // verifiedNodes memoizes the attacker's verified proof nodes.
}

type verifiedNode struct {
	boardHash uint64
	zone      relevanceZone
}

// checkProof returns nil if proof shows that winner can force a win from position.
func checkProof(proof *dfpn.Proof, position game.Position, winner game.Mark) (err error) {
	c := newProofChecker(proof, position.Shape())
	for i := range c.board {
		if mark := position.Board().At(game.Cell(i + 1)); mark == winner {
			c.placeMark(i, attacker)
		} else if mark != game.Empty {
			c.placeMark(i, defender)
		}
	}
	if position.Turn() == winner {
		_, err = c.checkAttackerNode(proof.Root)
	} else {
		_, err = c.checkDefenderNode(proof.Root)
	}
	return err
}

func newProofChecker(proof *dfpn.Proof, shape game.Shape) *proofChecker {
	c := &proofChecker{proof: proof, shape: shape, seed: maphash.MakeSeed(),
		verifiedNodes: map[dfpn.ProofNodeID]*verifiedNode{}}
	c.board, c.linesByCell = make([]byte, shape.Cols*shape.Rows), make([][]*line, shape.Cols*shape.Rows)
	for firstCell := range c.board {
		c.emptyCells.add(firstCell)
		for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			var l line
			row, col := firstCell/shape.Cols, firstCell%shape.Cols
			for len(l.cells) < shape.Connect && row < shape.Rows && 0 <= col && col < shape.Cols {
				l.cells = append(l.cells, row*shape.Cols+col)
				l.cellSet.add(row*shape.Cols + col)
				row, col = row+step[0], col+step[1]
			}
			for _, end := range [][2]int{{row, col}, {firstCell/shape.Cols - step[0], firstCell%shape.Cols - step[1]}} {
				if shape.Exact && 0 <= min(end[0], end[1]) && end[0] < shape.Rows && end[1] < shape.Cols {
					l.endCells = append(l.endCells, end[0]*shape.Cols+end[1])
				}
			}
			if len(l.cells) == shape.Connect {
				c.lines = append(c.lines, l)
			}
		}
	}
	for i := range c.lines {
		for _, cell := range c.lines[i].cells {
			c.linesByCell[cell] = append(c.linesByCell[cell], &c.lines[i])
		}
	}
	return c
}

// placeMark places a mark of side on cell, and reports whether it wins.
func (c *proofChecker) placeMark(cell, side int) (isWin bool) {
	c.board[cell] = byte(side + 1)
	c.emptyCells.toggle(cell)
	for _, l := range c.linesByCell[cell] {
		l.markCounts[side]++
		isWin = isWin || l.markCounts[side] == c.shape.Connect && c.isOpenFor(l, side)
	}
	return isWin
}

// isOpenFor reports whether side can still win on l.
func (c *proofChecker) isOpenFor(l *line, side int) bool {
	hasOwnMark := func(cell int) bool { return c.board[cell] == byte(side+1) }
	return l.markCounts[1-side] == 0 && !slices.ContainsFunc(l.endCells, hasOwnMark)
}

func (c *proofChecker) removeMark(cell, side int) {
	c.board[cell] = 0
	c.emptyCells.toggle(cell)
	for _, l := range c.linesByCell[cell] {
		l.markCounts[side]--
	}
}

func (c *proofChecker) isEmpty(cell int) bool {
	return 0 <= cell && cell < len(c.board) && c.board[cell] == 0
}

func (c *proofChecker) checkAttackerNode(nodeID dfpn.ProofNodeID) (z relevanceZone, err error) {
	if nodeID == dfpn.NoProofNode || len(c.proof.Nodes[nodeID]) != 1 {
		return z, errors.New("the attacker has no move")
	}
	hash := maphash.Bytes(c.seed, c.board)
	if cachedNode := c.verifiedNodes[nodeID]; cachedNode != nil && cachedNode.boardHash == hash {
		return cachedNode.zone, nil
	}
	if branch := c.proof.Nodes[nodeID][0]; branch.IsSimulated {
		z, err = c.checkSimulatedNode(branch)
	} else {
		z, err = c.checkAttackerMove(branch)
	}
	// Memoizing a failed proof node is safe, because an error ends the whole check.
	c.verifiedNodes[nodeID] = &verifiedNode{hash, z}
	return z, err
}

// checkSimulatedNode verifies a proof node that reuses the win of a similar position, in which one defender mark is
// moved or removed. That win must be valid, and the mark's actual cell must be outside its relevance zone.
func (c *proofChecker) checkSimulatedNode(branch dfpn.Branch) (z relevanceZone, err error) {
	currentCell, sourceCell := int(branch.Move)-1, int(branch.SourceCell)-1
	hasSourceCell := branch.SourceCell != game.NoCell
	if c.board[currentCell] != defender+1 || hasSourceCell && (!c.isEmpty(sourceCell) || c.shape.Exact) {
		return z, fmt.Errorf("the defender's mark on cell %d cannot be moved for simulation", branch.Move)
	}
	c.removeMark(currentCell, defender)
	if hasSourceCell && c.placeMark(sourceCell, defender) {
		return z, errors.New("the defender has won in the simulation source")
	}
	winZone, err := c.checkAttackerNode(branch.Next)
	if hasSourceCell {
		c.removeMark(sourceCell, defender)
	}
	if c.placeMark(currentCell, defender); err == nil && winZone[0].has(currentCell) {
		err = fmt.Errorf("the mark on cell %d is inside the zone of the simulation source", branch.Move)
	}
	// The moved defender mark counts as the relevance zone's first extra mark only on the lines through it.
	z = winZone
	for _, l := range c.linesByCell[currentCell] {
		for zoneIndex := 0; zoneIndex < len(z)-1 && c.isOpenFor(l, defender); zoneIndex++ {
			z[zoneIndex].union(winZone[zoneIndex+1].intersect(l.cellSet.intersect(&c.emptyCells)))
		}
	}
	return z, err
}

func (c *proofChecker) checkAttackerMove(move dfpn.Branch) (z relevanceZone, err error) {
	cell := int(move.Move) - 1
	if !c.isEmpty(cell) {
		return z, fmt.Errorf("the attack on cell %d is illegal", move.Move)
	}
	if isWin := c.placeMark(cell, attacker); !isWin {
		z, err = c.checkDefenderNode(move.Next)
	}
	c.removeMark(cell, attacker)
	z.addRequiredCell(cell)
	if err != nil {
		err = fmt.Errorf("after move %d: %w", move.Move, err)
	}
	return z, err
}

// checkDefenderNode requires every empty cell to have a refutation, or to be outside the zone of a win that refutes all
// such moves.
func (c *proofChecker) checkDefenderNode(nodeID dfpn.ProofNodeID) (relevanceZone, error) {
	z, immediateWins, err := c.scanLines()
	if err != nil {
		return z, err
	}
	var refutedCells cellSet
	markRefutedOutsideZone := func(winZone *relevanceZone) {
		z.union(winZone, 1)
		for i := range refutedCells {
			refutedCells[i] |= ^winZone[0][i]
		}
	}
	for _, cell := range immediateWins {
		winZone, err := c.checkAttackerMove(dfpn.Branch{Move: game.Cell(cell + 1), Next: dfpn.NoProofNode})
		if err == nil {
			markRefutedOutsideZone(&winZone)
		}
	}
	var branches []dfpn.Branch
	if nodeID != dfpn.NoProofNode {
		branches = c.proof.Nodes[nodeID]
	}
	for _, branch := range branches {
		winZone, err := c.checkDefenderMove(branch)
		if err != nil {
			return z, fmt.Errorf("after move %d: %w", branch.Move, err)
		}
		if branch.Move != game.NoCell {
			refutedCells.add(int(branch.Move) - 1)
		}
		z.union(&winZone, 0)
		// Unless the shape is exact, a side's own mark is never a disadvantage, so the attacker's win after a defence
		// also holds without the mark of that defence.
		if branch.RefutesMovesOutsideZone && (branch.Move == game.NoCell || !c.shape.Exact) {
			markRefutedOutsideZone(&winZone)
		}
	}
	for cell := range c.board {
		if !c.isEmpty(cell) || refutedCells.has(cell) {
			continue
		}
		if !slices.ContainsFunc(c.symmetricCells(cell), refutedCells.has) {
			return z, fmt.Errorf("the defence on cell %d has no refutation", cell+1)
		}
		// Any extra mark would break the symmetry, so the relevance zone includes every empty cell.
		z[0], z[1], z[2] = c.emptyCells, c.emptyCells, c.emptyCells
	}
	return z, nil
}

func (c *proofChecker) checkDefenderMove(branch dfpn.Branch) (relevanceZone, error) {
	if branch.Move != game.NoCell {
		cell := int(branch.Move) - 1
		if !c.isEmpty(cell) {
			return relevanceZone{}, errors.New("the defence is illegal")
		}
		c.placeMark(cell, defender) // scanLines has verified that this defence does not win.
		defer c.removeMark(cell, defender)
	}
	return c.checkAttackerNode(branch.Next)
}

// scanLines examines every line when the defender is to move. The relevance zone that it returns prevents extra
// defender marks from giving the defender a win. immediateWins are the attacks that a proof omits: the cells that win
// at once, or else the cells that create two such cells.
func (c *proofChecker) scanLines() (z relevanceZone, immediateWins []int, err error) {
	var linesWithTwoEmptyCells []*line
	for i := range c.lines {
		l := &c.lines[i]
		if emptyCellCount := c.shape.Connect - l.markCounts[defender]; c.isOpenFor(l, defender) && emptyCellCount == 1 {
			return z, nil, errors.New("the defender has an immediate win")
		} else if c.isOpenFor(l, defender) {
			for zoneIndex := emptyCellCount - 2; zoneIndex < len(z)-1; zoneIndex++ {
				z[zoneIndex].union(l.cellSet.intersect(&c.emptyCells))
			}
		}
		if emptyCellCount := c.shape.Connect - l.markCounts[attacker]; c.isOpenFor(l, attacker) && emptyCellCount == 1 {
			immediateWins = append(immediateWins, l.cells[slices.IndexFunc(l.cells, c.isEmpty)])
		} else if c.isOpenFor(l, attacker) && emptyCellCount == 2 {
			linesWithTwoEmptyCells = append(linesWithTwoEmptyCells, l)
		}
	}
	if !slices.Contains(c.board, 0) {
		return z, nil, errors.New("the board is full")
	}
	z[len(z)-1] = c.emptyCells
	if immediateWins != nil {
		return z, immediateWins, nil
	}
	threatByCell := map[int]int{} // threatByCell maps a cell to the winning cell that a mark there would create.
	for _, l := range linesWithTwoEmptyCells {
		emptyCellPair := slices.DeleteFunc(slices.Clone(l.cells), func(cell int) bool { return !c.isEmpty(cell) })
		for i, cell := range emptyCellPair {
			if otherThreat, hasThreat := threatByCell[cell]; hasThreat && otherThreat != emptyCellPair[1-i] &&
				!slices.Contains(immediateWins, cell) {
				immediateWins = append(immediateWins, cell)
			}
			threatByCell[cell] = emptyCellPair[1-i]
		}
	}
	return z, immediateWins, nil
}

// symmetricCells maps cell by each reflection and rotation that leaves the board unchanged.
func (c *proofChecker) symmetricCells(cell int) (symmetricCells []int) {
	cols, rows := c.shape.Cols, c.shape.Rows
	for transformMask := range 8 {
		if transformMask >= 4 && cols != rows {
			break
		}
		transform := func(cell int) int {
			row := [2]int{cell / cols, rows - 1 - cell/cols}[transformMask&1]
			col := [2]int{cell % cols, cols - 1 - cell%cols}[transformMask>>1&1]
			return [2]int{row*cols + col, col*cols + row}[transformMask>>2]
		}
		isInvariant := true
		for i, mark := range c.board {
			isInvariant = isInvariant && c.board[transform(i)] == mark
		}
		if isInvariant {
			symmetricCells = append(symmetricCells, transform(cell))
		}
	}
	return symmetricCells
}
