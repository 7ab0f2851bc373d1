package gomocup

import (
	"fmt"
	"io"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/player"
)

// minMessageInterval limits the MESSAGE lines during a search, so that writing them takes no measurable search time.
const minMessageInterval = 100 * time.Millisecond

// A messageWriter prints the progress of the search for one move as MESSAGE lines. It ignores write errors, because
// the write of the move reports them.
type messageWriter struct {
	out           io.Writer
	shape         game.Shape
	lastWriteTime time.Time
	latestMessage string
	isWritten     bool // isWritten reports whether latestMessage has been written to out.
}

// reportProgress writes info if minMessageInterval has passed since the last write, and otherwise keeps it for flush.
func (w *messageWriter) reportProgress(info player.SearchInfo) {
	if message := formatMessage(w.shape, info); message != w.latestMessage {
		w.latestMessage, w.isWritten = message, false
	}
	if time.Since(w.lastWriteTime) >= minMessageInterval {
		w.flush()
	}
}

// flush writes the latest message, unless it has been written.
func (w *messageWriter) flush() {
	if !w.isWritten {
		_, _ = fmt.Fprintln(w.out, w.latestMessage)
		w.isWritten, w.lastWriteTime = true, time.Now()
	}
}

// formatMessage returns a line such as "MESSAGE depth 12 score 0.62 nodes 94439 line 7,7 8,8". A proven score is
// "win", "draw" or "loss".
func formatMessage(shape game.Shape, info player.SearchInfo) string {
	score := fmt.Sprintf("%.2f", info.EstimatedScore)
	switch info.Result {
	case game.WinFor(ownMark):
		score = "win"
	case game.WinFor(opponentMark):
		score = "loss"
	case game.Draw:
		score = "draw"
	default:
	}
	return fmt.Sprintf("MESSAGE depth %d score %s nodes %d line %s",
		info.Depth, score, info.Nodes, formatCells(shape, info.Line))
}
