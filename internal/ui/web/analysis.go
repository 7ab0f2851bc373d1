package web

import (
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

// The analysisScreen is the analysis board: the user moves for both sides, while the engine analyzes the position.
type analysisScreen struct{}

type analysisState struct {
	Engine           *engineState `json:"engine,omitzero"` // Engine is nil until it has reported on the position.
	IsFinished       bool         `json:"isFinished"`
	Comment          string       `json:"comment"`
	MaxCommentLength int          `json:"maxCommentLength"`
	// DeletionLoss counts the moves that deleteLine removes. It is empty if that needs no confirmation.
	DeletionLoss string `json:"deletionLoss"`
}

type engineState struct {
	Summary       string       `json:"summary"`
	Reason        string       `json:"reason"`        // Reason says why the best move is good.
	ExpectedScore float64      `json:"expectedScore"` // ExpectedScore is for X.
	Lines         []engineLine `json:"lines"`
}

type engineLine struct {
	Value string      `json:"value"`
	Moves []game.Cell `json:"moves"`
}

func (v *View) newAnalyzeAction(path []game.Cell) action {
	return action{command: app.AnalyzePath{}, run: func(request) error { return v.openAnalysis(path) }}
}

// openAnalysis shows the analysis board at path. It closes a retry, and leaves a review open to return to.
func (v *View) openAnalysis(path []game.Cell) error {
	if err := v.send(app.AnalyzePath{Path: path}, app.CloseRetry{}); err != nil {
		return err
	}
	return v.closeOverlay()
}

// analyzeMove plays cell on the analysis board, in the position that path leads to.
func (v *View) analyzeMove(position game.Position, path []game.Cell, cell game.Cell) error {
	if _, err := position.MakeMove(cell); err != nil {
		return err
	}
	return v.openAnalysis(append(slices.Clip(path), cell))
}

func (analysisScreen) fillState(v *View, s *state) {
	board, tree, options := v.snapshot.Analysis, v.snapshot.Tree(), v.renderOptions()
	v.setBoardPage(s, options.NewAnalysisPage(board), getSideToMove(board.Position))
	s.Screen, s.MoveList = "analysis", v.newMoveList(tree.Line(), board.Path)
	s.Analysis = &analysisState{
		IsFinished: board.IsFinished, Comment: tree.Comment(board.Path), MaxCommentLength: session.MaxCommentLength,
		DeletionLoss: render.FormatDeletionLoss(tree, board.Path),
	}
	if report := board.Report; report != nil && len(report.Lines) > 0 {
		s.Analysis.Engine, s.Board.BestMove = newEngineState(*report, options), report.Lines[0].Moves[0]
	}
}

func newEngineState(report analysis.LiveReport, options render.Options) *engineState {
	engine := &engineState{
		Summary: options.FormatLiveSummary(report), Reason: options.FormatBestMoveReason(report.Lines[0]),
		ExpectedScore: report.Evaluation.ExpectedScore,
	}
	for _, line := range report.Lines {
		value := render.FormatLineValue(report.Position.Turn(), line)
		engine.Lines = append(engine.Lines, engineLine{value, line.Moves})
	}
	return engine
}

func (analysisScreen) actions(v *View) actionMap {
	board, tree := v.snapshot.Analysis, v.snapshot.Tree()
	line := tree.StepPath(board.Path, game.MaxCells)
	seek := func(ply int) error { return v.openAnalysis(line[:ply]) }
	variationPath, hasVariation := tree.FindNextVariation(board.Path)
	_, defaultOpponent := v.snapshot.Settings().ComputerOpponents()
	return newStepActions(len(board.Path), len(line), seek).merge(actionMap{
		"back":            {command: app.CloseAnalysis{}},
		"analyze":         v.newAnalyzeAction(board.Path),
		"goToPath":        {run: func(r request) error { return v.openAnalysis(r.Path) }},
		"chooseCell":      {run: func(r request) error { return v.analyzeMove(board.Position, board.Path, r.Cell) }},
		"switchVariation": {command: app.AnalyzePath{Path: variationPath}, isDisabled: !hasVariation},
		"promoteLine":     {command: app.PromoteLine{}, isDisabled: tree.IsOnMainLine(board.Path)},
		"deleteLine":      {command: app.DeleteLine{}, isDisabled: len(board.Path) == 0},
		"setComment": {command: app.SetComment{}, run: func(r request) error {
			return v.send(app.SetComment{Text: r.Text})
		}},
		"editPosition": {command: app.SetUpPosition{}, run: func(request) error {
			v.overlay = &editorScreen{board.Position.Board(), board.Position.Turn()}
			return nil
		}},
		"playFromAnalysis": {
			command: app.PlayFromAnalysis{Opponent: defaultOpponent}, isDisabled: board.Position.Over(),
			run: func(r request) error {
				v.variationOriginIndex = noReviewIndex
				return v.send(app.PlayFromAnalysis{Opponent: r.Opponent})
			},
		},
	})
}
