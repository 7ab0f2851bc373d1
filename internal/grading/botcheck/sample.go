package botcheck

import (
	"math/bits"
	"time"

	"example.com/tictactoe/game"
)

// A positionSample holds the moves that the bot has made in one position.
type positionSample struct {
	position game.Position
	*positionAnalysis
	// moveCounts counts the moves by run index and cell.
	moveCounts [maxRunCount][1 + cellCount]int32
	// moveMask has a bit set for each cell that the bot has played.
	moveMask      uint16
	queryCount    int
	totalDuration time.Duration
}

func (s *positionSample) addMove(runIndex int, move game.Cell, duration time.Duration) {
	s.moveCounts[runIndex][move]++
	s.moveMask |= 1 << move
	s.queryCount++
	s.totalDuration += duration
}

// withoutRun returns a copy of the position's sample without the moves from one run of the bot.
func (s *positionSample) withoutRun(runIndex int) *positionSample {
	sample := &positionSample{position: s.position, positionAnalysis: s.positionAnalysis, moveCounts: s.moveCounts}
	clear(sample.moveCounts[runIndex][:])
	for _, counts := range sample.moveCounts {
		for move, count := range counts {
			if count > 0 {
				sample.moveMask |= 1 << move
			}
		}
	}
	return sample
}

func (s *positionSample) hasMove(move game.Cell) bool {
	return s.moveMask&(1<<move) != 0
}

func (s *positionSample) distinctMoveCount() int {
	return bits.OnesCount16(s.moveMask)
}

// moveFrequency returns the fraction of queries in which the bot made one of moves. Each run has the same weight
// whatever its query count, because the queries of one run may be correlated.
func (s *positionSample) moveFrequency(moves ...game.Cell) float64 {
	frequencySum, runCount := 0.0, 0
	for _, counts := range s.moveCounts {
		var matchCount, queryCount int32
		for _, count := range counts {
			queryCount += count
		}
		for _, move := range moves {
			matchCount += counts[move]
		}
		if queryCount > 0 {
			frequencySum += float64(matchCount) / float64(queryCount)
			runCount++
		}
	}
	return frequencySum / float64(runCount)
}

func (s *positionSample) meanDuration() time.Duration {
	return s.totalDuration / time.Duration(max(1, s.queryCount))
}

// missedWins returns the sampled moves that give up a forced win, or that win in more plies than necessary.
func (s *positionSample) missedWins() (missedWins []MissedWin) {
	if s.fastestWin == nil {
		return nil
	}
	for _, value := range s.moveValues {
		isStillWon := value.Result == s.fastestWin.Result
		if s.hasMove(value.Cell) && (!isStillWon || value.Plies > s.fastestWin.Plies) {
			missedWins = append(missedWins, MissedWin{s.position, value.Cell, s.fastestWin.Cell, isStillWon})
		}
	}
	return missedWins
}
