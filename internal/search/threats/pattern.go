package threats

import "math/bits"

// A Pattern is what a mark on an empty cell would create along one line. The names come from five in a row and count
// back from the win: with six to connect, a "four" has five marks. In the examples, * is the new mark.
type Pattern uint8

// The patterns in ascending strength. An unanswered open three becomes an open four, which cannot be blocked.
const (
	Dead Pattern = iota // Dead means that no line through the cell can be completed.
	// BelowOne means that a line can be completed, but needs five or more further marks.
	BelowOne
	One           // One is a single mark that is blocked on one side, as in "O*....".
	OpenOne       // OpenOne is a single unblocked mark, as in "..*...".
	Two           // Two has two marks and is blocked on one side, as in "OX*...".
	OpenTwo       // OpenTwo has 2 cells that make an open three, as in ".X..*.".
	WideTwo       // WideTwo has 3 cells that make an open three, as in "..X.*..".
	WidestTwo     // WidestTwo has 4 or more cells that make an open three, as in "...X*...".
	Three         // Three has 2 cells that make a four, as in "OXX*..".
	WideThree     // WideThree has 3 or more cells that make a four, as in "X..X*..X".
	OpenThree     // OpenThree has 1 cell that makes an open four, as in ".XX.*.".
	WideOpenThree // WideOpenThree has 2 or more cells that make an open four, as in "..XX*..".
	Four          // Four has 1 cell that wins, as in "OXXX*.".
	// FourWithFollowUp is a four whose line allows another four after the block, as in "X.X*X..".
	FourWithFollowUp
	OpenFour // OpenFour has 2 cells that win, as in ".XXX*.".
	Five

	PatternCount = iota
)

// A PatternCode packs the patterns of one side at one cell, with four bits per direction:
//
//	antidiagonal diagonal column row
type PatternCode uint16

// PatternAlong returns the pattern in a direction, which is an index into [Directions].
func (c PatternCode) PatternAlong(direction int) Pattern {
	return Pattern(c >> (4 * direction & 15) & 15)
}

// StrongestPattern returns the strongest of the four patterns.
func (c PatternCode) StrongestPattern() Pattern {
	return max(c.PatternAlong(0), c.PatternAlong(1), c.PatternAlong(2), c.PatternAlong(3))
}

// HasTwo reports whether any of the patterns is at least [Two].
func (c PatternCode) HasTwo() bool {
	return c.twoInRowMask() != 0
}

// twoInRowMask returns a nonzero nibble for each direction whose 4-bit Pattern is at least Two: only those values have
// either of the top two bits set.
func (c PatternCode) twoInRowMask() PatternCode {
	return c & (patternHighBits | patternHighBits>>1)
}

// threeInRowMask returns a nonzero nibble for each direction whose 4-bit Pattern is at least Three: only those values
// have the top bit set.
func (c PatternCode) threeInRowMask() PatternCode {
	return c & patternHighBits
}

// fourInRowMask returns a nonzero nibble for each direction whose 4-bit Pattern is at least Four: only those values
// have both of the top two bits set.
func (c PatternCode) fourInRowMask() PatternCode {
	return c & (c << 1) & patternHighBits
}

// patternHighBits selects the high bit of each pattern in a PatternCode.
const patternHighBits PatternCode = 0x8888

// A Threat classifies what a mark would create in all four directions combined.
type Threat uint8

// The threats in ascending strength.
const (
	NoThreat         Threat = iota
	MakesThree              // MakesThree creates an open three.
	MakesDoubleThree        // MakesDoubleThree creates two open threes.
	MakesFour
	MakesFourThree // MakesFourThree creates a four and an open three.
	MakesFork      // MakesFork creates two winning cells: an open four, or two fours.
	MakesFive

	threatKindCount = 8
)

// Each pattern weight exceeds four times the previous one, so the sum over a cell's four directions determines how many
// open threes, fours and fives it creates.
const threeWeight, fourWeight, fiveWeight = 1, 8, 128

var threatWeights = [PatternCount]int{
	OpenThree: threeWeight, WideOpenThree: threeWeight, Four: fourWeight, FourWithFollowUp: fourWeight,
	OpenFour: 2 * fourWeight, Five: fiveWeight,
}

// Threat returns the combined threat of the four patterns.
func (c PatternCode) Threat() Threat {
	sum := threatWeights[c.PatternAlong(0)] + threatWeights[c.PatternAlong(1)] +
		threatWeights[c.PatternAlong(2)] + threatWeights[c.PatternAlong(3)]
	switch {
	case sum >= fiveWeight:
		return MakesFive
	case sum >= 2*fourWeight:
		return MakesFork
	case sum > fourWeight:
		return MakesFourThree
	case sum == fourWeight:
		return MakesFour
	case sum > threeWeight:
		return MakesDoubleThree
	}
	return Threat(sum)
}

