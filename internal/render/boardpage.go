package render

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
)

// A BoardPage is a board and its text, as both the full screen and the browser show them.
type BoardPage struct {
	BoardView
	Moves      []game.Cell // Moves are the moves that led to the board, which give the move numbers.
	Status     string
	Paragraphs []string // Paragraphs has the most important text first. Any of them may be empty.
}

// MovesOnBoard returns Moves, without the last one if the board shows the position before it.
func (p BoardPage) MovesOnBoard() []game.Cell {
	if lastIndex := len(p.Moves) - 1; lastIndex >= 0 && p.Board.At(p.Moves[lastIndex]) == game.Empty {
		return p.Moves[:lastIndex]
	}
	return p.Moves
}

// VariationMessage is shown while a variation is being played.
const VariationMessage = "You are playing a variation, which doesn't count."

// FormatShape names the size and the rule of shape, as in "15x15, 5 in a row".
func FormatShape(shape game.Shape) string {
	return shape.Size() + ", " + shape.Goal()
}

// FormatDeletionLoss counts the moves that deleting the last move of path removes from tree, as in "3 moves". It
// returns "" for one move without a comment, which needs no confirmation because it is easy to play again.
func FormatDeletionLoss(tree gametree.Tree, path []game.Cell) string {
	moveCount := 1 + tree.CountMovesAfter(path)
	if moveCount == 1 && tree.Comment(path) == "" {
		return ""
	}
	return text.FormatCount(moveCount, "move")
}

// UsesGomokuLayout reports whether a graphical board of shape is drawn as in five in a row, with row 1 at the bottom.
func UsesGomokuLayout(shape game.Shape) bool {
	const minSide = 9
	return shape.Connect >= 5 && min(shape.Cols, shape.Rows) >= minSide
}

// FormatStatus returns the heading of the current game: how it ended, or whose turn it is.
func FormatStatus(s app.Snapshot) string {
	mark := s.Settings().Marks.Of(s.Turn())
	switch {
	case s.IsOver():
		termination := SessionOptions(s.Settings()).FormatTermination(s.Tree())
		return strings.TrimSpace(termination + " " + FormatGameEnd(s) + " " + FormatWinner(s))
	case s.ComputerErr != nil:
		return "The bot made no move."
	case s.IsComputerTurn() && s.Swap2Stage() != swap2.Finished:
		return "The computer is thinking…"
	case s.IsComputerTurn():
		return "The computer (" + mark + ") is thinking…"
	}
	return cmp.Or(FormatTurn(s), "Your turn ("+mark+").")
}

// NewAnalysisPage returns the position of the analysis board, with the engine's best moves on it.
func (o Options) NewAnalysisPage(board app.AnalysisBoard) BoardPage {
	lastMove, status := game.NoCell, "Analysis: "+o.Marks.Of(board.Position.Turn())+" to move"
	if len(board.Path) > 0 {
		lastMove = board.Path[len(board.Path)-1]
	}
	if winner := board.Position.Result().Winner(); winner != game.Empty {
		status = "Analysis: " + o.Marks.Of(winner) + " has won"
	} else if board.Position.Over() {
		status = "Analysis: the board is full"
	}
	page := BoardPage{BoardView: NewBoardView(board.Position, lastMove), Moves: board.Path, Status: status}
	if board.Report != nil {
		page.Annotations = AnnotateEngineLines(*board.Report)
	}
	return page
}

// NewEditorPage returns the draft of the position editor.
func (o Options) NewEditorPage(board game.Board, turn game.Mark) BoardPage {
	return BoardPage{BoardView: BoardView{Board: board}, Status: "Set up a position: " + o.Marks.Of(turn) + " to move"}
}

// NewReviewPage returns the move of review at moveIndex. For a bad move on a board with axis labels, the board shows
// the start of [SelectMainVariation], which may be the position before that move.
func (o Options) NewReviewPage(review app.ReviewState, moveIndex int) BoardPage {
	moves := review.Game.Moves()[:moveIndex+1]
	page := BoardPage{
		BoardView: NewBoardView(review.Game.Seek(len(moves)).Position(), moves[moveIndex]), Moves: moves,
		Status: fmt.Sprintf("Move %d of %d", len(moves), review.Game.Ply()),
	}
	if !review.IsDone {
		page.Paragraphs = []string{FormatReviewProgress(review.Progress)}
		return page
	}
	move := review.Moves[moveIndex]
	page.Status += fmt.Sprintf(": %s plays %s", o.Marks.Of(move.Mover()), o.FormatCell(move.Cell))
	if !move.IsBad() {
		page.Paragraphs = []string{o.FormatEvalAfter(move), FormatReviewSummary(review.Moves)}
		return page
	}
	page.Status += ", a " + string(move.Judgement)
	page.Annotations = o.AnnotateAlternatives(move)
	page.Paragraphs = []string{o.FormatMistake(move), o.FormatAlternative(move)}
	if variation, view := SelectMainVariation(move); o.HasAxisLabels() && len(variation.Moves) > 0 {
		page.BoardView = view
		page.Annotations = o.AnnotateVariation(variation)
		page.Paragraphs = append(page.Paragraphs, o.FormatVariationCaption(move, variation)+": see the numbers.")
	}
	return page
}

// NewVariationPage returns the move at moveIndex of variation, which is the better line or the refutation of badMove.
func (o Options) NewVariationPage(badMove analysis.ReviewedMove, variation analysis.Variation,
	moveIndex int) BoardPage {
	explanation, moveNumber := variation.Explanations[moveIndex], moveIndex+1
	proofStatus := "This line is an estimate, not a proof."
	if variation.IsForcedWin {
		proofStatus = o.Marks.Of(variation.Start.Turn()) + " wins by force. This is one way that it can go."
	}
	view := NewBoardView(variation.PositionAfter(moveNumber), explanation.Cell)
	if moveNumber == len(variation.Moves) && view.WinningCells == nil {
		proofStatus += " It ends here."
	}
	return BoardPage{
		BoardView: view,
		Status: fmt.Sprintf("%s, move %d of %d",
			o.FormatVariationCaption(badMove, variation), moveNumber, len(variation.Moves)),
		Paragraphs: []string{
			fmt.Sprintf("%s's %s %s.",
				o.Marks.Of(explanation.Mover), o.FormatCell(explanation.Cell), o.FormatExplanation(explanation)),
			proofStatus,
		},
	}
}

// NewRetryPage returns the board of retry, whose Exercise must not be nil, with its task, feedback or answer.
func (o Options) NewRetryPage(retry app.RetryState) BoardPage {
	exercise := *retry.Exercise
	feedback := o.FormatRetry(exercise)
	switch {
	case retry.PendingMove != game.NoCell:
		feedback = "Looking at " + o.FormatCell(retry.PendingMove) + "…"
	case retry.AnswerShown:
		feedback = o.FormatRetryAnswer(exercise)
	}
	return BoardPage{
		BoardView: o.RetryBoardView(exercise), Moves: exercise.Moves(),
		Status:     "Try again: " + o.Marks.Of(exercise.OriginalMove().Mover()) + " to move",
		Paragraphs: []string{feedback},
	}
}
