package gamecheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/tictactoe/internal/format"
)

// A coordinateAxis lists the valid input labels of one move coordinate, and labels just outside that range.
type coordinateAxis struct {
	labels, outOfRangeLabels []string
}

func newCoordinateAxis(labels, outOfRangeLabels string) coordinateAxis {
	return coordinateAxis{strings.Split(labels, ""), strings.Fields(outOfRangeLabels)}
}

// A moveFormat is the syntax of a move: one coordinate, or two with a separator. Its cell indexes follow the order of
// the axis labels, and a cellPermutation maps them to the displayed cells.
type moveFormat struct {
	axes      []coordinateAxis
	separator string // "\n" if each coordinate has its own line
}

func (f moveFormat) formatMove(cell int) string {
	if len(f.axes) == 1 {
		return f.axes[0].labels[cell]
	}
	return f.axes[0].labels[cell/3] + f.separator + f.axes[1].labels[cell%3]
}

// listOutOfRangeMoves returns moves in which exactly one coordinate is out of range.
func (f moveFormat) listOutOfRangeMoves() (moves []string) {
	if len(f.axes) == 1 {
		return f.axes[0].outOfRangeLabels
	}
	for _, label := range f.axes[0].outOfRangeLabels {
		moves = append(moves, label+f.separator+f.axes[1].labels[1])
	}
	for _, label := range f.axes[1].outOfRangeLabels {
		moves = append(moves, f.axes[0].labels[1]+f.separator+label)
	}
	return slices.DeleteFunc(moves, func(move string) bool { return f.separator == "" && len(move) > 2 })
}

// listNonNumericMoves returns moves with a letter in place of a number. The letter is not q, e, n, r or h, which
// programs use as commands.
func (f moveFormat) listNonNumericMoves() (moves []string) {
	const letter = "k"
	if len(f.axes) == 1 {
		return []string{letter}
	}
	if moves = []string{letter + f.separator + letter}; f.separator == "\n" {
		moves = append(moves, f.axes[0].labels[1]+"\n"+letter)
	}
	return moves
}

// describe returns a sentence that describes f. mapping gives the displayed cell of each input cell.
func (f moveFormat) describe(mapping cellPermutation) string {
	if len(f.axes) == 1 {
		return fmt.Sprintf("Moves are %s to %s, with %s at the top left.",
			f.formatMove(0), f.formatMove(cellCount-1), f.formatMove(slices.Index(mapping[:], 0)))
	}
	names := []string{"row", "column"}
	if mapping[0]/3 != mapping[1]/3 {
		slices.Reverse(names)
	}
	origin := f.axes[0].labels[0]
	if secondOrigin := f.axes[1].labels[0]; secondOrigin != origin {
		origin += " and " + secondOrigin
	}
	switch {
	case f.separator == "\n":
		return fmt.Sprintf("Moves are a %s and then a %s, counted from %s.", names[0], names[1], origin)
	case f.separator == "" || len(f.axes[0].labels[0]) > 1:
		return fmt.Sprintf("Moves are a %s and a %s, as in %q.", names[0], names[1], f.formatMove(0))
	}
	return fmt.Sprintf("Moves are %q, counted from %s.", strings.Join(names, f.separator), origin)
}

var (
	rowPattern = format.LazyRegexp(
		`(?i)\b(rows?|fila|linha|ligne|zeile|reihe|riga|baris|rij|wiersz|sat[ıi]r|line|x.?(coord|axis|pos))|` +
			`строк|ряд|行`,
	)
	columnPattern = format.LazyRegexp(
		`(?i)\b(col(s|umns?|umna|una|onne|onna)?\b|spalte|kolom|kolumn|y.?(coord|axis|pos))|столб|列`,
	)
	coordinatePattern      = format.LazyRegexp(`(?i)coord|\bx\W{1,3}y\b|\b[0-3] ?[, ] ?[0-3]\W*$`)
	commaPattern           = format.LazyRegexp(`(?i)comma|\b(\d|row|x|r) ?, ?(\d|col\w*|y|c)\b[^,]`)
	zeroBasedPattern       = format.LazyRegexp(`\b0 ?(-|to|\.\.|and|a|~) ?[28]\b|\b0\W+1\W+(or )?2\b`)
	oneBasedPattern        = format.LazyRegexp(`\b1 ?(-|to|\.\.|and|a|~) ?[39]\b|\b1\W+2\W+(or )?3\b`)
	cellNumberRangePattern = format.LazyRegexp(`\b[01] ?(-|to|\.\.|and|a|~) ?[89]\b|\b[46]\W+[57]\W+[68]\b`)
	letterAxisPattern      = format.LazyRegexp(
		`(?im)\b([a-c][1-3]|[1-3][a-c])\b|\ba\W+b\W+(or )?c\b|\ba ?- ?c\b|^\W*b[\W_]*$`,
	)
)

// A rankedFormat is a move format with its cost in the I/O format search. A lower cost is tried first.
type rankedFormat struct {
	moveFormat
	searchCost float64
}

