package report

import (
	"encoding/csv"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/tictactoe/internal/text"
)

// encodeCSV encodes rows, with a byte-order mark if they hold non-ASCII text: without one, Excel reads Zoë as ZoÃ«.
func encodeCSV(rows [][]string) string {
	var builder strings.Builder
	_ = csv.NewWriter(&builder).WriteAll(rows) // Writes to a strings.Builder cannot fail.
	if utf8.RuneCountInString(builder.String()) < builder.Len() {
		return "\ufeff" + builder.String()
	}
	return builder.String()
}

// escapeFormulas inserts an apostrophe wherever a spreadsheet could find the start of a formula: at the start of the
// cell, and after a semicolon, tab or line feed. A spreadsheet whose list separator is not a comma splits the cell at
// those characters, despite CSV quoting.
func escapeFormulas(cell string) string {
	cell = text.Sanitize(cell)
	var builder strings.Builder
	for isFieldStart := true; cell != ""; cell = cell[1:] {
		if isFieldStart && startsWithFormula(cell) {
			builder.WriteByte('\'')
		}
		builder.WriteByte(cell[0])
		isFieldStart = strings.IndexByte(";\t\n", cell[0]) >= 0
	}
	return builder.String()
}

func startsWithFormula(field string) bool {
	field = strings.TrimLeftFunc(field, func(r rune) bool { return unicode.IsSpace(r) || r == '"' })
	return field != "" && strings.ContainsAny(field[:1], "=+-@")
}

// escapeCell is escapeFormulas, and also prefixes an apostrophe to text that could be parsed as a number or a date.
func escapeCell(cell string) string {
	escapedCell := escapeFormulas(cell)
	_, parseErr := strconv.ParseFloat(cell, 64)
	resemblesDate := strings.TrimSpace(cell) != "" && !strings.ContainsFunc(cell, unicode.IsLetter)
	if (resemblesDate || parseErr == nil) && !startsWithFormula(cell) {
		return "'" + escapedCell
	}
	return escapedCell
}

func formatIntegers(values ...int) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = strconv.Itoa(value)
	}
	return cells
}

func formatDecimal(value float64) string {
	return strconv.FormatFloat(value, 'f', 1, 64)
}

// formatOptionalDecimal formats a number as a decimal, and returns "" for nil.
func formatOptionalDecimal(value *float64) string {
	if value == nil {
		return ""
	}
	return formatDecimal(*value)
}
