package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/session"
)

// A BoardView is a board with the cells to highlight and to annotate.
type BoardView struct {
	Board        game.Board
	LastMove     game.Cell // LastMove is NoCell if it is unknown.
	WinningCells []game.Cell
	Annotations  map[game.Cell]Annotation // Annotations are printed instead of the numbers of empty cells.
}

// An Annotation is a short label for an empty cell.
type Annotation struct {
	Text   string
	Symbol string // Symbol is one character, for a cell that is too narrow for Text.
	Kind   AnnotationKind
}

// An AnnotationKind selects the color of an annotation.
type AnnotationKind int

// The annotation kinds. Estimate, Win, Draw and Loss label the value of a move, and MoveX and MoveO label the moves of
// a variation.
const (
	AnnotationEstimate AnnotationKind = iota
	AnnotationWin
	AnnotationDraw
	AnnotationLoss
	AnnotationMoveX
	AnnotationMoveO
)

// MoveAnnotationKind returns the annotation kind for a move of side in a variation.
func MoveAnnotationKind(side game.Mark) AnnotationKind {
	if side == game.X {
		return AnnotationMoveX
	}
	return AnnotationMoveO
}

// NewBoardView returns the view of p, with its winning line if it has one. lastMove may be NoCell.
func NewBoardView(p game.Position, lastMove game.Cell) BoardView {
	view := BoardView{Board: p.Board(), LastMove: lastMove}
	if line, ok := p.WinningLine(); ok {
		view.WinningCells = line.Cells()
	}
	return view
}

// FormatBoard returns view in the style of o. Every line ends with a line feed.
func (o Options) FormatBoard(view BoardView) string {
	var lines []string
	switch o.Style {
	case session.Compact:
		lines = o.formatCompactBoard(view)
	case session.Dashes:
		lines = o.formatDashesBoard(view)
	case session.Words:
		lines = o.formatWordsBoard(view)
	default:
		lines = o.formatGridBoard(view)
	}
	return strings.Join(lines, "\n") + "\n"
}

// formatGridBoard returns the lines of a board in the Grid style:
//
//	  X  |  2  |  3
//	-----+-----+-----
func (o Options) formatGridBoard(view BoardView) []string {
	const cellWidth = 5
	cellBorder := strings.Repeat("-", cellWidth)
	return o.formatSeparatedRows(view, cellWidth, cellBorder+strings.Repeat("+"+cellBorder, o.Shape.Cols-1))
}

// formatCompactBoard returns the lines of a board in the Compact style:
//
//	 X | 2 | 3
//	-----------
func (o Options) formatCompactBoard(view BoardView) []string {
	cellWidth := 2 + max(o.Marks.Width(), len(o.FormatCell(game.Cell(o.Shape.Cells()))))
	return o.formatSeparatedRows(view, cellWidth, strings.Repeat("-", (cellWidth+1)*o.Shape.Cols-1))
}

func (o Options) formatSeparatedRows(view BoardView, cellWidth int, rowSeparator string) (lines []string) {
	for row := range o.Shape.Rows {
		if row > 0 {
			lines = append(lines, rowSeparator)
		}
		lines = append(lines, o.formatRow("|", cellWidth, func(col int) string {
			cell := o.Shape.Cell(row, col)
			return o.formatCellContent(view, cell, o.FormatCell(cell))
		}))
	}
	return lines
}

// formatDashesBoard returns the lines of a board in the Dashes style, with axis labels unless the board is 3x3:
//
//	  a b c d
//	1 x - o -
func (o Options) formatDashesBoard(view BoardView) (lines []string) {
	cellWidth := o.Marks.Width()
	for _, annotation := range view.Annotations {
		cellWidth = max(cellWidth, len(annotation.Text))
	}
	for row := range o.Shape.Rows {
		lines = append(lines, o.formatRow(" ", cellWidth, func(col int) string {
			return o.formatCellContent(view, o.Shape.Cell(row, col), "-")
		}))
	}
	if !o.HasAxisLabels() {
		return lines
	}
	rowLabelWidth := len(strconv.Itoa(o.Shape.Rows))
	for row, line := range lines {
		lines[row] = fmt.Sprintf("%*d %s", rowLabelWidth, row+1, line)
	}
	columnLabels := o.formatRow(" ", cellWidth, func(col int) string { return string(rune('a' + col)) })
	return slices.Insert(lines, 0, strings.Repeat(" ", rowLabelWidth+1)+columnLabels)
}

// formatWordsBoard returns one sentence per row, as in "Row 1: 1 is X, 2 and 3 are free."
func (o Options) formatWordsBoard(view BoardView) []string {
	lines := make([]string, o.Shape.Rows)
	for row := range lines {
		var cellDescriptions []string
		for cell, rowEnd := o.Shape.Cell(row, 0), o.Shape.Cell(row, o.Shape.Cols-1); cell <= rowEnd; cell++ {
			runStart := cell
			for cell < rowEnd && view.Board.At(cell) == game.Empty && view.Board.At(cell+1) == game.Empty {
				cell++
			}
			switch cell - runStart {
			case 0:
				cellDescriptions = append(cellDescriptions,
					o.FormatCell(cell)+" is "+o.formatCellContent(view, cell, "free"))
			case 1:
				cellDescriptions = append(cellDescriptions,
					o.FormatCells([]game.Cell{runStart, cell}, "and")+" are free")
			default:
				cellDescriptions = append(cellDescriptions,
					o.FormatCell(runStart)+" to "+o.FormatCell(cell)+" are free")
			}
		}
		lines[row] = "Row " + strconv.Itoa(row+1) + ": " + strings.Join(cellDescriptions, ", ") + "."
	}
	return lines
}

// formatRow centers the text of each column in cellWidth terminal columns, and joins the results with separator.
func (o Options) formatRow(separator string, cellWidth int, cellText func(col int) string) string {
	cells := make([]string, o.Shape.Cols)
	for col := range cells {
		cells[col] = PadCenter(cellText(col), cellWidth, ansi.GraphemeWidth)
	}
	return strings.TrimRight(strings.Join(cells, separator), " ")
}

// formatCellContent returns the annotation of cell, or else its mark, or else emptyText. With o.Color, the last move is
// underlined and the winning line is in reverse video, so that neither depends on color vision.
func (o Options) formatCellContent(view BoardView, cell game.Cell, emptyText string) string {
	const xColor, oColor = ansi.Red, ansi.Cyan
	if annotation, ok := view.Annotations[cell]; ok {
		switch {
		case o.Color && annotation.Kind == AnnotationMoveX:
			return ansi.Style{}.ForegroundColor(xColor).Styled(annotation.Text)
		case o.Color && annotation.Kind == AnnotationMoveO:
			return ansi.Style{}.ForegroundColor(oColor).Styled(annotation.Text)
		}
		return annotation.Text
	}
	mark, content, style := view.Board.At(cell), emptyText, ansi.Style{}
	if mark != game.Empty {
		content = o.Marks.Of(mark)
	}
	switch {
	case !o.Color:
		return content
	case mark == game.Empty:
		return style.Faint().Styled(content)
	case mark == game.X:
		style = style.Bold().ForegroundColor(xColor)
	default:
		style = style.Bold().ForegroundColor(oColor)
	}
	if cell == view.LastMove {
		style = style.Underline(true)
	}
	if slices.Contains(view.WinningCells, cell) {
		style = style.Reverse(true)
	}
	return style.Styled(content)
}
