package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

// A cellView is what one cell shows.
type cellView struct {
	mark        game.Mark // mark is set only if the cell is occupied.
	text        string
	style       ansi.Style
	brackets    bracketKind
	hasCursor   bool
	numberLabel string // numberLabel is the cell's number, shown above an annotation in a tall cell.
}

// A bracketKind is a pair of characters around a cell, which highlight it without color.
type bracketKind int

const (
	noBrackets bracketKind = iota
	cursorBrackets
	lastMoveBrackets
	winningLineBrackets
)

// leftBrackets and rightBrackets hold the characters around a cell, indexed by bracketKind.
const leftBrackets, rightBrackets = " [(*", " ])*"

func (m *model) newCellView(s boardPageContent, l layout, cell game.Cell) cellView {
	var view cellView
	hasAxisLabels := l.axisLabels != terminalSize{}
	switch mark, annotation := s.Board.At(cell), s.Annotations[cell]; {
	case mark != game.Empty:
		view = cellView{mark: mark, text: m.options().Marks.Of(mark), style: markStyle(mark)}
		if number := m.moveNumberLabel(s, cell); number != "" && hasAxisLabels && len(number) <= l.textWidth() {
			view = cellView{text: number, style: view.style}
		}
	case annotation != render.Annotation{}:
		view.text, view.style = fitAnnotation(annotation, l.textWidth(), l.shape), annotationStyle(annotation.Kind)
		if !hasAxisLabels {
			view.numberLabel = strconv.Itoa(int(cell))
		}
	case !hasAxisLabels:
		view = cellView{text: strconv.Itoa(int(cell)), style: faintStyle}
	case !l.hasGridLines:
		view = cellView{text: session.EmptyCellDot, style: faintStyle}
	}
	switch {
	case slices.Contains(s.WinningCells, cell):
		view.brackets, view.style = winningLineBrackets, slices.Clip(view.style).Reverse(true)
	case cell == s.LastMove:
		view.brackets = lastMoveBrackets
	}
	view.hasCursor = cell == s.cursor
	if view.hasCursor && l.cellSize.height == 1 {
		view.brackets = cursorBrackets
	}
	return view
}

// fitAnnotation returns the longest form of annotation that fits width.
func fitAnnotation(annotation render.Annotation, width int, shape game.Shape) string {
	if annotation.Kind == render.AnnotationLoss && shape.Cells() > 64 {
		return annotation.Symbol // Most moves on a large board may lose, and showing each distance would clutter it.
	}
	for _, text := range []string{annotation.Text, strings.TrimSuffix(annotation.Text, "%")} {
		if len(text) <= width {
			return text
		}
	}
	return annotation.Symbol
}

// textWidth is the width of a cell between its brackets.
func (s boardScale) textWidth() int {
	if s.hasGridLines {
		return s.cellSize.width - 2
	}
	return s.cellSize.width
}

// renderBracket returns the cell's character from brackets, which is leftBrackets or rightBrackets.
func (v cellView) renderBracket(brackets string) string {
	bracket := brackets[v.brackets:][:1]
	switch v.brackets {
	case cursorBrackets:
		return cursorStyle.Styled(bracket)
	case lastMoveBrackets:
		return boldStyle.Styled(bracket)
	case winningLineBrackets:
		return v.style.Styled(bracket)
	default:
		return bracket
	}
}

