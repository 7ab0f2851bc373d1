//go:build amd64 || arm64

package sandbox

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// executableMode is the only mode that chmod may set. A linker needs it, and it grants nothing to other users.
const executableMode = 0o700

// The results of the filter.
const (
	actionAllow       = unix.SECCOMP_RET_ALLOW
	actionDeny        = unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)
	actionUnsupported = unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)
	// actionSkip returns errno 0, so the system call reports success and has no effect.
	actionSkip = unix.SECCOMP_RET_ERRNO
)

// Offsets in struct seccomp_data. Both architectures are little-endian, so an argument starts with its low 32 bits.
const syscallNumberOffset, architectureOffset, argumentsOffset = 0, 4, 16

func isSeccompAvailable() bool {
	action := uint32(unix.SECCOMP_RET_ERRNO)
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_GET_ACTION_AVAIL, 0, uintptr(unsafe.Pointer(&action)))
	return errno == 0
}

func installSeccompFilter(skipsSleep bool) error {
	filter := buildFilter(skipsSleep)
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return nil
}

// buildFilter returns the BPF program. It allows every system call that it does not list.
func buildFilter(skipsSleep bool) []unix.SockFilter {
	const x32SyscallBit, socketTypeMask, allBits = 0x40000000, 0xf, 0xffffffff
	var sleepRules []unix.SockFilter
	if skipsSleep { // libc uses clock_nanosleep. nanosleep stays allowed, or Go's runtime would busy-wait.
		sleepRules = matchSyscalls(actionSkip, unix.SYS_CLOCK_NANOSLEEP)
	}
	return slices.Concat(
		// Another ABI has other system call numbers, which would bypass the rules below.
		[]unix.SockFilter{
			loadWord(architectureOffset), jumpIfEqual(auditArchitecture, 1, 0), returnAction(actionUnsupported),
			loadWord(syscallNumberOffset),
			{Code: unix.BPF_JMP | unix.BPF_JGE | unix.BPF_K, K: x32SyscallBit, Jf: 1}, returnAction(actionUnsupported),
		},
		// Landlock covers only some protocols, and only on recent kernels, so no socket may be created at all.
		// System V IPC, message queues and keyrings would outlive the tree, and be shared between submissions.
		matchSyscalls(actionDeny, unix.SYS_SOCKET, unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_SEMGET,
			unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL, unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV,
			unix.SYS_MSGCTL, unix.SYS_MQ_OPEN, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_KEYCTL),
		// Runtimes use a stream socketpair as a pipe. A datagram socketpair could send to any named socket.
		allowOnlyArgument(unix.SYS_SOCKETPAIR, 1, socketTypeMask, unix.SOCK_STREAM, actionDeny),
		// io_uring bypasses seccomp, and runtimes fall back without it.
		matchSyscalls(actionUnsupported, unix.SYS_IO_URING_SETUP),
		// fallocate can reserve space beyond RLIMIT_FSIZE. On EOPNOTSUPP, callers fall back to writing.
		matchSyscalls(unix.SECCOMP_RET_ERRNO|uint32(unix.EOPNOTSUPP), unix.SYS_FALLOCATE),
		// The sandboxed process tree stays in one process group, so that one signal kills it even while it forks.
		matchSyscalls(actionSkip, unix.SYS_SETSID, unix.SYS_SETPGID),
		// prlimit may change only the caller's own resource limits (PID 0).
		allowOnlyArgument(unix.SYS_PRLIMIT64, 0, allBits, 0, actionDeny),
		// Landlock does not restrict changes to file metadata, and seccomp cannot see paths. So these system calls
		// report success without effect on every path, which lets a file copy within the workspace succeed.
		matchSyscalls(actionSkip, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
			unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT,
			unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT),
		allowOnlyArgument(unix.SYS_FCHMOD, 1, 0o7777, executableMode, actionSkip),
		allowOnlyArgument(unix.SYS_FCHMODAT, 2, 0o7777, executableMode, actionSkip),
		allowOnlyArgument(unix.SYS_FCHMODAT2, 2, 0o7777, executableMode, actionSkip),
		buildLegacySyscallRules(),
		sleepRules,
		[]unix.SockFilter{returnAction(actionAllow)},
	)
}

// matchSyscalls returns instructions that give action to each of the system calls.
func matchSyscalls(action uint32, numbers ...uint32) (instructions []unix.SockFilter) {
	for _, number := range numbers {
		instructions = append(instructions, jumpIfEqual(number, 0, 1), returnAction(action))
	}
	return instructions
}

// allowOnlyArgument returns instructions that allow a system call if argument&mask == value, and else give it action.
func allowOnlyArgument(number, argumentIndex, mask, value, action uint32) []unix.SockFilter {
	return []unix.SockFilter{
		jumpIfEqual(number, 0, 5),
		loadWord(argumentsOffset + 8*argumentIndex),
		{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: mask},
		jumpIfEqual(value, 0, 1), returnAction(actionAllow), returnAction(action),
	}
}

func loadWord(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

func jumpIfEqual(value uint32, skipIfEqual, skipOtherwise uint8) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jt: skipIfEqual, Jf: skipOtherwise}
}

func returnAction(action uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
}
