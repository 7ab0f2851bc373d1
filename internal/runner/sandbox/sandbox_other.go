//go:build !linux

package sandbox

import "errors"

// DetectSupport reports that no mechanism is available.
func DetectSupport() KernelSupport {
	return KernelSupport{}
}

// Exec is unsupported.
func (p *Policy) Exec([]string) error {
	return errors.ErrUnsupported
}

// FindViolation returns "", since no limit is enforced.
func (p *Policy) FindViolation() string {
	return ""
}
