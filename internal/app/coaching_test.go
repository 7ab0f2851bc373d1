package app_test

import (
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
)

func TestHintAndValuesBelongToOneClientAndOnePosition(t *testing.T) {
	t.Parallel()
	controller := newController(t, session.Human, app.Config{})
	requestingClient, otherClient := attach(t, controller, app.Host), attach(t, controller, app.Host)
	requestingClient.playMoves(1)
	requestingClient.send(app.ShowValues{Enabled: true}, app.RequestHint{})
	requestingClient.waitUntil(func(s app.Snapshot) bool { return s.Hint != nil && s.Values != nil })
	if s := otherClient.poll(); requestingClient.snapshot.Hint.Cell != 5 || s.Hint != nil || s.Values != nil {
		t.Errorf("got hint %v, and the other client has %+v", requestingClient.snapshot.Hint.Cell, s.Coaching)
	}
	otherClient.playMoves(2)
	requestingClient.waitUntil(func(s app.Snapshot) bool { return s.Values != nil })
	if s := requestingClient.snapshot; s.HintRequested || s.Hint != nil || s.Values.Result != game.XWins {
		t.Errorf("after a move, got %+v", s.Coaching)
	}
	otherClient.playMoves(4, 5, 7)
	requestingClient.assertResult(app.RequestHint{}, game.ErrOver)
}

func TestPracticeBoardRefusesCoachAndSave(t *testing.T) {
	t.Parallel()
	host := attach(t, newController(t, session.None, app.Config{}), app.Host)
	for _, command := range []app.Command{
		app.RequestHint{}, app.ShowValues{Enabled: true}, app.StartReview{}, app.StartRetry{}, app.Save{},
	} {
		host.assertResult(command, session.ErrPracticeBoard)
	}
}

func TestReviewIsComputedOncePerListOfMoves(t *testing.T) {
	t.Parallel()
	controller := newController(t, session.Human, app.Config{})
	firstClient, secondClient := attach(t, controller, app.Host), attach(t, controller, app.Host)
	firstClient.playMoves(1, 5, 9, 3)
	firstClient.send(app.StartReview{})
	firstClient.waitUntil(func(s app.Snapshot) bool { return s.Review.IsDone })
	if secondClient.send(app.StartReview{}); len(secondClient.snapshot.Review.Moves) != 4 {
		t.Errorf("got %+v, expected the finished review at once", secondClient.snapshot.Review)
	}
	secondClient.playMoves(7)
	secondClient.send(app.StartReview{})
	secondClient.waitUntil(func(s app.Snapshot) bool { return s.Review.IsDone })
	if len(secondClient.snapshot.Review.Moves) != 5 || len(firstClient.poll().Review.Moves) != 4 {
		t.Errorf("got reviews of %d and %d moves", len(firstClient.snapshot.Review.Moves),
			len(secondClient.snapshot.Review.Moves))
	}
}

func TestReviewIsNotReusedForSameCellsInNextGame(t *testing.T) {
	t.Parallel()
	client := attach(t, newController(t, session.Human, app.Config{}), app.Host)
	for _, shape := range []game.Shape{game.Classic(), game.Sized(4, 3)} {
		client.send(app.ChangeSettings{Settings: client.snapshot.Settings().WithShape(shape)})
		client.playMoves(1)
		client.send(app.StartReview{})
		client.waitUntil(func(s app.Snapshot) bool { return s.Review.IsDone })
		if reviewedShape := client.snapshot.Review.Moves[0].PositionAfter.Shape(); reviewedShape != shape {
			t.Errorf("got a review on %s, expected %s", reviewedShape.Size(), shape.Size())
		}
	}
}

func TestRetryLeadsToVariationAndBack(t *testing.T) {
	t.Parallel()
	host := attach(t, newController(t, session.Human, app.Config{}), app.Host)
	isRetryIdle := func(s app.Snapshot) bool { return !s.Retry.IsPending() && s.Retry.PendingMove == game.NoCell }
	host.playMoves(1, 5, 9, 3, 7, 4, 8)
	host.send(app.StartRetry{MoveNumber: 8})
	if host.waitUntil(isRetryIdle); host.snapshot.Retry.IsOpen || countEvents[app.RetryFailed](host) != 1 {
		t.Errorf("move 8 of 7 gave %+v and %v", host.snapshot.Retry, host.events)
	}
	host.send(app.StartRetry{})
	host.assertResult(app.TryMove{Cell: 9}, game.ErrTaken)
	host.assertResult(app.NextMistake{}, app.ErrNoMoreMistakes)
	host.send(app.TryMove{Cell: 2})
	host.waitUntil(isRetryIdle)
	host.send(app.PlayVariation{})
	host.assertMoves(1, 5, 9, 2)

	host.send(app.CloseReview{}, app.StartRetry{MoveNumber: 7})
	if moves := host.snapshot.Retry.Exercise.Moves(); !slices.Equal(moves, []game.Cell{1, 5, 9, 3, 7, 4}) {
		t.Errorf("a retry from the variation starts after %v, expected the real game", moves)
	}
	host.send(app.LeaveVariation{})
	host.assertMoves(1, 5, 9, 3, 7, 4, 8)
}
