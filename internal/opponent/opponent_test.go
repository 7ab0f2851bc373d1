package opponent_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/hybrid"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/player"
)

// parsePosition returns the position after moves on a square board.
func parsePosition(t *testing.T, boardSize int, moves string) game.Position {
	t.Helper()
	shape := game.Sized(boardSize, boardSize)
	if moves == "" {
		return game.Start(shape, game.X)
	}
	record, err := shape.ParseMoves(moves)
	if err != nil {
		t.Fatal(err)
	}
	return gametest.PlayMoves(game.Start(shape, game.X), record.Moves...)
}

func requestTurn(t *testing.T, p player.Player, request opponent.Request) opponent.Response {
	t.Helper()
	response, err := opponent.RequestTurn(t.Context(), p, request)
	if err != nil {
		t.Fatal(err)
	}
	return response
}

func TestEveryLevelCompletesSwap2OnAnyBoard(t *testing.T) {
	shapes := []game.Shape{
		{Cols: 4, Rows: 3, Connect: 4}, game.Sized(4, 4), game.Sized(7, 7),
		{Cols: 15, Rows: 15, Connect: 5, Exact: true},
		{Cols: 20, Rows: 20, Connect: 4}, {Cols: 20, Rows: 3, Connect: 20},
	}
	for i, level := range player.Levels() {
		computer := opponent.NewLevel(level, time.Duration(i%3)*time.Millisecond, gametest.NewRand(1))
		for j, shape := range shapes {
			opener := []game.Mark{game.X, game.O}[j%2]
			request := opponent.Request{Position: game.Start(shape, opener), Swap2: swap2.New(opener)}
			for turnCount := 1; request.Stage() != swap2.Finished; turnCount++ {
				response, err := requestTurn(t, computer, request), error(nil)
				if response.Choice != "" {
					request.Swap2, err = request.Swap2.Choose(request.MarkCount(), response.Choice)
				}
				request.Position = gametest.PlayMoves(request.Position, response.Cells...)
				if err != nil || turnCount > 3 || request.MarkCount() != request.Swap2.MarkCount() {
					t.Fatalf("level %s on %v: got the invalid turn %+v (%v)", level, shape, response, err)
				}
			}
		}
	}
}

func TestLevelCompletesPartlyPlacedMarks(t *testing.T) {
	computer := opponent.NewLevel(player.Hard, time.Millisecond, gametest.NewRand(1))
	for moves, opening := range map[string]swap2.Opening{
		"h8 a1": swap2.New(game.X), "h8 a1 a2 a3": {Opener: game.X, FirstChoice: swap2.PlaceTwo},
	} {
		response := requestTurn(t, computer, opponent.Request{Position: parsePosition(t, 15, moves), Swap2: opening})
		if response.Choice != "" || len(response.Cells) != 1 {
			t.Errorf("%s: got %+v, expected one cell", moves, response)
		}
	}
}

func TestProposalsAreLevelAndVaried(t *testing.T) {
	t.Parallel()
	computer, proposals := opponent.NewLevel("8", time.Hour, gametest.NewRand(1)), map[string]bool{}
	start := parsePosition(t, 15, "")
	for range 3 {
		cells := requestTurn(t, computer, opponent.Request{Position: start, Swap2: swap2.New(game.X)}).Cells
		result := new(hybrid.Searcher).SolveOrEstimate(t.Context(), gametest.PlayMoves(start, cells...),
			limits.Limits{Cost: new(limits.Cost(5000 * engine.NodeCost))}, hybrid.PlaySolverFraction)
		score := result.Estimate.Score.ExpectedScore()
		if result.Result != game.Unknown || score < 0.3 || score > 0.7 || proposals[fmt.Sprint(cells)] {
			t.Errorf("got %v with the score %.2f, expected a new proposal with about 0.5", cells, score)
		}
		proposals[fmt.Sprint(cells)] = true
	}
}

func TestChoiceOfSideDependsOnLevel(t *testing.T) {
	afterPlaceTwo := swap2.Opening{Opener: game.X, FirstChoice: swap2.PlaceTwo}
	for _, test := range []struct {
		level           player.Level
		moves           string
		opening         swap2.Opening
		expectedChoices string
	}{
		// On 6x6 with four in a row, the solver proves each of these at once.
		{player.Perfect, "c3 a1 d3", swap2.New(game.X), "map[take x:true]"},
		{"7", "a1 c3 f1", swap2.New(game.X), "map[take o:true]"},
		{"7", "a1 c3 f1 d4 a6", afterPlaceTwo, "map[take o:true]"},
		{player.Random, "c3 a1 d3", swap2.New(game.X), "map[take o:true take x:true]"},
	} {
		computer, choices := opponent.NewLevel(test.level, time.Hour, gametest.NewRand(1)), map[swap2.Choice]bool{}
		request := opponent.Request{Position: parsePosition(t, 6, test.moves), Swap2: test.opening}
		for range 8 {
			choices[requestTurn(t, computer, request).Choice] = true
		}
		if got := fmt.Sprint(choices); got != test.expectedChoices {
			t.Errorf("level %s after %s: got %s, expected %s", test.level, test.moves, got, test.expectedChoices)
		}
	}
}

