package gamecheck

import (
	"cmp"
	"slices"
	"strings"
)

// A board layout is inferred without assuming a board style. Every grid geometry that matches a screen is a candidate.
// The best is the one whose parsed boards form a valid game: cells are filled with at most two symbols, and stay
// filled.

// A scoredLayout is a candidate board layout, with measures of how well it matches the program's screens.
type scoredLayout struct {
	boardLayout
	changedCellCount        int  // the number of cells that change between consecutive screens
	boardCount              int  // the number of screens that have a board
	coversAllRowsAndColumns bool // whether every row and column had a mark, which determines the geometry
}

func (f scoredLayout) isBetterThan(other scoredLayout) bool {
	return cmp.Or(cmp.Compare(f.changedCellCount, other.changedCellCount),
		cmp.Compare(boolToFloat(f.coversAllRowsAndColumns), boolToFloat(other.coversAllRowsAndColumns)),
		cmp.Compare(f.boardCount, other.boardCount)) > 0
}

// inferLayout returns the best layout for runs, each of which lists the screens after consecutive moves. Its
// changedCellCount is 0 if no candidate shows a cell being filled.
func inferLayout(runs [][][]tokenizedLine) (best scoredLayout) {
	const templateScreenCount = 2 // The last screen may have no board.
	for _, screens := range runs[max(0, len(runs)-templateScreenCount):] {
		for _, lines := range screens[max(0, len(screens)-templateScreenCount):] {
			for _, g := range listGeometries(lines) {
				if candidate := g.scoreLayout(runs); candidate.isBetterThan(best) {
					best = candidate
				}
			}
		}
	}
	return best
}

// listGeometries returns the geometries whose three rows in lines resemble one another, the simplest first.
func listGeometries(lines []tokenizedLine) (geometries []gridGeometry) {
	const maxRowStride, minStrideOfUnevenRows, maxGeometryCount = 8, 3, 4000
	for _, extraLineCount := range []int{0, 1, -1} {
		for mode := range tokenizerModeCount {
			for rowStride := 1; rowStride <= maxRowStride; rowStride++ {
				if extraLineCount == 0 || rowStride >= minStrideOfUnevenRows {
					for _, block := range listDistinctBlocks(lines, 2*rowStride+1+extraLineCount) {
						geometries = append(geometries, listBlockGeometries(mode, rowStride, block)...)
					}
				}
			}
		}
	}
	return geometries[:min(len(geometries), maxGeometryCount)]
}

