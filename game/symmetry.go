package game

// A Mirror is a symmetry of the board, a reflection or a rotation, stored as a permutation: cell c maps to m[c].
// It maps lines to lines, so it preserves the value of a position.
type Mirror []Cell

// Mirrors returns the symmetries other than the identity: seven for a square board, and three for any other.
func (s Shape) Mirrors() []Mirror {
	const flipRows, flipCols, transpose = 1, 2, 4
	mirrors := make([]Mirror, 3)
	if s.Cols == s.Rows {
		mirrors = make([]Mirror, 7)
	}
	for i := range mirrors {
		transformMask := i + 1 // transformMask has one bit per reflection, and skips 0, which is the identity.
		mirrors[i] = make(Mirror, 1+s.Cells())
		for c := Cell(1); int(c) <= s.Cells(); c++ {
			row, col := s.Locate(c)
			if transformMask&flipRows != 0 {
				row = s.Rows - 1 - row
			}
			if transformMask&flipCols != 0 {
				col = s.Cols - 1 - col
			}
			if transformMask&transpose != 0 {
				row, col = col, row
			}
			mirrors[i][c] = s.Cell(row, col)
		}
	}
	return mirrors
}

// Symmetric reports whether the board is invariant under m.
func (b Board) Symmetric(m Mirror) bool {
	for c := Cell(1); int(c) <= len(b.cells); c++ {
		if b.At(c) != b.At(m[c]) {
			return false
		}
	}
	return true
}
