package engine

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"
)

// A boundType tells whether a stored score is an upper bound, a lower bound or exact.
type boundType uint8

const (
	upperBound boundType = 1 << iota
	lowerBound
	exactBound = upperBound | lowerBound
)

// classifyBound returns the bound type of a score that was searched with the window (alpha, beta).
func classifyBound(score, alpha, beta Score) boundType {
	switch {
	case score <= alpha:
		return upperBound
	case score >= beta:
		return lowerBound
	}
	return exactBound
}

// allowsCutoff reports whether a score with this bound type proves which side of threshold the true score is on.
func (b boundType) allowsCutoff(score, threshold Score) bool {
	if score >= threshold {
		return b&lowerBound != 0
	}
	return b&upperBound != 0
}

// A ttEntry is the stored search result for one position.
type ttEntry struct {
	move  int16
	score int16 // A mate score counts plies from the stored position, not from the root.
	depth float32
	bound boundType
}

// A packedTTEntry packs a ttEntry into two words, which threads read and write without a lock:
//
//	dataWord       checksum (32 bits)   move (16)   score (16)
//	metadataWord   depth (32)           unused      bound (8)   age (8)
//
// The checksum is the low half of the key (the high half selects the bucket), XORed with metadataWord. If two
// threads write concurrently and the words come from different entries, the checksum does not match.
type packedTTEntry struct {
	dataWord, metadataWord atomic.Uint64
}

func computeChecksum(key, metadata uint64) uint64 {
	return uint64(uint32(key ^ metadata ^ metadata>>32))
}

// read unpacks and returns the entry, and whether it is valid for key.
func (s *packedTTEntry) read(key uint64) (ttEntry, bool) {
	data, metadata := s.dataWord.Load(), s.metadataWord.Load()
	e := ttEntry{int16(data >> 16), int16(data), math.Float32frombits(uint32(metadata >> 32)), boundType(metadata >> 8)}
	return e, data>>32 == computeChecksum(key, metadata) && e.bound != 0
}

func (s *packedTTEntry) write(key uint64, e ttEntry, age uint8) {
	metadata := uint64(math.Float32bits(e.depth))<<32 | uint64(e.bound)<<8 | uint64(age)
	s.dataWord.Store(computeChecksum(key, metadata)<<32 | uint64(uint16(e.move))<<16 | uint64(uint16(e.score)))
	s.metadataWord.Store(metadata)
}

// replacementPriority decides which entry to overwrite: it increases with the entry's depth and decreases with its age.
func (s *packedTTEntry) replacementPriority(currentAge uint8) float32 {
	metadata := s.metadataWord.Load()
	return math.Float32frombits(uint32(metadata>>32)) - 4*float32(currentAge-uint8(metadata))
}

// A transTable is the transposition table. It persists between searches, and prefers newer and deeper entries.
type transTable struct {
	buckets [][2]packedTTEntry
	age     uint8 // age is incremented for each search, to identify old entries.
}

const bucketBytes = int(unsafe.Sizeof([2]packedTTEntry{}))

func (t *transTable) sizeBytes() int {
	return len(t.buckets) * bucketBytes
}

// resize sets the table size, and clears the table if the size changes.
func (t *transTable) resize(sizeBytes int) {
	if bucketCount := max(1, sizeBytes/bucketBytes); bucketCount != len(t.buckets) {
		t.buckets = slices.Grow(t.buckets[:0], bucketCount)[:bucketCount]
		clear(t.buckets)
	}
}

func (t *transTable) bucket(key uint64) *[2]packedTTEntry {
	i, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[i]
}

// probe returns the entry for key, if any.
func (t *transTable) probe(key uint64) (ttEntry, bool) {
	bucket := t.bucket(key)
	if e, ok := bucket[0].read(key); ok {
		return e, true
	}
	return bucket[1].read(key)
}

// store overwrites the existing entry for key or, if there is none, the bucket's entry with the lower priority.
func (t *transTable) store(key uint64, e ttEntry) {
	bucket := t.bucket(key)
	_, matchesFirstEntry := bucket[0].read(key)
	_, matchesSecondEntry := bucket[1].read(key)
	if matchesFirstEntry ||
		!matchesSecondEntry && bucket[0].replacementPriority(t.age) <= bucket[1].replacementPriority(t.age) {
		bucket[0].write(key, e, t.age)
	} else {
		bucket[1].write(key, e, t.age)
	}
}

// adjustMateScore adds plies to the distance of a mate score, and returns other scores unchanged. It converts between
// the table, which counts plies from the stored position, and the search, which counts them from the root.
func adjustMateScore(s Score, plies int) Score {
	switch {
	case s > mateThreshold:
		return s - Score(plies)
	case s < -mateThreshold:
		return s + Score(plies)
	}
	return s
}
