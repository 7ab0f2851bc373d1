package cli

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/format"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/storage"
)

const positionSyntaxHelp = `A POSITION is ROWS [SIDE [CONNECT]], as in X.O/.X./... O 3: the rows from the top,
the side to move, and the marks in a row to win. With none, it is the empty board
of --size. With -, positions are read from stdin, one a line. A board may be
pasted from a program, and --moves or --load give the end of a game.`

// searchMemoryBytes limits the total size of the transposition tables of solve and analyze.
const searchMemoryBytes = 256 << 20

// searchFlags are the flags that solve and analyze share: the source of the positions, the timeout and the format.
type searchFlags struct {
	sourceFlags
	timeout *flagValue[time.Duration] // timeout applies to each position; 0 disables it.
	asJSON  *bool
}

// A searchFunc searches one position, and returns the output for it.
type searchFunc func(context.Context, *analysis.Analyzer, game.Position) string

func addSearchFlags(cmd *cobra.Command) *searchFlags {
	cmd.Flags().SortFlags = false
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		_, isUnknownFlag := errors.AsType[*pflag.NotExistError](err)
		if _, isMalformedFlag := errors.AsType[*pflag.InvalidSyntaxError](err); isUnknownFlag || isMalformedFlag {
			return usageErrorf("%w\nA position that begins with a dash needs -- before it, as in: %s -- -X-/---/---",
				err, cmd.CommandPath())
		}
		return toUsageError(cmd, err)
	})
	return &searchFlags{
		sourceFlags: addSourceFlags(cmd),
		timeout:     addDurationFlag(cmd, "time", "1m", "the longest search of a position; 0 lifts the limit", 0),
		asJSON:      addJSONFlag(cmd),
	}
}

// searchPositions calls search for each position that args and the flags specify, and prints the outputs in order.
func (f *searchFlags) searchPositions(cmd *cobra.Command, args []string, search searchFunc) error {
	source, isBatch, err := f.newPositionSource(args)
	if err != nil {
		return err
	}
	analyzers := newAnalyzers(isBatch)
	ctx, stopSignals := withSignalCancel(cmd.Context())
	defer stopSignals()

	var activeSearchCount atomic.Int32
	progressLine := newProgressLine()
	stopProgress := progressLine.Start(func() string {
		if activeSearchCount.Load() == 0 {
			return "" // Show no status between searches, because the user may be typing the next position.
		}
		var nodeCount int64
		for i := range analyzers {
			nodeCount += analyzers[i].Solver.Searched()
		}
		return render.FormatSearchProgress(nodeCount)
	})
	defer stopProgress()

	searchWithTimeout := func(ctx context.Context, workerIndex int, p game.Position) string {
		activeSearchCount.Add(1)
		defer activeSearchCount.Add(-1)
		if f.timeout.value > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, f.timeout.value)
			defer cancel()
		}
		return search(ctx, &analyzers[workerIndex], p)
	}
	return runPipeline(ctx, progressLine.WrapWriter(os.Stdout), len(analyzers), source, searchWithTimeout)
}

// newAnalyzers returns one single-threaded analyzer per core for a batch, and otherwise one analyzer that uses all the
// cores. It divides searchMemoryBytes among them.
func newAnalyzers(isBatch bool) []analysis.Analyzer {
	analyzers := make([]analysis.Analyzer, runtime.GOMAXPROCS(0))
	if !isBatch {
		analyzers[0].Solver.Cores, analyzers = len(analyzers), analyzers[:1]
	}
	for i := range analyzers {
		analyzers[i].SetMemoryLimit(searchMemoryBytes / len(analyzers))
	}
	return analyzers
}

// newPositionSource returns a source that reads stdin if args is "-", and otherwise a source of one position.
func (f *searchFlags) newPositionSource(args []string) (source positionSource, isBatch bool, err error) {
	if len(args) == 1 && args[0] == "-" && !f.isGameGiven() {
		return func(ctx context.Context, handlePosition func(game.Position) error) error {
			reader := batchReader{
				parse: f.parsePosition, handlePosition: handlePosition,
				allowsMultiline: true, hasNineColumns: f.size.value.Cols == 9,
			}
			return reader.readAll(newCancelableReader(ctx, os.Stdin))
		}, true, nil
	}
	p, err := f.resolvePosition(args)
	return func(_ context.Context, handlePosition func(game.Position) error) error {
		return handlePosition(p)
	}, false, err
}

// resolvePosition returns the single position that args and the flags specify.
func (f *searchFlags) resolvePosition(args []string) (game.Position, error) {
	switch {
	case len(args) != 1 || f.isGameGiven():
	case format.IsURL(args[0]):
		f.moveList.value, f.moveList.isSet, args = args[0], true, nil
	case f.isFileArgument(args[0]):
		f.loadPath.value, f.loadPath.isSet, args = args[0], true, nil
	}
	switch {
	case f.isGameGiven() && len(args) > 0:
		return game.Position{}, usageErrorf("give a position, a file or --moves, but only one")
	case f.isGameGiven():
		tree, _, err := f.readGame(new(storage.Store))
		if err != nil {
			return game.Position{}, err
		}
		return tree.Position(), nil
	case len(args) == 0:
		shape, err := f.shape()
		if err != nil {
			return game.Position{}, err
		}
		return game.Start(shape, game.X), nil
	}
	positionText := strings.Join(args, " ")
	p, err := f.parsePosition(positionText)
	if err != nil {
		return p, usageError{f.suggestMovesFlag(positionText, err)}
	}
	return p, nil
}

// isFileArgument reports whether arg names a file, even a missing one, and does not parse as a position.
func (f *searchFlags) isFileArgument(arg string) bool {
	info, statErr := os.Stat(arg)
	_, parseErr := f.parsePosition(arg)
	return parseErr != nil && (statErr == nil && !info.IsDir() || looksLikeFileName(arg))
}

// parsePosition parses a position. It also accepts a move list in coordinates, such as "h8i9", and returns the position
// after it.
func (f *searchFlags) parsePosition(input string) (game.Position, error) {
	p, err := game.ParsePositionUnder(input, game.Shape{Connect: f.connect.value, Exact: *f.exact})
	if err == nil {
		return p, f.checkConsistent(p.Shape())
	}
	shape, shapeErr := f.shape()
	startsWithCoordinate := len(input) >= 2 && unicode.IsLetter(rune(input[0])) && '1' <= input[1] && input[1] <= '9'
	if !startsWithCoordinate || shapeErr != nil {
		return p, err
	}
	record, err := shape.ParseRecord(input)
	if err != nil {
		return p, f.suggestSizeFlag(input, err)
	}
	return record.End()
}
