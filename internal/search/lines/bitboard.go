package lines

import (
	"math/bits"

	"example.com/tictactoe/game"
)

// Words is the storage of a [Bitboard]. Go compiles generic code once per array type, so one implementation serves
// every board size, and a small board uses only one word.
type Words interface {
	[1]uint64 | [2]uint64 | [4]uint64 | [7]uint64
}

// MaxWords is the storage that fits the largest board.
type MaxWords = [7]uint64

// A Bitboard is a set of cells with one bit per cell: cell c is bit c-1, numbered across consecutive words.
//
//	X . .
//	. X .    is   0b1_0001_0001
//	. . X
//
// The most frequently called methods handle the first word before their loop, so that the compiler removes the loop for
// one word.
type Bitboard[W Words] struct {
	words W
}

// BitboardOf returns the bitboard with the given words.
func BitboardOf[W Words](words W) Bitboard[W] {
	return Bitboard[W]{words}
}

// Has reports whether c is in the set.
func (s Bitboard[W]) Has(c game.Cell) bool {
	return s.words[uint(c-1)/64]>>(uint(c-1)%64)&1 != 0
}

// With returns a copy of the set with c added.
func (s Bitboard[W]) With(c game.Cell) Bitboard[W] {
	s.words[uint(c-1)/64] |= 1 << (uint(c-1) % 64)
	return s
}

// Without returns a copy of the set with c removed.
func (s Bitboard[W]) Without(c game.Cell) Bitboard[W] {
	s.words[uint(c-1)/64] &^= 1 << (uint(c-1) % 64)
	return s
}

// Toggle flips the bit of c in place.
func (s *Bitboard[W]) Toggle(c game.Cell) {
	s.words[uint(c-1)/64] ^= 1 << (uint(c-1) % 64)
}

// AddAll adds the cells of other to s in place.
func (s *Bitboard[W]) AddAll(other *Bitboard[W]) {
	for i := range len(s.words) {
		s.words[i] |= other.words[i]
	}
}

// Or returns the union of s and other.
func (s Bitboard[W]) Or(other Bitboard[W]) Bitboard[W] {
	s.words[0] |= other.words[0]
	for i := 1; i < len(s.words); i++ {
		s.words[i] |= other.words[i]
	}
	return s
}

// And returns the intersection of s and other.
func (s Bitboard[W]) And(other Bitboard[W]) Bitboard[W] {
	s.words[0] &= other.words[0]
	for i := 1; i < len(s.words); i++ {
		s.words[i] &= other.words[i]
	}
	return s
}

// AndNot returns the cells of s that are not in other.
func (s Bitboard[W]) AndNot(other Bitboard[W]) Bitboard[W] {
	s.words[0] &^= other.words[0]
	for i := 1; i < len(s.words); i++ {
		s.words[i] &^= other.words[i]
	}
	return s
}

// IsEmpty reports whether the set has no cells.
func (s Bitboard[W]) IsEmpty() bool {
	union := s.words[0]
	for i := 1; i < len(s.words); i++ {
		union |= s.words[i]
	}
	return union == 0
}

// Len returns the number of cells in the set.
func (s Bitboard[W]) Len() int {
	n := bits.OnesCount64(s.words[0])
	for i := 1; i < len(s.words); i++ {
		n += bits.OnesCount64(s.words[i])
	}
	return n
}

// First returns the lowest-numbered cell, or NoCell if the set is empty.
func (s Bitboard[W]) First() game.Cell {
	if s.words[0] != 0 {
		return game.Cell(bits.TrailingZeros64(s.words[0]) + 1)
	}
	for i := 1; i < len(s.words); i++ {
		if word := s.words[i]; word != 0 {
			return game.Cell(64*i + bits.TrailingZeros64(word) + 1)
		}
	}
	return game.NoCell
}

// All yields the cells in ascending order.
func (s Bitboard[W]) All(yield func(game.Cell) bool) {
	for i := range len(s.words) {
		for word := s.words[i]; word != 0; word &= word - 1 {
			if !yield(game.Cell(64*i + bits.TrailingZeros64(word) + 1)) {
				return
			}
		}
	}
}

// hash returns a seeded 64-bit hash of the set.
func (s Bitboard[W]) hash(seed uint64) uint64 {
	for i := range len(s.words) {
		x := s.words[i] ^ seed
		hi, lo := bits.Mul64(x^0x9e3779b97f4a7c15, x*0xd6e8feb86659fd93+0x632be59bd9b4e019)
		seed = hi ^ lo
	}
	return seed
}
