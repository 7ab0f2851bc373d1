package sandbox

import "golang.org/x/sys/unix"

const auditArchitecture = unix.AUDIT_ARCH_AARCH64

func buildLegacySyscallRules() []unix.SockFilter {
	return nil
}
