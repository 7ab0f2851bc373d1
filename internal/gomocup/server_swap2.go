package gomocup

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/swap2"
)

// answerSwap2Board reads the stones of SWAP2BOARD, and answers with a proposal or a choice.
func (s *server) answerSwap2Board(ctx context.Context) (string, error) {
	var stones []string
	s.readUntilDone(func(line string) {
		if len(stones) <= swap2.SecondChoicePly { // One stone too many is enough to reject the command.
			stones = append(stones, line)
		}
	})
	// The server is the side to move, so it has the first stone only if it is to place that itself.
	opening := swap2.New(opponentMark)
	switch len(stones) {
	case 0:
		opening.Opener = ownMark
	case swap2.FirstChoicePly:
	case swap2.SecondChoicePly:
		opening.FirstChoice = swap2.PlaceTwo
	default:
		return "", fmt.Errorf("SWAP2BOARD takes 0, %d or %d stones", swap2.FirstChoicePly, swap2.SecondChoicePly)
	}
	if err := s.setAlternatingStones(stones, opening.Opener); err != nil {
		return "", err
	}
	return s.runTurn(func() (string, error) { return s.playSwap2Step(ctx, opening, stones) })
}

// playSwap2Step answers SWAP2BOARD, whose stones are on the board.
func (s *server) playSwap2Step(ctx context.Context, opening swap2.Opening, stones []string) (string, error) {
	startTime := time.Now()
	request := opponent.Request{Position: s.buildPosition(), Swap2: opening, Clock: s.limits.matchClock()}
	response, err := s.level.Respond(ctx, request)
	if err != nil {
		return "", err
	}
	if response.Choice == swap2.Take(ownMark) { // The protocol expresses this choice as a move, in the same turn.
		s.level.MoveTime = max(0, s.level.MoveTime-time.Since(startTime))
		return s.playMove(ctx)
	}
	answer := formatCells(s.board.Shape(), response.Cells)
	// A TURN can follow only if the client gets the side to move, so the server keeps that of the first stone.
	err = s.setAlternatingStones(slices.AppendSeq(stones, strings.FieldsSeq(answer)), ownMark)
	return cmp.Or(answer, swapAnswer), err
}

// setAlternatingStones replaces the board's stones with those at the coordinates "X,Y", of which firstMark has the
// first.
func (s *server) setAlternatingStones(stones []string, firstMark game.Mark) error {
	if s.board == (game.Board{}) {
		return errNoGame
	}
	s.board = game.NewBoard(s.board.Shape())
	mark := firstMark
	for _, coordinates := range stones {
		if err := s.setCell(coordinates, mark); err != nil {
			return err
		}
		mark = mark.Other()
	}
	return nil
}
