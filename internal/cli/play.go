package cli

import (
	"context"
	"io"
	"os"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/internal/ui/console"
	"example.com/tictactoe/internal/ui/tui"
)

func newPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tictactoe",
		Short: "Play tic-tac-toe, line by line",
		Long: `Play tic-tac-toe, line by line. At the prompt, type a cell's number, or help.
For a harder or an easier game, give --opponent a level from 1 to 10, or auto.`,
		Example: `  tictactoe                          against a computer that moves at random
  tictactoe --opponent perfect       against one that never loses
  tictactoe --opponent auto          against one that follows your results
  tictactoe --opponent human         two people at one keyboard
  tictactoe --opponent guest         a friend elsewhere, who needs only a browser or ssh
  tictactoe --opponent mybot.py      against your own bot
  tictactoe --size 15 --marks 🐱,🐶  five in a row`,
		Args: rejectArguments,
	}
	flags := addSessionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if (flags.listenAddress.isSet || flags.webAddress.isSet) && !flags.hasGuest() {
			return usageErrorf("--listen and --listen-web go with --opponent guest")
		}
		store, progress := &storage.Store{AutosaveDirectory: storage.DefaultDirectory()}, newProgressLine()
		s, err := flags.openSession(store)
		if err != nil {
			return err
		}
		ctx := cmd.Context()
		if flags.hasGuest() { // With a guest, handle signals so that the guest is also notified after Ctrl-C.
			var stop context.CancelFunc
			ctx, stop = withSignalCancel(ctx)
			defer stop()
		}
		terminal := console.Terminal{In: os.Stdin, Out: os.Stdout, Progress: progress, Color: stdoutSupportsColor()}
		runConsole := func(ctx context.Context, host *app.Client, initialSnapshot app.Snapshot) error {
			return console.Run(ctx, host, initialSnapshot, terminal)
		}
		// Games are autosaved only if a person plays them, so that a script leaves no files behind.
		config := app.Config{Store: store, Autosave: term.IsTerminal(os.Stdin.Fd()) || flags.hasGuest()}
		return flags.runSession(ctx, s, config, progress, flags.attachHost(runConsole))
	}
	return cmd
}

func newTUICommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tui [--analysis [FILE | MOVES | POSITION]]",
		Short: "Play full screen, with the keys or the mouse",
		Long:  "Play full screen, with the keys or the mouse. With no flags, it opens where it was left.",
		Example: `  tictactoe tui
  tictactoe tui --size 15 --opponent perfect
  tictactoe tui --analysis final.sgf
  tictactoe tui --analysis X../.O./..X`,
	}
	flags := addScreenFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		flagCount := cmd.Flags().NFlag()
		resumesLastScreen := flagCount == 0 || *flags.opensAnalysis && flagCount == 1 && len(args) == 0
		store := &storage.Store{AutosaveDirectory: storage.DefaultDirectory(), IsFullScreen: true}
		s, err := flags.openSessionWithArguments(cmd, args, store)
		if err != nil {
			return err
		}
		var resumeErr error
		if resumesLastScreen {
			var lastSession *session.Session
			if lastSession, resumeErr = store.ResumeFullScreen(); lastSession != nil {
				s = *lastSession
			}
		}
		if !term.IsTerminal(os.Stdin.Fd()) || !term.IsTerminal(os.Stdout.Fd()) {
			return usageErrorf("the full screen needs a terminal: run plain tictactoe to play through a pipe")
		}
		ctx, stop := withSignalCancel(cmd.Context())
		defer stop()
		runFullScreen := func(ctx context.Context, host *app.Client, initialSnapshot app.Snapshot) error {
			return tui.Run(ctx, host, initialSnapshot, tui.Config{
				Color: stdoutSupportsColor(), StartupWarning: resumeErr, OpensAnalysis: *flags.opensAnalysis,
			})
		}
		// A bot's stderr is discarded, because it would corrupt the screen.
		config := app.Config{Store: store, Autosave: true}
		return flags.runSession(ctx, s, config, io.Discard, flags.attachHost(runFullScreen))
	}
	return cmd
}

// screenFlags are the flags of the two front ends that have an analysis board: tui and web.
type screenFlags struct {
	sessionFlags
	opensAnalysis *bool
}

func addScreenFlags(cmd *cobra.Command) screenFlags {
	flags := addSessionFlags(cmd)
	cmd.Flag("style").Usage = "the style that a saved game has in the dialog; here it only chooses the marks"
	return screenFlags{flags, cmd.Flags().Bool("analysis", false, "open the analysis board")}
}

// openSessionWithArguments is openSession for a command that takes arguments, but only with --analysis.
func (f *screenFlags) openSessionWithArguments(cmd *cobra.Command, args []string, store *storage.Store) (
	session.Session, error) {
	if *f.opensAnalysis {
		if err := f.prepareAnalysis(args); err != nil {
			return session.Session{}, err
		}
	} else if len(args) > 0 {
		return session.Session{}, usageErrorf("%s takes only flags. To open a saved game: %s --load %.100s",
			cmd.Name(), cmd.CommandPath(), args[0])
	}
	return f.openSession(store)
}
