package sshserver

import (
	"path/filepath"
	"regexp"
	"testing"

	"example.com/tictactoe/internal/app"
)

func TestSSHCommandHasOneAliasPerHostKey(t *testing.T) {
	t.Parallel()
	// The ssh command may use only characters that need no quoting in a Unix shell, cmd or PowerShell. Its host key
	// alias must be lowercase, because ssh converts it to that.
	commandPattern := regexp.MustCompile(`^ssh -o HostKeyAlias=([a-z0-9-]+) -p 65535 [a-z0-9-]+@192\.168\.100\.200$`)
	directory := t.TempDir()
	var aliases []string
	for _, keyName := range []string{"first", "first", "second"} {
		key, err := loadOrCreateHostKey(filepath.Join(directory, keyName))
		requireNoError(t, err)
		command := formatSSHCommand(key.PublicKey(), app.NewJoinCode(), "192.168.100.200", 65535)
		match := commandPattern.FindStringSubmatch(command)
		if match == nil || len(command) >= 80 {
			t.Fatalf("got %q, expected a match for %v in under 80 columns", command, commandPattern)
		}
		aliases = append(aliases, match[1])
	}
	if aliases[0] != aliases[1] || aliases[0] == aliases[2] {
		t.Errorf("got aliases %q, expected only the first two to be equal", aliases)
	}
}
