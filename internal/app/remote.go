package app

// A ConnectionState is the state of the guest's connection.
type ConnectionState int

// The states of the guest's connection.
const (
	NotJoined ConnectionState = iota
	Connected
	Disconnected // Disconnected means that the connection was lost.
	Left         // Left means that the guest quit.
)

// IsOffline reports whether the guest has joined, and is no longer connected.
func (s ConnectionState) IsOffline() bool {
	return s == Disconnected || s == Left
}

// remoteState is the state of a game against a guest.
type remoteState struct {
	invitation          Invitation
	closeListeners      func() // closeListeners is nil unless the listeners of the invitation are open.
	guestName           string
	connectionState     ConnectionState
	guest               *Client // guest is the client that joined most recently.
	hasRequestedNewGame [2]bool // hasRequestedNewGame records, by Role, who has requested a new game.
	wasGameOver         bool    // wasGameOver is the state of the game after the previous change.
}

// IsGuestConnected reports whether a guest is attached.
func (c *Controller) IsGuestConnected() (isConnected bool) {
	c.runSynchronously(func() { isConnected = c.remoteState.connectionState == Connected })
	return isConnected
}

// connectGuest replaces the previous guest, whose connection may be lost without having timed out yet.
func (c *Controller) connectGuest(client *Client) {
	c.removeClient(c.remoteState.guest)
	c.notifyHosts(PeerJoined{Previous: c.remoteState.connectionState})
	c.remoteState.guest, c.remoteState.connectionState = client, Connected
}

func (c *Controller) disconnectGuest(connectionState ConnectionState) {
	c.remoteState.connectionState, c.remoteState.hasRequestedNewGame[Guest] = connectionState, false
	c.notifyHosts(PeerLeft{connectionState})
}
