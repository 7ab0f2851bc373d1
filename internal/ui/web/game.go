package web

import (
	"cmp"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/render"
)

// The gameScreen shows the current game.
type gameScreen struct{}

type gameState struct {
	Players      []playerState `json:"players"` // Players has X and then O. On the practice board it is empty.
	TieCount     int           `json:"tieCount"`
	Goal         string        `json:"goal"`
	IsOver       bool          `json:"isOver"`
	IsRemote     bool          `json:"isRemote"`
	Prompt       promptState   `json:"prompt"`
	BoardChoices []boardChoice `json:"boardChoices"`
	ShowsValues  bool          `json:"showsValues"`
	// MoveExplanations is empty unless ShowsValues is true.
	MoveExplanations map[game.Cell]string `json:"moveExplanations"`
}

func (gameScreen) fillState(v *View, s *state) {
	snapshot, options := v.displaySnapshot(), v.renderOptions()
	page := render.BoardPage{BoardView: render.SessionBoardView(snapshot.Session), Moves: snapshot.Moves()}
	page.Annotations = options.AnnotateCoaching(snapshot)
	page.Status, page.Paragraphs = describeGame(snapshot, options)
	turn := snapshot.Turn()
	if snapshot.IsOver() || snapshot.Swap2Stage().IsChoice() || snapshot.CheckAllowed(app.MakeMove{}) != nil {
		turn = game.Empty
	}
	v.setBoardPage(s, page, turn)
	s.Screen = "game"
	s.IsBusy = snapshot.IsComputerThinking() || snapshot.IsHintPending() || snapshot.AreValuesPending()
	s.Game = &gameState{
		Goal: render.FormatGoal(options.Shape), IsRemote: snapshot.IsRemoteGame(),
		TieCount: snapshot.Score().Ties, IsOver: snapshot.IsOver(), ShowsValues: snapshot.MoveValuesShown,
		MoveExplanations: map[game.Cell]string{}, BoardChoices: listBoardChoices(),
		Prompt: newPromptState(snapshot, options),
	}
	if !snapshot.IsPractice() {
		s.Game.Players = []playerState{newPlayerState(snapshot, game.X), newPlayerState(snapshot, game.O)}
		s.MoveList = v.newMoveList(gametree.Line{Moves: page.Moves}, page.Moves)
	}
	if snapshot.Hint != nil {
		s.Board.BestMove = snapshot.Hint.Cell
	}
	if snapshot.MoveValuesShown && snapshot.Values != nil {
		for _, move := range snapshot.Values.Moves {
			s.Game.MoveExplanations[move.Cell] = options.FormatMoveExplanation(move)
		}
	}
}

func describeGame(s app.Snapshot, options render.Options) (status string, paragraphs []string) {
	status = render.FormatStatus(s)
	paragraphs = append([]string{render.FormatClockPause(s)}, options.FormatCoaching(s)...)
	paragraphs = append(paragraphs, options.FormatValues(s, game.NoCell)...)
	switch {
	case s.IsPractice():
		status = render.FormatPlayers(s)
	case s.IsOver():
		status = strings.TrimSpace(
			options.FormatTermination(s.Tree()) + " " + cmp.Or(render.FormatWinner(s), render.FormatGameEnd(s)))
		paragraphs = append(paragraphs,
			render.FormatAutoLevelChange(s), render.FormatLargerBoardOffer(s, "open the settings"))
	}
	if s.IsInVariation() {
		paragraphs = append(paragraphs, render.VariationMessage)
	} else if s.CanUndoReset() {
		paragraphs = append(paragraphs, render.UndoResetMessage)
	}
	return status, paragraphs
}

func (gameScreen) actions(v *View) actionMap {
	s := v.snapshot
	actions := actionMap{
		"chooseCell": {run: func(r request) error { return v.send(app.MakeMove{Cell: r.Cell}) }},
		"goToPath":   {command: app.AnalyzePath{}, run: func(r request) error { return v.openAnalysis(r.Path) }},
		"newGame":    {command: app.NewGame{PreviousGameID: s.GameID()}},
		"undo":       {command: app.Undo{}, isDisabled: !canUndo(s)},
		"redo":       {command: app.Redo{}, isDisabled: !s.CanRedo()},
		"review": {command: app.StartReview{}, isDisabled: len(s.Moves()) == 0, run: func(request) error {
			return v.openReview(app.StartReview{}, noReviewIndex)
		}},
	}
	if s.IsOver() {
		actions["retry"] = action{
			command: app.StartRetry{}, isDisabled: len(s.Moves()) == 0, run: ignoreRequest(v.retryDecisiveMove),
		}
	} else {
		actions["offerDraw"] = action{command: app.OfferDraw{}}
		actions["resign"] = action{command: app.Resign{}}
		actions["hint"] = action{command: app.RequestHint{}}
		actions["toggleValues"] = action{command: app.ShowValues{Enabled: !s.MoveValuesShown}}
	}
	if !s.HasBegun() {
		actions["chooseBoard"] = action{command: app.ChangeSettings{Settings: s.Settings()}, run: v.chooseBoard}
	}
	if s.IsInVariation() {
		actions["leaveVariation"] = action{run: ignoreRequest(v.leaveVariation)}
	}
	if s.ComputerErr != nil {
		actions["retryComputerMove"] = action{command: app.RetryComputerMove{}}
	}
	return actions.merge(v.promptActions())
}

// canUndo tries an undo, or the request for one, on a copy of the session.
func canUndo(s app.Snapshot) bool {
	if s.IsRemoteGame() {
		return s.RequestUndo(s.OwnSide()) == nil
	}
	return s.Undo() == nil
}

// leaveVariation returns to the screen on which the variation was started.
func (v *View) leaveVariation() error {
	if v.variationOriginIndex == noReviewIndex {
		return v.openAnalysis(v.snapshot.Moves())
	}
	if err := v.send(app.LeaveVariation{}); err != nil {
		return err
	}
	return v.openReview(app.StartReview{}, v.variationOriginIndex)
}

// retryDecisiveMove retries the move that decided the game or, in a variation, the move that the variation replaces.
func (v *View) retryDecisiveMove() error {
	if !v.snapshot.IsInVariation() {
		return v.openReview(app.StartRetry{}, noReviewIndex)
	}
	if err := v.send(app.LeaveVariation{}); err != nil {
		return err
	}
	// For a variation that was started on the analysis board, MoveNumber is 0, which selects the decisive move.
	return v.openReview(app.StartRetry{MoveNumber: v.variationOriginIndex + 1}, v.variationOriginIndex)
}
