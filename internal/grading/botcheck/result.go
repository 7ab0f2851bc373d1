package botcheck

import (
	"context"
	"errors"
	"math"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/runner"
)

// A Verdict classifies the result of a check.
type Verdict string

// The verdicts. An ungraded or interrupted check is no evidence about the bot, and has no grade.
const (
	VerdictUnbeaten    Verdict = "unbeaten"
	VerdictBeatable    Verdict = "beatable"
	VerdictFault       Verdict = "fault"
	VerdictUngraded    Verdict = "ungraded"
	VerdictInterrupted Verdict = "interrupted"
)

// A Result is the outcome of the check of one bot.
type Result struct {
	// Err is why the check did not finish. A *runner.Fault is attributed to the bot, and no other error is.
	Err error

	Statistics
	// GameCount is the number of complete games that the queried positions cover.
	GameCount int
	// Score is the expected result against a uniformly random opponent, from 0 to 100.
	Score float64
	// Loss is a shortest lost game, or nil.
	Loss *Loss
	// GradeRange is nil unless the grade is an estimate: the bot's moves vary, or it is unbeaten after too few queries.
	GradeRange *GradeRange

	// Sides has a result for each side that was checked.
	Sides []SideResult
	// IsStateful means that the fault or the losing move occurs only after earlier queries.
	IsStateful bool
}

// A SideResult is the result that a check of the bot on one side alone would report.
type SideResult struct {
	Side         game.Mark
	Verdict      Verdict
	GradePercent float64
	Statistics
}

// Statistics summarize the bot's moves in a set of positions.
type Statistics struct {
	PositionCount int
	// MinTries is the lowest query count among the positions in which a mistake loses.
	MinTries int
	// IsNondeterministic means that the bot made two different moves in some position.
	IsNondeterministic bool

	// WinRate is how often the bot took a win in one move.
	WinRate CorrectMoveRate
	// BlockRate is how often the bot blocked a threat when it had no win in one move.
	BlockRate CorrectMoveRate
	// OptimalMoveRate is how often the bot preserved the game-theoretic result where some move would not.
	OptimalMoveRate CorrectMoveRate
	// MissesImmediateWin means that, in a position with a win in one move, the bot made a move that no longer wins.
	MissesImmediateWin bool
	MissedWins         []MissedWin
}

// A MissedWin is a move that gives up a forced win, or delays it.
type MissedWin struct {
	Position   game.Position `json:"position"`
	PlayedMove game.Cell     `json:"played"`
	BetterMove game.Cell     `json:"better"`
	IsStillWon bool          `json:"stillWon"`
}

// Verdict classifies the result.
func (r Result) Verdict() Verdict {
	return classifyOutcome(r.Err, r.Loss != nil)
}

func classifyOutcome(err error, hasLoss bool) Verdict {
	switch {
	case errors.Is(err, context.Canceled):
		return VerdictInterrupted
	case asFault(err) != nil:
		return VerdictFault
	case err != nil:
		return VerdictUngraded
	case hasLoss:
		return VerdictBeatable
	}
	return VerdictUnbeaten
}

// Fault returns the protocol violation that ended the check, or nil.
func (r Result) Fault() *runner.Fault {
	return asFault(r.Err)
}

func asFault(err error) *runner.Fault {
	fault, _ := errors.AsType[*runner.Fault](err)
	return fault
}

// RoundedScore returns Score to one decimal place, or nil if the check did not finish.
func (r Result) RoundedScore() *float64 {
	if r.Err != nil {
		return nil
	}
	return new(math.Round(10*r.Score) / 10)
}

// GradePercent returns the student's grade from 0 to 100, or nil if the check is ungraded or interrupted.
func (r Result) GradePercent() *float64 {
	verdict := r.Verdict()
	if verdict == VerdictUngraded || verdict == VerdictInterrupted {
		return nil
	}
	return new(computeGradePercent(verdict, r.OptimalMoveRate.fraction()))
}

// SideGradePercent returns the grade for side alone, or nil if there is none.
func (r Result) SideGradePercent(side game.Mark) *float64 {
	i := slices.IndexFunc(r.Sides, func(s SideResult) bool { return s.Side == side })
	if i < 0 || r.GradePercent() == nil {
		return nil
	}
	return &r.Sides[i].GradePercent
}

// HasInsufficientSamples reports whether the bot is unbeaten after so few queries that a frequent random mistake could
// be missed.
func (r Result) HasInsufficientSamples() bool {
	return r.Verdict() == VerdictUnbeaten && r.MinTries < minReliableQueryCount
}

