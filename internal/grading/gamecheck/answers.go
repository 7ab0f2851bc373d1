package gamecheck

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/tictactoe/internal/format"
)

// The keyword patterns in this file only order the I/O format search. A false match costs one run, and never changes a
// criterion's status.

// The answers to prompts for the players' names.
const firstPlayerName, secondPlayerName = "Alice", "Bob"

var (
	namePromptPattern = format.LazyRegexp(`(?i)name|\bnom(e|bre)?\b|\bnama\b|\bnaam\b|jméno|imię|\bisim|` +
		`\bad[iı]n[iı]|\bnimi|\bna(mn|vn)|\bnume(le)?\b|имя|名|이름`)
	symbolPromptPattern = format.LazyRegexp(
		`(?i)\b[xo]\b.{0,14}(\bor\b|/|\bou\b|\bo\b|\boder\b|или|,).{0,8}\b[xo0]\b|` +
			`\b(choose|pick|select|enter|what|which)\b.{0,30}\b(symbol|marker|mark|token|character|sign|piece|` +
			`letter)\b|s[ií]mbolo`)
	yesNoPattern = format.LazyRegexp(
		`(?i)\b(y|yes|s|si|sim|j|ja|oui)\b\W{0,3}(/|\bor\b|,|\||\\|\bou\b)\W{0,3}\b(n|no|nao|não|nein|non)\b`)
	yesWordPattern    = format.LazyRegexp(`(?i)\b(y|yes)\b`)
	noWordPattern     = format.LazyRegexp(`(?i)\b(n|no)\b`)
	questionPattern   = format.LazyRegexp(`(?i)^\W*(do you|would you|are you|want to|wanna|ready|shall)|\bconfirm\b`)
	movePromptPattern = format.LazyRegexp(
		`(?i)\b(move|posi|cell|square|spot|coord|place|field|box|slot|space|locat|turn|where|casilla|jogada|` +
			`feld)|\b[01] ?(-|to|and) ?[89]\b`,
	)
	playerCountPattern     = format.LazyRegexp(`(?i)(how many|number of) (human )?players`)
	roundCountPattern      = format.LazyRegexp(`(?i)(how many|number of) (rounds|games|times|matches)`)
	boardSizePromptPattern = format.LazyRegexp(
		`(?i)\bsize|dimension|how (big|large)|(how many|number of) (rows|col)|tama[nñ]`,
	)

	keyThenLabelMenuPattern = format.LazyRegexp(
		`(?im)(?:^|\s)[\[(<]?(\d|[a-z])\s?(?:[.):\]>=]|-+>?)+\s*(\pL[^\n\[(]*?|\d\W?\pL[^\n\[(]*?)(?:$|\s\s|,|` +
			` or |[\[(]|\)$)`,
	)
	keyForLabelMenuPattern = format.LazyRegexp(
		`(?i)\b(\d|[a-z])\W{0,2} (?:for|to|if|para|pour|für) (1 ?vs?\.? ?1|(?:[^\n,\d]|\d.?[pP])+)`,
	)
	// optionConjunctionPattern matches the "and" of "p to play and q to quit", with the start of the next option.
	optionConjunctionPattern = format.LazyRegexp(`(?i) (?:and|or) (?:press |enter |type )?(\W?\w\W? (?:to|for|if) )`)
	quotedWordPattern        = format.LazyRegexp(`(?i)['"](human|user|player|start|play)['"]`)
	wordChoicePattern        = format.LazyRegexp(`(\pL+)\W{0,2}(?: or |/)(?:an? |the |\W)*(\pL+)`)
	labelThenKeyMenuPattern  = format.LazyRegexp(
		`(?i)(\pL[\pL -]+?)\W{0,3}(?:press|enter|type|[(\[])\W{0,2}\b(\d|[a-z])\b( \pL)?`,
	)

	twoPlayersPattern = format.LazyRegexp(
		`(?i)\b(two|2|dos|dois|deux|zwei).?(p\b|player|human|j[ou]|spiel)|multi|friend|pvp|` +
			`(vs?\.?|versus|against|with|another) (an? )?(another |other )?(player|human|person)|^human|1 ?vs? ?1`,
	)
	computerOpponentPattern = format.LazyRegexp(
		`(?i)comput|\b(ai|cpu|bot|pc|pve|ia)\b|single|\b(one|1).?player|machine|m[aá]quina|ordina|robot`,
	)
	startGameOptionPattern = format.LazyRegexp(`(?i)play|start|new|begin|easy|jugar|jogar|jouer|3 ?x ?3|classic|normal`)
	nonGameOptionPattern   = format.LazyRegexp(
		`(?i)exit|quit|help|rules|instruc|tutorial|how to|about|credit|load|score|setting|history|sa[il]i?r`,
	)
	secondPlayerPattern = format.LazyRegexp(`(?i)second|player ?(2|two)`)
	firstMovePattern    = format.LazyRegexp(`(?i)\bfirst\b|\b1st\b`)
)