func TestPerfectPlacesTwoMarksInDrawnOpening(t *testing.T) {
	request := opponent.Request{Position: parsePosition(t, 4, "a1 b2 c3"), Swap2: swap2.New(game.X)}
	if got := requestTurn(t, opponent.NewLevel(player.Perfect, time.Hour, nil), request); got.Choice != swap2.PlaceTwo {
		t.Errorf("got %+v, expected %q", got, swap2.PlaceTwo)
	}
}

// A timeRecorder is a player that stores the move time that it is given, and takes delay for each move.
type timeRecorder struct {
	player.Player
	moveTime, delay time.Duration
}

func (r *timeRecorder) NextMove(ctx context.Context, p game.Position) (game.Cell, error) {
	time.Sleep(r.delay)
	return r.Player.NextMove(ctx, p)
}

func (r *timeRecorder) SetTime(moveTime time.Duration) { r.moveTime = moveTime }

func TestLevelSetsMoveTimeFromClock(t *testing.T) {
	for _, level := range player.Levels()[4:] {
		if _, ok := player.New(level, 0, nil).(interface{ SetTime(time.Duration) }); !ok {
			t.Errorf("level %s searches, but has no SetTime", level)
		}
	}
	computer := opponent.NewLevel(player.Random, time.Hour, nil)
	recorder := &timeRecorder{Player: computer.Player}
	computer.Player = recorder
	request := opponent.Request{Position: parsePosition(t, 15, "h8")}
	request.Clock = opponent.Clock{Control: clock.Control{Initial: time.Minute}, Remaining: time.Minute}
	if requestTurn(t, computer, request); recorder.moveTime <= 0 || recorder.moveTime > time.Minute/4 {
		t.Errorf("got %v, expected a part of the remaining minute", recorder.moveTime)
	}
	if requestTurn(t, computer, opponent.Request{Position: request.Position}); recorder.moveTime != time.Hour {
		t.Errorf("got %v without a clock, expected the level's move time", recorder.moveTime)
	}
}

func TestLevelKeepsMoreTimeAfterOverrunAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		computer := opponent.NewLevel(player.Random, time.Hour, nil)
		recorder := &timeRecorder{Player: computer.Player}
		computer.Player = recorder
		request := opponent.Request{Position: parsePosition(t, 15, "h8")}
		request.Clock = opponent.Clock{Control: clock.Control{Initial: time.Second}, Remaining: 600 * time.Millisecond}
		idleLimit := request.TimeLimit(time.Hour)
		recorder.delay = idleLimit + 50*time.Millisecond
		requestTurn(t, computer, request)
		recorder.delay = 0
		if requestTurn(t, computer, request); recorder.moveTime > idleLimit/10 {
			t.Errorf("got %v after an overrun, expected at most a tenth of %v", recorder.moveTime, idleLimit)
		}
		for range 300 {
			requestTurn(t, computer, request)
		}
		if recorder.moveTime < idleLimit*9/10 {
			t.Errorf("got %v long after an overrun, expected nearly %v", recorder.moveTime, idleLimit)
		}
	})
}

func TestCanceledSwap2StepReturnsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	request := opponent.Request{Position: parsePosition(t, 15, ""), Swap2: swap2.New(game.X)}
	_, err := opponent.NewLevel(player.Perfect, time.Hour, nil).Respond(ctx, request)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, expected %v", err, context.Canceled)
	}
}

func TestPlainPlayerMovesButCannotPlaySwap2(t *testing.T) {
	bot, request := player.New(player.Random, 0, nil), opponent.Request{Position: parsePosition(t, 15, "")}
	if response := requestTurn(t, bot, request); len(response.Cells) != 1 {
		t.Errorf("got %+v, expected a move", response)
	}
	request.Swap2 = swap2.New(game.X)
	_, requestErr := opponent.RequestTurn(t.Context(), bot, request)
	for _, err := range []error{requestErr, opponent.CheckSwap2(bot)} {
		if !errors.Is(err, opponent.ErrSwap2Unsupported) {
			t.Errorf("got %v, expected %v", err, opponent.ErrSwap2Unsupported)
		}
	}
}

func TestAcceptsDrawUnlessAhead(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		boardSize          int
		moves              string
		xAccepts, oAccepts bool
	}{
		{3, "5 1", true, true},
		{3, "5 2", false, true},
		{3, "5 2 1", false, true},
		{3, "2 5 8", true, false},
		{15, "a1 h8 o15", true, false},
	} {
		p := parsePosition(t, test.boardSize, test.moves)
		xAccepts, oAccepts := opponent.AcceptsDraw(t.Context(), p, game.X), opponent.AcceptsDraw(t.Context(), p, game.O)
		if xAccepts != test.xAccepts || oAccepts != test.oAccepts {
			t.Errorf("%+v: got %t for X and %t for O", test, xAccepts, oAccepts)
		}
	}
}

func TestPlacingMarksEndsIfEveryPlacementIsProven(t *testing.T) {
	t.Parallel()
	// With four in a row to win on 6x6, the solver proves a result wherever the last mark goes.
	request := opponent.Request{
		Position: parsePosition(t, 6, "c3 a1 d3 f6"), Swap2: swap2.Opening{Opener: game.X, FirstChoice: swap2.PlaceTwo},
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if _, err := opponent.NewLevel("5", time.Hour, nil).Respond(ctx, request); err != nil {
		t.Errorf("got %v, expected a response", err)
	}
}