// listDistinctBlocks returns each run of lineCount consecutive lines once, since repetitive output would yield
// thousands of equal candidates.
func listDistinctBlocks(lines []tokenizedLine, lineCount int) (blocks [][]tokenizedLine) {
	hasSameText := func(a, b tokenizedLine) bool { return a.text == b.text }
	for start := 0; start+lineCount <= len(lines); start++ {
		block := lines[start : start+lineCount]
		isDuplicate := func(b []tokenizedLine) bool { return slices.EqualFunc(b, block, hasSameText) }
		if !slices.ContainsFunc(blocks, isDuplicate) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// listBlockGeometries returns the geometries that have block as their template.
func listBlockGeometries(mode tokenizerMode, rowStride int, block []tokenizedLine) (geometries []gridGeometry) {
	maxColumnStrides := [tokenizerModeCount]int{splitAtVerticalBars: 2, splitByRune: 16, splitAtSpace: 2}
	tokenCount := max(len(block[0].tokens[mode]), len(block[rowStride].tokens[mode]),
		len(block[len(block)-1].tokens[mode]))
	for columnStride := 1; columnStride <= maxColumnStrides[mode]; columnStride++ {
		for firstColumn := range tokenCount {
			g := gridGeometry{mode, rowStride, firstColumn, columnStride, block}
			if (mode == splitByRune || firstColumn+2*columnStride < tokenCount) && g.hasValidTemplate() {
				geometries = append(geometries, g)
			}
		}
	}
	return geometries
}

func (g gridGeometry) hasValidTemplate() bool {
	if !g.matchesRow(g.templateLines[g.rowStride], g.templateLines[0], g.firstColumn) ||
		!g.matchesRow(g.templateLines[len(g.templateLines)-1], g.templateLines[0], g.firstColumn) {
		return false
	}
	grid, ok := g.parseGrid(g.templateLines)
	return ok && grid.countDistinctTokens() > 1 && slices.ContainsFunc(grid[:], canBeSymbol)
}

func canBeSymbol(token string) bool {
	return strings.Trim(token, "-_=.|─━═—│║┃") != ""
}

// scoreLayout parses the screens of runs with g, and returns the resulting layout and its scores.
func (g gridGeometry) scoreLayout(runs [][][]tokenizedLine) scoredLayout {
	defaultSymbols := []string{"X", "O"}
	var symbols []string
	var grids []tokenGrid
	for _, screens := range runs {
		var previousGrid *tokenGrid
		for _, lines := range screens {
			matches := g.findGrids(lines, defaultSymbols)
			if slices.ContainsFunc(matches, func(m gridMatch) bool {
				return g.hasMarkBetweenRows(lines[m.lineIndex:])
			}) {
				return scoredLayout{}
			}
			grid, ok := selectGrid(matches, defaultSymbols)
			if !ok {
				continue
			}
			if previousGrid != nil {
				newSymbols, onlyAddsMarks := grid.listNewSymbols(*previousGrid, slices.Concat(symbols, defaultSymbols))
				if !onlyAddsMarks { // A new game may have started.
					break
				}
				symbols = append(symbols, newSymbols...)
			}
			grids, previousGrid = append(grids, grid), &grid
		}
	}
	changedCellCount := len(symbols)
	if changedCellCount == 0 {
		return scoredLayout{}
	}
	for _, grid := range grids {
		symbols = append(
			symbols,
			slices.DeleteFunc(grid[:], func(token string) bool { return token != "X" && token != "O" })...)
	}
	slices.Sort(symbols)
	if symbols = slices.Compact(symbols); len(symbols) > 2 {
		return scoredLayout{}
	}
	candidate := scoredLayout{boardLayout: boardLayout{g, symbols}, changedCellCount: changedCellCount,
		boardCount: len(grids)}
	var rowMask, columnMask int
	for _, grid := range grids {
		for cell, token := range grid {
			if slices.Contains(symbols, token) {
				rowMask, columnMask = rowMask|1<<(cell/3), columnMask|1<<(cell%3)
			}
		}
	}
	candidate.coversAllRowsAndColumns = rowMask == 0b111 && columnMask == 0b111
	return candidate
}

// hasMarkBetweenRows reports whether a mark lies between the rows of the block at lines[0], which means that g takes
// its rows from two adjacent boards.
func (g gridGeometry) hasMarkBetweenRows(lines []tokenizedLine) bool {
	for i := range g.templateLines {
		for column := range 3 {
			token := g.tokenAt(lines[i], g.firstColumn+column*g.columnStride)
			if g.findRowAt(i) < 0 && (token == "X" || token == "O") && !hasWord(lines[i].text) {
				return true
			}
		}
	}
	return false
}

// selectGrid returns the last grid that has one of symbols, or else the last.
func selectGrid(matches []gridMatch, symbols []string) (grid tokenGrid, ok bool) {
	for _, match := range matches {
		if !ok || match.grid.countTokensIn(symbols) > 0 || grid.countTokensIn(symbols) == 0 {
			grid, ok = match.grid, true
		}
	}
	return grid, ok
}

// listNewSymbols returns the tokens of t that differ from previousGrid. onlyAddsMarks is false if a symbol was
// overwritten, a new token cannot be a symbol, or more than two cells changed.
func (t tokenGrid) listNewSymbols(previousGrid tokenGrid, symbols []string) (newSymbols []string, onlyAddsMarks bool) {
	for cell, token := range t {
		if token == previousGrid[cell] {
			continue
		}
		if !canBeSymbol(token) || slices.Contains(symbols, previousGrid[cell]) {
			return nil, false
		}
		newSymbols = append(newSymbols, token)
	}
	return newSymbols, len(newSymbols) <= 2
}
