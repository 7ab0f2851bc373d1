package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/grading"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/text"
)

const detailHeader = "shortest lost game, or fault"

// A column is one column of a table of grades.
type column struct {
	header     string
	formatCell func(grading.Grade) string
	isText     bool // isText makes a text table align the column left, and CSV escape it.
	isOptional bool // isOptional makes a text table omit the column if all its cells are empty.
}

func formatName(g grading.Grade) string         { return g.Name }
func formatStudentID(g grading.Grade) string    { return g.StudentID }
func formatEntry(g grading.Grade) string        { return g.Entry }
func formatVerdict(g grading.Grade) string      { return string(g.Verdict()) }
func formatGradePercent(g grading.Grade) string { return formatOptionalDecimal(g.GradePercent()) }
func formatGradeAsX(g grading.Grade) string     { return formatOptionalDecimal(g.SideGradePercent(game.X)) }
func formatGradeAsO(g grading.Grade) string     { return formatOptionalDecimal(g.SideGradePercent(game.O)) }

// newFinishedCheckFormatter returns a cell formatter that yields "" for a game, and for a check that did not finish.
func newFinishedCheckFormatter(formatCell func(grading.Grade) string) func(grading.Grade) string {
	return func(g grading.Grade) string {
		if g.Err != nil || g.Game != nil {
			return ""
		}
		return formatCell(g)
	}
}

// newGradeRangeFormatter returns a cell formatter that yields "" for a grade that is exact and not estimated.
func newGradeRangeFormatter(formatCell func(botcheck.GradeRange) string) func(grading.Grade) string {
	return func(g grading.Grade) string {
		if g.GradeRange == nil {
			return ""
		}
		return formatCell(*g.GradeRange)
	}
}

func formatGradeLowerBound(r botcheck.GradeRange) string { return formatDecimal(r.Low) }
func formatGradeUpperBound(r botcheck.GradeRange) string { return formatDecimal(r.High) }

func formatMinQueryCount(g grading.Grade) string { return strconv.Itoa(g.MinTries) }
func formatScore(g grading.Grade) string         { return formatOptionalDecimal(g.RoundedScore()) }
func formatWinRate(g grading.Grade) string       { return fmt.Sprint(g.WinRate.Percent(), "%") }
func formatBlockRate(g grading.Grade) string     { return fmt.Sprint(g.BlockRate.Percent(), "%") }

// FormatClassTable returns text tables of the bots, of the games and of the ungraded submissions.
func FormatClassTable(grades []grading.Grade) string {
	isUngraded := func(g grading.Grade) bool { return g.Verdict() == botcheck.VerdictUngraded }
	gradedRows := slices.DeleteFunc(slices.Clone(grades), isUngraded)
	ungradedRows := slices.DeleteFunc(slices.Clone(grades), func(g grading.Grade) bool { return !isUngraded(g) })
	isGame := func(g grading.Grade) bool { return g.Game != nil }
	gameRows := slices.DeleteFunc(slices.Clone(gradedRows), func(g grading.Grade) bool { return !isGame(g) })
	gradedRows = slices.DeleteFunc(gradedRows, isGame)
	nameColumn := column{header: "bot", formatCell: formatName, isText: true}
	idColumn := column{header: "ID", formatCell: formatStudentID, isText: true, isOptional: true}
	entryColumn := column{header: "entry", formatCell: formatEntry, isText: true, isOptional: true}
	var sections []string
	if len(gradedRows) > 0 {
		sections = append(sections, formatTable(gradedRows, nameColumn, idColumn,
			column{header: "verdict", formatCell: formatVerdict, isText: true},
			column{header: "mark", formatCell: formatGradePercent},
			column{header: "sample range", formatCell: newGradeRangeFormatter(formatGradeRange), isOptional: true},
			column{header: "as X", formatCell: formatGradeAsX, isOptional: true},
			column{header: "as O", formatCell: formatGradeAsO, isOptional: true},
			column{header: "wins taken", formatCell: newFinishedCheckFormatter(formatWinRate)},
			column{header: "blocks made", formatCell: newFinishedCheckFormatter(formatBlockRate)},
			entryColumn,
			column{header: detailHeader, formatCell: formatDetail, isText: true}))
	}
	if len(gameRows) > 0 {
		sections = append(sections, formatTable(gameRows,
			column{header: "game", formatCell: formatName, isText: true}, idColumn,
			column{header: "verdict", formatCell: formatVerdict, isText: true},
			column{header: "mark", formatCell: formatGradePercent},
			column{header: "extra credit", formatCell: formatExtraCredit},
			entryColumn,
			column{header: "failed criteria, and their input", formatCell: formatDetail, isText: true}))
	}
	if len(ungradedRows) > 0 {
		sections = append(sections, "These have no mark, because the cause is not known to be the student's:\n"+
			formatTable(ungradedRows, nameColumn, idColumn,
				column{header: "verdict", formatCell: formatVerdict, isText: true}, entryColumn,
				column{header: "cause", formatCell: formatDetail, isText: true}))
	}
	return strings.Join(sections, "\n")
}

