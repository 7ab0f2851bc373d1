package tui

import (
	"strconv"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/render"
)

// A terminalSize is measured in terminal columns and rows.
type terminalSize struct{ width, height int }

// A boardScale is how large the cells are drawn. Without grid lines, a blank column separates two cells.
type boardScale struct {
	cellSize     terminalSize
	hasGridLines bool
}

// boardScales lists the scales for marks of markWidth, the largest first. All but the last also fit an annotation.
func boardScales(markWidth int) []boardScale {
	textWidth := max(markWidth, len("W2"))
	return []boardScale{
		{terminalSize{19, 9}, true}, {terminalSize{17, 7}, true}, {terminalSize{13, 5}, true},
		{terminalSize{9, 3}, true},
		{terminalSize{markWidth + 4, 1}, true}, {terminalSize{textWidth + 2, 1}, true},
		{terminalSize{textWidth, 1}, false}, {terminalSize{markWidth, 1}, false},
	}
}

// A layout has the positions and sizes of the board and the panel. Drawing and mouse hit-testing both use it.
type layout struct {
	boardScale
	shape     game.Shape
	left, top int // left and top are the screen position of the board, including its axis labels.
	// axisLabels holds the width of the row numbers, and the height of the column letters.
	axisLabels          terminalSize
	panelSize           terminalSize
	panelLeft, panelTop int
	isRowOneAtBottom    bool // isRowOneAtBottom puts row 1 at the bottom, by gomoku convention.
	hasStones           bool // hasStones draws stones on intersections, in place of marks in cells.
}

// The sizes of the header, the footer and the panel, in terminal rows and columns.
const (
	headerHeight      = 2 // The header has the status line and a blank line.
	footerHeight      = 1
	panelGapWidth     = 3
	minPanelHeight    = 7
	maxPanelWidth     = 40
	defaultPanelWidth = 26
	minPanelWidth     = 16
	minWindowWidth    = 34 // At minWindowWidth, any status fits into the two rows of the header.
)

// cellStride is the distance from one cell to the next.
func (s boardScale) cellStride() terminalSize {
	if s.hasGridLines {
		return terminalSize{s.cellSize.width + 1, s.cellSize.height + 1}
	}
	return terminalSize{s.cellSize.width + 1, s.cellSize.height}
}

// boardSize returns the size of the drawn board, including its axis labels.
func (l layout) boardSize() terminalSize {
	stride := l.cellStride()
	board := terminalSize{l.axisLabels.width + l.shape.Cols*stride.width + 1, l.axisLabels.height +
		l.shape.Rows*stride.height}
	if l.hasGridLines {
		board.height++
	}
	return board
}

// cellAt returns the cell at screen coordinates x and y, or NoCell on a grid line and outside the board.
func (l layout) cellAt(x, y int) game.Cell {
	x, y = x-l.left-l.axisLabels.width, y-l.top-l.axisLabels.height
	stride := l.cellStride()
	if x < 0 || y < 0 || l.hasGridLines && (x%stride.width == 0 || y%stride.height == 0) {
		return game.NoCell
	}
	return l.shape.Cell(l.screenRow(y/stride.height), x/stride.width)
}

// screenRow converts a row of the board to its index from the top of the screen, and the other way round.
func (l layout) screenRow(row int) int {
	if l.isRowOneAtBottom {
		return l.shape.Rows - 1 - row
	}
	return row
}

// computeLayout returns the largest layout that fits the window, or else the smallest layout.
func (m *model) computeLayout() (l layout, fits bool) {
	options := m.options()
	l.shape = options.Shape
	if options.HasAxisLabels() {
		l.axisLabels = terminalSize{len(strconv.Itoa(l.shape.Rows)), 1}
	}
	markWidth := max(m.widthMethod.StringWidth(options.Marks[0]), m.widthMethod.StringWidth(options.Marks[1]))
	_, areXAndO := options.Marks.SideShownAsX()
	l.isRowOneAtBottom = render.UsesGomokuLayout(l.shape)
	scales := boardScales(markWidth)
	if l.hasStones = l.isRowOneAtBottom && areXAndO; l.hasStones {
		scales = stoneScales()
	}
	for _, l.boardScale = range scales {
		if l.centreInWindow(m.windowSize, defaultPanelWidth) {
			return l, true
		}
	}
	return l, l.centreInWindow(m.windowSize, minPanelWidth)
}

// centreInWindow positions the board and the panel, and reports whether they fit.
// The panel goes beside the board if requiredPanelWidth columns are free there.
func (l *layout) centreInWindow(windowSize terminalSize, requiredPanelWidth int) bool {
	board, bodyHeight := l.boardSize(), windowSize.height-headerHeight-footerHeight
	switch freeWidth := windowSize.width - board.width - panelGapWidth; {
	case windowSize.width < minWindowWidth:
		return false
	case freeWidth >= requiredPanelWidth && bodyHeight >= max(board.height, minPanelHeight):
		l.panelSize = terminalSize{min(freeWidth, maxPanelWidth), min(bodyHeight, max(board.height, 3*minPanelHeight))}
		l.left = (freeWidth - l.panelSize.width) / 2
		l.top = headerHeight + (bodyHeight-l.panelSize.height)/2
		l.panelLeft, l.panelTop = l.left+board.width+panelGapWidth, l.top
	case windowSize.width >= board.width && bodyHeight > board.height+minPanelHeight:
		l.panelSize = terminalSize{min(windowSize.width, max(board.width, 2*defaultPanelWidth)),
			bodyHeight - board.height - 1}
		l.left, l.top = (windowSize.width-board.width)/2, headerHeight
		l.panelLeft, l.panelTop = (windowSize.width-l.panelSize.width)/2, l.top+board.height+1
	default:
		return false
	}
	return true
}

// minWindowSize returns a window size that the layout fits.
func (l layout) minWindowSize() terminalSize {
	board := l.boardSize()
	return terminalSize{
		max(minWindowWidth, board.width+panelGapWidth+minPanelWidth),
		headerHeight + max(board.height, minPanelHeight) + footerHeight,
	}
}
