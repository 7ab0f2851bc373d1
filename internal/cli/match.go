package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/grading/report"
	"example.com/tictactoe/internal/grading/submission"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/tournament"
	"example.com/tictactoe/player"
)

type matchFlags struct {
	gamesPerPairing, randomOpeningMoves *flagValue[int]
	openingsFile, recordsDirectory      *flagValue[string]
	shapeFlags
	timeControl               *flagValue[clock.Control]
	usesSwap2                 *bool
	moveTime, responseTimeout *flagValue[time.Duration]
	seed                      *flagValue[uint64]
	json, csv, noSandbox      *bool
}

func matchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match PLAYER PLAYER...",
		Short: "Play levels or bots against each other",
		Long: "Play levels or bots against each other. They take turns to start, and three or\n" +
			"more play a round robin.\n\n" + playerSpecHelp(),
		Example: `  tictactoe match hard medium
  tictactoe match ana.py Bot.java hard
  tictactoe match perfect "python3 -O mybot.py" --size 15 --time 100ms --games 10
  tictactoe match perfect 9 --size 15 --swap2 --clock 10s+100ms --games 10`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return toStrings(player.Levels()), cobra.ShellCompDirectiveDefault
		},
	}
	cmd.Flags().SortFlags = false
	flags := matchFlags{
		gamesPerPairing: addIntFlag(cmd, "games", "100",
			"how many games each two players play; with --openings, two for each unless given", 1, 1_000_000_000),
		randomOpeningMoves: addIntFlag(cmd, "opening", "0",
			"random moves to begin each game with, for bots that always choose alike", 0, game.MaxCells),
		openingsFile: addFileFlag(cmd, "openings",
			"begin the games with these lists of moves, one a line, each from both sides"),
		usesSwap2:        addSwap2Flag(cmd),
		shapeFlags:       addShapeFlags(cmd),
		timeControl:      addClockFlag(cmd),
		moveTime:         addMoveTimeFlag(cmd),
		responseTimeout:  addBotTime(cmd),
		seed:             addSeedFlag(cmd),
		recordsDirectory: addDirectoryFlag(cmd, "records", "save each game in a file, which review opens"),
		json:             addJSONFlag(cmd),
		csv:              addCSVFlag(cmd),
		noSandbox:        addNoSandboxFlag(cmd),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		progress := newProgressLine()
		config := newRunnerConfig(progress, flags.moveTime.value, flags.responseTimeout.value)
		config.LabelStderr = true
		if !*flags.noSandbox {
			enableSandbox(&config, args)
		}
		ctx, cleanup := setUpBotRuntime(cmd.Context(), &config)
		defer cleanup()
		args = submission.ExcludeOutputDirectory(submission.ExpandGlobs(args), flags.recordsDirectory.value)
		match, err := flags.newMatch(ctx, args, config)
		if err != nil {
			return err
		}
		hideProgress := progress.Start(func() string {
			playedGames, plannedGames := match.Progress()
			return fmt.Sprintf("Played %d of %d games", playedGames, plannedGames)
		})
		results, err := match.Play(ctx)
		hideProgress()
		if len(results.Pairings) == 0 {
			for _, withdrawal := range results.Withdrawals {
				printError(os.Stderr, fmt.Errorf("%s could not be run: %w", withdrawal.PlayerName, withdrawal.Cause))
			}
			return cmp.Or(err, errAlreadyReported)
		}
		hasForfeits := func(standing tournament.Standing) bool { return standing.Forfeits > 0 }
		if results.Withdrawals != nil || slices.ContainsFunc(results.Ranking(), hasForfeits) {
			err = cmp.Or(err, errAlreadyReported)
		}
		return cmp.Or(flags.printResults(results, report.FormatMatchNotes(results, match.Shape)), err)
	}
	return cmd
}