// renderBoard returns the lines of the board with its axis labels. All have the same width.
func (m *model) renderBoard(s boardPageContent, l layout) []string {
	if l.hasStones {
		return m.renderStoneBoard(s, l)
	}
	var lines []string
	leftMargin := strings.Repeat(" ", l.axisLabels.width)
	addGridLine := func(left, junction, right string) {
		if cellBorder := strings.Repeat("─", l.cellSize.width); l.hasGridLines {
			gridLine := left + strings.Repeat(cellBorder+junction, l.shape.Cols-1) + cellBorder + right
			lines = append(lines, leftMargin+faintStyle.Styled(gridLine))
		}
	}
	cursorRow, cursorCol := -1, -1
	if s.cursor != game.NoCell {
		cursorRow, cursorCol = l.shape.Locate(s.cursor)
	}
	if l.axisLabels.height > 0 {
		var columnLabels strings.Builder
		columnLabels.WriteString(leftMargin + " ")
		for col := range l.shape.Cols {
			letter := m.padCenter(string(rune('a'+col)), l.cellSize.width)
			columnLabels.WriteString(axisLabelStyle(col == cursorCol).Styled(letter) + " ")
		}
		lines = append(lines, columnLabels.String())
	}

	addGridLine("╭", "┬", "╮")
	cells := make([]cellView, l.shape.Cols)
	for screenRow := range l.shape.Rows {
		row := l.screenRow(screenRow)
		if screenRow > 0 {
			addGridLine("├", "┼", "┤")
		}
		for col := range cells {
			cells[col] = m.newCellView(s, l, l.shape.Cell(row, col))
		}
		for y := range l.cellSize.height {
			rowLabel := leftMargin
			if y == l.cellSize.height/2 && leftMargin != "" {
				rowLabel = axisLabelStyle(row == cursorRow).Styled(fmt.Sprintf("%*d", len(leftMargin), row+1))
			}
			if l.hasGridLines {
				lines = append(lines, rowLabel+m.renderGridRow(cells, l.boardScale, y))
			} else {
				lines = append(lines, rowLabel+m.renderCompactRow(cells, l.boardScale))
			}
		}
	}
	addGridLine("╰", "┴", "╯")
	return lines
}

// renderCompactRow returns a row such as " · ·(X)· O[·]".
// Adjacent cells share one column for their brackets, in which the cursor's bracket has priority.
func (m *model) renderCompactRow(cells []cellView, scale boardScale) string {
	var row strings.Builder
	var previousCell cellView
	for _, cell := range cells {
		if cell.brackets == noBrackets || previousCell.hasCursor {
			row.WriteString(previousCell.renderBracket(rightBrackets))
		} else {
			row.WriteString(cell.renderBracket(leftBrackets))
		}
		row.WriteString(cell.style.Styled(cell.text))
		previousCell = cell
		// A cell with narrow text has a spare column for its right bracket.
		if m.widthMethod.StringWidth(cell.text) < scale.textWidth() {
			row.WriteString(cell.renderBracket(rightBrackets))
			previousCell = cellView{}
		}
	}
	return row.String() + previousCell.renderBracket(rightBrackets)
}

// renderGridRow returns line y of a row of boxes. In a tall box, the cursor is drawn as four corners.
func (m *model) renderGridRow(cells []cellView, scale boardScale, y int) string {
	var row strings.Builder
	separator, marks, height := faintStyle.Styled("│"), m.options().Marks, scale.cellSize.height
	for _, cell := range cells {
		content, left, right := "", " ", " "
		contentLines := cell.contentLines(marks, height)
		if i := y - (height-len(contentLines))/2; 0 <= i && i < len(contentLines) {
			content = contentLines[i]
		} else if i == -1 && cell.numberLabel != "" {
			content, cell.style = cell.numberLabel, faintStyle
		}
		switch {
		case y == height/2:
			left, right = cell.renderBracket(leftBrackets), cell.renderBracket(rightBrackets)
		case cell.hasCursor && y == 0:
			left, right = cursorStyle.Styled("┏"), cursorStyle.Styled("┓")
		case cell.hasCursor && y == height-1:
			left, right = cursorStyle.Styled("┗"), cursorStyle.Styled("┛")
		case cell.brackets == winningLineBrackets:
			left, right = cell.style.Styled(left), cell.style.Styled(right)
		}
		row.WriteString(separator + left + cell.style.Styled(m.padCenter(content, scale.textWidth())) + right)
	}
	return row.String() + separator
}
