package storage

import (
	"bytes"

	"github.com/natefinch/atomic"
)

// writeFile writes a file atomically.
func (d lockDirectory) writeFile(path string, data []byte) error {
	if err := atomic.WriteFile(d.joinPath("new"), bytes.NewReader(data)); err != nil {
		return err
	}
	return atomic.ReplaceFile(d.joinPath("new"), path)
}