// A lineSegment is the part of a board line around a new mark that one side can use.
// It ends at an opponent's mark, at the edge of the board, or at Board.patternRadius.
type lineSegment struct {
	ownMarkBits           uint64 // ownMarkBits has one bit per mark of the side, including the new mark.
	length, newMarkOffset uint8
}

// A patternClassifier derives patterns from the rules, for any winning line length.
type patternClassifier struct {
	winLength           int
	requiresExactLength bool
	cache               map[lineSegment]Pattern
}

// maxCacheSize bounds the classifier's cache, because long lines have too many distinct segments to keep.
const maxCacheSize = 1 << 16

func (c *patternClassifier) classify(w lineSegment) Pattern {
	p, ok := c.cache[w]
	if !ok {
		p = c.classifyUncached(w)
		if c.cache == nil || len(c.cache) > maxCacheSize {
			c.cache = map[lineSegment]Pattern{}
		}
		c.cache[w] = p
	}
	return p
}

// classifyUncached defines each pattern recursively, by the patterns that one more mark would create.
func (c *patternClassifier) classifyUncached(w lineSegment) Pattern {
	missingMarkCount, cellBits := c.findFewestMarksToWin(w)
	countMovesCreating := func(minPattern Pattern) (n int) {
		for remainingBits := cellBits; remainingBits != 0; remainingBits &= remainingBits - 1 {
			extendedSegment := lineSegment{w.ownMarkBits | remainingBits&-remainingBits, w.length, w.newMarkOffset}
			if c.classify(extendedSegment) >= minPattern {
				n++
			}
		}
		return n
	}
	switch cellCount := bits.OnesCount64(cellBits); {
	case missingMarkCount == 0:
		return Five
	case missingMarkCount == 1 && cellCount > 1:
		return OpenFour
	case missingMarkCount == 1:
		missingCountAfterBlock, _ := c.findFewestMarksToWin(w.truncateAtBlockedCell(bits.TrailingZeros64(cellBits)))
		if missingCountAfterBlock == 2 {
			return FourWithFollowUp
		}
		return Four
	case missingMarkCount == 2:
		return classifyThree(cellCount, countMovesCreating(OpenFour))
	case missingMarkCount == 3:
		return classifyTwo(countMovesCreating(OpenThree))
	case missingMarkCount == 4:
		return One + Pattern(min(countMovesCreating(OpenTwo), 1))
	case missingMarkCount < unwinnableMissingCount:
		return BelowOne
	}
	return Dead
}

// classifyThree returns the Pattern of a line that is two marks short of a win, given how many cells extend it to
// [Four] and to [OpenFour].
func classifyThree(fourCount, openFourCount int) Pattern {
	switch {
	case openFourCount > 1:
		return WideOpenThree
	case openFourCount == 1:
		return OpenThree
	case fourCount > 2:
		return WideThree
	}
	return Three
}

// classifyTwo returns the Pattern of a line that is three marks short of a win, given how many cells extend it to
// [OpenThree].
func classifyTwo(openThreeCount int) Pattern {
	switch {
	case openThreeCount > 3:
		return WidestTwo
	case openThreeCount == 3:
		return WideTwo
	case openThreeCount > 0:
		return OpenTwo
	}
	return Two
}

// unwinnableMissingCount is the number of missing marks that is reported for a line segment in which no line can
// be completed.
const unwinnableMissingCount = 64

// findFewestMarksToWin returns the minimum number of marks that complete a line through the new mark of w,
// and the empty cells of all lines that need that number.
func (c *patternClassifier) findFewestMarksToWin(w lineSegment) (missingMarkCount int, cellBits uint64) {
	missingMarkCount = unwinnableMissingCount
	lastStartOffset := min(int(w.newMarkOffset), int(w.length)-c.winLength)
	for startOffset := max(0, int(w.newMarkOffset)-c.winLength+1); startOffset <= lastStartOffset; startOffset++ {
		emptyBits := (uint64(1)<<c.winLength - 1) << startOffset &^ w.ownMarkBits
		adjacentBits := (uint64(2)<<c.winLength | 1) << startOffset >> 1
		if c.requiresExactLength && w.ownMarkBits&adjacentBits != 0 {
			continue // A line longer than winLength does not win on an exact shape.
		}
		if n := bits.OnesCount64(emptyBits); n < missingMarkCount {
			missingMarkCount, cellBits = n, emptyBits
		} else if n == missingMarkCount {
			cellBits |= emptyBits
		}
	}
	return missingMarkCount, cellBits
}

// truncateAtBlockedCell returns the part of the line segment w that still contains the new mark after the opponent
// occupies offset.
func (w lineSegment) truncateAtBlockedCell(offset int) lineSegment {
	if blockOffset := uint8(offset); blockOffset < w.newMarkOffset {
		return lineSegment{
			w.ownMarkBits >> (blockOffset + 1), w.length - blockOffset - 1, w.newMarkOffset - blockOffset - 1,
		}
	}
	return lineSegment{w.ownMarkBits & (1<<offset - 1), uint8(offset), w.newMarkOffset}
}
