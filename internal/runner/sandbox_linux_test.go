package runner

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/tictactoe/internal/runner/sandbox"
)

// The test binary is a bot that attempts one operation, and answers with whether it succeeded.
const (
	sandboxProbeCommand             = "attempt-operation"
	answerOnSuccess, answerOnDenial = 3, 4
)

func init() {
	if len(os.Args) == 4 && os.Args[1] == sandboxProbeCommand {
		err := attemptOperation(os.Args[2], strings.TrimPrefix(os.Args[3], "target="))
		fmt.Println(map[bool]int{true: answerOnSuccess, false: answerOnDenial}[err == nil])
		os.Exit(0)
	}
}

// attemptOperation bounds each use of a resource, so that a broken limit cannot exhaust the machine.
func attemptOperation(operation, target string) (err error) {
	const monitorWait = 10 * time.Second
	switch operation {
	case "read":
		_, err = os.ReadFile(target)
	case "read or crash":
		if _, err = os.ReadFile(target); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	case "list":
		_, err = os.ReadDir(target)
	case "write":
		err = os.WriteFile(os.ExpandEnv(target), nil, 0o600)
	case "remove":
		err = os.Remove(target)
	case "link":
		err = os.Link(target, "link")
	case "chmod":
		_ = os.Chmod(target, 0o666)
		if info, _ := os.Stat(target); info.Mode().Perm() != 0o666 {
			err = errors.ErrUnsupported
		}
	case "chtimes":
		_ = os.Chtimes(target, time.Unix(1, 0), time.Unix(1, 0))
		if info, _ := os.Stat(target); info.ModTime().Unix() != 1 {
			err = errors.ErrUnsupported
		}
	case "tcp", "udp", "unix":
		_, err = net.DialTimeout(operation, target, monitorWait)
	case "datagram pair":
		_, err = syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_DGRAM, 0)
	case "stream pair":
		_, err = syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	case "signal":
		pid, _ := strconv.Atoi(target)
		err = syscall.Kill(pid, 0)
	case "getenv":
		if os.Getenv(target) == "" {
			err = os.ErrNotExist
		}
	default:
		consumeResource(operation)
		time.Sleep(monitorWait)
	}
	return err
}

func consumeResource(resource string) {
	switch resource {
	case "memory":
		memory, _ := syscall.Mmap(-1, 0, 32<<20, syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_SHARED)
		for i := 0; i < len(memory); i += 4096 {
			memory[i] = 1
		}
	case "processes":
		for range 8 {
			_ = exec.Command("sleep", "10").Start()
		}
	case "threads":
		for range 64 {
			go func() {
				runtime.LockOSThread()
				time.Sleep(time.Minute)
			}()
		}
	case "one file":
		if os.WriteFile("large", make([]byte, 2<<20), 0o600) != nil {
			os.Exit(1)
		}
	case "many files", "unlinked files":
		for i := range 4 {
			fd, _ := syscall.Open(strconv.Itoa(i), syscall.O_CREAT|syscall.O_WRONLY, 0o600)
			if resource == "unlinked files" {
				_ = os.Remove(strconv.Itoa(i))
			}
			_, _ = syscall.Write(fd, make([]byte, 512<<10))
		}
	}
}

// newSandboxProbeSpec passes target with a prefix, since a bare path in a command would be made readable.
func newSandboxProbeSpec(t *testing.T, operation, target string) PlayerSpec {
	argv := []string{os.Args[0], sandboxProbeCommand, operation, "target=" + target}
	source := submission{root: createTree(t, fileTree{"own": ""}), scope: scopeDirectory}
	return PlayerSpec{Command: argv, program: &program{command: argv, submission: source}}
}

// expectOperationDenied checks that an operation fails in s, and then that it succeeds without a sandbox.
func expectOperationDenied(t *testing.T, s *Sandbox, operation, target string) {
	t.Helper()
	if cell, err := queryNewBot(t, newSandboxProbeSpec(t, operation, target),
		newTestConfig(t, s)); cell != answerOnDenial {
		t.Errorf("%s %s: got %v and %v in the sandbox, expected a refusal", operation, target, cell, err)
	}
	expectSuccess(t, nil, operation, target)
}

func expectSuccess(t *testing.T, s *Sandbox, operation, target string) {
	t.Helper()
	if cell, err := queryNewBot(t, newSandboxProbeSpec(t, operation, target),
		newTestConfig(t, s)); cell != answerOnSuccess {
		t.Errorf("%s %s: got %v and %v, expected success (sandbox: %v)", operation, target, cell, err, s != nil)
	}
}

func newFileSandbox(t *testing.T) *Sandbox {
	s := NewSandbox()
	if !s.restrictsFiles() || !s.support.HasSeccomp {
		t.Skip("this system lacks Landlock or seccomp")
	}
	return s
}

func TestSandboxConfinesFileAccess(t *testing.T) {
	t.Parallel()
	s, externalDirectory := newFileSandbox(t), createTree(t, fileTree{"file": "secret"})
	externalFile := filepath.Join(externalDirectory, "file")
	expectOperationDenied(t, s, "list", externalDirectory)
	expectOperationDenied(t, s, "write", filepath.Join(externalDirectory, "new"))
	_, err := queryNewBot(t, newSandboxProbeSpec(t, "read or crash", externalFile), newTestConfig(t, s))
	expectEnvironmentError(t, err, "--no-sandbox", false)
	for _, operation := range []string{"read", "link", "chmod", "chtimes", "write", "remove"} {
		expectOperationDenied(t, s, operation, externalFile)
	}
	for _, target := range []string{"own", "new", "$HOME/new", "$TMPDIR/new", os.DevNull} {
		expectSuccess(t, s, "write", target)
	}
}

