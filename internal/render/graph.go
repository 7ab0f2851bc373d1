package render

import (
	"fmt"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
)

// FormatEvalGraph returns the lines of a bar graph of X's expected score after each move of review, which must not be
// empty. The bars are X's share and the space above them is O's, so X's label is at the bottom. The graph is at most
// maxWidth columns wide. Unless cursorIndex is -1, a caret marks the move at that index:
//
//	O       ▁▄███
//	  ▆▇█▅▇██████
//	X ███████████
//	        ^
func (o Options) FormatEvalGraph(review analysis.Review, maxWidth, cursorIndex int) []string {
	const rowCount, barStepsPerRow, maxColumnsPerMove = 4, 8, 3
	labelWidth, barRunesByHeight := o.Marks.Width()+1, []rune(" ▁▂▃▄▅▆▇█")
	columnCount := max(1, min(maxWidth-labelWidth, len(review)*maxColumnsPerMove))
	rowLabels := [rowCount]string{0: o.Marks.Of(game.O), rowCount - 1: o.Marks.Of(game.X)}
	lines := make([]string, rowCount, rowCount+1)
	for y := range lines {
		var barRow strings.Builder
		for x := range columnCount {
			move := review[((x+1)*len(review)-1)/columnCount]
			barHeight := max(1, int(math.Round(move.EvalAfter.ExpectedScore*rowCount*barStepsPerRow)))
			barRow.WriteRune(barRunesByHeight[max(0, min(barHeight-barStepsPerRow*(rowCount-1-y), barStepsPerRow))])
		}
		label := PadRight(rowLabels[y], labelWidth, ansi.GraphemeWidth)
		lines[y] = strings.TrimRight(label+barRow.String(), " ")
		if o.Color {
			lines[y] = colorizeGraphRow(label, barRow.String(), y >= rowCount/2)
		}
	}
	if cursorIndex >= 0 {
		lines = append(lines, strings.Repeat(" ", labelWidth+(2*cursorIndex+1)*columnCount/(2*len(review)))+"^")
	}
	return lines
}

// colorizeGraphRow draws the filled part of each block character in X's color and the background in O's color. The
// background of label is X's color in the lower half of the graph, and O's in the upper half.
func colorizeGraphRow(label, barRow string, isLowerHalf bool) string {
	const xColor, oColor, labelColor ansi.IndexedColor = 167, 24, 231
	labelBackground := oColor
	if isLowerHalf {
		labelBackground = xColor
	}
	return ansi.Style{}.ForegroundColor(labelColor).BackgroundColor(labelBackground).Styled(label) +
		ansi.Style{}.ForegroundColor(xColor).BackgroundColor(oColor).Styled(barRow)
}

// FormatLeadChanges is the graph in sentences, for the Words style: one per run of moves with the same leader.
func (o Options) FormatLeadChanges(review analysis.Review) string {
	var sentences []string
	for firstIndex := 0; firstIndex < len(review); {
		leadingSide, lastIndex := review[firstIndex].EvalAfter.Leader(), firstIndex
		for lastIndex+1 < len(review) && review[lastIndex+1].EvalAfter.Leader() == leadingSide {
			lastIndex++
		}
		leaderClause, moveRange := "It was about level", fmt.Sprintf("from move %d to %d", firstIndex+1, lastIndex+1)
		if leadingSide != game.Empty {
			leaderClause = o.Marks.Of(leadingSide) + " was ahead"
		}
		if firstIndex == lastIndex {
			moveRange = fmt.Sprint("after move ", lastIndex+1)
		}
		sentences, firstIndex = append(sentences, leaderClause+" "+moveRange+"."), lastIndex+1
	}
	return strings.Join(sentences, " ")
}
