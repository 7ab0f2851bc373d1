package sshserver

import (
	"context"
	"net"
	"sync"

	"golang.org/x/crypto/ssh"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/listen"
	"example.com/tictactoe/internal/ui/console"
	"example.com/tictactoe/internal/ui/tui"
)

// Listen starts an SSH server through which a guest with joinCode attaches to controller. An empty address means all
// interfaces. The host key is stored in keyDirectory. The invitation has only the fields for SSH, and the notes.
//
// closeListener frees the port and notifies the guest, without waiting. goroutines is done once every connection has
// closed.
func Listen(controller *app.Controller, address, keyDirectory, joinCode string, goroutines *sync.WaitGroup) (
	invitation app.Invitation, closeListener func(), err error) {
	s, err := newServer(address, keyDirectory, joinCode)
	if err != nil {
		return invitation, nil, err
	}
	handleGuest := func(ctx context.Context, terminal guestTerminal, disconnect context.CancelCauseFunc) {
		client, initialSnapshot := controller.Attach(app.Guest)
		stopWatching := context.AfterFunc(client.Context(), func() { disconnect(errSessionReplaced) })
		err := runFrontEnd(ctx, client, initialSnapshot, terminal)
		stopWatching()
		connectionState := app.Left
		if err != nil || ctx.Err() != nil {
			connectionState = app.Disconnected
		}
		client.Detach(connectionState)
	}
	return s.newInvitation(), s.start(goroutines, handleGuest), nil
}

// newInvitation returns the ssh command that the guest runs, and what the host should know about it.
func (s *server) newInvitation() app.Invitation {
	hostKey, address, hostIPs := s.hostKey.PublicKey(), listen.Address(s.listener), listen.ReachableIPs(s.listener)
	invitation := app.Invitation{
		Command:            formatSSHCommand(hostKey, s.joinCode, hostIPs[0], address.Port),
		HostKeyFingerprint: ssh.FingerprintSHA256(hostKey),
	}
	switch {
	case len(hostIPs) > 1:
		invitation.Notes = []string{"If that address doesn't answer, they can try " + hostIPs[1] + "."}
	case address.IP.IsUnspecified() && net.ParseIP(hostIPs[0]).IsLoopback():
		invitation.Notes = []string{"This computer is on no network, so nobody can join from another."}
	}
	return invitation
}

// runFrontEnd runs the TUI for a guest with a pty, and the console for a guest without one.
func runFrontEnd(ctx context.Context, client *app.Client, initialSnapshot app.Snapshot, terminal guestTerminal) error {
	if !terminal.hasPTY() {
		return console.Run(ctx, client, initialSnapshot, console.Terminal{In: terminal.input, Out: terminal.output})
	}
	return tui.RunRemote(ctx, client, initialSnapshot, tui.RemoteTerminal{
		In: terminal.input, Out: terminal.output, Environment: terminal.environment, WindowSizes: terminal.windowSizes,
	})
}
