package tui

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
)

// inviteFromSettings returns the model of a host who has changed the opponent from random to a guest.
func inviteFromSettings(t *testing.T, invitation app.Invitation) *model {
	t.Helper()
	s, err := session.New(newSettings(game.Classic(), "random"))
	if err != nil {
		t.Fatal(err)
	}
	listenForGuest := func(*app.Controller, string) (app.Invitation, func(), error) {
		return invitation, func() {}, nil
	}
	controller := app.New(t.Context(), s, app.Config{ListenForGuest: listenForGuest})
	t.Cleanup(controller.Close)
	host := attachModel(controller, app.Host)
	pressKeys(host, 'o', tea.KeyLeft, tea.KeyEnter)
	return host
}

func TestInvitationShowsWholeCommandInNarrowWindow(t *testing.T) {
	const command = "ssh -o HostKeyAlias=tictactoe-01234567 -p 2222 k7m2-q9xd-4tfw@2001:db8:1234:5678:9abc:def0:1:2"
	host := inviteFromSettings(t, app.Invitation{Command: command})
	assertScreenContains(t, host, command[:80]+"\n"+command[80:])
}

func TestInvitationShowsQRCodeOnlyIfItFits(t *testing.T) {
	for moduleCount, isExpected := range map[int]bool{29: true, 33: false} {
		qrCode := slices.Repeat([][]bool{make([]bool, moduleCount)}, moduleCount)
		host := inviteFromSettings(t, app.Invitation{URL: "http://192.168.1.20:40000/#code", QRCode: qrCode})
		assertScreenContains(t, host, "http://192.168.1.20:40000/#code")
		if isShown := strings.Contains(screenText(host), "███"); isShown != isExpected {
			t.Errorf("%d modules a side: got isShown = %t, expected %t", moduleCount, isShown, isExpected)
		}
	}
}
