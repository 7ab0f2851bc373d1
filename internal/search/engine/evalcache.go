package engine

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/threats"
)

// An evalCache holds the network's output and the VCF result of recently evaluated positions. Iterative deepening and
// transpositions repeat about half of all evaluations, many at leaves, which the transposition table does not store.
// An entry depends only on the position and the model, so the cache changes the speed of a search and not its result.
type evalCache struct {
	model   *Model
	shape   game.Shape
	entries *[evalCacheEntryCount]evalCacheEntry
}

// evalCacheEntryCount keeps the cache small enough for a processor's level 2 cache.
const evalCacheEntryCount = 1 << 15

// An evalCacheEntry holds the results for one position.
type evalCacheEntry struct {
	checksum    uint32 // checksum is the high half of the key with its low bit set, so it is 0 in an unused entry.
	uncertainty float32
	evaluation  int16
	// vcfMoveCount is the number of moves that the VCF search made, or vcfNotSearched. vcfPlies is the length of the
	// win that it found, or 0.
	vcfMoveCount, vcfPlies int8
}

const vcfNotSearched = -1

// prepare empties the cache unless its entries are for the same model and shape.
func (c *evalCache) prepare(model *Model, shape game.Shape) {
	if c.model != model || c.shape != shape {
		*c = evalCache{model, shape, new([evalCacheEntryCount]evalCacheEntry)}
	}
}

// probe returns the entry for the current position of b, and runs evaluator on a miss. The entry is valid until the
// next call.
func (c *evalCache) probe(b *threats.Board, evaluator *Evaluator) *evalCacheEntry {
	entry, checksum := &c.entries[b.Key()%evalCacheEntryCount], uint32(b.Key()>>32)|1
	if entry.checksum != checksum {
		*entry = evalCacheEntry{checksum, evaluator.Uncertainty(b), int16(evaluator.Evaluate(b)), vcfNotSearched, 0}
	}
	return entry
}

// findVCF returns the plies of a VCF in the entry's position, or 0, and the number of moves that the search for it
// makes. b must hold that position.
func (entry *evalCacheEntry) findVCF(b *threats.Board) (plies, moveCount int) {
	if entry.vcfMoveCount == vcfNotSearched {
		remainingMoves := vcfMoveBudget
		_, plies = b.FindVCF(&remainingMoves)
		entry.vcfMoveCount, entry.vcfPlies = int8(vcfMoveBudget-remainingMoves), int8(plies)
	}
	return int(entry.vcfPlies), int(entry.vcfMoveCount)
}
