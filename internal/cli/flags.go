package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
)

// A flagValue is a [pflag.Value] that validates its text during flag parsing, so commands see only valid values.
type flagValue[T any] struct {
	value T
	isSet bool

	placeholder string // placeholder is the name of the value in the help, such as "FILE".
	defaultText string // defaultText is the default value in command-line syntax.
	parse       flagParser[T]
}

// A flagParser parses and validates the text of a flag.
type flagParser[T any] = func(string) (T, error)

func (f *flagValue[T]) String() string { return f.defaultText }
func (f *flagValue[T]) Type() string   { return f.placeholder }

func (f *flagValue[T]) Set(s string) (err error) {
	f.value, err = f.parse(strings.TrimSpace(s))
	f.isSet = true
	return err
}

// valueOr returns the value if the flag was set on the command line, and otherwise fallback.
func (f *flagValue[T]) valueOr(fallback T) T {
	if f.isSet {
		return f.value
	}
	return fallback
}

// addFlag adds a flag to cmd. spec is the name and the placeholder, as in "size SIZE". completions are the values that
// shell completion offers.
func addFlag[T any](cmd *cobra.Command, spec, defaultText, help string, parse flagParser[T],
	completions ...string,
) *flagValue[T] {
	name, placeholder, _ := strings.Cut(spec, " ")
	f := &flagValue[T]{placeholder: placeholder, defaultText: defaultText, parse: parse}
	if defaultText != "" {
		// Parsing a default cannot fail: the defaults are constants, and the tests exercise each one.
		f.value, _ = parse(defaultText)
	}
	cmd.Flags().Var(f, name, help)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp))
	return f
}

// toUsageError converts a flag parsing error to a usageError. It omits pflag's copy of the value, which may be long.
func toUsageError(_ *cobra.Command, err error) error {
	if invalidValueErr, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return usageErrorf("--%s: %w", invalidValueErr.GetFlag().Name, invalidValueErr.Unwrap())
	}
	return usageError{err}
}

func addChoiceFlag[S ~string](cmd *cobra.Command, spec string, defaultChoice S, help string,
	choices []S,
) *flagValue[S] {
	parse := func(s string) (S, error) { return text.ParseChoice(s, "a choice", choices) }
	help += ": " + text.JoinList(choices, "or")
	return addFlag(cmd, spec, string(defaultChoice), help, parse, toStrings(choices)...)
}

func addClockFlag(cmd *cobra.Command) *flagValue[clock.Control] {
	return addFlag(cmd, "clock TIME+INC", "", "each side's time, and what it gains per move, as in 5m+3s",
		clock.ParseControl, "1m", "3m+2s", "5m+3s", "15m+10s")
}

func addSwap2Flag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("swap2", false, "open fairly: one player places three marks, and the other picks a side")
}

func toStrings[S ~string](choices []S) []string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return names
}

func addIntFlag(cmd *cobra.Command, name, defaultText, help string, minValue, maxValue int) *flagValue[int] {
	return addFlag(cmd, name+" N", defaultText, help, func(s string) (int, error) {
		n, err := strconv.Atoi(s)
		if err != nil || n < minValue || n > maxValue {
			return 0, fmt.Errorf("choose a whole number from %d to %d, not %.20q", minValue, maxValue, s)
		}
		return n, nil
	})
}

func addDurationFlag(cmd *cobra.Command, name, defaultText, help string,
	minValue time.Duration,
) *flagValue[time.Duration] {
	return addFlag(cmd, name+" TIME", defaultText, help, func(s string) (time.Duration, error) {
		d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(s, " ", "")))
		if err != nil || d < minValue {
			return 0, fmt.Errorf("give a time such as 100ms, 2s or 1m, of at least %v, not %.20q", minValue, s)
		}
		return d, nil
	}, "100ms", "1s", "10s", "1m")
}

func addMoveTimeFlag(cmd *cobra.Command) *flagValue[time.Duration] {
	return addDurationFlag(cmd, "time", "1s", "the computer's thinking time for a move", time.Millisecond)
}

