package format

import (
	"slices"
	"strings"
	"unicode"
)

// This file handles the tokens of a move list that are not moves, and Gomocup's notation for openings.

var (
	moveNumberPattern = LazyRegexp(`(?:^|[\s,;])(\d+)(\.+\s?|[):])`)
	resultPattern     = LazyRegexp(`(?:^|\s)(1-0|0-1|1/2-1/2|½-½|\*)$`)
	// On PlayOK a turn may be a colour choice ("white" or "black"), which may force the opponent to pass ("--").
	colorChoiceOrPassPattern = LazyRegexp(`(?m)\b(white|black)\b|(?:^|[ \t])--(?:[ \t\r]|$)`)
	// In the swap2 opening, colours can change only within the first six moves.
	swapPhasePattern = LazyRegexp(`(?s)^(.*?[a-z]\d+){6}|^.*`)
)

// NormalizeMoveList returns moveList in lower case and without its move numbers, colour choices, passes and trailing
// result, which it returns separately.
func NormalizeMoveList(moveList string) (moves string, result Result) {
	moveList, result = cutResult(strings.ToLower(strings.TrimSpace(strings.TrimPrefix(moveList, "\ufeff"))))
	if hasMoveNumbers(moveList) {
		moveList = moveNumberPattern().ReplaceAllString(moveList, "\n")
	}
	return colorChoiceOrPassPattern().ReplaceAllString(moveList, "\n"), result
}

// cutResult removes a trailing result such as "1-0" from moveList, and parses it.
func cutResult(moveList string) (moves string, result Result) {
	match := resultPattern().FindStringSubmatch(moveList)
	if match == nil {
		return moveList, NoResult
	}
	firstPlayerWinResult, secondPlayerWinResult := BlackWins, WhiteWins
	if hasSwappedColors(moveList) { // A record's result refers to the players, who may have swapped colours.
		firstPlayerWinResult, secondPlayerWinResult = secondPlayerWinResult, firstPlayerWinResult
	}
	result = map[string]Result{
		"1-0": firstPlayerWinResult, "0-1": secondPlayerWinResult, "1/2-1/2": Draw, "½-½": Draw,
	}[match[1]]
	return strings.TrimSuffix(moveList, match[0]), result
}

// MoveListSuffix returns the text that declares r at the end of a move list, or "" if there is none.
func (r Result) MoveListSuffix() string {
	return map[Result]string{BlackWins: " 1-0", WhiteWins: " 0-1", Draw: " 1/2-1/2"}[r]
}

// hasSwappedColors reports whether the player who began the lowercase moveList finishes as White. That is so if an odd
// number of turns in the swap phase placed no stone.
func hasSwappedColors(moveList string) bool {
	return len(colorChoiceOrPassPattern().FindAllString(swapPhasePattern().FindString(moveList), -1))%2 == 1
}

// hasMoveNumbers reports whether the matches of moveNumberPattern in moveList are move numbers, and not cell numbers.
func hasMoveNumbers(moveList string) bool {
	var numbers []string
	allEndInDotSpace := true // Only a move number is followed by a full stop and a space.
	for _, match := range moveNumberPattern().FindAllStringSubmatch(moveList, -1) {
		numbers = append(numbers, match[1])
		allEndInDotSpace = allEndInDotSpace && strings.TrimSpace(match[2]) != match[2]
	}
	// Parentheses enclose row and column pairs, as in "(8, 6) (7, 5)".
	hasTuples := strings.Contains(moveList, "(")
	// If moveList has column letters, as in "h8", its bare numbers cannot be cell numbers.
	hasColumnLetters := strings.ContainsFunc(moveList, unicode.IsLetter)
	return allEndInDotSpace || !hasTuples && (hasColumnLetters || AreMoveNumbers(numbers))
}

// AreMoveNumbers reports whether numbers is the sequence 1, 2, 3, ... or 1, 3, 5, ...
func AreMoveNumbers(numbers []string) bool {
	isArithmeticSequence := func(step int) bool {
		for i, number := range numbers {
			if parseInt(number) != 1+i*step {
				return false
			}
		}
		return true
	}
	return isArithmeticSequence(1) || isArithmeticSequence(2)
}

var continuationLinePattern = LazyRegexp(`^\s*([2-9]|\d\d+)[.):]`)

// SplitMoveLists splits text into one move list per line. A line that starts with a move number above 1 continues the
// previous list.
func SplitMoveLists(text string) (moveLists []string) {
	for _, line := range nonBlankLines(text) {
		if moveLists != nil && continuationLinePattern().MatchString(line) {
			moveLists[len(moveLists)-1] += "\n" + line
		} else {
			moveLists = append(moveLists, line)
		}
	}
	return moveLists
}

var (
	offsetsLinePattern = LazyRegexp(`^[-+]?\d+,[-+]?\d+([, ][-+]?\d+,[-+]?\d+)*,?$`)
	paddedCommaPattern = LazyRegexp(` ?, ?`)
)

// ParseOffsets parses an opening in Gomocup's notation, as in "-3,2, 0,0": each move is a column offset and a row
// offset from the centre of the board. moves is nil if line is in another notation. isUnambiguous reports whether line
// contains a sign or a 0, which no other notation does.
func ParseOffsets(line string, cols, rows int) (moves []Move, isUnambiguous bool) {
	line = paddedCommaPattern().ReplaceAllString(strings.Join(strings.Fields(line), " "), ",")
	numbers := strings.FieldsFunc(line, func(r rune) bool { return r == ',' || r == ' ' })
	isUnambiguous = strings.ContainsAny(line, "-+") || slices.Contains(numbers, "0")
	// Spaces between unsigned pairs indicate rows and columns, as in "8,6 7,5".
	isRowColumnList := strings.Contains(line, " ") && !isUnambiguous
	if isRowColumnList || !offsetsLinePattern().MatchString(line) {
		return nil, false
	}
	for pair := range slices.Chunk(numbers, 2) {
		col, row := cols/2+1+parseInt(pair[0]), rows/2+1+parseInt(pair[1])
		moves = append(moves, Move{col, row, strings.Join(pair, ",")})
	}
	return moves, isUnambiguous
}
