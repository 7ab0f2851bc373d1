package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var (
	psqHeaderPattern = LazyRegexp(`(?i)^piskvorky\s+(\d+) *x *(\d+)(?: *, *\d+ *: *\d+ *, *(\d+))?`)
	psqMovePattern   = LazyRegexp(`^(-?\d+),(-?\d+)(,-?\d+)?$`)
	psqResultPattern = LazyRegexp(`^(-?\d),([a-z].*)$`)
	// psqMoveLikePattern matches a valid or malformed move line, and never a player name.
	psqMoveLikePattern = LazyRegexp(`^\d+[,;](.*\d)?$`)
)

// psqUnknownName is the placeholder for a missing player name, since the parser skips empty lines.
const psqUnknownName = "?"

// parsePSQ parses a Piskvork record (.psq). text must match psqHeaderPattern.
//
//	Piskvorky 15x15, 11:11, 0     the board size, the players' time settings, and 1 if player two began
//	8,6,1                         a move: column, row, and milliseconds
//	pbrain-pela.exe               the trailer: the names of player one (Black) and player two, and an error code
//	pbrain-yixin.exe
//	-1
//	2,Freestyle1                  in Gomocup's records: the winner, or 0 for a draw, and the league
func parsePSQ(text string) Game {
	header := psqHeaderPattern().FindStringSubmatch(text)
	game := Game{Cols: parseInt(header[1]), Rows: parseInt(header[2]), WhiteFirst: header[3] == "1"}
	var trailerLines []string // If a move follows any of trailerLines, the first of them is a malformed move.
	bodyLines := nonBlankLines(text[len(header[0])-1:])[1:]
	for i, rawLine := range bodyLines {
		line := normalizePSQLine(rawLine)
		move, isMoveLike := psqMovePattern().FindStringSubmatch(line), psqMoveLikePattern().MatchString(line)
		switch result := psqResultPattern().FindStringSubmatch(line); {
		case result != nil && (trailerLines != nil || i == len(bodyLines)-1 && !isMoveLike):
			game.Rule, game.Err = parseRule(result[2])
			return game.withPSQNames(trailerLines).withPSQResult(result[1])
		case move == nil && !isMoveLike:
			trailerLines = append(trailerLines, strings.TrimSpace(rawLine))
		case move == nil || trailerLines != nil:
			game.Err = malformedMoveError(len(game.Moves), append(trailerLines, line)[0])
			return game
		default:
			game.Moves = append(game.Moves, Move{parseInt(move[1]), parseInt(move[2]), line})
		}
	}
	return game.withPSQNames(trailerLines)
}

// normalizePSQLine returns line in lower case and without white space.
func normalizePSQLine(line string) string {
	return strings.Join(strings.Fields(strings.ToLower(line)), "")
}

// withPSQNames returns g with the names that trailerLines starts with. A trailer of one line is only the error code.
func (g Game) withPSQNames(trailerLines []string) Game {
	for i := range g.PlayerNames {
		if len(trailerLines) > 1 && trailerLines[i] != psqUnknownName {
			g.PlayerNames[i] = trailerLines[i]
		}
	}
	return g
}

// withPSQResult returns g with Gomocup's result. A resultCode of 1 is a win for the side to move after the preset
// opening. The record does not give the length of that opening, so the winning side is known only if the first move
// has a non-zero time, which means that there was no preset opening.
func (g Game) withPSQResult(resultCode string) Game {
	g.Result = map[string]Result{"0": Draw, "1": BlackWins, "2": WhiteWins}[resultCode]
	if g.Result == Draw || g.Result == NoResult || g.Moves == nil {
		return g
	}
	if strings.HasSuffix(g.Moves[0].Text, ",0") {
		g.Result = UnspecifiedPlayerWins
	}
	// An engine that plays on an occupied cell forfeits, and the record ends with that illegal move.
	earlierMoves, lastMove := g.Moves[:len(g.Moves)-1], g.Moves[len(g.Moves)-1]
	if slices.ContainsFunc(earlierMoves, lastMove.hasSameCoordinates) {
		g.Moves = earlierMoves
	}
	return g
}

func (m Move) hasSameCoordinates(other Move) bool {
	return m.Col == other.Col && m.Row == other.Row
}

// PSQ returns the board, the main line, the names, the rule and the result of g as a Piskvork record.
// g must be a game of five in a row with no setup stones, and each name must be one line.
func (g Game) PSQ() string {
	var record strings.Builder
	firstPlayerIndex := 0
	if g.WhiteFirst {
		firstPlayerIndex = 1
	}
	// The time settings 0:0 mean two human players, so Piskvork starts no engine when it opens the record.
	fmt.Fprintf(&record, "Piskvorky %dx%d, 0:0, %d\n", g.Cols, g.Rows, firstPlayerIndex)
	for _, move := range g.Moves {
		// In a Piskvork record, a move time of 0 would mark a preset opening.
		fmt.Fprintf(&record, "%d,%d,1\n", move.Col, move.Row)
	}
	for _, name := range g.PlayerNames {
		if strings.ContainsAny(name, ",;") && strings.IndexAny(name, "+-0123456789") == 0 {
			name = `"` + name + `"` // Without the quotes, the name could be parsed as a move or a result.
		}
		fmt.Fprintln(&record, cmp.Or(name, psqUnknownName))
	}
	resultCode := map[Result]string{Draw: "0", BlackWins: "1", WhiteWins: "2"}[g.Result]
	fmt.Fprintf(&record, "-1\n%s,%s\n", cmp.Or(resultCode, "-1"), g.formatRule())
	return record.String()
}