func TestSandboxExposesToolchainButNotHome(t *testing.T) {
	homeDirectory := createTree(t, fileTree{
		".tool/bin/tool": "", ".tool/lib/module": "", ".tool/credentials": "", "notes": "",
		".local/bin/tool": "", ".local/share/history": "", "bin/tool": "",
	})
	t.Setenv("HOME", homeDirectory)
	t.Setenv("PATH", fmt.Sprintf("%[1]s/.tool/bin:%[1]s/.local/bin:%[1]s/bin:%[1]s", homeDirectory))
	t.Setenv("GRADEBOOK_TOKEN", "secret")
	s := newFileSandbox(t)
	expectSuccess(t, s, "read", filepath.Join(homeDirectory, ".tool/lib/module"))
	for _, name := range []string{".tool/credentials", "notes", ".local/share/history"} {
		expectOperationDenied(t, s, "read", filepath.Join(homeDirectory, name))
	}
	expectOperationDenied(t, s, "getenv", "GRADEBOOK_TOKEN")
}

func TestSandboxHidesClassUnderReadableDirectory(t *testing.T) {
	systemDirectory := createTree(t, fileTree{"library": "", "class/ana/bot": "", "class/ben/bot": ""})
	t.Setenv("PATH", systemDirectory)
	s := newFileSandbox(t)
	for name, expected := range map[string]int{"library": answerOnSuccess, "class/ben/bot": answerOnDenial} {
		spec := newSandboxProbeSpec(t, "read", filepath.Join(systemDirectory, name))
		spec.program.root = filepath.Join(systemDirectory, "class", "ana")
		if cell, err := queryNewBot(t, spec, newTestConfig(t, s)); int(cell) != expected {
			t.Errorf("%s: got %v and %v, expected %d", name, cell, err, expected)
		}
	}
}

func TestSandboxConfinesCompiler(t *testing.T) {
	t.Parallel()
	skipUnlessInstalled(t, "gcc")
	otherSubmission := filepath.Join(createTree(t, fileTree{"bot.c": "int main() {}"}), "bot.c")
	directory := createTree(t, fileTree{"bot.c": fmt.Sprintf("#include %q", otherSubmission)})
	_, err := queryNewBot(t, newPathSpec(filepath.Join(directory, "bot.c")), newTestConfig(t, newFileSandbox(t)))
	expectEnvironmentError(t, err, "the sandbox denied", false)
}

// Landlock is turned off, as on an older kernel, so that the seccomp filter is tested by itself.
func TestSandboxBlocksEverySocket(t *testing.T) {
	t.Parallel()
	s := newFileSandbox(t)
	s.support.LandlockABI = 0
	for network, address := range map[string]string{"tcp": "127.0.0.1:0", "unix": filepath.Join(t.TempDir(), "s")} {
		listener, err := net.Listen(network, address)
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		expectOperationDenied(t, s, network, listener.Addr().String())
	}
	udpListener, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer io.Closer(udpListener).Close()
	expectOperationDenied(t, s, "udp", udpListener.LocalAddr().String())
	expectOperationDenied(t, s, "datagram pair", "")
	expectSuccess(t, s, "stream pair", "")
}

func TestSandboxBlocksSignalsToOtherProcesses(t *testing.T) {
	t.Parallel()
	s := newFileSandbox(t)
	if strings.Contains(s.DescribeUnenforcedRestrictions(), "signals") {
		t.Skip(s.DescribeUnenforcedRestrictions())
	}
	// The bot sends signal 0, which only checks the permission.
	expectOperationDenied(t, s, "signal", strconv.Itoa(os.Getpid()))
}

func TestSandboxEnforcesLimits(t *testing.T) {
	t.Parallel()
	for resource, expectedLimit := range map[string]string{
		"memory": "24 MB of memory", "processes": "4 processes", "threads": "48 threads",
		"one file": "1 MB of disk", "many files": "1 MB of disk", "unlinked files": "1 MB of disk",
	} {
		s := NewSandbox()
		if !s.support.HasMonitor {
			t.Skip(s.DescribeUnenforcedRestrictions())
		}
		switch resource {
		case "memory":
			s.limits.MemoryBytes = 24 << 20
		case "processes":
			s.limits.ProcessCount = 4
		case "threads":
			s.limits.ThreadCount = 48
		default:
			s.limits.DiskBytes = 1 << 20
		}
		_, err := queryNewBot(t, newSandboxProbeSpec(t, resource, ""), newTestConfig(t, s))
		expectFault(t, err, "exceeded the sandbox's limit of "+expectedLimit)
	}
}

func TestDescribeGaps(t *testing.T) {
	const prefix = "on this system the sandbox does not restrict "
	for support, expected := range map[sandbox.KernelSupport]string{
		{LandlockABI: 6, HasSeccomp: true, HasMonitor: true}: "",
		{LandlockABI: 4, HasSeccomp: true, HasMonitor: true}: prefix + "signals to other processes",
		{LandlockABI: 2, HasSeccomp: true, HasMonitor: true}: prefix +
			"truncation of files outside the workspace or signals to other processes",
		{}: prefix + "access to files outside the workspace, network access, signals to other processes or " +
			"the use of memory, processes and disk",
	} {
		if got := (&Sandbox{support: support}).DescribeUnenforcedRestrictions(); got != expected {
			t.Errorf("%+v: got %q, expected %q", support, got, expected)
		}
	}
}