// rankMoveFormats returns every move format, the likeliest first. text is the output of the setup, and prompt is the
// first move prompt.
func rankMoveFormats(text, prompt string) (formats []rankedFormat) {
	costIf := func(condition bool, cost float64) float64 {
		if condition {
			return cost
		}
		return 0
	}
	hasRow, hasColumn := rowPattern().MatchString(prompt), columnPattern().MatchString(prompt)
	hasLetters, hasCellNumberRange := letterAxisPattern().MatchString(text), cellNumberRangePattern().MatchString(text)
	isCoordinatePair := hasRow || hasColumn || coordinatePattern().MatchString(prompt) ||
		hasLetters && !hasCellNumberRange
	isCoordinatePair = isCoordinatePair && !cellNumberRangePattern().MatchString(prompt)
	isZeroBased := zeroBasedPattern().MatchString(text) && !oneBasedPattern().MatchString(prompt)
	zeroBasedCost, oneBasedCost := costIf(!isZeroBased, 0.5), costIf(isZeroBased, 0.5)

	singleCoordinateCost := costIf(isCoordinatePair, 1.6)
	formats = []rankedFormat{
		{moveFormat{axes: []coordinateAxis{newCoordinateAxis("123456789", "10 0")}},
			singleCoordinateCost + oneBasedCost},
		{moveFormat{axes: []coordinateAxis{newCoordinateAxis("012345678", "9 -1")}},
			singleCoordinateCost + zeroBasedCost},
		{moveFormat{axes: []coordinateAxis{newCoordinateAxis("abcdefghi", "j")}}, 3 + costIf(!hasLetters, 2)},
		{moveFormat{axes: []coordinateAxis{newCoordinateAxis("ABCDEFGHI", "J")}}, 3 + costIf(!hasLetters, 2)},
		{moveFormat{axes: []coordinateAxis{newCoordinateAxis("qweasdzxc", "")}}, 5},
	}
	for _, columns := range []string{"LMR", "lmr"} { // A widely used Python textbook has cells such as "top-L".
		axes := []coordinateAxis{{labels: []string{"top", "mid", "low"}}, newCoordinateAxis(columns, "")}
		formats = append(formats, rankedFormat{moveFormat{axes, "-"}, 3.5})
	}
	if legend := findLegend(text); legend != nil {
		formats = append(formats, rankedFormat{findMoveFormat(legend), 0.8})
	}
	oneBasedAxis, zeroBasedAxis := newCoordinateAxis("123", "4 0"), newCoordinateAxis("012", "3 -1")
	lowercaseAxis, uppercaseAxis := newCoordinateAxis("abc", "d"), newCoordinateAxis("ABC", "D")
	letterCost := costIf(!hasLetters, 3.5)
	uppercaseCost := letterCost + costIf(!strings.Contains(text, "B"), 0.2)
	for _, pair := range []struct {
		first, second coordinateAxis
		cost          float64
	}{
		{oneBasedAxis, oneBasedAxis, oneBasedCost + costIf(hasLetters, 1)},
		{zeroBasedAxis, zeroBasedAxis, zeroBasedCost + costIf(hasLetters, 1)},
		{uppercaseAxis, oneBasedAxis, uppercaseCost}, {lowercaseAxis, oneBasedAxis, letterCost + 0.1},
		{oneBasedAxis, uppercaseAxis, uppercaseCost + 0.2}, {oneBasedAxis, lowercaseAxis, letterCost + 0.3},
		{uppercaseAxis, zeroBasedAxis, uppercaseCost + 2}, {lowercaseAxis, zeroBasedAxis, letterCost + 2},
	} {
		isNumeric := pair.first.labels[0] <= "9" && pair.second.labels[0] <= "9"
		for _, separator := range []struct {
			text string
			cost float64
		}{
			{"\n", costIf(hasRow && hasColumn, 0.7) + costIf(!isNumeric && hasRow == hasColumn, 0.7)},
			{" ", costIf(hasRow != hasColumn, 1) + 0.1 + costIf(!isNumeric, 0.5)},
			{",", costIf(!commaPattern().MatchString(text), 1.5) + costIf(!isNumeric, 1)},
			{"", costIf(isNumeric, 1.8)},
			{", ", 3 + costIf(!isNumeric, 3)}, {"-", 4 + costIf(!isNumeric, 3)},
		} {
			formats = append(formats, rankedFormat{
				moveFormat{[]coordinateAxis{pair.first, pair.second}, separator.text},
				costIf(!isCoordinatePair, 0.6) + costIf(hasCellNumberRange &&
					!isCoordinatePair, 1) + pair.cost + separator.cost,
			})
		}
	}
	slices.SortStableFunc(formats, func(a, b rankedFormat) int { return cmp.Compare(a.searchCost, b.searchCost) })
	return formats
}

var legendRowPattern = format.LazyRegexp(`(?m)^[^\pL\d\n]*` + strings.Repeat(`(\pL[\pL\d-]{0,7})[^\pL\d\n-]+`, 2) +
	`(\pL[\pL\d-]{0,7})[^\pL\d\n]*$`)

// findLegend returns the first nine distinct cell names that text has in three rows, or nil.
func findLegend(text string) (names []string) {
	for _, match := range legendRowPattern().FindAllStringSubmatch(text, -1) {
		if names = append(names, match[1:]...); len(names) >= cellCount {
			if names = names[len(names)-cellCount:]; tokenGrid(names).countDistinctTokens() == cellCount {
				return names
			}
		}
	}
	return nil
}

// findMoveFormat returns the known format whose nine inputs are moves. If none matches, it returns a
// custom format with no out-of-range inputs.
func findMoveFormat(moves []string) moveFormat {
	for _, candidate := range rankMoveFormats("", "") {
		hasAllMoves := true
		for cell := range cellCount {
			hasAllMoves = hasAllMoves && slices.Contains(moves, candidate.formatMove(cell))
		}
		if hasAllMoves {
			return candidate.moveFormat
		}
	}
	return moveFormat{axes: []coordinateAxis{{labels: moves}}}
}
