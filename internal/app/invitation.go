package app

import (
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"unicode/utf8"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/text"
)

// An Invitation tells the host how a guest joins.
type Invitation struct {
	Command            string // Command is the ssh command to run on the guest's computer.
	HostKeyFingerprint string // HostKeyFingerprint identifies the key that ssh asks the guest to confirm.
	URL                string // URL is the page to open in the guest's browser.
	// QRCode encodes URL, as rows of modules without a quiet zone. A dark module is true.
	QRCode [][]bool
	Notes  []string // Notes are messages about the host's network.
}

// A GuestListenFunc opens the ports through which a guest with joinCode attaches to controller. closeListeners frees
// them and disconnects the guest. Both functions run in the controller's goroutine, so neither may wait for it.
type GuestListenFunc func(controller *Controller, joinCode string) (_ Invitation, closeListeners func(), _ error)

// InviteGuest opens the listeners for a session whose opponent is a guest from the start. Call it before the host
// attaches. Later, a [ChangeSettings] to a guest opens them, and one to any other opponent closes them.
func (c *Controller) InviteGuest() (err error) {
	c.update(func() { err = c.startGuestSession() })
	return err
}

// startGuestSession opens the listeners with a new join code. It turns off all coaching, which would help the host.
func (c *Controller) startGuestSession() error {
	if c.config.ListenForGuest == nil {
		return errors.New("this session can't invite a guest")
	}
	invitation, closeListeners, err := c.config.ListenForGuest(c, NewJoinCode())
	if err != nil {
		return err
	}
	c.remoteState = remoteState{invitation: invitation, closeListeners: closeListeners}
	for _, client := range c.clients {
		client.coaching = Coaching{}
	}
	return nil
}

// updateGuestSession ends the guest's session once the opponent is no longer a guest. Until then, it keeps the guest's
// name in the current game.
func (c *Controller) updateGuestSession() {
	switch {
	case !c.session.IsRemoteGame():
		c.endGuestSession()
	case c.remoteState.guestName != "":
		names := [2]string{"Host", c.remoteState.guestName}
		if c.session.OpponentSide() == game.X {
			names[0], names[1] = names[1], names[0]
		}
		c.session.SetPlayerNames(names)
	}
}

// endGuestSession closes the listeners before it detaches the guest, who would otherwise seem to have been replaced.
func (c *Controller) endGuestSession() {
	if c.remoteState.closeListeners != nil {
		c.remoteState.closeListeners()
	}
	c.removeClient(c.remoteState.guest)
	c.remoteState = remoteState{}
}

// NewJoinCode returns a code with 59 random bits, such as "k7m2-q9xd-4tfw". Its alphabet omits 0, 1, i, l and o,
// which are easily confused.
func NewJoinCode() string {
	const alphabet, groupCount, groupLength = "23456789abcdefghjkmnpqrstuvwxyz", 3, 4
	groups := make([]string, groupCount)
	for i := range groupCount * groupLength {
		index, _ := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet)))) // rand.Reader never fails
		groups[i/groupLength] += string(alphabet[index.Int64()])
	}
	return strings.Join(groups, "-")
}

// MaxGuestNameLength is the limit on a guest's name, in Unicode code points.
const MaxGuestNameLength = 20

// SetGuestName names the guest, who is the sender. The name is reduced to one line of printable text.
type SetGuestName struct{ Name string }

func (command SetGuestName) execute(c *Controller, sender *Client) error {
	name := text.Sanitize(strings.Join(strings.Fields(command.Name), " "))
	switch length := utf8.RuneCountInString(name); {
	case sender.role != Guest:
		return errors.New("only a guest gives a name")
	case length == 0 || length > MaxGuestNameLength:
		return fmt.Errorf("a name has from 1 to %d characters", MaxGuestNameLength)
	case name != c.remoteState.guestName:
		c.remoteState.guestName = name
		c.notifyHosts(GuestNamed{})
	}
	return nil
}

// GuestNamed reports to the hosts that the snapshot has a new GuestName.
type GuestNamed struct{}

func (GuestNamed) isEvent() {}
