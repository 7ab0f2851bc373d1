package engine

import "testing"

// A win 7 plies from the root, stored at ply 4, is 3 plies from that node. Probed at ply 2, it is 5 from the root.
func TestAdjustMateScoreKeepsDistance(t *testing.T) {
	for _, sign := range []Score{1, -1} {
		if got := adjustMateScore(adjustMateScore(sign*(mateScore-7), -4), 2); got != sign*(mateScore-5) {
			t.Errorf("got %d, expected %d", got, sign*(mateScore-5))
		}
	}
	if got := adjustMateScore(maxEvaluation, 4); got != maxEvaluation {
		t.Errorf("got %d, expected the non-mate score %d unchanged", got, maxEvaluation)
	}
}

func TestPackedEntryRejectsTornWrite(t *testing.T) {
	var packedEntry, otherPackedEntry packedTTEntry
	expected := ttEntry{move: 400, score: -30000, depth: 2.5, bound: exactBound}
	packedEntry.write(7, expected, 1)
	if got, ok := packedEntry.read(7); !ok || got != expected {
		t.Errorf("got %+v, expected %+v", got, expected)
	}
	otherPackedEntry.write(7, ttEntry{score: 5, depth: 9, bound: lowerBound}, 1)
	packedEntry.metadataWord.Store(otherPackedEntry.metadataWord.Load())
	if got, ok := packedEntry.read(7); ok {
		t.Errorf("got %+v from a packedTTEntry with the words of two entries, expected a miss", got)
	}
}
