package storage

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/internal/version"
)

// A FileFormat is a format that a game can be written in.
type FileFormat string

// The values of export --format. JSON is the save format.
const (
	SGF      FileFormat = "sgf"
	PSQ      FileFormat = "psq"
	MoveList FileFormat = "moves"
	JSON     FileFormat = "json"
)

// FileFormats lists the values of export --format.
func FileFormats() []FileFormat {
	return []FileFormat{SGF, PSQ, MoveList, JSON}
}

// formatForPath returns the format that the extension of path selects.
func formatForPath(path string) FileFormat {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".sgf":
		return SGF
	case ".psq":
		return PSQ
	case ".txt":
		return MoveList
	}
	return JSON
}

// HoldsAnnotations reports whether the format can hold variations and comments.
func (f FileFormat) HoldsAnnotations() bool {
	return f == SGF || f == JSON
}

// A LossError means that a format can't hold a game.
type LossError struct {
	Format FileFormat
	Losses []string // Losses names each part of the game that would be lost, as in "the setup".
	// IsMainLineWritable means that only variations and comments would be lost.
	IsMainLineWritable bool
}

func (e *LossError) Error() string {
	return fmt.Sprintf("the format %s would lose %s. SGF (.sgf) and JSON hold the whole game",
		e.Format, text.JoinList(e.Losses, "and"))
}

// checkRepresentable returns a [*LossError] if the format cannot represent the moves, comments or win rule of tree. It
// ignores the player names and the date, and also the board size, which flags supply for a move list.
func (f FileFormat) checkRepresentable(tree gametree.Tree) error {
	if f.HoldsAnnotations() {
		return nil
	}
	var unsupportedParts []string
	if shape := tree.Start().Shape(); f == PSQ && shape.Connect != 5 {
		unsupportedParts = append(unsupportedParts, "the rule of "+shape.Goal())
	}
	if tree.HasSetup() {
		unsupportedParts = append(unsupportedParts, "the setup")
	} else if f == MoveList && tree.Start().Turn() == game.O {
		unsupportedParts = append(unsupportedParts, "the fact that O moved first")
	}
	isMainLineWritable, line := unsupportedParts == nil, tree.Line()
	if len(line.Variations) > 0 {
		unsupportedParts = append(unsupportedParts, "the variations")
	}
	if len(line.Comments) > 0 {
		unsupportedParts = append(unsupportedParts, "the comments")
	}
	if unsupportedParts == nil {
		return nil
	}
	return &LossError{f, unsupportedParts, isMainLineWritable}
}

// Export returns tree in fileFormat, with its undone moves. s is the session that the game comes from, or nil.
// It gives the settings for JSON, and the players' names for another format if tree has none.
func Export(fileFormat FileFormat, tree gametree.Tree, s *session.Session) ([]byte, error) {
	if fileFormat == JSON {
		return exportJSON(tree, s)
	}
	if s != nil && s.IsPractice() {
		return nil, errors.New("the practice board has no turns, so only JSON can hold it")
	}
	if err := fileFormat.checkRepresentable(tree); err != nil {
		return nil, err
	}
	if header := tree.Header(); s != nil && header.PlayerNames == [2]string{} {
		header.PlayerNames = getPlayerNames(*s)
		tree = tree.WithHeader(header)
	}
	switch fileFormat {
	case SGF:
		return []byte(exportGame(tree).SGF("tictactoe:" + version.Release)), nil
	case PSQ:
		return []byte(exportGame(tree).PSQ()), nil
	default:
		moveList, err := FormatMoveList(tree)
		return []byte(moveList + formatResults[tree.Header().DeclaredResult].MoveListSuffix() + "\n"), err
	}
}

// exportJSON returns tree in the save format, with the settings of s, or as a game between two people if s is nil.
func exportJSON(tree gametree.Tree, s *session.Session) ([]byte, error) {
	if s == nil {
		settings := newTwoPlayerSettings(tree.Start().Shape())
		settings.Clock, settings.Swap2 = tree.Header().Clock.Control, tree.Header().Swap2.IsEnabled()
		newSession, err := session.FromTree(settings, tree)
		if err != nil {
			return nil, err
		}
		s = &newSession
	}
	data := s.SaveData()
	if !s.IsPractice() {
		data.MainLine, data.Header, data.Termination = tree.Line(), tree.Header(), tree.Termination()
	}
	return encodeSaveData(data), nil
}

