package format

import (
	"slices"
	"strings"
)

var (
	recMovePattern = LazyRegexp(`^\s*(\d+)\s*,\s*(\d+)\s*,\s*-?\d+\s*$`)
	recEndPattern  = LazyRegexp(`^\s*-?\d+\s*$`)
	// A line that matches moveListLinePattern belongs to a move list, and is not parsed as a player name.
	moveListLinePattern = LazyRegexp(`(?i)^([a-z]?\d+|[\s,;.()\[\]])*$`)
)

// isREC reports whether text starts with two names and a move of a .rec file.
func isREC(text string) bool {
	lines := nonBlankLines(text)
	isName := func(line string) bool { return !moveListLinePattern().MatchString(line) }
	return len(lines) > 2 && recMovePattern().MatchString(lines[2]) && slices.ContainsFunc(lines[:2], isName)
}

// parseREC parses Piskvork's older record (.rec). It has no board size, and Piskvork assumes 20x20.
//
//	pbrain-pela.exe    the name of the player who began
//	pbrain-yixin.exe   the other name
//	7,5,31             a move: column and row, both from 0, and milliseconds
//	0                  optionally, Piskvork's error code
func parseREC(text string) Game {
	lines := nonBlankLines(text)
	game := Game{Cols: 20, Rows: 20, IsSizeAssumed: true, PlayerNames: [2]string(lines)}
	moveLines := lines[2:]
	if recEndPattern().MatchString(lines[len(lines)-1]) {
		moveLines = moveLines[:len(moveLines)-1]
	}
	for i, line := range moveLines {
		move := recMovePattern().FindStringSubmatch(line)
		if move == nil {
			return Game{Err: malformedMoveError(i, line)}
		}
		game.Moves = append(game.Moves, Move{parseInt(move[1]) + 1, parseInt(move[2]) + 1, strings.TrimSpace(line)})
	}
	return game
}
