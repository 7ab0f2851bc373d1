package tui

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/text"
)

// The analysisPage is the analysis board: the user moves for both sides, while the engine analyzes the position.
type analysisPage struct {
	isDeleteRequested bool // isDeleteRequested is true if the previous key was an x that needs confirmation.
}

// openAnalysis shows the analysis board at path.
func (m *model) openAnalysis(path []game.Cell) {
	if m.send(app.AnalyzePath{Path: path}) {
		m.page = analysisPage{}
	}
}

// closeAnalysis returns to the review, if one is open, and otherwise to the game.
func (m *model) closeAnalysis() {
	if m.send(app.CloseAnalysis{}); m.snapshot.Review.IsOpen {
		m.page = reviewPage{}
		m.syncReviewPage()
	}
}

func (p analysisPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	m.page = analysisPage{}
	board := m.snapshot.Analysis
	switch name := strings.ToLower(k.String()); name {
	case "esc", "w":
		m.closeAnalysis()
	case ",", "backspace", "pgup":
		m.stepAnalysis(-1)
	case ".", "pgdown":
		m.stepAnalysis(1)
	case "home", "<":
		m.stepAnalysis(-len(board.Path))
	case "end", ">":
		m.stepAnalysis(board.Position.Shape().Cells())
	case "tab":
		m.switchVariation()
	case "t":
		if board.Report != nil && len(board.Report.Lines) > 0 {
			p.chooseCell(m, board.Report.Lines[0].Moves[0])
		}
	case "u":
		if m.send(app.PromoteLine{}) {
			m.message = "This is the main line now."
		}
	case "x", "delete":
		p.deleteLine(m)
	case "c":
		m.openIfAvailable(app.SetComment{}, &commentPage{draft: m.snapshot.Tree().Comment(board.Path)})
	case "e":
		m.openIfAvailable(app.SetUpPosition{}, &editorPage{board: board.Position.Board(), turn: board.Position.Turn()})
	case "p":
		m.openIfAvailable(app.PlayFromAnalysis{}, newOpponentSelectionPage(m))
	case "?":
		m.page = &helpPage{previousPage: analysisPage{}, rows: analysisHelpRows()}
	case "q", "s", "y", "#":
		return gamePage{}.handleKey(m, k)
	default:
		m.handleBoardKey(k, p)
	}
	return nil
}

func analysisHelpRows() []helpRow {
	return append(cursorHelpRows("move for either side"), []helpRow{
		{", . or wheel", "one move back, or forward; or click a move in the list"},
		{"Home, End", "go to the start of the game, or to the end of this line"},
		{"Tab", "switch to the next variation"},
		{"t", "play the engine's best move"},
		{"u", "make this line the main line"},
		{"x", "delete this move, and all that follow it"},
		{"c", "write a comment on this move; * marks one in the list"},
		{"e", "edit the position: place and remove marks"},
		{"p", "play on from here against a level"},
		{"#", "show or hide the numbers of the moves"},
		{"s, y", "save the game; copy its main line"},
		{"Esc", "leave the analysis board"},
	}...)
}

// openIfAvailable shows page if command, which that page sends, is available. Otherwise it shows why not.
func (m *model) openIfAvailable(command app.Command, page page) {
	if err := m.snapshot.CheckAvailable(command); err != nil {
		m.message = render.FormatError(err)
	} else {
		m.page = page
	}
}

func (analysisPage) chooseCell(m *model, cell game.Cell) {
	m.cursor = cell
	if _, err := m.snapshot.Analysis.Position.MakeMove(cell); err != nil {
		m.message = render.FormatError(err)
	} else {
		m.send(app.AnalyzePath{Path: append(m.snapshot.Analysis.Path, cell)})
	}
}

// stepAnalysis goes back, or forward along the current line, by up to moveCount moves.
func (m *model) stepAnalysis(moveCount int) {
	m.send(app.AnalyzePath{Path: m.snapshot.Tree().StepPath(m.snapshot.Analysis.Path, moveCount)})
}

