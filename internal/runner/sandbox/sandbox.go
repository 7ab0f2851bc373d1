// Package sandbox confines a process tree without privileges. On Linux it combines three mechanisms: Landlock for
// file access, a seccomp filter for the network and for what Landlock does not cover, and a monitor for resources.
// Other systems have none of them.
package sandbox

// A Policy states what a process tree may access and consume.
type Policy struct {
	Support KernelSupport // Support lists the confinement mechanisms to apply.
	Limits  Limits

	ReadPaths  []string // ReadPaths are the files and directories that may be read and executed.
	WritePaths []string // WritePaths are the directories with full access, in addition to Workspace.

	// TerminalPath is the pseudo-terminal of an interactive program, or "". Such a program's sleeps return at once,
	// since it is run dozens of times without a user.
	TerminalPath string

	Workspace string // Workspace is the writable directory to which Limits.DiskBytes applies.
	// WorkspaceBytes is the sum of [DiskUsage] over the workspace's initial contents, which the limit does not count.
	WorkspaceBytes int64
}

// Limits bounds the resources of a whole process tree.
type Limits struct {
	MemoryBytes  int64 // MemoryBytes limits the resident memory that no file backs.
	DiskBytes    int64
	ProcessCount int
	ThreadCount  int
}

// KernelSupport lists the confinement mechanisms that the kernel provides.
type KernelSupport struct {
	LandlockABI int // LandlockABI is the kernel's Landlock version, or 0 if Landlock is unavailable.
	HasSeccomp  bool
	HasMonitor  bool
}

// The Landlock ABI versions that introduced features that we use.
const (
	minABIForReferRight    = 2 // Linux 5.19 added the right to move files between directories.
	minABIForTruncateRight = 3 // Linux 6.2 added the right to truncate files.
	minABIForSignalScope   = 6 // Linux 6.12 added restrictions on signals.
)

// ListUnenforcedRestrictions returns a noun phrase for each restriction that s cannot enforce.
func (s KernelSupport) ListUnenforcedRestrictions() (restrictions []string) {
	if s.LandlockABI == 0 {
		restrictions = append(restrictions, "access to files outside the workspace")
	} else if s.LandlockABI < minABIForTruncateRight {
		restrictions = append(restrictions, "truncation of files outside the workspace")
	}
	if !s.HasSeccomp {
		restrictions = append(restrictions, "network access")
	}
	if s.LandlockABI < minABIForSignalScope {
		restrictions = append(restrictions, "signals to other processes")
	}
	if !s.HasMonitor {
		restrictions = append(restrictions, "the use of memory, processes and disk")
	}
	return restrictions
}

// DiskUsage returns the bytes charged for a file or directory of the given size. The minimum charge bounds the number
// of empty files.
func DiskUsage(size int64) int64 {
	const blockBytes = 4096
	return max(size, blockBytes)
}
