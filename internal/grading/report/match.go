package report

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/internal/tournament"
	"example.com/tictactoe/player"
)

// FormatMatch returns a result table for two players, or a ranking and a cross table for more.
// The results must have a pairing.
func FormatMatch(results tournament.Results) string {
	tables := formatPairing(results)
	if results.IsRoundRobin() {
		tables = formatRoundRobin(results)
	}
	tables += formatTerminations(results)
	if playedGames, plannedGames := results.Progress(); playedGames < plannedGames {
		tables += fmt.Sprintf("\nInterrupted after %d of the %d games, so this is not final.\n", playedGames,
			plannedGames)
	}
	return tables
}

// formatTerminations returns a paragraph on how the games ended and who ran out of time, or "" if that was not counted.
func formatTerminations(results tournament.Results) string {
	phrases := [...]string{"with a line", "on a full board", "drawn with no line left", "on time", "by forfeit"}
	var gameCounts [len(phrases)]int
	timeoutsByPlayer := make([]int, len(results.Players))
	for _, pairing := range results.Pairings {
		t := pairing.Terminations
		for i, count := range [len(phrases)]int{t.WinningLine, t.FullBoard, t.Agreement, t.Timeout, t.Forfeit} {
			gameCounts[i] += count
		}
		for i, playerIndex := range pairing.PlayerIndexes {
			timeoutsByPlayer[playerIndex] += pairing.Timeouts[i]
		}
	}
	var endings []string
	for i, count := range gameCounts {
		if count > 0 {
			endings = append(endings, fmt.Sprint(count, " ", phrases[i]))
		}
	}
	if endings == nil {
		return ""
	}
	paragraph := "\nHow the games ended: " + text.JoinList(endings, "and") + ".\n"
	for i, count := range timeoutsByPlayer {
		if count > 0 {
			paragraph += fmt.Sprintf("%s ran out of time in %s.\n",
				text.Sanitize(results.Players[i].Name), text.FormatCount(count, "game"))
		}
	}
	return text.Wrap(paragraph)
}

// FormatMatchNotes explains results that could mislead: duplicate games, losses of the perfect level, and withdrawals.
func FormatMatchNotes(results tournament.Results, shape game.Shape) string {
	return formatDuplicateGamesNote(results) + formatPerfectLevelLossNote(results, shape) + formatWithdrawals(results)
}

func formatWithdrawals(results tournament.Results) string {
	if results.Withdrawals == nil {
		return ""
	}
	rows := [][]string{{"player", "cause"}}
	for _, withdrawal := range results.Withdrawals {
		rows = append(rows, []string{withdrawal.PlayerName, withdrawal.Cause.Error()})
	}
	return "\nWithdrawn, because they could not be run. None of their games count.\n" + render.FormatTable(rows, 0, 1)
}

func formatDuplicateGamesNote(results tournament.Results) string {
	pairingsWithDuplicates := slices.DeleteFunc(slices.Clone(results.Pairings), func(p tournament.Pairing) bool {
		return !p.HasMostlyDuplicateGames() || p.Forfeits[0]+p.Forfeits[1] >= p.Games
	})
	const advice = "To vary them, begin with random moves, as in --opening 2, or give --openings.\n"
	switch {
	case len(pairingsWithDuplicates) == 0:
		return ""
	case len(results.Pairings) == 1:
		return fmt.Sprintf("\nThe games repeat: the players choose alike, and played only %s.\n%s",
			text.FormatCount(pairingsWithDuplicates[0].DistinctGames, "different game"), advice)
	}
	return fmt.Sprintf("\nThe games of %d of the %d pairs repeat, because the players choose alike.\n%s",
		len(pairingsWithDuplicates), len(results.Pairings), advice)
}

// formatPerfectLevelLossNote explains losses of the perfect level on 3x3, which only a lost opening can cause.
func formatPerfectLevelLossNote(results tournament.Results, shape game.Shape) string {
	lossCount := 0
	for _, standing := range results.Ranking() {
		if results.Players[standing.PlayerIndex].Level == player.Perfect {
			lossCount += standing.Losses
		}
	}
	if lossCount == 0 || !shape.IsClassic() {
		return ""
	}
	return "\nFrom the empty board, perfect never loses. In the " + text.FormatCount(lossCount, "game") +
		" that it lost here, the opening was lost already.\n"
}

// FormatMatchCSV returns the ranking as CSV.
func FormatMatchCSV(results tournament.Results) string {
	rows := [][]string{
		{"rank", "player", "points", "wins", "draws", "losses", "forfeits", "games", "planned", "interrupted"},
	}
	playedGames, plannedGames := results.Progress()
	gamesPerPlayer := results.GamesPerPairing * (len(results.Players) - 1)
	for i, s := range results.Ranking() {
		rows = append(rows, slices.Concat(
			[]string{strconv.Itoa(i + 1), escapeCell(s.PlayerName), formatDecimal(s.Points)},
			formatIntegers(s.Wins, s.Draws, s.Losses, s.Forfeits, s.Wins+s.Draws+s.Losses, gamesPerPlayer),
			[]string{strconv.FormatBool(playedGames < plannedGames)}))
	}
	return encodeCSV(rows)
}

