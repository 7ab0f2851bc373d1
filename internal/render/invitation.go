package render

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
)

// FormatInvitation returns the lines that tell the host how a guest joins, without a final line feed. With an IPv4
// address they fit in 80 columns and 22 rows, because the notes stand beside the QR code.
func (o Options) FormatInvitation(invitation app.Invitation) string {
	const notesWidth = 40
	lines := []string{
		"Waiting for your friend. On their computer, they run:",
		invitation.Command,
		"ssh asks about the key " + invitation.HostKeyFingerprint,
		"Or they open this address in a browser:",
		invitation.URL,
	}
	notes := slices.Concat(invitation.Notes,
		[]string{"If an ssh connection drops, the command reset restores their terminal."})
	if invitation.QRCode == nil || o.Style == session.Words { // A screen reader would read out each block of the code.
		return strings.Join(append(lines, notes...), "\n")
	}
	notesText := "\nA phone's camera opens the address from this code.\n\n" + strings.Join(notes, "\n\n")
	noteLines := strings.Split(ansi.Wordwrap(notesText, notesWidth, ""), "\n")
	for i, line := range o.formatQRCode(invitation.QRCode) {
		if i < len(noteLines) && noteLines[i] != "" {
			line += "  " + noteLines[i]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// formatQRCode draws two rows of modules on each line. With color, the code is black on white in any theme. Without
// color, the light modules are block characters, so the code is inverted on a light background.
func (o Options) formatQRCode(modules [][]bool) []string {
	const quietZoneWidth = 2
	// cellTexts is indexed by whether the upper module is dark, and then by whether the lower one is.
	cellTexts, lineEnd := [2][2]string{{"█", "▀"}, {"▄", " "}}, ""
	if o.Color {
		// A background color fills the gap between lines, which block characters leave in some terminals. The colors
		// 16 and 231 are black and white: themes redefine only the colors below 16.
		const blackOnWhite, whiteOnBlack = "\x1b[38;5;16;48;5;231m", "\x1b[38;5;231;48;5;16m"
		cellTexts = [2][2]string{{blackOnWhite + " ", blackOnWhite + "▄"}, {whiteOnBlack + "▄", whiteOnBlack + " "}}
		lineEnd = ansi.ResetStyle
	}
	size := len(modules)
	getDarkBit := func(row, col int) int {
		if row >= 0 && row < size && col >= 0 && col < size && modules[row][col] {
			return 1
		}
		return 0
	}
	var lines []string
	for row := -quietZoneWidth; row < size+quietZoneWidth; row += 2 {
		line := ""
		for col := -quietZoneWidth; col < size+quietZoneWidth; col++ {
			line += cellTexts[getDarkBit(row, col)][getDarkBit(row+1, col)]
		}
		lines = append(lines, line+lineEnd)
	}
	return lines
}
