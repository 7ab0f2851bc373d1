package dfpn

import "example.com/tictactoe/internal/search/threats"

// A relevanceZone (Wu and Lin, 2010) holds the cells where extra defender marks could refute a win.
//
// It has three sets, each a superset of the previous one. If the defender gets one extra mark outside set 0, a second
// outside set 1 and a third outside set 2, the win remains valid unless those marks complete a line. A fourth mark
// might refute it.
//
// An extra mark can refute a win in two ways. It can occupy a cell that the attacker requires, so those cells are in
// all three sets. Or it can help the defender to make a four, which gains a tempo. So the cells of a line that is n
// marks short of a four are in set n-1, which keeps the nth extra mark off that line.
//
// The solver's AND/OR search also has zones, but for the other side: they belong to a defence, and contain the cells
// where extra attacker marks could refute it.
type relevanceZone [3]threats.Bitboard

// addRequiredCells adds cells that the attacker's win requires to all three sets of the relevance zone.
func (z *relevanceZone) addRequiredCells(cells threats.Bitboard) {
	for i := range z {
		z[i] = z[i].Or(cells)
	}
}

// union adds other, the relevance zone of the win that refutes one defence, to z.
func (z *relevanceZone) union(other *relevanceZone) {
	for i := range z {
		z[i] = z[i].Or(other[i])
	}
}

// unionShifted adds other, the relevance zone of a win that refutes all defences outside it. Such a defence is itself
// the first extra mark, so further marks count as the second and the third.
func (z *relevanceZone) unionShifted(other *relevanceZone, emptyCells threats.Bitboard) {
	z.union(&relevanceZone{other[1], other[2], emptyCells})
}

// widenForExtraMark converts z to the relevance zone of the same win with one extra defender mark on the board.
// collinearCells are the cells on the lines through that mark, which are the only lines that are now closer to a four.
func (z *relevanceZone) widenForExtraMark(collinearCells threats.Bitboard) {
	z.union(&relevanceZone{z[1].And(collinearCells), z[2].And(collinearCells), collinearCells})
}

// counterThreatZone returns the relevance zone for the defender's own threats: the cells on the lines where the side to
// move is one, two and three marks short of a four.
func counterThreatZone(b *threats.Board) relevanceZone {
	side := b.Turn()
	threeCells, twoCells := b.ThreeAndTwoCells(side)
	return relevanceZone{b.FourCells(side), threeCells, twoCells}
}
