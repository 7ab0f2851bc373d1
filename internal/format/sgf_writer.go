package format

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// An sgfWriter accumulates the text of one game.
type sgfWriter struct {
	strings.Builder
	game Game
}

// SGF returns g as an FF[4] record in UTF-8. It takes the moves from g.Root, which must not be nil.
// application is the name and the version of this program, as in "tictactoe:1.3.0".
func (g Game) SGF(application string) string {
	w := sgfWriter{game: g}
	size := strconv.Itoa(g.Cols)
	if g.Rows != g.Cols { // SGF FF[4] forbids the size form COLS:ROWS for a square board.
		size += ":" + strconv.Itoa(g.Rows)
	}
	fmt.Fprintf(&w, "(;GM[4]FF[4]CA[UTF-8]AP[%s]SZ[%s]RU[%s]", application, size, g.formatRule())
	w.writeText("PB", g.PlayerNames[0])
	w.writeText("PW", g.PlayerNames[1])
	if !g.Date.IsZero() {
		w.writeText("DT", g.Date.Format(time.DateOnly))
	}
	cause := string(g.WinCause)
	w.writeText("RE", map[Result]string{BlackWins: "B+" + cause, WhiteWins: "W+" + cause, Draw: "0"}[g.Result])
	w.writeText("ON", g.OpeningName)
	if g.InitialTime > 0 {
		w.writeText("TM", formatSeconds(g.InitialTime))
	}
	if g.Increment > 0 {
		w.writeText("OT", formatSeconds(g.Increment)+" fischer")
	}
	w.writePoints("AB", g.BlackStones...)
	w.writePoints("AW", g.WhiteStones...)
	if g.WhiteFirst || len(g.BlackStones)+len(g.WhiteStones) > 0 {
		w.writeText("PL", w.formatColor(0))
	}
	w.writeText("C", g.Root.Comment)
	w.writeChildren(g.Root, 0)
	return w.String() + ")\n"
}

// writeChildren writes all variations below parent. moveCount is the depth of parent in the game tree.
func (w *sgfWriter) writeChildren(parent *Node, moveCount int) {
	const movesPerLine = 10
	hasVariations := len(parent.Children) > 1
	if parent.IsFinal && len(parent.Children) > 0 {
		hasVariations = true
		w.WriteString("\n(;)") // The first variation is the main line, so an empty one keeps that line from going on.
	}
	for _, child := range parent.Children {
		if hasVariations {
			w.WriteString("\n(")
		} else if moveCount%movesPerLine == 0 || parent.Comment != "" {
			w.WriteString("\n")
		}
		w.WriteString(";")
		w.writePoints(w.formatColor(moveCount), child.Move)
		w.writeText("C", child.Comment)
		if w.writeChildren(child, moveCount+1); hasVariations {
			w.WriteString(")")
		}
	}
}

func formatSeconds(duration time.Duration) string {
	return strconv.FormatFloat(duration.Seconds(), 'f', -1, 64)
}

// formatColor returns "B" or "W", for the side to move after moveCount moves.
func (w *sgfWriter) formatColor(moveCount int) string {
	if w.game.isWhiteToMove(moveCount) {
		return "W"
	}
	return "B"
}

// writeText writes a property with the escaped text as its value, unless text is empty.
func (w *sgfWriter) writeText(propertyName, text string) {
	if text != "" {
		fmt.Fprintf(w, "%s[%s]", propertyName, strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "]", `\]`))
	}
}

// writePoints writes a property with one value per point, unless there are no points.
func (w *sgfWriter) writePoints(propertyName string, points ...Move) {
	if len(points) > 0 {
		w.WriteString(propertyName)
	}
	for _, point := range points {
		fmt.Fprintf(w, "[%c%c]", 'a'+point.Col-1, 'a'+w.game.Rows-point.Row)
	}
}