// A rankedAnswer is a candidate answer to a setup prompt, with its cost in the I/O format search.
type rankedAnswer struct {
	text       string
	searchCost float64
}

// An answerRanker ranks candidate answers to the setup prompts that precede the first move.
type answerRanker struct {
	prefersComputer bool // whether to choose a computer opponent that moves first, rather than two players
}

// rankAnswers returns the candidate answers to o's prompt after earlierAnswers. moveCost is the search cost of treating
// it as a move prompt instead.
func (r answerRanker) rankAnswers(o programOutput, earlierAnswers []string) (answers []rankedAnswer, moveCost float64) {
	prompt := o.promptLine()
	hasAnswered := func(text string) bool {
		return slices.ContainsFunc(earlierAnswers, func(answer string) bool { return strings.EqualFold(answer, text) })
	}
	name, symbols := firstPlayerName, []string{"X", "O"}
	if hasAnswered(name) {
		name = secondPlayerName
	}
	if hasAnswered("X") || r.prefersComputer {
		slices.Reverse(symbols)
	}
	add := func(cost float64, texts ...string) {
		for i, text := range texts {
			answers = append(answers, rankedAnswer{text, cost + float64(i)})
		}
	}
	isMovePrompt := movePromptPattern().MatchString(prompt) || rowPattern().MatchString(prompt) ||
		columnPattern().MatchString(prompt)
	switch {
	case yesNoPattern().MatchString(prompt) || questionPattern().MatchString(prompt) &&
		!symbolPromptPattern().MatchString(prompt):
		yes, no := findYesNoSpellings(prompt)
		if r.shouldAnswerNo(prompt) {
			yes, no = no, yes
		}
		add(0.1, yes, no)
	case playerCountPattern().MatchString(prompt) && !r.prefersComputer:
		add(0, "2", "1")
	case playerCountPattern().MatchString(prompt), roundCountPattern().MatchString(prompt):
		add(0, "1", "3")
	case boardSizePromptPattern().MatchString(prompt):
		add(0, "3")
	case namePromptPattern().MatchString(prompt):
		add(0, name)
	case symbolPromptPattern().MatchString(prompt):
		add(0.1, symbols[0], strings.ToLower(symbols[0]), symbols[1])
	}
	if match := wordChoicePattern().FindStringSubmatch(prompt); match != nil && !isMovePrompt &&
		!yesNoPattern().MatchString(prompt) && !symbolPromptPattern().MatchString(prompt) {
		for _, word := range match[1:] {
			add(0.05+0.3*float64(r.rankOption(word)), word)
		}
	}
	switch {
	case isMovePrompt && (answers == nil || cellNumberRangePattern().MatchString(prompt)):
	case isMovePrompt:
		moveCost = 0.5
	case answers != nil:
		moveCost = 4
	case !showsGrid(o):
		moveCost = 1
	}
	menuCost := 0.0
	if isMovePrompt || namePromptPattern().MatchString(prompt) { // The options are probably numbered rules.
		menuCost = 1.5
	}
	for i, option := range r.rankMenuOptions(o) {
		// Two players must not get the same symbol, but they may both give the same number.
		isTakenSymbol := symbolPromptPattern().MatchString(prompt) && hasAnswered(option) && option > "9"
		add(menuCost+float64(i)+2*boolToFloat(isTakenSymbol), option)
	}
	if match := quotedWordPattern().FindStringSubmatch(o.text()); match != nil && !isMovePrompt {
		add(0.2, match[1])
	}
	if name == secondPlayerName && earlierAnswers[len(earlierAnswers)-1] == firstPlayerName && !isMovePrompt {
		add(0.5, name) // In any language, the second player's name is likely to follow the first.
	}
	fallbackCost := 1.5
	if moveCost == 0 {
		fallbackCost = 3
	}
	for i, text := range []string{name, "1", symbols[0], "y", "2", "", "3", "yes", "start"} {
		add(fallbackCost+0.25*float64(i), text)
	}
	slices.SortStableFunc(answers, func(a, b rankedAnswer) int { return cmp.Compare(a.searchCost, b.searchCost) })
	isListed := map[string]bool{}
	return slices.DeleteFunc(answers, func(answer rankedAnswer) bool {
		wasListed := isListed[answer.text]
		isListed[answer.text] = true
		return wasListed
	}), moveCost
}

