package gamecheck

import (
	"slices"
	"strings"

	"example.com/tictactoe/internal/format"
)

const (
	winKeywordRegexp = `\b(wins?|won|winner|victor\w*|congrat\w*|gan[oóaá]\w*|venc\w+|ganh\w+|gagn\w+|gew[io]nn\w*|` +
		`gewonnen|vin[ct]\w+|` +
		`menang|pemenang\w*|kazan\w+|wygr\w+|vyhr\w+)|побед|выигр|赢|胜|勝|승리`
	lossKeywordRegexp = `\b(los[et]s?|loose[sr]?|loser|defeat\w*|beat\w*|perd\w+|pierde\w*|verlor\w+|kalah)\b|проигр|输`
	tieKeywordRegexp  = `\b(tied?|draw|drawn|drew|stalemate|cat'?s?|empat\w+|velha|nul|unentschieden|pareggio|seri|` +
		`berabere|remis|rem[ií]za|` +
		`(nobody|no ?one|neither \w+) (has )?(wins|won)|no winners?)\b|égalité|ничья|平局|引き分け|무승부`
)

var (
	winPattern        = format.LazyRegexp(`(?i)` + winKeywordRegexp)
	lossPattern       = format.LazyRegexp(`(?i)` + lossKeywordRegexp)
	tiePattern        = format.LazyRegexp(`(?i)` + tieKeywordRegexp)
	gameResultPattern = format.LazyRegexp(
		`(?i)` + winKeywordRegexp + `|` + lossKeywordRegexp + `|` + tieKeywordRegexp + `|game.?over`,
	)
	// scoreboardPattern matches score lines such as "X wins: 0", which contain result keywords after every game.
	scoreboardPattern = format.LazyRegexp(`(?i)\b(wins|won|ties?|tied|draws?|losses|lost|points?)\b\W*\s\d|score|` +
		`\b(has|have|with) \d+ |\b\d+ (times?|games?|ties|draws|points?)\b|\b(wins|ties|draws)\s*[:=]\s*\d`)
	negationPattern = format.LazyRegexp(
		`(?i)\b(no|not|nobody|none|neither|without|both|nadie|ningu\w+|n[aã]o|personne|niemand|kein\w*|tidak)\b|n't`,
	)
	userWinPattern             = format.LazyRegexp(`(?i)\b(you|human|user)('ve| have| has)? (wins?|won)\b`)
	userLossPattern            = format.LazyRegexp(`(?i)\byou('ve| have)? (lose|lost)\b[^:\d]*$`)
	computerWinPattern         = format.LazyRegexp(`(?i)\b(computer|cpu|ai|bot) (has )?(wins|won)\b`)
	nonPlayerNumberPattern     = format.LazyRegexp(`(?i)\d(\s*(-|to|,|or|and)+\s*\d)+|(turn|move|round|game) #?\d`)
	invalidInputMessagePattern = format.LazyRegexp(`(?i)inv[aá]lid|wrong|incorrect|try again|error|not a valid`)
)

// A messageClassifier classifies a program's end-of-game messages as win or tie messages. It combines keywords with the
// lines that the program printed in other games.
type messageClassifier struct {
	hints                    Hints
	winLineKeys, tieLineKeys map[string]bool // keys of the new messages after wins before move 9, and after ties
}

func containsPhrase(line string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool {
		return strings.Contains(strings.ToLower(line), strings.ToLower(phrase))
	})
}

func (p messageClassifier) isTieMessage(line string) bool {
	if p.hints.TiePhrases != nil {
		return containsPhrase(line, p.hints.TiePhrases)
	}
	return tiePattern().MatchString(line) && !scoreboardPattern().MatchString(line) &&
		!containsPhrase(line, p.hints.WinPhrases)
}

// isWinMessage reports whether line states that a player won or lost.
func (p messageClassifier) isWinMessage(line string) bool {
	if p.hints.WinPhrases != nil {
		return containsPhrase(line, p.hints.WinPhrases) && !p.isTieMessage(line)
	}
	return (winPattern().MatchString(line) || lossPattern().MatchString(line)) && !p.isTieMessage(line) &&
		!scoreboardPattern().MatchString(line) && !negationPattern().MatchString(line)
}

func (p messageClassifier) isOnlyInTies(line string) bool {
	return p.tieLineKeys[computeLineKey(line)] && !p.winLineKeys[computeLineKey(line)]
}

func (p messageClassifier) isOnlyInWins(line string) bool {
	return p.winLineKeys[computeLineKey(line)] && !p.tieLineKeys[computeLineKey(line)]
}

// announcesTie reports whether newMessages contains a tie message. Without a tie keyword, every line must occur after
// the program's ties, and at least one must occur after none of its wins.
func (p messageClassifier) announcesTie(newMessages []string) bool {
	return slices.ContainsFunc(
		newMessages,
		func(line string) bool { return p.isTieMessage(line) && !p.isSharedScoreboardLine(line, newMessages) },
	) ||
		len(p.winLineKeys) > 0 && slices.ContainsFunc(newMessages, p.isOnlyInTies) &&
			!slices.ContainsFunc(newMessages, func(line string) bool { return !p.tieLineKeys[computeLineKey(line)] })
}

// isSharedScoreboardLine reports whether line is part of a scoreboard that is printed after both wins and ties.
func (p messageClassifier) isSharedScoreboardLine(line string, newMessages []string) bool {
	signature := computeLineKey(line)
	return p.winLineKeys[signature] && p.tieLineKeys[signature] &&
		(strings.ContainsAny(line, "0123456789") || len(newMessages) > 1 &&
			slices.ContainsFunc(newMessages, p.isWinMessage))
}

func (p messageClassifier) announcesWin(newMessages []string) bool {
	return slices.ContainsFunc(newMessages, p.isWinMessage) ||
		len(p.tieLineKeys) > 0 && slices.ContainsFunc(newMessages, p.isOnlyInWins)
}

// isPlayerLabel reports whether a lowercase word can identify a player.
func isPlayerLabel(word string) bool {
	return slices.Contains([]string{
		"1", "2", "one", "two", "first", "second", strings.ToLower(firstPlayerName), strings.ToLower(secondPlayerName),
	}, word)
}

var wordPattern = format.LazyRegexp(`\p{Latin}+|\d+|[^\s\p{Latin}\d]`)

// listPlayerLabels returns the words of lines that can identify a player, in a canonical form.
func listPlayerLabels(lines, symbols []string) (labels []string) {
	synonyms := map[string]string{"one": "1", "first": "1", "two": "2", "second": "2", "xs": "x", "os": "o"}
	for _, word := range wordPattern().FindAllString(strings.ToLower(strings.Join(lines, "\n")), -1) {
		if synonym, ok := synonyms[word]; ok {
			word = synonym
		}
		if isPlayerLabel(word) || slices.Contains(symbols, strings.ToUpper(word)) {
			labels = append(labels, word)
		}
	}
	return labels
}
