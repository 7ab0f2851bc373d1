package app_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
)

type cells = []game.Cell

func TestAnalysisAddsVariationsWithoutChangingGame(t *testing.T) {
	t.Parallel()
	controller := newController(t, session.Human, app.Config{})
	analysisClient, otherClient := attach(t, controller, app.Host), attach(t, controller, app.Host)
	analysisClient.playMoves(1, 4, 2, 5, 3)
	analysisClient.send(app.AnalyzePath{Path: cells{1, 5, 9}}, app.SetComment{Text: "a trap"})
	analysisClient.waitUntil(func(s app.Snapshot) bool { return s.Analysis.IsFinished })
	if report := analysisClient.snapshot.Analysis.Report; report.Evaluation.Result != game.Draw ||
		report.Position != analysisClient.snapshot.Analysis.Position {
		t.Errorf("got %+v", report)
	}
	otherClient.assertMoves(1, 4, 2, 5, 3)
	if s := otherClient.snapshot; s.Analysis.IsOpen || s.Score().X != 1 ||
		s.Tree().Comment(cells{1, 5, 9}) != "a trap" {
		t.Errorf("the other client has %+v", s)
	}
	otherClient.send(app.AnalyzePath{Path: cells{1, 5}}, app.DeleteLine{})
	if s := analysisClient.poll(); !slices.Equal(s.Analysis.Path, cells{1}) || len(s.Tree().NextMoves(cells{1})) != 1 {
		t.Errorf("after the line was deleted, the path is %v", s.Analysis.Path)
	}
	analysisClient.send(app.AnalyzePath{Path: cells{1, 5, 9}}, app.AnalyzePath{Path: cells{1, 5}}, app.PromoteLine{})
	otherClient.assertMoves(1, 5, 9)
	otherClient.startNewGame()
	if analysisClient.poll().Analysis.IsOpen {
		t.Error("the board is still open in the next game")
	}
}

func TestAnalysisRefusesIllegalMoveAndLongComment(t *testing.T) {
	t.Parallel()
	host := attach(t, newController(t, session.Human, app.Config{}), app.Host)
	host.assertResult(app.AnalyzePath{Path: cells{1, 1}}, game.ErrTaken)
	host.send(app.AnalyzePath{}, app.SetComment{Text: strings.Repeat("é", session.MaxCommentLength)})
	if _, err := host.Send(app.SetComment{Text: strings.Repeat("e", session.MaxCommentLength+1)}); err == nil {
		t.Error("a comment over the limit was accepted")
	}
}

func TestComputerWaitsWhileAnalysisBoardIsOpen(t *testing.T) {
	t.Parallel()
	bot := make(scriptedBot, 2)
	host := attach(t, newController(t, "bot", app.Config{Bot: bot}), app.Host)
	host.playMoves(5)
	request := receive(t, bot)
	host.send(app.AnalyzePath{Path: cells{5, 1, 9}})
	receive(t, request.ctx.Done())
	request.responseChannel <- 2
	host.assertMoves(5)
	host.send(app.CloseAnalysis{})
	receive(t, bot).responseChannel <- 3
	host.waitUntil(func(s app.Snapshot) bool { return s.LastMove() == 3 })
}

func TestPlayOnFromPositionWithUnequalCounts(t *testing.T) {
	t.Parallel()
	host := attach(t, newController(t, session.Human, app.Config{}), app.Host)
	board := game.NewBoard(game.Classic()).Place(1, game.X).Place(2, game.X)
	if _, err := host.Send(app.SetUpPosition{Position: game.Setup(board.Place(3, game.X), game.O)}); err == nil {
		t.Error("a finished position was accepted")
	}
	host.send(app.SetUpPosition{Position: game.Setup(board, game.O)})
	if _, err := host.Send(app.PlayFromAnalysis{Opponent: "no-such-bot"}); err == nil {
		t.Error("an unknown opponent was accepted")
	}
	host.send(app.PlayFromAnalysis{Opponent: "perfect"})
	host.playMoves(9)
	host.waitUntil(app.Snapshot.IsOver)
	if s := host.snapshot; s.LastMove() != 3 || s.Score() != (session.Score{}) || s.Analysis.IsOpen {
		t.Errorf("got moves %v and score %v", s.Moves(), s.Score())
	}
	host.send(app.AnalyzePath{Path: cells{9}})
	if s := host.snapshot; s.IsInVariation() || s.Settings().Opponent != session.Human ||
		!slices.Equal(s.Tree().NextMoves(cells{9}), cells{3}) {
		t.Errorf("back on the board, got %+v", s.SaveData())
	}
}

func TestAnalysisOfRemoteGameOnlyAfterItsEnd(t *testing.T) {
	t.Parallel()
	_, host, guest := startRemoteGame(t)
	playAlternately(host, guest, 1, 4, 2, 5)
	host.assertResult(app.AnalyzePath{}, app.ErrCoachDisabled)
	host.playMoves(3)
	guest.send(app.AnalyzePath{Path: cells{1, 5}})
	guest.assertResult(app.SetComment{Text: "hello"}, app.ErrHostOnly)
	for _, command := range []app.Command{app.PromoteLine{}, app.DeleteLine{}, app.SetUpPosition{}} {
		guest.assertResult(command, app.ErrUndoDisabled)
	}
	host.startNewGame()
	if guest.startNewGame(); guest.snapshot.Analysis.IsOpen {
		t.Error("the guest still has the engine in the next game")
	}
}

func TestClosedReviewFinishesInBackground(t *testing.T) {
	t.Parallel()
	host := attach(t, newController(t, session.Human, app.Config{}), app.Host)
	host.playMoves(1, 5, 9, 3)
	host.send(app.StartReview{}, app.CloseReview{})
	// If CloseReview cancelled the review, this loop would never finish.
	for startTime := time.Now(); !host.snapshot.Review.IsDone; {
		host.send(app.CloseReview{}, app.StartReview{})
		if time.Since(startTime) > waitTimeout {
			t.Fatal("timed out")
		}
	}
}

func TestLiveAnalysisWaitsWhileClientIsHidden(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host := attach(t, newController(t, session.Human, app.Config{}), app.Host)
		host.SetHidden(true)
		host.send(app.AnalyzePath{})
		advanceTime(time.Second)
		if report := host.poll().Analysis.Report; report != nil {
			t.Errorf("got %+v, expected no search", report)
		}
		host.SetHidden(false)
		host.waitUntil(func(s app.Snapshot) bool { return s.Analysis.Report != nil })
	})
}
