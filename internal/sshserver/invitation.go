package sshserver

import (
	"crypto/sha256"
	"fmt"

	"golang.org/x/crypto/ssh"
)

// formatSSHCommand returns a command that needs no quoting in a Unix shell, cmd or PowerShell, and that fits in 80
// columns with any IPv4 address. HostKeyAlias makes ssh store hostKey under a name derived from the key instead of the
// address. Otherwise ssh would report a changed key for a second host at the same address, as through a tunnel.
func formatSSHCommand(hostKey ssh.PublicKey, joinCode, hostIP string, port int) string {
	keyHash := sha256.Sum256(hostKey.Marshal())
	return fmt.Sprintf("ssh -o HostKeyAlias=tictactoe-%x -p %d %s@%s", keyHash[:4], port, joinCode, hostIP)
}
