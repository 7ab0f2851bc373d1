package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
)

// noReviewIndex means that the review page will start at the decisive move, once the review is done.
const noReviewIndex = -1

// The reviewPage steps through the moves of the client's review.
type reviewPage struct{}

func (m *model) startReview() {
	m.openReview(app.StartReview{}, noReviewIndex)
}

// openReview sends command, which opens a review, and shows that review at the move with reviewIndex.
func (m *model) openReview(command app.Command, reviewIndex int) {
	switch {
	case !m.send(command):
	case len(m.snapshot.Moves()) == 0:
		m.send(app.CloseReview{})
		m.message = render.FormatReviewSummary(nil)
	default:
		m.page, m.reviewIndex = reviewPage{}, reviewIndex
		m.syncReviewPage()
	}
}

// returnToReview leaves the variation, and reopens the review that it started from with command.
func (m *model) returnToReview(command app.Command) {
	if m.send(app.LeaveVariation{}) {
		m.openReview(command, m.variationOriginIndex)
	}
}

// syncReviewPage follows the state of the client's review and retry.
func (m *model) syncReviewPage() {
	review, exercise := m.snapshot.Review, m.snapshot.Retry.Exercise
	switch isOnRetryPage := m.page == (retryPage{}); {
	case !review.IsOpen:
		m.page = gamePage{}
	case exercise != nil && (!isOnRetryPage || m.reviewIndex != exercise.MoveNumber()-1):
		m.page, m.reviewIndex, m.cursor = retryPage{}, exercise.MoveNumber()-1, exercise.OriginalMove().Cell
	case exercise == nil && isOnRetryPage:
		m.page = reviewPage{}
	case review.IsDone && m.reviewIndex == noReviewIndex:
		m.reviewIndex = review.Moves.InitialMoveIndex()
	}
}

// shownReviewIndex is the index of the move on the review page. Until the review is done, that starts as the last move.
func (m *model) shownReviewIndex() int {
	if m.reviewIndex == noReviewIndex {
		return m.snapshot.Review.Game.Ply() - 1
	}
	return m.reviewIndex
}

// shownReviewMoves returns the moves up to and including the one on the review page.
func (m *model) shownReviewMoves() []game.Cell {
	return m.snapshot.Review.Game.Moves()[:m.shownReviewIndex()+1]
}

func (m *model) stepReview(moveCount int) {
	m.reviewIndex = max(0, min(m.shownReviewIndex()+moveCount, m.snapshot.Review.Game.Ply()-1))
}

func (reviewPage) handleKey(m *model, k tea.KeyPressMsg) tea.Cmd {
	review := m.snapshot.Review.Moves
	rowDelta, colDelta := arrowDirection(k)
	switch name := strings.ToLower(k.String()); {
	case name == "esc" || name == "e" || isEnter(k):
		m.send(app.CloseReview{})
	case name == "q" || name == "n" || name == "s":
		m.send(app.CloseReview{})
		return gamePage{}.handleKey(m, k)
	case name == "#":
		return gamePage{}.handleKey(m, k)
	case name == "w":
		m.analyzeFromReview(m.shownReviewMoves())
	case colDelta != 0:
		m.stepReview(colDelta)
	case !m.snapshot.Review.IsDone:
	case name == "a":
		m.send(app.StartRetry{MoveNumber: m.reviewIndex + 1})
	case name == "b" && review[m.reviewIndex].IsBad():
		m.page = &variationPage{variation: review[m.reviewIndex].AlternativeVariation}
	case name == "p" && len(review[m.reviewIndex].Refutation.Moves) > 0:
		m.page = &variationPage{variation: review[m.reviewIndex].Refutation}
	case rowDelta != 0:
		m.reviewIndex = review.FindNotableMove(m.reviewIndex, rowDelta)
	}
	return nil
}

// analyzeFromReview opens the analysis board, and cancels a retry that is still waiting for the review.
func (m *model) analyzeFromReview(path []game.Cell) {
	m.send(app.CloseRetry{})
	m.openAnalysis(path)
}

// chooseCell goes to the move on an occupied cell. It plays any other cell on the analysis board, in the position that
// the review page shows.
func (reviewPage) chooseCell(m *model, cell game.Cell) {
	path := m.shownReviewMoves()
	if index := slices.Index(path, cell); index >= 0 {
		m.reviewIndex = index
		return
	}
	m.analyzeFromReview(m.options().NewReviewPage(m.snapshot.Review, m.shownReviewIndex()).MovesOnBoard())
	if m.page == (analysisPage{}) {
		analysisPage{}.chooseCell(m, cell)
	}
}

func (reviewPage) renderLines(m *model) []string {
	return m.renderBoardPage(m.newReviewPageContent())
}

func (m *model) newReviewPageContent() boardPageContent {
	keys := []key.Binding{
		newHelpBinding("←→", "moves"), newHelpBinding("↑↓", "mistakes"), newHelpBinding("w", "analyze"),
		newHelpBinding("n", "new"),
		newHelpBinding("esc", "back"), newHelpBinding("q", "quit"),
	}
	review, options := m.snapshot.Review, m.options()
	page := options.NewReviewPage(review, m.shownReviewIndex())
	if !review.IsDone {
		return m.newBoardPageContent(page, game.NoCell, slices.Delete(keys, 1, 2)...)
	}
	if review.Moves[m.reviewIndex].IsBad() {
		// The footer drops the quit key, for which there is no room in 80 columns.
		keys = slices.Replace(keys[:len(keys)-1], 3, 4,
			newHelpBinding("a", "retry"), newHelpBinding("b", "better"), newHelpBinding("p", "why not"))
	}
	pageContent := m.newBoardPageContent(page, game.NoCell, keys...)
	options.Color = true // The graph needs Color. Bubble Tea removes the colors if the terminal has none.
	pageContent.renderGraph = func(width int) []string {
		return options.FormatEvalGraph(review.Moves, width, m.reviewIndex)
	}
	return pageContent
}
