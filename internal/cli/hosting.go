package cli

import (
	"context"
	"io"
	"net"
	"sync"

	"rsc.io/qr"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/sshserver"
	"example.com/tictactoe/internal/tournament"
	"example.com/tictactoe/internal/webserver"
)

// A hostedSession is a running controller, and the servers through which others attach to it.
type hostedSession struct {
	controller    *app.Controller
	webServer     *webserver.Server
	sshGoroutines sync.WaitGroup
}

// A hostFunc plays the host's part in a session, until the user quits or ctx ends.
type hostFunc func(ctx context.Context, hosted *hostedSession) error

// A frontEnd serves a client until the user quits or ctx ends. initialSnapshot is the snapshot from Attach.
type frontEnd func(ctx context.Context, client *app.Client, initialSnapshot app.Snapshot) error

// runSession starts a controller for s, with the bot that --opponent needs, and calls runHost. The caller sets the
// Store and Autosave of config, and the flags give the rest.
func (f sessionFlags) runSession(ctx context.Context, s session.Session, config app.Config, botStderr io.Writer,
	runHost hostFunc) error {
	config.MoveTime, config.Seed = f.moveTime.value, f.seed.value
	config.ClockOverridesMoveTime = !f.moveTime.isSet
	if config.Autosave { // A script ignores the stored Auto level, so that its seed always repeats the same game.
		if level, isStored := config.Store.ReadAutoLevel(); isStored {
			s.SetReachedAutoLevel(level)
		}
	}
	if spec := f.opponent.value; spec.Command != nil {
		runnerConfig := newRunnerConfig(botStderr, f.moveTime.value, defaultBotTimeout)
		var stop context.CancelFunc
		ctx, stop = setUpBotRuntime(ctx, &runnerConfig)
		defer stop()
		if err := validateEngineBoard(ctx, spec, s.Settings().Shape, runnerConfig); err != nil {
			return err
		}
		bot := tournament.NewPlayer(spec, runnerConfig, nil)
		defer bot.Close()
		config.Bot = bot
		if err := config.CheckOpponent(s.Settings()); err != nil {
			return usageErrorf("--opponent %s: %w", spec.Name, err)
		}
	}
	var hosted hostedSession
	keyDirectory := config.Store.AutosaveDirectory
	config.ListenForGuest = func(_ *app.Controller, joinCode string) (app.Invitation, func(), error) {
		return hosted.listenForGuest(f.listenAddress.value, f.guestWebAddress(), keyDirectory, joinCode)
	}
	hosted.controller = app.New(ctx, s, config)
	hosted.webServer = webserver.New(hosted.controller)
	defer hosted.close()
	return runHost(ctx, &hosted)
}

// attachHost returns a hostFunc that invites the guest if --opponent asks for one, and then runs runFrontEnd.
func (f sessionFlags) attachHost(runFrontEnd frontEnd) hostFunc {
	return func(ctx context.Context, hosted *hostedSession) error {
		if f.hasGuest() {
			if err := hosted.controller.InviteGuest(); err != nil {
				return err
			}
		}
		host, initialSnapshot := hosted.controller.Attach(app.Host)
		return runFrontEnd(ctx, host, initialSnapshot)
	}
}

// guestWebAddress returns --listen-web, or else a free port on the host of --listen.
func (f sessionFlags) guestWebAddress() string {
	sshHost, _, _ := net.SplitHostPort(f.listenAddress.value) // Without --listen, "" means all interfaces.
	return f.webAddress.valueOr(net.JoinHostPort(sshHost, "0"))
}

// listenForGuest opens both of a guest's ports, or neither.
func (h *hostedSession) listenForGuest(sshAddress, webAddress, keyDirectory, joinCode string) (
	invitation app.Invitation, closeListeners func(), err error) {
	invitation, closeSSH, err := sshserver.Listen(h.controller, sshAddress, keyDirectory, joinCode, &h.sshGoroutines)
	if err != nil {
		return invitation, nil, err
	}
	pageURL, closeWeb, err := h.webServer.ListenForGuest(webAddress, joinCode)
	if err != nil {
		closeSSH()
		return invitation, nil, err
	}
	invitation.URL, invitation.QRCode = pageURL, encodeQRCode(pageURL)
	return invitation, func() {
		closeSSH()
		closeWeb()
	}, nil
}

// close disconnects everyone, and waits until they have been told.
func (h *hostedSession) close() {
	h.controller.Close()
	h.webServer.Close()
	h.sshGoroutines.Wait()
}

// encodeQRCode returns the rows of the smallest QR code for pageURL. A dark module is true.
func encodeQRCode(pageURL string) [][]bool {
	code, _ := qr.Encode(pageURL, qr.L) // This fails only for more than 2,953 bytes.
	rows := make([][]bool, code.Size)
	for y := range rows {
		for x := range rows {
			rows[y] = append(rows[y], code.Black(x, y))
		}
	}
	return rows
}