// RecommendedTries returns the --tries value that removes the risk of a missed loss from GradeRange, or 0 if the
// range includes no such risk.
func (r Result) RecommendedTries() int {
	switch {
	case r.Verdict() == VerdictUnbeaten && r.IsNondeterministic && r.MinTries < targetQueryCount:
		return targetQueryCount
	case r.HasInsufficientSamples():
		return minReliableQueryCount
	}
	return 0
}

// UnbeatenSide returns the side with neither a loss nor a fault, if the other side has one. Otherwise it returns nil.
func (r Result) UnbeatenSide() *SideResult {
	return r.findSide(func(side, other SideResult) bool {
		return side.Verdict == VerdictUnbeaten && other.Verdict != VerdictUnbeaten
	})
}

// IntendedSide returns the only side that the bot appears to be written for, or nil. The evidence is that it faults
// only on the other side, or that only on the other side it sets MissesImmediateWin.
func (r Result) IntendedSide() *SideResult {
	return r.findSide(func(side, other SideResult) bool {
		if other.Verdict == VerdictFault {
			return side.Verdict == VerdictUnbeaten || side.Verdict == VerdictBeatable && other.PositionCount == 0
		}
		return side.GradePercent > other.GradePercent && !side.MissesImmediateWin && other.MissesImmediateWin
	})
}

func (r Result) findSide(matches func(side, other SideResult) bool) *SideResult {
	for i := 0; i < 2 && len(r.Sides) == 2 && r.GradePercent() != nil; i++ {
		if matches(r.Sides[i], r.Sides[1-i]) {
			return &r.Sides[i]
		}
	}
	return nil
}

// A CorrectMoveRate is the frequency of correct moves, averaged over positions.
// A position with a correct move in two queries of five adds 0.4 to CorrectFrequencySum.
type CorrectMoveRate struct {
	CorrectFrequencySum float64
	PositionCount       int
}

// fraction returns the rate from 0 to 1. With no positions it returns 1.
func (r CorrectMoveRate) fraction() float64 {
	if r.PositionCount == 0 {
		return 1
	}
	return r.CorrectFrequencySum / float64(r.PositionCount)
}

// Percent rounds down, so that 100 means no mistake.
func (r CorrectMoveRate) Percent() int {
	return int(100*r.fraction() + 1e-9)
}

func (r *CorrectMoveRate) addPosition(sample *positionSample, correctMoves []game.Cell) {
	r.CorrectFrequencySum += sample.moveFrequency(correctMoves...)
	r.PositionCount++
}

// summarize returns the Result, without the analysis of its loss.
func (b *botCheck) summarize() (result Result) {
	var samples []*positionSample
	for _, side := range b.sideChecks {
		if side.err != nil && (result.Err == nil || asFault(side.err) == nil) {
			result.Err = side.err
		}
		samples = append(samples, side.samples...)
		result.GameCount += side.gameCount
		result.Score += 100 * side.expectedPoints / float64(len(b.sides))
		verdict, statistics := classifyOutcome(side.err, side.hasLoss()), computeStatistics(side.samples)
		percent := computeGradePercent(verdict, statistics.OptimalMoveRate.fraction())
		result.Sides = append(result.Sides, SideResult{side.mark, verdict, percent, statistics})
	}
	result.Statistics = computeStatistics(samples)
	return result
}

func computeStatistics(samples []*positionSample) Statistics {
	statistics := Statistics{PositionCount: len(samples), IsNondeterministic: hasMultipleMovesInAnyPosition(samples)}
	for _, sample := range samples {
		if sample.isCritical && (statistics.MinTries == 0 || sample.queryCount < statistics.MinTries) {
			statistics.MinTries = sample.queryCount
		}
		if sample.hasImmediateWin {
			statistics.WinRate.addPosition(sample, sample.forcedMoves)
		} else if len(sample.forcedMoves) > 0 {
			statistics.BlockRate.addPosition(sample, sample.forcedMoves)
		}
		for _, missedWin := range sample.missedWins() {
			statistics.MissedWins = append(statistics.MissedWins, missedWin)
			if sample.hasImmediateWin && !missedWin.IsStillWon {
				statistics.MissesImmediateWin = true
			}
		}
	}
	statistics.OptimalMoveRate = computeOptimalMoveRate(samples)
	return statistics
}

func computeOptimalMoveRate(samples []*positionSample) (rate CorrectMoveRate) {
	for _, sample := range samples {
		if len(sample.optimalMoves) < len(sample.moveValues) {
			rate.addPosition(sample, sample.optimalMoves)
		}
	}
	return rate
}

func hasMultipleMovesInAnyPosition(samples []*positionSample) bool {
	return slices.ContainsFunc(samples, func(s *positionSample) bool { return s.distinctMoveCount() > 1 })
}
