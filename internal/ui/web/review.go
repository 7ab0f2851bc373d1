package web

import (
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/gametree"
)

// noReviewIndex means that the review will start at the decisive move, once it is done.
const noReviewIndex = -1

// The reviewScreen steps through the moves of the client's review.
type reviewScreen struct{}

type reviewState struct {
	// ExpectedScores has X's expected score after each move. It is empty until the review is done.
	ExpectedScores []float64 `json:"expectedScores"`
	GraphSummary   string    `json:"graphSummary"` // GraphSummary is the graph in sentences.
	PercentDone    int       `json:"percentDone"`
}

// openReview sends command, which opens a review, and shows that review at the move with reviewIndex.
func (v *View) openReview(command app.Command, reviewIndex int) error {
	if len(v.snapshot.Moves()) == 0 {
		return analysis.ErrNoMoves
	}
	v.reviewIndex = reviewIndex
	return v.send(command)
}

// syncReviewIndex follows the client's review and retry.
func (v *View) syncReviewIndex() {
	if exercise := v.snapshot.Retry.Exercise; exercise != nil {
		v.reviewIndex = exercise.MoveNumber() - 1
	} else if review := v.snapshot.Review; review.IsDone && v.reviewIndex == noReviewIndex {
		v.reviewIndex = review.Moves.InitialMoveIndex()
	}
}

// shownReviewIndex is the index of the move on the screen. Until the review is done, that starts as the last move.
func (v *View) shownReviewIndex() int {
	lastIndex := v.snapshot.Review.Game.Ply() - 1
	if v.reviewIndex == noReviewIndex {
		return lastIndex
	}
	return min(v.reviewIndex, lastIndex)
}

func (v *View) seekReview(index int) error {
	v.reviewIndex = max(0, min(index, v.snapshot.Review.Game.Ply()-1))
	return nil
}

func (reviewScreen) fillState(v *View, s *state) {
	review, options := v.snapshot.Review, v.renderOptions()
	page := options.NewReviewPage(review, v.shownReviewIndex())
	v.setBoardPage(s, page, getSideToMove(v.getReviewPosition()))
	s.Screen, s.IsBusy = "review", !review.IsDone
	s.MoveList = v.newMoveList(gametree.Line{Moves: review.Game.Moves()}, page.Moves)
	s.Review = &reviewState{
		PercentDone: review.Progress.Percent(), GraphSummary: options.FormatLeadChanges(review.Moves),
	}
	for i, move := range review.Moves {
		s.MoveList.Moves[i].Judgement = move.Judgement
		s.Review.ExpectedScores = append(s.Review.ExpectedScores, move.EvalAfter.ExpectedScore)
	}
}

// getReviewPath returns the moves that are on the review's board. For a missed win, they stop before the bad move.
func (v *View) getReviewPath() []game.Cell {
	return v.renderOptions().NewReviewPage(v.snapshot.Review, v.shownReviewIndex()).MovesOnBoard()
}

func (v *View) getReviewPosition() game.Position {
	return v.snapshot.Review.Game.Seek(len(v.getReviewPath())).Position()
}

func (reviewScreen) actions(v *View) actionMap {
	review, index := v.snapshot.Review, v.shownReviewIndex()
	actions := newStepActions(index, review.Game.Ply()-1, v.seekReview).merge(actionMap{
		"back":       {command: app.CloseReview{}},
		"analyze":    v.newAnalyzeAction(review.Game.Moves()[:index+1]),
		"goToPath":   {run: func(r request) error { return v.seekReview(len(r.Path) - 1) }},
		"chooseCell": {run: func(r request) error { return v.chooseReviewCell(r.Cell) }},
	})
	if !review.IsDone {
		return actions
	}
	newMistakeAction := func(delta int) action {
		mistakeIndex := review.Moves.FindNotableMove(index, delta)
		return action{isDisabled: mistakeIndex == index, run: func(request) error { return v.seekReview(mistakeIndex) }}
	}
	newLineAction := func(variation analysis.Variation) action {
		return action{isDisabled: len(variation.Moves) == 0, run: func(request) error {
			v.overlay = &lineScreen{badMove: review.Moves[index], variation: variation}
			return nil
		}}
	}
	return actions.merge(actionMap{
		"goToPreviousMistake": newMistakeAction(-1),
		"goToNextMistake":     newMistakeAction(1),
		"retry":               {command: app.StartRetry{MoveNumber: index + 1}},
		"showBetterLine":      newLineAction(review.Moves[index].AlternativeVariation),
		"showRefutation":      newLineAction(review.Moves[index].Refutation),
	})
}

// chooseReviewCell goes to the move on an occupied cell. It plays any other cell on the analysis board.
func (v *View) chooseReviewCell(cell game.Cell) error {
	path := v.getReviewPath()
	if index := slices.Index(path, cell); index >= 0 {
		return v.seekReview(index)
	}
	return v.analyzeMove(v.getReviewPosition(), path, cell)
}

// A lineScreen steps through the better line or the refutation of a bad move.
type lineScreen struct {
	badMove   analysis.ReviewedMove
	variation analysis.Variation
	moveIndex int
}

func (l *lineScreen) fillState(v *View, s *state) {
	v.setBoardPage(s, v.renderOptions().NewVariationPage(l.badMove, l.variation, l.moveIndex), game.Empty)
	s.Screen = "line"
}

func (l *lineScreen) actions(v *View) actionMap {
	seek := func(index int) error {
		l.moveIndex = index
		return nil
	}
	return newStepActions(l.moveIndex, len(l.variation.Moves)-1, seek).merge(actionMap{
		"back": {run: ignoreRequest(v.closeOverlay)},
	})
}
