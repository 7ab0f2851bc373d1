package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/render"
)

// These are the colors of a five-in-a-row board, from the 256-color palette.
const (
	boardBackgroundColor ansi.IndexedColor = 179
	gridLineColor        ansi.IndexedColor = 94
	blackStoneColor      ansi.IndexedColor = 16
	whiteStoneColor      ansi.IndexedColor = 231
	highlightColor       ansi.IndexedColor = 124
	winColor             ansi.IndexedColor = 22
	estimateColor        ansi.IndexedColor = 19
)

// stoneScales lists the scales of a board with stones, the largest first.
func stoneScales() []boardScale {
	return []boardScale{{cellSize: terminalSize{5, 3}}, {cellSize: terminalSize{2, 1}}, {cellSize: terminalSize{1, 1}}}
}

// A canvas is a grid of one-column characters on which a board with stones is drawn in layers.
type canvas [][]canvasCell

type canvasCell struct {
	character rune
	colors    colorPair
}

type colorPair struct{ foreground, background ansi.IndexedColor }

func withBoardBackground(foreground ansi.IndexedColor) colorPair {
	return colorPair{foreground, boardBackgroundColor}
}

// drawText centres text on column x of row y, and clips it to the canvas.
func (c canvas) drawText(x, y int, text string, colors colorPair) {
	characters := []rune(text)
	for i, character := range characters {
		if column := x - len(characters)/2 + i; 0 <= column && column < len(c[y]) {
			c[y][column] = canvasCell{character, colors}
		}
	}
}

// renderRow returns row y, with one escape sequence for each run of equal colors.
func (c canvas) renderRow(y int, hasColor bool) string {
	var row strings.Builder
	for x, cell := range c[y] {
		if hasColor && (x == 0 || cell.colors != c[y][x-1].colors) {
			row.WriteString(ansi.Style{}.ForegroundColor(cell.colors.foreground).
				BackgroundColor(cell.colors.background).String())
		}
		row.WriteRune(cell.character)
	}
	if hasColor {
		row.WriteString(ansi.ResetStyle)
	}
	return row.String()
}

// intersectionCoordinates returns the canvas coordinates of the point where cell's stone is centred.
func (l layout) intersectionCoordinates(cell game.Cell) (x, y int) {
	row, col := l.shape.Locate(cell)
	stride := l.cellStride()
	return col*stride.width + stride.width/2, l.screenRow(row)*stride.height + stride.height/2
}

// renderStoneBoard is renderBoard for stones on the intersections of a grid.
func (m *model) renderStoneBoard(s boardPageContent, l layout) []string {
	board := newGridCanvas(l)
	for cell, annotation := range s.Annotations {
		x, y := l.intersectionCoordinates(cell)
		board.drawText(x, y, fitAnnotation(annotation, l.cellSize.width, l.shape),
			stoneAnnotationColors(annotation.Kind))
	}
	for i := range l.shape.Cells() {
		if cell := game.Cell(i + 1); s.Board.At(cell) != game.Empty {
			m.drawStone(board, l, cell, s.Board.At(cell), m.moveNumberLabel(s, cell))
		}
	}
	if s.WinningCells == nil && s.LastMove != game.NoCell && m.moveNumberLabel(s, s.LastMove) == "" {
		board.drawBrackets(l, s.LastMove, lastMoveBrackets)
	}
	for _, cell := range s.WinningCells {
		board.drawBrackets(l, cell, winningLineBrackets)
	}
	cursorRow, cursorCol := -1, -1
	if s.cursor != game.NoCell {
		cursorRow, cursorCol = l.shape.Locate(s.cursor)
		board.drawBrackets(l, s.cursor, cursorBrackets)
	}

	stride, leftMargin := l.cellStride(), repeatSpaces(l.axisLabels.width)
	lines := []string{leftMargin}
	for col := range l.shape.Cols {
		letter := axisLabelStyle(col == cursorCol).Styled(string(rune('a' + col)))
		lines[0] += m.padRight(repeatSpaces(stride.width/2)+letter, stride.width)
	}
	for y := range board {
		rowLabel := leftMargin
		if row := l.screenRow(y / stride.height); y%stride.height == stride.height/2 {
			rowLabel = axisLabelStyle(row == cursorRow).Styled(fmt.Sprintf("%*d", len(leftMargin), row+1))
		}
		lines = append(lines, rowLabel+board.renderRow(y, m.hasColor))
	}
	return lines
}

