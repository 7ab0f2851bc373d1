package cli

import (
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/player"
)

// sessionFlags are the flags that create a session, for any front end.
type sessionFlags struct {
	sourceFlags
	renderFlags
	opponent      *flagValue[runner.PlayerSpec]
	firstPlayer   *flagValue[session.FirstPlayer]
	moveTime      *flagValue[time.Duration]
	timeControl   *flagValue[clock.Control]
	usesSwap2     *bool
	seed          *flagValue[uint64]
	listenAddress *flagValue[string]
	webAddress    *flagValue[string]
	resume        *bool
	startPosition game.Position // startPosition is zero unless it was given as the argument of --analysis.
}

func addSessionFlags(cmd *cobra.Command) sessionFlags {
	cmd.Flags().SortFlags = false
	return sessionFlags{
		opponent: addFlag(cmd, "opponent NAME", string(player.Random),
			"who you play: a level from 1 to 10 or its name, auto, human, guest, none, or a bot such as mybot.py",
			parseOpponent, toStrings(builtInOpponents())...),
		listenAddress: addFlag(cmd, "listen HOST:PORT", "",
			"where a guest joins with ssh (default: port 2222 on every network, or a free one)", parseAddress),
		webAddress: addFlag(cmd, "listen-web HOST:PORT", "",
			"where a guest's browser joins (default: a free port on the host of --listen)", parseAddress),
		firstPlayer: addChoiceFlag(cmd, "first WHO", session.You, "who starts", session.FirstPlayers()),
		sourceFlags: addSourceFlags(cmd),
		renderFlags: addRenderFlags(cmd),
		timeControl: addClockFlag(cmd),
		usesSwap2:   addSwap2Flag(cmd),
		moveTime:    addMoveTimeFlag(cmd),
		seed:        addSeedFlag(cmd),
		resume:      cmd.Flags().Bool("resume", false, "continue the newest unfinished game"),
	}
}

func builtInOpponents() []session.Opponent {
	return append(session.LocalOpponents(), session.Guest)
}

// parseOpponent reads a built-in opponent or an external program. Only a program's PlayerSpec has a Command.
func parseOpponent(name string) (runner.PlayerSpec, error) {
	opponent, opponentErr := session.ParseOpponent(name, builtInOpponents())
	if opponentErr == nil {
		return runner.PlayerSpec{Name: string(opponent)}, nil
	}
	spec, err := runner.ParsePlayerSpec(name)
	if err != nil {
		return spec, err
	}
	if _, statErr := os.Stat(name); statErr != nil && len(spec.Command) == 1 && spec.Validate() != nil {
		return spec, fmt.Errorf("%w. Or name a bot's file", opponentErr)
	}
	return spec, spec.Validate()
}

func parseAddress(address string) (string, error) {
	_, port, _ := net.SplitHostPort(address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("give an address and a port, as in 127.0.0.1:2222, or :2222 alone, not %.40q", address)
	}
	return address, nil
}

func (f sessionFlags) opponentName() session.Opponent {
	return session.Opponent(f.opponent.value.Name)
}

func (f sessionFlags) hasGuest() bool {
	return f.opponentName() == session.Guest
}

// botName returns the name of the program that --opponent gives, or "".
func (f sessionFlags) botName() session.Opponent {
	if f.opponent.value.Command == nil {
		return ""
	}
	return f.opponentName()
}

// prepareAnalysis reads the argument of --analysis, which is a file, a list of moves or a position.
// It also makes human the default opponent, so that no computer moves in the game that is being analyzed.
func (f *sessionFlags) prepareAnalysis(args []string) (err error) {
	if !f.opponent.isSet && f.firstPlayer.value != session.Computer {
		f.opponent.value = runner.PlayerSpec{Name: string(session.Human)}
	}
	argument := strings.Join(args, " ")
	switch _, statErr := os.Stat(argument); {
	case f.opponentName() == session.Guest || f.opponentName() == session.None:
		return usageErrorf("--analysis doesn't go with --opponent %s", f.opponentName())
	case len(args) == 0:
	case f.isGameGiven() || *f.resume:
		return usageErrorf("give a position, a file, --moves or --resume, but only one")
	case isMoveList(argument):
		f.moveList.value, f.moveList.isSet = argument, true
	case statErr == nil || looksLikeFileName(argument):
		f.loadPath.value, f.loadPath.isSet = argument, true
	default:
		rule := game.Shape{Connect: f.connect.value, Exact: *f.exact}
		if f.startPosition, err = game.ParsePositionUnder(argument, rule); err != nil {
			return usageError{err}
		}
		return f.checkConsistent(f.startPosition.Shape())
	}
	return nil
}