// showsGrid reports whether o has at least three lines with vertical bars and no words.
func showsGrid(o programOutput) bool {
	return len(slices.DeleteFunc(slices.Clone(o.screenLines), func(line string) bool {
		return hasWord(line) || splitBarDelimitedFields(line) == nil
	})) >= 3
}

// findYesNoSpellings returns the yes and no answers as prompt spells them, by default "y" and "n".
func findYesNoSpellings(prompt string) (yes, no string) {
	if match := yesNoPattern().FindStringSubmatch(prompt); match != nil {
		return match[1], match[3]
	}
	return cmp.Or(yesWordPattern().FindString(prompt), "y"), cmp.Or(noWordPattern().FindString(prompt), "n")
}

func (r answerRanker) shouldAnswerNo(prompt string) bool {
	switch {
	case computerOpponentPattern().MatchString(prompt):
		return !r.prefersComputer
	case firstMovePattern().MatchString(prompt) || twoPlayersPattern().MatchString(prompt):
		return r.prefersComputer
	}
	return nonGameOptionPattern().MatchString(prompt)
}

// nonGameOptionRank is the rank of an option that starts no game, such as "Quit".
const nonGameOptionRank = 3

// rankOption returns 0 for the label of the preferred game mode, and more the less likely label is to start that mode.
func (r answerRanker) rankOption(label string) int {
	isComputer, isNonGame := computerOpponentPattern().MatchString(label), nonGameOptionPattern().MatchString(label)
	isTwoPlayers := twoPlayersPattern().MatchString(label) && !isComputer
	switch {
	case isTwoPlayers && !r.prefersComputer || isComputer && r.prefersComputer:
		return 0
	case !isComputer && !isNonGame && startGameOptionPattern().MatchString(label):
		return 1
	case isComputer || !isNonGame:
		return 2
	}
	return nonGameOptionRank
}

// rankMenuOptions returns the keys of the options in o, the likeliest to start a game first.
func (r answerRanker) rankMenuOptions(o programOutput) (keys []string) {
	const maxMenuLines, maxOptionCount = 20, 3
	text := strings.Join(o.lines[max(0, len(o.lines)-maxMenuLines):], "\n")
	text = optionConjunctionPattern().ReplaceAllString(text, ", $1")
	var options []rankedAnswer
	add := func(key, label string) {
		if rank := r.rankOption(label); rank < nonGameOptionRank &&
			(hasWord(label) || strings.EqualFold(strings.TrimSpace(label), "x")) {
			options = append(options, rankedAnswer{key, float64(rank)})
		}
	}
	for _, pattern := range []func() *regexp.Regexp{keyThenLabelMenuPattern, keyForLabelMenuPattern} {
		for _, match := range pattern().FindAllStringSubmatch(text, -1) {
			add(match[1], match[2])
		}
	}
	if options == nil {
		for _, match := range labelThenKeyMenuPattern().FindAllStringSubmatch(text, -1) {
			if isArticle := match[2] == "a" && match[3] != ""; !isArticle {
				add(match[2], match[1])
			}
		}
	}
	slices.SortStableFunc(options, func(a, b rankedAnswer) int { return cmp.Compare(a.searchCost, b.searchCost) })
	for _, option := range options[:min(len(options), maxOptionCount)] {
		keys = append(keys, option.text)
	}
	return keys
}
