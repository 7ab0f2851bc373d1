package storage

import (
	"cmp"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/player"
)

// Statistics summarize the user's finished games against the computer.
type Statistics struct {
	Results       []LevelResults // Results is ordered by board, and then by level.
	MistakeTrends []MistakeTrend // MistakeTrends has one entry for each board with a reviewed game.
}

// LevelResults counts the user's results on one board against one level.
type LevelResults struct {
	Size                           string
	Level                          session.Opponent
	WinCount, DrawCount, LossCount int
}

// A MistakeTrend compares the latest reviewed games on one board with the same number of games before them.
type MistakeTrend struct {
	Size      string
	GameCount int // GameCount is the number of games in each of the two groups.
	// EarlierMistakeRate and LatestMistakeRate are the fractions of the user's moves that were mistakes.
	// HasEarlierGames is false if there is only one game.
	EarlierMistakeRate, LatestMistakeRate float64
	HasEarlierGames                       bool
}

// maxTrendGameCount limits each group of a MistakeTrend, so that it shows recent progress.
const maxTrendGameCount = 10

// ComputeStatistics summarizes games, which are in the order of [Store.ListGames].
func ComputeStatistics(games []GameSummary) (statistics Statistics) {
	resultIndexes, reviewedBySize := map[LevelResults]int{}, map[string][]GameSummary{}
	for _, summary := range games {
		if summary.Level == "" || summary.Result == game.Unknown {
			continue
		}
		key := LevelResults{Size: summary.Size, Level: summary.Level}
		if _, exists := resultIndexes[key]; !exists {
			resultIndexes[key], statistics.Results = len(statistics.Results), append(statistics.Results, key)
		}
		switch results := &statistics.Results[resultIndexes[key]]; summary.Result {
		case game.Draw:
			results.DrawCount++
		case game.WinFor(summary.UserSide):
			results.WinCount++
		default:
			results.LossCount++
		}
		if summary.ReviewedMoveCount > 0 {
			reviewedBySize[summary.Size] = append(reviewedBySize[summary.Size], summary)
		}
	}
	for size, reviewed := range reviewedBySize {
		count := max(1, min(len(reviewed)/2, maxTrendGameCount))
		trend := MistakeTrend{Size: size, GameCount: count, LatestMistakeRate: computeMistakeRate(reviewed[:count])}
		if trend.HasEarlierGames = len(reviewed) > 1; trend.HasEarlierGames {
			trend.EarlierMistakeRate = computeMistakeRate(reviewed[count : 2*count])
		}
		statistics.MistakeTrends = append(statistics.MistakeTrends, trend)
	}
	slices.SortFunc(statistics.Results, func(a, b LevelResults) int {
		return cmp.Or(compareSizes(a.Size, b.Size), player.Level(a.Level).Number()-player.Level(b.Level).Number())
	})
	slices.SortFunc(statistics.MistakeTrends, func(a, b MistakeTrend) int { return compareSizes(a.Size, b.Size) })
	return statistics
}

// compareSizes orders sizes such as "3x3" and "15x15" by their length first, which puts small boards first.
func compareSizes(a, b string) int {
	return cmp.Or(len(a)-len(b), cmp.Compare(a, b))
}

func computeMistakeRate(games []GameSummary) float64 {
	var mistakeCount, moveCount int
	for _, summary := range games {
		mistakeCount, moveCount = mistakeCount+summary.MistakeCount, moveCount+summary.ReviewedMoveCount
	}
	return float64(mistakeCount) / float64(moveCount)
}
