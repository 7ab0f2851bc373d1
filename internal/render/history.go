package render

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/internal/text"
)

// NoGamesMessage replaces an empty list of past games.
const NoGamesMessage = "There are no autosaved games yet. Each game that you play at a terminal will be listed here."

// FormatGameList returns a table of games, with a header row. With showsFiles, it has a column for the file names.
func FormatGameList(games []storage.GameSummary, showsFiles bool) string {
	return FormatTable(FormatGameRows(games, showsFiles), 0, 1, 2, 3, 5)
}

// FormatGameRows returns the cells of [FormatGameList].
func FormatGameRows(games []storage.GameSummary, showsFiles bool) [][]string {
	rows := [][]string{{"date", "board", "opponent", "result", "moves", "file"}}
	for _, summary := range games {
		rows = append(rows, []string{
			summary.Date.Local().Format("2006-01-02 15:04"), summary.Size, FormatOpponent(summary.Opponent),
			formatGameResult(summary), strconv.Itoa(summary.MoveCount), summary.Name,
		})
	}
	if !showsFiles {
		for i, row := range rows {
			rows[i] = row[:len(row)-1]
		}
	}
	return rows
}

func formatGameResult(summary storage.GameSummary) string {
	switch winner := summary.Result.Winner(); {
	case summary.IsCorrupt:
		return "corrupt"
	case summary.Result == game.Unknown:
		return "unfinished"
	case summary.Result == game.Draw:
		return "draw"
	case summary.Level == "":
		return winner.String() + " won"
	case winner == summary.UserSide:
		return "won"
	}
	return "lost"
}

// FormatStatistics returns the user's results by board and level, and the trend of mistakes. Each line ends with a line
// feed. It returns "" if no game against the computer is finished.
func FormatStatistics(statistics storage.Statistics) string {
	if len(statistics.Results) == 0 {
		return ""
	}
	return FormatTable(FormatResultRows(statistics), 0, 1) + "\n" + text.Wrap(FormatMistakeTrends(statistics))
}

// FormatResultRows returns the cells of a table of the user's results by board and level, with a header row.
func FormatResultRows(statistics storage.Statistics) [][]string {
	rows := [][]string{{"board", "level", "wins", "draws", "losses"}}
	for _, results := range statistics.Results {
		rows = append(rows, []string{
			results.Size, FormatOpponent(results.Level),
			strconv.Itoa(results.WinCount), strconv.Itoa(results.DrawCount), strconv.Itoa(results.LossCount),
		})
	}
	return rows
}

// FormatMistakeTrends returns a line for each board on the user's share of mistakes. Each ends with a line feed.
func FormatMistakeTrends(statistics storage.Statistics) string {
	var trends strings.Builder
	for _, trend := range statistics.MistakeTrends {
		fmt.Fprintf(&trends, "On %s, %s of your moves were mistakes in your last %s", trend.Size,
			formatPercent(trend.LatestMistakeRate),
			strings.TrimPrefix(text.FormatCount(trend.GameCount, "reviewed game"), "1 "))
		if trend.HasEarlierGames {
			fmt.Fprintf(&trends, ", against %s in the %d before", formatPercent(trend.EarlierMistakeRate),
				trend.GameCount)
		}
		trends.WriteString(".\n")
	}
	if trends.Len() == 0 {
		trends.WriteString("Review your games after playing them, to see your share of mistakes here.\n")
	}
	return trends.String()
}