func formatPairing(results tournament.Results) string {
	pairing := results.Pairings[0]
	rows := [][]string{{"", "games", "A wins", "draws", "B wins"}}
	if pairing.Forfeits != [2]int{} {
		rows[0] = append(rows[0], "A forfeits", "B forfeits")
	}
	for i, c := range []tournament.GameCounts{pairing.ByStarter[0], pairing.ByStarter[1], pairing.GameCounts} {
		label := []string{"   A starts", "   B starts", "in all"}[i]
		cells := formatIntegers(c.Games, c.Wins[0], c.Draws, c.Wins[1], c.Forfeits[0], c.Forfeits[1])
		rows = append(rows, append([]string{label}, cells...)[:len(rows[0])])
	}
	return fmt.Sprintf("A is %s\nB is %s\n\n%s", text.Sanitize(results.Players[0].Name),
		text.Sanitize(results.Players[1].Name), render.FormatTable(rows)+formatElo(pairing.Elo()))
}

func formatRoundRobin(results tournament.Results) string {
	ranking := results.Ranking()
	rankingRows := [][]string{{"", "player", "points", "wins", "draws", "losses", "forfeits"}}
	crossTableRows := [][]string{{"", "points against"}}
	for i, s := range ranking {
		rank := strconv.Itoa(i + 1)
		rankingRows = append(rankingRows, append([]string{rank, s.PlayerName, formatDecimal(s.Points)},
			formatIntegers(s.Wins, s.Draws, s.Losses, s.Forfeits)...))
		row := []string{rank, s.PlayerName}
		for _, opponent := range ranking {
			row = append(row, formatPointsAgainst(results, s.PlayerIndex, opponent.PlayerIndex))
		}
		crossTableRows[0] = append(crossTableRows[0], rank)
		crossTableRows = append(crossTableRows, row)
	}
	return render.FormatTable(rankingRows, 1) + "\n" + render.FormatTable(crossTableRows, 1)
}

func formatPointsAgainst(results tournament.Results, playerIndex, opponentIndex int) string {
	for _, pairing := range results.Pairings {
		if i := slices.Index(pairing.PlayerIndexes[:], playerIndex); i >= 0 &&
			pairing.PlayerIndexes[1-i] == opponentIndex {
			return formatDecimal(pairing.Points(i))
		}
	}
	return "-"
}

// formatElo returns a paragraph about the Elo difference, or "" if elo has no value.
func formatElo(elo tournament.Elo) string {
	switch {
	case elo.Difference != nil && elo.Low != nil && elo.High != nil:
		return fmt.Sprintf("\nElo of A against B: %+d, with a 95%% range from %+d to %+d.\n",
			*elo.Difference, *elo.Low, *elo.High)
	case elo.Difference != nil && elo.Low != nil:
		return fmt.Sprintf("\nElo of A against B: %+d, with a 95%% range from %+d upward.\n", *elo.Difference, *elo.Low)
	case elo.Difference != nil && elo.High != nil:
		return fmt.Sprintf("\nElo of A against B: %+d, with a 95%% range up to %+d.\n", *elo.Difference, *elo.High)
	case elo.Difference != nil:
		return fmt.Sprintf("\nElo of A against B in these games: %+d. They are too few for a range.\n", *elo.Difference)
	case elo.Low != nil:
		return fmt.Sprintf("\nA won every game. It is %s (95%% sure).\n", formatBound(*elo.Low, "stronger", "weaker"))
	case elo.High != nil:
		return fmt.Sprintf("\nA lost every game. It is %s (95%% sure).\n",
			formatBound(-*elo.High, "weaker", "stronger"))
	}
	return ""
}

// formatBound describes the lower bound of a one-sided interval. After few games that bound can be negative.
func formatBound(bound int, positiveLabel, negativeLabel string) string {
	if bound < 0 {
		return fmt.Sprintf("%s by at most %d Elo", negativeLabel, -bound)
	}
	return fmt.Sprintf("%s by at least %d Elo", positiveLabel, bound)
}

// A ForfeitLog decides which forfeits of a match are reported: the first few of each player, and a disqualification.
type ForfeitLog struct {
	playerNames    []string
	forfeitCounts  []int
	isDisqualified []bool
}

// NewForfeitLog returns the log for a match of the named players.
func NewForfeitLog(playerNames []string) *ForfeitLog {
	return &ForfeitLog{playerNames, make([]int, len(playerNames)), make([]bool, len(playerNames))}
}

// AddGame records g, and returns the message to print for it, or nil.
func (l *ForfeitLog) AddGame(g tournament.Game) error {
	const maxReportedForfeits = 3
	if g.Fault == nil {
		return nil
	}
	loserIndex := g.PlayerIndexes[1-g.Winner]
	name := l.playerNames[loserIndex]
	switch l.forfeitCounts[loserIndex]++; {
	case l.isDisqualified[loserIndex]:
	case g.LoserDisqualified:
		l.isDisqualified[loserIndex] = true
		return fmt.Errorf("%s is disqualified, and forfeits its games: %w", name, g.Fault)
	case l.forfeitCounts[loserIndex] <= maxReportedForfeits:
		return fmt.Errorf("%s forfeits game %d: %w", name, g.Number, g.Fault)
	case l.forfeitCounts[loserIndex] == maxReportedForfeits+1:
		return fmt.Errorf("further forfeits of %s are only counted", name)
	}
	return nil
}
