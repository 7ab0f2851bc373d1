package sshserver

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

func TestConcurrentHostKeyCreationYieldsOneKey(t *testing.T) {
	t.Parallel()
	const hostCount = 8
	path := filepath.Join(t.TempDir(), "new directory", "key")
	fingerprints := make(chan string, hostCount)
	for range hostCount {
		go func() {
			if key, err := loadOrCreateHostKey(path); err != nil {
				fingerprints <- err.Error()
			} else {
				fingerprints <- ssh.FingerprintSHA256(key.PublicKey())
			}
		}()
	}
	countByFingerprint := map[string]int{}
	for range hostCount {
		select {
		case fingerprint := <-fingerprints:
			countByFingerprint[fingerprint]++
		case <-time.After(waitTimeout):
			t.Fatal("timed out waiting for a host key")
		}
	}
	storedKey, err := loadOrCreateHostKey(path)
	requireNoError(t, err)
	if expected := ssh.FingerprintSHA256(storedKey.PublicKey()); countByFingerprint[expected] != hostCount {
		t.Errorf("got fingerprints %v, expected only %s", countByFingerprint, expected)
	}
	info, err := os.Stat(path)
	requireNoError(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("got mode %v, expected 0600", info.Mode())
	}
}
