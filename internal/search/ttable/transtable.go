// Package ttable holds the state that the cores of a proof search share: the transposition table and the ABDADA
// busy counters.
package ttable

import (
	"math/bits"
	"sync"
	"unsafe"
)

const (
	// The table has shardCount shards, which are resized one at a time, so that no resize takes long enough to miss a
	// deadline.
	shardCount = 256
	bucketSize = 4 // bucketSize is the number of table entries that a key can map to.
)

// A tableEntry is the stored search result for one position.
type tableEntry[Value any] struct {
	// tag is the position's key with the replacement priority in its low byte. The shard index implies that byte.
	tag   uint64
	value Value
}

// priority returns 1 plus the bit length of the node count, or 0 for an empty entry. The lowest is evicted first.
func (e *tableEntry[Value]) priority() uint8 {
	return uint8(e.tag)
}

func (e *tableEntry[Value]) matchesKey(key uint64) bool {
	return e.tag/shardCount == key/shardCount && e.priority() != 0
}

// A Table is a transposition table that maps position keys to values. It starts empty and grows on demand.
type Table[Value any] struct {
	shards     [shardCount]tableShard[Value]
	Concurrent bool // Concurrent means that several cores use the table, so each access must lock its shard.
}

type tableShard[Value any] struct {
	sync.Mutex
	entries     []tableEntry[Value] // The length of entries is a power of two.
	insertCount int
	_           [24]byte // Padding to a cache line avoids false sharing between the locks of adjacent shards.
}

// Probe returns the value stored for key, if any.
func (t *Table[Value]) Probe(key uint64) (value Value, ok bool) {
	s := &t.shards[key%shardCount]
	if t.Concurrent {
		s.Lock()
		defer s.Unlock()
	}
	bucket := s.bucket(key)
	for i := range bucket {
		if bucket[i].matchesKey(key) {
			return bucket[i].value, true
		}
	}
	return value, false
}

// Store saves a value whose search took nodeCount nodes. The table grows to at most maxBytes.
func (t *Table[Value]) Store(key uint64, value Value, nodeCount int64, maxBytes int) {
	e := tableEntry[Value]{key - key%shardCount + uint64(1+bits.Len64(uint64(nodeCount))), value}
	s := &t.shards[key%shardCount]
	if t.Concurrent {
		s.Lock()
		defer s.Unlock()
	}
	isHalfFull := 2*s.insertCount >= len(s.entries)
	canDouble := 2*len(s.entries)*int(unsafe.Sizeof(e)) <= maxBytes/shardCount
	if s.entries == nil || isHalfFull && canDouble {
		s.grow()
	}
	s.insert(e)
}

func (s *tableShard[Value]) grow() {
	oldEntries := s.entries
	s.entries, s.insertCount = make([]tableEntry[Value], max(bucketSize, 2*len(oldEntries))), 0
	for _, e := range oldEntries {
		if e.priority() != 0 {
			s.insert(e)
		}
	}
}

func (s *tableShard[Value]) insert(e tableEntry[Value]) {
	bucket := s.bucket(e.tag)
	evictionCandidate := &bucket[0]
	for i := range bucket {
		if bucket[i].matchesKey(e.tag) {
			e.tag = max(e.tag, bucket[i].tag)
			bucket[i] = e
			return
		}
		if bucket[i].priority() < evictionCandidate.priority() {
			evictionCandidate = &bucket[i]
		}
	}
	*evictionCandidate = e
	s.insertCount++
}

func (s *tableShard[Value]) bucket(key uint64) []tableEntry[Value] {
	if len(s.entries) == 0 {
		return nil
	}
	return s.entries[int(key/shardCount*bucketSize)&(len(s.entries)-1):][:bucketSize]
}
