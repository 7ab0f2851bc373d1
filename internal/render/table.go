package render

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/internal/text"
)

// FormatTable aligns rows in columns. Cells are sanitized, and line feeds and tabs become spaces, so that each row
// takes one line. Columns are right-aligned, except those whose indexes are in leftAlignedColumns.
func FormatTable(rows [][]string, leftAlignedColumns ...int) string {
	whitespaceReplacer := strings.NewReplacer("\n", " ", "\t", " ")
	columnWidths, sanitizedRows := make([]int, len(rows[0])), make([][]string, len(rows))
	for y, row := range rows {
		for x, cell := range row {
			sanitizedRows[y] = append(sanitizedRows[y], whitespaceReplacer.Replace(text.Sanitize(cell)))
			columnWidths[x] = max(columnWidths[x], ansi.StringWidth(sanitizedRows[y][x]))
		}
	}
	var table strings.Builder
	for _, row := range sanitizedRows {
		for x, cell := range row {
			if slices.Contains(leftAlignedColumns, x) {
				row[x] = PadRight(cell, columnWidths[x], ansi.GraphemeWidth)
			} else {
				row[x] = strings.Repeat(" ", columnWidths[x]-ansi.StringWidth(cell)) + cell
			}
		}
		table.WriteString(strings.TrimRight(strings.Join(row, "   "), " ") + "\n")
	}
	return table.String()
}

// PadRight appends spaces to s until it is width terminal columns wide, as measured by widthMethod.
func PadRight(s string, width int, widthMethod ansi.Method) string {
	return s + strings.Repeat(" ", max(0, width-widthMethod.StringWidth(s)))
}

// PadCenter adds spaces on both sides of s until it is width terminal columns wide, as measured by widthMethod.
func PadCenter(s string, width int, widthMethod ansi.Method) string {
	padding := max(0, width-widthMethod.StringWidth(s))
	return strings.Repeat(" ", padding/2) + s + strings.Repeat(" ", padding-padding/2)
}
