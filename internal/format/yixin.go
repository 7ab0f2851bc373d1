package format

import (
	"fmt"
	"strings"
)

var (
	// No valid move list matches yixinStartPattern: it would mix cell numbers with pairs, or have a cell 0.
	yixinStartPattern = LazyRegexp(`^(\d+[ \t]*[\r\n]\s*){2}(0\s*$|\d+[ \t]*[\r\n]\s*\d+[ \t]+\d+[ \t]*($|[\r\n]))`)
	yixinMovePattern  = LazyRegexp(`^(\d+)\s+(\d+)$`)
)

// parseYixin parses a game that Yixin-Board saved (.sav). text must match yixinStartPattern.
//
//	15      the number of rows
//	15      the number of columns
//	5       the number of moves
//	6 8     a move: its row from the top and its column, both from 0. Yixin-Board names this cell i9
func parseYixin(text string) Game {
	header, moveLines := strings.Fields(text)[:3], nonBlankLines(text)[3:]
	game := Game{Rows: parseInt(header[0]), Cols: parseInt(header[1])}
	for i, line := range moveLines {
		move := yixinMovePattern().FindStringSubmatch(strings.TrimSpace(line))
		if move == nil {
			return Game{Err: malformedMoveError(i, line)}
		}
		game.Moves = append(game.Moves, Move{parseInt(move[2]) + 1, game.Rows - parseInt(move[1]), move[0]})
	}
	if moveCount := parseInt(header[2]); moveCount != len(moveLines) {
		game.Err = fmt.Errorf("the Yixin-Board record declares %d moves, but has %d", moveCount, len(moveLines))
	}
	return game
}
