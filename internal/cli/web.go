package cli

import (
	"context"
	"fmt"
	"net"
	"os"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/internal/ui/web"
)

func newWebCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "web [--analysis [FILE | MOVES | POSITION]]",
		Short: "Play in a browser",
		Long:  "Play in a browser. It prints the page's address, opens it, and runs until you press Ctrl-C.",
		Example: `  tictactoe web
  tictactoe web --size 15 --opponent perfect
  tictactoe web --opponent guest
  tictactoe web --analysis final.sgf`,
	}
	flags := addScreenFlags(cmd)
	cmd.Flag("listen-web").Usage = "where the page is served " +
		"(default: a free port on 127.0.0.1, and for a guest on the host of --listen)"
	noBrowser := cmd.Flags().Bool("no-browser", false, "print the page's address, but don't open it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		hostAddress, err := flags.takeHostWebAddress()
		if err != nil {
			return err
		}
		store := &storage.Store{AutosaveDirectory: storage.DefaultDirectory()}
		s, err := flags.openSessionWithArguments(cmd, args, store)
		if err != nil {
			return err
		}
		ctx, stop := withSignalCancel(cmd.Context())
		defer stop()
		servePage := func(ctx context.Context, hosted *hostedSession) error {
			options := web.Options{OpensAnalysis: *flags.opensAnalysis}
			pageURL, err := hosted.webServer.ListenForHost(hostAddress, options)
			if err != nil {
				return err
			}
			return flags.attachHost(func(ctx context.Context, host *app.Client, initialSnapshot app.Snapshot) error {
				if err := printText(pageURL + "\n"); err != nil {
					return err
				}
				if !*noBrowser {
					go openBrowser(pageURL)
				}
				return printSessionMessages(ctx, host, initialSnapshot)
			})(ctx, hosted)
		}
		return flags.runSession(ctx, s, app.Config{Store: store, Autosave: true}, os.Stderr, servePage)
	}
	return cmd
}

// takeHostWebAddress returns the loopback address of the host's page, on the port of --listen-web. Without
// --opponent guest that flag is for the host alone, so it is cleared, and a later invitation gets a port of its own.
func (f sessionFlags) takeHostWebAddress() (string, error) {
	address := f.webAddress.valueOr("127.0.0.1:0")
	host, port, _ := net.SplitHostPort(address)
	isLoopback := host == "localhost" || net.ParseIP(host).IsLoopback()
	if !f.hasGuest() {
		f.webAddress.isSet = false
		if !isLoopback && host != "" {
			return "", usageErrorf("without --opponent guest, the page is for this computer only: "+
				"give --listen-web 127.0.0.1:%s", port)
		}
	}
	if !isLoopback {
		address = net.JoinHostPort("127.0.0.1", port)
	}
	return address, nil
}

// openBrowser may block for as long as the browser runs.
func openBrowser(pageURL string) {
	browser.Stdout, browser.Stderr = nil, nil // A browser's log lines would bury the address.
	if err := browser.OpenURL(pageURL); err != nil {
		printError(os.Stderr, fmt.Errorf("no browser could be started (%w): open the address above in one", err))
	}
}

// printSessionMessages is the terminal's part of the web command. It prints each invitation until ctx ends, and then
// how to resume the game.
func printSessionMessages(ctx context.Context, host *app.Client, snapshot app.Snapshot) error {
	host.SetHidden(true) // The terminal shows no board, so it must not keep the clock running.
	fmt.Fprintln(os.Stderr, "The page works until you press Ctrl-C here.")
	for printedURL := ""; ctx.Err() == nil; snapshot = host.Poll().Snapshot {
		if invitation := snapshot.Invitation; invitation.URL != "" && invitation.URL != printedURL {
			options := render.SessionOptions(snapshot.Settings())
			options.Color, printedURL = stdoutSupportsColor(), invitation.URL
			fmt.Println(options.FormatInvitation(invitation))
		}
		select {
		case <-host.Changed():
		case <-ctx.Done():
		}
	}
	summary := host.Flush()
	return printText("\n" + render.FormatResumeHint(host.Poll().Snapshot, summary))
}
