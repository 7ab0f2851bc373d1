package tui

import (
	"fmt"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
)

// A moveListToken is one move of the move list, such as "(4.i9*", in which * means that it has a comment.
type moveListToken struct {
	text      string
	path      []game.Cell // path leads from the start of the game to this move, inclusive.
	isMain    bool
	isCurrent bool
}

// appendLineTokens appends line, whose first move follows prefix. A variation goes after the move that it replaces.
func (m *model) appendLineTokens(tokens []moveListToken, line gametree.Line, prefix []game.Cell,
	isMain bool) []moveListToken {
	path, options := slices.Concat(prefix, line.Moves), m.options()
	for ply := line.Ply; ply < len(path); ply++ {
		token := moveListToken{
			text: fmt.Sprint(ply+1, ".", options.FormatCell(path[ply])), path: path[:ply+1], isMain: isMain,
			isCurrent: slices.Equal(path[:ply+1], m.snapshot.Analysis.Path),
		}
		if line.Comments[ply+1] != "" {
			token.text += "*"
		}
		if token.isCurrent {
			token.text = "[" + token.text + "]"
		}
		tokens = m.appendVariationTokens(append(tokens, token), line, path[:ply])
	}
	return m.appendVariationTokens(tokens, line, path) // These variations continue a game that has a declared result.
}

// appendVariationTokens appends, each in parentheses, the variations of line that branch after prefix.
func (m *model) appendVariationTokens(tokens []moveListToken, line gametree.Line, prefix []game.Cell) []moveListToken {
	for _, variation := range line.Variations {
		if firstIndex := len(tokens); variation.Ply == len(prefix) {
			tokens = m.appendLineTokens(tokens, variation, prefix, false)
			tokens[firstIndex].text = "(" + tokens[firstIndex].text
			tokens[len(tokens)-1].text += ")"
		}
	}
	return tokens
}

// layOutMoveList wraps the game's moves into rows that fit areaSize, and scrolls to the current move.
func (m *model) layOutMoveList(areaSize terminalSize) [][]moveListToken {
	var rows [][]moveListToken
	currentRow, rowWidth := 0, areaSize.width
	for _, token := range m.appendLineTokens(nil, m.snapshot.Tree().Line(), nil, true) {
		if rowWidth += 1 + len(token.text); rowWidth > areaSize.width {
			rows, rowWidth = append(rows, nil), len(token.text)
		}
		if rows[len(rows)-1] = append(rows[len(rows)-1], token); token.isCurrent {
			currentRow = len(rows) - 1
		}
	}
	firstRow := max(0, min(currentRow-areaSize.height/2, len(rows)-areaSize.height))
	return rows[firstRow:min(len(rows), firstRow+areaSize.height)]
}

func (m *model) renderMoveListRow(row []moveListToken, width int) (line string) {
	for i, token := range row {
		style := faintStyle
		switch {
		case token.isCurrent:
			style = cursorStyle
		case token.isMain:
			style = boldStyle
		}
		line += repeatSpaces(min(i, 1)) + style.Styled(token.text)
	}
	return m.widthMethod.Truncate(line, width, "")
}

// findToken returns the token of row at column x, or nil.
func findToken(row []moveListToken, x int) *moveListToken {
	for i, token := range row {
		if 0 <= x && x < len(token.text) {
			return &row[i]
		}
		x -= len(token.text) + 1
	}
	return nil
}
