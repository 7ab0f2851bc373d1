// Package cli defines the commands and their flags. Each command has its own file, and delegates to another package.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/internal/version"
)

// softMemoryLimit makes the garbage collector run more often when the transposition tables are full.
// By default, it would let the heap grow to twice their size.
const softMemoryLimit = 400 << 20

// The exit statuses.
const (
	exitSuccess    = 0
	exitFailure    = 1 // exitFailure means that the command failed, or found a fault.
	exitUsageError = 2
)

// A usageError is an error in the command-line arguments. It causes exit status 2.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// errAlreadyReported causes exit status 1 without a message, for a command that has already printed its error.
var errAlreadyReported = errors.New("error already reported")

// Main runs the command line, and returns the exit status.
func Main() int {
	debug.SetMemoryLimit(softMemoryLimit)
	cobra.MousetrapHelpText = "" // Allow starting the program from Windows Explorer.
	root := NewRootCommand()
	root.SetArgs(escapeFlagLikePaths(os.Args[1:]))
	command, err := root.ExecuteC()
	switch _, isUsageError := errors.AsType[usageError](err); {
	case err == nil:
		return exitSuccess
	case isUsageError:
		printError(os.Stderr, fmt.Errorf("%w\nSee %s --help", err, command.CommandPath()))
		return exitUsageError
	case errors.Is(err, context.Canceled):
		printError(os.Stderr, errors.New("interrupted"))
	case !errors.Is(err, errAlreadyReported):
		printError(os.Stderr, err)
	}
	return exitFailure
}

// NewRootCommand returns the command that plays a game, with all the other commands as its subcommands.
func NewRootCommand() *cobra.Command {
	root := newPlayCommand()
	root.Version = version.Release
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(toUsageError)
	hideBoolFlagValues(root)
	root.AddCommand(newTUICommand(), newWebCommand())
	root.AddCommand(newSolveCommand(), newAnalyzeCommand(), newReviewCommand())
	root.AddCommand(newGamesCommand(), newExportCommand())
	root.AddCommand(newBotCommand(), checkCommand(), gradeCommand(), matchCommand())
	root.SetHelpCommand(newHelpCommand())
	root.InitDefaultCompletionCmd("completion")
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(tictactoe completion bash)"
	completion.Args, completion.RunE = rejectArguments, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	return root
}

// hideBoolFlagValues removes the "[=true|false]" that pflag prints after boolean flags from the usage of root and of
// its subcommands. It does so when the usage is printed, because cobra adds --help and --version on execution.
func hideBoolFlagValues(root *cobra.Command) {
	printUsage := root.UsageFunc()
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Value.Type() == "bool" {
				// The wrapper struct hides the IsBoolFlag method, which pflag checks for.
				flag.Value = struct{ pflag.Value }{flag.Value}
			}
		})
		return printUsage(cmd)
	})
}

// newHelpCommand replaces cobra's help command, which exits with status 0 for an unknown topic.
func newHelpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND]",
		Short:   "Explain a command",
		Example: "  tictactoe help check",
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, extraArgs, err := cmd.Root().Find(args)
			if err != nil || len(extraArgs) > 0 {
				return rejectArguments(cmd.Root(), args)
			}
			topic.InitDefaultHelpFlag()
			return topic.Help()
		},
	}
}

// rejectArguments returns a usage error unless args is empty, for a command that takes only flags or subcommands.
func rejectArguments(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var subcommandNames []string
	for _, subcommand := range cmd.Commands() {
		subcommandNames = append(subcommandNames, subcommand.Name())
	}
	if len(subcommandNames) == 0 {
		return usageErrorf("%s takes only flags, not %.20q", cmd.Name(), args[0])
	}
	if info, err := os.Stat(args[0]); err == nil && info.Mode().IsRegular() && !cmd.HasParent() {
		return usageErrorf("to open a saved game: tictactoe --load %.100s", args[0])
	}
	return usageErrorf("%.20q is not a command: choose %s", args[0], text.JoinList(subcommandNames, "or"))
}

// printError prints err, sanitized because it may quote a file or the output of a bot.
func printError(out io.Writer, err error) {
	fmt.Fprintf(out, "tictactoe: %s\n", text.Sanitize(err.Error()))
}
