//go:build linux && !amd64 && !arm64

package sandbox

import "errors"

// The filter depends on system call numbers, and is written only for amd64 and arm64.

func isSeccompAvailable() bool {
	return false
}

func installSeccompFilter(bool) error {
	return errors.ErrUnsupported
}
