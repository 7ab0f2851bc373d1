package runner

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"example.com/tictactoe/internal/runner/sandbox"
)

const getTermiosRequest = unix.TCGETS

// detectInputWait reads from /proc the system call in which each thread is blocked.
func (d *terminalDevice) detectInputWait() inputWaitEvidence {
	if d.programPIDs == nil {
		if !pathExists("/proc/thread-self/children") {
			return inputWaitUnknown
		}
		d.programPIDs = sandbox.ReadProcess(d.command.Process.Pid).ChildPIDs
	}
	// A JVM has about 20 threads, so the scan is skipped while the thread that ended the previous scan still runs.
	if d.runningThreadDirectory != "" && readState(d.runningThreadDirectory) == "R" {
		return inputWaitNone
	}
	// poll flushes the kernel's pending pty input first, which wakes any thread that is blocked reading it.
	pollFDs := []unix.PollFd{{Fd: int32(d.ptySlave.Fd()), Events: unix.POLLIN}}
	if readyCount, err := unix.Poll(pollFDs, 0); readyCount != 0 || err != nil {
		return inputWaitNone
	}
	var threads []string
	for process := range sandbox.WalkProcessTrees(d.programPIDs...) {
		threads = append(threads, process.ThreadDirectories...)
	}
	initialSchedulerStats, waitEvidence := readSchedulerStats(threads), inputWaitNone
	for _, directory := range threads {
		syscallText := sandbox.ReadProcFile(directory + "syscall")
		number, args, isBlocked := parseSyscall(syscallText)
		if isBlocked && number == unix.SYS_FUTEX {
			continue
		}
		switch state := readState(directory); {
		case syscallText == "" && state == "S": // The ptrace policy hides the system call.
			return inputWaitUnknown
		case state == "Z":
		case !isBlocked || state != "S": // An uninterruptible sleep, as in fsync, also counts as running.
			d.runningThreadDirectory = directory
			return inputWaitNone // One thread may read input while another is still computing.
		case number != unix.SYS_READ && number != unix.SYS_READV:
			waitEvidence = max(waitEvidence, d.classifyPoll(directory, number, args))
		case d.isTerminal(directory, args[0]):
			waitEvidence = inputWaitCertain
		}
	}
	// The scan is not atomic, so its result is valid only if no thread was scheduled during it.
	if waitEvidence != inputWaitNone && readSchedulerStats(threads) != initialSchedulerStats {
		return inputWaitNone
	}
	if waitEvidence == inputWaitCertain && len(threads) > 1 {
		return inputWaitLikely
	}
	return waitEvidence
}

// readSchedulerStats concatenates the schedstat files of threads. The result changes whenever one of them runs.
func readSchedulerStats(threads []string) string {
	var schedulerStats strings.Builder
	for _, directory := range threads {
		schedulerStats.WriteString(sandbox.ReadProcFile(directory + "schedstat"))
	}
	return schedulerStats.String()
}

// classifyPoll recognizes an event loop that waits for the terminal, as in Node.js and GNU Readline.
func (d *terminalDevice) classifyPoll(threadDirectory string, number int, args [6]uint64) inputWaitEvidence {
	const minIdleTimeoutMillis = 4000 // A longer timeout is a runtime's internal timer, not a sleep of the program.
	const legacyPoll, legacySelect, legacyEpollWait = 7, 23, 232
	isAMD64 := unix.SYS_READ == 0
	switch {
	case number == unix.SYS_EPOLL_PWAIT || isAMD64 && number == legacyEpollWait:
		for line := range strings.Lines(sandbox.ReadProcFile(fmt.Sprint(threadDirectory, "fdinfo/", args[0]))) {
			var fd, events uint64
			if _, err := fmt.Sscanf(line, "tfd: %d events: %x", &fd, &events); err != nil ||
				events&unix.EPOLLIN == 0 || !d.isTerminal(threadDirectory, fd) {
				continue
			}
			if timeout := int32(args[3]); timeout < 0 || timeout > minIdleTimeoutMillis {
				return inputWaitCertain
			}
			return inputWaitPossible
		}
	case number == unix.SYS_PSELECT6 || isAMD64 && number == legacySelect:
		if args[0] == 1 && args[4] == 0 { // The call waits only for stdin, with no timeout.
			return inputWaitCertain
		} else if args[0] > 0 {
			return inputWaitPossible
		}
	case (number == unix.SYS_PPOLL || isAMD64 && number == legacyPoll) && args[1] > 0:
		return inputWaitPossible
	}
	return inputWaitNone
}

func (d *terminalDevice) isTerminal(threadDirectory string, fd uint64) bool {
	target, _ := os.Readlink(fmt.Sprint(threadDirectory, "fd/", fd))
	return slices.Contains([]string{d.ptySlave.Name(), "/dev/tty"}, target)
}

// parseSyscall parses /proc/PID/syscall. isBlocked is false for a thread that runs, or is not in a system call.
func parseSyscall(content string) (number int, args [6]uint64, isBlocked bool) {
	fields := strings.Fields(content)
	if len(fields) <= len(args) {
		return 0, args, false
	}
	number, _ = strconv.Atoi(fields[0])
	for i := range args {
		args[i], _ = strconv.ParseUint(fields[1+i], 0, 64)
	}
	return number, args, true
}

// readStatFields returns the fields of a stat file that follow the command's name. The first is the state.
func readStatFields(directory string) []string {
	stat := sandbox.ReadProcFile(directory + "stat")
	return strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
}

// readState returns a thread's state, such as "S" for an interruptible sleep, or "" if the thread has exited.
func readState(threadDirectory string) string {
	if fields := readStatFields(threadDirectory); len(fields) > 0 {
		return fields[0]
	}
	return ""
}

// measureCPUTime returns the user and system time of the process tree, with that of its exited children.
func (d *terminalDevice) measureCPUTime() (total time.Duration) {
	const firstTimeField, timeFieldCount, clockTick = 11, 4, 10 * time.Millisecond
	for process := range sandbox.WalkProcessTrees(d.programPIDs...) {
		if fields := readStatFields(process.Directory); len(fields) >= firstTimeField+timeFieldCount {
			for _, field := range fields[firstTimeField:][:timeFieldCount] {
				tickCount, _ := strconv.Atoi(field)
				total += time.Duration(tickCount) * clockTick
			}
		}
	}
	return total
}
