package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Limits are enforced by sampling /proc, because the alternatives do not fit. Cgroups need set-up. RLIMIT_NPROC is
// shared by all of a user's processes and ignored for root. RLIMIT_AS counts the address space that Java, Node.js and
// Go only reserve.

// FindViolation measures the descendants of the calling process, which must be a subreaper, and the workspace.
// It returns the limit that they exceed, as in "2048 MB of memory", or "".
func (p *Policy) FindViolation() string {
	var memoryBytes int64
	var processCount, threadCount int
	unlinkedSizeByInode := map[uint64]int64{}
	for process := range WalkProcessTrees(ReadProcess(os.Getpid()).ChildPIDs...) {
		if processCount++; processCount > p.Limits.ProcessCount {
			return fmt.Sprintf("%d processes", p.Limits.ProcessCount)
		}
		if threadCount += len(process.ThreadDirectories); threadCount > p.Limits.ThreadCount {
			return fmt.Sprintf("%d threads", p.Limits.ThreadCount)
		}
		status := ReadProcFile(process.Directory + "status")
		memoryBytes += (parseStatusField(status, "RssAnon") + parseStatusField(status, "RssShmem")) << 10
		collectUnlinkedFiles(process, unlinkedSizeByInode)
	}
	if memoryBytes > p.Limits.MemoryBytes {
		return fmt.Sprintf("%d MB of memory", p.Limits.MemoryBytes>>20)
	}
	availableBytes := p.WorkspaceBytes + p.Limits.DiskBytes
	for _, size := range unlinkedSizeByInode {
		availableBytes -= size
	}
	if exceedsDiskUsage(p.Workspace, availableBytes) {
		return fmt.Sprintf("%d MB of disk", p.Limits.DiskBytes>>20)
	}
	return ""
}

// parseStatusField returns the number in a field of /proc/PID/status, or 0 if the field is absent.
func parseStatusField(status, name string) (value int64) {
	_, remainder, _ := strings.Cut(status, "\n"+name+":")
	_, _ = fmt.Sscan(remainder, &value)
	return value
}

// collectUnlinkedFiles records the open files of a process that occupy space but are in no directory.
func collectUnlinkedFiles(process Process, sizeByInode map[uint64]int64) {
	paths, _ := filepath.Glob(process.Directory + "fd/*")
	for _, path := range paths {
		var stat syscall.Stat_t
		if syscall.Stat(path, &stat) == nil && stat.Nlink == 0 && stat.Mode&syscall.S_IFMT == syscall.S_IFREG {
			sizeByInode[stat.Ino] = stat.Size
		}
	}
}

// exceedsDiskUsage reports whether directory uses more than maxBytes. A subdirectory that is unreadable, or nested too
// deeply to open, could hide any amount, so it counts as exceeding.
func exceedsDiskUsage(directory string, maxBytes int64) (isExceeded bool) {
	_ = filepath.WalkDir(directory, func(_ string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if err == nil {
			maxBytes -= DiskUsage(info.Size())
		}
		isExceeded = maxBytes < 0 || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENAMETOOLONG)
		if isExceeded {
			return fs.SkipAll
		}
		return nil
	})
	return isExceeded
}