func formatTable(grades []grading.Grade, columns ...column) string {
	columns = slices.DeleteFunc(columns, func(c column) bool {
		return c.isOptional && !slices.ContainsFunc(grades, func(g grading.Grade) bool { return c.formatCell(g) != "" })
	})
	var leftAlignedColumns []int
	for i, c := range columns {
		if c.isText {
			leftAlignedColumns = append(leftAlignedColumns, i)
		}
	}
	return render.FormatTable(formatRows(grades, columns), leftAlignedColumns...)
}

// formatRows returns the header row and a row for each grade.
func formatRows(grades []grading.Grade, columns []column) [][]string {
	rows := make([][]string, 1+len(grades))
	for _, c := range columns {
		rows[0] = append(rows[0], c.header)
		for i, grade := range grades {
			rows[1+i] = append(rows[1+i], c.formatCell(grade))
		}
	}
	return rows
}

// FormatClassCSV returns a CSV row for each grade. New columns go last, so that spreadsheets keep their references.
func FormatClassCSV(grades []grading.Grade) string {
	columns := []column{
		{header: "bot", formatCell: formatName, isText: true},
		{header: "verdict", formatCell: formatVerdict},
		{header: "score", formatCell: newFinishedCheckFormatter(formatScore)},
		{header: "wins taken", formatCell: newFinishedCheckFormatter(formatWinRate)},
		{header: "blocks made", formatCell: newFinishedCheckFormatter(formatBlockRate)},
		{header: detailHeader, formatCell: formatDetail, isText: true},
		{header: "mark", formatCell: formatGradePercent},
		{header: "tries", formatCell: newFinishedCheckFormatter(formatMinQueryCount)},
		{header: "student", formatCell: func(g grading.Grade) string { return g.Student }, isText: true},
		// A student ID must equal the gradebook's for a lookup, so it gets no apostrophe for resembling a number.
		{header: "studentId", formatCell: func(g grading.Grade) string { return escapeFormulas(g.StudentID) }},
		{header: "kind", formatCell: func(g grading.Grade) string { return string(g.Kind) }},
		{header: "entry", formatCell: formatEntry, isText: true},
		{header: "markAsX", formatCell: formatGradeAsX},
		{header: "markAsO", formatCell: formatGradeAsO},
		{header: "sample", formatCell: func(g grading.Grade) string { return strconv.FormatBool(g.GradeRange != nil) }},
		{header: "markLow", formatCell: newGradeRangeFormatter(formatGradeLowerBound)},
		{header: "markHigh", formatCell: newGradeRangeFormatter(formatGradeUpperBound)},
	}
	columns = append(columns, listCriterionColumns(grades)...)
	rows := formatRows(grades, columns)
	for _, row := range rows[1:] {
		for i, c := range columns {
			if c.isText {
				row[i] = escapeCell(row[i])
			}
		}
	}
	return encodeCSV(rows)
}

// formatDetail returns the one-line evidence for a verdict.
func formatDetail(grade grading.Grade) string {
	var parts []string
	switch verdict := grade.Verdict(); {
	case verdict == botcheck.VerdictInterrupted:
		return ""
	case grade.Err != nil:
		return DescribeError(grade.Result).Error()
	case grade.Game != nil:
		return formatGameDetail(grade.Game)
	case verdict == botcheck.VerdictBeatable:
		loss := fmt.Sprintf("as %v: %s", grade.Loss.Side, strings.Trim(fmt.Sprint(grade.Loss.Moves()), "[]"))
		if side := grade.UnbeatenSide(); side != nil {
			loss += fmt.Sprintf(" (none found as %v)", side.Side)
		}
		parts = append(parts, loss)
	case grade.HasInsufficientSamples():
		parts = append(parts,
			"none found, but in few tries: some positions were asked only "+text.FormatCount(grade.MinTries, "time"))
	case grade.IsNondeterministic:
		parts = append(parts, fmt.Sprintf("none in a sample of %d tries: it chooses at random", grade.MinTries))
	}
	if side := grade.IntendedSide(); side != nil {
		parts = append(parts, fmt.Sprintf("It seems written for %v only: see --as %[1]v", side.Side))
	}
	return strings.Join(parts, ". ")
}