func addSeedFlag(cmd *cobra.Command) *flagValue[uint64] {
	const help = "repeat the random choices (default: fresh each run)"
	seed := addFlag(cmd, "seed N", "", help, func(s string) (uint64, error) {
		if n, err := strconv.ParseInt(s, 10, 64); err == nil {
			return uint64(n), nil
		}
		n, err := strconv.ParseUint(s, 10, 64)
		if err != nil {
			return 0, fmt.Errorf("give a whole number of up to 19 digits, not %.30q", s)
		}
		return n, nil
	})
	seed.value = rand.Uint64()
	return seed
}

// addFileFlag adds a flag whose value the shell completes with file names.
func addFileFlag(cmd *cobra.Command, name, help string) *flagValue[string] {
	fileFlag := &flagValue[string]{placeholder: "FILE", parse: func(s string) (string, error) {
		if s == "" {
			return "", errors.New("give the name of a file")
		}
		return s, nil
	}}
	cmd.Flags().Var(fileFlag, name, help)
	return fileFlag
}

// addDirectoryFlag is addFileFlag for an output directory.
func addDirectoryFlag(cmd *cobra.Command, name, help string) *flagValue[string] {
	directoryFlag := addFileFlag(cmd, name, help)
	directoryFlag.placeholder = "DIR"
	return directoryFlag
}

func addCSVFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("csv", false, "print CSV, for a spreadsheet")
}

func addJSONFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON, one object a line")
}

// shapeFlags are --size, --connect and --exact.
type shapeFlags struct {
	size    *flagValue[game.Shape]
	connect *flagValue[int]
	exact   *bool
}

func addShapeFlags(cmd *cobra.Command) shapeFlags {
	return shapeFlags{
		addFlag(cmd, "size SIZE", "3", "the board, as in 4 or 6x5 (columns x rows), with sides from 3 to 20",
			game.ParseSize, "3", "4", "6x5", "15", "20"),
		addFlag(cmd, "connect N", "", "marks in a row to win (default: 3, 4 or 5, by the size)",
			parseConnect, "3", "4", "5"),
		cmd.Flags().Bool("exact", false, "a longer row doesn't win"),
	}
}

func parseConnect(s string) (int, error) {
	n, err := strconv.Atoi(s)
	if err != nil || n < game.MinConnect {
		return 0, fmt.Errorf("choose from %d to the longer side of the board, not %.20q", game.MinConnect, s)
	}
	return n, nil
}

// shape returns the validated board shape that the flags specify.
func (f shapeFlags) shape() (game.Shape, error) {
	shape := f.unvalidatedShape()
	if err := shape.Check(); err != nil {
		return shape, usageErrorf("--connect: %w", err)
	}
	return shape, nil
}

func (f shapeFlags) unvalidatedShape() game.Shape {
	shape := f.size.value
	shape.Connect, shape.Exact = cmp.Or(f.connect.value, shape.Connect), *f.exact
	return shape
}

// checkConsistent returns a usage error if the flags contradict shape, which comes from a position or a saved game.
func (f shapeFlags) checkConsistent(shape game.Shape) error {
	switch flagShape := f.size.valueOr(shape); {
	case flagShape.Cols != shape.Cols || flagShape.Rows != shape.Rows:
		return usageErrorf("--size %s contradicts the board, which is %s", flagShape.Size(), shape.Size())
	case f.connect.valueOr(shape.Connect) != shape.Connect:
		return usageErrorf("--connect %d contradicts the game, which takes %s", f.connect.value, shape.Goal())
	case *f.exact && !shape.Exact && shape.FitsOverline():
		return usageErrorf("--exact contradicts the game, which takes %d or more in a row", shape.Connect)
	}
	return nil
}

// renderFlags are --style and --marks.
type renderFlags struct {
	style *flagValue[session.Style]
	marks *flagValue[session.Marks]
}

func addRenderFlags(cmd *cobra.Command) renderFlags {
	return renderFlags{
		addChoiceFlag(cmd, "style STYLE", "", "how the board is printed", session.Styles()),
		addFlag(cmd, "marks A,B", "",
			"the marks of player one and player two (default: the style's)", session.ParseMarks),
	}
}

// options returns the render options that the flags specify for a board of the given shape.
func (f renderFlags) options(shape game.Shape) render.Options {
	style := f.style.valueOr(session.DefaultStyle(shape))
	return render.Options{Shape: shape, Style: style, Marks: f.marks.valueOr(style.DefaultMarks())}
}
