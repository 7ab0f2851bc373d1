package sandbox

import "golang.org/x/sys/unix"

const auditArchitecture = unix.AUDIT_ARCH_X86_64

// buildLegacySyscallRules covers the older metadata calls, which arm64 does not have.
func buildLegacySyscallRules() []unix.SockFilter {
	return append(
		matchSyscalls(actionSkip, unix.SYS_CHOWN, unix.SYS_LCHOWN, unix.SYS_UTIME, unix.SYS_UTIMES, unix.SYS_FUTIMESAT),
		allowOnlyArgument(unix.SYS_CHMOD, 1, 0o7777, executableMode, actionSkip)...)
}