// switchVariation goes to the next alternative at the most recent branch point of the current line.
func (m *model) switchVariation() {
	if path, ok := m.snapshot.Tree().FindNextVariation(m.snapshot.Analysis.Path); ok {
		m.send(app.AnalyzePath{Path: path})
		return
	}
	m.message = "No move up to here has a variation. Go back and play another move to start one."
}

// deleteLine asks for confirmation if more would be lost than one move, which is easy to play again.
func (p analysisPage) deleteLine(m *model) {
	tree, path := m.snapshot.Tree(), m.snapshot.Analysis.Path
	deletionLoss := render.FormatDeletionLoss(tree, path)
	switch err := m.snapshot.CheckAvailable(app.DeleteLine{}); {
	case err != nil:
		m.message = render.FormatError(err)
	case len(path) == 0:
		m.message = "Go to the move that you want to delete."
	case p.isDeleteRequested || deletionLoss == "":
		m.send(app.DeleteLine{})
	default:
		m.page = analysisPage{isDeleteRequested: true}
		m.message = "Press x again to delete " + deletionLoss + " for good."
	}
}

// handlePanelClick goes to the move that was clicked in the move list. x and y are relative to the panel.
func (analysisPage) handlePanelClick(m *model, panel terminalSize, x, y int) {
	headerLines, rows := m.layOutAnalysisPanel(panel)
	if y -= len(headerLines); 0 <= y && y < len(rows) {
		if token := findToken(rows[y], x); token != nil {
			m.send(app.AnalyzePath{Path: token.path})
		}
	}
}

func (analysisPage) renderLines(m *model) []string {
	pageContent := m.newAnalysisPageContent()
	pageContent.renderPanel = func(panel terminalSize) []string {
		lines, rows := m.layOutAnalysisPanel(panel)
		for _, row := range rows {
			lines = append(lines, m.renderMoveListRow(row, panel.width))
		}
		return lines
	}
	pageContent.footerKeys = []key.Binding{
		newHelpBinding(", .", "moves"), newHelpBinding("tab", "variation"), newHelpBinding("t", "best"),
		newHelpBinding("c", "comment"),
		newHelpBinding("e", "edit"), newHelpBinding("p", "play"), newHelpBinding("?", "keys"),
		newHelpBinding("esc", "back"),
	}
	return m.renderBoardPage(pageContent)
}

// newAnalysisPageContent returns the board and the status of the analysis position.
func (m *model) newAnalysisPageContent() boardPageContent {
	return m.newBoardPageContent(m.options().NewAnalysisPage(m.snapshot.Analysis), m.cursor)
}

// layOutAnalysisPanel returns the lines above the move list, and the rows of that list.
// The engine's output is dropped from the end if the list would otherwise have fewer than minMoveListHeight rows.
func (m *model) layOutAnalysisPanel(panel terminalSize) (headerLines []string, rows [][]moveListToken) {
	const minMoveListHeight = 3
	s, options := m.snapshot, m.options()
	addParagraph := func(paragraph string) {
		if paragraph != "" {
			headerLines = append(append(headerLines, m.wrapText(paragraph, panel.width)...), "")
		}
	}
	addParagraph(m.message)
	addParagraph(render.FormatError(s.AutosaveErr))
	if report := s.Analysis.Report; report != nil {
		headerLines = append(headerLines, m.wrapText(options.FormatLiveSummary(*report), panel.width)...)
		for _, line := range report.Lines {
			headerLines = append(headerLines,
				m.widthMethod.Truncate(options.FormatEngineLineRow(*report, line), panel.width, "…"))
		}
		headerLines = append(headerLines, "")
	} else if !s.Analysis.IsFinished {
		addParagraph("Analyzing…")
	}
	addParagraph(strings.ReplaceAll(text.Sanitize(s.Tree().Comment(s.Analysis.Path)), "\t", " "))
	if report := s.Analysis.Report; report != nil && len(report.Lines) > 0 {
		addParagraph(options.FormatBestMoveReason(report.Lines[0]))
	}
	headerLines = headerLines[:min(len(headerLines), panel.height-minMoveListHeight)]
	return headerLines, m.layOutMoveList(terminalSize{panel.width, panel.height - len(headerLines)})
}
