package analysis

import "slices"

// InitialMoveIndex returns the index of the move at which a viewer opens r: the decisive move, or else the first bad
// move, or else 0.
func (r Review) InitialMoveIndex() int {
	return max(0, r.DecisiveMoveIndex(), slices.IndexFunc(r, ReviewedMove.IsBad))
}

// FindNotableMove returns the index of the nearest notable move from index in the direction of delta, which is 1 or
// -1. If there is none, it returns index.
func (r Review) FindNotableMove(index, delta int) int {
	for i := index + delta; 0 <= i && i < len(r); i += delta {
		if r[i].IsNotable() {
			return i
		}
	}
	return index
}
