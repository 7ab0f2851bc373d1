package web

import (
	"example.com/tictactoe/internal/app"
)

// An invitationState tells the host how a guest joins. The state has one only while no guest is connected.
type invitationState struct {
	URL                string   `json:"url"`
	QRCode             [][]bool `json:"qrCode"`
	Command            string   `json:"command"`
	HostKeyFingerprint string   `json:"hostKeyFingerprint"`
	Notes              []string `json:"notes"`
	HasGuestJoined     bool     `json:"hasGuestJoined"` // HasGuestJoined is true if a guest was connected before.
}

func newInvitationState(s app.Snapshot) *invitationState {
	if !s.IsRemoteGame() || s.Role != app.Host || s.GuestConnectionState == app.Connected {
		return nil
	}
	invitation := s.Invitation
	return &invitationState{
		URL: invitation.URL, QRCode: invitation.QRCode, Command: invitation.Command,
		HostKeyFingerprint: invitation.HostKeyFingerprint, Notes: invitation.Notes,
		HasGuestJoined: !s.IsWaitingForGuest(),
	}
}

// A guestState is present only in the guest's state.
type guestState struct {
	Name          string `json:"name"` // Name is empty until the guest has given one.
	MaxNameLength int    `json:"maxNameLength"`
}

func newGuestState(s app.Snapshot) *guestState {
	if s.Role != app.Guest {
		return nil
	}
	return &guestState{s.GuestName, app.MaxGuestNameLength}
}

func (v *View) guestActions() actionMap {
	if v.snapshot.Role != app.Guest {
		return nil
	}
	return actionMap{"setName": {run: func(r request) error { return v.send(app.SetGuestName{Name: r.Text}) }}}
}