// openSession returns the session that the flags ask for: a new one, or one that continues an earlier game.
func (f sessionFlags) openSession(store *storage.Store) (s session.Session, err error) {
	var tree gametree.Tree
	var saved *session.Session
	switch {
	case f.isGameGiven() && *f.resume:
		err = usageErrorf("--resume names a game already, so it goes with neither --load nor --moves")
	case f.opponentName() == session.None && (f.timeControl.value.IsEnabled() || *f.usesSwap2):
		err = usageErrorf("--clock and --swap2 need turns, and --opponent none has none")
	case f.loadPath.value == "-":
		err = usageErrorf("--load needs a file's name here, since stdin is where you type")
	case f.isGameGiven():
		tree, saved, err = f.readGame(store)
	case *f.resume && f.hasGuest():
		saved, err = store.ResumeGuestGame()
	case *f.resume:
		s, err = store.Resume()
		saved = &s
	case f.startPosition != game.Position{}:
		tree = gametree.New(f.startPosition)
	default:
		var shape game.Shape
		shape, err = f.shape()
		tree = gametree.New(game.Start(shape, game.X))
	}
	switch {
	case err != nil:
		return s, err
	case saved != nil:
		return f.overrideSettings(*saved)
	}
	return f.newSession(tree)
}

// newSession starts a session that continues tree, which may be empty.
func (f sessionFlags) newSession(tree gametree.Tree) (s session.Session, err error) {
	options := f.options(tree.Start().Shape())
	settings := session.Settings{
		Shape: options.Shape, Style: options.Style, Marks: options.Marks,
		Opponent: f.opponentName(), BotName: f.botName(), First: f.firstPlayer.value,
		Clock: f.timeControl.value, Swap2: *f.usesSwap2,
	}
	if tree.Position().Over() && !f.opponent.isSet && !f.firstPlayer.isSet {
		// An imported game that is already finished is shown as one between two humans, since the computer made none
		// of its moves.
		settings.Opponent = session.Human
	}
	if f.hasGuest() {
		settings.First = f.firstPlayer.valueOr(session.Alternate)
	}
	if len(tree.MainLine()) == 0 && !tree.HasSetup() {
		s, err = session.New(settings)
	} else {
		s, err = session.FromTree(settings, tree)
	}
	if err != nil {
		return s, usageError{err}
	}
	return s, nil
}

// overrideSettings lets the flags change the opponent, the style, the marks and the clock of a saved game, and turn on
// swap2. They can't change its board.
func (f sessionFlags) overrideSettings(s session.Session) (session.Session, error) {
	savedSettings := s.Settings()
	if err := f.checkConsistent(savedSettings.Shape); err != nil {
		return s, err
	}
	settings := savedSettings
	if settings.BotName = f.botName(); f.opponent.isSet {
		settings = settings.WithOpponent(f.opponentName())
	}
	settings.First = f.firstPlayer.valueOr(settings.First)
	settings.Style, settings.Marks = f.style.valueOr(settings.Style), f.marks.valueOr(settings.Marks)
	settings.Clock, settings.Swap2 = f.timeControl.valueOr(settings.Clock), settings.Swap2 || *f.usesSwap2
	if f.firstPlayer.isSet && settings.WithOpponent(savedSettings.Opponent).First != savedSettings.First {
		return s, usageErrorf("--first %s contradicts the game, which was saved with --first %s",
			settings.First, savedSettings.First)
	}
	if err := s.OverrideSettings(settings); err != nil {
		return s, usageError{err}
	}
	return s, nil
}
