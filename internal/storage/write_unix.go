//go:build unix

package storage

import (
	"github.com/google/renameio/v2"
)

// writeFile writes a file atomically. A new file follows the umask, and an existing one keeps its permissions.
func (d lockDirectory) writeFile(path string, data []byte) error {
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(string(d)))
}
