package render

import (
	"cmp"

	"example.com/tictactoe/internal/app"
)

// getPeerName returns the name of the player at the other computer, or "". Only a guest gives one.
func getPeerName(s app.Snapshot) string {
	if s.Role == app.Guest {
		return ""
	}
	return s.GuestName
}

// describePeer returns the name of the player at the other computer, or else "your friend".
func describePeer(s app.Snapshot) string {
	return cmp.Or(getPeerName(s), "your friend")
}

// formatPeerSentence returns a sentence that starts with [describePeer], directly followed by suffix.
func formatPeerSentence(s app.Snapshot, suffix string) string {
	return cmp.Or(getPeerName(s), "Your friend") + suffix
}

func formatPeerJoined(s app.Snapshot, event app.PeerJoined) []string {
	switch event.Previous {
	case app.NotJoined:
		return []string{formatPeerSentence(s, " has joined.")}
	case app.Connected:
		return []string{formatPeerSentence(s, " was cut off."), formatPeerSentence(s, " is back.")}
	default:
		return []string{formatPeerSentence(s, " is back.")}
	}
}

func formatPeerLeft(s app.Snapshot, event app.PeerLeft) string {
	reason := " was cut off"
	if event.ConnectionState == app.Left {
		reason = " has left"
	}
	return formatPeerSentence(s, reason+", and can come back in the same way.")
}

// FormatRejoinInstructions returns two lines that say how a guest who is not connected comes back.
func FormatRejoinInstructions(s app.Snapshot) string {
	return "To come back: " + s.Invitation.URL + " or\n" + s.Invitation.Command
}