// newGridCanvas returns an empty board: grid lines on the background color.
func newGridCanvas(l layout) canvas {
	stride := l.cellStride()
	junctionRunes := [3][3]rune{{'┌', '┬', '┐'}, {'├', '┼', '┤'}, {'└', '┴', '┘'}}
	// classifyOffset returns whether a canvas offset is between the outer grid lines, whether it is on a grid line, and
	// the index of its junction character.
	classifyOffset := func(offset, stride, lineCount int) (isInside, isOnLine bool, edgeIndex int) {
		offset -= stride / 2
		lastOffset := (lineCount - 1) * stride
		if offset > 0 {
			edgeIndex = 1 + offset/lastOffset
		}
		return 0 <= offset && offset <= lastOffset, offset%stride == 0, edgeIndex
	}
	board := make(canvas, l.shape.Rows*stride.height)
	for y := range board {
		board[y] = slices.Repeat([]canvasCell{{' ', withBoardBackground(gridLineColor)}}, l.shape.Cols*stride.width+1)
		isRowInside, isOnRow, rowEdge := classifyOffset(y, stride.height, l.shape.Rows)
		for x := range board[y] {
			switch isColInside, isOnCol, colEdge := classifyOffset(x, stride.width, l.shape.Cols); {
			case !isRowInside || !isColInside:
			case isOnRow && isOnCol:
				board[y][x].character = junctionRunes[rowEdge][colEdge]
			case isOnRow:
				board[y][x].character = '─'
			case isOnCol:
				board[y][x].character = '│'
			}
		}
	}
	return board
}

// drawStone draws side's stone, with numberLabel on it unless that is empty. Without color, O's stone is hollow.
func (m *model) drawStone(board canvas, l layout, cell game.Cell, side game.Mark, numberLabel string) {
	x, y := l.intersectionCoordinates(cell)
	stoneColors, isHollow := stoneLabelColors(side), side == game.O && !m.hasColor
	lines := []string{"●"}
	switch isLarge := l.cellSize.height > 1; {
	case isLarge && isHollow:
		lines = []string{"╭───╮", "│   │", "╰───╯"}
	case isLarge:
		lines = []string{" ▄▄▄ ", "█████", " ▀▀▀ "}
	case isHollow:
		lines = []string{"○"}
	}
	for i, line := range lines {
		board.drawText(x, y-len(lines)/2+i, line, withBoardBackground(stoneColors.background))
	}
	if numberLabel != "" {
		board.drawText(x, y, numberLabel[max(0, len(numberLabel)-l.cellStride().width):], stoneColors)
	}
}

func (c canvas) drawBrackets(l layout, cell game.Cell, kind bracketKind) {
	x, y := l.intersectionCoordinates(cell)
	bracketOffset := l.cellStride().width / 2
	c.drawText(x-bracketOffset, y, leftBrackets[kind:][:1], withBoardBackground(highlightColor))
	c.drawText(x+bracketOffset, y, rightBrackets[kind:][:1], withBoardBackground(highlightColor))
}

// stoneLabelColors returns the colors of text on side's stone.
func stoneLabelColors(side game.Mark) colorPair {
	if side == game.X {
		return colorPair{whiteStoneColor, blackStoneColor}
	}
	return colorPair{blackStoneColor, whiteStoneColor}
}

func stoneAnnotationColors(kind render.AnnotationKind) colorPair {
	switch kind {
	case render.AnnotationMoveX:
		return stoneLabelColors(game.X)
	case render.AnnotationMoveO:
		return stoneLabelColors(game.O)
	case render.AnnotationWin:
		return colorPair{whiteStoneColor, winColor}
	case render.AnnotationLoss:
		return withBoardBackground(highlightColor)
	default:
		return colorPair{whiteStoneColor, estimateColor}
	}
}

// renderLegendStone returns one stone of side, for the score.
func (m *model) renderLegendStone(side game.Mark) string {
	legendCanvas := canvas{make([]canvasCell, 1)}
	m.drawStone(legendCanvas, layout{boardScale: boardScale{cellSize: terminalSize{0, 1}}, shape: game.Classic()}, 1,
		side, "")
	return legendCanvas.renderRow(0, m.hasColor)
}

// moveNumberLabel returns the number of the move on cell if move numbers are shown, and otherwise "".
func (m *model) moveNumberLabel(s boardPageContent, cell game.Cell) string {
	if index := slices.Index(s.moves, cell); m.showsMoveNumbers && index >= 0 {
		return strconv.Itoa(index + 1)
	}
	return ""
}

// legendStoneWidth is the width that a stone and a space add to the score, or 0 if the board has no stones.
func (m *model) legendStoneWidth() int {
	if l, _ := m.computeLayout(); l.hasStones {
		return 2
	}
	return 0
}