// getPlayerNames returns a name for X and one for O, from the opponent of s.
func getPlayerNames(s session.Session) [2]string {
	settings := s.Settings()
	userName, opponentName := "Human", string(settings.Opponent)
	switch {
	case settings.Opponent == session.Human:
		if s.PlayerOneSide() == game.O {
			return [2]string{"Player 2", "Player 1"}
		}
		return [2]string{"Player 1", "Player 2"}
	case settings.Opponent == session.Guest:
		userName, opponentName = "Host", "Guest"
	case !settings.IsOpponentBot():
		opponentName = fmt.Sprintf("tictactoe level %d", s.ComputerLevel().Number())
	}
	if s.OpponentSide() == game.X {
		return [2]string{opponentName, userName}
	}
	return [2]string{userName, opponentName}
}

// exportGame converts tree to plain coordinates, with its text made safe to print.
func exportGame(tree gametree.Tree) format.Game {
	start, header := tree.Start(), tree.Header()
	shape, setup := start.Shape(), newSavedSetup(start.Board())
	exportedGame := format.Game{
		Cols: shape.Cols, Rows: shape.Rows, Connect: shape.Connect, Rule: format.FiveOrMore,
		BlackStones: exportCells(shape, setup.X...), WhiteStones: exportCells(shape, setup.O...),
		WhiteFirst: start.Turn() == game.O, Moves: exportCells(shape, tree.MainLine()...), Root: exportNode(tree, nil),
		PlayerNames: [2]string{sanitizeName(header.PlayerNames[0]), sanitizeName(header.PlayerNames[1])},
		Result:      formatResults[tree.Result()], Date: header.Date,
		WinCause: formatWinCauses[header.Termination], OpeningName: formatOpeningName(header.Swap2),
		InitialTime: header.Clock.Control.Initial, Increment: header.Clock.Control.Increment,
	}
	if shape.Exact {
		exportedGame.Rule = format.ExactlyFive
	}
	return exportedGame
}

// exportNode returns the node of tree at path, with all lines after it. The caller sets its move.
func exportNode(tree gametree.Tree, path []game.Cell) *format.Node {
	node := &format.Node{Comment: text.Sanitize(tree.Comment(path))}
	node.IsFinal = tree.IsDeclaredEnd(len(path)) && tree.IsOnMainLine(path)
	for _, move := range tree.NextMoves(path) {
		child := exportNode(tree, append(path, move))
		child.Move = exportCells(tree.Start().Shape(), move)[0]
		node.Children = append(node.Children, child)
	}
	return node
}

// swap2OpeningName begins the name of a swap2 opening, which goes on with its choices: "swap2, place, take o".
const swap2OpeningName = "swap2"

func formatOpeningName(opening swap2.Opening) string {
	if !opening.IsEnabled() {
		return ""
	}
	name := swap2OpeningName
	for _, choice := range opening.Choices() {
		name += ", " + string(choice)
	}
	return name
}

func exportCells(shape game.Shape, cells ...game.Cell) (points []format.Move) {
	for _, cell := range cells {
		row, col := shape.Locate(cell)
		points = append(points, format.Move{Col: col + 1, Row: row + 1})
	}
	return points
}

// containsSingleGame reports whether data is a saved game, even a corrupt one, or else is one game in the format that
// the extension of path selects. Only such a file may be replaced.
func containsSingleGame(path string, data []byte) bool {
	if hasHeader(data) {
		return true
	}
	record, err := decodeRecord(data)
	if err != nil || formatForPath(path) == JSON {
		return false
	}
	// A move list specifies no board, so it is parsed on the largest one with the longest winning line, which accepts
	// the most lists.
	_, _, err = game.Shape{Cols: game.MaxSide, Rows: game.MaxSide, Connect: game.MaxSide}.ParseGame(record, 0)
	return err == nil
}
