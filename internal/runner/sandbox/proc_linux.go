package sandbox

import (
	"fmt"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// A Process is a snapshot of one process in /proc. It has no threads if the process has exited.
type Process struct {
	Directory         string   // Directory is /proc/PID/, with the final slash.
	ThreadDirectories []string // ThreadDirectories holds /proc/PID/task/TID/ for each thread.
	ChildPIDs         []int
}

// ReadProcess returns the threads and the children of the process pid.
func ReadProcess(pid int) Process {
	p := Process{Directory: fmt.Sprintf("/proc/%d/", pid)}
	threads, _ := os.ReadDir(p.Directory + "task") // A read error is ignored, because the process may have exited.
	for _, thread := range threads {
		directory := p.Directory + "task/" + thread.Name() + "/"
		p.ThreadDirectories = append(p.ThreadDirectories, directory)
		for field := range strings.FieldsSeq(ReadProcFile(directory + "children")) {
			if childPID, err := strconv.Atoi(field); err == nil {
				p.ChildPIDs = append(p.ChildPIDs, childPID)
			}
		}
	}
	return p
}

// WalkProcessTrees iterates breadth-first over the processes rootPIDs and their descendants.
func WalkProcessTrees(rootPIDs ...int) iter.Seq[Process] {
	return func(yield func(Process) bool) {
		for queue := slices.Clone(rootPIDs); len(queue) > 0; {
			p := ReadProcess(queue[0])
			if !yield(p) {
				return
			}
			queue = append(queue[1:], p.ChildPIDs...)
		}
	}
}

// ReadProcFile returns the contents of a file in /proc, or "" if its process has exited. It is called thousands of
// times a second, and os.ReadFile makes twice the system calls.
func ReadProcFile(path string) (contents string) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer unix.Close(fd) //nolint:errcheck // The file is opened read-only.
	var buffer [2048]byte
	for count := len(buffer); count == len(buffer); { // The kernel has a page ready, so a short read means EOF.
		count, _ = unix.Read(fd, buffer[:])
		contents += string(buffer[:max(0, count)])
	}
	return contents
}
