package app

import (
	"context"
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
)

// AnalysisBoard is a client's cursor in the current game's tree, with the engine's output for that position.
// The zero value is a closed board. While any client's board is open, the computer opponent doesn't move.
type AnalysisBoard struct {
	IsOpen     bool
	Path       []game.Cell // Path has the moves from the start of the game to Position.
	Position   game.Position
	Report     *analysis.LiveReport // Report is nil until the engine has reported on Position.
	IsFinished bool                 // IsFinished is true once the engine has nothing more to find.
}

// AnalyzePath opens the sender's analysis board at Path, or moves it there. Moves that the game lacks are added to it.
// If a variation is being played, the session returns to the real game, whose tree has that variation.
type AnalyzePath struct{ Path []game.Cell }

func (command AnalyzePath) execute(c *Controller, sender *Client) error {
	s := c.session.MainLine()
	if err := s.AddLine(command.Path); err != nil {
		return err
	}
	c.session = s
	sender.coaching.Analysis.IsOpen, sender.coaching.Analysis.Path = true, slices.Clone(command.Path)
	return nil
}

// CloseAnalysis closes the sender's analysis board, and stops its engine.
type CloseAnalysis struct{}

func (CloseAnalysis) execute(_ *Controller, sender *Client) error {
	sender.coaching.Analysis = AnalysisBoard{}
	return nil
}

// PromoteLine makes the line through the sender's analysis position the main line.
type PromoteLine struct{}

func (PromoteLine) execute(c *Controller, sender *Client) error {
	return c.session.PromoteLine(sender.coaching.Analysis.Path)
}

// DeleteLine removes the move that led to the sender's analysis position, and everything after it.
type DeleteLine struct{}

func (DeleteLine) execute(c *Controller, sender *Client) error {
	return c.session.DeleteLine(sender.coaching.Analysis.Path)
}

// SetComment replaces the comment at the sender's analysis position.
type SetComment struct{ Text string }

func (command SetComment) execute(c *Controller, sender *Client) error {
	return c.session.SetComment(sender.coaching.Analysis.Path, command.Text)
}

// SetUpPosition starts a new game at Position, and opens the sender's analysis board there.
type SetUpPosition struct{ Position game.Position }

func (command SetUpPosition) execute(c *Controller, sender *Client) error {
	if err := c.session.StartFromPosition(command.Position); err != nil {
		return err
	}
	c.announceNewGame()
	c.discardStaleAnalysis()
	sender.coaching.Analysis.IsOpen = true
	return nil
}

// PlayFromAnalysis closes the sender's analysis board, and plays on from its position against Opponent, as a variation.
// The sender has the side to move.
type PlayFromAnalysis struct{ Opponent session.Opponent }

func (command PlayFromAnalysis) execute(c *Controller, sender *Client) error {
	board, s := sender.coaching.Analysis, c.session
	if board.Position.Over() {
		return game.ErrOver
	}
	if err := s.StartVariation(board.Path, board.Position.Turn()); err != nil {
		return err
	}
	if err := s.ChangeSettings(s.Settings().WithOpponent(command.Opponent)); err != nil {
		return err
	}
	c.session = s
	sender.coaching.closeGameAnalysis()
	return nil
}

// truncatePathToTree moves the board to the longest prefix of its path that tree still has.
func (b *AnalysisBoard) truncatePathToTree(tree gametree.Tree) {
	position, exists := tree.PositionAt(b.Path)
	for !exists {
		b.Path = b.Path[:len(b.Path)-1]
		position, exists = tree.PositionAt(b.Path)
	}
	b.Path = slices.Clip(b.Path) // An append to a snapshot's Path must not write to the shared array.
	if position != b.Position {
		b.Position, b.Report, b.IsFinished = position, nil, position.Over()
	}
}

// liveAnalysisKey is the key of the job that analyzes a position continuously.
type liveAnalysisKey game.Position

func (c *Controller) startLiveAnalysisJob(client *Client) {
	if client.liveAnalyzer == nil {
		client.liveAnalyzer = new(analysis.LiveAnalyzer)
	}
	board, analyzer, position := &client.coaching.Analysis, client.liveAnalyzer, client.coaching.Analysis.Position
	c.ensureJob(&client.coachingJob, liveAnalysisKey(position), func(ctx context.Context) func() {
		analyzer.Run(ctx, position, func(report analysis.LiveReport) {
			c.updateUnlessCancelled(ctx, func() { board.Report = &report })
		})
		return func() { board.IsFinished = true }
	})
}

func (c *Controller) isAnyAnalysisBoardOpen() bool {
	return slices.ContainsFunc(c.clients, func(client *Client) bool { return client.coaching.Analysis.IsOpen })
}
