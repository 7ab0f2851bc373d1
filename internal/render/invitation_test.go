package render

import (
	"slices"
	"strings"
	"testing"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
)

func TestQRCodeHasQuietZoneAndTwoRowsPerLine(t *testing.T) {
	modules := [][]bool{{true, true, false}, {true, false, true}, {false, true, false}}
	expectedLines := []string{"███████", "██ ▄▀██", "███▄███", "███████"}
	if lines := (Options{}).formatQRCode(modules); !slices.Equal(lines, expectedLines) {
		t.Errorf("got %q, expected %q", lines, expectedLines)
	}
}

func TestInvitationOmitsQRCodeForScreenReader(t *testing.T) {
	invitation := app.Invitation{URL: "http://192.0.2.1:80/#code", QRCode: [][]bool{{true}}}
	for style, isCodeExpected := range map[session.Style]bool{session.Grid: true, session.Words: false} {
		invitationText := Options{Style: style}.FormatInvitation(invitation)
		hasURLLine := strings.Contains(invitationText, "\n"+invitation.URL+"\n")
		if !hasURLLine || strings.Contains(invitationText, "█") != isCodeExpected {
			t.Errorf("style %s: got %q, expected the URL, and a QR code: %t", style, invitationText, isCodeExpected)
		}
	}
}
