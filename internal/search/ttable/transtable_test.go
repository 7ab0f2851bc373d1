package ttable

import (
	"testing"
	"unsafe"
)

func TestFullBucketEvictsCheapestEntries(t *testing.T) {
	var table Table[uint64]
	for i := range uint64(3 * bucketSize) {
		table.Store(i*shardCount, i, 1<<i, 1)
	}
	for i := range uint64(3 * bucketSize) {
		expectedOK := i >= 2*bucketSize
		if value, ok := table.Probe(i * shardCount); ok != expectedOK || ok && value != i {
			t.Errorf("entry %d: got value %d and ok %v, expected value %d and ok %v", i, value, ok, i, expectedOK)
		}
	}
}

func TestTableGrowsUpToMaxBytes(t *testing.T) {
	const maxBytes = 8 << 20
	var table Table[[5]uint64]
	for i := range uint64(1 << 16) {
		table.Store(i*shardCount, [5]uint64{}, 1, maxBytes) // Every key maps to shard 0.
	}
	entries := table.shards[0].entries
	tableBytes := len(entries) * int(unsafe.Sizeof(entries[0])) * shardCount
	if tableBytes > maxBytes || tableBytes <= maxBytes/2 {
		t.Errorf("got %d bytes for a table of full shards, expected over half of %d and no more", tableBytes, maxBytes)
	}
}
