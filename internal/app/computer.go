package app

import (
	"context"
	"math/rand/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/player"
)

// computerState is the computer opponent, and its search for a move or for the answer to an offer.
type computerState struct {
	rng    *rand.Rand
	level  player.Level // level is the difficulty level that player was created for.
	player player.Player
	job    singleJobRunner

	err           error       // err is the reason why the player made no move.
	failedRequest turnRequest // failedRequest is the request that failed with err.

	drawOfferGameID session.GameID // drawOfferGameID is the last game in which the computer offered a draw.
}

// A turnRequest identifies a search for the computer's turn.
type turnRequest struct {
	level    player.Level // level is the computer's difficulty level, or the name of the bot.
	position game.Position
	opening  swap2.Opening
}

// drawOfferJobKey identifies the job that answers an offer of a draw in a position.
type drawOfferJobKey game.Position

// RetryComputerMove asks a bot again after it made no move.
type RetryComputerMove struct{}

func (RetryComputerMove) execute(c *Controller, _ *Client) error {
	c.computerState.err = nil
	return nil
}

// scheduleComputer runs a search if the computer has an offer to answer or a turn to take, and cancels any other.
func (c *Controller) scheduleComputer() {
	computer := &c.computerState
	request := turnRequest{c.session.ComputerLevel(), c.session.Position(), c.session.Swap2()}
	if request != computer.failedRequest || c.session.IsOver() {
		computer.err = nil
	}
	switch {
	case c.session.IsComputerConsideringDraw():
		c.startDrawOfferJob()
	case c.session.IsComputerTurn() && computer.err == nil && !c.isAnyAnalysisBoardOpen():
		c.startTurnJob(request)
	default:
		computer.job.cancelJob()
	}
}

func (c *Controller) startTurnJob(key turnRequest) {
	computer, computerPlayer, gameClock := &c.computerState, c.selectPlayer(key.level), c.session.Clock()
	request := opponent.Request{Position: key.position, Swap2: key.opening, Clock: opponent.Clock{
		Control: gameClock.Control, Remaining: gameClock.Remaining(c.session.OpponentSide()),
		OverridesMoveTime: c.config.ClockOverridesMoveTime,
	}}
	c.ensureJob(&computer.job, key, func(ctx context.Context) func() {
		response, err := opponent.RequestTurn(ctx, computerPlayer, request)
		return func() {
			if err == nil {
				err = c.playComputerTurn(response)
			}
			if err != nil {
				computer.err, computer.failedRequest = err, key
			}
		}
	})
}

func (c *Controller) playComputerTurn(response opponent.Response) error {
	if response.Choice != "" {
		if err := c.chooseSide(SideChosen{Choice: response.Choice, ByComputer: true}); err != nil {
			return err
		}
	}
	for _, cell := range response.Cells {
		if err := c.playMove(MovePlayed{Cell: cell, ByComputer: true}); err != nil {
			return err
		}
	}
	// An offer before the last move would save no time, and would interrupt most ties on 3x3.
	board, gameID := c.session.Board(), c.session.GameID()
	if gameID == c.computerState.drawOfferGameID || board.Count(game.Empty) <= 1 ||
		board.HasOpenLine(game.X) || board.HasOpenLine(game.O) {
		return nil
	}
	c.computerState.drawOfferGameID = gameID
	return c.session.OfferDraw(c.session.OpponentSide())
}

// startDrawOfferJob answers the user's offer. The engine decides for a bot too, since no protocol has draw offers.
func (c *Controller) startDrawOfferJob() {
	position, side := c.session.Position(), c.session.OpponentSide()
	c.ensureJob(&c.computerState.job, drawOfferJobKey(position), func(ctx context.Context) func() {
		isAccepted := opponent.AcceptsDraw(ctx, position, side)
		// Neither answer can fail, because the job is canceled once the offer has expired.
		return func() {
			if isAccepted {
				_ = c.session.OfferDraw(side)
				return
			}
			_ = c.session.DeclineOffer(side)
			c.broadcast(OfferDeclined{Kind: session.DrawOffer, ByComputer: true})
		}
	})
}

// selectPlayer returns the bot or the player of level. A player is reused between moves, for its search tables.
func (c *Controller) selectPlayer(level player.Level) player.Player {
	if c.session.Settings().IsOpponentBot() {
		return c.config.Bot
	}
	if computer := &c.computerState; computer.level != level {
		rng := rand.New(rand.NewPCG(computer.rng.Uint64(), 0))
		computer.level, computer.player = level, opponent.NewLevel(level, c.config.MoveTime, rng)
	}
	return c.computerState.player
}

// CheckOpponent returns an error if settings need swap2 from a bot that can't play it.
func (config Config) CheckOpponent(settings session.Settings) error {
	if settings.Swap2 && settings.IsOpponentBot() {
		return opponent.CheckSwap2(config.Bot)
	}
	return nil
}