// printResults prints results and notes. With --json or --csv, notes go to stderr.
func (f matchFlags) printResults(results tournament.Results, notes string) error {
	if !*f.json && !*f.csv {
		return printText(report.FormatMatch(results) + notes)
	}
	fmt.Fprint(os.Stderr, notes)
	if *f.csv {
		return printText(report.FormatMatchCSV(results))
	}
	return printJSON(report.NewMatchJSON(results))
}

func (f matchFlags) newMatch(ctx context.Context, args []string, config runner.Config) (*tournament.Match, error) {
	shape, err := f.shape()
	switch {
	case len(args) < 2:
		return nil, usageErrorf("give two players or more, as in: tictactoe match perfect mybot.py")
	case err != nil:
		return nil, err
	case *f.csv && *f.json:
		return nil, usageErrorf("choose --csv or --json, not both")
	case f.randomOpeningMoves.value >= shape.Cells():
		return nil, usageErrorf("--opening: choose from 0 to %d on this board", shape.Cells()-1)
	case *f.usesSwap2 && (f.openingsFile.isSet || f.randomOpeningMoves.value > 0):
		return nil, usageErrorf("--swap2 can't be combined with --opening or --openings: the players make the opening")
	case *f.usesSwap2 && swap2.CheckShape(shape) != nil:
		return nil, usageErrorf("--swap2: %w", swap2.CheckShape(shape))
	}
	match := &tournament.Match{
		Config: config, Shape: shape, GamesPerPairing: f.gamesPerPairing.value,
		RandomOpeningMoves: f.randomOpeningMoves.value, Seed: f.seed.value, Swap2: *f.usesSwap2,
		TimeControl: f.timeControl.value, ClockOverridesMoveTime: !f.moveTime.isSet,
	}
	if f.openingsFile.isSet {
		if match.Openings, err = f.readOpenings(f.openingsFile.value, shape); err != nil {
			return nil, fmt.Errorf("can't read the openings in %s: %w", f.openingsFile.value, err)
		}
		match.GamesPerPairing = f.gamesPerPairing.valueOr(2 * len(match.Openings))
	}
	for _, arg := range args {
		spec, err := runner.ParsePlayerSpec(arg)
		if err != nil {
			return nil, usageError{err}
		}
		match.Players = append(match.Players, spec)
	}
	playerNames := submission.ShortenNames(args)
	runner.IsolatePlayers(match.Players)
	for i, name := range playerNames {
		match.Players[i].Name = name
		if err := opponent.CheckSwap2(tournament.NewPlayer(match.Players[i], config, nil)); match.Swap2 && err != nil {
			return nil, usageErrorf("--swap2: %s: %w", name, err)
		}
		if err := validateEngineBoard(ctx, match.Players[i], shape, config); err != nil {
			return nil, err
		}
	}
	match.OnGameEnd, err = f.newGameHandler(playerNames, config.Stderr)
	return match, err
}

// newGameHandler returns the callback that reports forfeits and, with --records, saves each game.
func (f matchFlags) newGameHandler(playerNames []string, stderr io.Writer) (_ func(tournament.Game) error, err error) {
	var recordWriter *report.RecordWriter
	if f.recordsDirectory.isSet {
		if recordWriter, err = report.NewRecordWriter(f.recordsDirectory.value, playerNames); err != nil {
			return nil, fmt.Errorf("can't write the records: %w", err)
		}
	}
	forfeitLog := report.NewForfeitLog(playerNames)
	return func(g tournament.Game) error {
		if message := forfeitLog.AddGame(g); message != nil {
			printError(stderr, message)
		}
		if recordWriter == nil {
			return nil
		}
		encodedGame, err := storage.Export(storage.JSON, g.Tree(), nil)
		if err != nil {
			return err
		}
		return recordWriter.WriteGame(g, encodedGame)
	}, nil
}

func (f shapeFlags) readOpenings(path string, shape game.Shape) (openings []game.Record, err error) {
	contents, err := storage.ReadText(path)
	if err != nil {
		return nil, err
	}
	openings, err = shape.ParseOpenings(contents)
	return openings, f.suggestSizeFlag(contents, err)
}
