package gamecheck

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// A tokenizerMode is a method of splitting a board's row into tokens, of which three are cells.
type tokenizerMode int

const (
	splitAtVerticalBars tokenizerMode = iota // X | O |
	splitByRune                              // fixed columns, which also suits blank cells with no separators
	splitAtSpace                             // cells of varying width
	tokenizerModeCount
)

// A tokenizedLine is a line of output, with its tokens in every tokenizerMode.
type tokenizedLine struct {
	tokens            [tokenizerModeCount][]string
	hasHorizontalRule bool
	text              string
}

func tokenizeLines(lines []string) []tokenizedLine {
	const maxLineCount = 150 // The current board is near the end.
	lines = lines[max(0, len(lines)-maxLineCount):]
	result := make([]tokenizedLine, len(lines))
	for i, line := range lines {
		// Python prints a list's strings with quotes and its numbers without, which would misalign the columns.
		line = strings.ReplaceAll(strings.ToUpper(line), "'", "")
		for _, emptyCellWord := range []string{"NONE", "NULL", "EMPTY"} {
			line = strings.ReplaceAll(line, emptyCellWord, "-")
		}
		result[i].tokens = [tokenizerModeCount][]string{
			splitAtVerticalBars: splitBarDelimitedFields(line),
			splitByRune:         splitIntoColumns(strings.TrimRight(line, " ")),
			splitAtSpace: strings.FieldsFunc(line, func(r rune) bool {
				return strings.ContainsRune(" ,[]\"", r) || isVerticalBar(r)
			}),
		}
		result[i].text, result[i].hasHorizontalRule = line, strings.ContainsAny(line, "-_=─━═—")
	}
	return result
}

// splitIntoColumns returns a token for each terminal column of line. The second column of a wide character is a space.
func splitIntoColumns(line string) (tokens []string) {
	for token := range strings.SplitSeq(line, "") {
		if tokens = append(tokens, token); len(token) > 1 && ansi.StringWidth(token) == 2 {
			tokens = append(tokens, " ")
		}
	}
	return tokens
}

func isVerticalBar(r rune) bool {
	return strings.ContainsRune("|│║┃¦‖", r)
}

// splitBarDelimitedFields splits line at vertical bars. The outer fields are cut to the width of the second,
// which removes a row's label and any text beside the board.
func splitBarDelimitedFields(line string) []string {
	fields := strings.Split(strings.Map(func(r rune) rune {
		if isVerticalBar(r) {
			return '|'
		}
		return r
	}, line), "|")
	if len(fields) < 3 {
		return nil
	}
	width := max(1, utf8.RuneCountInString(fields[1]))
	first, last := []rune(fields[0]), []rune(fields[len(fields)-1])
	fields[0], fields[len(fields)-1] = string(first[max(0, len(first)-width):]), string(last[:min(len(last), width)])
	for i, field := range fields {
		fields[i] = strings.Trim(field, " _")
	}
	return fields
}

// A gridGeometry is the line and token offsets of a board's nine cells in a block of output lines.
type gridGeometry struct {
	mode                      tokenizerMode
	rowStride                 int             // the lines from the first row to the second
	firstColumn, columnStride int             // token indexes
	templateLines             []tokenizedLine // a sample board's lines, from its first row to its last
}

// findRowAt returns the row that is lineOffset lines below the first, or -1 for a line between rows. In a board that is
// drawn by hand, the third row may be one line nearer or farther than rowStride predicts.
func (g gridGeometry) findRowAt(lineOffset int) int {
	return slices.Index([]int{0, g.rowStride, len(g.templateLines) - 1}, lineOffset)
}

func (g gridGeometry) tokenAt(line tokenizedLine, index int) string {
	if tokens := line.tokens[g.mode]; 0 <= index && index < len(tokens) && tokens[index] != " " {
		return tokens[index]
	}
	return ""
}

func (g gridGeometry) isCellColumn(index int) bool {
	offset := index - g.firstColumn
	return offset == 0 || offset == g.columnStride || offset == 2*g.columnStride
}

// matchesRow reports whether line differs from templateLine only in its cell tokens, from token startIndex on.
func (g gridGeometry) matchesRow(line, templateLine tokenizedLine, startIndex int) bool {
	if g.mode != splitByRune {
		return len(line.tokens[g.mode]) == len(templateLine.tokens[g.mode])
	}
	for i := startIndex; i <= g.firstColumn+2*g.columnStride+1; i++ {
		if !g.isCellColumn(i) && g.tokenAt(line, i) != g.tokenAt(templateLine, i) {
			return false
		}
	}
	return true
}

// A tokenGrid is the text of the nine cells.
type tokenGrid [cellCount]string

// parseGrid returns the cell tokens of the block that starts at lines[0], if the block matches g.templateLines.
func (g gridGeometry) parseGrid(lines []tokenizedLine) (grid tokenGrid, ok bool) {
	const maxCellBytes = 8
	if len(lines) < len(g.templateLines) {
		return grid, false
	}
	for i, templateLine := range g.templateLines {
		line, row := lines[i], g.findRowAt(i)
		if row < 0 {
			if line.hasHorizontalRule != templateLine.hasHorizontalRule ||
				len(line.tokens[splitAtVerticalBars]) != len(templateLine.tokens[splitAtVerticalBars]) {
				return grid, false
			}
			continue
		}
		// A blank line between two boards would otherwise be parsed as a row of empty cells.
		if len(line.tokens[splitByRune]) == 0 || !g.matchesRow(line, templateLine, 0) {
			return grid, false
		}
		for column := range 3 {
			index := g.firstColumn + column*g.columnStride
			token := g.tokenAt(line, index)
			if len(token) > maxCellBytes || hasWord(token) ||
				g.mode == splitByRune && hasWord(g.tokenAt(line, index-1)+token+g.tokenAt(line, index+1)) {
				return grid, false
			}
			grid[3*row+column] = token
		}
	}
	return grid, true
}

