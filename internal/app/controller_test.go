package app_test

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

// Run this with the race detector: the host and the guest act at once, while autosave runs.
func TestClientThatNeverReadsBlocksNobody(t *testing.T) {
	t.Parallel()
	const gameCount = 40
	store := storage.Store{AutosaveDirectory: t.TempDir()}
	controller := newController(t, session.Guest, app.Config{Store: new(store), Autosave: true})
	idleClient, host := attach(t, controller, app.Host), attach(t, controller, app.Host)
	guest := attach(t, controller, app.Guest)
	var clientWaitGroup sync.WaitGroup
	for seed, client := range []*app.Client{host.Client, guest.Client} {
		clientWaitGroup.Go(func() {
			if err := playRandomGames(client, uint64(seed), gameCount); err != nil {
				t.Error(err)
			}
		})
	}
	clientWaitGroup.Wait()

	finalSession := host.poll().Session
	if idleClient.poll().Session != finalSession || guest.poll().Session != finalSession {
		t.Error("the clients have different snapshots")
	}
	if len(idleClient.events) != 256 || idleClient.events[255].(app.MovePlayed).Position != finalSession.Position() {
		t.Errorf("the idle client has %d events, expected the last 256", len(idleClient.events))
	}
	controller.Close()
	if savedSession, err := store.ResumeGuestGame(); err != nil || savedSession.Score() != finalSession.Score() {
		t.Errorf("got autosave %+v and %v, expected score %v", savedSession, err, finalSession.Score())
	}
}

// playRandomGames plays one side of a remote game until gameCount games are finished.
func playRandomGames(client *app.Client, seed uint64, gameCount int) error {
	rng := gametest.NewRand(seed)
	for s := client.Poll().Snapshot; s.Score().X+s.Score().O+s.Score().Ties < gameCount; {
		var command app.Command
		switch {
		case s.IsOver() && !s.SelfRequestedNewGame:
			command = app.NewGame{PreviousGameID: s.GameID()}
		case !s.IsOver() && !s.IsPeerSide(s.Turn()):
			command = app.MakeMove{Cell: game.Cell(1 + rng.IntN(9))}
		default:
			select {
			case <-client.Changed():
				s = client.Poll().Snapshot
				continue
			case <-time.After(waitTimeout):
				return errors.New("timed out waiting for the peer")
			}
		}
		update, err := client.Send(command)
		if err != nil && !errors.Is(err, game.ErrTaken) {
			return err
		}
		s = update.Snapshot
	}
	return nil
}

func TestSendReturnsStateBeforeComputerMoves(t *testing.T) {
	t.Parallel()
	host := attach(t, newController(t, "perfect", app.Config{}), app.Host)
	host.playMoves(1)
	afterOwnMove := host.snapshot
	host.waitUntil(func(s app.Snapshot) bool { return !s.IsComputerThinking() })
	host.assertMoves(1, 5)
	if !slices.Equal(afterOwnMove.Moves(), []game.Cell{1}) {
		t.Errorf("the earlier snapshot has the moves %v", afterOwnMove.Moves())
	}
	host.assertEvents(app.MovePlayed{Cell: 1, Position: afterOwnMove.Position()},
		app.MovePlayed{Cell: 5, Position: host.snapshot.Position(), ByComputer: true})
}

func TestCancelledSearchIsDiscardedEvenInSamePosition(t *testing.T) {
	t.Parallel()
	bot := make(scriptedBot, 2)
	host := attach(t, newController(t, "bot", app.Config{Bot: bot}), app.Host)
	host.playMoves(5)
	staleRequest := receive(t, bot)
	host.assertResult(app.MakeMove{Cell: 1}, app.ErrComputerTurn)
	host.assertResult(app.RequestHint{}, app.ErrComputerTurn)
	host.send(app.Undo{})
	receive(t, staleRequest.ctx.Done())
	host.playMoves(5)
	if len(bot) > 0 {
		t.Error("the bot was asked again while its previous search was running")
	}
	staleRequest.responseChannel <- 1
	receive(t, bot).responseChannel <- 9
	host.waitUntil(func(s app.Snapshot) bool { return !s.IsComputerTurn() })
	host.assertMoves(5, 9)
}

func TestFailedBotIsAskedAgainOnlyOnRequest(t *testing.T) {
	t.Parallel()
	bot := make(scriptedBot, 2)
	host := attach(t, newController(t, "bot", app.Config{Bot: bot}), app.Host)
	host.playMoves(5)
	for answer, expectedErr := range map[game.Cell]error{game.NoCell: errBotFailed, 5: game.ErrTaken} {
		receive(t, bot).responseChannel <- answer
		host.waitUntil(func(s app.Snapshot) bool { return !s.IsComputerThinking() })
		if host.send(app.ShowValues{}); !errors.Is(host.snapshot.ComputerErr, expectedErr) || len(bot) > 0 {
			t.Errorf("got %v and %d more requests, expected %v", host.snapshot.ComputerErr, len(bot), expectedErr)
		}
		host.send(app.RetryComputerMove{})
	}
	receive(t, bot).responseChannel <- game.NoCell
	host.waitUntil(func(s app.Snapshot) bool { return s.ComputerErr != nil })

	host.send(app.ChangeSettings{Settings: host.snapshot.Settings().WithOpponent("perfect")})
	host.waitUntil(func(s app.Snapshot) bool { return len(s.Moves()) == 2 && s.ComputerErr == nil })
}

func TestChangedLevelPlaysNextMove(t *testing.T) {
	t.Parallel()
	host := attach(t, newController(t, "random", app.Config{}), app.Host)
	isHumanTurn := func(s app.Snapshot) bool { return !s.IsComputerTurn() }
	host.playMoves(1)
	host.waitUntil(isHumanTurn)
	host.send(app.ChangeSettings{Settings: host.snapshot.Settings().WithOpponent("perfect")})
	for range 10 { // The centre is the only reply that doesn't lose, so perfect must play it every time.
		host.startNewGame()
		host.playMoves(1)
		host.waitUntil(isHumanTurn)
		host.assertMoves(1, 5)
	}
}

func TestCommandAfterCloseIsRefused(t *testing.T) {
	t.Parallel()
	controller := newController(t, session.Human, app.Config{})
	host := attach(t, controller, app.Host)
	host.playMoves(1)
	controller.Close()
	host.assertResult(app.MakeMove{Cell: 2}, app.ErrDetached)
	host.assertMoves(1)
}
