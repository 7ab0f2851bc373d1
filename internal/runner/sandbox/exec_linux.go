package sandbox

import (
	"fmt"
	"os"
	"runtime"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	landlocksyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// DetectSupport queries the kernel. A container may block mechanisms that its kernel has.
func DetectSupport() KernelSupport {
	support := KernelSupport{HasSeccomp: isSeccompAvailable()}
	if version, err := landlocksyscall.LandlockGetABIVersion(); err == nil {
		support.LandlockABI = version
	}
	_, err := os.Stat("/proc/thread-self/children")
	support.HasMonitor = err == nil
	return support
}

// Exec confines the calling process and replaces it with argv, whose first element is a path.
// It returns only on failure, and the process must then exit.
func (p *Policy) Exec(argv []string) error {
	runtime.LockOSThread() // Capabilities and the seccomp filter belong to the thread that calls execve.

	// The resource monitor only samples, so the OOM score and the rlimits limit the memory or disk space that is
	// consumed within one sampling interval.
	// Setting the OOM score is best effort, because /proc may be read-only.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	maxFileBytes := uint64(p.WorkspaceBytes + p.Limits.DiskBytes + 1)
	for resource, limit := range map[int]uint64{unix.RLIMIT_FSIZE: maxFileBytes, unix.RLIMIT_CORE: 0} {
		// Setrlimit fails only if the limit is already lower.
		_ = unix.Setrlimit(resource, &unix.Rlimit{Cur: limit, Max: limit})
	}
	// With this umask, a linker requests executableMode, the only mode that the seccomp filter allows.
	unix.Umask(0o077)

	// With no_new_privs, execve does not restore the capabilities that root drops here.
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("setting no_new_privs: %w", err)
	}
	var noCapabilities [2]unix.CapUserData
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	if err := unix.Capset(&header, &noCapabilities[0]); err != nil {
		return fmt.Errorf("dropping capabilities: %w", err)
	}
	if p.Support.LandlockABI > 0 {
		if err := p.restrictFiles(); err != nil {
			return fmt.Errorf("applying Landlock: %w", err)
		}
	}
	if p.Support.HasSeccomp {
		if err := installSeccompFilter(p.TerminalPath != ""); err != nil {
			return fmt.Errorf("installing the seccomp filter: %w", err)
		}
	}
	return syscall.Exec(argv[0], argv, os.Environ())
}

// restrictFiles applies the Landlock rules. They also block ptrace of, and signals to, processes outside the tree.
func (p *Policy) restrictFiles() error {
	writeRule := landlock.RWDirs(append([]string{p.Workspace}, p.WritePaths...)...)
	// On an older Landlock ABI, requesting the refer right would disable the whole ruleset.
	if p.Support.LandlockABI >= minABIForReferRight {
		writeRule = writeRule.WithRefer()
	}
	rules := []landlock.Rule{
		writeRule,
		landlock.RWFiles("/dev/null", "/dev/zero").WithIoctlDev().IgnoreIfMissing(),
		landlock.ROFiles("/dev/random", "/dev/urandom").IgnoreIfMissing(),
	}
	if p.TerminalPath != "" {
		rules = append(rules, landlock.RWFiles("/dev/tty", p.TerminalPath).WithIoctlDev().IgnoreIfMissing())
	}
	for _, path := range p.ReadPaths {
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.IsDir():
			rules = append(rules, landlock.RODirs(path).IgnoreIfMissing())
		default:
			rules = append(rules, landlock.ROFiles(path).IgnoreIfMissing())
		}
	}
	return landlock.V11.BestEffort().Restrict(rules...)
}