// A gridMatch is a board's cells, with the index of the line of its first row.
type gridMatch struct {
	grid      tokenGrid
	lineIndex int
}

// findGrids returns the boards in lines, in order. Padding and borders can resemble a row of cells, so of two
// overlapping matches it keeps the one with more marks, or else with more of the template's cell tokens.
func (g gridGeometry) findGrids(lines []tokenizedLine, symbols []string) (matches []gridMatch) {
	isBetter := func(a, b tokenGrid) bool {
		templateGrid, _ := g.parseGrid(g.templateLines)
		return cmp.Or(a.countTokensIn(symbols)-b.countTokensIn(symbols),
			a.countTokensIn(slices.Concat(templateGrid[:], symbols))-
				b.countTokensIn(slices.Concat(templateGrid[:], symbols))) > 0
	}
	for i := range lines {
		grid, ok := g.parseGrid(lines[i:])
		switch last := len(matches) - 1; {
		case !ok:
		case last < 0 || i >= matches[last].lineIndex+len(g.templateLines):
			matches = append(matches, gridMatch{grid, i})
		case (i-matches[last].lineIndex)%g.rowStride == 0 &&
			g.startsWithAdjacentBoards(lines[matches[last].lineIndex:]):
		case isBetter(grid, matches[last].grid):
			matches[last] = gridMatch{grid, i}
		}
	}
	return matches
}

// startsWithAdjacentBoards reports whether lines start with several boards that are no farther apart than their rows,
// so that any three consecutive rows would match g.
func (g gridGeometry) startsWithAdjacentBoards(lines []tokenizedLine) bool {
	matchCount := 0
	for ; matchCount*g.rowStride < len(lines); matchCount++ {
		if _, ok := g.parseGrid(lines[matchCount*g.rowStride:]); !ok {
			break
		}
	}
	return matchCount > 1 && matchCount%3 == 1
}

// showsLargerBoard reports whether a board in lines has a fourth cell in each row, and a fourth row below or above.
func (l boardLayout) showsLargerBoard(lines []tokenizedLine) bool {
	fourthCellIndex := l.firstColumn + 3*l.columnStride
	return slices.ContainsFunc(l.findGrids(lines, l.symbols), func(match gridMatch) bool {
		hasFourCells := func(row int) bool {
			lineIndex := match.lineIndex + row*l.rowStride
			if lineIndex < 0 || lineIndex >= len(lines) {
				return false
			}
			token := l.tokenAt(lines[lineIndex], fourthCellIndex)
			// A blank token is a cell only if another token follows it, since a row's last bar also yields one.
			return (token != "" || fourthCellIndex+1 < len(lines[lineIndex].tokens[l.mode])) &&
				slices.Contains(slices.Concat(match.grid[:], l.symbols), token) &&
				l.matchesRow(lines[lineIndex], l.templateLines[0], l.firstColumn)
		}
		return hasFourCells(0) && hasFourCells(1) && hasFourCells(2) && (hasFourCells(3) || hasFourCells(-1))
	})
}

func (t tokenGrid) countTokensIn(tokens []string) (count int) {
	for _, token := range t {
		if slices.Contains(tokens, token) {
			count++
		}
	}
	return count
}

func (t tokenGrid) countDistinctTokens() int {
	slices.Sort(t[:])
	return len(slices.Compact(t[:]))
}

// A boardLayout is the grid geometry and the player symbols with which a program prints its board.
type boardLayout struct {
	gridGeometry
	symbols []string // the text of symbolA, and of symbolB if the program has two symbols
}

func (l boardLayout) symbolText(s symbolID) string {
	if int(s) > len(l.symbols) {
		return ""
	}
	return l.symbols[s-1]
}

// A displayedBoards holds the boards parsed from one programOutput.
type displayedBoards struct {
	nonEmptyBoards     []board // in output order; an empty board may only show the cell numbers
	hasBoard           bool    // whether there is any board, even an empty one
	endsWithEmptyBoard bool    // whether the last board is empty
}

// latestBoard returns the last board that has marks, or an empty board.
func (v displayedBoards) latestBoard() board {
	if len(v.nonEmptyBoards) == 0 {
		return board{}
	}
	return v.nonEmptyBoards[len(v.nonEmptyBoards)-1]
}

func (l boardLayout) parseBoards(o programOutput) (v displayedBoards) {
	for _, match := range l.findGrids(tokenizeLines(o.screenLines), l.symbols) {
		var b board
		for cell, token := range match.grid {
			b[cell] = symbolID(1 + slices.Index(l.symbols, token))
		}
		if v.hasBoard, v.endsWithEmptyBoard = true, b == (board{}); !v.endsWithEmptyBoard {
			v.nonEmptyBoards = append(v.nonEmptyBoards, b)
		}
	}
	return v
}

// listMessages returns the non-blank lines of o that are not part of a board.
func (l boardLayout) listMessages(o programOutput) (messages []string) {
	tokenizedLines := tokenizeLines(o.lines)
	matches, offset := l.findGrids(tokenizedLines, l.symbols), len(o.lines)-len(tokenizedLines)
	for i, line := range o.lines {
		isInBoard := slices.ContainsFunc(matches, func(match gridMatch) bool {
			return match.lineIndex <= i-offset && i-offset < match.lineIndex+len(l.templateLines)
		})
		if line = strings.TrimSpace(line); line != "" && (!isInBoard || hasWord(line)) {
			messages = append(messages, line)
		}
	}
	return messages
}
