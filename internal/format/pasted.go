package format

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// One grammar covers the boards that users paste from source code and terminal output:
//
//   - A row ends at a line break, a slash, a semicolon, or the end of an inner list.
//     A horizontal separator line between two rows is ignored.
//   - Within a row, cells are separated by commas or vertical bars, otherwise by spaces, otherwise by nothing.
//     Brackets and quotes are ignored.
//   - A cell is X, O, or empty. An empty cell is a blank, a placeholder such as "." or "None", or its own cell number.

// ErrOneRow is returned for text that could be a single row of a board, but is not a complete board.
var ErrOneRow = errors.New("put / between the rows")

var (
	stringOrNullPattern     = LazyRegexp(`"[^"]*"|'[^']*'|\b(none|null|nil|empty)\b`)
	rowEndPattern           = LazyRegexp(`[\])}]\s*,?\s*[\[({]|[\n/;]`)
	separatorLinePattern    = LazyRegexp(`^[-_=+|\s─-╿]*(--|__|==|[+─-╿])[-_=+|\s─-╿]*$`)
	borderedRowPattern      = LazyRegexp(`^\s*\|(.*\|.*\|.*)\|\s*$`)
	screenReaderCellPattern = LazyRegexp(`\b([1-9]) is ([xo])\b`)

	characterNormalizer = strings.NewReplacer("│", "|", "\r", "\n", "\ufeff", "")
	delimiterNormalizer = strings.NewReplacer(
		"[", "", "]", "", "(", "", ")", "", "{", "", "}", "", `"`, "", "'", "", "|", ",")
)

// NormalizePastedBoard converts a pasted board to slash-separated rows of X, O and dots.
// It does not check the number or the length of the rows.
func NormalizePastedBoard(text string) (string, error) {
	text = characterNormalizer.Replace(strings.ToLower(text))
	if strings.HasPrefix(strings.TrimSpace(text), "row 1:") {
		return parseScreenReaderBoard(text)
	}
	text = stringOrNullPattern().ReplaceAllStringFunc(text, func(literal string) string {
		if isNull := literal[0] != '"' && literal[0] != '\''; isNull || len(literal) == len(`""`) {
			return "."
		}
		return strings.ReplaceAll(literal, " ", ".") // A space inside quotes is an empty cell.
	})
	var board strings.Builder
	cellNumber := 0
	for i, row := range stripBorders(splitRows(text)) {
		if i > 0 {
			board.WriteByte('/')
		}
		cells, err := splitCells(row)
		if err != nil {
			return "", err
		}
		for _, cell := range cells {
			cellNumber++
			mark, err := parsePastedCell(cell, cellNumber)
			if err != nil {
				return "", err
			}
			board.WriteByte(mark)
		}
	}
	return board.String(), nil
}

// splitRows splits text into rows, and drops blank lines and horizontal separator lines.
func splitRows(text string) []string {
	hasVerticalBars := strings.Contains(text, "|")
	return slices.DeleteFunc(rowEndPattern().Split(text, -1), func(row string) bool {
		hasEmptyCells := strings.Contains(row, ",,")
		isBlank := strings.Trim(row, " \t[](){},") == "" && !hasEmptyCells
		return isBlank || hasVerticalBars && separatorLinePattern().MatchString(row)
	})
}

// stripBorders removes the vertical bars at both ends of each row, if every row has them. If the board is square with
// those bars counted as cell separators, as in five rows like " |X|O| | ", they are not borders and are kept.
func stripBorders(rows []string) []string {
	strippedRows := make([]string, len(rows))
	for i, row := range rows {
		match := borderedRowPattern().FindStringSubmatch(row)
		isAlreadySquare := strings.Count(row, "|")+1 == len(rows)
		if match == nil || isAlreadySquare {
			return rows
		}
		strippedRows[i] = match[1]
	}
	return strippedRows
}

// splitCells returns the text of each cell in row. All fields of the row must contain the same number of cells.
func splitCells(row string) (cells []string, err error) {
	row = strings.TrimSpace(row)
	if strings.ContainsAny(row, `[](){}"'`) {
		row = strings.TrimSuffix(row, ",") // A row from source code may have a trailing comma.
	}
	row = delimiterNormalizer.Replace(row)
	fields := strings.Fields(row)
	if strings.Contains(row, ",") {
		fields = strings.Split(row, ",")
	}
	cellsPerField := 0
	for i, field := range fields {
		field = strings.TrimSpace(field)
		fieldCells := []string{field}
		// A field may hold several cells without separators, as in "x.o".
		if len(field) > 1 && strings.Trim(field, "xo.-_b") == "" {
			fieldCells = strings.Split(field, "")
		}
		if i > 0 && len(fieldCells) != cellsPerField {
			return nil, fmt.Errorf("can't split %.30q into cells: its separators are inconsistent",
				strings.TrimSpace(row))
		}
		cells, cellsPerField = append(cells, fieldCells...), len(fieldCells)
	}
	return cells, nil
}

// parsePastedCell returns 'X', 'O' or '.' for the text of the cell with the 1-based cellNumber.
func parsePastedCell(text string, cellNumber int) (byte, error) {
	switch text {
	case "x":
		return 'X', nil
	case "o":
		return 'O', nil
	case "", ".", "-", "_", "·", "b", strconv.Itoa(cellNumber):
		return '.', nil
	}
	if _, err := strconv.Atoi(text); err == nil {
		return 0, fmt.Errorf("numbers such as %.20s are ambiguous, since programs differ on which is X, O or empty: "+
			"use X, O and . for an empty cell", text)
	}
	return 0, fmt.Errorf("%.20q is not a cell: use X, O and . for an empty one", text)
}

// parseScreenReaderBoard parses a 3x3 board printed in the style "words": "Row 1: 1 is X, 2 and 3 are free."
func parseScreenReaderBoard(text string) (string, error) {
	if rowCount := strings.Count(text, "row "); rowCount == 1 {
		return "", ErrOneRow
	} else if rowCount != 3 || !strings.Contains(text, "row 2: 4 ") {
		return "", fmt.Errorf("only a 3x3 board can be given in words, not %d rows", rowCount)
	}
	cells := []byte(".........")
	for _, match := range screenReaderCellPattern().FindAllStringSubmatch(text, -1) {
		cells[parseInt(match[1])-1] = match[2][0]
	}
	return string(cells), nil
}
