package sshserver

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"
)

// loadOrCreateHostKey reads the SSH host key at path, and creates it first if the file does not exist.
func loadOrCreateHostKey(path string) (ssh.Signer, error) {
	keyPEM, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		// Another process may create the key file first.
		if err = createHostKey(path); err == nil || errors.Is(err, fs.ErrExist) {
			keyPEM, err = os.ReadFile(path)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("can't read or create the SSH host key: %w", err)
	}
	_ = os.Chmod(path, 0o600) // A copied key file may have wider permissions.
	key, err := ssh.ParsePrivateKey(keyPEM)
	if err != nil {
		return nil, fmt.Errorf("the SSH host key %s is invalid (%w): delete it to generate a new one", path, err)
	}
	return key, nil
}

// createHostKey writes a new Ed25519 key to path atomically. It never overwrites a key: it uses os.Link, which unlike
// os.Rename fails with fs.ErrExist if path exists.
func createHostKey(path string) error {
	_, privateKey, _ := ed25519.GenerateKey(nil)
	pemBlock, err := ssh.MarshalPrivateKey(privateKey, "tictactoe")
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	tempFile, err := os.CreateTemp(filepath.Dir(path), ".host-key") // CreateTemp gives the file mode 0600.
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(tempFile.Name()) }()
	if err := errors.Join(pem.Encode(tempFile, pemBlock), tempFile.Sync(), tempFile.Close()); err != nil {
		return err
	}
	return os.Link(tempFile.Name(), path)
}
