package format

import (
	"fmt"
	"slices"
	"strings"
)

var (
	playOKTagPattern      = LazyRegexp(`^\s*\[(\w+)\s+"(.*)"\s*\]\s*$|^\s*\[\w+\s+".*"\s*\]\s*[\r\n]`)
	playOKGameTypePattern = LazyRegexp(`^(\d+),(\d+)`)
	cellNamePattern       = LazyRegexp(`^([a-z])(\d+)$`)
)

// parsePlayOK parses the game records of playok.com, whose rule is exactly five. A tag after a move list starts the
// next game.
//
//	[GameType "61,15"]                              one of several tags: 61 is gomoku, and 15 the board size
//	1. d11 e13 2. e14 white 3. -- d10 ... 1-0
func parsePlayOK(text string) (games []Game) {
	defaultGame := Game{Cols: 15, Rows: 15, Rule: ExactlyFive}
	game, moveLines := defaultGame, []string(nil)
	finishGame := func() {
		games = append(games, game.withPlayOKMoves(strings.Join(moveLines, "\n")))
		game, moveLines = defaultGame, nil
	}
	for _, line := range nonBlankLines(text) {
		tag := playOKTagPattern().FindStringSubmatch(line)
		if tag == nil {
			moveLines = append(moveLines, line)
			continue
		}
		if moveLines != nil {
			finishGame()
		}
		game.applyPlayOKTag(tag[1], tag[2])
	}
	finishGame()
	return games
}

// applyPlayOKTag applies one tag of a PlayOK record. It ignores unknown tags.
func (g *Game) applyPlayOKTag(name, value string) {
	switch strings.ToLower(name) {
	case "black":
		g.PlayerNames[0] = value
	case "white":
		g.PlayerNames[1] = value
	case "date":
		g.Date = parseDate(value)
	case "gametype":
		gameType := playOKGameTypePattern().FindStringSubmatch(value)
		if gameType == nil || gameType[1] != "61" {
			g.Err = fmt.Errorf("GameType %.20q is not supported: five in a row on 15x15 is \"61,15\"", value)
			return
		}
		g.Cols, g.Rows = parseInt(gameType[2]), parseInt(gameType[2])
	}
}

// withPlayOKMoves returns g with the moves and the result of moveList.
func (g Game) withPlayOKMoves(moveList string) Game {
	if hasSwappedColors(strings.ToLower(moveList)) { // The PlayOK tag "Black" always names the first player.
		slices.Reverse(g.PlayerNames[:])
	}
	moveList, g.Result = NormalizeMoveList(moveList)
	return g.withCellNameMoves(strings.Fields(moveList))
}

// withCellNameMoves returns g with a move for each of tokens, which must be lowercase cell names such as "h8".
func (g Game) withCellNameMoves(tokens []string) Game {
	for _, token := range tokens {
		if match := cellNamePattern().FindStringSubmatch(token); match != nil {
			g.Moves = append(g.Moves, Move{parseLetterCoordinate(match[1]), parseInt(match[2]), token})
		} else if g.Err == nil {
			g.Err = malformedMoveError(len(g.Moves), token)
		}
	}
	return g
}
